package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/export"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// completionWait is how long a shell is kept waiting for the data behind a completion.
	completionWait     = 3 * time.Second
	maxCompletedValues = 200
)

// completer offers words for what has been typed, from the datasets that the command line names so far.
type completer func(studies []*analysis.Study, typed string) []string

func (a *app) completeWith(cmd *cobra.Command, flag string, directive cobra.ShellCompDirective, offer completer) {
	// Cobra keeps completions for good, which a server would pay for on every command.
	if a.client != nil {
		return
	}
	complete := func(cmd *cobra.Command, paths []string, typed string) ([]string, cobra.ShellCompDirective) {
		var offers []string
		for _, word := range offer(a.studiesToComplete(cmd, paths), typed) {
			if model.Printable(word) == word && !slices.Contains(offers, word) {
				offers = append(offers, word)
			}
		}
		return offers, directive | cobra.ShellCompDirectiveNoFileComp
	}
	// Registering fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, complete)
}

func (a *app) studiesToComplete(cmd *cobra.Command, paths []string) []*analysis.Study {
	ctx, cancel := context.WithTimeout(cmd.Context(), completionWait)
	defer cancel()
	a.watch = false
	a.PipedStdin = false
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == input.Stdin })
	s, err := a.open(ctx, paths, view.DefinitionOf(view.Kind(cmd.Name())).ComparesPaths)
	if err != nil {
		return nil
	}
	defer s.close()
	// What is not ready in time is not offered.
	snapshot, _ := s.feed.Loaded(ctx)
	return snapshot.Studies
}

func startingWith(typed string, words []string) []string {
	return model.Keep(words, func(word string) bool { return strings.HasPrefix(word, typed) })
}

func among(choices []string) completer {
	return func(_ []*analysis.Study, typed string) []string { return startingWith(typed, choices) }
}

func (a *app) completeSharedFlags(root *cobra.Command) {
	a.completeWith(root, "output", 0, among(export.Names()))
	a.completeWith(root, "glyphs", 0, among(theme.GlyphSets))
	for _, kind := range recipe.Kinds {
		a.completeWith(root, kind.Flag, cobra.ShellCompDirectiveNoSpace, completeCorrection(kind))
	}
	a.completeWith(root, "dataset", 0, func(studies []*analysis.Study, typed string) []string {
		return startingWith(typed, session.Names(studies))
	})
	a.completeWith(root, "view", 0, func(studies []*analysis.Study, typed string) []string {
		return startingWith(typed, a.savedViewNames(studies))
	})
}

func (a *app) completeOption(cmd *cobra.Command, option view.Option) {
	var directive cobra.ShellCompDirective
	if option.IsFilter() {
		directive = cobra.ShellCompDirectiveNoSpace
	}
	a.completeWith(cmd, option.Flag, directive, func(studies []*analysis.Study, typed string) []string {
		chosen, err := chooseStudy(studies, a.dataset, view.Spec{})
		if err == nil && a.dataset != "" {
			studies = []*analysis.Study{chosen}
		}
		offers := startingWith(typed, option.Choices)
		for _, study := range studies {
			offers = append(offers, a.offersFor(option, study.Dataset, typed)...)
		}
		return offers
	})
}

// offersFor completes the last item of a list, or the last term of a filter.
func (a *app) offersFor(option view.Option, d *model.Dataset, typed string) (offers []string) {
	item := strings.TrimLeft(typed[strings.LastIndexByte(typed, ',')+1:], "-")
	start, words := len(typed)-len(item), startingWith(item, model.Names(option.Offers(d)))
	switch {
	case option.IsFilter():
		start, words = filter.Complete(d, typed)
	case option.Takes == view.AValue:
		start = 0
		for _, value := range option.Values(d, a.spec, model.Sequence(d.Rows()), maxCompletedValues) {
			words = append(words, startingWith(typed, []string{value.Name})...)
		}
	}
	for _, word := range words {
		offers = append(offers, typed[:start]+word)
	}
	return offers
}

// completeCorrection offers a correction's subject, and then its choices.
func completeCorrection(kind recipe.Kind) completer {
	return func(studies []*analysis.Study, typed string) (offers []string) {
		if subject, _, hasSubject := strings.Cut(typed, "="); kind.Choices != nil && (hasSubject || !kind.IsPair) {
			if hasSubject {
				subject += "="
			} else {
				subject = ""
			}
			for _, choice := range kind.Choices {
				offers = append(offers, subject+choice)
			}
			return startingWith(typed, offers)
		}
		for _, study := range studies {
			start, words := recipe.Complete(study.Dataset, kind.Flag, typed)
			for _, word := range words {
				offers = append(offers, typed[:start]+word)
			}
		}
		return offers
	}
}
