package render

import (
	"cmp"
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/ui/chart"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// shades stand in for the colours of a heat map, from the least to the most.
var shades = [theme.HeatCount]string{"··", "░·", "░░", "▒▒", "▓▓", "█▓", "██"}

func (b *gridBody) heatScale() chart.Scale {
	if b.Log {
		return chart.Scale{Low: b.Smallest, High: b.Highest, Log: true}
	}
	return chart.Scale{Low: min(b.Lowest, 0), High: b.Highest}
}

func (b *gridBody) heatSheet() *sheet {
	s, scale := &sheet{rows: b.Len(), columns: labelColumns(b.Labels, b.Len(), b.Run)}, b.heatScale()
	for col := range b.Heads {
		s.add(column{header: b.head(col) + " ", numeric: true, position: col, cell: func(row int) cell {
			c := b.At(row, col)
			if c == nil {
				return plain(theme.Dim, unit.Missing+" ")
			}
			text := unit.Number(b.Scaled(c.Value)) + cmp.Or(theme.Join(mark(theme.BestMark, c.Best), b.warnings(c)).String(), " ")
			fraction := scale.Fraction(c.Value)
			if math.IsNaN(fraction) {
				return plain(theme.Plain, text)
			}
			step := min(int(fraction*theme.HeatCount), theme.HeatCount-1)
			if !b.th.Colour {
				return plain(theme.Plain, shades[step]+strings.Repeat(" ", max(5-theme.Width(text), 1))+text)
			}
			return cell{text: theme.Text(theme.Plain, text), fill: theme.Heat(step)}
		}})
	}
	return s
}

func (b *gridBody) drawHeat(v *Viewport, width, height int) Block {
	if b.heat == nil {
		b.heat = b.heatSheet()
	}
	key := theme.Text(theme.Dim, "  "+unit.Number(b.Scaled(b.heatScale().Low))+" ")
	for step, shade := range shades {
		if b.th.Colour {
			shade = "  "
		}
		key = append(key, theme.Text(theme.Heat(step), shade)...)
	}
	key = append(key, theme.Text(theme.Dim, " "+unit.Number(b.Scaled(b.Highest))+" "+b.Caption+map[bool]string{true: ", log scale"}[b.Log])...)
	if v.printing() {
		return stack(b.heat.draw(v, width, 0), lines(key))
	}
	b.heat.measure(v.Top, v.Top+height)
	b.heat.cellWidth = 0
	natural := b.heat.natural(2, longestText)
	if b.th.Colour {
		widest := b.heat.columns[len(b.heat.columns)-1].width
		b.heat.cellWidth = min(widest+max(width-1-natural.width(), 0)/len(b.Heads), 12)
		b.heat.tall = min((height-4)/b.Len(), 3)
	}
	return stack(b.heat.draw(v, width, height-3), lines(nil, key, b.readout(v)))
}
