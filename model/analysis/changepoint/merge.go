package changepoint

import (
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
)

// sums gives the mean and the variance of any span of some values at once.
type sums struct {
	// The values are taken less their first, which keeps the digits that differ.
	origin          float64
	values, squares []float64
}

// take starts afresh with some values.
func (s *sums) take(values []float64) {
	s.origin, s.values, s.squares = values[0], append(s.values[:0], 0), append(s.squares[:0], 0)
	for i, value := range values {
		value -= s.origin
		s.values, s.squares = append(s.values, s.values[i]+value), append(s.squares, s.squares[i]+value*value)
	}
}

// span is the points from up to to. It is a stats.TTestSample.
type span struct {
	*sums
	from, to int
}

func (s span) Weight() float64 { return float64(s.to - s.from) }
func (s span) total() float64  { return s.values[s.to] - s.values[s.from] }
func (s span) Mean() float64   { return s.origin + s.total()/s.Weight() }

func (s span) Variance() float64 {
	return max(s.squares[s.to]-s.squares[s.from]-s.total()*s.total()/s.Weight(), 0) / (s.Weight() - 1)
}

// pValue is that of Student's t-test of the points from..at against those at..to.
func (s *sums) pValue(from, at, to int) float64 {
	before, after := span{s, from, at}, span{s, at, to}
	if min(at-from, to-at) < LeastLevel {
		return 1
	}
	test, err := stats.TwoSampleTTest(before, after, stats.LocationDiffers)
	switch {
	case err == nil && !math.IsNaN(test.P):
		return test.P
	case before.Mean() != after.Mean():
		// Neither side has any noise.
		return 0
	}
	return 1
}

// isWeakChange reports whether a change is worth proposing. Most fall short by their t alone, which spares the test.
func (s *sums) isWeakChange(from, at, to int) bool {
	// leastT is what weakLevel takes of a sample of any size.
	const leastT = 2.575
	before, after := span{s, from, at}, span{s, at, to}
	n, m := before.Weight(), after.Weight()
	variance := ((n-1)*before.Variance() + (m-1)*after.Variance()) / (n + m - 2)
	if math.Abs(before.Mean()-after.Mean()) < leastT*math.Sqrt(variance*(1/n+1/m)) {
		return false
	}
	return s.pValue(from, at, to) < weakLevel
}

// weakness is above zero for a change that is not to be kept: above one if it is not significant.
func (s *sums) weakness(from, at, to int, least float64) float64 {
	if p := s.pValue(from, at, to); p >= keptLevel {
		return 1 + p
	}
	if size := magnitude(span{s, from, at}.Mean(), span{s, at, to}.Mean()); size <= least {
		return 1 / (1 + size)
	}
	return 0
}

// merge drops changes until all are significant and large enough. Dropping one makes its neighbours'
// levels longer, so each round drops only those that are weaker than both neighbours.
func (s *sums) merge(starts []int, least float64) []int {
	for len(starts) > 0 {
		bounds := slices.Concat([]int{0}, starts, []int{len(s.values) - 1})
		weakness := make([]float64, len(bounds))
		for i := 1; i <= len(starts); i++ {
			weakness[i] = s.weakness(bounds[i-1], bounds[i], bounds[i+1], least)
		}
		var kept []int
		droppedLast := false
		for i := 1; i <= len(starts); i++ {
			isWeakest := weakness[i] > 0 && weakness[i] >= max(weakness[i-1], weakness[i+1])
			// Of two neighbours that are as weak, only the first goes.
			droppedLast = isWeakest && !droppedLast
			if !droppedLast {
				kept = append(kept, bounds[i])
			}
		}
		if len(kept) == len(starts) {
			return starts
		}
		starts = kept
	}
	return nil
}
