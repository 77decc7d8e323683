package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// maxHeadlineValues is the most values that a headline sets against the base one by one.
const maxHeadlineValues = 3

func (b *comparison) headline() string {
	finding, unequal := b.finding(), nonEmpty(b.unequal)
	if b.r.doubtedPairs(b.lead) > 0 || len(unequal) > 0 {
		finding = "Doubtful: " + finding
	}
	clauses := []string{finding, b.errorRise()}
	if len(b.absent) > 0 {
		clauses = append(clauses, b.absence())
	} else {
		clauses = append(clauses, b.reach())
	}
	if len(unequal) > 0 {
		clauses = append(clauses, "lengths differ ("+unequal[0]+")")
	}
	if len(b.Moved) > 0 {
		clauses = append(clauses, listNames(b.Moved)+" changed too")
	}
	if zeros := b.lead.Zeros(); zeros > 0 && len(b.lead.Pairs) > 1 {
		clauses = append(clauses, "the mean leaves out "+model.Plural(zeros, "pair")+" with a zero")
	}
	if len(b.lead.Failed) > 0 {
		clauses = append(clauses, model.Plural(len(b.lead.Failed), "more pair")+" had a failed side")
	}
	return joinClauses(append(clauses, b.merging())...)
}

// reach names the one engine, model or host that has pairs, where the selected runs have others too.
func (b *comparison) reach() string {
	paired := b.lead.OtherRuns()
	for _, name := range []string{metric.System, metric.Model, metric.Host} {
		c := b.r.Study.Column(name)
		isOther := func(run int32) bool { return c.Text(run) != c.Text(paired[0]) }
		isOfAllPairs := slices.Contains(b.Shared, c) && c.Has(paired[0]) && !c.Varies(paired)
		if isOfAllPairs && slices.ContainsFunc(b.Unmatched, isOther) {
			return "pairs only for " + shortValue(c, paired[0])
		}
	}
	return ""
}

// doubtedPairs counts those with a run whose metric is in doubt.
func (r *Result) doubtedPairs(score analysis.Score) (count int) {
	for _, p := range score.Pairs {
		if r.isDoubted(p.Base, score.Metric) || r.isDoubted(p.Other, score.Metric) {
			count++
		}
	}
	return count
}

// errorRise words the pairs in which more requests failed, where that is more than a run may lose.
func (b *comparison) errorRise() string {
	rises := slices.DeleteFunc(b.r.Study.ErrorRises(b.Matching, 0), func(rise analysis.ErrorRise) bool {
		return rise.Other.Share <= defaultMaxErrors
	})
	if len(rises) == 0 {
		return ""
	}
	worst := slices.MaxFunc(rises, func(p, q analysis.ErrorRise) int {
		return cmp.Or(cmp.Compare(p.Other.Share, q.Other.Share), cmp.Compare(p.Other.PerRun, q.Other.PerRun))
	})
	sides := wordErrors(worst.Other) + " against " + wordErrors(worst.Base)
	if len(rises) > 1 {
		sides = "up to " + sides
	}
	return fmt.Sprintf("more requests failed in %s (%s)", model.Plural(len(rises), "pair"), sides)
}

// sideName words a value of the compared dimension in a sentence.
func (b *comparison) sideName(run int32) string {
	if b.By.IsText() {
		return shortValue(b.By, run)
	}
	return b.By.Phrase(run)
}

func (b *comparison) finding() string {
	c, pairs, base := b.lead.Metric, b.lead.Pairs, b.sideName(b.Base)
	other := b.other
	if len(b.values) == 1 {
		other = b.sideName(pairs[0].Other[0])
	}
	finding := fmt.Sprintf("%s against %s: %s %s", other, base, c.Title(), unit.Change(b.lead.Geomean))
	switch {
	case len(pairs) == 1:
		value, base := unit.Format(pairs[0].Value, c.Unit()), unit.Format(pairs[0].BaseValue, c.Unit())
		finding = fmt.Sprintf("%s, %s against %s", finding, value, base)
		if pairs[0].WithinSpread {
			return finding + ", within the repeats' spread"
		}
		return finding
	case len(model.Varying(b.r.Study.Apart(), b.lead.OtherRuns())) > 0:
		return fmt.Sprintf("%d pairs, from runs that are not ranked together", len(pairs))
	case len(b.values) > 1 && len(b.values) <= maxHeadlineValues:
		var changes []string
		for _, value := range b.values {
			changes = append(changes, b.sideName(value.Pairs[0].Other[0])+" "+unit.Change(value.Geomean))
		}
		const format = "%s against %s: %s (geomeans, %d pairs)"
		return fmt.Sprintf(format, c.Title(), base, strings.Join(changes, ", "), len(pairs))
	case len(b.values) > 1:
		return b.rangeOfValues()
	case !hasDirection(c):
		return fmt.Sprintf("%s (geomean of %d pairs)", finding, len(pairs))
	case b.lead.ClearlyBetter+b.lead.ClearlyWorse == 0:
		return fmt.Sprintf("%s (geomean), no clear change in %d pairs", finding, len(pairs))
	}
	return fmt.Sprintf("%s (geomean), better in %d of %d pairs", finding, b.lead.ClearlyBetter, len(pairs))
}

// rangeOfValues names the lowest and the highest of many values, which are never pooled.
func (b *comparison) rangeOfValues() string {
	byGeomean := func(x, y analysis.Score) int { return cmp.Compare(x.Geomean, y.Geomean) }
	word := func(s analysis.Score) string { return b.sideName(s.Pairs[0].Other[0]) + " " + unit.Change(s.Geomean) }
	return fmt.Sprintf("%s against %s: from %s to %s (geomeans, %d values)", b.lead.Metric.Title(), b.sideName(b.Base),
		word(slices.MinFunc(b.values, byGeomean)), word(slices.MaxFunc(b.values, byGeomean)), len(b.values))
}

// merging says that sides stand for several runs, if any does.
func (b *comparison) merging() string {
	sides := make([][]int32, 0, 2*len(b.lead.Pairs))
	for _, p := range b.lead.Pairs {
		sides = append(sides, p.Base, p.Other)
	}
	isMixed := slices.ContainsFunc(b.lead.Pairs, func(p analysis.Pair) bool { return p.Mixed })
	return b.r.wordMerging("medians", sides, isMixed)
}

// noteUnlike says in what, besides the compared dimension, the sides differ.
func (b *comparison) noteUnlike() {
	if unequal := nonEmpty(b.unequal); len(unequal) > 0 {
		pairs := fmt.Sprintf("%d of %s", len(unequal), model.Plural(len(b.lead.Pairs), "pair"))
		b.r.Note(analysis.LengthsCode, "measured token lengths differ in "+pairs+", such as "+unequal[0])
	}
	if len(b.Moved) == 0 {
		return
	}
	var changes []string
	for _, c := range b.Moved {
		at := slices.IndexFunc(b.Matches, func(m analysis.Match) bool { return m.DiffersIn(c) })
		base, other := b.Matches[at].Base[0], b.Matches[at].Other[0]
		changes = append(changes, fmt.Sprintf("%s (%s to %s)", c.Name(), c.Label(base), c.Label(other)))
	}
	b.r.Note("knob", fmt.Sprintf("%s moved with %s, as part of what is compared", model.List(changes), b.By.Name()))
}

func (b *comparison) noteFewRepeats() {
	count := 0
	for _, p := range b.lead.Pairs {
		if p.HasTooFew {
			count++
		}
	}
	if count > 0 {
		const format = "%s with too few repeats for any change to be significant; that takes %d a side"
		b.r.Note("few-repeats", fmt.Sprintf(format, model.Plural(count, "pair"), analysis.RepeatsNeeded))
	}
}

func (r *Result) noteZeros(pairs int) {
	if pairs > 0 {
		r.Note("zero", model.Plural(pairs, "pair")+" left out of the geometric mean: a side is zero or less")
	}
}
