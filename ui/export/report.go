package export

import (
	"context"
	"io"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
)

// Of one table, a report shows the first rows at once, and more on a click. The command behind it gives all.
const (
	mostUnfoldedRows = 24
	mostReportRows   = 200
)

// Report is several answers in one document.
type Report struct {
	Title, Summary string
	Parts          []Part
}

// Part is one section of a report. It has an answer, some facts, or only a caption that says why not.
type Part struct {
	Title, Caption string
	Result         *view.Result
	Facts          []model.Fact
	// WithDatasetCaveats adds those that hold for all of the answer's dataset.
	WithDatasetCaveats bool
	Command            string
}

// caveats lists what a reader of the part's answer should know.
func (p Part) caveats() []string {
	own, study := messagesOf(p.Result.Footnotes()), p.Result.Study
	if p.WithDatasetCaveats {
		return slices.Concat(own, messagesOf(study.Notes()), study.About().Caveats)
	}
	return own
}

// sources lists where the answers come from, each once.
func (r Report) sources() (sources []string) {
	for _, part := range r.Parts {
		if part.Result != nil && !slices.Contains(sources, part.Result.Source()) {
			sources = append(sources, part.Result.Source())
		}
	}
	return sources
}

// HoldsReport reports whether WriteReport can be used.
func (f Format) HoldsReport() bool { return f.report != nil }

// WriteReport writes a report as Write does an answer.
func (f Format) WriteReport(ctx context.Context, w io.Writer, r Report, o Options) error {
	return view.Guard("report", func() error {
		return writeTo(ctx, w, func(out *output) { f.report(out, r, o) })
	})
}

// rowsLeftOut words what a table has beyond some rows.
func rowsLeftOut(count int) string {
	return "Not shown: " + model.Plural(count, "more row") + ". The command below gives them all."
}
