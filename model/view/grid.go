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
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// grid is a metric by two sets of dimensions: the answer of a pivot, and of a line, bar or heat chart.
type grid struct {
	*analysis.Grid
	r *Result
	// labels are the row dimensions that are worth showing: those that vary.
	labels []*model.Column
	// facet, if set, is the first of the rows' dimensions, and has a panel for each value.
	facet  *model.Column
	lineup lineup
	// x is set where another metric of the same runs lies along the x axis.
	x *grid
	// lacking names what the runs that are left out have no value for.
	lacking string
	// stored is the unit of the cells' values, and shown the unit in which to write them.
	stored, shown unit.Unit
	// lowest and highest bound the cells, and smallest is the least one above zero.
	lowest, highest, smallest float64
	log                       bool
	// hasRepeats is set when a cell holds true repeats, which have a spread.
	hasRepeats bool
	caption    string
}

// newGrid pivots the result's rows. It gives nil for a dataset with no metric.
func newGrid(ctx context.Context, r *Result, rule acrossRule) (*grid, error) {
	c, err := r.Metric(metricOption)
	if err != nil || c == nil {
		return nil, err
	}
	r.choose(metricOption, Join(c))
	return newGridOf(ctx, r, c, rule)
}

// newGridOf is newGrid for a column that need not be one of the dataset's.
func newGridOf(ctx context.Context, r *Result, c *model.Column, rule acrossRule) (*grid, error) {
	facet, err := r.facet()
	if err != nil {
		return nil, err
	}
	axes, err := r.chooseAxes(ctx, c, facet, rule)
	if err != nil {
		return nil, err
	}
	if r.Spec.Get(rowsOption) == "" {
		axes.Rows = r.Study.RowsWithFailures(r.Rows, axes)
	}
	axes.Rows = model.Without(axes.Rows, facet)
	r.choose(rowsOption, Join(axes.Rows...))
	r.choose(colsOption, Join(axes.Across))
	r.choose(aggregateOption, string(axes.Aggregate))
	if facet != nil {
		axes.Rows = slices.Insert(axes.Rows, 0, facet)
	}
	pivoted, err := r.Study.Pivot(ctx, r.Rows, axes)
	if err != nil {
		return nil, err
	}
	g := &grid{Grid: pivoted, r: r, facet: facet, labels: model.Varying(pivoted.Rows, r.Rows), lacking: c.Name()}
	if len(g.labels) == 0 {
		g.labels = pivoted.Rows[:min(1, len(pivoted.Rows))]
	}
	g.survey()
	g.chooseUnit()
	return g, g.lineUp()
}

// restated gives the same rows and columns with another metric of their runs.
func (g *grid) restated(c *model.Column) *grid {
	other := &grid{Grid: g.r.Study.Restate(g.Grid, c), r: g.r, facet: g.facet, labels: g.labels, lineup: g.lineup}
	other.lacking = c.Name()
	other.survey()
	other.chooseUnit()
	return other
}

// ownRows are the dimensions of the rows, without the facet.
func (g *grid) ownRows() []*model.Column { return model.Without(g.Rows, g.facet) }

// survey finds the range of the cells, and whether any has repeats.
func (g *grid) survey() {
	canRepeat := g.r.Study.Kind() == model.Runs && g.Aggregate != analysis.Count
	for i, cell := range g.Cells {
		if i == 0 {
			g.lowest, g.highest = cell.Value, cell.Value
		}
		g.lowest = min(g.lowest, cell.Value)
		g.highest = max(g.highest, cell.Value)
		if cell.Value > 0 && (g.smallest == 0 || cell.Value < g.smallest) {
			g.smallest = cell.Value
		}
		if canRepeat && len(cell.Runs) > 1 && !cell.Mixed {
			g.hasRepeats = true
		}
	}
}

func (g *grid) chooseUnit() {
	noun := g.r.Study.Noun()
	if g.Aggregate == analysis.Count {
		g.stored, g.shown = unit.Count, unit.Count
		g.caption = noun + "s with " + g.Metric.Title()
		return
	}
	g.stored = g.Metric.Unit()
	g.shown = showUpTo(g.Metric, g.highest).shown
	g.caption = Caption(g.Metric, g.shown)
	if g.Merged {
		g.caption = fmt.Sprintf("%s of %ss' %s", g.Aggregate, noun, g.caption)
	}
}

// scaled restates a value in the unit shown.
func (g *grid) scaled(value float64) float64 { return unit.Convert(value, g.stored, g.shown) }

// rangesWidely reports whether the cells need a log scale to be read.
func (g *grid) rangesWidely() bool { return g.smallest > 0 && analysis.Wide(g.lowest, g.highest) }

func (r *Result) sayNoMetric() { r.Empty = r.Study.Name() + " has no column of measurements" }

// describe words the answer, and offers the keys that rearrange it.
func (g *grid) describe() {
	r := g.r
	r.Subject = g.caption
	if g.x != nil {
		r.Subject += " against " + Caption(g.x.Metric, g.x.shown)
	} else if g.Across != nil {
		r.Subject += " by " + g.Across.Name()
	}
	if g.facet != nil {
		r.Subject += ", for each " + g.facet.Name()
	}
	if g.Len() == 0 {
		r.Empty = fmt.Sprintf("No selected %s has a value for %s", r.Study.Noun(), g.lacking)
		return
	}
	r.Headline = g.headline()
	r.pivoted = g.Grid
	g.note()
	g.offer()
}

func (g *grid) offer() {
	if g.Across != nil || len(g.ownRows()) > 0 {
		g.r.Offer(Action{Key: swapKey, Edit: g.swap})
	}
	g.offerSplit()
	g.offerPins()
}

func (g *grid) note() {
	r := g.r
	r.noteMixes(g.Mixes)
	r.noteFailed(g.failedRuns())
	if g.mergesPercentiles() {
		g.noteAggregate()
	}
	r.noteMarks(g.Metric)
	g.noteFollowers()
	if g.Blank > 0 {
		blank := model.Plural(g.Blank, r.Study.Noun())
		r.Note(missingCode, fmt.Sprintf("%s left out: no value for %s", blank, g.lacking))
	}
}

func (g *grid) mergesPercentiles() bool {
	_, stat := metric.Split(g.Metric.Name())
	return g.Merged && strings.HasPrefix(stat, "p") && g.Aggregate != analysis.Count
}

func (g *grid) noteAggregate() {
	const format = "a cell with several runs is the %s of their %ss, not a %s of all their requests"
	_, stat := metric.Split(g.Metric.Name())
	g.r.Note("aggregate", fmt.Sprintf(format, g.Aggregate, stat, stat))
}

func (g *grid) noteColumns() {
	columns := append(slices.Clip(g.Dimensions()), g.Metric)
	if g.x != nil {
		columns = append(columns, g.x.Metric)
	}
	g.r.noteColumns(columns...)
}

// swap exchanges the column dimension with the last of the rows, or one metric with the other.
func (g *grid) swap(s Spec, _ figure.Selection) Spec {
	if g.x != nil {
		return s.With(metricOption, Join(g.x.Metric)).With(colsOption, Join(g.Metric))
	}
	own := g.ownRows()
	kept := max(len(own)-1, 0)
	rows := append(slices.Clone(own[:kept]), g.Across)
	return s.With(rowsOption, Join(rows...)).With(colsOption, Join(own[kept:]...))
}

// offerSplit offers to take the first mixed dimension into the rows.
func (g *grid) offerSplit() {
	if len(g.Mixes) == 0 {
		return
	}
	mixed := cmp.Or(g.Mixes[0].Column, g.r.Study.Column(metric.Source))
	if mixed == nil || slices.Contains(g.Rows, mixed) {
		return
	}
	g.r.Offer(Action{Key: splitKey, Mends: "splits", Edit: func(s Spec, _ figure.Selection) Spec {
		rows := append(slices.Clip(g.ownRows()), mixed)
		return s.With(rowsOption, Join(rows...)).With(colsOption, g.r.Spec.Get(colsOption))
	}})
}

// valueInfo describes the cells' values as a field of a record.
func (g *grid) valueInfo() model.Info {
	info := g.Metric.Info()
	info.Unit = g.stored
	if info.Name == "runs" {
		info.Name = "data.runs"
	}
	return info
}

func (g *grid) records() Records {
	cells := Fields(len(g.Cells))
	fields := []*model.Column{
		cells.described(g.valueInfo(), func(i int) float64 { return g.Cells[i].Value }),
		cells.Count("runs", func(i int) int { return len(g.Cells[i].Runs) }),
	}
	if g.hasRepeats {
		spread := func(i int) float64 { return analysis.Spread(g.Metric, g.Cells[i].Runs) }
		fields = append(fields, cells.Number("spread", unit.Percent, spread))
	}
	runs := g.CellRuns()
	if g.x != nil {
		across := cells.described(g.x.valueInfo(), func(i int) float64 { return g.x.Cells[i].Value })
		fields = slices.Insert(fields, 0, across)
	}
	return g.recordsWith(runs, fields)
}

// recordsWith gives the dimensions of a run of each cell, some fields, and the settings that follow.
func (g *grid) recordsWith(runs []int32, fields []*model.Column) Records {
	records := recordsOf(g.Dimensions(), runs, fields...)
	for _, c := range model.Without(slices.Concat(g.followers(), g.r.Study.Implied(g.Dimensions())), g.Metric) {
		if !slices.Contains(model.Names(records.Columns), c.Name()) {
			records.Columns = append(records.Columns, c.Take(runs))
			records.Followers++
		}
	}
	return records
}

func (g *grid) summary() []Entry {
	entries := []Entry{TextEntry("aggregate", string(g.Aggregate))}
	if len(g.Failed) > 0 {
		entries = append(entries, g.failedEntry())
	}
	var runs []int32
	var trends []string
	for row := range g.Len() {
		knee, rising := g.Knee(row)
		if knee < 0 {
			continue
		}
		runs = append(runs, g.At(row, knee).Runs[0])
		trends = append(trends, kneeWords(rising, "levels off"))
	}
	if len(runs) == 0 {
		return entries
	}
	knees := Fields(len(runs))
	return append(entries, Entry{Name: "knees", List: recordsOf(g.Rows, runs,
		knees.Number("knee", g.Across.Unit(), func(i int) float64 { return g.Across.Number(runs[i]) }),
		knees.Text("trend", func(i int) string { return trends[i] }),
	)})
}

// kneeWords gives some words for a knee, unless the series is still rising there.
func kneeWords(rising bool, words string) string {
	if rising {
		return "still rising"
	}
	return words
}
