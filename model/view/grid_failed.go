package view

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
)

// failedCell stands where a run gave no result.
var failedCell = figure.Cell{Text: figure.Say(figure.Bad, figure.FailedWord), Marks: figure.Failed}

// failedRuns lists the runs of all the failed cells.
func (g *grid) failedRuns() []int32 {
	var runs []int32
	for _, cell := range g.Failed {
		runs = append(runs, cell.Runs...)
	}
	return runs
}

// failedEntry lists the failed runs for a summary, each with the dimensions that it states itself.
func (g *grid) failedEntry() Entry {
	study := g.r.Study
	names := model.Without([]*model.Column{study.Column(metric.Failure), study.Column(metric.Source)}, nil)
	columns := append(slices.Clip(g.Dimensions()), model.Without(names, g.Dimensions()...)...)
	return Entry{Name: "failed", List: recordsOf(columns, g.failedRuns())}
}

// selectionAt gives the runs at a place, the failed ones last. Going into a lone failed run shows it.
func (f *gridFigures) selectionAt(p figure.Place) figure.Selection {
	sound, failed := f.selection(f.At(p.Row, p.Col)), f.FailedAt(p.Row, p.Col)
	sound.Series = func() []int32 { return f.runsOfRow(p.Row) }
	if len(failed) == 0 {
		return sound
	}
	selection := figure.Selection{Runs: slices.Concat(sound.Runs, failed), Series: sound.Series}
	if len(selection.Runs) > 1 {
		selection.Filter = func() string { return f.filterWithFailed(selection.Runs) }
	}
	return selection
}

func (g *grid) runsOfRow(row int) (runs []int32) {
	for _, cell := range g.Row(row) {
		runs = append(runs, cell.Runs...)
	}
	for column := range g.Heads {
		runs = append(runs, g.FailedAt(row, column)...)
	}
	return runs
}

// filterWithFailed allows for failed runs that state fewer dimensions than the others of their cell.
func (f *gridFigures) filterWithFailed(runs []int32) string {
	terms := []string{f.r.Spec.Get(Where)}
	for _, c := range model.Varying(f.Dimensions(), f.r.Rows) {
		terms = append(terms, filter.Equal(c, analysis.Distinct(c, runs)...))
	}
	if f.r.Study.Failed(runs[0]) {
		terms = append(terms, metric.Failure+"=*")
	}
	return filter.And(terms...)
}

// failedMark gives the mark of a place at which a run failed, or none.
func (f *gridFigures) failedMark(row, col int) figure.Marks {
	return figure.Failed.If(len(f.FailedAt(row, col)) > 0)
}

func (g *grid) wordFailure(run int32) string {
	return "failed (" + model.Excerpt(g.r.Study.Failure(run)) + ")"
}
