package view

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Table is runs, one a row.
const Table Kind = "table"

// The size of the inspector under a short table.
const (
	leastInspectorLines  = 4
	mostInspectorLetters = 60
)

// mostRunLabels is the count of labels beyond which those that others determine follow the metrics.
const mostRunLabels = 5

var tableView = Definition{
	Name: Table,
	Help: Help{
		Short: "Runs, one a row",
		Long:  "Lists runs. Text leaves out the columns that are constant or empty; CSV and JSON have them all.",
		Examples: `sweepscope table results/ --columns model,concurrency,ttft.p99 -o csv
sweepscope table -w 'qwen cached ttft.p95<5s' --sort -output_tps --limit 5`,
	},
	Key:     Key{Names: "t", Help: "table of runs"},
	About:   "what did each run measure?",
	Options: []Option{Where, columnsOption, sortOption, limitOption, targetOption, maxErrorsOption},
	Actions: []Key{sortKey},
	Build:   buildTable,
}

var (
	columnsOption = Option{Flag: "columns", Takes: AnyColumns, Help: "`COLUMNS` to show", Key: acrossKey}
	sortOption    = Option{Flag: "sort", Takes: AnOrder, Help: "`COLUMNS` to sort by; a leading - reverses"}
	limitOption   = Option{Flag: "limit", Takes: ACount, Help: "show the first `N` rows"}
)

// runList is runs, one a row. The cursor is on a field.
type runList struct {
	r *Result
	// shown are the columns of the figure: unless they were chosen, without constants and empty ones.
	shown []*model.Column
	rows  []int32
	order []ordering
}

// ordering is one column of a sort order.
type ordering struct {
	column     *model.Column
	descending bool
}

func buildTable(ctx context.Context, r *Result) (Body, error) {
	exported, err := r.Columns(columnsOption)
	if err != nil {
		return Body{}, err
	}
	list := &runList{r: r, rows: r.Rows, shown: exported}
	if len(exported) == 0 {
		exported = shownColumns(r.Study.Dataset)
		list.shown = r.tellingColumns()
		r.choose(columnsOption, Join(list.shown...))
	}
	if err := list.sort(ctx); err != nil {
		return Body{}, err
	}
	r.Subject = "one " + r.Study.Noun() + " a row"
	r.Headline = list.headline()
	limit := r.Spec.Number(limitOption)
	if limit < float64(len(list.rows)) {
		list.rows = list.rows[:int(limit)]
		r.Subject = fmt.Sprintf("the first %.0f", limit)
	}
	r.context.said = allConstants
	r.noteFailed(r.Study.FailedOf(r.Rows))
	r.noteMarks(list.shown...)
	r.noteColumns(exported...)
	r.restOnLead()
	if len(list.rows) > 0 {
		r.Offer(Action{Key: sortKey, Edit: nextOrder})
	}
	return Body{Records: func() Records { return Records{Columns: exported, Rows: list.rows} }, Scene: list.scene}, nil
}

// shownColumns leaves out those that the user has hidden.
func shownColumns(d *model.Dataset) []*model.Column {
	return model.Keep(d.Columns(), func(c *model.Column) bool { return !c.IsHidden() })
}

// tellingColumns leads with what identifies a run. What is left out is in the context line.
func (r *Result) tellingColumns() []*model.Column {
	if len(r.Rows) == 0 {
		return r.Study.Columns()
	}
	identity := r.Study.Identity(r.Rows)
	if len(r.Rows) == 1 {
		identity = r.Study.Identity(r.Study.All())
	}
	if len(identity) > mostRunLabels && len(r.Rows) > 1 {
		identity = essentialLabels(identity, len(r.Rows), func(i int) int32 { return r.Rows[i] })
	}
	rest := model.Keep(model.Without(shownColumns(r.Study.Dataset), identity...), func(c *model.Column) bool {
		return c.HasAny(r.Rows) && (c.Role() != metric.Dimension || c.Varies(r.Rows))
	})
	metrics := model.Keep(rest, func(c *model.Column) bool { return c.Role() == metric.Measure })
	if len(r.Study.Sound(r.Rows)) == 0 {
		// The reason is all that such runs have to tell.
		metrics = []*model.Column{r.Study.Column(metric.Failure)}
	}
	shown := slices.Concat(identity, metrics, model.Without(rest, metrics...))
	if len(shown) == 0 {
		return r.Study.Columns()
	}
	return shown
}

func (l *runList) sort(ctx context.Context) error {
	for _, name := range Split(l.r.Spec.Get(sortOption)) {
		c, err := l.r.Study.Find(withoutDirection(name))
		if err != nil {
			return err
		}
		l.order = append(l.order, ordering{column: c, descending: strings.HasPrefix(name, "-")})
	}
	for _, key := range slices.Backward(l.order) {
		l.rows = key.sorted(l.rows)
		if measuring := l.r.Study.Measuring(key.column, l.rows); len(measuring) < len(l.rows) {
			measuresNothing := func(row int32) bool { return !l.r.Study.Measures(row, key.column) }
			l.rows = slices.Concat(measuring, model.Keep(l.rows, measuresNothing))
		}
		if failed := l.r.Study.FailedOf(l.rows); failed != nil && metric.IsPerformance(key.column.Name()) {
			l.rows = slices.Concat(l.r.Study.Sound(l.rows), failed)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// rank puts missing values last in either direction.
func (o ordering) rank(row int32) float64 {
	rank := min(o.column.Number(row), math.MaxFloat64)
	if o.column.IsText() && o.column.Has(row) {
		rank = float64(o.column.Levels().Of(row))
	}
	switch {
	case math.IsNaN(rank):
		return math.Inf(1)
	case o.descending:
		return -rank
	}
	return rank
}

// sorted is stable.
func (o ordering) sorted(rows []int32) []int32 {
	type item struct {
		rank       float64
		place, row int32
	}
	items := make([]item, len(rows))
	for i, row := range rows {
		items[i] = item{rank: o.rank(row), place: int32(i), row: row}
	}
	slices.SortFunc(items, func(a, b item) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return int(a.place - b.place)
	})
	return runsOf(len(items), func(i int) int32 { return items[i].row })
}

// nextOrder puts the best values first, then the worst, and then restores the order of the file.
func nextOrder(s Spec, on figure.Selection) Spec {
	name := Join(on.Column)
	orders := []string{name, "-" + name, ""}
	if on.Column.Better() == metric.Higher {
		orders = []string{"-" + name, name, ""}
	}
	next := slices.Index(orders, s.Get(sortOption)) + 1
	return s.With(sortOption, orders[next%len(orders)])
}

func (l *runList) headline() string {
	r := l.r
	count := model.Plural(len(r.Rows), r.Study.Noun())
	c := leadingMetric(r.Study.Dataset, r.Rows)
	if len(l.order) > 0 && l.order[0].column.Role() == metric.Measure {
		c = l.order[0].column
	}
	sound := r.Study.Sound(r.Rows)
	if len(sound) < len(r.Rows) {
		count += fmt.Sprintf(" (%d failed)", len(r.Rows)-len(sound))
	}
	values := c.Values(nil, r.Study.Measuring(c, sound))
	if len(values) == 0 {
		return count
	}
	lowest := unit.Format(analysis.Min.Of(values), c.Unit())
	highest := unit.Format(analysis.Max.Of(values), c.Unit())
	if lowest == highest {
		return fmt.Sprintf("%s, with %s %s", count, c.Title(), lowest)
	}
	return fmt.Sprintf("%s, with %s from %s to %s", count, c.Title(), lowest, highest)
}

// identifying gives the leading columns that name a run. The last column is never among them.
func (l *runList) identifying() []*model.Column {
	count := 0
	names := func(c *model.Column) bool { return c.Role() != metric.Measure && c.Name() != metric.Failure }
	for count < len(l.shown)-1 && names(l.shown[count]) {
		count++
	}
	return l.shown[:count]
}

func (l *runList) table() *figure.Table {
	table := &figure.Table{Rows: len(l.rows)}
	labels := len(l.identifying())
	for i, c := range l.shown {
		column := l.r.runColumn(c, l.rows)
		column.Header += l.sortSign(c)
		column.Selectable = true
		if i < labels {
			column.Priority = figure.Label
			column.Names = namesOf(c, len(l.rows), func(row int) int32 { return l.rows[row] })
		}
		table.Columns = append(table.Columns, column)
	}
	return table
}

func (l *runList) sortSign(c *model.Column) string {
	at := slices.IndexFunc(l.order, func(o ordering) bool { return o.column == c })
	switch {
	case at < 0:
		return ""
	case l.order[at].descending:
		return " ▼"
	}
	return " ▲"
}

func (l *runList) scene() *figure.Scene {
	table := l.table()
	return &figure.Scene{
		Rows: len(l.rows),
		Cols: len(l.shown),
		Select: func(p figure.Place) figure.Selection {
			return figure.Selection{Runs: l.rows[p.Row : p.Row+1], Column: l.shown[p.Col]}
		},
		Data:   l.r.Study.Dataset,
		Runs:   l.rows,
		ColKey: func(col int) string { return l.shown[col].Name() },
		Order:  l.r.Spec.Get(sortOption),
		Arrange: func(room figure.Room, cursor figure.Place) figure.Layout {
			if room.Medium != figure.Screen || len(l.rows) == 0 {
				return withMarkKey(table)
			}
			// A short list leaves room to show the selected run whole.
			run := l.rows[cursor.Row]
			return figure.Layout{Main: figure.Stack{
				{Figure: table},
				{Figure: figure.MarkKey{Of: table, OneLine: true}, Needs: 1 + leastInspectorLines},
				{Figure: l.r.inspector(labelOf(l.identifying(), run), []int32{run}), Letters: mostInspectorLetters},
			}}
		},
	}
}

// runColumn shows one column of some runs, with its unit in the header and marks on its values.
func (r *Result) runColumn(c *model.Column, rows []int32) figure.Column {
	if c.Role() != metric.Measure || c.IsText() {
		return settingColumn(c, func(row int) int32 { return rows[row] })
	}
	m := showOver(c, sample(rows))
	column := figure.Column{Header: c.Name(), Unit: unitBeside(c, m.shown), Numeric: true}
	if isWorkedOut(c) {
		column.Unit = strings.TrimSpace(column.Unit + " " + string(c.Origin()))
	}
	decimals := sync.OnceValue(func() unit.Decimals { return m.decimalsOver(r.Study.Valued(c, sample(rows))) })
	column.Cell = func(row int) figure.Cell {
		run := rows[row]
		if r.Study.Failed(run) && metric.IsPerformance(c.Name()) {
			return failedCell
		}
		if math.IsNaN(c.Number(run)) {
			return missingCell
		}
		cell := figure.Words(figure.Plain, decimals().Number(m.at(run)))
		cell.Marks = figure.Fails.If(r.failsOn(c, run)) | r.doubtMark(rows[row:row+1], c).If(hasDirection(c))
		return cell
	}
	return column
}

// failsOn reports whether a run misses the target on account of one metric.
func (r *Result) failsOn(c *model.Column, run int32) bool {
	missed := func(limit filter.Limit) bool { return limit.Column == c && !limit.Holds(c.Number(run)) }
	if slices.ContainsFunc(r.Objective.Limits, missed) {
		return true
	}
	return c.Name() == metric.Errors && r.Fails(run) && r.Study.Judge(r.Objective, run).Limit == nil
}
