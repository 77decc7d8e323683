package chart

import (
	"cmp"
	"math"
	"strings"

	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// FullBlock is the one fill that can end in a part of a cell.
const FullBlock = "█"

// eighths is the heights that a block can have in one cell.
const eighths = 8

// Bar draws a bar that fills a fraction of a width, padded to that width. Anything above zero shows.
func Bar(th *theme.Theme, role theme.Role, fraction float64, width int) theme.Line {
	if !(fraction > 0) || width < 1 {
		return theme.Gap(width)
	}
	length, glyph := min(fraction, 1)*float64(width), barGlyph(th)
	text := strings.Repeat(glyph, int(math.Round(length)))
	if glyph == FullBlock && th.Glyphs.Unicode() {
		whole, part := math.Modf(length)
		text = strings.Repeat(glyph, int(whole))
		if tip := runes.LeftBlockElementFromFloat64(part); tip != runes.Null {
			text += string(tip)
		}
	}
	return theme.Text(role, cmp.Or(text, "▏")).Left(width)
}

// barGlyph is a little short of a line where bars are in colour, since full blocks of one colour
// on neighbouring lines run together into one shape.
func barGlyph(th *theme.Theme) string {
	if th.Colour && th.Glyphs.Unicode() {
		return "▇"
	}
	return FullBlock
}

// Span draws a bar from the zero of a scale to a value, leftwards if the value is below it.
func Span(th *theme.Theme, role theme.Role, s figure.Scale, zero, value float64, width int) theme.Line {
	origin, end := s.Fraction(zero), s.Fraction(value)
	if math.IsNaN(origin) || math.IsNaN(end) {
		return theme.Gap(width)
	}
	left := int(math.Round(origin * float64(width)))
	if end >= origin {
		return theme.Join(theme.Gap(left), Bar(th, role, (end-origin)/(1-origin), width-left))
	}
	length := int(math.Round((origin - end) / origin * float64(left)))
	bar := cmp.Or(strings.Repeat(barGlyph(th), length), "▕")
	return theme.Join(theme.Text(role, bar).Slice(0, left).Right(left), theme.Gap(width-left))
}

// Range draws a value as a dot on the line of its range, and the zero of the scale as a rule.
func Range(role theme.Role, s figure.Scale, g figure.Gauge, width int) theme.Line {
	place := func(value float64) int { return int(math.Round(s.Fraction(value) * float64(width-1))) }
	line := Overlay(theme.Gap(width), place(0), theme.Text(theme.Dim, "│"))
	if math.IsNaN(s.Fraction(g.Value) + s.Fraction(g.Low) + s.Fraction(g.High)) {
		return line
	}
	if low, high := place(g.Low), place(g.High); low < high {
		line = Overlay(line, low, theme.Text(role, "├"+strings.Repeat("─", high-low-1)+"┤"))
		if low < place(0) && place(0) < high {
			line = Overlay(line, place(0), theme.Text(role, "┼"))
		}
	}
	return Overlay(line, place(g.Value), theme.Text(role, "●"))
}

// Overlay puts one glyph into a line, as a limit is marked across a bar.
func Overlay(line theme.Line, at int, glyph theme.Line) theme.Line {
	width := line.Width()
	return theme.Join(line.Slice(0, at), theme.Gap(at-width), glyph, line.Slice(at+glyph.Width(), width))
}

// Fill gives the glyph that tells a series' bars from their neighbours where colour cannot.
func Fill(th *theme.Theme, slot int) string {
	switch {
	case !th.Glyphs.Unicode():
		return th.Glyphs.Marker(slot)
	case th.Colour:
		return FullBlock
	}
	return string([]rune("█░▓▒▚▞▙▟▛▜")[slot%theme.SeriesCount])
}
