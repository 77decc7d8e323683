package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
)

// Separator stands between the parts of a label or of the context line.
const Separator = " · "

// contextLine is how a view departs from the usual line of context.
type contextLine struct {
	// constants are the dimensions in which all the rows agree, and said which of them to name.
	constants []*model.Column
	said      constantsSaid
	// filterUnused is set when the answer does not depend on the filter.
	filterUnused bool
	// targetIsSubject is set when the view is about the target, which then also goes along into its runs.
	targetIsSubject bool
	// count, if set, stands in place of the count of rows.
	count string
}

type constantsSaid uint8

const (
	// mainConstants leaves out a tool's minor settings, which would crowd out the rest.
	mainConstants constantsSaid = iota
	allConstants
	noConstants
)

// constants puts the dimensions that the filter fixed before those that never vary.
func constants(study *analysis.Study, rows []int32) []*model.Column {
	if len(rows) == 0 {
		return nil
	}
	fixed := model.Keep(study.WithRole(metric.Dimension), func(c *model.Column) bool {
		return c.Has(rows[0]) && !c.Varies(rows)
	})
	chosen := model.Keep(fixed, func(c *model.Column) bool { return len(rows) < study.Rows() && c.Varies(study.All()) })
	return append(chosen, model.Without(fixed, chosen...)...)
}

// Context words what the result shows: the view, its subject, the filter and the target.
func (r *Result) Context() figure.Text {
	text := figure.Say(figure.Accent, r.label())
	add := func(tone figure.Tone, part string) {
		if part != "" {
			text = text.Then(figure.Dim, Separator).Then(tone, part)
		}
	}
	add(figure.Plain, r.Subject)
	if !r.context.filterUnused {
		add(figure.Accent, r.Spec.Get(Where))
	}
	if len(r.Objective.Limits) > 0 && !r.context.targetIsSubject {
		add(figure.Dim, "target "+r.Spec.Get(targetOption))
	}
	return text
}

// label names the view, or its variant.
func (r *Result) label() string {
	for _, choice := range r.Definition.Choices() {
		if r.Spec.Shows(choice) {
			return choice.Label
		}
	}
	return string(r.Spec.Kind)
}

// Constants words the dimensions that are the same throughout, and that the filter does not state.
// They continue the context for as long as there is room.
func (r *Result) Constants() []string {
	if r.context.said == noConstants {
		return nil
	}
	terms := strings.Fields(r.Spec.Get(Where))
	var phrases []string
	for _, c := range r.context.constants {
		isMinor := c.Meaning() == "" && c.Levels().Len() == 1
		switch {
		case isMinor && r.context.said == mainConstants:
		case slices.Contains(terms, filter.Equal(c, r.Rows[0])) || slices.Contains(terms, c.Phrase(r.Rows[0])):
		case c.Meaning() == "" || c.Name() == metric.Tool:
			phrases = append(phrases, c.Name()+"="+c.Label(r.Rows[0]))
		default:
			phrases = append(phrases, c.Phrase(r.Rows[0]))
		}
	}
	return phrases
}

// Count words how many of the dataset's rows are selected.
// It also says how many the user has excluded.
func (r *Result) Count() string {
	if excluded := r.Study.Excluded().Count(); excluded > 0 {
		return fmt.Sprintf("%s, %d excluded", r.selectedCount(), excluded)
	}
	return r.selectedCount()
}

func (r *Result) selectedCount() string {
	if r.context.count != "" {
		return r.context.count
	}
	if len(r.Rows) == r.Study.Rows() {
		return model.Plural(r.Study.Rows(), r.Study.Noun())
	}
	return fmt.Sprintf("%d/%d %ss", len(r.Rows), r.Study.Rows(), r.Study.Noun())
}

// FullContext is the whole context on one line, from the dataset's name to the count.
func (r *Result) FullContext() string {
	name := r.Study.Name()
	if r.Study.BuiltIn() {
		name += " (built-in)"
	}
	if r.Study.IsSummary() {
		name += " (" + SummaryWord + ")"
	}
	parts := slices.Concat([]string{name, r.Context().String()}, r.Constants(), []string{r.Count()})
	if r.isMonitor() {
		parts = parts[1:]
	}
	return strings.Join(parts, Separator)
}
