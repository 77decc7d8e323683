package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis/changepoint"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// ChangeCode is the code of the findings about a configuration's runs that span a change.
const ChangeCode = "change"

// Shift is the largest change that the views which are not about time should know of.
type Shift struct {
	Metric *model.Column
	Ratio  float64
	// At is the time or the version of the first point after it.
	At string
	// Count is the number of configurations that changed.
	Count int
}

// shifts is what a quick look along the clock finds.
type shifts struct {
	rows     []int32
	largest  Shift
	findings []Finding
}

// LargestShift has a zero Count if nothing changed, or if there are too many rows for a quick look.
func (s *Study) LargestShift(rows []int32) Shift {
	if len(rows) > markedRepeats {
		return Shift{}
	}
	return s.shiftsOf(context.Background(), rows).largest
}

// shiftsOf keeps what it found in all the rows, and in the latest selection.
func (s *Study) shiftsOf(ctx context.Context, rows []int32) shifts {
	cache := &s.selectedShifts
	if len(rows) == s.Rows() {
		cache = &s.shifts
	}
	if kept := cache.Load(); kept != nil && slices.Equal(kept.rows, rows) {
		return *kept
	}
	found := s.findShifts(ctx, rows)
	found.rows = slices.Clone(rows)
	if ctx.Err() == nil {
		cache.Store(&found)
	}
	return found
}

// findShifts follows the first speed and, where that is steady, the first latency.
func (s *Study) findShifts(ctx context.Context, rows []int32) (found shifts) {
	if s.Kind() != model.Runs || len(rows) < changepoint.Fewest {
		return found
	}
	clock := s.Clock(rows)
	if clock == nil || len(Distinct(clock, rows)) < changepoint.Fewest && !clock.IsTime() {
		return found
	}
	t := s.Timeline(clock)
	dimensions := model.Without(s.MatchOn(rows, clock), s.Successive(rows, t)...)
	histories := slices.DeleteFunc(s.Histories(s.Sound(rows), t, dimensions), func(h History) bool {
		return len(h) < changepoint.Fewest
	})
	search := shiftSearch{line: t, settings: s.MatchOn(rows, nil), repeats: s.newReasons(), others: s.newReasons()}
	for _, c := range s.watchedFigures() {
		var steady []History
		for _, trend := range s.Trends(ctx, histories, c, LeastChange) {
			if len(trend.Changes) > 0 {
				search.add(trend, c)
			} else {
				steady = append(steady, trend.History)
			}
		}
		histories = steady
	}
	found.largest = search.largest
	spanning := search.repeats.finding(ChangeCode)
	spanning.Marks = true
	along := " along " + clock.Name() + ", which trend shows"
	found.findings = slices.Concat(
		s.grouped(spanning, "supposed repeats span a change"+along),
		counted(search.others.finding(ChangeCode), "point", "a configuration's runs span a change"+along),
	)
	return found
}

// watchedFigures has a latency's tail where there is no other statistic of one.
func (s *Study) watchedFigures() []*model.Column {
	isLatency := func(c *model.Column) bool {
		family, _ := metric.Split(c.Name())
		return metric.IsLatency(family)
	}
	all := append(s.steadyFigures(), model.Keep(s.Metrics(), isLatency)...)
	if latency := slices.IndexFunc(all, isLatency); latency > 0 {
		return []*model.Column{all[0], all[latency]}
	}
	return all[:min(len(all), 1)]
}

// shiftSearch collects the changes of the configurations along a timeline.
type shiftSearch struct {
	line     Timeline
	settings []*model.Column
	largest  Shift
	// repeats words a change for each run on either side of it, where no setting tells the sides apart.
	// others has the first run after each other change.
	repeats, others *reasons
}

// add takes in a configuration that changed.
func (s *shiftSearch) add(t Trend, c *model.Column) {
	s.largest.Count++
	for _, change := range t.Changes {
		first := t.History[change.At][0]
		at := s.line.Label(first)
		if s.largest.Metric == nil || Size(change.Ratio()) > Size(s.largest.Ratio) {
			s.largest.Metric, s.largest.Ratio, s.largest.At = c, change.Ratio(), at
		}
		word := func() string {
			return fmt.Sprintf("%s goes from %s to %s at %s", c.Name(),
				unit.Format(change.Before, c.Unit()), unit.Format(change.After, c.Unit()), at)
		}
		isRepeat := func(row int32) bool { return model.Same(s.settings, row, first) }
		if isRepeat(t.History[t.LastBefore(change)][0]) {
			s.repeats.give(word, model.Keep(slices.Concat(t.History[change.From:change.To]...), isRepeat)...)
		} else {
			s.others.give(word, first)
		}
	}
}
