package chart

import (
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/ui/theme"
)

// Spot is a cell of a drawing, counted from its top left corner. X is negative for no place.
type Spot struct{ X, Y int }

// Limit is a labelled level across a chart.
type Limit struct {
	Value float64
	Label string
}

// Frame is what surrounds the marks of a chart.
type Frame struct {
	X, Y           Scale
	XTitle, YTitle string
	// Limits are levels of y, and XLimits of x.
	Limits, XLimits []Limit
}

// frameHeight is the lines that a frame takes: a title above, and the axis and its labels below.
const frameHeight = 3

// Steps is how many lines the y axis of a chart of some height rises by.
func Steps(height int) int { return height - frameHeight - 1 }

type cell struct {
	glyph rune
	role  theme.Role
	// solid cells hold a marker or a label, which nothing may overwrite but another marker.
	solid bool
}

// Drawing is a finished chart. Moving its cursor does not draw it again.
type Drawing struct {
	// Spots gives the cell of each point, by series.
	Spots [][]Spot
	lines []theme.Line

	frame               Frame
	left, width, height int
	cells               []cell
}

func newDrawing(frame Frame, width, height int) *Drawing {
	d := &Drawing{frame: frame, height: max(height-frameHeight, 1)}
	for _, t := range frame.Y.Ticks {
		d.left = max(d.left, theme.Width(t.Label)+2)
	}
	d.width = max(width-d.left-2, 1)
	d.cells = make([]cell, d.width*d.height)
	for _, limit := range frame.Limits {
		for x, y := 0, d.row(limit.Value); x < d.width; x++ {
			d.set(x, y, cell{glyph: '┄', role: theme.Bad})
		}
	}
	for _, limit := range frame.XLimits {
		for x, y := d.column(limit.Value), 0; y < d.height; y++ {
			d.set(x, y, cell{glyph: '┊', role: theme.Bad})
		}
	}
	return d
}

// place turns a fraction into one of count positions, or -1.
func place(fraction float64, count int) int {
	if math.IsNaN(fraction) {
		return -1
	}
	return int(math.Round(fraction * float64(count-1)))
}

func (d *Drawing) row(value float64) int { return place(1-d.frame.Y.Fraction(value), d.height) }

func (d *Drawing) column(value float64) int { return place(d.frame.X.Fraction(value), d.width) }

func (d *Drawing) at(x, y int) *cell {
	if x < 0 || x >= d.width || y < 0 || y >= d.height {
		return nil
	}
	return &d.cells[y*d.width+x]
}

func (d *Drawing) set(x, y int, c cell) {
	if old := d.at(x, y); old != nil && (c.solid || !old.solid) {
		*old = c
	}
}

// write puts a label at the first of the places where it covers no marker or other label.
func (d *Drawing) write(label string, role theme.Role, places ...Spot) {
	glyphs := []rune(theme.Text(role, label).String())
	if len(glyphs) != theme.Width(string(glyphs)) {
		glyphs = []rune(theme.OnlyASCII.Apply(string(glyphs)))
	}
	for _, p := range places {
		free := true
		for i := range glyphs {
			c := d.at(p.X+i, p.Y)
			free = free && c != nil && !c.solid
		}
		if !free {
			continue
		}
		for i, glyph := range glyphs {
			d.set(p.X+i, p.Y, cell{glyph, role, true})
		}
		return
	}
}

// finish labels the limits and turns the cells into lines, with a span for each run of one style.
func (d *Drawing) finish() *Drawing {
	for _, limit := range d.frame.Limits {
		label := " " + limit.Label + " "
		y, right := d.row(limit.Value), d.width-theme.Width(label)
		d.write(label, theme.Bad, Spot{right, y}, Spot{1, y}, Spot{right, y - 1}, Spot{1, y - 1}, Spot{right / 2, y + 1})
	}
	for _, limit := range d.frame.XLimits {
		x := d.column(limit.Value)
		d.write(limit.Label, theme.Bad, Spot{x + 1, 0}, Spot{x - theme.Width(limit.Label), 0}, Spot{x + 1, d.height - 1})
	}
	labels := make([]string, d.height)
	for _, t := range d.frame.Y.Ticks {
		if y := d.row(t.Value); y >= 0 && labels[y] == "" {
			labels[y] = t.Label
		}
	}
	d.lines = []theme.Line{theme.Spread(
		theme.Text(theme.Dim, " "+title(d.frame.YTitle, d.frame.Y)), theme.Text(theme.Dim, xTitle(d.frame)), d.left+1+d.width)}
	for y, label := range labels {
		axis := map[bool]string{true: " │", false: " ┤"}[label == ""]
		line := theme.Text(theme.Dim, label+axis).Right(d.left + 1)
		row := d.cells[y*d.width : (y+1)*d.width]
		for start, end := 0, 0; start < len(row); start = end {
			var text strings.Builder
			for ; end < len(row) && row[end].role == row[start].role; end++ {
				text.WriteRune(max(row[end].glyph, ' '))
			}
			line = append(line, theme.Text(row[start].role, text.String())...)
		}
		d.lines = append(d.lines, line)
	}
	d.lines, d.cells = append(d.lines, d.xAxis()...), nil
	for _, spots := range d.Spots {
		for i, spot := range spots {
			if spot.X >= 0 {
				spots[i] = Spot{spot.X + d.left + 1, spot.Y + 1}
			}
		}
	}
	return d
}

func title(name string, s Scale) string {
	if s.Log {
		return name + ", log scale"
	}
	return name
}

func xTitle(f Frame) string {
	if f.XTitle == "" {
		return ""
	}
	return "x: " + title(f.XTitle, f.X)
}

// xAxis labels each tick that has room.
func (d *Drawing) xAxis() []theme.Line {
	axis := []rune(strings.Repeat("─", d.width))
	var labels theme.Line
	for _, t := range d.frame.X.Ticks {
		x := d.column(t.Value)
		label := theme.Text(theme.Dim, t.Label).Squeeze(max(d.width/len(d.frame.X.Ticks)-1, 8))
		start := min(d.left+1+x-label.Width()/2, d.left+2+d.width-label.Width())
		if x >= 0 && start > labels.Width() {
			axis[x], labels = '┬', theme.Join(labels, theme.Gap(start-labels.Width()), label)
		}
	}
	return []theme.Line{theme.Text(theme.Dim, "└"+string(axis)).Right(d.left + 1 + d.width), labels}
}

// Lines gives the chart with the cursor on one point, or on none if the series is negative.
func (d *Drawing) Lines(series, point int) []theme.Line {
	lines := append([]theme.Line(nil), d.lines...)
	if series < 0 || series >= len(d.Spots) || point >= len(d.Spots[series]) || d.Spots[series][point].X < 0 {
		return lines
	}
	spot := d.Spots[series][point]
	glyph := lines[spot.Y].Slice(spot.X, spot.X+1).String()
	if strings.ContainsAny(glyph, "█▇▆▅▄▃▂▁") {
		glyph = "▼"
	}
	lines[spot.Y] = Overlay(lines[spot.Y], spot.X, theme.Text(theme.Cursor, glyph))
	lines[len(lines)-2] = Overlay(lines[len(lines)-2], spot.X, theme.Text(theme.Selected, "▴"))
	return lines
}
