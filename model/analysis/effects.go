package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

// This file finds what each setting did, from matched pairs alone. Means over a setting's runs would credit
// it with whatever else happened to differ among them.

const (
	// mostBases is how many values of one dimension may serve as a base, where the first lacks partners.
	mostBases = 8
	// mostSettling is how many configurations of each value are searched for the run that would settle it.
	mostSettling = 100
	// Pairs lean one way if this share of them do, and by leastLean on average.
	leaningShare, leastLean = 0.75, 1.03
	// leastRatio stands for a fall to nothing, which has no logarithm, in finding which way pairs lean.
	leastRatio = 0.01
)

// Effect is one value of a dimension against another.
type Effect struct {
	// Base and Value are runs that have the two values.
	Base, Value int32
	// Score has no pairs if the two values are confounded.
	Score
	// Low and High are the range of the pairs' ratios, or NaN.
	Low, High float64
	// Flip has no column unless the effect changes sign.
	Flip Flip
	// Settling is set for a confounded effect.
	Settling Settling
}

// IsMeasured reports whether the effect rests on pairs.
func (e Effect) IsMeasured() bool { return len(e.Pairs) > 0 }

// Size is by how much the two values differ, whichever is the base. Where the sign changes, the two ways
// would cancel, and so the larger counts. It is negative if it is not known.
func (e Effect) Size() float64 {
	if math.IsNaN(e.Geomean) {
		return -1
	}
	return max(Size(e.Geomean), e.Flip.size)
}

// Flip is a change of an effect's sign with another setting. Above and Below are runs with the values
// of that setting at which the ratio is the highest and the lowest.
type Flip struct {
	With         *model.Column
	Above, Below int32
	size         float64
}

// Settling is a run that would make a pair: one Like another, but with the value that a third has.
type Settling struct{ Like, With int32 }

// Knob is a dimension with its effects, the largest first.
type Knob struct {
	By *model.Column
	// Moved are the dimensions that move with it, and Shared those in which partners agree.
	Moved, Shared []*model.Column
	Effects       []Effect
	Mixes         []Mix
}

// BaseChoice chooses the base among runs with each of a dimension's values.
type BaseChoice func(by *model.Column, values []int32) int32

// knobSearch is what the knobs of one question share.
type knobSearch struct {
	*Study
	rows   []int32
	metric *model.Column
	baseOf BaseChoice
	// configurations has one run with a value for each.
	configurations []int32
}

// Knobs ranks some dimensions by their largest effect on a metric. Those that move together are one, under
// the first of them. Once the context has ended, there are none.
func (s *Study) Knobs(
	ctx context.Context, rows []int32, c *model.Column, dimensions []*model.Column, baseOf BaseChoice,
) []Knob {
	valued := Measured(c, s.counting(c)(rows))
	search := knobSearch{s, rows, c, baseOf, model.Group(valued, s.MatchOn(rows, nil)...).Firsts()}
	sets := movingTogether(dimensions, search.configurations)
	knobs := make([]Knob, len(sets))
	s.each(len(sets), func(i int) {
		if ctx.Err() == nil {
			knobs[i] = search.knobOfTwins(ctx, sets[i])
		}
	})
	if ctx.Err() != nil {
		return nil
	}
	slices.SortStableFunc(knobs, func(a, b Knob) int { return compareEffects(a.Effects[0], b.Effects[0]) })
	return withoutParts(knobs)
}

// movingTogether parts the dimensions that vary into sets whose members determine each other.
func movingTogether(dimensions []*model.Column, rows []int32) (sets [][]*model.Column) {
	for dimensions = model.Varying(dimensions, rows); len(dimensions) > 0; {
		first := dimensions[0]
		set := model.Keep(dimensions, func(c *model.Column) bool {
			return c == first || determines(first, c, rows) && determines(c, first, rows)
		})
		sets, dimensions = append(sets, set), model.Without(dimensions, set...)
	}
	return sets
}

// knobOfTwins goes by the first of some dimensions that move together, or else by one that may set the
// others aside, and so has pairs.
func (s knobSearch) knobOfTwins(ctx context.Context, twins []*model.Column) Knob {
	knob := s.knob(ctx, twins[0])
	for i := 1; i < len(twins) && !knob.Effects[0].IsMeasured(); i++ {
		if other := s.knob(ctx, twins[i]); other.Effects[0].IsMeasured() {
			knob = other
		}
	}
	others := model.Without(slices.Concat(twins[1:], twins[:1]), knob.By)
	knob.Moved = append(knob.Moved, model.Without(others, knob.Moved...)...)
	return knob
}

// withoutParts drops each knob that is only a part of a stronger one, or the same from its other side.
func withoutParts(ranked []Knob) (kept []Knob) {
	for _, k := range ranked {
		isPartOf := func(other Knob) bool {
			whole := append(slices.Clip(other.Moved), other.By)
			addsNothing := len(k.Moved) > 0 && model.Without(k.Moved, whole...) == nil || !k.Effects[0].IsMeasured()
			return other.Effects[0].IsMeasured() && slices.Contains(whole, k.By) && addsNothing
		}
		if !slices.ContainsFunc(kept, isPartOf) {
			kept = append(kept, k)
		}
	}
	return kept
}

func compareEffects(a, b Effect) int {
	return cmp.Or(cmp.Compare(b.Size(), a.Size()), min(len(b.Pairs), 1)-min(len(a.Pairs), 1))
}

// knob sets each value against the base, and then one with no partner there against the rest. The two
// values that lie furthest apart are also set against each other.
func (s knobSearch) knob(ctx context.Context, by *model.Column) Knob {
	knob, levels := Knob{By: by}, by.Levels()
	values := Distinct(by, s.configurations)
	base := s.baseOf(by, values)
	values = model.Keep(values, func(row int32) bool { return levels.Of(row) != levels.Of(base) })
	paired := make([]bool, levels.Len())
	add := func(m Matching) {
		for _, e := range s.effectsOf(m) {
			knob.Effects = append(knob.Effects, e)
			paired[levels.Of(e.Base)], paired[levels.Of(e.Value)] = true, true
			knob.Shared, knob.Moved = m.Shared, append(knob.Moved, model.Without(m.Moved, knob.Moved...)...)
		}
		if knob.Mixes == nil {
			knob.Mixes = m.Mixes
		}
	}
	add(s.MatchKnob(s.rows, by, base, nil))
	if low, high, areNew := extremes(knob.Effects); areNew {
		m := s.MatchKnob(s.rows, by, low, nil)
		m.Matches = model.Keep(m.Matches, func(p Match) bool { return levels.Of(p.Other[0]) == levels.Of(high) })
		add(m)
	}
	partnered := s.partneredLevels(by, s.configurations)
	for i, bases := 0, 1; i < len(values) && bases < mostBases && ctx.Err() == nil; i++ {
		mayPair := partnered[levels.Of(values[i])] || len(knob.Effects) == 0 || len(knob.Moved) > 0
		if !paired[levels.Of(values[i])] && mayPair && len(values) > 1 {
			add(s.MatchKnob(s.rows, by, values[i], nil))
			bases++
		}
	}
	s.addConfounded(&knob, base, values, s.configurations)
	slices.SortStableFunc(knob.Effects, compareEffects)
	return knob
}

// effectsOf gives one for each value that has a pair with the base.
func (s knobSearch) effectsOf(m Matching) (effects []Effect) {
	others := make([]int32, len(m.Matches))
	for i, match := range m.Matches {
		others[i] = match.Other[0]
	}
	var matches []Match
	for indexes := range model.GroupIndexes(others, m.By).All {
		matches = matches[:0]
		for _, i := range indexes {
			matches = append(matches, m.Matches[i])
		}
		if score := s.Score(matches, s.metric); len(score.Pairs) > 0 {
			effects = append(effects, newEffect(m.Base, score, m.Shared))
		}
	}
	return effects
}

// partneredLevels tells, for each level, whether a configuration has it and differs from another in that alone.
func (s *Study) partneredLevels(by *model.Column, configurations []int32) []bool {
	partnered := make([]bool, by.Levels().Len())
	for partners := range model.Group(configurations, s.MatchOn(configurations, by)...).Several().All {
		for _, row := range partners {
			partnered[by.Levels().Of(row)] = true
		}
	}
	return partnered
}

// extremes gives the values with the lowest and the highest ratio, if the base lies between them.
func extremes(effects []Effect) (low, high int32, areNew bool) {
	lowest, highest := 1.0, 1.0
	for _, e := range effects {
		if e.Geomean < lowest {
			lowest, low = e.Geomean, e.Value
		}
		if e.Geomean > highest {
			highest, high = e.Geomean, e.Value
		}
	}
	return low, high, lowest < 1 && highest > 1
}

// addConfounded gives an effect with no pairs to each group of values that no chain of pairs joins to the base.
func (s *Study) addConfounded(knob *Knob, base int32, values, configurations []int32) {
	levels := knob.By.Levels()
	level := func(row int32) int { return int(levels.Of(row)) }
	joined := model.NewPartition(levels.Len())
	for _, e := range knob.Effects {
		joined.Join(level(e.Base), level(e.Value))
	}
	shared := s.MatchOn(configurations, knob.By)
	if knob.Shared == nil {
		knob.Shared = shared
	}
	having := make([][]int32, levels.Len())
	for _, row := range configurations {
		having[level(row)] = append(having[level(row)], row)
	}
	shared = model.Varying(shared, configurations)
	for _, value := range values {
		// That the model or the host of some runs is not known is no value to run.
		isUnknown := !knob.By.States(value) && knob.By.Meaning() != "" && len(knob.Effects) > 0
		if joined.First(level(value)) != joined.First(level(base)) && !isUnknown {
			joined.Join(level(value), level(base))
			nan := math.NaN()
			e := Effect{Base: base, Value: value, Score: Score{Geomean: nan}, Low: nan, High: nan}
			if knob.By.States(value) {
				e.Settling = settle(having[level(base)], having[level(value)], shared)
			} else {
				e.Settling = settle(having[level(value)], having[level(base)], shared)
			}
			knob.Effects = append(knob.Effects, e)
		}
	}
}

// settle chooses the new run that is the most like one which has already been made with its value.
func settle(bases, others []int32, shared []*model.Column) (best Settling) {
	settingsOf := func(run int32) []uint32 {
		settings := make([]uint32, len(shared))
		for i, c := range shared {
			settings[i] = c.Levels().Of(run)
		}
		return settings
	}
	bases = model.Thin(bases, mostSettling)
	baseSettings := make([][]uint32, len(bases))
	for i, base := range bases {
		baseSettings[i] = settingsOf(base)
	}
	fewest := math.MaxInt
	for _, other := range model.Thin(others, mostSettling) {
		own := settingsOf(other)
		for i, base := range bases {
			if count := differences(baseSettings[i], own); count < fewest {
				fewest, best = count, Settling{Like: base, With: other}
			}
		}
	}
	return best
}

func differences(a, b []uint32) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

func newEffect(base int32, score Score, shared []*model.Column) Effect {
	e := Effect{Base: base, Value: score.Pairs[0].Other[0], Score: score}
	ratios, runs := make([]float64, 0, len(score.Pairs)), make([]int32, 0, len(score.Pairs))
	leans := make([]lean, 0, len(score.Pairs))
	for _, p := range score.Pairs {
		if model.Known(p.Ratio) {
			ratios, runs = append(ratios, p.Ratio), append(runs, p.Other[0])
			leans = append(leans, lean{math.Log(max(p.Ratio, leastRatio)), p.WithinSpread})
		}
	}
	e.Low, e.High = Min.Of(ratios), Max.Of(ratios)
	if !(e.Low < 1/leastLean && e.High > leastLean) {
		return e
	}
	// The load comes last in shared, and is the first to be named where several explain as much.
	most := 0
	for _, c := range slices.Backward(model.Varying(shared, runs)) {
		if flip, explained := flipWith(c, runs, leans); explained > most {
			e.Flip, most = flip, explained
		}
	}
	return e
}

// lean is which way a pair goes, and how far: the logarithm of its ratio.
type lean struct {
	log            float64
	isWithinSpread bool
}

// flipWith counts the pairs that lean as the others with their value of a column do, if some values lean each way.
// A pair is given as one of its runs, and its lean.
func flipWith(c *model.Column, runs []int32, leans []lean) (flip Flip, explained int) {
	lowest, highest := 1.0, 1.0
	for group := range model.GroupIndexes(runs, c).All {
		sum, agreeing := 0.0, 0
		for _, i := range group {
			sum += leans[i].log
		}
		mean := math.Exp(sum / float64(len(group)))
		for _, i := range group {
			if (leans[i].log > 0) == (mean > 1) && !leans[i].isWithinSpread {
				agreeing++
			}
		}
		if !(Size(mean) > Size(leastLean)) || float64(agreeing) < leaningShare*float64(len(group)) {
			continue
		}
		explained += agreeing
		if mean < lowest {
			lowest, flip.Below = mean, runs[group[0]]
		}
		if mean > highest {
			highest, flip.Above = mean, runs[group[0]]
		}
	}
	if lowest == 1 || highest == 1 {
		return Flip{}, 0
	}
	flip.With, flip.size = c, max(Size(lowest), Size(highest))
	return flip, explained
}
