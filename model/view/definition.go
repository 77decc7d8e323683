// Package view turns a question about a dataset, a Spec, into its answer, a Result. Each view is a
// Definition, from which the commands, the explorer's keys and the help are made. The explorer,
// printing, export and SSH all go through Build.
package view

import (
	"context"
	"slices"
)

// Definitions lists the views in the order in which they are offered.
var Definitions = []Definition{
	pivotView,
	overviewView,
	chartView,
	tableView,
	sloView,
	compareView,
	effectsView,
	trendView,
	paretoView,
	checkView,
	columnsView,
	filesView,
	excludedView,
	showView,
}

// Kinds lists the names of the views.
var Kinds = func() []Kind {
	kinds := make([]Kind, len(Definitions))
	for i, d := range Definitions {
		kinds[i] = d.Name
	}
	return kinds
}()

// Kind is a view, named as its command is.
type Kind string

// Definition is all that there is to know about one view.
type Definition struct {
	Name Kind
	Help Help
	// Key opens the view in the explorer. A view with none is reached only by going into another.
	Key Key
	// About says, in the explorer's list of views, what this one answers.
	About string
	// Variants stand in that list in place of the view, and Key steps through them. Each is a value
	// of the option Variety.
	Variants []Variant
	Variety  Option

	// Options are the view's flags, in order, and its settings in the explorer.
	Options []Option
	// Actions are the keys that Build may Offer.
	Actions []Key
	// Remedies are the keys that can mend an empty answer.
	Remedies []Hint

	// ComparesPaths has several PATHs merged, so that one can be set against another.
	ComparesPaths bool
	// YieldsToPath is for a command that is younger than the first release. Alone on a command line,
	// its name is a PATH if there is such a path.
	YieldsToPath bool
	// NeedsNoRuns is for a view that has an answer even if no run passes the filter.
	NeedsNoRuns bool
	// FollowsTime is for a view that shows how figures changed, and so takes no runs of different times for repeats.
	FollowsTime bool

	// Build reads the options from the result's Spec, and answers for its Rows, which may be none.
	// It words the answer in the result, and fills in the defaults that it chose.
	Build func(ctx context.Context, r *Result) (Body, error)
}

// Help is the manual of a command. Examples has a command on each line.
type Help struct{ Short, Long, Examples string }

// Variant is one form of a view.
type Variant struct {
	Value string
	// Key chooses it in the explorer's list of views.
	Key, Label, About string
}

// openingView has the options that make sense before the view is known.
var openingView = Definition{Options: []Option{Where, targetOption}}

// DefinitionOf finds a view. The empty kind, and any unknown one, has no Build.
func DefinitionOf(kind Kind) Definition {
	i := slices.IndexFunc(Definitions, func(d Definition) bool { return d.Name == kind })
	switch {
	case i >= 0:
		return Definitions[i]
	case kind == Live:
		return liveView
	}
	return openingView
}

func (d Definition) option(matches func(Option) bool) (Option, bool) {
	i := slices.IndexFunc(d.Options, matches)
	if i < 0 {
		return Option{}, false
	}
	return d.Options[i], true
}

// OptionTaking finds the view's first option for a kind of value.
func (d Definition) OptionTaking(takes Takes) (Option, bool) {
	return d.option(func(o Option) bool { return o.Takes == takes })
}

// OptionNamed finds the view's option by its flag.
func (d Definition) OptionNamed(flag string) (Option, bool) {
	return d.option(func(o Option) bool { return o.Flag == flag })
}

// OptionFor finds the option that a key edits in this view.
func (d Definition) OptionFor(key Key) (Option, bool) {
	return d.option(func(o Option) bool { return o.Key.Names == key.Names })
}

// Choice is an entry of the explorer's list of views.
type Choice struct {
	Kind Kind
	Variant
}

// Choices lists the view's variants or, if it has none, the view itself.
func (d Definition) Choices() []Choice {
	if len(d.Variants) == 0 && d.Key.Names != "" {
		return []Choice{{d.Name, Variant{Key: d.Key.First(), Label: string(d.Name), About: d.About}}}
	}
	choices := make([]Choice, len(d.Variants))
	for i, variant := range d.Variants {
		choices[i] = Choice{d.Name, variant}
	}
	return choices
}

// After gives what the view's key leads to from a result, which may be nil: the view or, from one
// of its variants, the next.
func (d Definition) After(r *Result) Choice {
	if r == nil || r.Spec.Kind != d.Name || len(d.Variants) == 0 {
		return Choice{Kind: d.Name}
	}
	choices := d.Choices()
	return choices[(slices.IndexFunc(choices, r.Spec.Shows)+1)%len(choices)]
}
