package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

// passing gives the runs that pass the filter, or all of them if none does.
func (t *tab) passing() []int32 {
	if t.result != nil && t.result.Study == t.study && len(t.result.Rows) > 0 {
		return t.result.Rows
	}
	return model.Sequence(t.study.Rows())
}

// constantsLast moves to the end the columns that tell no two of the runs shown apart.
func (t *tab) constantsLast(columns []*model.Column) []*model.Column {
	rows := t.passing()
	telling := model.Keep(columns, func(c *model.Column) bool {
		return c.Varies(rows) || len(rows) == 1 && c.Role() == metric.Measure && c.Has(rows[0])
	})
	return append(telling, model.Without(columns, telling...)...)
}

// columnDetail says what a column is among the runs that pass the filter.
func (t *tab) columnDetail(c *model.Column) string {
	rows := t.passing()
	switch {
	case !slices.ContainsFunc(rows, c.States):
		return "no value in these " + t.study.Noun() + "s"
	case c.Role() == metric.Measure:
		return metricDetail(c)
	case !c.Varies(rows):
		return "only " + model.Excerpt(c.Label(rows[0]))
	case c.Role() == metric.Provenance:
		return "provenance"
	}
	count, all := len(analysis.Distinct(c, rows)), c.Levels().Len()
	if count < all {
		return fmt.Sprintf("%d of %d values", count, all)
	}
	return model.Plural(count, "value")
}

func metricDetail(c *model.Column) string {
	detail := c.Unit().Shown() + "  " + cmp.Or(c.Meaning(), c.Reason())
	if model.Fold(c.Header()) != model.Fold(c.Name()) {
		// People look for a metric by what their own file calls it.
		detail += "  (" + c.Header() + ")"
	}
	return strings.TrimSpace(detail)
}
