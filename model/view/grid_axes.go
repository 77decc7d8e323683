package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

// acrossRule says what a view takes for its columns where none are asked for. Each takes all that the last does.
type acrossRule uint8

const (
	acrossLoad acrossRule = iota
	// acrossScale takes any number or time that was swept, and acrossSwept words as well.
	acrossScale
	acrossSwept
	// acrossAny finds a dimension even if none was swept.
	acrossAny
)

func (r *Result) chooseAxes(
	ctx context.Context, shown, facet *model.Column, rule acrossRule,
) (axes analysis.Axes, err error) {
	axes.Aggregate = analysis.Aggregate(cmp.Or(r.Spec.Get(aggregateOption), string(analysis.Median)))
	axes.Metric = shown
	axes.Rows, err = r.Columns(rowsOption)
	if err != nil {
		return axes, err
	}
	shape := r.Study.Shape(r.Rows)
	across := r.Spec.Get(colsOption)
	switch {
	case across == None:
	case across != "":
		axes.Across, err = r.Study.Find(across)
		if err != nil {
			return axes, err
		}
		if slices.Contains(axes.Rows, axes.Across) {
			return axes, fmt.Errorf("%s is on both axes", axes.Across.Name())
		}
		if axes.Across == facet {
			return axes, fmt.Errorf("%s is both the facet and the x axis", facet.Name())
		}
	default:
		axes.Across = r.defaultAcross(ctx, shape, axes, rule)
		if facet != nil && axes.Across == facet {
			axes.Across = mostVaried(model.Without(model.Without(shape.Dimensions, facet), axes.Rows...), r.Rows)
		}
	}
	along := r.Study.Along(r.measuredOrAll(axes.Metric), axes.Across)
	axes.Followers = model.Without(model.Without(along.Followers, facet), axes.Rows...)
	if r.Spec.Get(rowsOption) == "" {
		axes.Rows = r.defaultRows(along, axes)
	}
	return axes, nil
}

// measuredOrAll gives the selected runs that have a metric, so that others do not shape its view.
func (r *Result) measuredOrAll(c *model.Column) []int32 {
	if rows := analysis.Measured(c, r.Rows); len(rows) > 0 {
		return rows
	}
	return r.Rows
}

// defaultAcross is what was swept, unless the rows show it. Rows that the user chose get the load.
func (r *Result) defaultAcross(
	ctx context.Context, shape analysis.Shape, axes analysis.Axes, rule acrossRule,
) *model.Column {
	if axes.Rows == nil {
		swept := r.Study.Axis(ctx, r.measuredOrAll(axes.Metric)).Column
		if swept != nil && (swept == shape.Load || rule >= acrossSwept || rule == acrossScale && swept.IsScaled()) {
			return swept
		}
	}
	switch {
	case shape.LoadHiddenBy(axes.Rows) && analysis.IsSwept(shape.Load):
		return shape.Load
	case rule == acrossAny:
		return mostVaried(model.Without(shape.Dimensions, axes.Rows...), r.Rows)
	}
	return nil
}

// mostVaried is the dimension with the most values, of numbers or times if there is one.
func mostVaried(dimensions []*model.Column, rows []int32) *model.Column {
	varying := model.Varying(dimensions, rows)
	if len(varying) == 0 {
		return nil
	}
	if slices.ContainsFunc(varying, (*model.Column).IsScaled) {
		varying = model.Keep(varying, (*model.Column).IsScaled)
	}
	return slices.MaxFunc(varying, func(a, b *model.Column) int {
		return len(analysis.Distinct(a, rows)) - len(analysis.Distinct(b, rows))
	})
}

// defaultRows gives a row to each thing that differs, so that nothing is mixed.
func (r *Result) defaultRows(along analysis.Axis, axes analysis.Axes) []*model.Column {
	rows := analysis.Distinguishing(along.Others, analysis.Measured(axes.Metric, r.Rows))
	if len(rows) > 0 {
		return r.Study.AsNamed(rows)
	}
	if axes.Across == nil {
		if names := r.runNames(); names != nil {
			return []*model.Column{names}
		}
	}
	named := model.Keep(along.Others, func(c *model.Column) bool {
		return c != axes.Across && c.IsText() && c.HasAny(r.Rows)
	})
	return named[:min(1, len(named))]
}

// runNames finds a column in which each of a few runs has a name of its own, such as a config's.
func (r *Result) runNames() *model.Column {
	if len(r.Rows) < 2 || len(r.Rows) > maxRankedBars {
		return nil
	}
	for _, c := range r.Study.WithRole(metric.Provenance) {
		_, known := metric.Lookup(c.Name())
		if !known && c.IsText() && len(analysis.Distinct(c, r.Rows)) == len(r.Rows) {
			return c
		}
	}
	return nil
}
