package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// maxPointLabels is the most points of a frontier that are labelled in the plot.
	maxPointLabels = 30
	// leastFrontierTableLines holds a header of two lines, and a run.
	leastFrontierTableLines = 3
	mostPrintedFrontiers    = 6
	// printedScatterLines is the height of the plot on paper, with its legend.
	printedScatterLines = 20
)

// tradeoffFigures draws each system as a line through its loads, whether or not it is on a frontier.
type tradeoffFigures struct {
	*tradeoff
	table          *figure.Table
	shownX, shownY shownMetric
	// load is nil if none was recorded. names are the labels that tell the systems apart.
	load  *model.Column
	names []*model.Column
	// places gives the cursor's row for each run of a frontier.
	places map[int32]int
	// systems caches those of one frontier.
	systems   [][]int32
	systemsOf int
	plots     plotCache
}

func (t *tradeoff) scene() *figure.Scene {
	f := &tradeoffFigures{tradeoff: t, load: t.r.Study.Shape(t.r.Rows).Load, places: map[int32]int{}}
	f.shownX, f.shownY = showOver(t.x, t.r.Rows), showOver(t.y, t.r.Rows)
	f.names = model.Without(t.labels, f.load)
	for row, run := range t.best {
		f.places[run] = row
	}
	labels := slices.Concat(t.workload, t.labels)
	f.table = labelledTable(labels, len(t.best), func(row int) int32 { return t.best[row] })
	for _, c := range []*model.Column{t.x, t.y} {
		column := t.r.runColumn(c, t.best)
		column.Priority = figure.Pinned
		f.table.Columns = append(f.table.Columns, column)
	}
	return &figure.Scene{
		Arrange: f.arrange,
		Rows:    len(t.best),
		Select:  func(p figure.Place) figure.Selection { return figure.Selection{Runs: t.best[p.Row : p.Row+1]} },
		Data:    t.r.Study.Dataset,
		Runs:    t.best,
	}
}

func (f *tradeoffFigures) arrange(room figure.Room, cursor figure.Place) figure.Layout {
	isShort := room.Medium == figure.Screen && room.Lines < leastChartLines+leastFrontierTableLines
	switch {
	case room.Medium == figure.Document || isShort:
		return figure.Only(f.table)
	case room.Picture:
		return figure.Only(f.printed(room))
	case room.Medium == figure.Paper:
		main := figure.Stack{{Figure: f.printed(room), Most: printedScatterLines}, {Figure: f.table, Spaced: true}}
		return figure.Layout{Main: main}
	}
	main := figure.Stack{
		{Figure: f.plotAround(cursor.Row, room), Yields: true},
		{Figure: f.table, Most: max(room.Lines/4, leastFrontierTableLines)},
	}
	if !room.Wide() {
		return figure.Layout{Main: main}
	}
	run := f.best[cursor.Row]
	title := labelOf(slices.Concat(f.workload, f.labels), run)
	return f.r.withSide(main, figure.Stacked(f.r.inspector(title, []int32{run})))
}

// systemsIn parts the runs of some frontiers by system, with those that reach a frontier first.
func (f *tradeoffFigures) systemsIn(frontiers ...analysis.Frontier) [][]int32 {
	var runs []int32
	for _, frontier := range frontiers {
		runs = append(append(runs, frontier.Best...), frontier.Dominated...)
	}
	var reaching, others [][]int32
	for system := range model.Group(runs, f.names...).All {
		if slices.ContainsFunc(system, f.isBest) {
			reaching = append(reaching, system)
		} else {
			others = append(others, system)
		}
	}
	return append(reaching, others...)
}

func (f *tradeoffFigures) isBest(run int32) bool {
	_, isBest := f.places[run]
	return isBest
}

// plotAround plots the workload of the cursor's run, with that run's system among those in colour.
func (f *tradeoffFigures) plotAround(row int, room figure.Room) figure.Figure {
	next, _ := slices.BinarySearch(f.starts, row+1)
	current := next - 1
	if f.systems == nil || f.systemsOf != current {
		f.systems, f.systemsOf = f.systemsIn(f.frontiers[current]), current
	}
	hasRun := func(system []int32) bool { return model.Same(f.names, system[0], f.best[row]) }
	first, end := pageOf(slices.IndexFunc(f.systems, hasRun), len(f.systems), room)
	return f.plots.get(plotKey{first: first, count: end - first, frontier: current}, func() figure.Figure {
		plot := f.plot(f.frontiers[current], f.systems[first:end], len(f.systems))
		if len(f.frontiers) > 1 {
			plot.Title = fmt.Sprintf("%s (%d of %d)", plot.Title, current+1, len(f.frontiers))
		}
		return plot
	})
}

// printed has a panel for each workload.
func (f *tradeoffFigures) printed(room figure.Room) figure.Figure {
	frontiers := f.frontiers[:min(len(f.frontiers), mostPrintedFrontiers)]
	systems := f.systemsIn(frontiers...)
	coloured := systems[:min(len(systems), room.MostSeries())]
	panels := &figure.Panels{}
	for _, frontier := range frontiers {
		panels.Plots = append(panels.Plots, f.plot(frontier, coloured, len(systems)))
	}
	if len(f.frontiers) == 1 {
		return panels.Plots[0]
	}
	if len(frontiers) < len(f.frontiers) {
		panels.Remarks = []string{fmt.Sprintf("the first %d of %d workloads", len(frontiers), len(f.frontiers))}
	}
	return panels
}

// plot draws one frontier behind some of a count of systems. The runs of the others are a backdrop.
func (f *tradeoffFigures) plot(frontier analysis.Frontier, systems [][]int32, count int) *figure.Plot {
	runs := slices.Concat(frontier.Best, frontier.Dominated)
	x, y := f.shownX, f.shownY
	plot := &figure.Plot{X: f.axis(x, runs), Y: f.axis(y, runs)}
	if len(f.frontiers) > 1 {
		plot.Title = cmp.Or(labelOf(model.Varying(f.r.Study.Workload(), f.r.Rows), runs[0]), "not stated")
	}
	edge, rest := figure.Series{Backdrop: true, Joined: true}, figure.Series{Backdrop: true}
	rest.Points = make([]figure.Point, 0, len(runs))
	for _, run := range frontier.Best {
		edge.Points = append(edge.Points, figure.Point{X: x.at(run), Y: y.at(run), Shape: figure.Unmarked})
	}
	names := briefLabels(f.names, len(systems), func(i int) int32 { return systems[i][0] })
	var coloured []figure.Series
	for own := range model.Group(runs, f.names...).All {
		if slices.ContainsFunc(systems, func(system []int32) bool { return model.Same(f.names, system[0], own[0]) }) {
			series := f.series(own, len(frontier.Best) <= maxPointLabels)
			series.Label = cmp.Or(shortLabel(names, own[0]), "all runs")
			coloured = append(coloured, series)
			if len(own) <= maxInspected {
				continue
			}
		}
		for _, run := range own {
			rest.Points = append(rest.Points, figure.Point{X: x.at(run), Y: y.at(run)})
		}
	}
	plot.Series = append([]figure.Series{rest, edge}, coloured...)
	if len(systems) < count {
		plot.Remarks = []string{fmt.Sprintf("· %d other systems", count-len(systems))}
	}
	plot.Remarks = append(plot.Remarks, f.remarks(frontier, coloured)...)
	return plot
}

func (f *tradeoffFigures) remarks(frontier analysis.Frontier, coloured []figure.Series) (remarks []string) {
	if len(frontier.Best) > 1 {
		remarks = append(remarks, figure.FrontierSign+" frontier")
	}
	if len(frontier.Dominated) > 0 {
		remarks = append(remarks, figure.Lesser.Sign()+" dominated")
	}
	for _, series := range coloured {
		remarks = explainPoints(remarks, series)
	}
	if f.load != nil && slices.Contains(f.labels, f.load) && len(frontier.Best) <= maxPointLabels {
		remarks = append(remarks, "labels: "+f.load.Name())
	}
	return remarks
}

func (t *tradeoff) axis(m shownMetric, runs []int32) figure.Axis {
	values := m.Values(nil, runs)
	lowest, highest := analysis.Min.Of(values), analysis.Max.Of(values)
	log := t.log == on && lowest > 0 || t.log == "" && analysis.Wide(lowest, highest)
	return figure.ValueAxis(m.caption(), []float64{m.scaled(lowest), m.scaled(highest)}, t.r.limitsOn(m), log)
}

// series is a line through the median of each load, and then a point for each run. Of very many
// runs, it has only those on the frontier.
func (f *tradeoffFigures) series(runs []int32, withLabels bool) figure.Series {
	x, y := f.shownX, f.shownY
	series := figure.Series{Key: keyOf(f.names, runs[0]), Joined: true}
	if len(runs) > maxInspected {
		runs = model.Keep(runs, f.isBest)
	} else if f.load != nil {
		for step := range model.Group(model.Keep(runs, f.load.States), f.load).All {
			series.Points = append(series.Points, figure.Point{
				X: x.scaled(analysis.MedianOf(f.x, step)), Y: y.scaled(analysis.MedianOf(f.y, step)),
				Place: figure.Nowhere, Shape: figure.Unmarked,
			})
		}
	}
	for _, run := range runs {
		point := figure.Point{X: x.at(run), Y: y.at(run), Place: figure.Nowhere, Shape: figure.Lesser, Apart: true}
		if f.load != nil {
			point.About = f.load.Phrase(run)
		}
		if row, isBest := f.places[run]; isBest {
			point.Place, point.Shape = figure.InRow(row), figure.Usual
			point.Marks = f.r.doubtMark([]int32{run}, f.x, f.y)
			if withLabels && slices.Contains(f.labels, f.load) && f.load.States(run) {
				point.Label = f.load.Label(run)
			}
		}
		series.Points = append(series.Points, point)
	}
	return series
}
