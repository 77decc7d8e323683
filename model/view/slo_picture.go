package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
)

// mostPicturedExplanations is the most series whose late passes a picture words.
const mostPicturedExplanations = 4

// picture is each metric of the target against the load, over the table.
func (f *capacityFigures) picture() figure.Stack {
	stack := figure.Stacked(f.rows, figure.MarkKey{Of: f.rows})
	if panels := f.limitPanels(); len(panels.Plots) > 0 {
		stack = slices.Insert(stack, 0, figure.Pane{Figure: panels})
	}
	var sentences []string
	if slices.ContainsFunc(f.series, func(c analysis.Capacity) bool { return c.Load != nil && c.Blocker() == nil }) {
		sentences = append(sentences, "Where no limit is hit, the highest load tested still passes, and more may.")
	}
	late := model.Keep(f.series, func(c analysis.Capacity) bool { return len(c.LatePasses()) > 0 })
	for _, c := range late[:min(len(late), mostPicturedExplanations)] {
		name := cmp.Or(labelOf(f.labelsOf(c), c.Rows[0]), "the series")
		sentences = append(sentences, labelled(name, explainCapacity(c)))
	}
	if more := len(late) - mostPicturedExplanations; more > 0 {
		sentences = append(sentences, fmt.Sprintf("In %d more series, a pass follows a miss and is not counted.", more))
	}
	for _, sentence := range sentences {
		stack = append(stack, figure.Pane{Figure: figure.Paragraph{Tone: figure.Dim, Text: sentence}})
	}
	return stack
}

// limitPanels draws the first of the series that sweep the load, in the table's order.
func (f *capacityFigures) limitPanels() *figure.Panels {
	limited := model.Keep(f.r.limitColumns(), func(c *model.Column) bool { return !c.IsText() })
	var drawn []int
	var runs []int32
	for row, c := range f.series {
		isMeasured := slices.ContainsFunc(limited, func(m *model.Column) bool { return m.HasAny(c.Rows) })
		if c.Load != nil && c.Load == f.load && isMeasured && len(drawn) < figure.SeriesPerPicture {
			drawn, runs = append(drawn, row), append(runs, c.Rows...)
		}
	}
	panels := &figure.Panels{}
	if len(drawn) == 0 || !f.load.Varies(runs) {
		return panels
	}
	for _, c := range limited {
		if c.HasAny(runs) {
			panels.Plots = append(panels.Plots, f.plot(drawn, c))
		}
	}
	if len(drawn) < len(f.series) {
		panels.Remarks = []string{fmt.Sprintf("%d of %d series are drawn", len(drawn), len(f.series))}
	}
	return panels
}
