package view

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

const (
	mostOverviewMetrics = 6
	// mostUnknownMetrics is the count up to which metrics of no known meaning are drawn, if there are
	// no two others.
	mostUnknownMetrics = 4
	// A metric is too rare for a panel unless one in this many runs has it.
	rareShare = 5
)

// overviewMetrics chooses a throughput, the first-token time, the token time and the stream speed,
// then the rest of the target, and then what else the runs measured.
func (r *Result) overviewMetrics() []*model.Column {
	rows := sample(r.Study.Sound(r.Rows))
	latency := func(families ...string) *model.Column { return r.latencyOf(rows, families) }
	named := func(names ...string) *model.Column { return r.mostMeasured(rows, r.columnsNamed(names)) }
	core := slices.Concat([]*model.Column{
		named(metric.OutputTPS, metric.TotalTPS, metric.DecodeTPS),
		latency(metric.TTFT),
		latency(metric.TPOT, metric.ITL),
		named(metric.UserTPS, metric.DecodeTPS),
	}, r.limitColumns(), []*model.Column{latency(metric.E2E), named(metric.PrefillTPS), named(metric.GoodputTPS)})
	var metrics []*model.Column
	add := func(candidates []*model.Column, most int, wanted func(*model.Column) bool) {
		for _, c := range candidates {
			isNew := c != nil && !c.IsText() && !c.IsHidden() && !slices.Contains(metrics, c)
			if isNew && len(metrics) < most && wanted(c) {
				metrics = append(metrics, c)
			}
		}
	}
	isMeasured := func(c *model.Column) bool {
		count := r.countMeasured(c, rows)
		return count > 0 && (rareShare*count >= len(rows) || slices.Contains(r.limitColumns(), c))
	}
	tells := func(c *model.Column) bool { return isMeasured(c) && r.addsTo(metrics, c, rows) }
	add(core, mostOverviewMetrics, isMeasured)
	add(mainMetrics(r.Study.Dataset), mostOverviewMetrics, tells)
	add(model.Keep(r.Study.Metrics(), hasDirection), mostOverviewMetrics, tells)
	if len(metrics) < 2 {
		add(r.Study.Metrics(), mostUnknownMetrics, func(c *model.Column) bool { return c.Meaning() == "" && tells(c) })
	}
	add([]*model.Column{leadingMetric(r.Study.Dataset, r.Rows)}, 1, func(*model.Column) bool { return true })
	return metrics
}

// addsTo reports whether a metric is worth a panel beside some others. A flat line is not, nor a third
// statistic of one latency, nor a throughput per GPU where all runs have as many.
func (r *Result) addsTo(chosen []*model.Column, c *model.Column, rows []int32) bool {
	family, _ := metric.Split(c.Name())
	relatives := model.Keep(chosen, func(other *model.Column) bool {
		own, _ := metric.Split(other.Name())
		return own == family
	})
	gpus := r.Study.Column(metric.GPUs)
	isRescaled := strings.HasSuffix(c.Name(), metric.PerGPU) && len(chosen) > 0 && gpus != nil && !gpus.Varies(rows)
	return len(relatives) < 2 && !isRescaled && (len(rows) == 1 || c.Varies(analysis.Measured(c, rows)))
}

func (r *Result) columnsNamed(names []string) (columns []*model.Column) {
	for _, name := range names {
		columns = append(columns, r.Study.Column(name))
	}
	return model.Without(columns, nil)
}

// latencyOf gives the statistic of a latency that the target names, or else its tail or its middle.
func (r *Result) latencyOf(rows []int32, families []string) *model.Column {
	targeted := model.Keep(r.limitColumns(), func(c *model.Column) bool {
		family, _ := metric.Split(c.Name())
		return slices.Contains(families, family)
	})
	var names []string
	for _, family := range families {
		for _, stat := range []string{".p95", ".p99", ".p90", ".p50", ".mean", ""} {
			names = append(names, family+stat)
		}
	}
	return r.mostMeasured(rows, append(targeted, r.columnsNamed(names)...))
}

// mostMeasured is the first metric that half as many runs have as have the commonest, or nil.
func (r *Result) mostMeasured(rows []int32, candidates []*model.Column) *model.Column {
	counts := make([]int, len(candidates))
	for i, c := range candidates {
		counts[i] = r.countMeasured(c, rows)
	}
	for i, c := range candidates {
		if counts[i] > 0 && 2*counts[i] > slices.Max(counts) {
			return c
		}
	}
	return nil
}

func (r *Result) countMeasured(c *model.Column, rows []int32) int {
	if c.IsText() || c.IsHidden() {
		return 0
	}
	return len(r.Study.Measuring(c, analysis.Measured(c, rows)))
}
