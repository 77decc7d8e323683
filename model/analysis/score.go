package analysis

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Pair is a match measured by one metric. Values are medians of repeats.
type Pair struct {
	Match
	BaseValue, Value float64
	// BaseSpread and Spread are those of the sides' repeats, or NaN.
	BaseSpread, Spread float64
	// Ratio is Value over BaseValue; NaN when the base is zero.
	Ratio float64
	// Outcome is 1 when the other side is better, -1 when it is worse, and otherwise 0.
	Outcome int
	// Clear is the Outcome to tell people: 0 if the change rounds to nothing, or is within the spread.
	Clear int
	// WithinSpread is set when the repeats alone could explain the change.
	WithinSpread bool
	// HasTooFew is set when both sides have repeats, but too few for any change to be significant.
	HasTooFew bool
}

// Loss is by how much the other side is worse, as a percentage of the base; zero if it is not.
func (p Pair) Loss() float64 {
	if p.Outcome >= 0 {
		return 0
	}
	return PercentApart(p.BaseValue, p.Value)
}

// PercentApart is how far a value lies from a base, either way, as a percentage of the base.
func PercentApart(base, value float64) float64 { return 100 * math.Abs(value-base) / math.Abs(base) }

// Score is a matching measured by one metric.
type Score struct {
	Metric        *model.Column
	Pairs         []Pair
	Geomean       float64
	Better, Worse int
	// ClearlyBetter and ClearlyWorse count the pairs by their Clear outcome.
	ClearlyBetter, ClearlyWorse int
	// Lost counts the matches whose base has a value, while the other side has none or is void.
	Lost int
	// Blank counts the matches left out because a side has no value.
	Blank int
	// Failed are those of them in which a side has only failed runs.
	Failed []Match
}

// Score measures matches by a metric.
func (s *Study) Score(matches []Match, c *model.Column) Score {
	pairs, counting := make([]Pair, len(matches)), s.counting(c)
	s.inBatches(len(matches), func(from, to int) {
		var base, other []float64
		for i := from; i < to; i++ {
			m := Match{Base: counting(matches[i].Base), Other: counting(matches[i].Other), Mixed: matches[i].Mixed}
			base, other = c.Values(base[:0], m.Base), c.Values(other[:0], m.Other)
			pairs[i] = newPair(m, c, sampleOf(base), sampleOf(other))
		}
	})
	score := Score{Metric: c, Pairs: pairs[:0]}
	for i, p := range pairs {
		if !math.IsNaN(p.BaseValue) && !math.IsNaN(p.Value) {
			score.add(p)
			continue
		}
		score.Blank++
		if !math.IsNaN(p.BaseValue) {
			score.Lost++
		}
		if m := matches[i]; s.Failed(m.Base[0]) || s.Failed(m.Other[0]) {
			score.Failed = append(score.Failed, m)
		}
	}
	score.Geomean = geomean(score.Pairs)
	return score
}

// Runs lists those of both sides of every pair.
func (s Score) Runs() (runs []int32) {
	for _, p := range s.Pairs {
		runs = append(append(runs, p.Other...), p.Base...)
	}
	return runs
}

// OtherRuns gives a run of each pair's other side.
func (s Score) OtherRuns() []int32 {
	runs := make([]int32, len(s.Pairs))
	for i, p := range s.Pairs {
		runs[i] = p.Other[0]
	}
	return runs
}

// ByValue parts a score by the value that its pairs set against the base, in the order of those.
func (s Score) ByValue(by *model.Column) []Score {
	groups := model.GroupIndexes(s.OtherRuns(), by)
	scores := make([]Score, groups.Len())
	for i := range scores {
		score := Score{Metric: s.Metric, Pairs: make([]Pair, 0, len(groups.At(i)))}
		for _, at := range groups.At(i) {
			score.add(s.Pairs[at])
		}
		score.Geomean = geomean(score.Pairs)
		scores[i] = score
	}
	return scores
}

// counting gives the way to keep the runs whose values count in a column. A void run still counts for its errors.
func (s *Study) counting(c *model.Column) func(runs []int32) []int32 {
	dropsVoid, hasUnmeasured := s.mayVoid() && c.Name() != metric.Errors, len(s.unmeasured().rows[c]) > 0
	return func(runs []int32) []int32 {
		if dropsVoid && slices.ContainsFunc(runs, s.Void) {
			runs = s.NotVoid(runs)
		}
		if hasUnmeasured {
			return s.Measuring(c, runs)
		}
		return runs
	}
}

func newPair(m Match, c *model.Column, base, other sample) Pair {
	p := Pair{
		Match: m, BaseValue: base.median, Value: other.median, BaseSpread: base.spread(), Spread: other.spread(),
		Ratio:        math.NaN(),
		Outcome:      Outcome(c, other.median, base.median),
		WithinSpread: isWithinSpread(m, c, base, other),
		HasTooFew:    !m.Mixed && areTooFew(base.count, other.count),
	}
	if p.BaseValue != 0 {
		p.Ratio = p.Value / p.BaseValue
	}
	if !p.WithinSpread && !unit.IsNoChange(p.Ratio) {
		p.Clear = p.Outcome
	}
	return p
}

// Outcome is 1 where a value is better than a base, -1 where it is worse, and otherwise 0.
func Outcome(c *model.Column, value, base float64) int {
	switch {
	case c.Better().Beats(value, base):
		return 1
	case c.Better().Beats(base, value):
		return -1
	}
	return 0
}

func (s *Score) add(p Pair) {
	s.Better += max(p.Outcome, 0)
	s.Worse += max(-p.Outcome, 0)
	s.ClearlyBetter += max(p.Clear, 0)
	s.ClearlyWorse += max(-p.Clear, 0)
	s.Pairs = append(s.Pairs, p)
}

// Clear is the outcome over all pairs: that of the geomean, if that shows and some pair clearly has it too.
func (s Score) Clear() int {
	overall := Outcome(s.Metric, s.Geomean, 1)
	if unit.IsNoChange(s.Geomean) || overall > 0 && s.ClearlyBetter == 0 || overall < 0 && s.ClearlyWorse == 0 {
		return 0
	}
	return overall
}

// geomean is over the ratios that have a logarithm; NaN if none has.
func geomean(pairs []Pair) float64 {
	var sum, count float64
	for _, p := range pairs {
		if p.Ratio > 0 && model.Known(p.Ratio) {
			sum += math.Log(p.Ratio)
			count++
		}
	}
	if count == 0 {
		return math.NaN()
	}
	return math.Exp(sum / count)
}

// Zeros counts the pairs that differ, and have no part in the geomean since a side is zero or less.
func (s Score) Zeros() (count int) {
	for _, p := range s.Pairs {
		if !(p.Ratio > 0) && p.Value != p.BaseValue {
			count++
		}
	}
	return count
}
