package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Excluded is the runs that the user has left out.
const Excluded Kind = "excluded"

const (
	excludedCode = "excluded"
	// exclusionDetailLines holds a title, a filter of two lines, a reason and a file.
	exclusionDetailLines = 5
)

var excludedView = Definition{
	Name: Excluded,
	Help: Help{
		Short:    "The runs that are left out, and why",
		Long:     "Lists what --exclude and sweepscope.yaml leave out of every other view.",
		Examples: "sweepscope excluded results/ --exclude c=1 --reason 'the server was cold'",
	},
	Key: Key{
		Names: "X", Help: "excluded: which runs are left out?", Hint: "excluded", Rank: 4,
		HintFor: func(d *model.Dataset) bool { return d.Excluded() != nil },
	},
	About:        "which runs are left out?",
	Options:      []Option{Where},
	Remedies:     []Hint{{"esc", "go back; - there excludes what the cursor is on"}},
	YieldsToPath: true,
	NeedsNoRuns:  true,
	Build:        buildExcluded,
}

// ExcludedNotes says how many runs are left out of a dataset, and why, if any are.
func ExcludedNotes(d *model.Dataset) []model.Note {
	excluded := d.Excluded()
	if excluded == nil {
		return nil
	}
	var grounds []string
	for _, one := range excluded.By() {
		ground := model.Excerpt(one.Subject)
		if one.Reason != "" {
			ground += " (" + one.Reason + ")"
		}
		grounds = append(grounds, ground)
	}
	count := model.Plural(excluded.Count(), d.Noun())
	message := fmt.Sprintf("%s of %s excluded: %s", count, d.Name(), model.List(grounds))
	return []model.Note{{Code: excludedCode, Message: message}}
}

// countExcluded gives any answer a note and a field of its summary, where runs are left out.
func (r *Result) countExcluded() {
	count, summary := r.Study.Excluded().Count(), r.Summary
	if count > 0 {
		r.Notes = append(r.Notes, ExcludedNotes(r.Study.Dataset)...)
		r.Summary = func() []Entry { return append(summary(), NumberEntry(excludedCode, count)) }
	}
}

// exclusionList is a row for each run that is left out.
type exclusionList struct {
	runs       *model.Dataset
	exclusions []model.Exclusion
	rows       []int32
}

func buildExcluded(_ context.Context, r *Result) (_ Body, err error) {
	excluded := r.Study.Excluded()
	r.context.said = noConstants
	if excluded == nil {
		r.Empty = fmt.Sprintf("No %s of %s is excluded", r.Study.Noun(), r.Study.Name())
		return Body{Summary: func() []Entry { return []Entry{NumberEntry(excludedCode, 0)} }}, nil
	}
	l := exclusionList{runs: excluded.Runs(), exclusions: excluded.By()}
	if l.rows, err = filter.Select(l.runs, r.Spec.Get(Where)); err != nil {
		return Body{}, err
	}
	r.Subject = "left out of every view"
	count := model.Plural(excluded.Count(), r.Study.Noun())
	r.Headline = count + " excluded, by " + model.Plural(len(l.exclusions), "filter")
	if len(l.rows) == 0 {
		r.Empty = fmt.Sprintf("No excluded %s passes the filter %s", r.Study.Noun(), r.Spec.Get(Where))
	}
	return Body{Records: l.records, Scene: func() *figure.Scene { return l.scene(r.Study) }}, nil
}

// by lists the exclusions of the run in a row of the list.
func (l exclusionList) by(row int) (corrections []model.Correction) {
	for _, one := range l.exclusions {
		if _, found := slices.BinarySearch(one.Rows, l.rows[row]); found {
			corrections = append(corrections, one.Correction)
		}
	}
	return corrections
}

func (l exclusionList) joined(row int, part func(model.Correction) string) string {
	var parts []string
	for _, c := range l.by(row) {
		parts = append(parts, part(c))
	}
	return joinClauses(parts...)
}

func (l exclusionList) filters(row int) string {
	return l.joined(row, func(c model.Correction) string { return c.Subject })
}

func (l exclusionList) reasons(row int) string {
	return l.joined(row, func(c model.Correction) string { return c.Reason })
}

func (l exclusionList) records() Records {
	rows := Fields(len(l.rows))
	return recordsOf(shownColumns(l.runs), l.rows, rows.Text("excluded_by", l.filters), rows.Text("reason", l.reasons))
}

func (l exclusionList) scene(kept *analysis.Study) *figure.Scene {
	listing := l.listing(kept)
	return &figure.Scene{
		Rows: len(l.rows),
		Select: func(p figure.Place) figure.Selection {
			return figure.Selection{
				Corrections: l.by(p.Row), Excluded: l.rows[p.Row : p.Row+1], Notes: l.details(p.Row),
			}
		},
		Arrange: func(room figure.Room, cursor figure.Place) figure.Layout {
			if !showsDetails(room) {
				return withListingKey(listing)
			}
			return figure.Layout{Main: withDetails(listing, "excluded", l.details(cursor.Row), exclusionDetailLines)}
		},
	}
}

// listing names each run by the settings that tell apart the runs that are kept, or those that are not.
func (l exclusionList) listing(kept *analysis.Study) *figure.Listing {
	names := model.Names(slices.Concat(
		kept.Identity(kept.All()), analysis.NewStudy(l.runs).Identity(l.rows)))
	labels := model.Keep(l.runs.Columns(), func(c *model.Column) bool { return slices.Contains(names, c.Name()) })
	run := textColumn(l.runs.Noun(), func(row int) string {
		return cmp.Or(model.Phrases(labels, l.rows[row], ", "), l.runs.Column(metric.Source).Text(l.rows[row]))
	})
	run.Priority, run.Long, run.Enough = figure.Label, figure.Name, enoughForPath
	columns := []figure.Column{run}
	if c := leadingMetric(l.runs, l.rows); c != nil {
		value := func(row int) figure.Cell { return figure.Words(figure.Plain, unit.Number(c.Number(l.rows[row]))) }
		header := strings.TrimSpace(c.Title() + " " + unitBeside(c, c.Unit()))
		columns = append(columns, figure.Column{Header: header, Numeric: true, Priority: figure.Pinned, Cell: value})
	}
	why := reasonColumn(func(row int) string { return cmp.Or(l.reasons(row), l.filters(row)) })
	why.Enough = enoughForName
	return &figure.Listing{Table: figure.Table{Rows: len(l.rows), Columns: append(columns, why)}}
}

func (l exclusionList) details(row int) []model.Note {
	file := l.runs.Column(metric.Source).Text(l.rows[row])
	if strings.Contains(l.filters(row), file) {
		file = ""
	}
	return slices.DeleteFunc([]model.Note{
		{Code: "filter", Message: l.filters(row)},
		{Code: "reason", Message: l.reasons(row)},
		{Code: "file", Message: file},
	}, func(detail model.Note) bool { return detail.Message == "" })
}
