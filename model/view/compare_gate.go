package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

var (
	failOnOption = Option{
		Flag: "fail-on", Takes: APercent, Gate: true,
		Help: "exit 1 if a pair is worse by more than `PERCENT`, a run failed, or more requests did",
	}
	requireAllOption = Option{
		Flag: "require-all", Takes: ASwitch, Gate: true,
		Help: "exit 1 unless every base run has a sound partner, and every file was read",
	}
)

func (b *comparison) requiresAll() bool { return b.r.Spec.Get(requireAllOption) == on }

func (b *comparison) isGated() bool { return b.requiresAll() || b.r.Spec.Get(failOnOption) != "" }

// gate passes only on evidence. --fail-on holds the runs that are there to the base's standard, and
// --require-all also wants them all there, and whole.
func (b *comparison) gate() error {
	r := b.r
	if !b.isGated() {
		return nil
	}
	if len(b.lead.Pairs) == 0 {
		r.failGate("a comparison with no pairs does not pass")
	}
	if b.By == nil {
		return nil
	}
	limit, all := r.Spec.Number(failOnOption), b.requiresAll()
	if !math.IsNaN(limit) && len(b.lead.Pairs) > 0 {
		for _, score := range b.scores {
			if !hasDirection(score.Metric) {
				return &DirectionError{Need: "--fail-on", Column: score.Metric}
			}
			b.gateLosses(score, limit)
		}
		r.failErrors(r.Study.ErrorRises(b.Matching, limit), "pair", b.nameOf)
	}
	r.failRuns(r.Study.Broken(b.Matching, all), b.nameOf, "gave no result")
	b.gateGaps(all)
	thinned := r.Study.Thinned(b.Matching)
	if all && len(b.lead.Pairs) > 0 {
		b.gateAbsent(thinned)
	}
	// What cannot be read may be what is missing.
	if all || len(b.absent)+len(thinned) > 0 {
		r.failUnread()
	}
	return nil
}

func (b *comparison) gateLosses(score analysis.Score, limit float64) {
	worse := model.Keep(score.Pairs, func(p analysis.Pair) bool { return p.Loss() > limit+roundingSlack })
	if len(worse) == 0 {
		return
	}
	worst := slices.MaxFunc(worse, func(p, q analysis.Pair) int { return cmp.Compare(p.Loss(), q.Loss()) })
	count := fmt.Sprintf("%d of %s", len(worse), model.Plural(len(score.Pairs), "pair"))
	finding := fmt.Sprintf("%s is worse by over %s in %s; the worst is %s",
		score.Metric.Name(), b.r.Spec.Get(failOnOption), count, unit.Change(worst.Ratio))
	b.r.failGate(labelled(finding, b.nameOf(worst.Other[0])))
}

// gateGaps fails on runs that lack a figure of the base's. Metrics that the same runs lack go together.
func (b *comparison) gateGaps(all bool) {
	var metrics []*model.Column
	for _, score := range b.scores {
		metrics = append(metrics, score.Metric)
	}
	if all {
		metrics = append(metrics, model.Without(b.r.Study.ErrorCounts(), metrics...)...)
	}
	lacking := map[*model.Column][]int32{}
	for _, c := range metrics {
		lacking[c] = b.r.Study.Lacking(b.Matching, c, all)
	}
	for len(metrics) > 0 {
		runs := lacking[metrics[0]]
		alike := model.Keep(metrics, func(c *model.Column) bool { return slices.Equal(lacking[c], runs) })
		b.r.failRuns(runs, b.nameOf, "gave no usable "+listNames(alike)+", where the base did")
		metrics = model.Without(metrics, alike...)
	}
}

func (b *comparison) gateAbsent(thinned []analysis.Match) {
	if len(b.absent) > 0 {
		b.r.failGate(labelled(b.absence(), nameRuns(b.absent, b.nameOf)))
	}
	var sides []string
	for _, m := range thinned {
		base := len(b.r.Study.Sound(m.Base))
		sides = append(sides, fmt.Sprintf("%s, %d against %d", b.nameOf(m.Other[0]), len(m.Other), base))
	}
	if len(sides) > 0 {
		pairs := model.Plural(len(sides), "pair")
		b.r.failGate("there are fewer repeats than the base has in " + pairs + ": " + listClauses(sides))
	}
}

// absence counts the base runs that have no partner.
func (b *comparison) absence() string {
	if len(b.absent) == 1 {
		return "1 base run has no partner"
	}
	return fmt.Sprintf("%d base runs have no partner", len(b.absent))
}

// nameOf names a run by its side, its settings and its file.
func (b *comparison) nameOf(run int32) string {
	if b.naming == nil {
		b.naming = append([]*model.Column{b.By}, analysis.Distinguishing(b.Shared, b.r.Rows)...)
	}
	return withFile(phrases(b.naming, run, ", "), b.r.Study.Column(metric.Source), run)
}
