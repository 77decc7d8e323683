package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// maxExplainedSeries is the most series for which paper has a sentence each.
	maxExplainedSeries = 200
	// stepPanelLines is what the panel of a series takes besides a bar for each step.
	stepPanelLines = 5
	// leastStepBarLines holds a bar and the caption.
	leastStepBarLines = 2
)

// capacityFigures makes the figures of an SLO's answer. The cursor is on a series.
type capacityFigures struct {
	*capacities
	rows  *figure.Table
	plots plotCache
}

func (b *capacities) scene() *figure.Scene {
	f := &capacityFigures{capacities: b, rows: b.table()}
	order := ""
	if len(b.markets) > 0 {
		order = metric.Cost + b.r.Spec.Get(demandOption)
	}
	return &figure.Scene{
		Arrange: f.arrange,
		Rows:    len(b.series),
		Order:   order,
		RowKey:  func(row int) string { return keyOf(b.dimensions, b.firstRun(row)) },
		Select: func(p figure.Place) figure.Selection {
			c := b.series[p.Row]
			selection := b.r.group(c.Basis(), model.Without(b.dimensions, c.Load))
			selection.Series = func() []int32 { return c.Rows }
			return selection
		},
	}
}

func (f *capacityFigures) arrange(room figure.Room, cursor figure.Place) figure.Layout {
	switch {
	case room.Medium == figure.Document:
		why := textColumn("why", func(row int) string { return explainCapacity(f.series[row]) })
		return figure.Only(&figure.Table{Rows: f.rows.Rows, Columns: append(slices.Clip(f.rows.Columns), why)})
	case room.Picture:
		return figure.Layout{Main: f.picture()}
	case room.Medium == figure.Paper:
		return figure.Only(f.rows, f.explanations())
	case room.Lines < leastSplitLines:
		return figure.Only(f.rows)
	}
	c := f.series[cursor.Row]
	step := cmp.Or(c.Safe(), c.Blocker())
	if !room.Wide() {
		return figure.Layout{Main: figure.Stack{
			{Figure: f.rows, Most: max(room.Lines-len(c.Steps)-stepPanelLines, room.Lines*2/5)},
			{Figure: f.stepPanel(c)},
			{Figure: f.r.otherReadings(step.Runs, nil), Spaced: true},
		}}
	}
	main := figure.Stack{{Figure: f.rows, Most: room.Lines / 2}}
	title := "its run"
	if c.Load != nil {
		main = append(main, figure.Pane{Figure: f.plotAround(cursor.Row, room), Spaced: true})
		title = cmp.Or(labelOf([]*model.Column{c.Load}, step.Runs[0]), title)
	}
	return f.r.withSide(main, figure.Stack{
		{Figure: f.stepPanel(c), Most: room.Lines / 2},
		{Figure: f.r.inspector(title, step.Runs), Spaced: true},
	})
}

func (f *capacityFigures) labelsOf(c analysis.Capacity) []*model.Column {
	return model.Without(f.labels, c.Load)
}

// explanations adds what the table cannot say: which answers are lower bounds, and which passes came late.
func (f *capacityFigures) explanations() figure.Stack {
	if len(f.series) < 2 || len(f.series) > maxExplainedSeries {
		return nil
	}
	var paragraphs []figure.Paragraph
	for _, c := range f.series {
		if c.Load != nil && (c.Blocker() == nil || len(c.LatePasses()) > 0) {
			paragraph := figure.Indented(figure.Dim, labelOf(f.labelsOf(c), c.Rows[0])+": "+explainCapacity(c))
			paragraph.FullWidth = true
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return stackParagraphs(paragraphs)
}

// decidingMetric is the one that stops a series, or that comes closest to.
func (f *capacityFigures) decidingMetric(c analysis.Capacity) *model.Column {
	step := cmp.Or(c.Blocker(), c.Safe())
	if step.Limit != nil {
		return step.Limit.Column
	}
	return f.r.Objective.Limits[0].Column
}

// worstValue is the one that a step is judged by: that of its worst repeat.
func (f *capacityFigures) worstValue(step analysis.Step, m shownMetric) float64 {
	worst := analysis.Max
	for _, limit := range f.r.Objective.Limits {
		if limit.Column == m.Column && strings.HasPrefix(limit.Operator, ">") {
			worst = analysis.Min
		}
	}
	return m.scaled(worst.Of(m.Values(nil, f.r.Study.Sound(step.Runs))))
}

func (f *capacityFigures) holdsSentence(c analysis.Capacity) string {
	if c.Safe() == nil {
		return ""
	}
	sentence := "holds " + holdsText(c)
	output := f.output(c)
	if !math.IsNaN(output) {
		sentence += " at " + unit.Format(output, unit.TokensPerS)
	}
	if model.Known(marginOf(c)) {
		sentence += fmt.Sprintf(", margin %s%%", unit.Number(wholeMargin(c)))
	}
	return sentence
}

// stepPanel words one series' answer, and draws the deciding metric at each load against its limit.
func (f *capacityFigures) stepPanel(c analysis.Capacity) figure.Stack {
	panel := figure.Stacked(figure.Heading(cmp.Or(labelOf(f.labelsOf(c), c.Rows[0]), "the series")))
	for _, sentence := range []string{f.holdsSentence(c), joinClauses(explainCapacity(c), wordNextLoad(c))} {
		if sentence != "" {
			panel = append(panel, figure.Pane{Figure: figure.Indented(figure.Plain, sentence)})
		}
	}
	panel = append(panel, stackParagraphs(f.r.doubtParagraphs(c.Basis(), f.r.limitColumns()...))...)
	m := showOver(f.decidingMetric(c), c.Rows)
	bars := figure.Bars{
		Caption: m.caption(), Limits: f.r.limitsOn(m), Count: len(c.Steps), Focus: c.Held,
		Bar: func(i int) figure.Bar { return f.stepBar(c, c.Steps[i], m) },
	}
	return append(panel, figure.Pane{Figure: bars, Needs: leastStepBarLines})
}

func (f *capacityFigures) stepBar(c analysis.Capacity, step analysis.Step, m shownMetric) figure.Bar {
	sign := verdictSign(step.Verdict)
	bar := figure.Bar{
		Value: f.worstValue(step, m), Tone: sign.Tone, Place: figure.Nowhere,
		After: figure.Text{{Text: " "}, sign},
	}
	bar.Marks = figure.Failed.If(step.Failure != "")
	if c.Load != nil {
		bar.Label = c.Load.Label(step.Runs[0])
	}
	if step.Verdict != analysis.Pass && step.Cause != m.Name() && step.Failure == "" {
		bar.After = bar.After.Then(figure.Dim, " "+step.Cause)
	}
	return bar
}

// plotAround plots a series' deciding metric, for it and for those like it on its page.
func (f *capacityFigures) plotAround(row int, room figure.Room) figure.Figure {
	selected := f.series[row]
	first, end := pageOf(row, len(f.series), room)
	var alike []int
	for i := first; i < end; i++ {
		c := f.series[i]
		if c.Load == selected.Load && (c.Held > 0) == (selected.Held > 0) {
			alike = append(alike, i)
		}
	}
	deciding := f.decidingMetric(selected)
	key := plotKey{first: alike[0], metric: deciding}
	return f.plots.get(key, func() figure.Figure { return f.plot(alike, deciding) })
}

func (f *capacityFigures) plot(rows []int, c *model.Column) *figure.Plot {
	var runs []int32
	for _, row := range rows {
		runs = append(runs, f.series[row].Rows...)
	}
	m, values := showOver(c, runs), c.Values(nil, f.r.Study.Sound(runs))
	log := analysis.Wide(analysis.Min.Of(values), analysis.Max.Of(values))
	for i, value := range values {
		values[i] = m.scaled(value)
	}
	load := f.series[rows[0]].Load
	heads := analysis.Distinct(load, runs)
	x, positions := figure.SweepAxis(load, heads)
	plot := &figure.Plot{X: x, Y: figure.ValueAxis(m.caption(), values, f.r.limitsOn(m), log)}
	for _, row := range rows {
		series := f.plotSeries(row, m, heads, positions)
		plot.Series = append(plot.Series, series)
		plot.Remarks = explainPoints(plot.Remarks, series)
	}
	return plot
}

// plotSeries breaks its line at a load that it lacks. Its safe step stands for the whole series.
func (f *capacityFigures) plotSeries(row int, m shownMetric, heads []int32, positions []float64) figure.Series {
	c := f.series[row]
	series := figure.Series{
		Label:  cmp.Or(shortLabel(f.labelsOf(c), c.Rows[0]), "the series"),
		Key:    f.r.seriesKey(c.Rows[0], nil) + keyOf(model.Keep(f.labelsOf(c), (*model.Column).IsLoad), c.Rows[0]),
		Joined: true,
	}
	levels, previous := c.Load.Levels(), -1
	for _, step := range c.Steps {
		at := slices.IndexFunc(heads, func(head int32) bool { return levels.Of(head) == levels.Of(step.Runs[0]) })
		series.Points = append(series.Points, figure.Point{
			X: positions[at], Y: f.worstValue(step, m), Place: figure.Nowhere, Apart: at > previous+1,
			Marks: figure.Failed.If(step.Failure != ""),
		})
		previous = at
	}
	series.Points[max(c.Held-1, 0)].Place = figure.InRow(row)
	return series
}
