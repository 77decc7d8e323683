package view

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// histogramBins is about how many bins a histogram has; round edges make it up to half as many.
	histogramBins = 18
	// The height of a histogram that has the screen to itself.
	leastHistogramLines = 5
	mostHistogramLines  = 26
	// histogramMargin is the letters that an upright histogram needs besides one for each bin.
	histogramMargin = 10
)

var reportedPercentiles = []float64{50, 90, 95, 99}

// histogram is the distribution of one metric, over requests or over runs.
type histogram struct{ analysis.Histogram }

func buildHistogram(r *Result) (Body, error) {
	data, rows := r.histogramSource()
	name := r.Spec.Get(metricOption)
	if data != r.Study.Dataset {
		name, _ = metric.Split(name)
	}
	c, err := findMetric(data, rows, name)
	if err != nil {
		return Body{}, err
	}
	attainment := ""
	if data.Kind() == model.Requests {
		requests := newRequests(data, rows)
		if requests.failed() > 0 {
			r.Note("errors", model.Plural(requests.failed(), "failed request")+" left out")
		}
		rows = requests.succeeded
		attainment = requests.attainment(r.Objective.Limits)
	}
	if data == r.Study.Dataset && c != nil {
		r.noteFailed(r.Study.FailedUnder(c, rows))
		valued := r.Study.Valued(c, rows)
		if rows = r.Study.Measuring(c, valued); len(rows) < len(valued) {
			r.Note(missingCode, model.Plural(len(valued)-len(rows), "value")+" left out as no measurement; see check")
		}
	}
	logAsked := r.Spec.Get(logOption) == on
	h := histogram{analysis.Distribute(c, rows, histogramBins, logAsked)}
	if len(h.Sorted) == 0 {
		r.Empty = fmt.Sprintf("No selected %s has a value for %s", data.Noun(), cmp.Or(name, "any metric"))
		return Body{Records: h.records}, nil
	}
	if logAsked && !h.Log {
		r.noteNoLog()
	}
	mixed := model.Varying(data.WithRole(metric.Dimension), rows)
	if len(mixed) > 0 {
		r.Note(mixedCode, fmt.Sprintf("%ss that differ in %s are counted together", data.Noun(), listNames(mixed)))
	}
	r.noteColumns(c)
	r.choose(metricOption, Join(c))
	r.Subject = h.metric().caption() + " over " + data.Noun() + "s"
	r.Headline = h.headline(data.Noun())
	scene := func() *figure.Scene { return h.scene(attainment) }
	return Body{Records: h.records, Summary: h.summary, Scene: scene}, nil
}

// histogramSource prefers a run's own requests. Those of different runs are never pooled.
func (r *Result) histogramSource() (*model.Dataset, []int32) {
	detailed := model.Keep(r.Rows, func(row int32) bool { return r.Study.Requests(row) != nil })
	if len(detailed) == 0 {
		return r.Study.Dataset, r.Rows
	}
	data := r.Study.Requests(detailed[0])
	family, _ := metric.Split(r.Spec.Get(metricOption))
	if family != "" && data.Column(family) == nil {
		return r.Study.Dataset, r.Rows
	}
	if len(r.Rows) > 1 {
		run := r.Study.NameRun(r.Study.Identity(r.Rows), detailed[0])
		r.Note("first", fmt.Sprintf("these are the requests of one run (%s); choose another with --where", run))
	}
	return data, model.Sequence(data.Rows())
}

func (h histogram) metric() shownMetric { return showUpTo(h.Column, h.Sorted[len(h.Sorted)-1]) }

func (h histogram) headline(noun string) string {
	at := func(p float64) string { return unit.Format(analysis.Quantile(h.Sorted, p), h.Column.Unit()) }
	count := model.Plural(len(h.Sorted), noun)
	return fmt.Sprintf("%s of %s: median %s, from %s to %s", h.Column.Title(), count, at(50), at(0), at(100))
}

func (h histogram) records() Records {
	u := unit.None
	if h.Column != nil {
		u = h.Column.Unit()
	}
	bins := Fields(len(h.Bins))
	return bins.Records(
		bins.Number("from", u, func(i int) float64 { return h.Bins[i].Low }),
		bins.Number("to", u, func(i int) float64 { return h.Bins[i].High }),
		bins.Count("count", func(i int) int { return h.Bins[i].Count }),
	)
}

func (h histogram) summary() []Entry {
	entries := []Entry{TextEntry("metric", h.Column.Name()), NumberEntry("count", len(h.Sorted))}
	for _, p := range reportedPercentiles {
		entries = append(entries, NumberEntry("p"+unit.Exact(p), analysis.Quantile(h.Sorted, p)))
	}
	return entries
}

func (h histogram) scene(attainment string) *figure.Scene {
	plot := h.plot()
	below := figure.Stacked(h.percentiles())
	if attainment != "" {
		below = append(below, figure.Pane{Figure: figure.Indented(figure.Strong, attainment)})
	}
	return &figure.Scene{Arrange: func(room figure.Room, _ figure.Place) figure.Layout {
		top, scrolls := figure.Pane{Figure: plot, Most: mostHistogramLines, Yields: true}, false
		switch {
		case room.Medium == figure.Document:
			return figure.Only(h.table())
		case room.Picture:
			top = figure.Pane{Figure: plot}
		case room.Medium == figure.Paper || room.Letters <= len(h.Bins)+histogramMargin:
			top, scrolls = figure.Pane{Figure: h.bars()}, true
		case room.Lines < leastSplitLines:
			top, scrolls = figure.Pane{Figure: plot, Most: max(room.Lines-len(below), leastHistogramLines)}, true
		}
		return figure.Layout{Main: append(figure.Stack{top}, below...), Scrolls: scrolls}
	}}
}

// edge keeps enough digits to tell neighbouring edges apart.
func (h histogram) edge(value float64) string { return fmt.Sprintf("%.7g", h.metric().scaled(value)) }

func (h histogram) span(bin int) string {
	return h.edge(h.Bins[bin].Low) + " to " + h.edge(h.Bins[bin].High)
}

func (h histogram) plot() *figure.Plot {
	m := h.metric()
	plot := &figure.Plot{
		Style: figure.Bins,
		X:     figure.Axis{Low: m.scaled(h.Bins[0].Low), High: m.scaled(h.Bins[len(h.Bins)-1].High), Log: h.Log},
		Y:     figure.Axis{Title: m.caption(), Whole: true},
	}
	if h.Log {
		plot.Y.Title += ", bins on a log scale"
	}
	var counts figure.Series
	for _, bin := range h.Bins {
		counts.Points = append(counts.Points, figure.Point{X: m.scaled(bin.Low), Y: float64(bin.Count)})
		plot.X.Ticks = append(plot.X.Ticks, figure.Tick{Value: m.scaled(bin.Low), Label: h.edge(bin.Low)})
		plot.Y.High = max(plot.Y.High, float64(bin.Count))
	}
	plot.Series = []figure.Series{counts}
	return plot
}

func (h histogram) bars() figure.Bars {
	return figure.Bars{Count: len(h.Bins), Bar: func(i int) figure.Bar {
		count := float64(h.Bins[i].Count)
		return figure.Bar{Label: h.span(i), Value: count, Tone: figure.Accent, Place: figure.Nowhere}
	}}
}

func (h histogram) table() *figure.Table {
	span := func(row int) figure.Cell { return figure.Words(figure.Plain, h.span(row)) }
	count := func(row int) figure.Cell { return figure.Words(figure.Plain, strconv.Itoa(h.Bins[row].Count)) }
	return &figure.Table{Rows: len(h.Bins), Columns: []figure.Column{
		{Header: h.metric().caption(), Cell: span},
		{Header: "count", Numeric: true, Cell: count},
	}}
}

// percentiles lists those beyond which the sample has at least one value, and the maximum.
func (h histogram) percentiles() figure.Flow {
	flow := figure.Flow{Tight: true}
	add := func(name string, p float64) {
		value := h.metric().scaled(analysis.Quantile(h.Sorted, p))
		flow.Readings = append(flow.Readings, figure.Reading{Name: name, Value: unit.Number(value)})
	}
	for _, p := range reportedPercentiles {
		if float64(len(h.Sorted))*(100-p) >= 100 {
			add("p"+unit.Exact(p), p)
		}
	}
	add("max", 100)
	return flow
}
