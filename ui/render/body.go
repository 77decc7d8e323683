// Package render turns a view.Result into styled lines, for a screen or for printing, and into
// Markdown. It draws only what is visible.
package render

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// From this size on, a chart, a table and an inspector share the screen.
	wideWidth, wideHeight = 120, 26
	sideWidth             = 48
	// Printed charts take this size unless the width is limited.
	printedWidth, printedHeight = 100, 18
	// Unlimited is the width of output that goes to a file or a pipe.
	Unlimited = 1 << 20
)

// Viewport is the space that a body is drawn in, with the cursor and scroll position. Draw keeps
// the cursor in view by moving Top and Left.
type Viewport struct {
	// A Height of zero draws everything, with no cursor, for printing.
	Width, Height int
	Row, Col      int
	Top, Left     int
	Palette       *Palette
}

func (v *Viewport) printing() bool { return v.Height == 0 }

func (v *Viewport) wide() bool { return v.Width >= wideWidth && v.Height >= wideHeight }

// chartWidth is the width for a drawing, which must be finite.
func (v *Viewport) chartWidth() int {
	if v.Width == Unlimited {
		return printedWidth
	}
	return v.Width
}

// Zone is a stretch of one line that selects a place when it is clicked. A negative Row or Col
// leaves that part of the cursor where it is.
type Zone struct{ X, Y, Width, Row, Col int }

// Block is lines, with the zones in them.
type Block struct {
	Lines []theme.Line
	Zones []Zone
}

// Selection is what the cursor is on.
type Selection struct {
	Runs []int32
	// Where is the filter that lists the runs; it is empty when the cursor is on a run itself.
	Where func() string
	// Column is the table column under the cursor, if any.
	Column *model.Column
}

// Body draws one result. It may cache, so one goroutine uses it at a time.
type Body interface {
	// Extent is the number of places for the cursor. With no columns, left and right change rows.
	Extent() (rows, cols int)
	Draw(v *Viewport) Block
	Select(row, col int) Selection
	// Keys name a place, so that the cursor can find it again in a later result.
	Keys(row, col int) (string, string)
	// sheet gives the body as a table, for Markdown.
	sheet() *sheet
}

// New makes the body of a result.
func New(r *view.Result, th *theme.Theme, printing bool) Body {
	switch {
	case r.Empty != "":
		return &page{}
	case r.Grid != nil && r.Spec.Kind == view.Chart && r.Spec.Chart == view.Bar && (printing || !upright(r.Grid)):
		return newBarsBody(r, th)
	case r.Grid != nil:
		return newGridBody(r, th)
	case r.Table != nil:
		return newTableBody(r)
	case r.Histogram != nil:
		return newHistogramBody(r, th)
	case r.Run != nil:
		return newRunBody(r, th)
	case r.Capacity != nil:
		return newCapacityBody(r, th)
	case r.Comparison != nil:
		return newComparisonBody(r, th)
	case r.Tradeoff != nil:
		return newTradeoffBody(r, th)
	}
	return newFindingsBody(r, th)
}

func lines(all ...theme.Line) Block { return Block{Lines: all} }

func (b Block) shifted(x, y int) []Zone {
	zones := slices.Clone(b.Zones)
	for i := range zones {
		zones[i].X, zones[i].Y = zones[i].X+x, zones[i].Y+y
	}
	return zones
}

// stack puts blocks one under another.
func stack(blocks ...Block) Block {
	var all Block
	for _, b := range blocks {
		all.Zones = append(all.Zones, b.shifted(0, len(all.Lines))...)
		all.Lines = append(all.Lines, b.Lines...)
	}
	return all
}

// beside puts a block to the right of one that is a width wide, with a divider between.
func beside(left Block, width int, divider string, right Block) Block {
	all := Block{Zones: append(left.shifted(0, 0), right.shifted(width+theme.Width(divider), 0)...)}
	height := max(len(left.Lines), len(right.Lines))
	left, right = left.sized(height), right.sized(height)
	for y := range height {
		all.Lines = append(all.Lines, theme.Join(left.Lines[y].Left(width), theme.Text(theme.Dim, divider), right.Lines[y]))
	}
	return all
}

// withSide draws a main block and a side panel of the same height.
func withSide(r *view.Result, v *Viewport, main func(width int) Block, side func(width int) Block) Block {
	width := v.Width - sideWidth - 2
	left, top := main(width), side(sideWidth)
	// The background is anchored at the bottom, so that it stays still while the cursor moves.
	bottom := background(r, sideWidth, min(v.Height-len(top.Lines), v.Height/2))
	return beside(left.sized(v.Height), width, " │", stack(top.sized(v.Height-len(bottom.Lines)), bottom))
}

// sized cuts or pads a block to a height.
func (b Block) sized(height int) Block {
	height = max(height, 0)
	if len(b.Lines) >= height {
		return Block{b.Lines[:height], slices.DeleteFunc(slices.Clone(b.Zones), func(z Zone) bool { return z.Y >= height })}
	}
	return Block{append(slices.Clip(b.Lines), make([]theme.Line, height-len(b.Lines))...), b.Zones}
}

// Rule draws a line across a width, with a title in it.
func Rule(title string, width int) theme.Line {
	line := theme.Text(theme.Dim, " ─")
	if title != "" {
		line = theme.Join(line, theme.Gap(1), theme.Text(theme.Strong, title).Squeeze(width-6), theme.Gap(1))
	}
	return theme.Join(line, theme.Repeat(theme.Dim, "─", width-1-line.Width()))
}

// Scroll gives the first of count items to show in a space, so that the cursor is among them.
func Scroll(first, cursor, count, space int) int {
	return max(0, min(max(first, cursor-space+1), cursor, count-space))
}

// Palette keeps a series in its colour from one view to the next.
type Palette struct{ slots map[string]int }

// assign gives each of the series shown together a slot of its own, its old one where it can.
func (p *Palette) assign(keys []string) []int {
	if p.slots == nil || len(p.slots) > 1000 {
		p.slots = map[string]int{}
	}
	slots := slices.Repeat([]int{-1}, len(keys))
	for i, key := range keys {
		if slot, ok := p.slots[key]; ok && !slices.Contains(slots, slot) {
			slots[i] = slot
		}
	}
	for i, key := range keys {
		for slot := 0; slots[i] < 0; slot++ {
			if !slices.Contains(slots, slot) {
				slots[i], p.slots[key] = slot, slot
			}
		}
	}
	return slots
}
