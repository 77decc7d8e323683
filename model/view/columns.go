package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Columns is what each column was taken for, and why.
const Columns Kind = "columns"

const (
	// columnDetailLines holds a title, and a line for each detail.
	columnDetailLines = 7
	// maxNamedValues is the most values of a setting that are listed.
	maxNamedValues = 6
	// The list shows so many values of a column, in so many letters, and draws so many runs.
	sampledValues   = 3
	enoughForValues = 14
	trendRuns       = 12
)

var columnsView = Definition{
	Name: Columns,
	Help: Help{
		Short: "What each column was taken for, and why",
		Long: "Gives each column's role, unit and header in the source, with the reason, and whether the format,\n" +
			"the user, the evidence or a guess decided. --as, --role, --better and --hide overrule it.",
		Examples: `sweepscope columns results.csv
sweepscope columns results/ -o json`,
	},
	Key: Key{
		Names: "C", Help: "columns: what was each taken for?", Hint: "guesses", Rank: 9, HintFor: hasGuesses,
	},
	About:        "what was each column taken for?",
	Options:      []Option{Where},
	YieldsToPath: true,
	NeedsNoRuns:  true,
	Build:        buildColumns,
}

func isGuessed(c *model.Column) bool { return c.Why().By() == model.ByGuess }

func hasGuesses(d *model.Dataset) bool { return slices.ContainsFunc(d.Columns(), isGuessed) }

// columnList is a row for each column of the dataset.
type columnList struct {
	r                *Result
	columns, guessed []*model.Column
}

func buildColumns(_ context.Context, r *Result) (Body, error) {
	l := &columnList{r: r, columns: r.Study.Columns()}
	l.guessed = model.Keep(l.columns, isGuessed)
	r.Subject = "what each was taken for"
	r.Headline = l.headline()
	r.context.said = noConstants
	if len(l.columns) == 0 {
		r.Empty = r.Study.Name() + " has no columns"
	}
	return Body{Records: l.records, Summary: l.summary, Scene: l.scene}, nil
}

func (l *columnList) headline() string {
	var counts []string
	for _, role := range []metric.Role{metric.Dimension, metric.Measure, metric.Provenance} {
		count := len(l.r.Study.WithRole(role))
		switch {
		case count == 0:
		case role == metric.Provenance:
			counts = append(counts, fmt.Sprintf("%d of %s", count, role))
		default:
			counts = append(counts, model.Plural(count, string(role)))
		}
	}
	roles := labelled(model.Plural(len(l.columns), "column"), strings.Join(counts, ", "))
	switch len(l.guessed) {
	case 0:
		return roles + "; none is a guess"
	case 1:
		return roles + "; 1 is a guess"
	}
	return fmt.Sprintf("%s; %d are guesses", roles, len(l.guessed))
}

func (l *columnList) records() Records {
	rows := Fields(len(l.columns))
	field := func(name string, value func(*model.Column) string) *model.Column {
		return rows.Text(name, func(i int) string { return value(l.columns[i]) })
	}
	return rows.Records(
		field("name", (*model.Column).Name),
		field("role", func(c *model.Column) string { return string(c.Role()) }),
		field("unit", func(c *model.Column) string { return c.Unit().Symbol }),
		field("header", (*model.Column).Header),
		field("reason", func(c *model.Column) string { return c.Why().Reason() }),
		field("decided_by", func(c *model.Column) string { return string(c.Why().By()) }),
	)
}

func (l *columnList) summary() []Entry {
	return []Entry{NumberEntry("columns", len(l.columns)), NumberEntry("guesses", len(l.guessed))}
}

func (l *columnList) scene() *figure.Scene {
	columns := slices.Concat(l.guessed, model.Without(l.columns, l.guessed...))
	printed := l.listing(columns)
	listing := l.withValues(printed, columns)
	// Details go through all of a column's values, so they are kept.
	details := make([][]model.Note, len(columns))
	detailsOf := func(row int) []model.Note {
		if details[row] == nil {
			details[row] = l.details(columns[row])
		}
		return details[row]
	}
	return &figure.Scene{
		Rows:   len(columns),
		RowKey: func(row int) string { return columns[row].Name() },
		Select: func(p figure.Place) figure.Selection {
			return figure.Selection{Column: columns[p.Row], Notes: detailsOf(p.Row)}
		},
		Arrange: func(room figure.Room, cursor figure.Place) figure.Layout {
			if room.Medium != figure.Screen {
				return withListingKey(printed)
			}
			if !showsDetails(room) {
				return withListingKey(listing)
			}
			title := columns[cursor.Row].Name()
			return figure.Layout{Main: withDetails(listing, title, detailsOf(cursor.Row), columnDetailLines)}
		},
	}
}

func (l *columnList) listing(columns []*model.Column) *figure.Listing {
	name := func(row int) figure.Cell {
		cell := figure.Words(figure.Plain, columns[row].Name())
		cell.Marks = figure.Guessed.If(isGuessed(columns[row]))
		return cell
	}
	load := l.r.Study.Shape(l.r.Rows).Load
	role := func(row int) figure.Cell {
		switch c := columns[row]; {
		case c.IsHidden():
			return figure.Words(figure.Dim, "hidden")
		case c == load:
			return figure.Words(figure.Accent, recipe.Load)
		default:
			return figure.Words(figure.Plain, string(c.Role()))
		}
	}
	symbol := func(row int) figure.Cell { return figure.Words(figure.Plain, columns[row].Unit().Symbol) }
	header := func(row int) figure.Cell {
		c := columns[row]
		if c.Header() == c.Name() {
			return figure.Cell{}
		}
		return figure.Words(figure.Dim, c.Header())
	}
	return &figure.Listing{Table: figure.Table{Rows: len(columns), Columns: []figure.Column{
		{Header: "column", Priority: figure.Label, Long: figure.Name, Enough: enoughForName, Cell: name},
		{Header: "role", Priority: figure.Pinned, Cell: role},
		{Header: "unit", Priority: figure.Pinned, Cell: symbol},
		{Header: "in the source", Priority: figure.Useful, Long: figure.Name, Enough: enoughForName, Cell: header},
		deciderColumn(func(row int) model.Decider { return columns[row].Why().By() }),
		reasonColumn(func(row int) string { return columns[row].Why().Reason() }),
	}}}
}

// withValues is the listing for a screen, where each reason is a row away and the values say more.
func (l *columnList) withValues(printed *figure.Listing, columns []*model.Column) *figure.Listing {
	// A correction is about the whole column, whatever the filter.
	rows := l.r.Study.Sound(model.Sequence(min(l.r.Study.Rows(), sampledRows)))
	values := textColumn("values", func(row int) string { return firstValues(columns[row], rows) })
	values.Priority, values.Long, values.Enough = figure.Wanted, figure.Sentence, enoughForValues
	trend := figure.Column{Header: "by run", Priority: figure.Spare}
	trend.Trend = func(row int) figure.Trend { return trendOf(columns[row], rows) }
	listing := &figure.Listing{Table: figure.Table{Rows: printed.Rows}}
	for _, column := range printed.Columns {
		switch {
		case column.Long == figure.Sentence:
			column.Priority = figure.Useful
		case column.Long == figure.Name && column.Priority != figure.Label:
			column.Priority, column.Enough = figure.Wanted, enoughForValues
			listing.Columns = append(listing.Columns, column, values)
			column = trend
		}
		listing.Columns = append(listing.Columns, column)
	}
	return listing
}

// firstValues gives the first few different values among some rows.
func firstValues(c *model.Column, rows []int32) string {
	var labels []string
	for _, row := range rows {
		label := model.Excerpt(c.Label(row))
		if !c.States(row) || slices.Contains(labels, label) {
			continue
		}
		if len(labels) == sampledValues {
			return strings.Join(labels, ", ") + ", …"
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, ", ")
}

// trendOf draws a metric over the first runs, and nothing of any other column.
func trendOf(c *model.Column, rows []int32) (trend figure.Trend) {
	if c.Role() != metric.Measure {
		return trend
	}
	values := c.Values(nil, rows)
	trend.Values = values[:min(len(values), trendRuns)]
	trend.Top = analysis.Max.Of(slices.Clone(trend.Values))
	return trend
}

// details says all that is known of a column, with each decision after what it decided.
func (l *columnList) details(c *model.Column) []model.Note {
	why := c.Why()
	decided := func(choice string, ground model.Ground) string {
		if choice == "" || ground.Reason == "" {
			return choice + groundText(ground)
		}
		return choice + ": " + groundText(ground)
	}
	origin := ""
	if c.Origin() != model.Stated && !strings.Contains(why.Reason(), c.Reason()) {
		origin = labelled(string(c.Origin()), c.Reason())
	}
	return slices.DeleteFunc([]model.Note{
		{Code: "header", Message: strings.Join(c.Sources(), " or ")},
		{Code: "means", Message: decided(c.Meaning(), why.Meaning)},
		{Code: "role", Message: decided(string(c.Role()), why.Role)},
		{Code: "unit", Message: decided(c.Unit().Symbol, why.Unit)},
		{Code: "origin", Message: origin},
		{Code: "values", Message: ValuesText(c, l.r.Rows, l.r.Study.Noun())},
	}, func(detail model.Note) bool { return detail.Message == "" })
}

// ValuesText words a column's values in some rows, and how many of those have one.
func ValuesText(c *model.Column, all []int32, noun string) string {
	rows := model.Keep(all, c.States)
	selected := model.Plural(len(all), noun)
	if len(rows) == 0 {
		return "none in " + selected
	}
	if len(rows) < len(all) {
		return fmt.Sprintf("%s, in %d of %s", valueRange(c, rows), len(rows), selected)
	}
	return valueRange(c, rows)
}

// Sketch words a column in brief: its role, whether it is a guess, and its first values.
func Sketch(study *analysis.Study, c *model.Column) string {
	role := string(c.Role())
	switch {
	case c.IsHidden():
		role = "hidden"
	case isGuessed(c):
		role += ", a guess"
	}
	values := firstValues(c, model.Sequence(min(study.Rows(), sampledRows)))
	return labelled(role, strings.TrimSpace(values+" "+c.Unit().Shown()))
}

func valueRange(c *model.Column, rows []int32) string {
	if c.Role() == metric.Measure && !c.IsText() {
		values := c.Values(nil, rows)
		return spanText(unit.Format(analysis.Min.Of(values), c.Unit()), unit.Format(analysis.Max.Of(values), c.Unit()))
	}
	distinct := analysis.Distinct(c, rows)
	label := func(row int32) string { return model.Excerpt(c.Label(row)) }
	if len(distinct) > maxNamedValues {
		first, last := distinct[0], distinct[len(distinct)-1]
		return fmt.Sprintf("%s to %s (%d values)", label(first), label(last), len(distinct))
	}
	var labels []string
	for _, row := range distinct {
		labels = append(labels, label(row))
	}
	return model.List(labels)
}

func spanText(first, last string) string {
	if first == last {
		return first
	}
	return first + " to " + last
}
