package changepoint

import (
	"math"
	"slices"
)

// propose lists the weak changes of overlapping windows, by the first point after each.
func (f *Finder) propose(least float64) (starts []int) {
	values := f.steady
	var divide func(offset, from, to int)
	divide = func(offset, from, to int) {
		at, end := f.within.bestSplit(from, to)
		if at > 0 && f.levels.isWeakChange(offset+from, offset+at, offset+end) {
			divide(offset, from, at)
			starts = append(starts, offset+at)
			divide(offset, at, to)
		}
	}
	for first := 0; first+Fewest <= len(values); {
		part := values[first:min(first+window, len(values))]
		if differ(slices.Min(part), slices.Max(part), least) {
			f.within.measure(part)
			divide(first, 0, len(part))
		}
		if first+window >= len(values) {
			break
		}
		first += window / 2
		if len(starts) > 0 {
			first = max(first, starts[len(starts)-1])
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// distances has, for each span of a window, the sum of the distances between all pairs of its points.
type distances [window + 1][window + 1]float64

func (d *distances) measure(values []float64) {
	for to := 1; to <= len(values); to++ {
		toNewest := 0.0
		for from := to - 1; from >= 0; from-- {
			toNewest += math.Abs(values[from] - values[to-1])
			d[from][to] = d[from][to-1] + toNewest
		}
	}
}

// bestSplit finds the points from..at and at..end that diverge the most, with end up to to. At is zero
// if none do.
func (d *distances) bestSplit(from, to int) (at, end int) {
	best := 0.0
	for split := from + LeastLevel; split+LeastLevel <= to; split++ {
		m, left := float64(split-from), d[from][split]
		for stop := split + LeastLevel; stop <= to; stop++ {
			n, right := float64(stop-split), d[split][stop]
			between := d[from][stop] - left - right
			if divergence := (between - left*n/(m-1) - right*m/(n-1)) / (m + n); divergence > best {
				best, at, end = divergence, split, stop
			}
		}
	}
	return at, end
}
