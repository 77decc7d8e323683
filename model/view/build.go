package view

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
)

const (
	// defaultMaxErrors is the percentage of failed requests that a run may have and still pass.
	defaultMaxErrors = 1
	// maxRankedBars is the most runs that are worth a bar each.
	maxRankedBars = 200
)

// Build answers a question. An error is a fault in the question, the context's, or a *Fault.
func Build(ctx context.Context, study *analysis.Study, spec Spec) (*Result, error) {
	r := &Result{Study: study, Spec: spec}
	if err := Guard(spec.Kind, func() error { return r.prepare(ctx) }); err != nil {
		return nil, err
	}
	if err := Guard(r.Spec.Kind, func() error { return r.answer(ctx) }); err != nil {
		return nil, err
	}
	return r, nil
}

// prepare settles what every view starts from: which view it is, the rows and the target.
func (r *Result) prepare(ctx context.Context) (err error) {
	if err := r.Spec.Validate(); err != nil {
		return err
	}
	r.Rows, err = filter.Select(r.Study.Dataset, r.Spec.Get(Where))
	if err != nil {
		return err
	}
	if r.Spec.Kind == "" {
		r.Spec.Kind = suitableKind(ctx, r.Study)
	}
	r.Definition = r.Spec.Definition()
	r.Marks = r.Study.Marks(r.Rows)
	return cmp.Or(r.setObjective(), ctx.Err())
}

func (r *Result) answer(ctx context.Context) (err error) {
	selected := r.Rows
	r.Body, err = r.Definition.Build(ctx, r)
	if err != nil {
		return err
	}
	if len(selected) == 0 && !r.Definition.NeedsNoRuns {
		r.Empty = r.whyNoRows()
	}
	r.noteCosts(selected)
	r.pointToTrend(selected)
	if r.Empty != "" {
		r.Headline = r.Empty
		r.Note(emptyCode, r.Empty)
		r.Scene = nil
	}
	r.fillIn()
	r.countExcluded()
	r.context.constants = constants(r.Study, selected)
	r.Found = r.describeFinds()
	r.offerMetricSteps()
	return ctx.Err()
}

func (r *Result) whyNoRows() string {
	if r.Study.Rows() == 0 && r.Study.Excluded() != nil {
		return fmt.Sprintf("Every %s of %s is excluded", r.Study.Noun(), r.Study.Name())
	}
	if r.Study.Rows() == 0 {
		return fmt.Sprintf("%s has columns but no %ss", r.Study.Name(), r.Study.Noun())
	}
	return fmt.Sprintf("No %s passes the filter %s", r.Study.Noun(), r.Spec.Get(Where))
}

func (b *Body) fillIn() {
	if b.Records == nil {
		b.Records = func() Records { return Records{} }
	}
	if b.Summary == nil {
		b.Summary = func() []Entry { return nil }
	}
	if b.Scene == nil {
		b.Scene = func() *figure.Scene {
			return &figure.Scene{Arrange: func(figure.Room, figure.Place) figure.Layout { return figure.Layout{} }}
		}
	}
}

// suitableKind is throughput by load or by whatever else was swept, and otherwise ranked bars, unless
// those would merge unlike runs.
func suitableKind(ctx context.Context, study *analysis.Study) Kind {
	all := study.All()
	shape := study.Shape(all)
	switch {
	case len(study.Metrics()) == 0 || study.Rows() == 0:
		return Table
	case study.Kind() == model.Requests:
		return Chart
	case shape.Load != nil && analysis.IsSwept(shape.Load) || fillsAGrid(ctx, study, all):
		return Pivot
	case study.Rows() == 1:
		return Show
	case study.Rows() > maxRankedBars && len(model.Varying(shape.Dimensions, all)) == 0:
		return Table
	}
	trial, err := newGrid(ctx, &Result{Study: study, Rows: all}, acrossLoad)
	if err != nil || len(trial.Cells) == 0 || len(trial.Mixes) > 0 {
		return Table
	}
	return Chart
}

// fillsAGrid reports whether runs with no load sweep a number, or cross two things in some words.
func fillsAGrid(ctx context.Context, study *analysis.Study, rows []int32) bool {
	axis := study.Axis(ctx, rows)
	return axis.Column != nil && (axis.Column.IsScaled() || model.Group(rows, axis.Others...).Len() > 1)
}

// setObjective applies the target where the view has one; "none" turns off the dataset's own.
func (r *Result) setObjective() (err error) {
	if _, hasTarget := r.Definition.OptionTaking(ATarget); !hasTarget {
		return nil
	}
	r.Objective.MaxErrors = r.Spec.Number(maxErrorsOption)
	if math.IsNaN(r.Objective.MaxErrors) {
		r.Objective.MaxErrors = defaultMaxErrors
	}
	target := cmp.Or(r.Spec.Get(targetOption), r.Study.Target())
	r.choose(targetOption, target)
	if target != None {
		r.Objective.Limits, err = filter.Limits(r.Study.Dataset, target)
	}
	return err
}
