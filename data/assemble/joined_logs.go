package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file finds what an analysis made of the logs of several runs: one log of them all, and its averages.

// madeOfLogs reports whether some tables say nothing that the runs' own logs do not, and pool those runs.
func madeOfLogs(tables, logs []*part) bool {
	return !slices.ContainsFunc(tables, func(p *part) bool {
		if p.firstFile().said != "" {
			return true
		}
		if p.averages == nil {
			return !p.joins(logs)
		}
		hasThroughput := slices.ContainsFunc(model.Names(p.Columns), metric.IsThroughput)
		return hasThroughput || p.Rows >= len(logs) || !slices.Contains(tables, p.averages.source)
	})
}

// joins reports whether a table is some logs, one under another.
func (p *part) joins(logs []*part) bool {
	at := slices.IndexFunc(p.Columns, func(c *model.Column) bool { return metric.IsLatency(c.Name()) })
	if at < 0 || !p.isTable() {
		return false
	}
	var times []float64
	for _, log := range logs {
		c := log.Column(p.Columns[at].Name())
		if c == nil {
			return false
		}
		times = c.Values(times, log.allRows())
	}
	own := p.Columns[at].Values(nil, p.allRows())
	slices.Sort(times)
	slices.Sort(own)
	return slices.Equal(own, times)
}

// setMadeApart drops the joined logs, and makes summaries of their averages.
func (e *experiment) setMadeApart(tables []*part) (decisions []decision) {
	for _, p := range tables {
		f := p.firstFile()
		if p.averages != nil {
			p.Summary, p.Aside = true, true
			decisions = append(decisions, useOf(f, model.Summary, p.averages.ground()))
			continue
		}
		e.parts = slices.DeleteFunc(e.parts, func(other *part) bool { return other == p })
		why := byEvidence(model.Plural(p.Rows, "request") + " already read, in the log of each run")
		decisions = append(decisions, useOf(f, model.Copy, why))
	}
	return decisions
}
