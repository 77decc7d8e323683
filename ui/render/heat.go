package render

import (
	"cmp"
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// A cell in colour grows up to this size where there is room.
	widestHeatCell  = 12
	tallestHeatCell = 3
	// shadedValueWidth lines up the shades that stand before values.
	shadedValueWidth = 5
	// heatKeyLines is the key, and the empty line above it.
	heatKeyLines = 2
)

// shades stand in for the colours of a heat map, from the least to the most.
var shades = [theme.HeatCount]string{"··", "░·", "░░", "▒▒", "▓▓", "█▓", "██"}

func (c *canvas) heat(h *figure.Heat, width, height int) Block {
	s := c.sheetOf(h, func() *sheet { return c.heatSheet(h) })
	height -= heatKeyLines
	if c.th.Colour {
		s.scroll(c.viewport, height)
		s.cellWidth = 0
		natural := s.natural(wideGap, longestText)
		spare := max(width-1-natural.width(), 0)
		s.cellWidth = min(s.columns[len(s.columns)-1].width+spare/len(h.Heads), widestHeatCell)
		s.tall = min((height-s.headerHeight())/h.Rows, tallestHeatCell)
		// Two lines have a middle only if half blocks lie between the rows, and after the last.
		if s.tall == 2 && (!c.th.Glyphs.Unicode() || height-s.headerHeight() == 2*h.Rows) {
			s.tall = 1
		}
	}
	return stacked(s.draw(c.viewport, width, height), lines(nil, c.heatKey(h)))
}

func (c *canvas) heatSheet(h *figure.Heat) *sheet {
	s, th := newSheet(h.Rows, h.Labels, c.th).folding(h.Folded, c.th), c.th
	for col, head := range h.Heads {
		s.columns = append(s.columns, column{
			// The space stands over the marks.
			Column:  figure.Column{Header: head + " ", Numeric: true},
			place:   col,
			centred: th.Colour,
			cell:    func(row int) cell { return heatCell(h.Cell(row, col), h.Scale, th) },
		})
	}
	return s
}

func heatCell(content figure.HeatCell, scale figure.Scale, th *theme.Theme) cell {
	text := content.Text + cmp.Or(content.Marks.Signs().String(), " ")
	fraction := scale.Fraction(content.Value)
	switch {
	case content.Marks.AllFailed(content.Value):
		return plainCell(theme.Bad, text)
	case math.IsNaN(content.Value):
		return plainCell(theme.Dim, text)
	case math.IsNaN(fraction):
		return plainCell(theme.Plain, text)
	}
	step := min(int(fraction*theme.HeatCount), theme.HeatCount-1)
	if th.Colour {
		return cell{text: theme.Text(theme.Plain, text), fill: theme.Heat(step)}
	}
	padding := strings.Repeat(" ", max(shadedValueWidth-theme.Width(text), 1))
	return plainCell(theme.Plain, shades[step]+padding+text)
}

func (c *canvas) heatKey(h *figure.Heat) theme.Line {
	ticks := h.Scale.Ticks
	key := theme.Text(theme.Dim, "  "+ticks[0].Label+" ")
	for step, shade := range shades {
		if c.th.Colour {
			shade = "  "
		}
		key = append(key, theme.Text(theme.Heat(step), shade)...)
	}
	key = append(key, theme.Text(theme.Dim, " "+ticks[len(ticks)-1].Label+" "+h.Scale.Titled(h.Caption))...)
	for _, item := range explained(h.Keyed) {
		key = theme.Join(key, theme.Gap(2), item)
	}
	return key
}
