package infer

import (
	"maps"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// sampledRows is how many rows are looked at to tell a setting from a measurement.
	sampledRows = 5000
	// Two values nearer than this ratio were measured: nobody would configure both.
	nearMiss = 1.015
	// Up to this size any whole number, or quarter, is a likely setting. Larger ones are round.
	smallSetting = 64
)

// sample is the numbers of a column's first rows.
type sample struct {
	// distinct is in ascending order.
	distinct []float64
	count    int
}

func newSample(values []float64) sample {
	slices.Sort(values)
	return sample{count: len(values), distinct: slices.Compact(values)}
}

func sampleOf(c *model.Column) sample {
	var values []float64
	for _, value := range c.Numbers {
		if len(values) == sampledRows {
			break
		}
		if model.Known(value) {
			values = append(values, value)
		}
	}
	return newSample(values)
}

func isWhole(value float64) bool { return value == math.Trunc(value) }

func (s sample) isWhole() bool {
	return !slices.ContainsFunc(s.distinct, func(value float64) bool { return !isWhole(value) })
}

func (s sample) isAllZero() bool { return s.count > 1 && len(s.distinct) == 1 && s.distinct[0] == 0 }

// countsUp reports whether each value comes once, and they go up by one.
func (s sample) countsUp() bool {
	return s.count > 1 && len(s.distinct) == s.count && s.distinct[s.count-1]-s.distinct[0] == float64(s.count-1)
}

// countsFromOne reports whether the values are 1, 2, 3 and so on, with none left out.
func (s sample) countsFromOne() bool {
	const fewest = 3
	last := len(s.distinct) - 1
	return len(s.distinct) >= fewest && s.isWhole() && s.distinct[0] == 1 && s.distinct[last] == float64(last+1)
}

// numbersThings reports whether the values are 0, 1, 2 and so on, or several from 1, with none left out.
func (s sample) numbersThings() bool {
	const fewestFromOne = 5
	last := len(s.distinct) - 1
	isFromZero := last >= 0 && s.distinct[0] == 0 && s.distinct[last] == float64(last)
	return isFromZero || len(s.distinct) >= fewestFromOne && s.countsFromOne() && s.recurs()
}

// recurs reports whether a value comes twice or more, on average.
func (s sample) recurs() bool { return 2*len(s.distinct) <= s.count }

// looksConfigured reports whether the values are such as someone would type: short, and none a
// near miss of another.
func (s sample) looksConfigured() bool {
	unround := 0
	for i, value := range s.distinct {
		if !isShort(value) || i > 0 && value < s.distinct[i-1]*nearMiss {
			return false
		}
		if value > smallSetting && math.Mod(value, 10) != 0 && math.Mod(value, 16) != 0 {
			unround++
		}
	}
	return 2*unround <= len(s.distinct) || s.recurs() || s.count == 1
}

func isShort(value float64) bool {
	if value > smallSetting {
		return isWhole(value)
	}
	return isWhole(value*4) || value <= 1 && isWhole(value*10)
}

// crowds reports whether a third of the values lie close above another, and are not round. The lengths of
// a few prompts do, however often they recur, and the steps of a sweep do not.
func (s sample) crowds() bool {
	const near = 1.15
	crowded := 0
	for i := 1; i < len(s.distinct); i++ {
		below, value := s.distinct[i-1], s.distinct[i]
		if value < near*below && (!model.IsRound(value) || !model.IsRound(below)) {
			crowded++
		}
	}
	return crowded > 1 && 3*crowded >= len(s.distinct)-1
}

// isRagged reports whether many values crowd, at uneven steps.
func (s sample) isRagged() bool {
	const mostSteps = 8
	if len(s.distinct) <= mostSteps || !s.crowds() {
		return false
	}
	steps := map[float64]int{}
	for i, value := range s.distinct[1:] {
		steps[value-s.distinct[i]]++
	}
	return 2*slices.Max(slices.Collect(maps.Values(steps))) < len(s.distinct)
}

// stopsShort reports whether some of several lengths are not round, as where answers end before their limit.
func (s sample) stopsShort() bool {
	// A length may be one off, for a token that starts or ends the answer.
	const step = 16
	isOdd := func(value float64) bool {
		return !model.IsRound(value) && math.Mod(value+1, step) > 2
	}
	return len(s.distinct) > 1 && slices.ContainsFunc(s.distinct, isOdd)
}

// wanders reports whether large whole numbers mostly differ by one, as a sensor's readings do.
func (s sample) wanders() bool {
	const fewest, smallest = 3, 17
	if len(s.distinct) < fewest || s.distinct[0] < smallest || !s.isWhole() {
		return false
	}
	return s.distinct[len(s.distinct)-1]-s.distinct[0] < float64(2*(len(s.distinct)-1))
}

// looksSwept reports whether several values are all in tens, and recur. No measurement's do.
func (s sample) looksSwept() bool {
	const fewest = 3
	isUnround := func(value float64) bool { return math.Mod(value, 10) != 0 }
	return len(s.distinct) >= fewest && s.recurs() && !slices.ContainsFunc(s.distinct, isUnround)
}

// looksMeasured reports whether each value has more decimals than anyone would type.
func (s sample) looksMeasured() bool {
	isTyped := func(value float64) bool { return isNearlyWhole(value * 100) }
	return s.count > 0 && !slices.ContainsFunc(s.distinct, isTyped)
}

// hasAllDigits reports whether several values each have as many digits as only a division gives.
func (s sample) hasAllDigits() bool {
	const fewest = 10
	isShorter := func(value float64) bool { return isWhole(value) || unit.Digits(value) < fewest }
	return len(s.distinct) > 1 && !slices.ContainsFunc(s.distinct, isShorter)
}
