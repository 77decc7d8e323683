package render

import (
	"math"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/ui/chart"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// bar is one labelled bar of a list.
type bar struct {
	label string
	value float64
	role  theme.Role
	// after follows the value: marks and a word or two.
	after    theme.Line
	selected bool
	zone     Zone
}

// barList draws bars on one scale that starts at zero, unless log is set.
type barList struct {
	th *theme.Theme
	// lowest and highest are the range that the scale must take in, besides the bars and limits.
	lowest, highest float64
	log             bool
	limits          []chart.Limit
	// labelWidth and afterWidth are the least room kept, so that scrolling does not move the bars.
	labelWidth, afterWidth int
	leftLabels             bool
}

func (l barList) draw(bars []bar, width int) Block {
	valueWidth, lowest, highest := 0, l.lowest, l.highest
	for _, b := range bars {
		l.labelWidth, l.afterWidth = max(l.labelWidth, theme.Text(theme.Plain, b.label).Width()), max(l.afterWidth, b.after.Width())
		if valueWidth = max(valueWidth, theme.Width(unit.Number(b.value))); model.Known(b.value) && !l.log {
			lowest, highest = min(lowest, b.value), max(highest, b.value)
		}
	}
	for _, limit := range l.limits {
		highest = max(highest, limit.Value)
	}
	scale, zero := chart.Scale{Low: min(lowest, 0), High: max(highest, math.SmallestNonzeroFloat64*4)}, 0.0
	if l.log {
		scale = chart.Logarithmic(lowest/2, highest, 1)
		zero = scale.Low
	}
	l.afterWidth = min(l.afterWidth, width/3)
	l.labelWidth = min(l.labelWidth, max(width/2, 4), max(width-valueWidth-l.afterWidth-12, 4))
	length := min(width-gutter-l.labelWidth-valueWidth-l.afterWidth-3, 90)
	var block Block
	for y, b := range bars {
		lead, text := theme.Gap(gutter), theme.Plain
		if b.selected {
			lead, text = theme.Text(theme.Selected, theme.Pointer+" "), theme.Selected
		}
		name := theme.Text(text, b.label).Squeeze(l.labelWidth)
		if l.leftLabels {
			name = name.Left(l.labelWidth)
		}
		picture := chart.Span(l.th, b.role, scale, zero, b.value, max(length, 0))
		for _, limit := range l.limits {
			if at := scale.Fraction(limit.Value); length > 1 && !math.IsNaN(at) {
				picture = chart.Overlay(picture, min(int(at*float64(length)), length-1), theme.Text(theme.Strong, "┊"))
			}
		}
		if !model.Known(b.value) {
			text = theme.Dim
		}
		line := theme.Join(lead, name.Right(l.labelWidth), theme.Gap(1), picture, theme.Gap(1), theme.Text(text, unit.Number(b.value)).Right(valueWidth), b.after)
		block.Lines = append(block.Lines, line.Clip(width))
		block.Zones = append(block.Zones, Zone{0, y, width, b.zone.Row, b.zone.Col})
	}
	return block
}
