package chart

import (
	"math"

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
		for group, p := range series.Points {
			spots[group] = a.drawBar(group*pitch+inset+s*thickness, thickness, p, series)
		}
		a.spots = append(a.spots, spots)
	}
}

// drawBar gives the middle of the bar's top.
func (a *area) drawBar(left, thickness int, p figure.Point, series Series) Spot {
	top := Spot{X: left + thickness/2}
	if p.HasFailed() && top.X < a.width {
		a.markFailed(top.X, series.Role)
		return Spot{top.X, a.height}
	}
	for x := left; x < left+thickness; x++ {
		top.Y = a.drawColumn(x, p.Y, series)
	}
	if top.Y < 0 || top.X >= a.width {
		return Spot{-1, top.Y}
	}
	if label, role := labelOf(p, series); label != "" {
		a.write(label, role, Spot{top.X, top.Y - 1})
	}
	return top
}

// drawColumn gives the row of the bar's top, or -1 for no value. Ticks lie in the middle of their
// rows, so a bar ends there too.
func (a *area) drawColumn(x int, value float64, series Series) int {
	fraction := a.y.Fraction(value)
	y := a.height - 1
	if math.IsNaN(fraction) {
		return -1
	}
	if fraction == 0 {
		return y
	}
	whole, part := math.Modf(fraction*float64(a.height-1) + 0.5)
	fill := cell{glyph: series.marker(), role: series.Role, solid: true}
	for range int(whole) {
		a.set(x, y, fill)
		y--
	}
	tip := fill
	switch {
	case series.Marker == FullBlock:
		tip.glyph = runes.LowerBlockElementFromFloat64(part)
	case part < 0.5:
		tip.glyph = runes.Null
	}
	if tip.glyph == runes.Null {
		return y + 1
	}
	a.set(x, y, tip)
	return y
}
