package view

import (
	"context"
	"fmt"
	"math"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
)

// Chart is a pivot as a picture, or a histogram.
const Chart Kind = "chart"

// The kinds of chart.
const (
	lineChart = "line"
	barChart  = "bar"
	heatChart = "heat"
	histChart = "hist"
)

const (
	// maxPrintedPlots bounds a printed chart; the rest is there as data.
	maxPrintedPlots = 5
	// mostPicturedColumns is the most upright bars that a picture has room for.
	mostPicturedColumns = 60
)

var chartView = Definition{
	Name: Chart,
	Help: Help{
		Short: "Lines, bars, a heat map or a histogram",
		Long: "Draws a pivot. With a metric for --x, each series is joined in the order of its loads.\n" +
			"A histogram is of a run's requests where its file has them, and otherwise of runs.",
		Examples: `sweepscope chart results/
sweepscope chart -w 'nex cached' --metric ttft.p95 --log
sweepscope chart -w cached --facet context
sweepscope chart -w '60k cached' --x output_tps --metric ttft.p95
sweepscope chart -d flash --kind bar`,
	},
	Key: Key{Names: "g", Help: "chart: lines, then bars, heat map and histogram", Hint: "chart", Rank: 7},
	Variants: []Variant{
		{Value: lineChart, Key: "g", Label: "lines", About: "how does one metric change with load?"},
		{Value: barChart, Key: "r", Label: "bars", About: "which is ahead, and by how much?"},
		{Value: heatChart, Key: "m", Label: "heat map", About: "where in the grid is it high or low?"},
		{Value: histChart, Key: "i", Label: "histogram", About: "how widely does it vary?"},
	},
	Variety: chartKindOption,
	Options: []Option{
		Where,
		chartKindOption,
		seriesOption,
		chartAcrossOption(),
		metricOption,
		facetOption,
		pinOption,
		aggregateOption,
		logOption,
		targetOption,
		maxErrorsOption,
	},
	Actions: []Key{swapKey, splitKey, pinKey, unpinKey},
	Build:   buildChart,
}

var chartKindOption = Option{
	Flag: "kind", Takes: AChoice, Choices: []string{lineChart, barChart, heatChart, histChart}, Transient: true,
	Help: "`KIND` of chart: line, bar, heat or hist",
}

var (
	seriesOption = renamed(rowsOption, "series", "`DIMENSIONS` that make a series")
	acrossOption = renamed(colsOption, "x", "`DIMENSION` along the x axis")
)

func chartAcrossOption() Option {
	o := acrossOption
	o.Help, o.OrAMetric = "`COLUMN` along the x axis: a dimension, or a metric", true
	return o
}

// renamed gives an option another flag. It keeps its setting.
func renamed(o Option, flag, help string) Option {
	o.Setting = o.setting()
	o.Flag, o.Help = flag, help
	o.Label = ""
	return o
}

func buildChart(ctx context.Context, r *Result) (Body, error) {
	kind := r.Spec.Get(chartKindOption)
	suitsHistogram := r.Study.Kind() == model.Requests && r.Spec.Get(colsOption) == ""
	if kind == histChart || kind == "" && suitsHistogram {
		r.choose(chartKindOption, histChart)
		if r.Spec.Get(facetOption) != "" && r.Spec.Get(facetOption) != None {
			r.Note("facet", "a histogram has no panels; choose its runs with --where")
		}
		return buildHistogram(r)
	}
	g, err := newChartGrid(ctx, r, kind)
	if err != nil {
		return Body{}, err
	}
	if g == nil {
		r.sayNoMetric()
		return Body{}, nil
	}
	if kind == "" {
		kind = g.suitableChart()
		r.choose(chartKindOption, kind)
	}
	log := r.Spec.Get(logOption)
	g.log = log == on && g.smallest > 0 || log == "" && kind != barChart && g.rangesWidely()
	if g.log {
		r.choose(logOption, on)
	}
	g.describe()
	if g.x != nil {
		g.describeCurves()
	}
	if r.Empty == "" {
		g.noteUndrawn(kind, log == on)
		g.noteColumns()
	}
	return Body{Records: g.records, Summary: g.summary, Scene: func() *figure.Scene { return g.chartScene(kind) }}, nil
}

func newChartGrid(ctx context.Context, r *Result, kind string) (*grid, error) {
	if x := r.metricAcross(); x != nil && (kind == "" || kind == lineChart) {
		return newCurves(ctx, r, x)
	}
	if kind == lineChart || kind == heatChart {
		return newGrid(ctx, r, acrossAny)
	}
	return newGrid(ctx, r, acrossLoad)
}

func (g *grid) suitableChart() string {
	if g.x != nil || g.Across != nil && g.Across.IsScaled() {
		return lineChart
	}
	return barChart
}

// noteUndrawn says which values have no place on the chart's scales.
func (g *grid) noteUndrawn(kind string, logAsked bool) {
	if logAsked && g.lowest <= 0 {
		g.r.noteNoLog()
	}
	if kind != lineChart || g.Across == nil || !g.Across.IsTime() {
		return
	}
	timeless := 0
	_, positions := figure.SweepAxis(g.Across, g.Heads)
	for _, cell := range g.Cells {
		if math.IsNaN(positions[cell.Column]) {
			timeless += len(cell.Runs)
		}
	}
	if timeless > 0 {
		count := model.Plural(timeless, g.r.Study.Noun())
		g.r.Note(missingCode, fmt.Sprintf("%s not drawn: no time in %s", count, g.Across.Name()))
	}
}

func (g *grid) chartScene(kind string) *figure.Scene {
	switch kind {
	case barChart:
		return g.barScene()
	case heatChart:
		return g.heatScene()
	}
	f := newGridFigures(g, figure.Markers)
	return f.scene(f.arrangePlot)
}

// barScene is upright bars on a screen, where there are few enough series along a numeric axis and
// no run failed, and otherwise a ranking.
func (g *grid) barScene() *figure.Scene {
	f := newGridFigures(g, figure.Columns)
	isSweep := g.Across != nil && !g.Across.IsText() && len(g.Heads) > 1
	if !isSweep || g.lineup.count > figure.SeriesPerPlot || g.lowest < 0 || len(g.Failed) > 0 {
		return newRanking(f).scene()
	}
	return f.scene(func(room figure.Room, cursor figure.Place) figure.Layout {
		if room.Medium == figure.Screen || room.Picture && g.lineup.count*len(g.Heads) <= mostPicturedColumns {
			return f.arrangePlot(room, cursor)
		}
		return newRanking(f).arrange(room, cursor)
	})
}

func (f *gridFigures) arrangePlot(room figure.Room, cursor figure.Place) figure.Layout {
	switch {
	case room.Medium == figure.Document && f.x != nil:
		return withMarkKey(f.stepTable([]*gridFigures{f.over(f.x), f}))
	case room.Medium == figure.Document:
		return withMarkKey(f.table(true))
	case room.Picture:
		p, warning := f.titled().picturedPage(room)
		return underWarning(warning, f.plotPage(p, room))
	case room.Medium == figure.Paper:
		var plots []figure.Figure
		for _, p := range f.lineup.pages(room, maxPrintedPlots) {
			plots = append(plots, f.plotPage(p, room))
		}
		return figure.Only(plots...)
	case room.Lines < leastChartLines:
		return f.narrow(room, cursor)
	}
	main := figure.Stack{{Figure: f.plotAround(cursor.Row, room), Yields: true}}
	if room.Wide() && f.facet != nil {
		// Panels need the whole width, and may leave height to spare.
		main[0] = figure.Pane{Figure: main[0].Figure, Most: room.Lines - 1}
		return figure.Layout{Main: append(main,
			figure.Pane{Figure: f.readout(cursor)},
			figure.Pane{Figure: f.pivot, Spaced: true, Needs: leastOverviewTableLines},
		)}
	}
	if !room.Wide() {
		return figure.Layout{Main: append(main, figure.Pane{Figure: f.readout(cursor)})}
	}
	main = append(main,
		figure.Pane{Figure: f.pivot, Spaced: true, Most: room.Lines / 3},
		figure.Pane{Figure: figure.MarkKey{Of: f.pivot}},
	)
	return f.r.withSide(main, f.side(room, cursor))
}

func (g *grid) heatScene() *figure.Scene {
	f := newGridFigures(g, figure.Markers)
	heat := f.heat(f.allRows())
	return f.scene(func(room figure.Room, cursor figure.Place) figure.Layout {
		if room.Medium == figure.Document {
			return withMarkKey(f.table(true))
		}
		if room.Picture {
			return f.heatPicture()
		}
		if room.Medium == figure.Paper {
			return figure.Only(heat)
		}
		main := figure.Stack{{Figure: heat, Yields: true}, {Figure: f.readout(cursor)}}
		if room.Wide() {
			return g.r.withSide(main, f.side(room, cursor))
		}
		return figure.Layout{Main: main}
	})
}

func (f *gridFigures) heatPicture() figure.Layout {
	rows, warning := f.picturedRows()
	return underWarning(warning, f.heat(rows))
}
