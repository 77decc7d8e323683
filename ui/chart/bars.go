package chart

import (
	"math"
	"strings"

	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"github.com/sweepscope/sweepscope/ui/theme"
)

// Bar draws a bar that fills a fraction of a width, padded to that width. Anything above zero shows.
func Bar(glyphs theme.Glyphs, role theme.Role, fraction float64, width int) theme.Line {
	if !(fraction > 0) || width < 1 {
		return theme.Gap(width)
	}
	whole, part := math.Modf(min(fraction, 1) * float64(width))
	text := strings.Repeat("█", int(whole))
	switch tip := runes.LeftBlockElementFromFloat64(part); {
	case glyphs.Unicode() && tip != runes.Null:
		text += string(tip)
	case glyphs.Unicode() && text == "":
		text = "▏"
	case !glyphs.Unicode() && part >= 0.5:
		text += "█"
	case text == "":
		text = "│"
	}
	return theme.Text(role, text).Left(width)
}

// Span draws a bar from the zero of a scale to a value, leftwards if the value is below it.
func Span(glyphs theme.Glyphs, role theme.Role, s Scale, zero, value float64, width int) theme.Line {
	origin, end := s.Fraction(zero), s.Fraction(value)
	left := int(math.Round(origin * float64(width)))
	if math.IsNaN(origin) || math.IsNaN(end) {
		return theme.Gap(width)
	}
	if end >= origin {
		return theme.Join(theme.Gap(left), Bar(glyphs, role, (end-origin)/(1-origin), width-left))
	}
	halves := max(1, int(math.Round(2*(origin-end)/origin*float64(left))))
	bar := theme.Text(role, strings.Repeat("▐", halves%2)+strings.Repeat("█", halves/2))
	return theme.Join(bar.Slice(0, left).Right(left), theme.Gap(width-left))
}

// Overlay puts one glyph into a line, as a limit is marked across a bar.
func Overlay(line theme.Line, at int, glyph theme.Line) theme.Line {
	width := line.Width()
	return theme.Join(line.Slice(0, at), theme.Gap(at-width), glyph, line.Slice(at+glyph.Width(), width))
}

// Sparkline draws values from zero up to top, a cell each, with a gap for NaN. More values than
// the width are shown by the largest of each run of them.
func Sparkline(values []float64, top float64, width int) string {
	levels := []rune("▁▂▃▄▅▆▇█")
	spark := make([]rune, min(width, len(values)))
	for i := range spark {
		spark[i] = ' '
		for _, value := range values[i*len(values)/len(spark) : (i+1)*len(values)/len(spark)] {
			if level := math.Round(value/top*8) - 1; level > 0 {
				spark[i] = max(spark[i], levels[int(min(level, 7))])
			} else if !math.IsNaN(value) {
				spark[i] = max(spark[i], levels[0])
			}
		}
	}
	return string(spark)
}

// Fill gives the glyph that tells a series' bars from their neighbours where colour cannot.
func Fill(th *theme.Theme, slot int) string {
	switch {
	case !th.Glyphs.Unicode():
		return th.Glyphs.Marker(slot)
	case th.Colour:
		return "█"
	}
	return string([]rune("█░▓▒▚▞▙▟▛▜")[slot%theme.SeriesCount])
}
