package chart_test

import (
	"testing"

	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/linechart"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/chart"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// One panel of an overview, with ten series of nine points: drawn here, and by ntcharts' line chart model.
func BenchmarkPanel(b *testing.B) {
	const width, height = 53, 18
	var all []chart.Series
	for s := range 10 {
		one := chart.Series{Marker: "o", Series: figure.Series{Joined: true}}
		for x := range 9 {
			one.Points = append(one.Points, figure.Point{X: float64(x), Y: float64(x*s) / 8})
		}
		all = append(all, one)
	}
	b.Run("plot", func(b *testing.B) {
		for b.Loop() {
			plain.Paint(chart.Plot(theme.Braille, tens, tens, all, width, height).Lines(0, 0)...)
		}
	})
	b.Run("line chart model", func(b *testing.B) {
		for b.Loop() {
			lines := linechart.New(width, height, 0, 10, 0, 10)
			lines.DrawXYAxisAndLabel()
			for _, one := range all {
				for i, to := range one.Points[1:] {
					from := canvas.Float64Point{X: one.Points[i].X, Y: one.Points[i].Y}
					lines.DrawBrailleLine(from, canvas.Float64Point{X: to.X, Y: to.Y})
				}
			}
			lines.View()
		}
	})
}
