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

// FromZero makes a linear scale that takes in zero, for an axis of some cells. Its ticks lie a whole
// number of cells apart, and at least gap, so that they look as even as they are.
func FromZero(lowest, highest float64, cells, gap int) Scale {
	lowest, highest, cells = max(min(lowest, 0), -1e300), min(max(highest, 0), 1e300), max(cells, 1)
	if highest-lowest < 1e-290 {
		lowest, highest = 0, 1
	}
	var best Scale
	var bestStep float64
	step := analysis.RoundStep((highest - lowest) / float64(min(max(cells/gap, 1), 10)))
	// A coarser step is taken only if it leaves clearly less of the axis empty.
	for range 2 {
		low := math.Floor(lowest/step+1e-9) * step
		high := highest
		if perStep := math.Floor(float64(cells)*step/(highest-low) + 1e-9); perStep >= 1 {
			high = low + float64(cells)*step/perStep
		}
		if bestStep == 0 || high-low < 0.88*(best.High-best.Low) && high-low >= 2*step {
			best, bestStep = Scale{Low: low, High: high}, step
		}
		step = analysis.RoundStep(step * 1.1)
	}
	for i := math.Round(best.Low / bestStep); i*bestStep <= best.High+bestStep*1e-9; i++ {
		best.Ticks = append(best.Ticks, tick(i*bestStep))
	}
	return best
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
