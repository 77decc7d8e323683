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

// This file writes the filters that name what the cursor is on, for a correction of those runs.

// mostListedValues is the most values of a column that such a filter names.
const mostListedValues = 40

// Scope is some runs around the selection that can be corrected together.
type Scope struct {
	// Name is run, cell, series or file.
	Name   string
	Runs   []int32
	Filter string
	// About says in brief which they are.
	About string
}

// Scopes lists the selection and the larger sets that it is in. No filter passes a run of the other datasets.
func (r *Result) Scopes(on figure.Selection, others []*model.Dataset) (scopes []Scope) {
	add := func(name string, runs []int32) {
		runs = slices.Sorted(slices.Values(runs))
		isKnown := slices.ContainsFunc(scopes, func(s Scope) bool { return slices.Equal(s.Runs, runs) })
		if len(runs) == 0 || isKnown || len(runs) == r.Study.Rows() && len(scopes) > 0 {
			return
		}
		text := FilterOf(r.Study.Dataset, runs, others)
		// Runs that agree in every column cannot be told apart, and the count says so.
		passed, _ := filter.Select(r.Study.Dataset, text)
		if text != "" {
			scopes = append(scopes, Scope{name, passed, text, r.wordScope(name, passed)})
		}
	}
	switch {
	case on.File != nil:
		add("file", on.Runs)
		return scopes
	case len(on.Runs) == 1:
		add(r.Study.Noun(), on.Runs)
	default:
		add("cell", on.Runs)
	}
	add("series", r.seriesOf(on))
	if source := r.Study.Column(metric.Source); source != nil && len(on.Runs) > 0 && !source.Varies(on.Runs) {
		add("file", model.Keep(r.Study.All(), func(row int32) bool {
			return source.Text(row) == source.Text(on.Runs[0])
		}))
	}
	return scopes
}

func (r *Result) wordScope(name string, runs []int32) string {
	if name == "file" {
		return r.Study.Column(metric.Source).Text(runs[0])
	}
	identity := r.Study.Identity(r.Study.All())
	return nameRun(model.Without(identity, model.Varying(identity, runs)...), runs[0])
}

func (r *Result) seriesOf(on figure.Selection) (runs []int32) {
	if on.Series != nil {
		return on.Series()
	}
	selected := map[int32]bool{}
	for _, row := range on.Runs {
		selected[row] = true
	}
	for _, series := range r.Study.Series(r.Rows) {
		if slices.ContainsFunc(series.Rows, func(row int32) bool { return selected[row] }) {
			runs = append(runs, series.Rows...)
		}
	}
	return runs
}

// FilterOf writes a filter that passes some runs, which are in ascending order. Several are named by
// their settings, so that it also passes their later repeats. One is named by its file, or by a figure.
func FilterOf(d *model.Dataset, runs []int32, others []*model.Dataset) string {
	w := filterWriter{data: d, runs: runs, others: others}
	source, _ := d.Find(metric.Source)
	if source != nil && !d.BuiltIn() && !source.Varies(runs) {
		w.add(source)
		if w.isExact() {
			return w.text()
		}
		if isFolder(d) && len(runs) > 1 {
			w.terms = nil
		}
	}
	all, dimensions := model.Sequence(d.Rows()), d.WithRole(metric.Dimension)
	for _, c := range dimensions {
		// Runs of another model or host may come later, though there are none now.
		namesSystem := c.Name() == metric.Model || c.Name() == metric.Host || c.Name() == metric.System
		if !c.Varies(runs) && (namesSystem && c.Has(runs[0]) || c.Varies(all) && w.narrows(c)) {
			w.add(c)
		}
	}
	figure := leadingMetric(d, runs)
	if len(runs) == 1 && figure.Has(runs[0]) {
		// A later run of the same settings is another run.
		w.add(figure)
	}
	for _, c := range slices.Concat(dimensions, []*model.Column{source}, d.WithRole(metric.Provenance), d.Metrics()) {
		if w.isExact() {
			break
		}
		if c != nil && len(analysis.Distinct(c, runs)) <= mostListedValues && w.narrows(c) {
			w.add(c)
		}
	}
	return w.text()
}

type filterWriter struct {
	data   *model.Dataset
	runs   []int32
	others []*model.Dataset
	terms  []string
}

func (w *filterWriter) text() string { return strings.Join(w.terms, " ") }

func (w *filterWriter) term(c *model.Column) string {
	return filter.Equal(c, analysis.Distinct(c, w.runs)...)
}

func (w *filterWriter) add(c *model.Column) {
	if !slices.Contains(w.terms, w.term(c)) {
		w.terms = append(w.terms, w.term(c))
	}
}

// passed counts the runs that a filter passes in all the datasets. One that lacks a column has none.
func (w *filterWriter) passed(text string) (count int) {
	for _, d := range append([]*model.Dataset{w.data}, w.others...) {
		rows, _ := filter.Select(d, text)
		count += len(rows)
	}
	return count
}

func (w *filterWriter) isExact() bool { return len(w.terms) > 0 && w.passed(w.text()) == len(w.runs) }

// narrows reports whether a column is worth a term: it is a standard setting, or leaves out more runs.
func (w *filterWriter) narrows(c *model.Column) bool {
	isStandard := c.Meaning() != "" && c.Role() == metric.Dimension && !c.Varies(w.runs) && c.States(w.runs[0])
	return isStandard || w.passed(fmt.Sprintf("%s %s", w.text(), w.term(c))) < w.passed(w.text())
}
