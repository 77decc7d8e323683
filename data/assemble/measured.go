package assemble

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file has the questions that several stages ask of a part's runs.

// measured is what a run observed of a setting, or NaN.
func (p *part) measured(name string, row int32) float64 {
	switch name {
	case metric.Context:
		return p.Sensed(model.MeasuredInput).Number(row)
	case metric.OutputLen:
		return p.Sensed(model.MeasuredOutput).Number(row)
	case metric.Concurrency:
		return p.Column(metric.InFlight).Number(row)
	case metric.Rate:
		return p.Column(metric.RPS).Number(row)
	}
	return math.NaN()
}

// streams is the mean number of requests in flight: as measured, or else by Little's law.
func (p *part) streams(row int32) float64 {
	if inFlight := p.measured(metric.Concurrency, row); model.Known(inFlight) {
		return inFlight
	}
	mean := func(family string) float64 { return p.Column(family + ".mean").Number(row) }
	milliseconds := mean(metric.E2E)
	if math.IsNaN(milliseconds) {
		milliseconds = mean(metric.TTFT) + mean(metric.TPOT)*(p.measured(metric.OutputLen, row)-1)
	}
	return p.measured(metric.Rate, row) * milliseconds / 1000
}

// sent is the number of requests that a run made, or NaN.
func (p *part) sent(row int32) float64 {
	if asked := p.Column(promptsColumn); asked.Has(row) {
		return asked.Number(row)
	}
	completed, failed := p.Column(metric.Requests).Number(row), p.Column(metric.Errors).Number(row)
	if math.IsNaN(failed) {
		return completed
	}
	return completed + failed
}

// soundRows lists the runs that did not fail.
func (p *part) soundRows() []int32 {
	failure := p.Column(metric.Failure)
	if failure == nil {
		return p.allRows()
	}
	return model.Keep(p.allRows(), func(row int32) bool { return !failure.Has(row) })
}

func (p *part) loads() []*model.Column {
	return model.Keep(p.WithRole(metric.Dimension), func(c *model.Column) bool {
		return c.IsLoad() || c.Name() == metric.Batch
	})
}

// settings lists the dimensions other than the load and what moves with it.
func (p *part) settings() []*model.Column {
	return model.Without(analysis.NewStudy(p.Freeze()).Shape(p.allRows()).Dimensions, p.loads()...)
}

// splits reports whether a column tells apart rows that some others do not.
func splits(c *model.Column, rows []int32, others []*model.Column) bool {
	with := append(slices.Clip(others), c)
	return c.Varies(rows) && model.Group(rows, with...).Len() > model.Group(rows, others...).Len()
}

// leadingFigure is the first speed or latency that some rows have, or nil.
func (p *part) leadingFigure(rows []int32) *model.Column {
	figures := model.Keep(p.Metrics(), func(c *model.Column) bool {
		return metric.IsPerformance(c.Name()) && c.HasAny(rows)
	})
	if len(figures) == 0 {
		return nil
	}
	order := func(c *model.Column) float64 { return metric.Order(c.Name(), c.Role()) }
	return slices.MinFunc(figures, func(a, b *model.Column) int { return cmp.Compare(order(a), order(b)) })
}

// addDimension adds a column that was made to keep runs apart.
func (p *part) addDimension(c *model.Column) []model.Decision {
	p.Put(c)
	return []model.Decision{
		meaningOf(c.Name(), byEvidence(c.Reason())),
		roleOf(c.Name(), metric.Dimension, byEvidence("a dimension, since it parts runs that no setting does")),
	}
}

// addProvenance adds a column that says again what dimensions do.
func (p *part) addProvenance(c *model.Column, since string) []model.Decision {
	p.Put(c)
	return []model.Decision{
		meaningOf(c.Name(), byEvidence(c.Reason())),
		roleOf(c.Name(), metric.Provenance, byEvidence("provenance, since "+since)),
	}
}
