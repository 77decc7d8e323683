package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/data/infer"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file makes the runs of a folder in which a script logged each request, and summed up nothing.

// loggedStats are the statistics that are worked out for each latency.
var loggedStats = []struct {
	name string
	of   func(sorted []float64) float64
}{
	{"mean", analysis.Mean.Of},
	{"p50", func(sorted []float64) float64 { return analysis.Quantile(sorted, 50) }},
	{"p95", func(sorted []float64) float64 { return analysis.Quantile(sorted, 95) }},
}

// sumUpLogs adds a run for each log of requests, where a folder has nothing but such logs.
func sumUpLogs(e *experiment) (decisions []decision) {
	for _, in := range e.inputs {
		logs := slices.DeleteFunc(slices.Clone(e.parts), func(p *part) bool {
			return p.pieces[0].file.input != in || p.isWritten()
		})
		isMore := func(p *part) bool { return !p.isOneRunsLog() }
		if !in.IsFolder || len(logs) < FewestJoined || slices.ContainsFunc(logs, isMore) {
			continue
		}
		// Scripts count on a folder of numbered requests opening on those.
		opensOnLogs := slices.ContainsFunc(logs, func(p *part) bool { return p.Kind == model.Requests })
		if slices.ContainsFunc(logs, func(p *part) bool { return p.pieces[0].file.said == model.UsedForRuns }) {
			opensOnLogs = false
		}
		for _, log := range logs {
			f := log.pieces[0].file
			run := &part{Draft: log.summedUp(), pieces: []piece{{end: 1, file: f}}}
			run.Aside = opensOnLogs
			log.Kind, log.Aside = model.Requests, !opensOnLogs
			if !opensOnLogs {
				run.Name, log.Name = log.Name, "requests"
			}
			e.parts = append(e.parts, run)
			why := byEvidence(model.Plural(log.Rows, "request") + " of one run, whose figures are worked out from them")
			decisions = append(decisions, useOf(f, model.UsedForRuns, why))
		}
	}
	return decisions
}

// isOneRunsLog reports whether a file is a log of requests, with no label that could part them into runs.
func (p *part) isOneRunsLog() bool {
	if !p.isTable() || len(p.pieces[0].file.Tables) > 1 || p.Kind != model.Requests && !p.logsRequests() {
		return false
	}
	if slices.ContainsFunc(p.Columns, isOfWholeRuns) {
		return false
	}
	rows, outcomes := p.allRows(), p.outcomes()
	return p.Rows > 0 && !slices.ContainsFunc(p.Columns, func(c *model.Column) bool {
		isLabel := c.IsText() && metric.Role(infer.Role(c, false).Choice) == metric.Dimension || c.IsLoad()
		return isLabel && c.Varies(rows) && !slices.Contains(outcomes, c)
	})
}

// isOfWholeRuns reports whether a column numbers trials, or is named outright as a throughput.
func isOfWholeRuns(c *model.Column) bool {
	isThroughput := c.Name() == metric.OutputTPS || c.Name() == metric.TotalTPS
	return numbersRepeats(c) || isThroughput && c.Origin() != model.Inferred
}

// summedUp gives a log's one run. It has no throughput, since a log need not say how its requests overlap.
func (p *part) summedUp() *model.Draft {
	outcomes := p.outcomes()
	completed := model.Keep(p.allRows(), func(row int32) bool {
		return !slices.ContainsFunc(outcomes, func(c *model.Column) bool {
			reason, _ := statedFailure(c, row)
			return reason != ""
		})
	})
	run := &model.Draft{Name: "runs", Kind: model.Runs, Format: p.Format, Rows: 1, About: p.About}
	put := func(info model.Info, value float64) { run.Put(model.NewNumbers(info, []float64{value})) }
	for _, c := range p.Columns {
		values := slices.DeleteFunc(c.Values(nil, completed), func(value float64) bool { return value <= 0 })
		slices.Sort(values)
		switch name := c.Name(); {
		case metric.IsLatency(name) && len(values) > 0:
			for _, stat := range loggedStats {
				put(summing(c, metric.Join(name, stat.name), stat.name), stat.of(values))
			}
		case name == metric.OutputTPS && p.Column(metric.UserTPS) == nil:
			put(summing(c, metric.UserTPS, "p50"), analysis.Median.Of(values))
		case name == metric.UserTPS || name == metric.DecodeTPS || name == metric.PrefillTPS:
			put(summing(c, name, "p50"), analysis.Median.Of(values))
		case (c.IsText() || c.Role() == metric.Dimension) && !slices.Contains(outcomes, c) && !c.Varies(p.allRows()):
			run.Put(c.Take([]int32{0}))
		}
	}
	const counted = "derived by counting the requests"
	put(derivedInfo(metric.Requests, counted), float64(len(completed)))
	if len(outcomes) > 0 {
		put(derivedInfo(metric.Errors, counted), float64(p.Rows-len(completed)))
	}
	// As in a tool's file, the design decides whether the number that were sent is a setting.
	sent := derivedInfo(promptsColumn, counted)
	sent.Role, sent.Why.Role = metric.Provenance, byFormat("provenance, since it counts the requests")
	put(sent, float64(p.Rows))
	return run
}

// summing describes a statistic of a log's column, in the unit that the column has.
func summing(c *model.Column, name, stat string) model.Info {
	info := derivedInfo(name, "derived as the "+stat+" of each file's requests")
	info.Unit, info.Why.Unit = c.Unit(), c.Why().Unit
	info.Sources = []string{c.Header() + " " + stat}
	return info
}

func derivedInfo(name, reason string) model.Info {
	info := standard(name, reason)
	info.Origin, info.Reason = model.Derived, reason
	return info
}
