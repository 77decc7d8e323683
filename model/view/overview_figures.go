package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// leastPanelLines is the height below which the first metric's table stands in for the panels.
	leastPanelLines = 13
	// leastOverviewTableLines is the room under the panels from which that table is there too.
	leastOverviewTableLines = 6
)

// metricPanels draws grids that have the same rows and columns, a panel each.
type metricPanels struct {
	frame   *gridFigures
	figures []*gridFigures
	cache   plotCache
	more    figure.Text
}

// newMetricPanels marks the runs that miss the target in the first panel alone, unless that has a
// limit of its own. The others show that by their limits.
func newMetricPanels(frame *gridFigures, grids []*grid) *metricPanels {
	m := &metricPanels{frame: frame}
	for i, g := range grids {
		f := frame.over(g)
		f.unplotted = figure.Fails.If(len(grids) > 1 && (i > 0 || g.limits() != nil))
		m.figures = append(m.figures, f)
	}
	return m
}

func (m *metricPanels) around(row int, room figure.Room) figure.Figure {
	if len(m.figures) == 1 {
		return m.figures[0].plotAround(row, room)
	}
	p := m.frame.lineup.around(row, room)
	return m.cache.get(p.key, func() figure.Figure { return m.page(p) })
}

func (m *metricPanels) page(p page) *figure.Panels {
	panels := &figure.Panels{Remarks: withRemark(nil, p.remark), Reading: m.reading, More: m.more}
	for _, f := range m.figures {
		plot := f.plot(p.series, p)
		plot.Y.Title = f.panelTitle()
		if !f.hasValuesIn(p.series) {
			plot.Y = figure.Axis{Title: f.Metric.Title() + ": not measured", Ticks: []figure.Tick{{}}}
		}
		panels.Plots = append(panels.Plots, plot)
	}
	return panels
}

func (m *metricPanels) reading(panel int, cursor figure.Place) figure.Text {
	f := m.figures[panel]
	text := f.reading(cursor.Row, cursor.Col)
	if c := f.At(cursor.Row, cursor.Col); c != nil && f.unplotted != 0 && f.missesLimit(c) {
		return slices.Insert(text, 1, figure.Fails.Signs()...)
	}
	return text
}

// panelTitle leaves it to the subject to say how runs are merged.
func (g *grid) panelTitle() string {
	if g.Aggregate == analysis.Count {
		return g.caption
	}
	return Caption(g.Metric, g.shown)
}

// missesLimit reports whether one of a cell's runs misses the target on account of the grid's metric.
func (g *grid) missesLimit(c *analysis.Cell) bool {
	return g.limits() != nil && slices.ContainsFunc(c.Runs, func(run int32) bool { return g.r.failsOn(g.Metric, run) })
}

func (o *overview) scene() *figure.Scene {
	frame := newPlotFigures(o.grid, figure.Markers)
	panels := newMetricPanels(frame, o.panels)
	panels.more = figure.Say(figure.Accent, nextMetricKey.First()).Then(figure.Dim, " next")
	// The table has a bar for each metric or, of a sweep, the first metric at each step.
	table := sync.OnceValue(func() *figure.Table {
		if len(o.Heads) == 1 {
			return panels.barTable(o.allRows())
		}
		return panels.figures[0].table(false)
	})
	var histograms *figure.Panels
	if o.r.Study.Kind() == model.Requests && len(o.Cells) == 1 {
		histograms = o.histograms()
	}
	return frame.scene(func(room figure.Room, cursor figure.Place) figure.Layout {
		switch {
		case room.Medium == figure.Document:
			return withMarkKey(frame.stepTable(panels.figures))
		case histograms != nil:
			return figure.Only(histograms)
		case room.Picture:
			return panels.picture(o.lead(), room)
		case len(o.Heads) == 1 && room.Medium == figure.Paper:
			return withMarkKey(table())
		case room.Medium == figure.Paper:
			return panels.printed(room)
		case len(o.Heads) == 1 || room.Lines < leastPanelLines:
			return panels.overReadings(table(), room, cursor)
		}
		main := figure.Stack{
			{Figure: panels.around(cursor.Row, room), Most: room.Lines - 1},
			{Figure: frame.whereabouts(cursor)},
			{Figure: figure.Heading(o.panels[0].caption), Spaced: true, Needs: leastOverviewTableLines},
			{Figure: table()},
		}
		return figure.Layout{Main: main}
	})
}

func (m *metricPanels) printed(room figure.Room) figure.Layout {
	var main figure.Stack
	for i, p := range m.frame.lineup.pages(room, maxPrintedPlots) {
		main = append(main, figure.Pane{Figure: m.page(p), Spaced: i > 0})
	}
	return figure.Layout{Main: main}
}

// picture has the series that are best by one of the metrics, if it has no room for all.
func (m *metricPanels) picture(lead *grid, room figure.Room) figure.Layout {
	if len(lead.Heads) == 1 {
		rows, warning := lead.picturedRows()
		return underWarning(warning, m.barTable(rows))
	}
	var panels []*grid
	for _, f := range m.figures {
		panels = append(panels, f.grid)
	}
	p, warning := lead.picturedPage(room, panels...)
	return underWarning(warning, m.page(p))
}

// barTable stands in for the panels where nothing was swept: a row for each series, with a bar for each metric.
func (m *metricPanels) barTable(rows []int) *figure.Table {
	table := labelledTable(m.frame.labels, len(rows), func(i int) int32 { return m.frame.Run(rows[i]) })
	for _, f := range m.figures {
		bars := &figure.Bars{Low: f.scaled(f.lowest), High: f.scaled(f.highest), Limits: f.limits(), Count: len(rows)}
		bars.Bar = func(i int) figure.Bar {
			row := rows[i]
			bar := figure.Bar{Value: math.NaN(), Tone: figure.Accent, Place: figure.Nowhere}
			bar.Marks = f.failedMark(row, 0)
			if c := f.At(row, 0); c != nil {
				bar.Value = f.scaled(c.Value)
				bar.Marks |= figure.Best.If(c.Best) | f.warnings(c)&^figure.Fails | figure.Fails.If(f.missesLimit(c))
			}
			return bar
		}
		column := figure.Column{Header: f.panelTitle(), Priority: figure.Wanted, Bars: bars}
		table.Columns = append(table.Columns, column)
	}
	return table
}

// overReadings is a table over all the values of its selected row, since it may not have room for all.
func (m *metricPanels) overReadings(table *figure.Table, room figure.Room, cursor figure.Place) figure.Layout {
	var flow figure.Flow
	for i, f := range m.figures {
		reading := figure.Reading{Name: f.Metric.Title(), Value: m.reading(i, cursor).String()}
		flow.Readings = append(flow.Readings, reading)
	}
	main := figure.Stack{
		{Figure: table, Most: max(room.Lines-leastOverviewTableLines, min(room.Lines, leastOverviewTableLines))},
		{Figure: figure.MarkKey{Of: table, OneLine: true}},
		{Figure: m.frame.whereabouts(cursor), Spaced: true},
		{Figure: flow},
	}
	if !room.Wide() {
		return figure.Layout{Main: main}
	}
	r := m.frame.r
	return r.withSide(main, figure.Stacked(r.inspector(m.frame.rowLabel(cursor.Row), m.frame.runsAt(cursor))))
}

// histograms shows how each metric is spread over the requests of one run, or is nil if none can be.
func (o *overview) histograms() *figure.Panels {
	panels := &figure.Panels{}
	succeeded := newRequests(o.r.Study.Dataset, o.r.Rows).succeeded
	for _, c := range o.metrics() {
		if h := (histogram{analysis.Distribute(c, succeeded, histogramBins, false)}); len(h.Sorted) > 0 {
			panels.Plots = append(panels.Plots, h.plot())
		}
	}
	if len(panels.Plots) == 0 {
		return nil
	}
	panels.Remarks = []string{"bars count the " + model.Plural(len(succeeded), "request") + " that succeeded"}
	return panels
}

// whereabouts says which run the cursor is on, where the panels give its values.
func (f *gridFigures) whereabouts(cursor figure.Place) figure.Readout {
	readout := figure.Readout{Value: f.rowLabel(cursor.Row)}
	if f.Across != nil {
		readout.Value, readout.Label = f.Across.Phrase(f.Heads[cursor.Col]), readout.Value
	}
	c, failed := f.At(cursor.Row, cursor.Col), f.FailedAt(cursor.Row, cursor.Col)
	remark := ""
	switch {
	case failed != nil && c != nil:
		remark = fmt.Sprintf("%d of %d runs failed", len(failed), len(failed)+len(c.Runs))
	case failed != nil:
		remark = f.wordFailure(failed[0])
	case c == nil:
		remark = "not measured"
	case f.r.Fails(c.Runs...):
		remark = verdictText(f.r.Study.Judge(f.r.Objective, c.Runs...))
	case len(c.Runs) > 1:
		remark = fmt.Sprintf("%s of %d %ss", f.Aggregate, len(c.Runs), f.r.Study.Noun())
	}
	readout.Label = joinClauses(readout.Label, remark)
	return readout
}

// stepTable has a row for each series at each step, and a column for each of some metrics.
func (f *gridFigures) stepTable(metrics []*gridFigures) *figure.Table {
	places := f.places()
	for _, failed := range f.Failed {
		if f.At(failed.Row, failed.Column) == nil {
			places = append(places, figure.Place{Row: failed.Row, Col: failed.Column})
		}
	}
	slices.SortFunc(places, func(a, b figure.Place) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	table := labelledTable(f.labels, len(places), func(i int) int32 { return f.Run(places[i].Row) })
	table.Folded = nil
	if f.Across != nil {
		table.Columns = append(table.Columns, labelColumn(f.Across, len(places), func(i int) int32 {
			return f.Heads[places[i].Col]
		}))
	}
	for _, m := range metrics {
		decimals := m.decimals()
		table.Columns = append(table.Columns, figure.Column{
			Header: m.panelTitle(), Numeric: true,
			Cell: func(i int) figure.Cell {
				cell := m.cell(places[i].Row, places[i].Col, decimals, true)
				if c := m.At(places[i].Row, places[i].Col); c != nil && !m.missesLimit(c) {
					cell.Marks &^= m.unplotted
				}
				return cell
			},
		})
	}
	return table
}
