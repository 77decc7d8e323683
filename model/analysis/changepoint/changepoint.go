// Package changepoint finds where a series of measurements moved to another level. The method is
// E-divisive means (Matteson and James, arXiv 1306.4933), with the windows, the t-test and the merging
// of weak changes that Hunter added (Fleming and others, arXiv 2301.03034) and Apache Otava uses.
package changepoint

import (
	"math"
	"slices"
)

const (
	// LeastLevel is the fewest points that make a level, and Fewest those in which a change can show.
	LeastLevel = 3
	Fewest     = 2 * LeastLevel
	// window is how many points are searched at once. It keeps the time linear.
	window = 50
	// A change is proposed at the first p-value, and kept at the second.
	weakLevel, keptLevel = 0.01, 0.001
	// outlierDeviations is how many standard deviations from its neighbours a point is an outlier.
	outlierDeviations = 4
)

// Change is a move from the level of the points From up to At, to that of the points At up to To.
type Change struct {
	From, At, To int
	// Before and After are the medians of those points, without their outliers.
	Before, After float64
}

// Ratio is After over Before.
func (c Change) Ratio() float64 { return c.After / c.Before }

// Found is what a series shows.
type Found struct {
	Changes []Change
	// Early is set where the newest point or two have left the level: too few to tell a change from a blip.
	Early *Change
	// Outliers are the points that left their level for one or two steps, in ascending order.
	Outliers []int
	// Noise is about a point's standard deviation, as a share of its value. It is zero where all the points
	// lie within the least change.
	Noise float64
}

// Finder keeps its buffers from one series to the next. The zero Finder is ready, and is for one goroutine.
type Finder struct {
	// steady are the values that are no outliers, and places where each of them was.
	steady []float64
	places []int
	levels sums
	within distances
	// scratch is for whatever has to be sorted.
	scratch []float64
}

// Find looks for the changes of at least some share, such as 0.05, among values that are all known.
func (f *Finder) Find(values []float64, least float64) (found Found) {
	if len(values) < LeastLevel || !differ(slices.Min(values), slices.Max(values), least) {
		return found
	}
	found.Noise = f.noise(values)
	allowed := max(least, outlierDeviations*found.Noise)
	found.Outliers = withoutSlide(outliers(values, allowed), values, allowed)
	f.leaveOut(values, found.Outliers)
	steady, places := f.steady, f.places
	if len(steady) == 0 {
		return Found{}
	}
	f.levels.take(steady)
	starts := f.levels.merge(f.propose(least), least)
	end := places[len(places)-1] + 1
	if len(starts) == 0 && end == len(values) {
		return found
	}
	bounds := slices.Concat([]int{0}, starts, []int{len(steady)})
	after := median(steady[:bounds[1]])
	for i, start := range starts {
		change := Change{At: places[start], To: end, Before: after, After: median(steady[start:bounds[i+2]])}
		earliest := 1
		if i > 0 {
			earliest = found.Changes[i-1].At + 1
		}
		change.place(values, earliest, places[bounds[i+2]-1], allowed)
		if i > 0 {
			change.From, found.Changes[i-1].To = found.Changes[i-1].At, change.At
		}
		found.Changes, after = append(found.Changes, change), change.After
	}
	if newest := values[end:]; len(newest) > 0 && differ(after, median(newest), least) {
		found.Early = &Change{At: end, To: len(values), Before: after, After: median(newest)}
		if len(found.Changes) > 0 {
			found.Early.From = found.Changes[len(found.Changes)-1].At
		}
	}
	return found
}

// place moves a change, within some bounds, to the first point that has left the old level. The split need
// not lie there beside an outlier, or where the values go on sliding.
func (c *Change) place(values []float64, earliest, latest int, allowed float64) {
	hasLeft := func(value float64) bool {
		isNearerNew := math.Abs(value-c.After) < math.Abs(value-c.Before)
		return isNearerNew || (value > c.Before) == (c.After > c.Before) && differ(value, c.Before, allowed)
	}
	for c.At < latest && !hasLeft(values[c.At]) {
		c.At++
	}
	for c.At > earliest && hasLeft(values[c.At-1]) {
		c.At--
	}
}

// withoutSlide takes back the newest outliers where, with the points before them, they have been off the
// old level for long enough to be one of their own.
func withoutSlide(outliers []int, values []float64, allowed float64) []int {
	newest := len(values) - 1
	if len(outliers) == 0 || outliers[len(outliers)-1] != newest {
		return outliers
	}
	for start := newest - LeastLevel + 1; start >= max(LeastLevel, newest-LeastLevel); start-- {
		level := median(values[max(0, start-Fewest+1):start])
		staysNear := func(value float64) bool {
			return (value > level) != (values[newest] > level) || !differ(value, level, allowed)
		}
		if !slices.ContainsFunc(values[start:], staysNear) && staysNear(values[start-1]) {
			return slices.DeleteFunc(outliers, func(point int) bool { return point >= start })
		}
	}
	return outliers
}

// differ reports whether one value is more than a share above the other.
func differ(a, b, share float64) bool { return magnitude(a, b) > share }

func magnitude(a, b float64) float64 {
	if a == b {
		return 0
	}
	return math.Abs(a-b) / min(math.Abs(a), math.Abs(b))
}

func median(values []float64) float64 {
	if v := values; len(v) == 5 {
		// The lowest and the highest of four cannot be the middle of five.
		a, b := max(min(v[0], v[1]), min(v[2], v[3])), min(max(v[0], v[1]), max(v[2], v[3]))
		return max(min(a, b), min(max(a, b), v[4]))
	}
	return sortForMedian(slices.Clone(values))
}

func sortForMedian(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]/2 + values[len(values)/2]/2
}

// outliers is a Hampel filter. The median of five follows a step, and passes over one or two points.
func outliers(values []float64, allowed float64) (found []int) {
	if low := slices.Min(values); low > 0 && !differ(low, slices.Max(values), allowed) {
		return nil
	}
	span := min(2*LeastLevel-1, len(values))
	for i, value := range values {
		first := max(0, min(i-span/2, len(values)-span))
		if differ(value, median(values[first:first+span]), allowed) {
			found = append(found, i)
		}
	}
	return found
}

// noise estimates a point's standard deviation, as a share of its value, from the steps between
// neighbours. Their median is not moved by a few changes.
func (f *Finder) noise(values []float64) float64 {
	// The median size of the difference of two standard normal values.
	const medianStep = 0.954
	f.scratch = f.scratch[:0]
	for i, value := range values[1:] {
		f.scratch = append(f.scratch, magnitude(values[i], value))
	}
	return sortForMedian(f.scratch) / medianStep
}

// leaveOut takes all but some of the values for the steady ones.
func (f *Finder) leaveOut(values []float64, left []int) {
	f.steady, f.places = f.steady[:0], f.places[:0]
	for i, value := range values {
		if len(left) > 0 && left[0] == i {
			left = left[1:]
		} else {
			f.steady, f.places = append(f.steady, value), append(f.places, i)
		}
	}
}
