package chart

import (
	"cmp"
	"math"
	"strings"

	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"github.com/sweepscope/sweepscope/ui/theme"
)

// Bar draws a bar that fills a fraction of a width, padded to that width. Anything above zero shows.
func Bar(th *theme.Theme, role theme.Role, fraction float64, width int) theme.Line {
	if !(fraction > 0) || width < 1 {
		return theme.Gap(width)
	}
	whole, part := math.Modf(min(fraction, 1) * float64(width))
	body, tip := barGlyph(th), runes.LeftBlockElementFromFloat64(part)
	if body != "█" || !th.Glyphs.Unicode() {
		whole, tip = math.Round(whole+part), runes.Null
	}
	text := strings.Repeat(body, int(whole))
	switch {
	case tip != runes.Null:
		text += string(tip)
	case text == "":
		text = "▏"
	}
	return theme.Text(role, text).Left(width)
}

// barGlyph is a little short of a line where bars are in colour, since full blocks of one colour
// on neighbouring lines run together into one shape.
func barGlyph(th *theme.Theme) string {
	if th.Colour && th.Glyphs.Unicode() {
		return "▇"
	}
	return "█"
}

// Span draws a bar from the zero of a scale to a value, leftwards if the value is below it.
func Span(th *theme.Theme, role theme.Role, s Scale, zero, value float64, width int) theme.Line {
	origin, end := s.Fraction(zero), s.Fraction(value)
	if math.IsNaN(origin) || math.IsNaN(end) {
		return theme.Gap(width)
	}
	left := int(math.Round(origin * float64(width)))
	if end >= origin {
		return theme.Join(theme.Gap(left), Bar(th, role, (end-origin)/(1-origin), width-left))
	}
	bar := cmp.Or(strings.Repeat(barGlyph(th), int(math.Round((origin-end)/origin*float64(left)))), "▕")
	return theme.Join(theme.Text(role, bar).Slice(0, left).Right(left), theme.Gap(width-left))
}

// Overlay puts one glyph into a line, as a limit is marked across a bar.
func Overlay(line theme.Line, at int, glyph theme.Line) theme.Line {
	width := line.Width()
	return theme.Join(line.Slice(0, at), theme.Gap(at-width), glyph, line.Slice(at+glyph.Width(), width))
}

// Sparkline draws values from zero up to top, a cell each, with a gap for NaN. More values than
// the width are shown by the largest of each run of them. The tallest stops short of the line above.
func Sparkline(values []float64, top float64, width int) string {
	levels := []rune("▁▂▃▄▅▆▇")
	spark := make([]rune, min(width, len(values)))
	for i := range spark {
		spark[i] = ' '
		for _, value := range values[i*len(values)/len(spark) : (i+1)*len(values)/len(spark)] {
			if level := math.Round(value/top*7) - 1; level > 0 {
				spark[i] = max(spark[i], levels[int(min(level, 6))])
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
