package analysis

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

// Aggregate is a way to make one number of several.
type Aggregate string

// The aggregates.
const (
	Median Aggregate = "median"
	Mean   Aggregate = "mean"
	Min    Aggregate = "min"
	Max    Aggregate = "max"
	Count  Aggregate = "count"
)

// Aggregates lists them by name, the default first.
var Aggregates = []string{string(Median), string(Mean), string(Min), string(Max), string(Count)}

// Of aggregates values, which it may reorder. Of nothing it is NaN.
func (a Aggregate) Of(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	switch a {
	case Mean:
		sum := 0.0
		for _, value := range values {
			sum += value
		}
		return sum / float64(len(values))
	case Min:
		return slices.Min(values)
	case Max:
		return slices.Max(values)
	case Count:
		return float64(len(values))
	default:
		return median(values)
	}
}

func median(values []float64) float64 {
	middle := len(values) / 2
	selectNth(values, middle)
	if len(values)%2 == 1 {
		return values[middle]
	}
	// Halving each first cannot overflow.
	return slices.Max(values[:middle])/2 + values[middle]/2
}

// fewValues is the size of a buffer that spares most sets of repeats an allocation.
const fewValues = 32

// MedianOf is the median of a column over some rows, or NaN.
func MedianOf(c *model.Column, rows []int32) float64 {
	var buffer [fewValues]float64
	return Median.Of(c.Values(buffer[:0], rows))
}

// selectNth moves the nth smallest value into place, with nothing larger before it. Input that
// defeats the pivots is sorted instead, which bounds the time.
func selectNth(values []float64, n int) {
	const maxRounds, fewEnoughToSort = 64, 12
	low, high := 0, len(values)-1
	for round := 0; round < maxRounds && high-low > fewEnoughToSort; round++ {
		pivot := middleOf(values[low], values[(low+high)/2], values[high])
		i, j := low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case n <= j:
			high = j
		case n >= i:
			low = i
		default:
			return
		}
	}
	slices.Sort(values[low : high+1])
}

func middleOf(a, b, c float64) float64 { return max(min(a, b), min(max(a, b), c)) }

// Quantile reads a percentile from sorted values, between neighbours as NumPy does.
func Quantile(sorted []float64, percent float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(percent / 100 * float64(len(sorted)-1))
	i := int(whole)
	if i+1 == len(sorted) {
		return sorted[i]
	}
	return sorted[i] + part*(sorted[i+1]-sorted[i])
}
