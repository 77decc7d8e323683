// Package picture draws figures as real charts, in SVG and PNG. Both come from one list of shapes, which
// is laid out with a font that is built in. It knows no view.
package picture

import (
	"fmt"
	"math"

	"github.com/sweepscope/sweepscope/model/figure"
)

// paneGap is the space between the figures of a stack.
const paneGap = 14

type point struct{ x, y float64 }

type box struct{ x, y, w, h float64 }

func (b box) right() float64  { return b.x + b.w }
func (b box) bottom() float64 { return b.y + b.h }

func (b box) overlaps(other box) bool {
	return b.x < other.right() && other.x < b.right() && b.y < other.bottom() && other.y < b.bottom()
}

func (b box) holds(other box) bool {
	return other.x >= b.x && other.right() <= b.right() && other.y >= b.y && other.bottom() <= b.bottom()
}

func around(p point, radius float64) box {
	return box{p.x - radius, p.y - radius, 2 * radius, 2 * radius}
}

// pen is how a shape is filled and outlined.
type pen struct {
	fill, stroke ink
	width        float64
	dashed       bool
}

// dashes gives the lengths of a dash and of the gap after it.
func (p pen) dashes() (on, off float64) { return 3 + 1.5*p.width, 2.5 + 1.5*p.width }

// shape is one of the types below.
type shape interface{ isShape() }

type (
	// path is straight lines through some points.
	path struct {
		pen
		points []point
		closed bool
	}
	disc struct {
		pen
		at     point
		radius float64
	}
	rectangle struct {
		box
		fill ink
	}
	// words start at a point of their baseline.
	words struct {
		style
		at    point
		text  string
		width float64
	}
	// tip is an area that shows some text when it is pointed at.
	tip struct {
		box
		text string
	}
)

func (path) isShape()      {}
func (disc) isShape()      {}
func (rectangle) isShape() {}
func (words) isShape()     {}
func (tip) isShape()       {}

// canvas collects the shapes of one picture, the later ones on top. Its units are a page's pixels.
type canvas struct {
	*typesetter
	shapes []shape
	// palette is nil for a picture that stands alone.
	palette *figure.Palette
	// marks are those that have been drawn, and not yet explained.
	marks figure.Marks
	// hasBridges is set once a line of the plots being drawn has passed over a gap.
	hasBridges bool
}

func (c *canvas) add(shapes ...shape) { c.shapes = append(c.shapes, shapes...) }

// key explains the marks that have been drawn since the last one.
func (c *canvas) key() []figure.Text {
	items := c.marks.Explained()
	c.marks = 0
	return items
}

func (c *canvas) line(p pen, points ...point) { c.add(path{pen: p, points: points}) }

func (c *canvas) rule(with ink, x, y, width float64) {
	c.line(pen{stroke: with, width: 1}, point{x, y}, point{x + width, y})
}

// polygon has its corners at even angles around a point, from straight up. Their radii take turns.
func (c *canvas) polygon(p pen, at point, corners int, turn float64, radii ...float64) {
	points := make([]point, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
		radius := radii[i%len(radii)]
		points[i] = point{at.x + radius*sin, at.y - radius*cos}
	}
	c.add(path{pen: p, points: points, closed: true})
}

// draw draws a figure from the top of a box, across its width, and gives the height that it took.
func (c *canvas) draw(f figure.Figure, b box) float64 {
	switch f := f.(type) {
	case figure.Stack:
		return c.stack(f, b)
	case figure.Row:
		return c.row(f, b)
	case *figure.Plot:
		return c.panels(&figure.Panels{Plots: []*figure.Plot{f}}, b)
	case *figure.Panels:
		return c.panels(f, b)
	case figure.Bars:
		return c.ranking(figure.Ranking{Bars: f}, b)
	case figure.Ranking:
		return c.ranking(f, b)
	case *figure.Heat:
		return c.heat(f, b)
	case *figure.Table:
		return c.table(f, b)
	case *figure.Listing:
		return c.table(&f.Table, b)
	case figure.MarkKey:
		return c.flow(c.key(), smallText, b)
	case figure.Heading:
		return c.paragraph(string(f), headingText, b)
	case figure.Paragraph:
		return c.paragraph(f.String(), bodyText.toned(f.Tone), b)
	case figure.Flow:
		return c.flow(f.Items(), bodyText, b)
	case figure.Fields:
		return c.fields(f, b)
	}
	panic(fmt.Sprintf("no way to draw a %T", f))
}

func (c *canvas) stack(panes figure.Stack, b box) (height float64) {
	for _, pane := range panes {
		if pane.Figure == nil {
			break
		}
		gap := 0.0
		_, isProse := pane.Figure.(figure.Paragraph)
		if height > 0 && !isProse {
			gap = paneGap
		}
		if taken := c.draw(pane.Figure, box{b.x, b.y + height + gap, b.w, 0}); taken > 0 {
			height += gap + taken
		}
	}
	return height
}

func (c *canvas) row(figures figure.Row, b box) (height float64) {
	for i, f := range figures {
		height = max(height, c.draw(f, b.column(i, len(figures))))
	}
	return height
}

// column gives one of some equal parts of a box, side by side.
func (b box) column(i, count int) box {
	const gap = 28
	each := (b.w + gap) / float64(count)
	return box{b.x + float64(i)*each, b.y, each - gap, b.h}
}
