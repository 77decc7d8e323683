package chart

import (
	"math"

	"github.com/NimbleMarkets/ntcharts/v2/barchart"
	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"github.com/sweepscope/sweepscope/model/figure"
)

// thickestColumn bounds the bars of a group.
const thickestColumn = 8

// Columns draws upright bars side by side, in an evenly spaced group for each tick of x. Every
// series has a point for each tick, and its marker fills its bars.
func Columns(x, y figure.Axis, all []Series, width, height int) *Drawing {
	a := newArea(x, y, width, height)
	pitch := a.pitch()
	a.drawColumns(all, min((pitch-1)/len(all), thickestColumn), pitch/2)
	return a.finish()
}

// Bins draws one series as upright bars that touch, each from its tick of x to the next.
func Bins(x, y figure.Axis, series Series, width, height int) *Drawing {
	a := newArea(x, y, width, height)
	a.drawColumns([]Series{series}, a.pitch(), 0)
	return a.finish()
}

// pitch is the width of a group.
func (a *area) pitch() int { return max(a.width/max(len(a.xAxis.Ticks), 1), 1) }

// drawColumns also makes the x scale one of cells, with each tick at an offset into its group.
func (a *area) drawColumns(all []Series, thickness, tickOffset int) {
	pitch := a.pitch()
	thickness = max(thickness, 1)
	inset := max(pitch-thickness*len(all), 0) / 2
	a.x = figure.Scale{High: float64(a.width - 1)}
	for group, tick := range a.xAxis.Ticks {
		a.x.Ticks = append(a.x.Ticks, figure.Tick{Value: float64(group*pitch + tickOffset), Label: tick.Label})
	}
	for s, series := range all {
		spots := make([]Spot, len(series.Points))
		for group, glyphs := range a.barGlyphs(series.Points) {
			left := group*pitch + inset + s*thickness
			spots[group] = a.drawBar(left, thickness, glyphs, series.Points[group], series)
		}
		a.spots = append(a.spots, spots)
	}
}

// barGlyphs has the bar chart model draw a thin bar for each point, and gives each from the bottom up.
// Ticks lie in the middle of their rows, so a bar ends there too.
func (a *area) barGlyphs(points []figure.Point) [][]rune {
	bars := barchart.New(max(len(points), 1), a.height, barchart.WithNoAxis(), barchart.WithNoAutoBarWidth(),
		barchart.WithBarGap(0), barchart.WithNoAutoMaxValue(), barchart.WithMaxValue(float64(a.height)))
	for _, p := range points {
		length := 0.0
		if fraction := a.y.Fraction(p.Y); fraction > 0 {
			length = fraction*float64(a.height-1) + 0.5
		}
		bars.Push(barchart.BarData{Values: []barchart.BarValue{{Value: length}}})
	}
	bars.Draw()
	glyphs := make([][]rune, len(points))
	for x := range glyphs {
		for y := a.height - 1; y >= 0 && bars.Canvas.Cell(canvas.Point{X: x, Y: y}).Rune != runes.Null; y-- {
			glyphs[x] = append(glyphs[x], bars.Canvas.Cell(canvas.Point{X: x, Y: y}).Rune)
		}
	}
	return glyphs
}

// drawBar widens a thin bar, in the fill of its series, and gives the middle of its top.
func (a *area) drawBar(left, thickness int, glyphs []rune, p figure.Point, series Series) Spot {
	top := Spot{left + thickness/2, a.height - 1}
	switch {
	case top.X >= a.width:
		return Spot{-1, top.Y}
	case p.HasFailed():
		a.markFailed(top.X, series.Role)
		return Spot{top.X, a.height}
	case math.IsNaN(a.y.Fraction(p.Y)):
		return Spot{-1, -1}
	}
	for up, glyph := range glyphs {
		if series.Marker != FullBlock {
			// No other fill can end in a part of a cell.
			if glyph < runes.LowerBlockFour {
				break
			}
			glyph = series.marker()
		}
		top.Y = a.height - 1 - up
		for x := left; x < left+thickness; x++ {
			a.set(x, top.Y, cell{glyph: glyph, role: series.Role, solid: true})
		}
	}
	if label, role := labelOf(p, series); label != "" {
		a.write(label, role, Spot{top.X, top.Y - 1})
	}
	return top
}
