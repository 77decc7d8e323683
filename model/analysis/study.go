// Package analysis works out answers from a dataset: its series and load, pivots, capacity under
// an SLO, comparisons, Pareto frontiers, distributions, and what is doubtful.
package analysis

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
	"github.com/sweepscope/sweepscope/model/metric"
)

// Study is a dataset with what has been worked out about it so far. It is safe to share.
type Study struct {
	*model.Dataset
	requests, errors, valid *model.Column
	failure                 *model.Column
	errorCounts             []*model.Column
	settings                []*model.Column
	doubts                  []model.Doubt
	all                     func() []int32
	shape                   func() Shape
	runFindings             func() []Finding
	sweepFindings           func() []Finding
	unmeasured              func() unmeasured
	varied                  func() []*model.Column
	twins                   func() []Twinned
	// These are about all the rows; a filter has them worked out afresh.
	repeatFindings         func() []Finding
	pairFindings           atomic.Pointer[[]Finding]
	shifts, selectedShifts atomic.Pointer[shifts]
}

// NewStudy wraps a dataset. Nothing is computed until it is asked for.
func NewStudy(d *model.Dataset) *Study {
	s := &Study{
		Dataset:  d,
		requests: d.Column(metric.Requests),
		errors:   d.Column(metric.Errors),
		valid:    d.Column(metric.Valid),
		failure:  d.Column(metric.Failure),
		settings: model.Keep(d.Columns(), isSetting),
		doubts:   d.Doubts(),
	}
	s.errorCounts = model.Without([]*model.Column{s.errors, d.Sensed(model.ErrorShare)}, nil)
	s.all = sync.OnceValue(func() []int32 { return model.Sequence(d.Rows()) })
	s.shape = sync.OnceValue(func() Shape { return findShape(d, s.All()) })
	s.varied = sync.OnceValue(s.findVaried)
	s.twins = sync.OnceValue(s.findTwins)
	s.unmeasured = sync.OnceValue(s.findUnmeasured)
	s.runFindings = sync.OnceValue(s.checkRuns)
	s.sweepFindings = sync.OnceValue(s.checkSweeps)
	s.repeatFindings = sync.OnceValue(func() []Finding { return s.scatteredRepeats(s.All()) })
	return s
}

// All lists every row. The list is shared, and must not be changed.
func (s *Study) All() []int32 { return s.all() }

// Prepare checks the runs in the background, as every view needs, so that the first one of a large dataset
// has another core to help it.
func (s *Study) Prepare() {
	// A fault here shows again, under the name of a view, when one asks for the same.
	var background guard.Group
	background.Go(func() error {
		s.runFindings()
		return nil
	})
}

// Void reports whether a run counts for nothing: it failed, its tool declared it invalid, or no
// request completed. Such a run never ranks best and never passes an SLO.
func (s *Study) Void(row int32) bool {
	return s.requests.Number(row) == 0 || s.invalid(row) || s.Failed(row)
}

// NotVoid keeps the runs that count.
func (s *Study) NotVoid(runs []int32) []int32 {
	return model.Keep(runs, func(row int32) bool { return !s.Void(row) })
}

// mayVoid reports whether the dataset has a column by which a run could be void.
func (s *Study) mayVoid() bool { return s.requests != nil || s.valid != nil || s.failure != nil }

// invalidWords are the values of the column valid, in lower case, that void a run.
var invalidWords = []string{"invalid", "no", "false"}

func (s *Study) invalid(row int32) bool {
	return s.valid.Has(row) && slices.Contains(invalidWords, strings.ToLower(s.valid.Text(row)))
}

// Rankable reports whether a run's value may be called the best.
func (s *Study) Rankable(row int32, c *model.Column) bool {
	for _, doubt := range s.doubts {
		_, aboutRun := slices.BinarySearch(doubt.Rows, row)
		if aboutRun && (doubt.Columns == nil || isAmong(c, doubt.Columns)) {
			return false
		}
	}
	return !s.Void(row) && s.Measures(row, c)
}

// Apart gives the dimensions across which runs must not be ranked.
func (s *Study) Apart() []*model.Column {
	return model.Keep(s.Columns(), func(c *model.Column) bool { return slices.Contains(s.Separate(), c.Name()) })
}

// Workload gives the dimensions that say what was asked of the server, with those kept apart.
func (s *Study) Workload() []*model.Column {
	asked := []string{metric.Context, metric.OutputLen, metric.Cache, metric.Workload}
	return model.Keep(s.WithRole(metric.Dimension), func(c *model.Column) bool {
		return slices.Contains(asked, c.Name()) || slices.Contains(s.Separate(), c.Name())
	})
}

// Identity gives the few columns that tell the rows apart for a reader.
func (s *Study) Identity(rows []int32) []*model.Column {
	shape := s.Shape(rows)
	identity := Distinguishing(shape.Dimensions, rows)
	if shape.Load != nil {
		identity = append(identity, shape.Load)
	}
	return identity
}

// NameRun words one run by the columns that identify it.
func (s *Study) NameRun(identity []*model.Column, row int32) string {
	name := model.Phrases(identity, row, ", ")
	if name != "" {
		return name
	}
	source := s.Column(metric.Source)
	if source.Has(row) {
		return source.Text(row)
	}
	return "the selected " + s.Noun()
}
