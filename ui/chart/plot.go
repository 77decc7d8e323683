package chart

import (
	"math"

	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"github.com/sweepscope/sweepscope/ui/theme"
)

// KneeGlyph replaces the marker of the point at which a series levels off.
const KneeGlyph = "◎"

// Point is one measurement. One with no place on the scales is a gap in its line.
type Point struct {
	X, Y float64
	// Glyph replaces the series' marker.
	Glyph string
	// Label is written beside the point if there is room.
	Label     string
	LabelRole theme.Role
	// Apart keeps the point from being joined to the one before.
	Apart bool
}

// Series is points in one colour.
type Series struct {
	Role   theme.Role
	Marker string
	Joined bool
	Points []Point
}

// Plot draws series as markers, joined by lines where they ask for it. Later series lie on top.
func Plot(glyphs theme.Glyphs, frame Frame, all []Series, width, height int) *Drawing {
	d := newDrawing(frame, width, height)
	for _, series := range all {
		spots := make([]Spot, len(series.Points))
		for i, p := range series.Points {
			if spots[i] = (Spot{d.column(p.X), d.row(p.Y)}); spots[i].Y < 0 {
				spots[i].X = -1
			}
		}
		if d.Spots = append(d.Spots, spots); series.Joined {
			d.join(glyphs, series, spots)
		}
	}
	for s, series := range all {
		marker := []rune(series.Marker)[0]
		for i, p := range series.Points {
			c := cell{marker, series.Role, series.Role != theme.Dim}
			if p.Glyph != "" {
				c.glyph = []rune(p.Glyph)[0]
			}
			d.set(d.Spots[s][i].X, d.Spots[s][i].Y, c)
		}
	}
	for s, series := range all {
		for i, p := range series.Points {
			if at := d.Spots[s][i]; p.Label != "" && at.X >= 0 {
				right, left := at.X+min(2, theme.Width(p.Label)), at.X-1-theme.Width(p.Label)
				d.write(p.Label, p.LabelRole, Spot{right, at.Y}, Spot{at.X, at.Y - 1}, Spot{left, at.Y}, Spot{left + 2, at.Y - 1}, Spot{at.X, at.Y + 1})
			}
		}
	}
	return d.finish()
}

// join draws the line of a series in braille dots or, without braille, in whole cells.
func (d *Drawing) join(glyphs theme.Glyphs, series Series, spots []Spot) {
	dots := runes.NewPatternDotsGrid(2*d.width, 4*d.height)
	dot := func(p Point) canvas.Point {
		return canvas.Point{
			X: int(math.Round(d.frame.X.Fraction(p.X)*float64(2*d.width-2) + 0.49)),
			Y: int(math.Round((1-d.frame.Y.Fraction(p.Y))*float64(4*d.height-4) + 1.49)),
		}
	}
	for i := 1; i < len(spots); i++ {
		switch {
		case spots[i-1].X < 0 || spots[i].X < 0 || series.Points[i].Apart:
		case glyphs == theme.Braille:
			for _, p := range graph.GetLinePoints(dot(series.Points[i-1]), dot(series.Points[i])) {
				dots.Set(p.X, p.Y)
			}
		default:
			for _, p := range graph.GetLinePoints(canvas.Point(spots[i-1]), canvas.Point(spots[i])) {
				d.set(p.X, p.Y, cell{glyph: map[bool]rune{true: '·', false: '.'}[glyphs.Unicode()], role: series.Role})
			}
		}
	}
	for y, patterns := range dots.BraillePatterns() {
		for x, pattern := range patterns {
			if pattern != runes.BrailleBlockOffset {
				d.set(x, y, cell{glyph: pattern, role: series.Role})
			}
		}
	}
}

// Columns draws upright bars side by side, a group for each index of the series' points, which
// the frame's x ticks label in order. Only Y of a point is used; a series' marker fills its bars.
func Columns(frame Frame, all []Series, width, height int, spaced bool) *Drawing {
	d := newDrawing(frame, width, height)
	groups := len(all[0].Points)
	pitch := max(d.width/max(groups, 1), 1)
	thickness := pitch / len(all)
	if spaced {
		thickness = min((pitch-1)/len(all), 8)
	}
	thickness = max(thickness, 1)
	inset := max(pitch-thickness*len(all), 0) / 2
	d.frame.X = Scale{High: float64(d.width - 1)}
	for _, t := range frame.X.Ticks {
		if t.Value *= float64(pitch); spaced {
			t.Value += float64(pitch / 2)
		}
		d.frame.X.Ticks = append(d.frame.X.Ticks, t)
	}
	for s, series := range all {
		spots := make([]Spot, groups)
		for g, p := range series.Points {
			x := g*pitch + inset + s*thickness
			top := -1
			for dx := range thickness {
				top = d.drawColumn(x+dx, p.Y, series)
			}
			if spots[g] = (Spot{x + thickness/2, top}); top < 0 || spots[g].X >= d.width {
				spots[g].X = -1
			} else if p.Label != "" {
				d.write(p.Label, p.LabelRole, Spot{spots[g].X, top - 1})
			}
		}
		d.Spots = append(d.Spots, spots)
	}
	return d.finish()
}

// drawColumn gives the row of the bar's top, or -1 for no value. Ticks lie in the middle of their
// rows, so a bar ends there too.
func (d *Drawing) drawColumn(x int, value float64, series Series) int {
	fraction := d.frame.Y.Fraction(value)
	if math.IsNaN(fraction) {
		return -1
	}
	if fraction == 0 {
		return d.height - 1
	}
	whole, part := math.Modf(fraction*float64(d.height-1) + 0.5)
	fill, y := []rune(series.Marker)[0], d.height-1
	for range int(whole) {
		d.set(x, y, cell{fill, series.Role, true})
		y--
	}
	tip := runes.LowerBlockElementFromFloat64(part)
	if fill != '█' {
		tip = map[bool]rune{true: fill}[part >= 0.5]
	}
	if tip == runes.Null {
		return y + 1
	}
	d.set(x, y, cell{tip, series.Role, true})
	return y
}
