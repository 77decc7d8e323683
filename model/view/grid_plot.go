package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// plotAround plots a row of the grid with those that share its page, in a panel for each facet if
// there are such.
func (f *gridFigures) plotAround(row int, room figure.Room) figure.Figure {
	return f.plotPage(f.lineup.around(f.lineup.seriesOf(row), room), room)
}

func (f *gridFigures) plotPage(p page, room figure.Room) figure.Figure {
	return f.plots.get(p.key, func() figure.Figure {
		if f.facet != nil {
			return f.facetPanels(p, room)
		}
		plot := f.plot(p.series, p)
		plot.Remarks = append(withRemark(nil, p.remark), plot.Remarks...)
		return plot
	})
}

// plot draws some rows, which are of the series of one page.
func (f *gridFigures) plot(rows []int, p page) *figure.Plot {
	plot := &figure.Plot{Style: f.style, Name: f.Metric.Title(), Y: f.valueAxis(rows)}
	var positions []float64
	plot.X, positions = f.acrossAxis(rows)
	names, shared := f.legend(p)
	plot.Remarks = withRemark(nil, shared)
	for _, row := range rows {
		series := f.series(row, positions)
		series.Label = cmp.Or(shortLabel(names, f.Run(row)), f.unnamed())
		plot.Series = append(plot.Series, series)
		plot.Remarks = explainPoints(plot.Remarks, series)
	}
	if f.x != nil && f.Across != nil {
		plot.Remarks = append(plot.Remarks, "labels: "+f.Across.Name())
	}
	return plot
}

func (f *gridFigures) acrossAxis(rows []int) (figure.Axis, []float64) {
	if f.x != nil {
		return f.x.axis(rows), make([]float64, len(f.Heads))
	}
	axis, positions := figure.SweepAxis(f.Across, f.Heads)
	if f.Across != nil && f.Across.IsText() && !axis.Time {
		for col := range axis.Ticks {
			axis.Ticks[col].Label = f.heads[col]
		}
	}
	return axis, positions
}

// legend gives the labels that name the series of one page. Where those leave out what its series have in
// common and others have not, a remark says that.
func (f *gridFigures) legend(p page) (names []*model.Column, remark string) {
	labels := model.Keep(f.labels, func(c *model.Column) bool { return slices.Contains(f.lineup.dimensions, c) })
	runs := runsOf(len(p.series), func(i int) int32 { return f.Run(f.lineup.rowOf(p.series[i])) })
	names = briefLabels(labels, len(runs), func(i int) int32 { return runs[i] })
	shared := model.Keep(model.Without(labels, names...), func(c *model.Column) bool { return !c.Varies(runs) })
	if label := labelOf(shared, runs[0]); label != "" && len(runs) < f.lineup.count {
		remark = "all are " + label
	}
	return names, remark
}

// unnamed is the label of a series that states nothing to tell it by.
func (f *gridFigures) unnamed() string {
	if f.lineup.count == 1 {
		return "all runs"
	}
	return "not stated"
}

func withRemark(remarks []string, remark string) []string {
	if remark == "" || slices.Contains(remarks, remark) {
		return remarks
	}
	return append(remarks, remark)
}

// explainPoints adds the meanings of a series' shapes and marks to those that are already there.
func explainPoints(remarks []string, series figure.Series) []string {
	var marks figure.Marks
	for _, p := range series.Points {
		marks |= p.Marks
		if p.Shape == figure.LevelsOff || p.Shape == figure.StillRising {
			remarks = withRemark(remarks, p.Shape.Sign()+" "+kneeWords(p.Shape == figure.StillRising, "knee"))
		}
		if p.HasSpread() {
			remarks = withRemark(remarks, figure.SpreadSign+" range of repeats")
		}
	}
	for _, meaning := range marks.Explained() {
		remarks = withRemark(remarks, meaning.String())
	}
	return remarks
}

func (f *gridFigures) valueAxis(rows []int) figure.Axis {
	axis := f.axis(rows)
	if f.style == figure.Columns && axis.Log {
		// The shortest bar must still have a length.
		axis.Low /= 2
	}
	return axis
}

// axis takes in the values of some rows, with their repeats and the target.
func (g *grid) axis(rows []int) figure.Axis {
	var values []float64
	for _, row := range rows {
		for _, c := range g.Row(row) {
			low, high := g.rangeOf(&c)
			values = append(values, g.scaled(c.Value), low, high)
		}
	}
	return figure.ValueAxis(g.caption, values, g.limits(), g.log)
}

// rangeOf gives the least and the greatest of a cell's repeats, or its value twice.
func (g *grid) rangeOf(c *analysis.Cell) (low, high float64) {
	if !g.hasRepeats || c.Mixed || len(c.Runs) > maxInspected {
		return g.scaled(c.Value), g.scaled(c.Value)
	}
	values := g.Metric.Values(nil, c.Runs)
	return g.scaled(slices.Min(values)), g.scaled(slices.Max(values))
}

// keyAt keeps a series in its colour from one view to the next, and in every facet.
func (f *gridFigures) keyAt(row int) string {
	run := f.Run(f.lineup.rowOf(f.lineup.seriesOf(row)))
	others := model.Keep(f.lineup.dimensions, func(c *model.Column) bool {
		return c.IsLoad() || c.Role() != metric.Dimension
	})
	return f.r.seriesKey(run, f.Across) + keyOf(others, run)
}

func (f *gridFigures) series(row int, positions []float64) figure.Series {
	series := figure.Series{
		Key:    f.keyAt(row),
		Pinned: f.lineup.isPinned(f.lineup.seriesOf(row)),
		Joined: f.Across != nil && f.Across.IsScaled(),
		// A time at which only other series were measured is no gap in this one.
		Sparse: f.Across != nil && f.Across.IsTime(),
		Points: make([]figure.Point, len(positions)),
	}
	for col, x := range positions {
		place := figure.Place{Row: row, Col: col}
		series.Points[col] = figure.Point{X: x, Y: math.NaN(), Place: place, Marks: f.failedMark(row, col)}
	}
	cells := f.Row(row)
	wasMixed := false
	for i := range cells {
		c := &cells[i]
		point := &series.Points[c.Column]
		point.Y = f.scaled(c.Value)
		point.Low, point.High = f.rangeOf(c)
		point.Marks |= f.warnings(c) &^ f.unplotted
		point.Apart = c.Mixed != wasMixed || math.IsNaN(f.Across.Position(c.Runs[0]))
		wasMixed = c.Mixed
	}
	knee, rising := f.Knee(row)
	switch {
	case knee < 0 || f.style != figure.Markers || f.x != nil:
	case rising:
		series.Points[knee].Shape = figure.StillRising
	default:
		series.Points[knee].Shape = figure.LevelsOff
	}
	if f.x != nil {
		f.placeByMetric(&series, row)
	}
	return series
}

// heat is some rows of the grid in shades, on a scale in its stored unit.
func (f *gridFigures) heat(rows []int) *figure.Heat {
	scale := figure.Scale{Low: min(f.lowest, 0), High: f.highest, Log: f.log}
	if f.log {
		scale.Low = f.smallest
	}
	for _, end := range []float64{scale.Low, scale.High} {
		scale.Ticks = append(scale.Ticks, figure.Tick{Value: end, Label: unit.Number(f.scaled(end))})
	}
	labels := labelledTable(f.labels, len(rows), func(i int) int32 { return f.Run(rows[i]) })
	decimals := f.columnDecimals()
	cell := func(row, col int) figure.HeatCell { return f.heatCell(rows[row], col, decimals[col]) }
	across := ""
	if f.Across != nil {
		across = f.Across.Name()
	}
	return &figure.Heat{
		Caption: f.caption, Scale: scale, Rows: len(rows), Cell: cell, Keyed: figure.Failed.If(len(f.Failed) > 0),
		Labels: labels.Columns, Folded: labels.Folded, Across: across, Heads: f.heads,
	}
}

func (f *gridFigures) heatCell(row, col int, decimals unit.Decimals) figure.HeatCell {
	c, failed := f.At(row, col), f.failedMark(row, col)
	switch {
	case c == nil && failed != 0:
		return figure.HeatCell{Value: math.NaN(), Text: figure.FailedWord, Marks: failed}
	case c == nil:
		return figure.HeatCell{Value: math.NaN(), Text: unit.Missing}
	}
	marks := figure.Best.If(c.Best) | failed | f.warnings(c)
	return figure.HeatCell{Value: c.Value, Text: decimals.Number(f.scaled(c.Value)), Marks: marks}
}
