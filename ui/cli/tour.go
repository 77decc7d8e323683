package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweepscope/sweepscope/data/scrape"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
)

var tourHelp = view.Help{
	Short: "Step through captioned views",
	Long: "With no PATH, tours the built-in datasets. With a PATH or --saved, plays saved views, which w\n" +
		"in the explorer makes.",
	Examples: "sweepscope tour",
}

func (a *app) tourCommand() *cobra.Command {
	cmd := a.command("tour", tourHelp, a.runTour)
	where := view.Where
	where.Help = "has no effect, since each step has its own `FILTER`"
	a.addOptionFlags(cmd, where)
	if a.client == nil {
		cmd.Flags().BoolVar(&a.saved, "saved", false, "play your saved views")
	}
	return cmd
}

func (a *app) runTour(ctx context.Context, paths []string) error {
	if a.spec.Get(view.Where) != "" || a.dataset != "" {
		a.tell("-w and -d have no effect on a tour, since each step has its own; report --saved takes them")
	}
	s, snapshot, steps, err := a.openSteps(ctx, paths)
	if err != nil {
		return err
	}
	defer s.close()
	isLive := func(q model.Question) bool { return view.Kind(q.Command) == view.Live }
	explores := a.Width > 0 && a.output == ""
	if explores && slices.ContainsFunc(steps, isLive) && snapshot.Studies[0].BuiltIn() {
		playing, stop := context.WithCancel(ctx)
		defer stop()
		s.servers = demoServers(playing, false)
	}
	switch {
	case len(steps) == 0:
		return errors.New("there are no saved views of this data to play; w in the explorer saves one")
	case explores:
		return a.explore(ctx, s, question{}, steps)
	}
	return a.printTour(ctx, steps, snapshot)
}

// openSteps loads the PATHs or, for --saved with none, those of the first saved view, and gives the
// stored views of them. The caller closes what was opened, unless there is an error.
func (a *app) openSteps(
	ctx context.Context, paths []string,
) (s *opened, snapshot session.Snapshot, steps []model.Question, _ error) {
	own, err := a.ownViews()
	if err != nil && (a.saved || len(paths) > 0) {
		return nil, snapshot, nil, err
	}
	if a.saved && len(paths) == 0 && len(own) > 0 {
		paths = own[0].Paths
		a.merge = a.merge || slices.Contains(own[0].Reading, mergeFlag)
	}
	// The file has been read once already.
	own, _ = a.viewsFor(paths)
	if s, err = a.open(ctx, paths, false); err != nil {
		return nil, snapshot, nil, err
	}
	if snapshot, err = s.loaded(ctx); err == nil {
		steps, err = a.tourSteps(snapshot.Studies, own)
	}
	if err != nil {
		s.close()
	}
	return s, snapshot, steps, err
}

// tourSteps gives the tour of the built-in datasets, or the saved views of the data.
func (a *app) tourSteps(studies []*analysis.Study, own []model.Question) ([]model.Question, error) {
	if !a.saved && len(studies) > 0 && studies[0].BuiltIn() {
		return session.Tour()
	}
	steps := describedViews(studies)
	for _, q := range own {
		if q.Dataset == "" || slices.Contains(session.Names(studies), q.Dataset) {
			steps = append(steps, q)
		}
	}
	return steps, nil
}

// printTour prints each step under its caption.
func (a *app) printTour(ctx context.Context, steps []model.Question, snapshot session.Snapshot) error {
	if !a.format().HoldsSteps() {
		return errors.New("a tour prints as text or md; report --saved makes a page of saved views")
	}
	for i, step := range steps {
		// Stored views were checked when their file was read.
		spec, _ := view.FromQuestion(step)
		r, _, err := answerStep(ctx, step, spec, snapshot)
		if err != nil {
			return err
		}
		title := fmt.Sprintf("%d/%d %s", i+1, len(steps), step.Name)
		if err := a.format().WriteStep(ctx, a.Stdout, title, step.Caption, r, a.printOptions()); err != nil {
			return err
		}
	}
	return nil
}

// answerStep answers a question on the data of a stored view, and gives the corrections that this is under.
func answerStep(
	ctx context.Context, step model.Question, spec view.Spec, snapshot session.Snapshot,
) (*view.Result, []model.Correction, error) {
	carried := recipe.New(recipe.OfView(step)...)
	corrections := recipe.New(snapshot.Corrections()...).Over(carried).Corrections
	corrected, err := under(ctx, snapshot, corrections)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", step.Name, err)
	}
	study, err := chooseStudy(corrected.Studies, step.Dataset, spec)
	if err != nil {
		return nil, nil, err
	}
	build := view.Build
	if spec.Kind == view.Live && study.BuiltIn() {
		build = buildDemo
	}
	r, err := build(ctx, study, spec)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", step.Name, err)
	}
	return r, corrections, nil
}

// buildDemo answers about the simulated server, as it is when the simulation opens.
func buildDemo(ctx context.Context, study *analysis.Study, spec view.Spec) (*view.Result, error) {
	board, err := scrape.Demo(ctx, true).Settled(ctx)
	if err != nil {
		return nil, err
	}
	return view.BuildLive(ctx, study, spec, view.Watch{Board: board}, nil)
}
