package figure

import (
	"math"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// Scales stay within these sizes, so that sums and logarithms of their ends are finite.
	largest      = 1e300
	smallest     = 1e-300
	smallestSpan = 1e-290
	// slack keeps rounding errors from costing a tick.
	slack = 1e-9
	// maxLinearTicks bounds the ticks of a linear axis, however long it is.
	maxLinearTicks = 10
	// clearlyTighter is the share of an axis that a coarser step must bring it down to, to be taken.
	clearlyTighter = 0.88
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
	// Zone is that of ticks which give a time of day.
	Zone  string
	Ticks []Tick
}

// Fraction is where a value lies on the scale; NaN if it has no place there.
func (s Scale) Fraction(value float64) float64 {
	// Halves cannot overflow.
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

// Titled adds to a title what a reader must know of the scale.
func (s Scale) Titled(title string) string {
	switch {
	case s.Log:
		return title + ", log scale"
	case s.Zone != "":
		return title + ", " + s.Zone
	}
	return title
}

// FromZero makes a linear scale that takes in zero, for an axis of some steps. Its ticks lie a whole
// number of steps apart, and at least gap, so that they look as even as they are.
func FromZero(lowest, highest float64, steps, gap int) Scale {
	lowest = max(min(lowest, 0), -largest)
	highest = min(max(highest, 0), largest)
	if highest-lowest < smallestSpan {
		lowest, highest = 0, 1
	}
	steps = max(steps, 1)
	count := min(max(steps/gap, 1), maxLinearTicks)
	interval := analysis.RoundStep((highest - lowest) / float64(count))
	scale := aligned(lowest, highest, interval, steps)

	nextInterval := analysis.RoundStep(interval * 1.1)
	coarser := aligned(lowest, highest, nextInterval, steps)
	if coarser.span() < clearlyTighter*scale.span() && coarser.span() >= 2*nextInterval {
		scale, interval = coarser, nextInterval
	}
	for i := math.Round(scale.Low / interval); i*interval <= scale.High+interval*slack; i++ {
		scale.Ticks = append(scale.Ticks, numberTick(i*interval))
	}
	return scale
}

func (s Scale) span() float64 { return s.High - s.Low }

// aligned widens a range so that every multiple of an interval falls on a step.
func aligned(lowest, highest, interval float64, steps int) Scale {
	scale := Scale{Low: math.Floor(lowest/interval+slack) * interval, High: highest}
	stepsPerTick := math.Floor(float64(steps)*interval/scale.span() + slack)
	if stepsPerTick >= 1 {
		scale.High = scale.Low + float64(steps)*interval/stepsPerTick
	}
	return scale
}

// Logarithmic makes a scale for positive values, with ticks on 1, 2 and 5, or on powers of ten
// where there is room for no more than count.
func Logarithmic(lowest, highest float64, count int) Scale {
	const perDecade = 3
	lowest = min(max(lowest, smallest), largest)
	highest = min(max(highest, smallest), largest)
	var values []float64
	lastPower := int(math.Ceil(math.Log10(highest))) + 1
	for power := int(math.Floor(math.Log10(lowest))); power <= lastPower; power++ {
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
	stride := 1
	if last-first > count {
		stride = perDecade * ((last-first)/perDecade/max(count, 1) + 1)
	}
	scale := Scale{Low: values[first], High: values[last], Log: true}
	for i := first; i <= last; i++ {
		if i%stride == 0 {
			scale.Ticks = append(scale.Ticks, numberTick(values[i]))
		}
	}
	return scale
}

func numberTick(value float64) Tick {
	// Multiples of an interval carry rounding errors that would be printed as trailing zeros.
	size := math.Abs(value)
	if size > 1e-6 && size < 1e6 {
		value = math.Round(value*1e9) / 1e9
	}
	return Tick{Value: value, Label: unit.Number(value)}
}
