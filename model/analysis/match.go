package analysis

import (
	"context"
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

// Match is the runs of one configuration on the base side and on another. Failed runs come last.
type Match struct {
	Base, Other []int32
	// Mixed is set when the runs of a side are not repeats.
	Mixed bool
}

// DiffersIn reports whether the sides have different values in a column.
func (m Match) DiffersIn(c *model.Column) bool { return c.Varies([]int32{m.Base[0], m.Other[0]}) }

// Matching pairs the runs of a base value of one dimension with those of its other values.
type Matching struct {
	By *model.Column
	// Base is a run that has the base value.
	Base int32
	// Shared are the dimensions in which partners agree.
	Shared    []*model.Column
	Matches   []Match
	Unmatched []int32
	Mixes     []Mix
	// Moved are the dimensions in which partners differ because they move with By.
	Moved []*model.Column
}

// MatchOn lists the dimensions that partners must share when compared by one of them.
func (s *Study) MatchOn(rows []int32, by *model.Column) []*model.Column {
	shape := s.Shape(rows)
	shared := model.Without(shape.Dimensions, by)
	if shape.Load != nil && by != shape.Load && !slices.Contains(shape.Followers, by) {
		shared = append(shared, shape.Load)
	}
	return shared
}

// Pairable keeps the candidates in which some runs differ that agree in every other dimension, but
// for the ignored ones.
func (s *Study) Pairable(ctx context.Context, rows []int32, candidates, ignored []*model.Column) []*model.Column {
	all := model.Combine(rows, model.Without(s.MatchOn(rows, nil), ignored...)...)
	return model.Keep(candidates, func(by *model.Column) bool {
		return ctx.Err() == nil && by.VariesWithin(all.Without(by).Groups())
	})
}

// Match pairs runs that agree in every dimension but by and the ignored ones.
func (s *Study) Match(rows []int32, by *model.Column, base int32, ignored []*model.Column) Matching {
	return s.pair(rows, Matching{By: by, Base: base, Shared: model.Without(s.MatchOn(rows, by), ignored...)}, ignored)
}

// pair fills in a matching whose question is set.
func (s *Study) pair(rows []int32, m Matching, ignored []*model.Column) Matching {
	// A side is the runs of one configuration at one value. Those of a configuration are neighbours.
	sides := model.Group(s.Sound(rows), append(slices.Clip(m.Shared), m.By)...)
	failed, strays := s.failedPartners(rows, &m)
	var configuration [][]int32
	m.Matches = make([]Match, 0, sides.Len())
	flush := func() {
		if len(configuration) > 0 {
			s.pairSides(&m, withFailed(configuration, failed, m.By), ignored)
		}
		configuration = configuration[:0]
	}
	for side := range sides.All {
		if len(configuration) > 0 && !model.Same(m.Shared, configuration[0][0], side[0]) {
			flush()
		}
		configuration = append(configuration, side)
	}
	flush()
	m.Unmatched = append(m.Unmatched, strays...)
	return m
}

// failedPartners gives the failed runs of each configuration, under its first sound run, and then
// those that belong to none.
func (s *Study) failedPartners(rows []int32, m *Matching) (map[int32][]int32, []int32) {
	failed := s.FailedOf(rows)
	if len(failed) == 0 {
		return nil, nil
	}
	heads := model.Group(s.Sound(rows), m.Shared...).Firsts()
	homes, partners := homesOf(failed, heads, m.Shared), map[int32][]int32{}
	var strays []int32
	for _, row := range failed {
		if home := homes[row]; home >= 0 && m.By.States(row) {
			partners[heads[home]] = append(partners[heads[home]], row)
		} else {
			strays = append(strays, row)
		}
	}
	return partners, strays
}

// withFailed adds a configuration's failed runs to its sides, after the sound ones.
func withFailed(sides [][]int32, failed map[int32][]int32, by *model.Column) [][]int32 {
	for _, side := range sides {
		if runs := failed[side[0]]; runs != nil {
			return slices.Collect(model.Group(append(slices.Concat(sides...), runs...), by).All)
		}
	}
	return sides
}

// pairSides matches the base side of one configuration with each of its others.
func (s *Study) pairSides(m *Matching, sides [][]int32, ignored []*model.Column) {
	baseAt := slices.IndexFunc(sides, func(side []int32) bool { return m.isBase(side[0]) })
	for i, side := range sides {
		if baseAt < 0 || len(sides) == 1 {
			m.Unmatched = append(m.Unmatched, side...)
		} else if i != baseAt {
			baseMixed := s.noteMix(m, sides[baseAt], ignored)
			otherMixed := s.noteMix(m, side, ignored)
			m.Matches = append(m.Matches, Match{Base: sides[baseAt], Other: side, Mixed: baseMixed || otherMixed})
		}
	}
}

func (m *Matching) isBase(row int32) bool {
	levels := m.By.Levels()
	return levels.Of(row) == levels.Of(m.Base)
}

// noteMix reports whether one side's runs are unlike, and records each cause once.
func (s *Study) noteMix(m *Matching, runs []int32, ignored []*model.Column) bool {
	runs = s.Sound(runs)
	mix, found := s.unlike(runs)
	differing := model.Varying(ignored, runs)
	if len(differing) > 0 {
		values := Distinct(differing[0], runs)
		mix = Mix{Column: differing[0], A: values[0], B: values[1]}
		found = true
	}
	sameCause := func(known Mix) bool { return known.Column == mix.Column }
	if found && !slices.ContainsFunc(m.Mixes, sameCause) {
		m.Mixes = append(m.Mixes, mix)
	}
	return found
}

// Obstacles names the dimensions that keep runs from matching: the fewest that, once ignored,
// give a pair.
func (s *Study) Obstacles(ctx context.Context, rows []int32, m Matching) []*model.Column {
	var obstacles []*model.Column
	kept := model.Combine(rows)
	// The load comes last in Shared, and is the last thing that anyone should ignore.
	for _, c := range slices.Backward(model.Varying(m.Shared, rows)) {
		if ctx.Err() != nil {
			break
		}
		if stricter := kept.With(c); m.hasPair(stricter.Groups()) {
			kept = stricter
		} else {
			obstacles = append(obstacles, c)
		}
	}
	slices.Reverse(obstacles)
	return obstacles
}

// hasPair reports whether a base run has a partner within one of some groups.
func (m *Matching) hasPair(groups model.Groups) bool {
	for group := range groups.All {
		if m.By.Varies(group) && slices.ContainsFunc(group, m.isBase) {
			return true
		}
	}
	return false
}
