package analysis

import (
	"slices"
	"sync/atomic"

	"golang.org/x/perf/benchmath"
)

// This file is the Mann-Whitney U test. U counts the pairs of a value of one side and a lower one of the
// other, with a half for a tie. It is kept doubled, and so is whole.

// The most values a side for which the test is exact, with no ties and with some. These are benchmath's limits.
const mostExact, mostExactTied = 50, 25

// rankTest gives the two-sided p-value of two samples, which it sorts. Benchmath approximates that of large
// ones. Its exact test is slow, and where values tie it depends on which side comes first.
func rankTest(base, other []float64) float64 {
	slices.Sort(base)
	slices.Sort(other)
	var buffer [2 * mostExact]int
	u, ties := rankSides(base, other, buffer[:0])
	n, m := len(base), len(other)
	isTied := len(ties) < n+m
	if max(n, m) > mostExact || isTied && max(n, m) > mostExactTied {
		thresholds := &benchmath.Thresholds{CompareAlpha: SignificanceLevel}
		return benchmath.AssumeNothing.Compare(
			benchmath.NewSample(slices.Clone(base), thresholds), benchmath.NewSample(slices.Clone(other), thresholds)).P
	}
	switch {
	case u == n*m:
		return 1
	case u > n*m:
		// The tail is that of the lower side.
		u, n, m = 2*n*m-u, m, n
	}
	if isTied {
		return min(2*waysUpTo(u, n, ties)[u]/choose(n+m, n), 1)
	}
	return min(2*untiedWays(n, m)[u]/choose(n+m, n), 1)
}

// rankSides gives the doubled U of the first of two sorted samples. It appends how often each value occurs in the two.
func rankSides(a, b []float64, ties []int) (int, []int) {
	u := 0
	for i, j := 0, 0; i < len(a) || j < len(b); {
		fromA, fromB := i, j
		var value float64
		if j == len(b) || i < len(a) && a[i] < b[j] {
			value = a[i]
		} else {
			value = b[j]
		}
		for i < len(a) && a[i] == value {
			i++
		}
		for j < len(b) && b[j] == value {
			j++
		}
		u += (i - fromA) * (fromB + j)
		ties = append(ties, i-fromA+j-fromB)
	}
	return u, ties
}

// waysUpTo counts, for each doubled U up to most, the ways to choose a side of n values that has no more than that.
func waysUpTo(most, n int, ties []int) []float64 {
	// A row has the ways to each U with one count of chosen values, among those passed so far.
	table := make([]float64, (n+1)*(most+1))
	row := func(chosen int) []float64 { return table[chosen*(most+1) : (chosen+1)*(most+1)] }
	row(0)[0] = 1
	passed, left := 0, 0
	for _, tied := range ties {
		left += tied
	}
	for _, tied := range ties {
		for chosen := min(passed, n-1); chosen >= max(n-left, 0); chosen-- {
			below := passed - chosen
			// The values yet to be chosen will lie above those that were passed over.
			reach := min(2*chosen*below, most-2*(n-chosen)*below)
			for more := 1; more <= min(tied, n-chosen) && reach >= 0; more++ {
				gain := more * (2*below + tied - more)
				if gain > most {
					continue
				}
				weight, next := choose(tied, more), row(chosen + more)[gain:]
				for u, ways := range row(chosen)[:min(reach+1, len(next))] {
					next[u] += weight * ways
				}
			}
		}
		passed, left = passed+tied, left-tied
	}
	ways := row(n)
	for u := 1; u <= most; u++ {
		ways[u] += ways[u-1]
	}
	return ways
}

// untied keeps what untiedWays has worked out, by the sizes of the sides.
var untied [mostExact + 1][mostExact + 1]atomic.Pointer[[]float64]

// untiedWays is waysUpTo the middle, for sides of two sizes whose values all differ.
func untiedWays(n, m int) []float64 {
	kept := &untied[min(n, m)][max(n, m)]
	if kept.Load() == nil {
		kept.Store(new(slices.Clone(waysUpTo(n*m, min(n, m), slices.Repeat([]int{1}, n+m)))))
	}
	return *kept.Load()
}

// choose is the number of ways to take k things of n.
func choose(n, k int) float64 {
	ways := 1.0
	for i := range min(k, n-k) {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}
