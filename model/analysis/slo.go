package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
)

// Verdict is how a run, or all the runs at one load, fared against a target. The worse is greater.
type Verdict uint8

// The verdicts.
const (
	Pass Verdict = iota
	Unknown
	Fail
)

// everyRequest, as a percentage, is the allowance for errors that any share meets.
const everyRequest = 100

// Objective is what a run must meet.
type Objective struct {
	Limits []filter.Limit
	// MaxErrors is the share of failed requests, in percent, above which a run fails.
	MaxErrors float64
}

// Judgement is a verdict with its reason.
type Judgement struct {
	Verdict Verdict
	// Cause names what failed or is missing or, for a pass, what came closest.
	Cause string
	// Limit is the limit that Cause names; nil when the cause is errors, or an invalid or failed run.
	Limit *filter.Limit
	// Value is what the cause measured; for errors, a percentage.
	Value float64
	// Margin is the room left under the limit, as a share of it; negative beyond it.
	Margin float64
	// Failure is why the run gave no result, if it gave none.
	Failure string
}

// worseThan goes by the verdict and then the margin. Any cause is worse than none.
func (j Judgement) worseThan(other Judgement) bool {
	if j.Verdict != other.Verdict {
		return j.Verdict > other.Verdict
	}
	return j.Margin < other.Margin || other.Cause == ""
}

// ErrorShare is the percentage of a run's requests that failed; NaN when it cannot be told.
func (s *Study) ErrorShare(row int32) float64 {
	failed := s.errors.Number(row)
	if failed == 0 {
		return 0
	}
	share := 100 * failed / s.sent(row)
	if math.IsNaN(share) {
		share = s.Sensed(model.ErrorShare).Number(row)
	}
	if share < 0 || failed < 0 || s.requests.Number(row) < 0 {
		return math.NaN()
	}
	return share
}

// hasUnknownErrors reports whether a run may have too many failed requests: it has some of an unknown
// number, or a count that cannot be true.
func (s *Study) hasUnknownErrors(row int32, share float64) bool {
	isStated := func(c *model.Column) bool { return c.Has(row) }
	return math.IsNaN(share) && (s.requests.Number(row) < 0 || slices.ContainsFunc(s.errorCounts, isStated))
}

// Judge gives the worst judgement of the runs against an objective.
func (s *Study) Judge(o Objective, runs ...int32) Judgement {
	worst := Judgement{Margin: math.NaN()}
	for _, row := range runs {
		if s.invalid(row) {
			return Judgement{Verdict: Fail, Cause: metric.Valid, Value: math.NaN(), Margin: math.NaN()}
		}
		share := s.ErrorShare(row)
		// Where none may fail, one failure is enough, even out of an unknown number.
		anyForbidden := o.MaxErrors == 0 && s.errors.Number(row) > 0
		hasErrors := share > o.MaxErrors || anyForbidden || s.requests.Number(row) == 0
		if hasErrors || s.Failed(row) {
			j := Judgement{Verdict: Fail, Cause: metric.Errors, Value: share, Margin: math.NaN()}
			j.Failure = s.Failure(row)
			if !hasErrors {
				j.Cause = metric.Failure
			}
			return j
		}
		unsure := Judgement{Verdict: Unknown, Cause: metric.Errors, Value: share, Margin: math.NaN()}
		if o.MaxErrors < everyRequest && s.hasUnknownErrors(row, share) && unsure.worseThan(worst) {
			worst = unsure
		}
		for i := range o.Limits {
			j := s.judgeLimit(&o.Limits[i], row)
			if j.worseThan(worst) {
				worst = j
			}
		}
	}
	return worst
}

func (s *Study) judgeLimit(limit *filter.Limit, row int32) Judgement {
	value := limit.Column.Number(row)
	j := Judgement{Verdict: Fail, Cause: limit.Column.Name(), Limit: limit, Value: value, Margin: limit.Margin(value)}
	if !model.Known(value) || !s.Measures(row, limit.Column) {
		j.Verdict, j.Margin = Unknown, math.NaN()
	} else if limit.Holds(value) {
		j.Verdict = Pass
	}
	return j
}

// Step is one load of a series.
type Step struct {
	Runs []int32
	Judgement
}

// Capacity is how much one series holds.
type Capacity struct {
	Series
	Steps []Step
	// Held counts the steps, from the lowest, that all pass.
	Held int
}

// Status is pass, none when the lowest load fails, or unknown when it lacks a metric.
func (c Capacity) Status() string {
	switch c.Steps[0].Verdict {
	case Pass:
		return "pass"
	case Unknown:
		return "unknown"
	default:
		return "none"
	}
}

// Safe is the highest step that passes with every lower one, and has a number for its load if
// any such step does. It is nil when the lowest load does not pass.
func (c Capacity) Safe() *Step {
	if c.Held == 0 {
		return nil
	}
	i := c.Held - 1
	for i > 0 && !c.Load.Has(c.Steps[i].Runs[0]) {
		i--
	}
	return &c.Steps[i]
}

// SafeLoad is the load of the safe step, or NaN. An uncapped run proves no particular number.
func (c Capacity) SafeLoad() float64 {
	safe := c.Safe()
	if safe == nil || !c.Load.Has(safe.Runs[0]) {
		return math.NaN()
	}
	return c.Load.Number(safe.Runs[0])
}

// Blocker is the first step that does not pass; nil when the highest load tested still does.
func (c Capacity) Blocker() *Step {
	if c.Held == len(c.Steps) {
		return nil
	}
	return &c.Steps[c.Held]
}

// LatePasses lists the steps that pass although a lower one did not.
func (c Capacity) LatePasses() []Step {
	return model.Keep(c.Steps[c.Held:], func(s Step) bool { return s.Verdict == Pass })
}

// Deciding gives the steps on which the answer rests: those that pass, and the first that does not.
func (c Capacity) Deciding() []Step { return c.Steps[:min(c.Held+1, len(c.Steps))] }

// Basis gives the runs of those steps.
func (c Capacity) Basis() []int32 {
	var runs []int32
	for _, step := range c.Deciding() {
		runs = append(runs, step.Runs...)
	}
	return runs
}

// Capacities judges every series, and lists those that hold something first.
func (s *Study) Capacities(rows []int32, o Objective) []Capacity {
	series, _ := s.SeriesWithFailures(rows)
	all := make([]Capacity, len(series))
	for i, one := range series {
		all[i] = s.capacity(one, o)
	}
	slices.SortStableFunc(all, func(a, b Capacity) int { return cmp.Compare(min(b.Held, 1), min(a.Held, 1)) })
	return all
}

func (s *Study) capacity(series Series, o Objective) Capacity {
	steps := series.Steps()
	c := Capacity{Series: series, Steps: make([]Step, 0, steps.Len())}
	for runs := range steps.All {
		step := Step{Runs: runs, Judgement: s.Judge(o, runs...)}
		allHeldSoFar := c.Held == len(c.Steps)
		if step.Verdict == Pass && allHeldSoFar {
			c.Held++
		}
		c.Steps = append(c.Steps, step)
	}
	return c
}

// closeEnough is the share of a load below which another test would narrow nothing that matters.
const closeEnough = 0.02

// NextLoad is an untested load that would narrow the answer: midway between the safe load and the first
// that does not pass, or else double the highest. It is NaN where there is nothing left to learn.
func (c Capacity) NextLoad() float64 {
	low, blocker := c.SafeLoad(), c.Blocker()
	if blocker == nil {
		if !c.Load.Has(c.Steps[len(c.Steps)-1].Runs[0]) {
			return math.NaN()
		}
		return 2 * low
	}
	high := c.Load.Number(blocker.Runs[0])
	if c.Held == 0 && blocker.Verdict == Fail {
		low = 0
	}
	if high == model.Uncapped && low > 0 {
		return 2 * low
	}
	middle := (low + high) / 2
	if c.Load != nil && c.Load.Name() != metric.Rate && low == math.Trunc(low) && high == math.Trunc(high) {
		middle = math.Floor(middle)
	}
	if !(middle > low && high-low > closeEnough*high) {
		return math.NaN()
	}
	return middle
}
