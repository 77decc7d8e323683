package view

import (
	"fmt"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

var trendGateOption = Option{
	Flag: failOnOption.Flag, Takes: APercent, Gate: true,
	Help: "exit 1 while a series stands worse by more than `PERCENT` than before its last change",
}

func (h *history) isGated() bool { return h.r.Spec.Get(trendGateOption) != "" }

// gate passes only on evidence: some history is long enough to judge, and the newest runs are sound.
func (h *history) gate(others []*history) error {
	r := h.r
	if !h.isGated() {
		return nil
	}
	if h.tooShort() == len(h.trends) {
		r.failGate("no configuration has enough points to show a change, so none is shown to hold its level")
	}
	if len(h.trends) == 0 {
		return nil
	}
	for _, one := range append([]*history{h}, others...) {
		if !hasDirection(one.metric) {
			return &DirectionError{Need: "--fail-on", Column: one.metric}
		}
		one.gateLosses()
		r.failRuns(one.newestLacking(), h.nameWithTime, "gave no usable "+one.metric.Name()+", where earlier ones did")
	}
	r.failRuns(h.newestFailures(), h.nameWithTime, "gave no result")
	h.gateErrors()
	r.failRuns(h.unplaced(), h.nameWithTime, "cannot be placed along "+h.line.Along.Name())
	r.failUnread()
	return nil
}

func (h *history) nameWithTime(run int32) string {
	name := phrases(append(slices.Clip(h.labels), h.line.Along), run, ", ")
	return withFile(name, h.r.Study.Column(metric.Source), run)
}

func (h *history) gateLosses() {
	limit := h.r.Spec.Number(trendGateOption)
	var losses []string
	for _, e := range h.changes {
		loss := analysis.PercentApart(e.change.Before, e.change.After)
		if e.isLatest() && h.outcome(*e.change) < 0 && loss > limit+roundingSlack {
			losses = append(losses, labelled(h.wordSize(e)+" since "+h.line.Label(e.first()), h.nameOf(e.run())))
		}
	}
	if len(losses) > 0 {
		h.r.failGate(fmt.Sprintf("%s stands worse by over %s in %s: %s", h.metric.Name(),
			h.r.Spec.Get(trendGateOption), model.Plural(len(losses), "configuration"), listClauses(losses)))
	}
}

// newestLacking lists the sound runs of each newest point that has no usable value.
func (h *history) newestLacking() (runs []int32) {
	for _, t := range h.trends {
		last := len(t.Values) - 1
		isNegative := t.Values[last] < 0 && !slices.ContainsFunc(t.Values[:last], func(v float64) bool { return v < 0 })
		if math.IsNaN(t.Values[last]) || isNegative {
			runs = append(runs, h.r.Study.NotVoid(t.History[last])...)
		}
	}
	return runs
}

// newestFailures lists the void runs of each newest point. A configuration that has never had a result
// counts only on the newest day, and only if it is new or its load is not known.
func (h *history) newestFailures() (runs []int32) {
	study, today := h.r.Study, math.Inf(-1)
	for _, t := range h.trends {
		today = max(today, h.line.Day(t.History[len(t.History)-1][0]))
	}
	load := study.Shape(h.r.Rows).Load
	isSound := func(run int32) bool { return !study.Void(run) }
	for _, one := range h.all {
		newest := one[len(one)-1]
		hadResult := slices.ContainsFunc(one, func(runs []int32) bool { return slices.ContainsFunc(runs, isSound) })
		isKnown := len(one) > 1 && (load == nil || load.States(newest[0]))
		if hadResult || h.line.Day(newest[0]) >= today && !isKnown {
			runs = append(runs, model.Keep(newest, study.Void)...)
		}
	}
	return runs
}

// gateErrors holds each newest point to the earlier ones, as a comparison holds a side to its base.
func (h *history) gateErrors() {
	var m analysis.Matching
	for _, t := range h.trends {
		if last := len(t.History) - 1; last > 0 {
			earlier := slices.Concat(t.History[:last]...)
			m.Matches = append(m.Matches, analysis.Match{Base: earlier, Other: t.History[last]})
		}
	}
	h.r.failErrors(h.r.Study.ErrorRises(m, h.r.Spec.Number(trendGateOption)), "newest point", h.nameWithTime)
}
