package analysis

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

// Bin counts the values from Low up to, but not including, High.
type Bin struct {
	Low, High float64
	Count     int
}

// Histogram is the distribution of one column.
type Histogram struct {
	Column *model.Column
	// Sorted holds the values, for percentiles.
	Sorted []float64
	Bins   []Bin
	Log    bool
}

// RoundStep gives the smallest of 1, 2 and 5 times a power of ten that is at least size.
func RoundStep(size float64) float64 {
	if !(size > 1e-300) || math.IsInf(size, 0) {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(size))))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= size*(1-1e-9) {
			return step * power
		}
	}
	return 10 * power
}

// Wide reports whether a range of values needs a log scale to be read.
func Wide(lowest, highest float64) bool { return lowest > 0 && highest >= 100*lowest }

// Distribute counts a column's values into about the given number of bins with round edges.
// Log bins are used only if every value is positive.
func Distribute(c *model.Column, rows []int32, bins int, log bool) Histogram {
	h := Histogram{Column: c, Sorted: c.Values(nil, rows)}
	if len(h.Sorted) == 0 {
		return h
	}
	slices.Sort(h.Sorted)
	lowest, highest := h.Sorted[0], h.Sorted[len(h.Sorted)-1]
	h.Log = log && lowest > 1e-300
	step := RoundStep(max(highest/float64(bins)-lowest/float64(bins), math.Abs(highest)/500))
	edge := func(i int) float64 { return (math.Floor(lowest/step) + float64(i)) * step }
	if h.Log {
		decade := int(math.Floor(math.Log10(lowest)))
		edge = func(i int) float64 { return []float64{1, 2, 5}[i%3] * math.Pow10(decade+i/3) }
	}
	for i, counted := 0, 0; counted < len(h.Sorted); i++ {
		upTo, _ := slices.BinarySearch(h.Sorted, edge(i+1))
		if upTo > 0 {
			h.Bins = append(h.Bins, Bin{Low: edge(i), High: edge(i + 1), Count: upTo - counted})
		}
		counted = upTo
	}
	return h
}
