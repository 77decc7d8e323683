package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/unit"
)

// hasLoad reports whether a step's load is recorded.
func hasLoad(c analysis.Capacity, step *analysis.Step) bool {
	return !math.IsNaN(c.Load.Number(step.Runs[0]))
}

// holdsText words the safe load: "8 streams".
func holdsText(c analysis.Capacity) string {
	safe := c.Safe()
	switch {
	case safe == nil:
		return "nothing"
	case !hasLoad(c, safe):
		return "its run, at a load that is not recorded"
	}
	return c.Load.Phrase(safe.Runs[0])
}

// explainCapacity says what stops a series, and what else to know about its answer.
func explainCapacity(c analysis.Capacity) string {
	var late []string
	for _, step := range c.LatePasses() {
		late = append(late, c.Load.Label(step.Runs[0]))
	}
	if len(late) == 0 {
		return whatStops(c)
	}
	return joinClauses(whatStops(c), "a pass follows, at "+model.List(late)+", but is not counted")
}

func whatStops(c analysis.Capacity) string {
	blocker, last := c.Blocker(), &c.Steps[len(c.Steps)-1]
	switch {
	case blocker != nil && hasLoad(c, blocker):
		return "at " + c.Load.Label(blocker.Runs[0]) + ", " + verdictText(blocker.Judgement)
	case blocker != nil:
		return verdictText(blocker.Judgement)
	case c.Load.Number(last.Runs[0]) == model.Uncapped:
		return "the uncapped run still passes"
	case hasLoad(c, last):
		return "the highest load tested still passes"
	}
	return ""
}

// wordNextLoad is empty where there is nothing left to learn.
func wordNextLoad(c analysis.Capacity) string {
	if next := c.NextLoad(); !math.IsNaN(next) {
		return fmt.Sprintf("try %s=%s next", c.Load.Name(), unit.Exact(next))
	}
	return ""
}

// isUnknown reports whether a series holds nothing only for lack of a metric.
func isUnknown(c analysis.Capacity) bool {
	return c.Held == 0 && c.Blocker().Verdict == analysis.Unknown
}

func (b *capacities) headline() string {
	var steps [][]int32
	isMixed := false
	for _, c := range b.series {
		for _, step := range c.Deciding() {
			runs := b.r.Study.Sound(step.Runs)
			steps = append(steps, runs)
			isMixed = isMixed || !b.r.Study.AreRepeats(runs)
		}
	}
	return joinClauses(b.finding(), b.r.wordMerging("a load is judged by the worst", steps, isMixed))
}

func (b *capacities) finding() string {
	if len(b.series) == 1 {
		return b.loneHeadline(b.series[0])
	}
	if cheapest := b.cheapest(); cheapest != "" {
		return cheapest
	}
	passing := model.Keep(b.series, func(c analysis.Capacity) bool { return c.Held > 0 })
	if len(passing) == 0 {
		return fmt.Sprintf("None of %d series is shown to meet the target, even at its lowest load", len(b.series))
	}
	count := fmt.Sprintf("%d of %d series pass", len(passing), len(b.series))
	ranked := model.Keep(passing, func(c analysis.Capacity) bool {
		return c.Load == b.load && !math.IsNaN(c.SafeLoad())
	})
	if len(ranked) == 0 || len(model.Varying(b.r.Study.Apart(), b.r.Rows)) > 0 {
		return count
	}
	best := slices.MaxFunc(ranked, func(x, y analysis.Capacity) int { return cmp.Compare(x.SafeLoad(), y.SafeLoad()) })
	tied := len(model.Keep(ranked, func(c analysis.Capacity) bool { return c.SafeLoad() == best.SafeLoad() }))
	switch {
	case tied == 1:
		return labelled("Best holds "+holdsText(best), nameRun(b.labels, best.Rows[0]))
	case tied < len(b.series):
		return fmt.Sprintf("%s; the best %d hold %s", count, tied, holdsText(best))
	case tied == 2:
		return "Both series hold " + holdsText(best)
	}
	return fmt.Sprintf("All %d series hold %s", tied, holdsText(best))
}

func (b *capacities) loneHeadline(c analysis.Capacity) string {
	lead := "Holds " + holdsText(c)
	if isUnknown(c) {
		lead = "Unknown"
	}
	replicas := b.replicas(c)
	switch demand := b.r.Spec.Get(demandOption); {
	case model.Known(b.hourlyCost(c)):
		lead += fmt.Sprintf(" (for %s, %s)", demand, b.wordCost(c))
	case !math.IsNaN(replicas):
		lead += fmt.Sprintf(" (%s for %s)", model.Plural(int(replicas), "replica"), demand)
	case model.Known(b.cost(c)):
		lead += " (" + b.wordCost(c) + ")"
	}
	return labelled(lead, explainCapacity(c))
}

// judged counts the runs that are in a series.
func (b *capacities) judged() (count int) {
	for _, c := range b.series {
		count += len(c.Rows)
	}
	return count
}

func (b *capacities) note() {
	r := b.r
	r.noteFailed(r.Study.FailedOf(r.Rows))
	if unplaced := len(r.Rows) - b.judged(); unplaced > 0 {
		r.Note(missingCode, model.Plural(unplaced, "failed run")+" left out: the load is not known")
	}
	var basis []int32
	for _, c := range b.series {
		basis = append(basis, c.Basis()...)
	}
	slices.Sort(basis)
	r.noteDoubtsOf(basis)
	if !math.IsNaN(b.demand) {
		r.Note("linear-scaling",
			"replicas assume linear scaling: the demand is spread evenly, and each holds its safe load")
	}
	b.noteFleets()
	b.noteCosts()
	r.noteColumns(append(r.limitColumns(), b.labels...)...)
}

// noteDoubtsOf gives the findings about the target's metrics in the runs that decide, which are in order.
func (r *Result) noteDoubtsOf(basis []int32) {
	for _, f := range r.Study.Marks(r.Study.Sound(basis)) {
		if f.Concerns(r.limitColumns()...) {
			r.Note(f.Code, "the answer rests on "+f.Message)
		}
	}
}

// noteCosts says what the series that pass, and have no cost, are lacking.
func (b *capacities) noteCosts() {
	var unpriced []int32
	lacksMore := false
	for _, c := range b.series {
		switch {
		case !b.isPriced() || c.Held == 0 || !math.IsNaN(b.cost(c)):
		case !(b.priceOf(c) > 0):
			unpriced = append(unpriced, c.Rows[0])
		default:
			lacksMore = true
		}
	}
	if len(unpriced) > 0 {
		b.r.Note(noCostCode, fmt.Sprintf("%d series without a cost: %s", len(unpriced), b.r.lackOfPrice(unpriced)))
	}
	if lacksMore {
		b.r.Note(noCostCode, "cost needs output_tps and a GPU count; give the count with --gpus")
	}
}
