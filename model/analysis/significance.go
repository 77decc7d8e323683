package analysis

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

const (
	// SignificanceLevel is the p-value below which a difference is called significant.
	SignificanceLevel = 0.05
	// RepeatsNeeded is the fewest runs on each of two sides that can reach it.
	RepeatsNeeded = 4
)

// Significance is the p-value of a Mann-Whitney U test on a match's repeats. It is NaN unless
// both sides have true repeats.
func Significance(m Match, c *model.Column) float64 {
	var baseBuffer, otherBuffer [mostExact]float64
	base, other := c.Values(baseBuffer[:0], m.Base), c.Values(otherBuffer[:0], m.Other)
	if m.Mixed || len(base) < 2 || len(other) < 2 {
		return math.NaN()
	}
	return rankTest(base, other)
}

// areTooFew reports whether sides of two sizes have repeats, but are not significant even if they lie wholly apart.
func areTooFew(n, m int) bool {
	return min(n, m) >= 2 && min(n, m) < RepeatsNeeded && 2/choose(n+m, n) >= SignificanceLevel
}

// sample sums up the values of some runs. Of none, its figures are NaN.
type sample struct {
	count             int
	low, median, high float64
}

// sampleOf reorders the values.
func sampleOf(values []float64) sample {
	if len(values) == 0 {
		return sample{low: math.NaN(), median: math.NaN(), high: math.NaN()}
	}
	return sample{count: len(values), low: slices.Min(values), high: slices.Max(values), median: median(values)}
}

func (s sample) spread() float64 {
	switch {
	case s.count < 2:
		return math.NaN()
	case s.high == s.low:
		return 0
	}
	return 50 * (s.high - s.low) / math.Abs(s.median)
}

// Spread is half the range of some runs' values, as a percentage of their median; NaN for one run.
func Spread(c *model.Column, runs []int32) float64 {
	var buffer [fewValues]float64
	return sampleOf(c.Values(buffer[:0], runs)).spread()
}

// isWithinSpread reports whether repeats alone could explain the change between a match's sides: it is no
// more than a side's spread, or they overlap and no test tells them apart.
func isWithinSpread(m Match, c *model.Column, base, other sample) bool {
	switch {
	case base.median == other.median:
		return false
	case 2*math.Abs(other.median-base.median) <= max(base.high-base.low, other.high-other.low):
		return true
	}
	return other.low <= base.high && base.low <= other.high && !(Significance(m, c) < SignificanceLevel)
}
