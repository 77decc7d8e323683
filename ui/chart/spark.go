package chart

import (
	"math"
	"sync"

	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/sparkline"

	"github.com/sweepscope/sweepscope/model/figure"
)

// Sparkline draws a trend, a cell for each value, with a gap for NaN. More values than the width
// are shown by the largest of each run of them.
func Sparkline(trend figure.Trend, width int) string {
	count := len(trend.Values)
	width = min(width, count)
	glyphs := make([]rune, max(width, 0))
	for i := range glyphs {
		largest := math.NaN()
		for _, value := range trend.Values[i*count/width : (i+1)*count/width] {
			if value > largest || math.IsNaN(largest) {
				largest = value
			}
		}
		glyphs[i] = lineGlyphs()[levelOf(largest, trend.Top, 1)]
	}
	return string(glyphs)
}

// lineGlyphs has each level of a one-line chart, drawn once, since a table can have a sparkline on
// each of thousands of rows.
var lineGlyphs = sync.OnceValue(func() []rune {
	levels := make([]int, eighths)
	for i := range levels {
		levels[i] = i
	}
	return drawLevels(levels, 1)[0]
})

// Spark draws a column for each value, from zero to top, and gives the lines from the highest down.
func Spark(values []float64, top float64, height int) [][]rune {
	levels := make([]int, len(values))
	for i, value := range values {
		levels[i] = levelOf(value, top, height)
	}
	return drawLevels(levels, height)
}

// levelOf gives a column's height in eighths of a cell. The model leaves a zero blank, so only a gap
// has none. The tallest stops short of a whole cell, so that it stays clear of the line above.
func levelOf(value, top float64, height int) int {
	highest := float64(eighths*height - 1)
	switch level := math.Round(value / top * highest); {
	case level > 1:
		return int(min(level, highest))
	case math.IsNaN(value):
		return 0
	}
	return 1
}

func drawLevels(levels []int, height int) [][]rune {
	whole := sparkline.WithMaxValue(float64(eighths * height))
	spark := sparkline.New(max(len(levels), 1), height, sparkline.WithNoAutoMaxValue(), whole)
	for _, level := range levels {
		spark.Push(float64(level))
	}
	spark.DrawColumnsOnly()
	lines := make([][]rune, height)
	for y := range lines {
		for x := range levels {
			lines[y] = append(lines[y], max(spark.Canvas.Cell(canvas.Point{X: x, Y: y}).Rune, ' '))
		}
	}
	return lines
}
