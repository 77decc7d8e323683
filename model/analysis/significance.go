package analysis

import (
	"math"
	"slices"
	"sync"

	"golang.org/x/perf/benchmath"

	"github.com/sweepscope/sweepscope/model"
)

// SignificanceLevel is the p-value below which a difference is called significant.
const SignificanceLevel = 0.05

func rankTest(base, other []float64) benchmath.Comparison {
	thresholds := &benchmath.Thresholds{CompareAlpha: SignificanceLevel}
	return benchmath.AssumeNothing.Compare(benchmath.NewSample(base, thresholds),
		benchmath.NewSample(other, thresholds))
}

// Significance is the p-value of a Mann-Whitney U test on a match's repeats. It is NaN unless
// both sides have true repeats.
func Significance(m Match, c *model.Column) float64 {
	base, other := c.Values(nil, m.Base), c.Values(nil, m.Other)
	if m.Mixed || len(base) < 2 || len(other) < 2 {
		return math.NaN()
	}
	return rankTest(base, other).P
}

// testApart tests two samples of some sizes that lie as far apart as ranks can.
func testApart(base, other int) benchmath.Comparison {
	ranks := make([]float64, base+other)
	for i := range ranks {
		ranks[i] = float64(i)
	}
	return rankTest(ranks[:base], ranks[base:])
}

// RepeatsNeeded is the fewest runs a side of which benchmath does not warn that they can show nothing.
var RepeatsNeeded = sync.OnceValue(func() int {
	count := 2
	for len(testApart(count, count).Warnings) > 0 {
		count++
	}
	return count
})

// HasTooFewRepeats reports whether a match has repeats, but too few for any change to be significant.
// Benchmath's own warning passes over sides of unequal sizes.
func HasTooFewRepeats(m Match, c *model.Column) bool {
	// With this many on one side, two are enough on the other.
	const ample = 9
	base, other := len(Measured(c, m.Base)), len(Measured(c, m.Other))
	if m.Mixed || min(base, other) < 2 || min(base, other) >= RepeatsNeeded() || max(base, other) >= ample {
		return false
	}
	return testApart(base, other).P >= SignificanceLevel && Significance(m, c) >= SignificanceLevel
}

// Spread is half the range of some runs' values, as a percentage of their median; NaN for one run.
func Spread(c *model.Column, runs []int32) float64 {
	values := c.Values(nil, runs)
	if len(values) < 2 {
		return math.NaN()
	}
	width := slices.Max(values) - slices.Min(values)
	if width == 0 {
		return 0
	}
	return 50 * width / math.Abs(Median.Of(values))
}

// isWithinSpread reports whether repeats alone could explain a pair's change: it is no more than a
// side's spread, or the sides overlap and no test tells them apart.
func isWithinSpread(p Pair, c *model.Column) bool {
	if len(p.Base)+len(p.Other) == 2 {
		return false
	}
	base, other := c.Values(nil, p.Base), c.Values(nil, p.Other)
	baseLow, baseHigh, low, high := slices.Min(base), slices.Max(base), slices.Min(other), slices.Max(other)
	if 2*math.Abs(p.Value-p.BaseValue) <= max(baseHigh-baseLow, high-low) {
		return true
	}
	return low <= baseHigh && baseLow <= high && !(Significance(p.Match, c) < SignificanceLevel)
}
