package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// sideHeaderLetters is the most that the name of a side takes in a header.
	sideHeaderLetters = 12
	// leastScoreboardLines is the height of a screen below which the pairs have it to themselves.
	leastScoreboardLines = 12
	// pairPanelMargin is the lines of a side panel that are kept from the pair's metrics.
	pairPanelMargin = 8
	// leastChangeRange keeps a change of a few percent from filling the width.
	leastChangeRange = 1.25
)

// comparisonFigures is a row for each pair, for each in which a side failed, and for each run with no
// partner, under a scoreboard of the main metrics.
type comparisonFigures struct {
	*comparison
	pairs  []analysis.Pair
	metric shownMetric
	// decimals are shared by the two sides.
	decimals unit.Decimals
	// scoreboard has a line for each value that is set against the base, or else for each metric. It is nil
	// when there is one of both.
	table, scoreboard *figure.Table
	// tested has the words for each pair's significance, once they have been asked for.
	tested []figure.Cell
}

func (b *comparison) scene() *figure.Scene {
	largest := 0.0
	for _, p := range b.lead.Pairs {
		largest = max(largest, p.BaseValue, p.Value)
	}
	f := &comparisonFigures{comparison: b, pairs: b.lead.Pairs, metric: showUpTo(b.lead.Metric, largest)}
	for _, p := range f.pairs {
		f.decimals.Include(f.metric.scaled(p.BaseValue))
		f.decimals.Include(f.metric.scaled(p.Value))
	}
	f.table, f.tested = f.pairTable(), make([]figure.Cell, len(f.pairs))
	if len(b.values) > 1 {
		f.scoreboard = f.valueTable()
	} else if len(b.scores) > 1 {
		f.scoreboard = f.scoreTable()
	}
	return &figure.Scene{
		Arrange: f.arrange,
		Rows:    f.table.Rows,
		Select:  f.selection,
		RowKey:  func(row int) string { return keyOf(b.dimensions(), f.run(row)) },
	}
}

func (f *comparisonFigures) selection(p figure.Place) figure.Selection {
	selection := f.r.group(f.runs(p.Row), f.Shared)
	if text := f.unequalAt(p.Row); text != "" {
		selection.Notes = []model.Note{{Code: analysis.LengthsCode, Message: text}}
	}
	return selection
}

func (f *comparisonFigures) unequalAt(row int) string {
	if row >= len(f.unequal) {
		return ""
	}
	return f.unequal[row]
}

func (f *comparisonFigures) isPair(row int) bool { return row < len(f.pairs) }

// broken gives the match of a row in which a side failed, or nil.
func (f *comparisonFigures) broken(row int) *analysis.Match {
	if at := row - len(f.pairs); at >= 0 && at < len(f.lead.Failed) {
		return &f.lead.Failed[at]
	}
	return nil
}

func (f *comparisonFigures) run(row int) int32 {
	if f.isPair(row) {
		return f.pairs[row].Other[0]
	}
	if m := f.broken(row); m != nil {
		return m.Other[0]
	}
	return f.Unmatched[row-len(f.pairs)-len(f.lead.Failed)]
}

func (f *comparisonFigures) runs(row int) []int32 {
	if f.isPair(row) {
		return slices.Concat(f.pairs[row].Other, f.pairs[row].Base)
	}
	if m := f.broken(row); m != nil {
		return slices.Concat(m.Other, m.Base)
	}
	return []int32{f.run(row)}
}

func (f *comparisonFigures) arrange(room figure.Room, cursor figure.Place) figure.Layout {
	var main figure.Stack
	heading := figure.Heading(f.metric.caption() + ", pair by pair")
	switch {
	case f.scoreboard == nil:
	case room.Medium == figure.Document:
		main = figure.Stacked(f.scoreboard, figure.Paragraph{Text: "Pair by pair, " + f.metric.caption()})
	case room.Medium == figure.Screen && room.Lines < leastScoreboardLines:
		main = figure.Stacked(heading)
	default:
		main = figure.Stack{{Figure: f.scoreboard, Most: room.Lines / 2}, {Figure: heading}}
	}
	main = append(main, figure.Pane{Figure: f.table})
	if room.Wide() {
		return f.r.withSide(main, f.side(room, cursor.Row))
	}
	return figure.Layout{Main: main}
}

func outcomeTone(outcome int) figure.Tone {
	switch {
	case outcome > 0:
		return figure.Good
	case outcome < 0:
		return figure.Bad
	}
	return figure.Dim
}

func outcomeAfter(outcome int) figure.Text {
	if outcome == 0 {
		return nil
	}
	return figure.Say(outcomeTone(outcome), " "+outcomeWord(outcome))
}

// changeColumn makes bars that grow from "no change": right for more, left for less. They are as
// long as the ratio's logarithm, so that half and double look alike.
func changeColumn(priority figure.Priority, rows int, of func(row int) (ratio float64, outcome int)) figure.Column {
	change := &figure.Change{Rows: rows, Bar: func(row int) figure.Gauge {
		ratio, outcome := of(row)
		return figure.Gauge{Value: math.Log(ratio), Tone: outcomeTone(outcome)}
	}}
	change.Scale = changeScale(rows, func(row int) []float64 { return []float64{change.Bar(row).Value} })
	return figure.Column{Priority: priority, Change: change}
}

// changeScale takes in "no change", and the logarithms of the ratios of some rows.
func changeScale(rows int, of func(row int) []float64) (scale figure.Scale) {
	for row := range rows {
		for _, length := range of(row) {
			if model.Known(length) {
				scale.Low, scale.High = min(scale.Low, length), max(scale.High, length)
			}
		}
	}
	scale.High = max(scale.High, scale.Low+math.Log(leastChangeRange))
	return scale
}

func (f *comparisonFigures) pairTable() *figure.Table {
	labels := f.labels
	if len(f.Unmatched)+len(f.lead.Failed) > 0 {
		by := model.Keep(f.labels, func(c *model.Column) bool { return c == f.By })
		labels = slices.Concat(by, analysis.Distinguishing(f.Shared, f.r.Rows))
	}
	table := labelledTable(labels, len(f.pairs)+len(f.lead.Failed)+len(f.Unmatched), f.run)
	add := func(column figure.Column) { table.Columns = append(table.Columns, column) }
	heads := sideHeads(shortValue(f.By, f.Base), f.other)
	add(f.sideColumn(heads[0], true))
	add(f.sideColumn(heads[1], false))
	add(figure.Column{Header: "change", Numeric: true, Priority: figure.Pinned, Cell: f.changeCell})
	if f.hasRepeats() {
		add(figure.Column{Header: "significant", Priority: figure.Wanted, Cell: f.significanceCell})
	}
	add(changeColumn(figure.Useful, len(f.pairs), func(row int) (float64, int) {
		return f.pairs[row].Ratio, f.pairs[row].Clear
	}))
	return table
}

// sideHeads shortens the names of two sides to the words that differ.
func sideHeads(base, other string) [2]string {
	names := figure.NewNames([]string{base, other}, false)
	letters := min(max(sideHeaderLetters, names.Least), longestHead)
	return [2]string{names.Within(base, letters), names.Within(other, letters)}
}

func (f *comparisonFigures) sideColumn(header string, isBase bool) figure.Column {
	column := figure.Column{
		Header: header, Numeric: true, Priority: figure.Wanted,
		Cell: func(row int) figure.Cell { return f.sideCell(row, isBase) },
	}
	// Under a scoreboard, the heading has the unit.
	if len(f.scores) == 1 && len(f.values) <= 1 {
		column.Unit = f.metric.shown.Shown()
	}
	return column
}

func (f *comparisonFigures) sideCell(row int, isBase bool) figure.Cell {
	if m := f.broken(row); m != nil {
		runs := m.Other
		if isBase {
			runs = m.Base
		}
		return f.valueCell(analysis.MedianOf(f.metric.Column, f.r.Study.Sound(runs)), runs)
	}
	if !f.isPair(row) {
		run := f.run(row)
		if model.Same([]*model.Column{f.By}, run, f.Base) != isBase {
			return missingCell
		}
		return f.valueCell(f.metric.Number(run), []int32{run})
	}
	pair := f.pairs[row]
	value, spread, runs := pair.Value, pair.Spread, pair.Other
	if isBase {
		value, spread, runs = pair.BaseValue, pair.BaseSpread, pair.Base
	}
	cell := f.valueCell(value, runs)
	if len(runs) > 1 && !pair.Mixed {
		cell.After = spreadAfter(spread)
	}
	return cell
}

func (f *comparisonFigures) valueCell(value float64, runs []int32) figure.Cell {
	if f.r.Study.Failed(runs[0]) && f.metric.Name() != metric.Errors {
		return failedCell
	}
	cell := figure.Words(figure.Plain, f.decimals.Number(f.metric.scaled(value)))
	cell.Marks = f.r.doubtMark(runs, f.metric.Column)
	return cell
}

func (f *comparisonFigures) changeCell(row int) figure.Cell {
	if f.broken(row) != nil {
		return missingCell
	}
	if !f.isPair(row) {
		return figure.Cell{Text: figure.Say(figure.Dim, "no"), After: figure.Say(figure.Dim, " partner")}
	}
	pair := f.pairs[row]
	cell := figure.Cell{
		Text:  figure.Say(figure.Strong, unit.Change(pair.Ratio)),
		Marks: figure.Mixed.If(pair.Mixed) | figure.Doubtful.If(f.unequalAt(row) != ""),
		After: outcomeAfter(pair.Clear),
	}
	if pair.WithinSpread && !unit.IsNoChange(pair.Ratio) {
		cell.After = figure.Say(figure.Dim, " in spread")
	}
	return cell
}

func (f *comparisonFigures) significanceCell(row int) figure.Cell {
	if !f.isPair(row) {
		return figure.Cell{}
	}
	if f.tested[row].Text == nil {
		f.tested[row] = wordSignificance(f.pairs[row], f.metric.Column)
	}
	return f.tested[row]
}

func wordSignificance(pair analysis.Pair, c *model.Column) figure.Cell {
	p := analysis.Significance(pair.Match, c)
	if math.IsNaN(p) {
		return figure.Words(figure.Dim, "no repeats")
	}
	if pair.HasTooFew {
		const format = "too few: n=%d+%d, needs %[3]d+%[3]d"
		return figure.Words(figure.Warn, fmt.Sprintf(format, len(pair.Base), len(pair.Other), analysis.RepeatsNeeded))
	}
	verdict := "no"
	if p < analysis.SignificanceLevel {
		verdict = "yes"
	}
	chance := fmt.Sprintf("p=%.3f", p)
	if chance == "p=0.000" {
		chance = "p<0.001"
	}
	return figure.Words(figure.Plain, fmt.Sprintf("%s %s n=%d+%d", verdict, chance, len(pair.Base), len(pair.Other)))
}

func (f *comparisonFigures) scoreTable() *figure.Table {
	count := func(header string, value func(row int) int) figure.Column {
		column := textColumn(header, func(row int) string { return strconv.Itoa(value(row)) })
		column.Numeric = true
		column.Priority = figure.Wanted
		return column
	}
	name := textColumn("over all pairs", func(row int) string { return Caption(f.scores[row].Metric, unit.None) })
	name.Priority = figure.Label
	return &figure.Table{Rows: len(f.scores), Follows: figure.Still, Columns: []figure.Column{
		name,
		{Header: "geomean", Numeric: true, Priority: figure.Pinned, Cell: func(row int) figure.Cell {
			return f.geomeanCell(f.scores[row])
		}},
		count("better", func(row int) int { return f.scores[row].ClearlyBetter }),
		count("worse", func(row int) int { return f.scores[row].ClearlyWorse }),
		changeColumn(figure.Wanted, len(f.scores), func(row int) (float64, int) {
			return f.scores[row].Geomean, f.scores[row].Clear()
		}),
	}}
}

// valueTable has a line for each value, with the geomean of each metric over its own pairs.
func (f *comparisonFigures) valueTable() *figure.Table {
	run := func(row int) int32 { return f.values[row].Pairs[0].Other[0] }
	name := labelColumn(f.By, len(f.values), run)
	name.Header = "against " + sideHeads(shortValue(f.By, f.Base), f.other)[0]
	pairs := textColumn("pairs", func(row int) string { return strconv.Itoa(len(f.values[row].Pairs)) })
	pairs.Numeric, pairs.Priority = true, figure.Pinned
	table := &figure.Table{Rows: len(f.values), Follows: figure.Still, Columns: []figure.Column{name, pairs}}
	levels := f.By.Levels()
	for i, score := range f.scores {
		byLevel := map[uint32]analysis.Score{}
		for _, value := range score.ByValue(f.By) {
			byLevel[levels.Of(value.Pairs[0].Other[0])] = value
		}
		column := figure.Column{Header: Caption(score.Metric, unit.None), Numeric: true, Priority: figure.Useful}
		column.Cell = func(row int) figure.Cell {
			if value, found := byLevel[levels.Of(run(row))]; found {
				return f.geomeanCell(value)
			}
			return missingCell
		}
		if i == 0 {
			column.Priority = figure.Pinned
		}
		table.Columns = append(table.Columns, column)
	}
	if len(f.scores) == 1 {
		table.Columns = append(table.Columns, changeColumn(figure.Wanted, len(f.values), func(row int) (float64, int) {
			return f.values[row].Geomean, f.values[row].Clear()
		}))
	}
	return table
}

// geomeanCell keeps a place for the sign of doubt, so that the outcomes line up.
func (f *comparisonFigures) geomeanCell(score analysis.Score) figure.Cell {
	sign := figure.Say(figure.Plain, " ")
	doubtsMetric := func(doubt analysis.Finding) bool { return doubt.Columns != nil && doubt.Concerns(score.Metric) }
	if slices.ContainsFunc(f.r.Marks, doubtsMetric) {
		sign = figure.Doubtful.Signs()
	}
	return figure.Cell{
		Text:  figure.Say(figure.Strong, unit.Change(score.Geomean)),
		After: slices.Concat(sign, outcomeAfter(score.Clear())),
	}
}

// side sets the selected pair's metrics next to each other.
func (f *comparisonFigures) side(room figure.Room, row int) figure.Stack {
	runs := f.runs(row)
	title := labelOf(f.labels, runs[0])
	if !f.isPair(row) {
		return figure.Stacked(f.r.inspector(title, runs))
	}
	metrics := f.r.metricsOf(runs, room.Lines-pairPanelMargin)
	table := &figure.Table{Rows: len(metrics), Follows: figure.Still, Columns: []figure.Column{{
		Priority: figure.Label,
		Cell:     func(i int) figure.Cell { return figure.Words(figure.Dim, metrics[i].Title()) },
	}}}
	pair := f.pairs[row]
	heads := sideHeads(shortValue(f.By, pair.Base[0]), shortValue(f.By, pair.Other[0]))
	for at, side := range [][]int32{pair.Base, pair.Other} {
		column := textColumn(heads[at], func(i int) string {
			return unit.Format(analysis.MedianOf(metrics[i], side), metrics[i].Unit())
		})
		column.HeaderLetters = sideHeaderLetters
		column.Numeric = true
		column.Priority = figure.Pinned
		table.Columns = append(table.Columns, column)
	}
	return figure.Stacked(figure.Heading(title), table, stackParagraphs(f.r.doubtParagraphs(runs)))
}
