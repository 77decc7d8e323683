package picture

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// Ticks lie at least this far apart.
	tickGapDown   = 36
	tickGapAcross = 70
	dateTickGap   = 110
	tickLength    = 5
	// labelGap is the space between a label and what it names, or the next label.
	labelGap = 7
	// plotInset keeps the first and the last point off the frame.
	plotInset = 14
	// leastTickLabel is the width to which the names along an axis are shortened, however many there are.
	leastTickLabel = 56
)

var axisPen = pen{stroke: axisInk, width: 1}

// frame is the area between a plot's axes, with its scales.
type frame struct {
	box
	across, up figure.Scale
	// inset is the room at both ends of x.
	inset float64
}

func (f frame) xOf(value float64) float64 {
	return f.x + f.inset + f.across.Fraction(value)*(f.w-2*f.inset)
}

func (f frame) yOf(value float64) float64 { return f.bottom() - f.up.Fraction(value)*f.h }

func (f frame) place(p figure.Point) point { return point{f.xOf(p.X), f.yOf(p.Y)} }

func isPlaced(p point) bool { return !math.IsNaN(p.x + p.y) }

// axes draws a plot's title, grid and axes within a box, and gives the frame for its points.
func (c *canvas) axes(p *figure.Plot, b box) frame {
	const titleHeight, axisHeight = 34, 48
	f := frame{box: box{b.x, b.y + titleHeight, b.w, b.h - titleHeight - axisHeight}, inset: plotInset}
	f.up = closedScale(p.Y, f.h, tickGapDown)
	title, across := titleOf(p, f.up), p.X.Title
	if p.Style == figure.Bins {
		title, across, f.inset = "count", p.Y.Title, 0
	}
	c.write(c.clip(title, headingText, b.w), headingText, point{b.x, b.y + headingText.lineHeight()/2})

	margin := c.widest(labelsOf(f.up.Ticks), smallText) + labelGap
	f.x, f.w = f.x+margin, f.w-margin
	for _, tick := range f.up.Ticks {
		c.rule(gridInk, f.x, f.yOf(tick.Value), f.w)
		c.writeBefore(tick.Label, smallText, point{f.x - labelGap, f.yOf(tick.Value)})
	}
	gap := tickGapAcross
	if p.X.Time {
		gap = dateTickGap
	}
	f.across = closedScale(p.X, f.w, gap)
	if p.Style == figure.Columns || isCategorical(p) {
		f.inset = f.w / float64(max(len(p.X.Ticks), 1)) / 2
	}
	if p.Style == figure.Columns {
		f.across = evenlySpaced(p.X.Ticks)
	}
	if across != "" && p.Style != figure.Bins {
		across = f.across.Titled(across)
	}
	c.bottomAxis(f, across, b)
	return f
}

// closedScale ends a linear scale on a tick, if values would otherwise lie well past the last one.
func closedScale(a figure.Axis, length float64, gap int) figure.Scale {
	const overhang = 0.3
	if a.Log {
		// Its ticks are thinned by whole decades, and so need more leeway.
		gap = gap * 2 / 3
	}
	scale := a.Scale(int(length), gap)
	last := len(scale.Ticks) - 1
	if a.Log || a.Time || len(a.Ticks) > 0 || last < 1 {
		return scale
	}
	interval := scale.Ticks[last].Value - scale.Ticks[last-1].Value
	if a.High > scale.Ticks[last].Value+overhang*interval {
		a.High = scale.Ticks[last].Value + interval
	}
	return a.Scale(int(length), gap)
}

// isCategorical reports whether x is a list of names, which no line joins.
func isCategorical(p *figure.Plot) bool {
	isJoined := func(s figure.Series) bool { return s.Joined }
	return p.Style == figure.Markers && len(p.X.Ticks) > 0 && !slices.ContainsFunc(p.Series, isJoined)
}

func evenlySpaced(ticks []figure.Tick) figure.Scale {
	scale := figure.Scale{High: float64(len(ticks) - 1)}
	for i, tick := range ticks {
		scale.Ticks = append(scale.Ticks, figure.Tick{Value: float64(i), Label: tick.Label})
	}
	return scale
}

func labelsOf(ticks []figure.Tick) []string {
	labels := make([]string, len(ticks))
	for i, tick := range ticks {
		labels[i] = tick.Label
	}
	return labels
}

// bottomAxis labels each tick that has room within some bounds, over the axis' title.
func (c *canvas) bottomAxis(f frame, title string, bounds box) {
	c.line(axisPen, point{f.x, f.bottom()}, point{f.right(), f.bottom()})
	labels := labelsOf(f.across.Ticks)
	if f.inset > plotInset {
		labels = c.shorten(labels, smallText, max(2*f.inset-labelGap, leastTickLabel))
	}
	y, end := f.bottom()+tickLength+smallText.lineHeight()/2+2, math.Inf(-1)
	for i, tick := range f.across.Ticks {
		x, width := f.xOf(tick.Value), c.width(labels[i], smallText)
		start := max(min(x-width/2, bounds.right()-width), bounds.x)
		if start >= end+labelGap && width > 0 {
			c.line(axisPen, point{x, f.bottom()}, point{x, f.bottom() + tickLength})
			end = c.write(labels[i], smallText, point{start, y})
		}
	}
	c.writeCentred(c.clip(title, smallText, f.w), smallText, point{f.x + f.w/2, y + smallText.lineHeight()})
}

func limitPen(limit figure.Limit) pen {
	return pen{stroke: inkOf(limit.Toned()), width: 1.5, dashed: true}
}
