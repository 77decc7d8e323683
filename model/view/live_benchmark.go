package view

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file chooses the benchmark of a live view, and offers its series.

const monitorFormat = "live metrics"

// monitorStudy stands where there is no benchmark. It has no runs, and the columns that a target can name.
var monitorStudy = sync.OnceValue(func() *analysis.Study {
	names := []string{metric.OutputTPS, metric.RPS, metric.KVUsage, metric.Errors, metric.Preemptions}
	for _, family := range metric.Latencies() {
		for _, stat := range []string{"mean", "p50", "p75", "p90", "p95", "p99", "p99.9"} {
			names = append(names, metric.Join(family, stat))
		}
	}
	d := &model.Draft{Name: string(Live), Kind: model.Runs, Format: monitorFormat}
	for _, name := range names {
		d.Columns = append(d.Columns, model.NewNumbers(model.Describe(name, metric.Measure), nil))
	}
	return analysis.NewStudy(d.Freeze())
})

func (r *Result) isMonitor() bool { return r.Study.Format() == monitorFormat }

// Benchmarks keeps the datasets that a board may be set against. Only a simulation may take built-in ones.
func Benchmarks(studies []*analysis.Study, board *live.Board) []*analysis.Study {
	return model.Keep(studies, func(s *analysis.Study) bool { return s.BuiltIn() == board.Simulated })
}

// BenchmarkFor chooses the dataset of a live view among some. With none, the view is a plain monitor.
func BenchmarkFor(studies []*analysis.Study, board *live.Board, spec Spec) (*analysis.Study, Watch) {
	studies, watch := Benchmarks(studies, board), Watch{Board: board}
	if len(studies) == 0 {
		return monitorStudy(), watch
	}
	spec.Kind = Live
	for _, suits := range []func(*analysis.Study) bool{
		func(s *analysis.Study) bool { return s.Kind() == model.Runs && !s.IsAside() },
		func(s *analysis.Study) bool { return spec.Fits(s.Dataset) },
		func(s *analysis.Study) bool { return slices.ContainsFunc(s.Columns(), (*model.Column).IsLoad) },
		func(s *analysis.Study) bool { return hasModelOf(s, board) },
	} {
		if len(studies) == 1 {
			break
		}
		if suited := model.Keep(studies, suits); len(suited) > 0 {
			studies = suited
		}
	}
	for _, rival := range studies[1:] {
		watch.Rivals = append(watch.Rivals, rival.Name())
	}
	return studies[0], watch
}

func hasModelOf(s *analysis.Study, board *live.Board) bool {
	served := model.WordSet{}
	for _, name := range board.Models() {
		served[analysis.TwinKey(name)] = true
	}
	for _, c := range model.Without([]*model.Column{s.Column(metric.Model), s.Column(metric.ModelName)}, nil) {
		for _, row := range c.Levels().Firsts() {
			if served[analysis.TwinKey(c.Text(row))] {
				return true
			}
		}
	}
	return false
}

// seriesLabels tell a dataset's series apart, and always name the model.
func seriesLabels(s *analysis.Study) []*model.Column {
	all := s.All()
	dimensions := s.Shape(all).Dimensions
	labels := analysis.Distinguishing(dimensions, all)
	if models := s.Column(metric.Model); slices.Contains(dimensions, models) && !slices.Contains(labels, models) {
		return slices.Insert(labels, 0, models)
	}
	return labels
}

// SeriesOf lists up to some of a dataset's series. Each has its label for a name, and the filter that chooses it.
func SeriesOf(s *analysis.Study, most int) (choices []model.Fact) {
	labels := seriesLabels(s)
	all, _ := s.SeriesWithFailures(s.All())
	for _, series := range all[:min(len(all), most)] {
		own, run := model.Without(labels, series.Load), series.Rows[0]
		var terms []string
		for _, c := range own {
			terms = append(terms, filter.Equal(c, run))
		}
		// Even a lone series takes a filter, which is what says that the user chose it.
		if len(terms) == 0 && series.Load != nil {
			terms = append(terms, filter.Equal(series.Load, analysis.Distinct(series.Load, series.Rows)...))
		}
		choices = append(choices, model.Fact{Name: cmp.Or(nameRun(own, run), s.Name()), Value: filter.And(terms...)})
	}
	return choices
}
