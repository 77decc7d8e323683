package view

import (
	"context"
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

// Overview is several metrics against what was swept, side by side.
const Overview Kind = "overview"

// mostHeadlinedMetrics is how many other metrics the headline gives for the best run.
const mostHeadlinedMetrics = 2

var overviewView = Definition{
	Name: Overview,
	Help: Help{
		Short: "The whole sweep at once: a small chart for each main metric",
		Long: "By default, throughput, first-token time, token time and stream speed against what was swept,\n" +
			"with the target drawn where one is set.",
		Examples: `sweepscope overview results/ --metric output_tps,ttft.p99 -o svg
sweepscope overview -w '60k cached'`,
	},
	Key:   Key{Names: "O", Help: "overview: the main metrics side by side", Hint: "overview", Rank: 3},
	About: "what does more load gain, and cost?",
	Options: []Option{
		Where, panelsOption, seriesOption, acrossOption, aggregateOption, pinOption, logOption, targetOption,
		maxErrorsOption,
	},
	Actions:      []Key{swapKey, splitKey, pinKey, unpinKey},
	YieldsToPath: true,
	Build:        buildOverview,
}

var panelsOption = Option{
	Flag: "metric", Setting: "panels", Takes: Metrics, Help: "`METRICS` to draw, a panel each",
	Key: metricKey, Label: "metrics",
}

// overview is a grid for each metric, all with the same rows and columns.
type overview struct {
	// grid has a cell wherever one of the metrics has. Its values are of no use.
	*grid
	panels []*grid
}

func buildOverview(ctx context.Context, r *Result) (Body, error) {
	if x := r.metricAcross(); x != nil {
		return Body{}, fmt.Errorf("%s is a metric; chart --x draws one metric against another", x.Name())
	}
	metrics, err := r.chosenMetrics()
	if err != nil {
		return Body{}, err
	}
	if len(metrics) == 0 {
		r.sayNoMetric()
		return Body{}, nil
	}
	r.choose(panelsOption, Join(metrics...))
	frame, err := newGridOf(ctx, r, anyOf(metrics, r.Rows), acrossScale)
	if err != nil {
		return Body{}, err
	}
	o := &overview{grid: frame}
	for _, c := range metrics {
		o.panels = append(o.panels, frame.panelOf(c))
	}
	o.describe()
	return Body{Records: o.records, Summary: o.summary, Scene: o.scene}, ctx.Err()
}

func (r *Result) chosenMetrics() (metrics []*model.Column, err error) {
	for _, name := range Split(r.Spec.Get(panelsOption)) {
		c, err := findMetric(r.Study.Dataset, r.Rows, name)
		if err != nil {
			return nil, err
		}
		metrics = append(model.Without(metrics, c), c)
	}
	if metrics == nil {
		return r.overviewMetrics(), nil
	}
	return metrics, nil
}

// anyOf gives a column that has a value for each of some runs that has one of the metrics.
func anyOf(metrics []*model.Column, rows []int32) *model.Column {
	lead := metrics[0]
	if len(analysis.Measured(lead, rows)) == len(rows) {
		return lead
	}
	numbers := lead.CopyNumbers()
	for _, row := range rows {
		if at := slices.IndexFunc(metrics, func(c *model.Column) bool { return c.Has(row) }); at >= 0 {
			numbers[row] = metrics[at].Number(row)
		}
	}
	return model.NewNumbers(lead.Info(), numbers)
}

// panelOf restates a grid, on the scale that suits the metric.
func (g *grid) panelOf(c *model.Column) *grid {
	panel := g.restated(c)
	log := g.r.Spec.Get(logOption)
	isSweep := g.Across != nil
	panel.log = log == on && panel.lowest > 0 || log == "" && isSweep && panel.rangesWidely()
	return panel
}

// restatedEach gives a panel for each of some metrics that the grid's runs have.
func (g *grid) restatedEach(metrics []*model.Column) (panels []*grid) {
	for _, c := range metrics {
		if panel := g.panelOf(c); len(panel.Cells) > 0 {
			panels = append(panels, panel)
		}
	}
	return panels
}

func (o *overview) metrics() (metrics []*model.Column) {
	for _, panel := range o.panels {
		metrics = append(metrics, panel.Metric)
	}
	return metrics
}

func (o *overview) describe() {
	r := o.r
	r.Subject = model.Plural(len(o.panels), "metric")
	by := " by "
	if o.Merged {
		r.Subject += fmt.Sprintf(", each the %s of its %ss", o.Aggregate, r.Study.Noun())
		by = ", by "
	}
	if o.Across != nil {
		r.Subject += by + o.Across.Name()
	}
	if o.Len() == 0 {
		r.Empty = fmt.Sprintf("No selected %s has a value for %s", r.Study.Noun(), listNames(o.metrics()))
		return
	}
	r.Headline = o.headline()
	r.pivoted = o.Grid
	o.note()
	o.offer()
	if len(o.panels) > 1 {
		r.Offer(Action{Key: nextMetricKey, Edit: o.turn(1)})
		r.Offer(Action{Key: previousMetricKey, Edit: o.turn(len(o.panels) - 1)})
	}
}

// turn brings other panels to the front, for a screen that cannot show them all.
func (o *overview) turn(steps int) func(Spec, figure.Selection) Spec {
	return func(s Spec, _ figure.Selection) Spec {
		names := Split(o.r.Current(s, panelsOption))
		at := steps % max(len(names), 1)
		return s.With(panelsOption, strings.Join(slices.Concat(names[at:], names[:at]), ","))
	}
}

// lead is the first panel that has a value, if any has.
func (o *overview) lead() *grid {
	return o.panels[max(slices.IndexFunc(o.panels, func(panel *grid) bool { return len(panel.Cells) > 0 }), 0)]
}

// headline gives the best run by the first metric, with what the next ones are there.
func (o *overview) headline() string {
	lead := o.lead()
	row, col, found := lead.bestPlace()
	if !found {
		return lead.headline()
	}
	var others []string
	for _, panel := range o.panels {
		c := panel.At(row, col)
		if panel != lead && c != nil && hasDirection(panel.Metric) && panel.measures(*c) {
			others = append(others, panel.Metric.Title()+" "+unit.Format(c.Value, panel.stored))
		}
	}
	finding := lead.finding(others[:min(len(others), mostHeadlinedMetrics)]...)
	if o.r.Fails(lead.At(row, col).Runs...) {
		finding = joinClauses(finding, "that run misses the target")
	}
	return joinClauses(finding, lead.wordScatter())
}

// wordGaps counts the runs that lack each metric, with the metrics that as many lack together.
func (o *overview) wordGaps() string {
	var counts []int
	lacking := map[int][]*model.Column{}
	for _, panel := range o.panels {
		if count := panel.Blank + o.Blank; count > 0 {
			if lacking[count] == nil {
				counts = append(counts, count)
			}
			lacking[count] = append(lacking[count], panel.Metric)
		}
	}
	var clauses []string
	for _, count := range counts {
		names := strings.Join(model.Names(lacking[count]), ", ")
		clauses = append(clauses, fmt.Sprintf("no value for %s in %s", names, model.Plural(count, o.r.Study.Noun())))
	}
	return joinClauses(clauses...)
}

func (o *overview) note() {
	r := o.r
	r.noteMixes(o.Mixes)
	if apart := model.Varying(r.Study.Apart(), r.Rows); len(apart) > 0 {
		r.Note("apart", "these runs differ in "+listNames(apart)+", and are not to be ranked against each other")
	}
	r.noteFailed(o.failedRuns())
	if at := slices.IndexFunc(o.panels, (*grid).mergesPercentiles); at >= 0 {
		o.panels[at].noteAggregate()
	}
	r.noteMarks(o.metrics()...)
	o.noteFollowers()
	for _, panel := range o.panels {
		if r.Spec.Get(logOption) == on && len(panel.Cells) > 0 && !panel.log {
			r.Note("log", panel.Metric.Name()+" has values of zero or less, and so keeps a linear scale")
		}
	}
	if gaps := o.wordGaps(); gaps != "" {
		r.Note(missingCode, gaps)
	}
	o.noteUndrawn(lineChart, false)
	r.noteColumns(slices.Concat(o.Dimensions(), o.metrics())...)
}

// places lists where the cells are, in their order.
func (g *grid) places() []figure.Place {
	places := make([]figure.Place, 0, len(g.Cells))
	for row := range g.Len() {
		for _, cell := range g.Row(row) {
			places = append(places, figure.Place{Row: row, Col: int(cell.Column)})
		}
	}
	return places
}

func (o *overview) records() Records {
	cells, places := Fields(len(o.Cells)), o.places()
	var fields []*model.Column
	for _, panel := range o.panels {
		fields = append(fields, cells.described(panel.valueInfo(), func(i int) float64 {
			if c := panel.At(places[i].Row, places[i].Col); c != nil {
				return c.Value
			}
			return math.NaN()
		}))
	}
	fields = append(fields, cells.Count("runs", func(i int) int { return len(o.Cells[i].Runs) }))
	return o.recordsWith(o.CellRuns(), fields)
}

func (o *overview) summary() []Entry {
	metrics := Fields(len(o.panels))
	names := metrics.Text("metric", func(i int) string { return o.panels[i].Metric.Name() })
	at := slices.IndexFunc(o.panels, func(panel *grid) bool { return metric.IsThroughput(panel.Metric.Name()) })
	return append(o.panels[max(at, 0)].pivotSummary(), Entry{Name: "metrics", List: metrics.Records(names)})
}
