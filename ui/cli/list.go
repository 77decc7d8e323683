package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/view"
)

var listHelp = view.Help{
	Short:    "The datasets found",
	Long:     "Gives the name of each, which -d takes, with its count of rows and its format.",
	Examples: "sweepscope list results/\nsweepscope list -o json",
}

func (a *app) listCommand() *cobra.Command {
	cmd := a.command("list", listHelp, a.runList)
	a.addOptionFlags(cmd, view.Where)
	return cmd
}

func (a *app) runList(ctx context.Context, paths []string) error {
	s, err := a.open(ctx, paths, false)
	if err != nil {
		return err
	}
	defer s.close()
	if a.interactive {
		return a.explore(ctx, s, question{spec: a.spec}, nil)
	}
	return a.follow(ctx, s, func(studies []*analysis.Study) error { return a.printList(ctx, studies) })
}

func (a *app) printList(ctx context.Context, studies []*analysis.Study) error {
	if a.dataset != "" {
		study, err := chooseStudy(studies, a.dataset, view.Spec{})
		if err != nil {
			return err
		}
		studies = []*analysis.Study{study}
	}
	counts, err := countPassing(studies, a.spec.Get(view.Where))
	if err != nil {
		return err
	}
	notes := listNotes(studies)
	for _, note := range notes {
		a.tell(note.Message)
	}
	rows := view.Fields(len(studies))
	records := rows.Records(
		rows.Text("name", func(i int) string { return studies[i].Name() }),
		rows.Text("kind", func(i int) string { return string(studies[i].Kind()) }),
		model.NewNumbers(model.Info{Name: "rows", Role: metric.Provenance}, counts),
		rows.Text("format", func(i int) string { return studies[i].Format() }),
	)
	return a.format().WriteRecords(ctx, a.Stdout, records, a.printOptions(notes...))
}

// countPassing counts the rows that pass a filter. A dataset that lacks a column has none, unless all do.
func countPassing(studies []*analysis.Study, where string) ([]float64, error) {
	var counts []float64
	var lacks []error
	for _, study := range studies {
		rows, err := filter.Select(study.Dataset, where)
		if _, lacksColumn := errors.AsType[*model.UnknownColumnError](err); lacksColumn {
			lacks = append(lacks, err)
		} else if err != nil {
			return nil, err
		}
		counts = append(counts, float64(len(rows)))
	}
	if len(lacks) > 0 && len(lacks) == len(studies) {
		return nil, lacks[0]
	}
	return counts, nil
}

func listNotes(studies []*analysis.Study) []model.Note {
	var notes []model.Note
	for _, study := range studies {
		for _, note := range append(study.Notes(), view.ExcludedNotes(study.Dataset)...) {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	if len(studies) > 0 && studies[0].BuiltIn() {
		const message = "these are the built-in datasets, since no PATH was given"
		notes = append(notes, model.Note{Code: "built-in", Message: message})
	}
	return notes
}
