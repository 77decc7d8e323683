// Package chart draws plots, bars and sparklines as lines of text, with ntcharts' braille grids
// and block glyphs. It adds what ntcharts lacks: round ticks, log scales, gaps and legends.
package chart

import (
	"math"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Tick is a labelled place on an axis.
type Tick struct {
	Value float64
	Label string
}

// Scale maps values onto the range 0 to 1.
type Scale struct {
	Low, High float64
	Log       bool
	Ticks     []Tick
}

// Fraction is where a value lies on the scale; NaN if it has no place there.
func (s Scale) Fraction(value float64) float64 {
	fraction := (value/2 - s.Low/2) / (s.High/2 - s.Low/2)
	if s.Log {
		fraction = (math.Log(value) - math.Log(s.Low)) / (math.Log(s.High) - math.Log(s.Low))
	}
	switch {
	case s.Low == s.High && value == s.Low:
		return 0.5
	case !model.Known(fraction):
		return math.NaN()
	}
	return min(max(fraction, 0), 1)
}

// FromZero makes a linear scale that takes in zero, and ends on a tick. It has at most count steps.
func FromZero(lowest, highest float64, count int) Scale {
	lowest, highest = max(min(lowest, 0), -1e300), min(max(highest, 0), 1e300)
	if lowest == highest {
		highest = 1
	}
	step := analysis.RoundStep((highest - lowest) / float64(max(count, 1)))
	first, last := math.Floor(lowest/step+1e-9), math.Ceil(highest/step-1e-9)
	s := Scale{Low: first * step, High: max(last, first+1) * step}
	for i := first; i <= max(last, first+1); i++ {
		s.Ticks = append(s.Ticks, tick(i*step))
	}
	return s
}

// Logarithmic makes a scale for positive values, with ticks on 1, 2 and 5, or on powers of ten
// where there is room for no more than count.
func Logarithmic(lowest, highest float64, count int) Scale {
	lowest, highest = max(lowest, 1e-300), min(max(highest, 1e-300), 1e300)
	firstPower, lastPower := int(math.Floor(math.Log10(lowest))), int(math.Ceil(math.Log10(highest)))
	var values []float64
	for power := firstPower; power <= lastPower+1; power++ {
		values = append(values, math.Pow10(power), 2*math.Pow10(power), 5*math.Pow10(power))
	}
	first, last := 0, 1
	for i, value := range values {
		if value <= lowest {
			first = i
		}
		if value < highest {
			last = i + 1
		}
	}
	last = max(last, first+1)
	s, stride := Scale{Low: values[first], High: values[last], Log: true}, 1
	if last-first > count {
		stride = 3 * ((last-first)/3/max(count, 1) + 1)
	}
	for i := first; i <= last; i++ {
		if i%stride == 0 {
			s.Ticks = append(s.Ticks, tick(values[i]))
		}
	}
	return s
}

func tick(value float64) Tick {
	// Multiples of a step carry rounding errors that would be printed as trailing zeros.
	if size := math.Abs(value); size > 1e-6 && size < 1e6 {
		value = math.Round(value*1e9) / 1e9
	}
	return Tick{value, unit.Number(value)}
}
