package view

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file draws one metric against another, with each series joined in the order of its loads.

// metricAcross gives the metric that is asked for along x, or nil.
func (r *Result) metricAcross() *model.Column {
	c, err := r.Study.Find(r.Spec.Get(colsOption))
	isCounted := r.Spec.Get(aggregateOption) == string(analysis.Count)
	if err != nil || c.Role() != metric.Measure || c.IsText() || r.Study.Kind() != model.Runs || isCounted {
		return nil
	}
	return c
}

// newCurves pivots by load the runs that have both metrics.
func newCurves(ctx context.Context, r *Result, x *model.Column) (*grid, error) {
	y, err := r.metricAgainst(x)
	if err != nil {
		return nil, err
	}
	r.choose(metricOption, Join(y))
	r.choose(colsOption, "")
	both := y.CopyNumbers()
	for row := range both {
		if !x.Has(int32(row)) {
			both[row] = math.NaN()
		}
	}
	frame, err := newGridOf(ctx, r, model.NewNumbers(y.Info(), both), acrossLoad)
	if err != nil {
		return nil, err
	}
	r.choose(colsOption, Join(x))
	r.hasMetricAcross = true
	g := frame.restated(y)
	g.Blank, g.lacking = frame.Blank, x.Name()+" or "+y.Name()
	g.x = frame.restated(x)
	g.x.log = r.Spec.Get(logOption) != off && g.x.rangesWidely()
	return g, nil
}

// metricAgainst is the metric asked for or, by default, the first that pulls against another.
func (r *Result) metricAgainst(x *model.Column) (*model.Column, error) {
	y, err := r.Metric(metricOption)
	if err != nil {
		return nil, err
	}
	if r.Spec.Get(metricOption) == "" {
		others := model.Without(r.overviewMetrics(), x)
		opposed := model.Keep(others, func(c *model.Column) bool { return c.Better() != x.Better() })
		y = cmp.Or(append(append(opposed, others...), y)...)
	}
	if y == x {
		return nil, fmt.Errorf("%s is on both axes", x.Name())
	}
	return y, nil
}

// describeCurves words the run that goes furthest along x, with what it costs in y.
func (g *grid) describeCurves() {
	r := g.r
	if r.Empty != "" || len(g.Cells) == 0 {
		return
	}
	for _, f := range r.Marks {
		if f.Concerns(g.x.Metric) && !f.Concerns(g.Metric) && f.Code != analysis.FailedCode {
			r.Note(f.Code, f.Message)
		}
	}
	if row, col, found := g.x.bestPlace(); found {
		cost := g.Metric.Title() + " " + unit.Format(g.At(row, col).Value, g.stored)
		r.Headline = joinClauses(g.x.finding(cost), g.wordScatter())
	}
}

// placeByMetric moves a series' points to their values of x, and labels them with their loads. A run
// that failed has no place, and is named at the load before it.
func (f *gridFigures) placeByMetric(series *figure.Series, row int) {
	series.Sparse = true
	var last *figure.Point
	for col := range series.Points {
		point, c := &series.Points[col], f.x.At(row, col)
		switch {
		case c != nil:
			point.X = f.x.scaled(c.Value)
			point.Marks |= f.r.doubtMark(c.Runs, f.x.Metric)
			if f.Across != nil {
				point.Label, point.About = f.heads[col], f.Across.Phrase(f.Heads[col])
			}
			last = point
		case point.HasFailed() && last != nil:
			last.Label += ", " + f.heads[col] + " failed"
			last = nil
			fallthrough
		default:
			point.X, point.Marks = math.NaN(), 0
		}
	}
}
