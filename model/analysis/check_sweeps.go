package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// ConfoundedCode is the code of a finding about values that share no configuration.
const ConfoundedCode = "confounded"

// dipShare is the part of its earlier peak below which throughput has fallen by more than noise.
const dipShare = 0.9

// checkSweeps applies the rules that look across runs.
func (s *Study) checkSweeps() []Finding {
	if s.Kind() != model.Runs {
		return nil
	}
	rows := s.All()
	var sweeps []sweep
	all, _ := s.SeriesWithFailures(rows)
	for _, series := range all {
		if series.Load != nil && !s.Failed(series.Rows[0]) {
			sweeps = append(sweeps, sweep{load: series.Load, steps: series.Steps()})
		}
	}
	return slices.Concat(s.dips(sweeps), s.gaps(sweeps))
}

// checkPairs applies the rules about which of some runs can be compared.
func (s *Study) checkPairs(ctx context.Context, rows []int32) []Finding {
	if s.Kind() != model.Runs {
		return nil
	}
	rows = s.Sound(rows)
	runs := partnered{rows: rows, shape: s.Shape(rows), repeats: map[int32][]int32{}}
	for repeats := range model.Group(rows, s.WithRole(metric.Dimension)...).All {
		runs.firsts, runs.repeats[repeats[0]] = append(runs.firsts, repeats[0]), repeats
	}
	slices.Sort(runs.firsts)
	runs.all = model.Combine(runs.firsts, s.MatchOn(rows, nil)...)
	return slices.Concat(s.unequalPartners(ctx, runs), s.confounded(ctx, runs))
}

// partnered is some runs, made ready for finding their partners by one dimension after another.
type partnered struct {
	rows  []int32
	shape Shape
	// firsts has the first run of each configuration, which stands for its repeats.
	firsts  []int32
	repeats map[int32][]int32
	all     model.Combinations
}

func (p partnered) withRepeats(firsts []int32) (runs []int32) {
	for _, first := range firsts {
		runs = append(runs, p.repeats[first]...)
	}
	return runs
}

// by groups the first runs that differ only in one dimension, and in those that move with it.
func (p partnered) by(c *model.Column, moving ...*model.Column) model.Groups {
	if slices.Contains(p.shape.Followers, c) {
		c = p.shape.Load
	}
	return p.all.Without(append(slices.Clip(moving), c)...).Groups()
}

type sweep struct {
	load  *model.Column
	steps model.Groups
}

// dips goes by the first throughput, and so casts doubt on all of them.
func (s *Study) dips(sweeps []sweep) []Finding {
	throughputs := model.Keep(s.Metrics(), func(c *model.Column) bool { return metric.IsThroughput(c.Name()) })
	if len(throughputs) == 0 {
		return nil
	}
	why := s.newReasons()
	for _, one := range sweeps {
		s.noteDips(one, throughputs[0], why)
	}
	f := why.finding("dip")
	f.Columns = model.Names(throughputs)
	return s.grouped(f, "throughput is over 10% below what a lower load reached")
}

// noteDips gives a reason for each run of a step that falls well below an earlier one.
func (s *Study) noteDips(w sweep, throughput *model.Column, why *reasons) {
	var peak float64
	var peakRun int32
	for runs := range w.steps.All {
		if math.IsNaN(w.load.Number(runs[0])) {
			continue
		}
		runs = s.Sound(runs)
		value := MedianOf(throughput, runs)
		if value > peak {
			peak, peakRun = value, runs[0]
		} else if value < dipShare*peak {
			from, at := peak, peakRun
			why.give(func() string {
				return fmt.Sprintf("%s falls to %s, from %s at %s",
					throughput.Name(), unit.Format(value, throughput.Unit()), unit.Number(from), w.load.Phrase(at))
			}, runs...)
		}
	}
}

// gaps finds series that follow the common grid of loads, but skip some of it.
func (s *Study) gaps(sweeps []sweep) []Finding {
	why := s.newReasons()
	for _, load := range model.Keep(s.WithRole(metric.Dimension), isLoad) {
		own := model.Keep(sweeps, func(one sweep) bool { return one.load == load && one.steps.Len() > 1 })
		grid := commonGrid(load, own)
		for _, one := range own {
			holes, before := grid.holesIn(one)
			if len(holes) > 0 {
				word := func() string { return "its series has no run at " + load.Name() + " " + model.List(holes) }
				why.give(word, before)
			}
		}
	}
	return counted(why.finding(gapCode), "series", "loads that the other series measured are missing")
}

// loadGrid is the loads that at least half of some sweeps measured.
type loadGrid struct {
	// runs has a run at each of those loads, lowest first.
	runs []int32
	// includes reports whether a run's load is one of them.
	includes func(row int32) bool
}

func commonGrid(load *model.Column, sweeps []sweep) loadGrid {
	levels := load.Levels()
	counts := make([]int, levels.Len())
	for _, one := range sweeps {
		for runs := range one.steps.All {
			counts[levels.Of(runs[0])]++
		}
	}
	includes := func(row int32) bool { return 2*counts[levels.Of(row)] >= len(sweeps) && load.Has(row) }
	return loadGrid{runs: model.Keep(levels.Firsts(), includes), includes: includes}
}

// holesIn labels the loads that a sweep skips, and gives its run just before the first of them, or
// else its first run. A sweep with loads of its own follows another plan, and has no holes.
func (g loadGrid) holesIn(one sweep) (holes []string, before int32) {
	load := one.load
	measured := model.Keep(one.steps.Firsts(), load.Has)
	offGrid := slices.ContainsFunc(measured, func(row int32) bool { return !g.includes(row) })
	if len(measured) == 0 || len(measured) == len(g.runs) || offGrid {
		return nil, 0
	}
	before = measured[0]
	for _, row := range g.runs {
		if len(measured) == 0 || load.Number(measured[0]) != load.Number(row) {
			holes = append(holes, load.Label(row))
			continue
		}
		if len(holes) == 0 {
			before = measured[0]
		}
		measured = measured[1:]
	}
	return holes, before
}

// confounded finds dimensions with values that no chain of shared configurations connects.
func (s *Study) confounded(ctx context.Context, runs partnered) []Finding {
	var findings []Finding
	apart := model.Group(runs.firsts, s.Apart()...)
	for _, c := range model.Varying(s.shape().Dimensions, runs.firsts) {
		if c.IsLoad() || slices.Contains(s.Separate(), c.Name()) || ctx.Err() != nil {
			continue
		}
		var knob []*model.Column
		if laysOutGPUs(c) {
			// A comparison takes these for one knob.
			knob = model.Keep(s.fixedBy(Measured(c, runs.rows), c), laysOutGPUs)
		}
		if a, b, found := unconnected(c, runs.by(c, knob...), apart); found {
			message := fmt.Sprintf("%s: %s and %s share no configuration, so they cannot be compared",
				c.Name(), c.Label(a), c.Label(b))
			findings = append(findings, Finding{Code: ConfoundedCode, Message: message, Dimension: c.Name()})
		}
	}
	return findings
}

// unconnected finds two runs within one of the groups that are kept apart, whose values of c no chain
// of partners connects. Runs with no value have no say.
func unconnected(c *model.Column, partners, apart model.Groups) (a, b int32, found bool) {
	levels := c.Levels()
	values := model.NewPartition(levels.Len())
	value := func(row int32) int { return int(levels.Of(row)) }
	for group := range partners.All {
		first := slices.IndexFunc(group, c.Has)
		for _, row := range group {
			if c.Has(row) {
				values.Join(value(row), value(group[first]))
			}
		}
	}
	for group := range apart.All {
		first := slices.IndexFunc(group, c.Has)
		for _, row := range group {
			if c.Has(row) && values.First(value(row)) != values.First(value(group[first])) {
				return group[first], row, true
			}
		}
	}
	return 0, 0, false
}
