package view

import (
	"context"
	"fmt"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Pareto is the runs that no other beats on both of two metrics.
const Pareto Kind = "pareto"

var paretoView = Definition{
	Name: Pareto,
	Help: Help{
		Short: "The runs that no other beats on both of two metrics",
		Long:  "Each workload (context, output length, cache) has a frontier of its own.",
		Examples: `sweepscope pareto results/
sweepscope pareto -w '60k cached'
sweepscope pareto -d dynamo-llmd --x ttft.p95 --y output_tps`,
	},
	Key:     Key{Names: "P", Help: "pareto: what is the trade-off?"},
	About:   "what is the trade-off?",
	Options: []Option{Where, logOption, xOption, yOption, targetOption},
	Actions: []Key{swapKey},
	Build:   buildPareto,
}

var (
	xOption = Option{Flag: "x", Takes: AMetric, Only: mayRank, Help: "`METRIC` along the x axis", Key: acrossKey}
	yOption = Option{Flag: "y", Takes: AMetric, Only: mayRank, Help: "`METRIC` along the y axis", Key: metricKey}
)

// tradeoff is two metrics against each other, with a frontier for each workload. The cursor walks
// the frontiers.
type tradeoff struct {
	r         *Result
	x, y      *model.Column
	log       string
	frontiers []analysis.Frontier
	// best is the runs of all the frontiers, in order, and starts each frontier's first place in it.
	best   []int32
	starts []int
	// plotted counts the runs that have both metrics.
	plotted int
	// workload tells the frontiers apart, and labels the runs on one.
	workload, labels []*model.Column
}

func buildPareto(_ context.Context, r *Result) (Body, error) {
	t := &tradeoff{r: r, log: r.Spec.Get(logOption)}
	if err := t.chooseMetrics(); err != nil {
		return Body{}, err
	}
	body := Body{Records: func() Records { return Records{Columns: shownColumns(r.Study.Dataset), Rows: t.best} }}
	if t.x == nil || t.y == nil {
		r.Empty = r.Study.Name() + " has no two metrics to trade off"
		return body, nil
	}
	r.choose(xOption, Join(t.x))
	r.choose(yOption, Join(t.y))
	r.Subject = t.y.Title() + " against " + t.x.Title()
	t.findFrontiers()
	body.Summary = t.summary
	if len(t.best) == 0 {
		r.Empty = fmt.Sprintf("No selected run that can be ranked has both %s and %s", t.x.Name(), t.y.Name())
		return body, nil
	}
	t.workload = model.Varying(r.Study.Workload(), t.best)
	t.labels = model.Varying(model.Without(r.Study.Identity(r.Rows), r.Study.Workload()...), r.Rows)
	r.Headline = t.headline()
	t.note()
	r.Offer(Action{Key: swapKey, Edit: func(s Spec, _ figure.Selection) Spec {
		return s.With(xOption, Join(t.y)).With(yOption, Join(t.x))
	}})
	body.Scene = t.scene
	return body, nil
}

// chooseMetrics defaults to stream speed against throughput, or the nearest that the runs have.
func (t *tradeoff) chooseMetrics() (err error) {
	d := t.r.Study.Dataset
	askedX, _ := d.Find(t.r.Spec.Get(xOption))
	t.y, err = t.chooseMetric(yOption, askedX, firstOf(d, metric.OutputTPS, metric.TotalTPS, metric.DecodeTPS))
	if err != nil {
		return err
	}
	t.x, err = t.chooseMetric(xOption, t.y, firstOf(d, metric.UserTPS), tokenTime(d), tailOrMiddle(d, metric.TTFT))
	return err
}

func (t *tradeoff) chooseMetric(o Option, taken *model.Column, usual ...*model.Column) (*model.Column, error) {
	r := t.r
	if r.Spec.Get(o) == "" {
		for _, c := range model.Without(append(usual, r.Study.Metrics()...), nil, taken) {
			if hasDirection(c) && (len(r.Rows) == 0 || c.HasAny(r.Rows)) {
				return c, nil
			}
		}
		return nil, nil
	}
	c, err := r.Metric(o)
	if err == nil && !hasDirection(c) {
		return nil, &DirectionError{Need: "a frontier", Column: c}
	}
	return c, err
}

func (t *tradeoff) findFrontiers() {
	t.frontiers = t.r.Study.Frontiers(t.r.Rows, t.x, t.y)
	for _, f := range t.frontiers {
		t.starts = append(t.starts, len(t.best))
		t.best = append(t.best, f.Best...)
		t.plotted += len(f.Best) + len(f.Dominated)
	}
}

func (t *tradeoff) leftOut() int { return len(t.r.Rows) - t.plotted }

func (t *tradeoff) summary() []Entry {
	return []Entry{
		TextEntry("x", t.x.Name()),
		TextEntry("y", t.y.Name()),
		NumberEntry("frontiers", len(t.frontiers)),
		NumberEntry("left_out", t.leftOut()),
	}
}

func (t *tradeoff) headline() string {
	if t.r.hasScatter(t.best) {
		return joinClauses(t.finding(), "on it, "+scatterWords)
	}
	return t.finding()
}

func (t *tradeoff) finding() string {
	count := fmt.Sprintf("%d of %d runs", len(t.best), t.plotted)
	if len(t.frontiers) > 1 {
		return fmt.Sprintf("%s are on a frontier, one for each of %d workloads", count, len(t.frontiers))
	}
	first, last := t.best[0], t.best[len(t.best)-1]
	if first == last {
		return labelled("One run is best on both", nameRun(t.labels, first))
	}
	course := func(c *model.Column) string {
		return fmt.Sprintf("%s goes %s to %s", c.Title(), unit.Number(c.Number(first)), unit.Number(c.Number(last)))
	}
	return fmt.Sprintf("%s: %s as %s", count, course(t.y), course(t.x))
}

func (t *tradeoff) note() {
	failed := t.r.Study.FailedOf(t.r.Rows)
	t.r.noteFailed(failed)
	if blank := t.leftOut() - len(failed); blank > 0 {
		count := model.Plural(blank, "run")
		t.r.Note(missingCode, fmt.Sprintf("%s left out: no value for %s or %s", count, t.x.Name(), t.y.Name()))
	}
	t.r.noteMarks(t.x, t.y)
	t.r.noteColumns(t.x, t.y)
}
