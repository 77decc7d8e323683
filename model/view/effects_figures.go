package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// mostEffectsShown is the most measured effects that one of several knobs shows, so that the others
	// stay in view. Of its confounded ones it shows one.
	mostEffectsShown = 5
	// leastDrawnRatio is where a range ends that reaches down to nothing.
	leastDrawnRatio = 0.01
	// valueLetters is the room for the name of each of two values.
	valueLetters = 18
)

// effectFigures is a line for each effect, over the pairs of the selected one.
type effectFigures struct {
	*effectList
	shown []effect
	// load is nil if none was recorded.
	load  *model.Column
	table *figure.Table
	plots plotCache
}

func (l *effectList) scene() *figure.Scene {
	f := &effectFigures{effectList: l, load: l.r.Study.Shape(l.r.Rows).Load}
	type kind struct {
		knob       *analysis.Knob
		isMeasured bool
	}
	counts := map[kind]int{}
	for _, e := range l.all {
		own := kind{e.Knob, e.IsMeasured()}
		counts[own]++
		if len(l.knobs) == 1 || counts[own] == 1 || own.isMeasured && counts[own] <= mostEffectsShown {
			f.shown = append(f.shown, e)
		}
	}
	f.table = f.effectTable()
	return &figure.Scene{
		Arrange: f.arrange, Rows: len(f.shown), Select: f.selection,
		RowKey: func(row int) string {
			by := []*model.Column{f.shown[row].By}
			return keyOf(by, f.shown[row].Base) + keyOf(by, f.shown[row].Value)
		},
	}
}

func (f *effectFigures) selection(p figure.Place) figure.Selection {
	e := f.shown[p.Row]
	where := func() string {
		if len(analysis.Distinct(e.By, f.r.Rows)) == 2 {
			return f.r.Spec.Get(Where)
		}
		return filter.And(f.r.Spec.Get(Where), filter.Equal(e.By, e.Base, e.Value))
	}
	if !e.IsMeasured() {
		return figure.Selection{Runs: []int32{e.Settling.With, e.Settling.Like}, Filter: where}
	}
	return figure.Selection{Runs: e.Runs(), Filter: where, Opens: opensComparison("pairs", func() []model.Fact {
		return []model.Fact{
			Where.is(where()), byOption.is(Join(e.By)), metricOption.is(Join(f.metric)),
			baseOption.is(cmp.Or(e.By.Text(e.Base), e.By.Label(e.Base))),
		}
	})}
}

func (f *effectFigures) arrange(room figure.Room, cursor figure.Place) figure.Layout {
	if room.Medium != figure.Screen {
		return figure.Only(f.table, figure.MarkKey{Of: f.table}, f.explanations())
	}
	if room.Lines < leastSplitLines {
		return figure.Only(f.table)
	}
	e := f.shown[cursor.Row]
	stack := figure.Stack{
		{Figure: f.table, Most: room.Lines / 2},
		{Figure: f.omission()},
		{Figure: figure.Heading(e.name() + ": " + e.side(e.Value) + " against " + e.side(e.Base))},
		{Figure: figure.Indented(figure.Plain, f.explain(e))},
	}
	if e.IsMeasured() {
		pane := figure.Pane{Figure: f.pairBars(e), Needs: leastStepBarLines}
		if f.load != nil && f.load.Varies(e.OtherRuns()) {
			plot := f.plots.get(plotKey{first: cursor.Row}, func() figure.Figure { return f.pairPlot(e, f.load) })
			pane = figure.Pane{Figure: plot, Needs: leastChartLines, Otherwise: pane.Figure}
		}
		stack = append(stack, pane)
	}
	return figure.Layout{Main: stack}
}

// explain words what a line cannot show.
func (f *effectFigures) explain(e effect) string {
	if !e.IsMeasured() {
		return "No pair differs in this alone. One run would settle it: " + f.wordSettling(e)
	}
	clauses := []string{f.metric.Title() + " " + unit.Change(e.Geomean) + " over " + model.Plural(len(e.Pairs), "pair")}
	if flip := f.wordFlip(e); flip != "" {
		clauses = append(clauses, e.side(e.Value)+" "+flip)
	} else if hasDirection(f.metric) {
		clauses = append(clauses, fmt.Sprintf("better in %d, worse in %d", e.ClearlyBetter, e.ClearlyWorse))
	}
	clauses = append(clauses, f.wordFailures(e))
	if len(e.Moved) > 0 {
		clauses = append(clauses, listNames(e.Moved)+" moved with "+e.By.Name()+", so the effect is of them together")
	}
	return joinClauses(clauses...)
}

// explanations has a sentence for each effect that is confounded or changes sign.
func (f *effectFigures) explanations() figure.Stack {
	var paragraphs []figure.Paragraph
	say := func(text string) { paragraphs = append(paragraphs, figure.Indented(figure.Dim, text)) }
	for _, e := range f.shown[:min(len(f.shown), maxExplainedSeries)] {
		if !e.IsMeasured() {
			say(e.name() + ": one run would settle it: " + f.wordSettling(e))
		} else if flip := f.wordFlip(e); flip != "" {
			say(fmt.Sprintf("%s: against %s, %s %s", e.name(), e.side(e.Base), e.side(e.Value), flip))
		}
	}
	return append(stackParagraphs(paragraphs), f.omission()...)
}

func (f *effectFigures) omission() figure.Stack {
	if len(f.all) == len(f.shown) {
		return nil
	}
	text := model.Plural(len(f.all)-len(f.shown), "more line") + ", smaller or confounded too, in CSV and JSON"
	return figure.Stacked(figure.Indented(figure.Dim, text))
}

func (f *effectFigures) effectTable() *figure.Table {
	name := figure.Column{Header: "setting", Priority: figure.Label, Cell: func(row int) figure.Cell {
		if row > 0 && f.shown[row-1].Knob == f.shown[row].Knob {
			return figure.Words(figure.Dim, f.shown[row].name())
		}
		return figure.Words(figure.Strong, f.shown[row].name())
	}}
	names := map[*model.Column]*figure.Names{}
	side := func(header string, run func(effect) int32) figure.Column {
		column := textColumn(header, func(row int) string {
			e := f.shown[row]
			if _, known := names[e.By]; !known {
				values := analysis.Distinct(e.By, f.r.Rows)
				names[e.By] = namesOf(e.By, len(values), func(i int) int32 { return values[i] })
			}
			if names[e.By] == nil {
				return e.By.Label(run(e))
			}
			return names[e.By].Within(e.By.Label(run(e)), max(valueLetters, names[e.By].Least))
		})
		column.Priority = figure.Label
		return column
	}
	pairs := textColumn("pairs", func(row int) string { return strconv.Itoa(len(f.shown[row].Pairs)) })
	pairs.Numeric, pairs.Priority = true, figure.Useful
	return &figure.Table{Rows: len(f.shown), Columns: []figure.Column{
		name,
		side("value", func(e effect) int32 { return e.Value }),
		side("against", func(e effect) int32 { return e.Base }),
		{Header: "effect", Numeric: true, Priority: figure.Pinned, Cell: f.effectCell},
		pairs,
		{Header: "range of the pairs", Numeric: true, Priority: figure.Spare, Cell: f.rangeCell},
		f.rangeColumn(),
	}}
}

func (f *effectFigures) effectCell(row int) figure.Cell {
	e := f.shown[row]
	if !e.IsMeasured() {
		return figure.Words(figure.Warn, e.status())
	}
	isMixed := slices.ContainsFunc(e.Pairs, func(p analysis.Pair) bool { return p.Mixed })
	cell := figure.Cell{
		Text: figure.Say(figure.Strong, unit.Change(e.Geomean)),
		Marks: figure.Mixed.If(isMixed) | figure.Failed.If(len(e.Failed) > 0) |
			figure.Doubtful.If(f.r.doubtedPairs(e.Score)+f.unequal(e)+e.Zeros() > 0),
		After: outcomeAfter(e.Clear()),
	}
	if e.Flip.With != nil {
		cell.After = figure.Say(figure.Warn, " flips")
	}
	return cell
}

func (f *effectFigures) rangeCell(row int) figure.Cell {
	if e := f.shown[row]; len(e.Pairs) > 1 {
		return figure.Words(figure.Dim, unit.Change(e.Low)+" to "+unit.Change(e.High))
	}
	return figure.Cell{}
}

// rangeColumn is on a log scale, so that half and double look alike.
func (f *effectFigures) rangeColumn() figure.Column {
	change := &figure.Change{Rows: len(f.shown), Ranged: true, Bar: func(row int) figure.Gauge {
		e := f.shown[row]
		gauge := figure.Gauge{Value: math.Log(e.Geomean), Low: math.Log(e.Low), High: math.Log(e.High)}
		gauge.Tone = figure.Accent
		if e.Low <= 0 {
			gauge.Low = min(gauge.Value, math.Log(leastDrawnRatio))
		}
		if e.Flip.With != nil {
			gauge.Tone = figure.Warn
		} else if e.IsMeasured() && hasDirection(f.metric) {
			gauge.Tone = outcomeTone(e.Clear())
		}
		return gauge
	}}
	change.Scale = changeScale(len(f.shown), func(row int) []float64 {
		return []float64{change.Bar(row).Low, change.Bar(row).High}
	})
	return figure.Column{Header: "log scale", Priority: figure.Pinned, Change: change}
}

var unchanged = []figure.Limit{{Value: 1, Label: "no change", Tone: figure.Dim}}

func (e effect) ratioTitle() string { return e.side(e.Value) + " over " + e.side(e.Base) }

// pairBars has the ratio of each pair, where there is no load to draw them along or no room to.
func (f *effectFigures) pairBars(e effect) figure.Figure {
	runs := e.OtherRuns()
	labels := analysis.Distinguishing(e.Shared, model.Thin(runs, maxInspected))
	bar := func(i int) figure.Bar {
		p := e.Pairs[i]
		label := shortLabel(labels, runs[i])
		return figure.Bar{Label: label, Value: p.Ratio, Tone: outcomeTone(p.Clear), Place: figure.Nowhere}
	}
	return figure.Bars{Caption: e.ratioTitle(), Limits: unchanged, Count: len(runs), Named: true, Bar: bar}
}

// pairPlot draws the ratio of each pair along the load.
func (f *effectFigures) pairPlot(e effect, across *model.Column) *figure.Plot {
	runs := e.OtherRuns()
	heads := analysis.Distinct(across, runs)
	x, positions := figure.SweepAxis(across, heads)
	positionOf := map[uint32]float64{}
	for i, head := range heads {
		positionOf[across.Levels().Of(head)] = positions[i]
	}
	isWide := analysis.Wide(min(e.Low, 1), max(e.High, 1))
	plot := &figure.Plot{X: x, Y: figure.ValueAxis(e.ratioTitle(), []float64{e.Low, e.High}, unchanged, isWide)}
	labels := analysis.Distinguishing(model.Without(e.Shared, across), runs)
	if model.Group(runs, labels...).Len() > figure.SeriesPerPlot {
		labels = nil
	}
	for pairs := range model.GroupIndexes(runs, labels...).All {
		own := runsOf(len(pairs), func(i int) int32 { return runs[pairs[i]] })
		series := figure.Series{Label: shortLabel(labels, own[0]), Key: keyOf(labels, own[0])}
		series.Joined = len(analysis.Distinct(across, own)) == len(own)
		for _, i := range pairs {
			x := positionOf[across.Levels().Of(runs[i])]
			series.Points = append(series.Points, figure.Point{X: x, Y: e.Pairs[i].Ratio, Place: figure.Nowhere})
		}
		plot.Series = append(plot.Series, series)
	}
	return plot
}
