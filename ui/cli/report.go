package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/export"
)

const reportName = "report"

var reportHelp = view.Help{
	Short: "One page to hand to someone else",
	Long: "Writes what was run, the overview, capacity under the target, the comparison where there is one, and\n" +
		"what not to trust, each with its command. Several PATHs are compared, with the first as the base.\n" +
		"The page is HTML that loads nothing; -o md is for a pull request.",
	Examples: `sweepscope report results/ --target 'ttft.p99<=2s' > report.html
sweepscope report old/ new/ -o md`,
}

// reportFlags are the options that a report takes, by the view that it passes them on to.
var reportFlags = []struct {
	kind  view.Kind
	flags []string
}{
	{view.SLO, []string{"where", "target", "demand", "max-errors"}},
	{view.Compare, []string{"by", "base", "ignore"}},
	{view.Overview, []string{"metric", "x", "series", "pin"}},
}

func (a *app) reportCommand() *cobra.Command {
	cmd := a.command(reportName, reportHelp, a.runReport)
	for _, taken := range reportFlags {
		for _, flag := range taken.flags {
			option, _ := view.DefinitionOf(taken.kind).OptionNamed(flag)
			a.addOptionFlags(cmd, option)
		}
	}
	cmd.Flags().BoolVar(&a.saved, "saved", false, "make the report from your saved views and their captions")
	return cmd
}

// asking gives the command line's question for one view.
func (a *app) asking(kind view.Kind) view.Spec {
	spec := a.spec
	spec.Kind = kind
	return spec
}

func (a *app) runReport(ctx context.Context, paths []string) error {
	format, err := a.reportFormat()
	for _, taken := range reportFlags {
		err = cmp.Or(err, a.asking(taken.kind).Validate())
	}
	if err != nil {
		return err
	}
	if a.saved {
		return a.reportSaved(ctx, format, paths)
	}
	s, err := a.open(ctx, paths, true)
	if err != nil {
		return err
	}
	defer s.close()
	return a.follow(ctx, s, func(studies []*analysis.Study) error {
		report, err := a.standardReport(ctx, s, studies)
		if err != nil {
			return err
		}
		return format.WriteReport(ctx, a.Stdout, report, a.printOptions())
	})
}

// reportFormat is HTML, unless nobody asked for that on a terminal.
func (a *app) reportFormat() (export.Format, error) {
	switch {
	case a.interactive || a.savedView != "":
		return export.Format{}, errors.New("a report takes no -i or --view; --saved makes it of the saved views")
	case a.output == "" && a.Width > 0:
		a.tell("this is the report in Markdown; for the page, add > report.html")
		return export.Markdown, nil
	case a.output == "":
		return export.HTML, nil
	case !a.format().HoldsReport():
		return export.Format{}, fmt.Errorf("a report is written as html or md, not %s", a.output)
	}
	return a.format(), nil
}

func (a *app) standardReport(ctx context.Context, s *opened, studies []*analysis.Study) (export.Report, error) {
	study, err := chooseStudy(studies, a.dataset, a.asking(view.Overview))
	if err != nil {
		return export.Report{}, err
	}
	a.introduce(study, a.origin(study, studies))
	comparing := s.merged() || !slices.Equal(a.asking(view.Compare).Flags(), a.asking(view.Check).Flags())
	question := a.reportQuestion(study, comparing)
	command := func(kind view.Kind) string {
		return a.commandFor(s, study, kind, question, len(studies), s.corrections)
	}
	overview, capacity := export.Part{Title: "Overview"}, export.Part{Title: "Capacity"}
	comparison, doubts := export.Part{Title: "Comparison"}, export.Part{Title: "What not to trust"}
	for _, one := range []struct {
		kind view.Kind
		part *export.Part
	}{{view.Overview, &overview}, {view.SLO, &capacity}, {view.Compare, &comparison}, {view.Check, &doubts}} {
		question.Kind = one.kind
		one.part.Result, err = view.Build(ctx, study, question)
		switch {
		case errors.Is(err, view.ErrNoDefaultTarget):
			one.part.Caption = "Not judged: " + err.Error() + "."
		case err != nil:
			return export.Report{}, err
		default:
			one.part.Command = command(one.kind)
		}
	}
	doubts.WithDatasetCaveats = true
	setup := export.Part{Title: "What was run", Facts: doubts.Result.Setup(), Command: command(view.Table)}
	others := model.Keep(session.Names(studies), func(name string) bool { return name != study.Name() })
	if len(others) > 0 && !study.BuiltIn() {
		setup.Facts = append(setup.Facts, model.Fact{Name: "not in this report", Value: model.List(others)})
	}
	parts := []export.Part{setup, overview, capacity}
	// Where a comparison was asked for, the reader is told why there is none.
	if comparing || comparison.Result.AddsTo(overview.Result) {
		parts = append(parts, comparison)
	}
	title := cmp.Or(study.About().Title, study.Name())
	return export.Report{Title: title, Summary: study.About().Summary, Parts: append(parts, doubts)}, nil
}

// reportQuestion takes from a dataset's opening view what the command line leaves unsaid: what is
// compared and, where it holds studies that must stay apart, the filter.
func (a *app) reportQuestion(study *analysis.Study, comparing bool) view.Spec {
	question, opening := a.spec, view.Opening(study.Dataset)
	if !comparing {
		question = question.Comparing(opening)
	}
	if question.Get(view.Where) == "" && len(study.Apart()) > 0 {
		question = question.With(view.Where, opening.Get(view.Where))
	}
	return question
}

func (a *app) reportSaved(ctx context.Context, format export.Format, paths []string) error {
	s, snapshot, steps, err := a.openSteps(ctx, paths)
	if err != nil {
		return err
	}
	defer s.close()
	if a.dataset != "" {
		study, err := session.Find(snapshot.Studies, a.dataset)
		if err != nil {
			return err
		}
		isOfAnother := func(q model.Question) bool { return q.Dataset != "" && q.Dataset != study.Name() }
		steps = slices.DeleteFunc(steps, isOfAnother)
		for i := range steps {
			steps[i].Dataset = study.Name()
		}
	}
	if len(steps) == 0 {
		return errors.New("there are no saved views of this data; w in the explorer saves one")
	}
	report, err := a.savedReport(ctx, s, steps, snapshot)
	if err != nil {
		return err
	}
	return format.WriteReport(ctx, a.Stdout, report, a.printOptions())
}

// savedReport has a part for each stored view. The command line narrows its filter, and replaces its
// other settings.
func (a *app) savedReport(
	ctx context.Context, s *opened, steps []model.Question, snapshot session.Snapshot,
) (report export.Report, _ error) {
	var names []string
	for _, step := range steps {
		// Stored views were checked when their file was read.
		stored, _ := view.FromQuestion(step)
		where := filter.And(stored.Get(view.Where), a.spec.Get(view.Where))
		spec := a.spec.Over(stored.Ungated()).With(view.Where, where)
		r, corrections, err := answerStep(ctx, step, spec, snapshot)
		if err != nil {
			return report, err
		}
		isFirst := !slices.Contains(names, r.Study.Name())
		if isFirst {
			names = append(names, r.Study.Name())
			report.Title, report.Summary = r.Study.About().Title, r.Study.About().Summary
		}
		report.Parts = append(report.Parts, export.Part{
			Title: step.Name, Caption: r.Fill(step.Caption), Result: r, WithDatasetCaveats: isFirst,
			Command: a.commandFor(s, r.Study, r.Spec.Kind, spec, len(snapshot.Studies), corrections),
		})
	}
	if len(names) > 1 || report.Title == "" {
		report.Title, report.Summary = model.List(names), ""
	}
	return report, nil
}
