package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// SLO is how much load each series holds within a target.
const SLO Kind = "slo"

const (
	// roundingSlack keeps a value that is exactly on a boundary from crossing it by rounding.
	roundingSlack = 1e-9
)

// ErrNoDefaultTarget follows the name of a dataset whose capacity cannot be judged without a target.
var ErrNoDefaultTarget = errors.New(
	"has no latency with a known unit to set a default target on; give one with --target")

var sloView = Definition{
	Name: SLO,
	Help: Help{
		Short: "How much load each series holds within a target",
		Long: "safe_load is the highest measured load that passes with every lower one passing too.\n" +
			"Nothing is interpolated or extrapolated. With prices, the series are ranked by cost within each\n" +
			"workload. next_load is an untested load that would narrow the answer.",
		Examples: `sweepscope slo results/ --target 'ttft.p99<=2s' --require 8
sweepscope slo -w cached --target 'ttft.p95<=5s itl.p95<=50ms' --demand 100`,
	},
	Key:     Key{Names: "s", Help: "slo: how much can it hold?", Hint: "slo", Rank: 5},
	About:   "how much can it hold?",
	Options: []Option{Where, rankedTarget(1), demandOption, requireOption, priceOption, gpusOption, maxErrorsOption},
	Build:   buildSLO,
}

var (
	demandOption = Option{
		Flag: "demand", Takes: ANumber, Help: "give the replicas needed for load `N`",
		Key: Key{Names: "D", Help: "demand, for replicas", Rank: 4},
	}
	requireOption = Option{
		Flag: "require", Takes: ANumber, Help: "exit 1 unless every series holds load `N`", Gate: true,
	}
	priceOption = Option{
		Flag: "price", Takes: ANumber, Help: "`PRICE` of a GPU-hour, for cost per million output tokens",
		Shared: true,
	}
	gpusOption = Option{Flag: "gpus", Takes: ANumber, Help: "`N` GPUs a replica, where the data does not say"}
)

// rankedTarget is the target, with its key at a rank in the footer.
func rankedTarget(rank int) Option {
	target := targetOption
	target.Key.Rank = rank
	return target
}

// capacities is what each series holds under a target.
type capacities struct {
	r      *Result
	series []analysis.Capacity
	// dimensions make a series; labels are those of them that tell these series apart.
	dimensions, labels []*model.Column
	// These are nil when the dataset has no such column.
	load, throughput, gpuCount, prices *model.Column
	// These are NaN when not asked for.
	demand, required, price, gpus float64
	// markets are the series with a cost, by workload and the cheapest first. ranks has their places, by first run.
	markets [][]offer
	ranks   map[int32]int
}

func buildSLO(_ context.Context, r *Result) (Body, error) {
	if err := r.requireTarget(); err != nil {
		return Body{}, err
	}
	shape := r.Study.Shape(r.Rows)
	b := &capacities{
		r:          r,
		series:     r.Study.Capacities(r.Rows, r.Objective),
		dimensions: shape.Dimensions,
		load:       shape.Load,
		throughput: r.Study.Column(metric.OutputTPS),
		gpuCount:   r.Study.Column(metric.GPUs),
		prices:     r.Study.Sensed(model.Price),
		demand:     r.Spec.Number(demandOption),
		required:   r.Spec.Number(requireOption),
		price:      r.Spec.Number(priceOption),
		gpus:       r.Spec.Number(gpusOption),
	}
	b.rankByCost()
	b.labels = analysis.Distinguishing(b.dimensions, runsOf(len(b.series), b.firstRun))
	r.Subject = r.Spec.Get(targetOption)
	r.context.targetIsSubject = true
	b.gate()
	if len(b.series) > 0 {
		r.Headline = b.headline()
		b.note()
	}
	return Body{Records: b.records, Summary: b.summary, Scene: b.scene}, nil
}

// requireTarget falls back on a default target.
func (r *Result) requireTarget() (err error) {
	if len(r.Objective.Limits) > 0 {
		return nil
	}
	target := defaultTarget(r.Study.Dataset)
	if target == "" {
		return fmt.Errorf("%s %w", r.Study.Name(), ErrNoDefaultTarget)
	}
	r.choose(targetOption, target)
	r.Note("default-target", "no target was given, so a default is used: "+target)
	r.Objective.Limits, err = filter.Limits(r.Study.Dataset, target)
	return err
}

// defaultTarget is a common bar for interactive use, on the statistics that the dataset has.
func defaultTarget(d *model.Dataset) string {
	term := func(c *model.Column, limit string) string {
		if c == nil || c.Unit() == unit.None {
			return ""
		}
		return c.Name() + limit
	}
	latencies := term(tailOrMiddle(d, metric.TTFT), "<=5s") + " " + term(tokenTime(d), "<=50ms")
	return cmp.Or(
		strings.TrimSpace(latencies),
		term(firstOf(d, metric.UserTPS, metric.DecodeTPS), ">=20"),
		term(tailOrMiddle(d, metric.E2E), "<=60s"),
		term(firstOf(d, metric.OutputTPS, metric.TotalTPS), ">0"),
	)
}

// limitColumns lists the metrics that the target names.
func (r *Result) limitColumns() []*model.Column {
	var columns []*model.Column
	for _, limit := range r.Objective.Limits {
		if !slices.Contains(columns, limit.Column) {
			columns = append(columns, limit.Column)
		}
	}
	return columns
}

func (b *capacities) firstRun(series int) int32 { return b.series[series].Rows[0] }

// output is a series' throughput at its safe load, or NaN.
func (b *capacities) output(c analysis.Capacity) float64 {
	if safe := c.Safe(); safe != nil {
		return analysis.MedianOf(b.throughput, safe.Runs)
	}
	return math.NaN()
}

// replicas is how many copies meet the demand, if load spreads evenly; or NaN.
func (b *capacities) replicas(c analysis.Capacity) float64 {
	return model.KnownOrMissing(math.Ceil(b.demand/c.SafeLoad() - roundingSlack))
}

// cost is the price of a million output tokens at the safe load, or NaN.
func (b *capacities) cost(c analysis.Capacity) float64 {
	return metric.CostOf(b.priceOf(c), b.gpusOf(c), b.output(c))
}

// priceOf is the view's own price, or else that of the runs at the safe load.
func (b *capacities) priceOf(c analysis.Capacity) float64 {
	if safe := c.Safe(); math.IsNaN(b.price) && safe != nil {
		return analysis.MedianOf(b.prices, safe.Runs)
	}
	return b.price
}

func (b *capacities) gpusOf(c analysis.Capacity) float64 {
	if b.gpuCount.Has(c.Rows[0]) {
		return b.gpuCount.Number(c.Rows[0])
	}
	return b.gpus
}

func (b *capacities) isPriced() bool { return !math.IsNaN(b.price) || b.prices != nil }

// Unpriced gives the question without a price of its own, so that those of the data count.
func (s Spec) Unpriced() Spec { return s.With(priceOption, "") }

// marginOf is the room that the safe load leaves under its nearest limit, in percent; or NaN.
func marginOf(c analysis.Capacity) float64 {
	if safe := c.Safe(); safe != nil {
		return 100 * safe.Margin
	}
	return math.NaN()
}

func (b *capacities) gate() {
	if math.IsNaN(b.required) {
		return
	}
	var short []string
	for _, c := range b.series {
		if !(c.SafeLoad() >= b.required) {
			short = append(short, cmp.Or(model.Phrases(b.labels, c.Rows[0], " "), "it")+" holds "+holdsText(c))
		}
	}
	r, required := b.r, b.r.Spec.Get(requireOption)
	switch {
	case len(b.series) == 0:
		r.failGate("no series is selected, so none is shown to hold " + required)
	case len(short) > 0:
		count := fmt.Sprintf("%d of %d series", len(short), len(b.series))
		r.failGate(fmt.Sprintf("%s are not shown to hold %s: %s", count, required, model.List(short)))
	}
	_, unplaced := r.Study.SeriesWithFailures(r.Rows)
	name := func(run int32) string {
		return withFile(phrases(b.labels, run, ", "), r.Study.Column(metric.Source), run)
	}
	r.failRuns(unplaced, name, "failed at a load that is not known")
	r.failUnread()
}

func (b *capacities) summary() []Entry {
	return []Entry{TextEntry("target", b.r.Spec.Get(targetOption)), NumberEntry("series", len(b.series))}
}

func (b *capacities) records() Records {
	rows := Fields(len(b.series))
	numbers := func(name string, u unit.Unit, value func(analysis.Capacity) float64) *model.Column {
		return rows.Number(name, u, func(i int) float64 { return value(b.series[i]) })
	}
	words := func(name string, value func(analysis.Capacity) string) *model.Column {
		return rows.Text(name, func(i int) string { return value(b.series[i]) })
	}
	records := recordsOf(b.dimensions, runsOf(len(b.series), b.firstRun),
		words("status", analysis.Capacity.Status),
		numbers("safe_load", unit.None, analysis.Capacity.SafeLoad),
		words("load", loadName),
		words("limit", blockingCause),
		numbers("margin", unit.Percent, marginOf),
		numbers(metric.OutputTPS, unit.TokensPerS, b.output),
		numbers("replicas", unit.None, b.replicas),
		numbers(metric.Cost, unit.None, b.cost),
		words("detail", explainCapacity),
		words("findings", b.findingCodes),
		numbers("fleet_gpus", unit.None, b.fleetGPUs),
		numbers("cost_per_hour", unit.None, b.hourlyCost),
		numbers("cost_rank", unit.None, b.costRank),
		numbers("next_load", unit.None, analysis.Capacity.NextLoad),
	)
	// A series that sweeps the other kind of load has no single value of it.
	for at, dimension := range b.dimensions {
		runs := runsOf(len(b.series), func(i int) int32 {
			if b.series[i].Load == dimension {
				return noRun
			}
			return b.firstRun(i)
		})
		records.Columns[at] = dimension.Take(runs).Named(records.Columns[at].Name())
	}
	return records
}

func loadName(c analysis.Capacity) string {
	if c.Load == nil {
		return ""
	}
	return c.Load.Name()
}

func blockingCause(c analysis.Capacity) string {
	if blocker := c.Blocker(); blocker != nil {
		return blocker.Cause
	}
	return ""
}

func (b *capacities) findingCodes(c analysis.Capacity) string {
	var codes []string
	for _, f := range b.r.Doubts(c.Basis(), b.r.limitColumns()...) {
		codes = append(codes, f.Code)
	}
	return strings.Join(slices.Compact(codes), " ")
}
