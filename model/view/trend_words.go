package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/analysis/changepoint"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	trendCode = "trend"
	earlyCode = "too-early"
	tooEarly  = "too early to say"
	// mostDifferences is how many other differences between two runs a sentence names.
	mostDifferences = 4
)

var trendPointer = "see trend (" + trendKey.First() + ")"

// pointToTrend puts first, in a grid, the note that its figures changed over time.
func (r *Result) pointToTrend(selected []int32) {
	if r.pivoted == nil {
		return
	}
	shift := r.Study.LargestShift(selected)
	if shift.Count == 0 {
		return
	}
	size := unit.Change(shift.Ratio)
	message := fmt.Sprintf("%s moved %s at %s; %s", shift.Metric.Name(), size, shift.At, trendPointer)
	if shift.Count > 1 {
		message += fmt.Sprintf(" for %d configurations that changed", shift.Count)
	}
	r.Notes = slices.Insert(r.Notes, 0, model.Note{Code: analysis.ChangeCode, Message: message})
}

// hasOwnNoteOn reports whether the view says what a mark would in its own words.
func (r *Result) hasOwnNoteOn(f analysis.Finding) bool {
	isOfTime := f.Code == analysis.ChangeCode
	return isOfTime && r.pivoted != nil || r.Definition.FollowsTime && (isOfTime || isAboutRepeats(f))
}

func (h *history) nameOf(run int32) string { return nameRun(h.labels, run) }

// wordEvent is "output tok/s -12.0% at 2026-03-19".
func (h *history) wordEvent(e event) string {
	return fmt.Sprintf("%s %s at %s", h.metric.Title(), h.wordSize(e), h.line.Label(e.first()))
}

func (h *history) wordSize(e event) string {
	if e.change.Before == 0 {
		return "from 0"
	}
	return unit.Change(e.change.Ratio())
}

func (h *history) headline(others []*history) string {
	clauses := []string{h.finding()}
	if len(h.changes) > 1 {
		clauses = append(clauses, model.Plural(len(h.changes)-1, "more change"))
	}
	if len(h.changes) > 0 && len(h.early) > 0 {
		clauses = append(clauses, fmt.Sprintf("%d more %s", len(h.early), tooEarly))
	}
	if at := slices.IndexFunc(others, (*history).standsWorse); at >= 0 && !h.standsWorse() {
		clauses = append(clauses, others[at].metric.Title()+" stands worse")
	}
	if stopped := len(h.stopped); stopped > 0 {
		clauses = append(clauses, fmt.Sprintf("%d no longer run", stopped))
	}
	return joinClauses(clauses...)
}

func (h *history) finding() string {
	switch {
	case len(h.changes) > 0:
		worst := h.changes[0]
		finding := labelled(h.wordEvent(worst), h.nameOf(worst.run()))
		if word := outcomeWord(h.outcome(*worst.change)); word != "" {
			finding = strings.ToUpper(word[:1]) + word[1:] + ", " + finding
		}
		return finding + h.wordSequel(worst)
	case len(h.early) > 0:
		return labelled("Too early to say, "+h.wordEvent(h.early[0]), h.nameOf(h.early[0].run()))
	case h.tooShort() == len(h.trends):
		most := slices.MaxFunc(h.trends, func(a, b analysis.Trend) int { return a.Measured - b.Measured }).Measured
		const format = "Too few points to say: a change takes %d, and no configuration has more than %d"
		return fmt.Sprintf(format, changepoint.Fewest, most)
	}
	noisy := 0
	for _, t := range h.trends {
		if h.isNoisy(t) {
			noisy++
		}
	}
	judged, least := len(h.trends)-h.tooShort()-noisy, unit.Exact(math.Round(1e4*h.least)/100)
	if judged == 0 {
		return fmt.Sprintf("Too noisy to say: %s varies too much for a change of %s%% to show", h.metric.Title(), least)
	}
	finding := fmt.Sprintf("No change in %s of %s%% or more, in %s", h.metric.Title(), least,
		model.Plural(judged, "configuration"))
	if noisy > 0 {
		finding += fmt.Sprintf("; %d too noisy to say", noisy)
	}
	return finding
}

// wordSequel says what has become of a change, if another followed it.
func (h *history) wordSequel(e event) string {
	now := changepoint.Change{Before: e.change.Before, After: e.Changes[len(e.Changes)-1].After}
	switch {
	case e.isLatest():
		return ""
	case h.outcome(*e.change) < 0 && (h.outcome(now) > 0 || math.Abs(now.Ratio()-1) <= h.least):
		return ", and recovered since"
	}
	return ", and changed again since"
}

// wordDifferences names up to some of the other things that differ across a change: "commit a1 to b2".
func (h *history) wordDifferences(e event, most int) string {
	var words []string
	columns := h.differing(e)
	for _, c := range columns[:min(len(columns), most)] {
		words = append(words, fmt.Sprintf("%s %s to %s", c.Name(), c.Label(e.last()), c.Label(e.first())))
	}
	if len(columns) > most {
		words = append(words, fmt.Sprintf("%d more", len(columns)-most))
	}
	return strings.Join(words, ", ")
}

// explain words one line in full.
func (h *history) explain(e event) string {
	if e.change == nil {
		return h.explainSteady(*e.Trend)
	}
	u := h.metric.Unit()
	before, after := "last before", "first after"
	if h.outcome(*e.change) < 0 {
		before, after = "last good", "first bad"
	}
	levels := fmt.Sprintf("%s to %s", unit.Format(e.change.Before, u), unit.Format(e.change.After, u))
	if e.isEarly {
		newest := strings.TrimPrefix(model.Plural(e.change.To-e.change.At, "point"), "1 ")
		levels += " in the newest " + newest + ", " + tooEarly
	}
	points := fmt.Sprintf("%s %s, %s %s", before, h.line.Label(e.last()), after, h.line.Label(e.first()))
	return joinClauses(levels, points, h.wordDifferences(e, mostDifferences))
}

func (h *history) explainSteady(t analysis.Trend) string {
	points := model.Plural(t.Measured, "point")
	switch {
	case t.Measured < changepoint.Fewest:
		return fmt.Sprintf("%s; a change takes %d to show", points, changepoint.Fewest)
	case h.isNoisy(t):
		return fmt.Sprintf("%s that vary by about %.0f%%, which would hide a small change", points, 100*t.Noise)
	case len(t.Outliers) > 0:
		return fmt.Sprintf("no change in %s; %s left the level", points, model.Plural(len(t.Outliers), "outlier"))
	}
	return "no change in " + points
}

func (h *history) note(others []*history) {
	r, along := h.r, h.line.Along
	areUnlike := func(runs []int32) bool { return !r.Study.AreRepeats(r.Study.Sound(runs)) }
	for _, t := range h.trends {
		if at := slices.IndexFunc(t.History, areUnlike); at >= 0 {
			r.Note(mixedCode, "the runs of one point, such as "+h.line.Label(t.History[at][0])+", may not be repeats")
			break
		}
	}
	r.noteFailed(r.Study.FailedUnder(h.metric, r.Rows))
	var changed []string
	for _, other := range others {
		if len(other.changes) > 0 {
			changed = append(changed, fmt.Sprintf("%s (%s)", other.metric.Name(), other.wordSize(other.changes[0])))
		}
	}
	if len(changed) > 0 {
		r.Note(trendCode, "other metrics changed: "+model.List(changed))
	}
	for _, one := range append([]*history{h}, others...) {
		if len(one.early) > 0 && (one == h || h.isGated()) {
			e := one.early[0]
			r.Note(earlyCode, labelled(one.wordEvent(e)+" is "+tooEarly, h.nameOf(e.run())))
			r.drawnNotes = append(r.drawnNotes, r.Notes[len(r.Notes)-1])
		}
	}
	if len(h.stopped) > 0 {
		var names []string
		for _, t := range h.stopped {
			last := t.History[len(t.History)-1][0]
			names = append(names, labelled("since "+h.line.Label(last), h.nameOf(last)))
		}
		r.Note(absentCode, model.Plural(len(h.stopped), "configuration")+" with no run "+listClauses(names))
	}
	h.noteLengths()
	if short := h.tooShort(); short > 0 && short < len(h.trends) {
		const format = "%s not judged: a change takes %d points to show"
		r.Note("too-short", fmt.Sprintf(format, model.Plural(short, "configuration"), changepoint.Fewest))
	}
	r.noteUnplaced(len(h.unplaced()), along)
	if h.line.Order != "" {
		r.Note("order", along.Name()+" is taken "+h.line.Order)
	}
	if settings := model.Keep(h.successive, func(c *model.Column) bool { return !c.IsTime() }); len(settings) > 0 {
		r.Note("knob", listNames(settings)+" changed over time, which makes no new configuration")
	}
	r.noteMarks(h.metric)
	r.noteColumns(h.metric, along)
}

// noteLengths warns of a change across which the measured token lengths changed too.
func (h *history) noteLengths() {
	for _, e := range h.changes {
		if unequal := h.unequalAcross(e); unequal != "" {
			at := h.line.Label(e.first())
			h.r.Note(analysis.LengthsCode, labelled("measured token lengths changed at "+at, unequal))
			return
		}
	}
}

func (h *history) unequalAcross(e event) string {
	pair := analysis.Pair{Match: analysis.Match{Base: []int32{e.last()}, Other: []int32{e.first()}}}
	return cmp.Or(h.r.Study.UnequalWork(h.line.Along, []analysis.Pair{pair})...)
}

func (h *history) unplaced() []int32 {
	return model.Keep(h.r.Rows, func(row int32) bool { return math.IsNaN(h.line.Place(row)) })
}

func (r *Result) noteUnplaced(count int, along *model.Column) {
	if count > 0 {
		r.Note(missingCode, model.Plural(count, "run")+" left out: no value for "+along.Name())
	}
}
