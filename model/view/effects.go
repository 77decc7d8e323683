package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Effects is which setting mattered.
const Effects Kind = "effects"

var effectsView = Definition{
	Name: Effects,
	Help: Help{
		Short: "Which setting mattered",
		Long: "Sets the values of each dimension but the load against each other, on pairs of runs that agree in\n" +
			"everything else. A dimension with no such pairs is confounded, and gets the run that would settle it.",
		Examples: `sweepscope effects results/
sweepscope effects -d moe-vs-dense
sweepscope effects -d dynamo-llmd --metric ttft.p95`,
	},
	Key:          Key{Names: "M", Help: "effects: which setting mattered?"},
	About:        "which setting mattered?",
	Options:      []Option{Where, metricOption},
	YieldsToPath: true,
	Build:        buildEffects,
}

// mostNamed is the most dimensions that a knob or a headline names.
const mostNamed = 3

// effect is one line of the answer.
type effect struct {
	analysis.Effect
	*analysis.Knob
}

// effectList is the effects of every knob on one metric, knob by knob.
type effectList struct {
	r      *Result
	metric *model.Column
	knobs  []analysis.Knob
	all    []effect
}

func buildEffects(ctx context.Context, r *Result) (Body, error) {
	c, err := r.Metric(metricOption)
	if err != nil {
		return Body{}, err
	}
	l := &effectList{r: r, metric: c}
	body := Body{Records: l.records, Summary: l.summary, Scene: l.scene}
	if c == nil {
		r.Empty = "There is no metric to have an effect on"
		return body, nil
	}
	r.choose(metricOption, Join(c))
	r.Subject = Caption(c, unit.None) + " on matched pairs"
	l.knobs = r.Study.Knobs(ctx, r.Rows, c, l.candidates(ctx), func(by *model.Column, runs []int32) int32 {
		base, _ := findBase(by, runs, "")
		return base
	})
	for i := range l.knobs {
		for _, e := range l.knobs[i].Effects {
			l.all = append(l.all, effect{e, &l.knobs[i]})
		}
	}
	if len(l.all) == 0 {
		r.Empty = "Nothing to rank: the selected runs with " + c.Name() + " differ in no setting but the load"
		return body, nil
	}
	r.Headline = l.headline()
	l.note()
	return body, nil
}

// candidates are the dimensions that are settings. Dates are left to the trend.
func (l *effectList) candidates(ctx context.Context) []*model.Column {
	r := l.r
	all := model.Without(r.comparableDimensions(), r.Study.Shape(r.Rows).Load)
	if dates := model.Keep(all, analysis.HoldsDates); len(dates) > 0 {
		r.Note(trendCode, listNames(dates)+" holds times, and is not ranked; "+trendPointer)
		all = model.Without(all, dates...)
	}
	if len(all) <= mostTried {
		return all
	}
	pairable := r.Study.Pairable(ctx, r.Rows, all, nil)
	tried := slices.Concat(pairable, model.Without(all, pairable...))[:mostTried]
	r.Note(missingCode, fmt.Sprintf("%d of %d dimensions are ranked; a filter narrows them", mostTried, len(all)))
	return tried
}

// name is the knob's dimension, with those that move with it.
func (e effect) name() string {
	if len(e.Moved) >= mostNamed {
		return fmt.Sprintf("%s+%d more", e.By.Name(), len(e.Moved))
	}
	return strings.Join(model.Names(append([]*model.Column{e.By}, e.Moved...)), "+")
}

func (e effect) status() string {
	if e.IsMeasured() {
		return "measured"
	}
	return analysis.ConfoundedCode
}

// side words a value in a sentence.
func (e effect) side(run int32) string {
	if e.By.IsText() && e.By.Has(run) {
		return phrase(e.By, run)
	}
	return e.By.Phrase(run)
}

func (l *effectList) headline() string {
	top := l.all[0]
	var confounded []string
	for _, k := range l.knobs {
		if !k.Effects[0].IsMeasured() {
			confounded = append(confounded, effect{Knob: &k}.name())
		}
	}
	if !top.IsMeasured() {
		return fmt.Sprintf("No two runs differ in one setting alone, so %s confounded", areAll(confounded))
	}
	lead := top.name() + " matters most"
	switch {
	case top.Clear() == 0 && hasDirection(l.metric) && top.Flip.With == nil && len(l.all) > 1:
		lead = "The largest effect is not clear"
	case len(l.knobs) == 1:
		lead = "Only " + top.name() + " was varied"
	}
	size := unit.Change(top.Geomean)
	if top.Flip.With != nil {
		size = l.wordFlip(top)
	}
	finding := fmt.Sprintf("%s: %s against %s, %s (%s)",
		lead, top.side(top.Value), top.side(top.Base), size, model.Plural(len(top.Pairs), "pair"))
	if fairShare*l.r.doubtedPairs(top.Score) >= len(top.Pairs) || l.unequal(top)+top.Zeros() > 0 {
		finding = "Doubtful: " + finding
	}
	clauses := []string{finding, l.wordFailures(top)}
	if at := slices.IndexFunc(l.all, func(e effect) bool { return e.Flip.With != nil }); at > 0 {
		e := l.all[at]
		clauses = append(clauses, fmt.Sprintf("%s flips: %s %s", e.name(), e.side(e.Value), l.wordFlip(e)))
	}
	if fixed := l.fixed(); len(fixed) > 0 {
		clauses = append(clauses, "the filter fixes "+listNames(fixed))
	}
	if len(confounded) > 0 {
		clauses = append(clauses, areAll(confounded)+" confounded")
	}
	return joinClauses(clauses...)
}

// fixed lists the settings that were varied, but not among the runs that pass the filter.
func (l *effectList) fixed() []*model.Column {
	if len(l.r.Rows) == l.r.Study.Rows() {
		return nil
	}
	settings := model.Without(l.r.Study.Shape(l.r.Rows).Dimensions, l.r.Study.Apart()...)
	return model.Keep(settings, func(c *model.Column) bool { return c.Levels().Len() > 1 && !c.Varies(l.r.Rows) })
}

// wordFailures says which side failed in the pairs that an effect leaves out. It is empty if none did.
func (l *effectList) wordFailures(e effect) string {
	var clauses []string
	for _, run := range []int32{e.Value, e.Base} {
		count := 0
		for _, m := range e.Failed {
			if run == e.Value && l.r.Study.Failed(m.Other[0]) || run == e.Base && l.r.Study.Failed(m.Base[0]) {
				count++
			}
		}
		if count > 0 {
			clauses = append(clauses, e.side(run)+" failed in "+model.Plural(count, "more pair"))
		}
	}
	return joinClauses(clauses...)
}

func areAll(names []string) string {
	if len(names) == 1 {
		return names[0] + " is"
	}
	if len(names) > mostNamed {
		return model.Plural(len(names), "setting") + " are"
	}
	return model.List(names) + " are"
}

// wordFlip says where a value wins and where it loses, in the order of the other setting. It is empty
// if the effect keeps its sign.
func (l *effectList) wordFlip(e effect) string {
	c := e.Flip.With
	if c == nil {
		return ""
	}
	above, below := "is higher", "is lower"
	switch l.metric.Better() {
	case metric.Higher:
		above, below = "wins", "loses"
	case metric.Lower:
		above, below = "loses", "wins"
	case metric.Neither:
	}
	verbs, runs := []string{above, below}, []int32{e.Flip.Above, e.Flip.Below}
	if c.Levels().Of(runs[0]) > c.Levels().Of(runs[1]) {
		slices.Reverse(verbs)
		slices.Reverse(runs)
	}
	if c.IsText() || !c.Has(runs[1]) {
		return fmt.Sprintf("%s with %s, %s with %s", verbs[0], phrase(c, runs[0]), verbs[1], phrase(c, runs[1]))
	}
	return fmt.Sprintf("%s at %s, %s at %s", verbs[0], c.Phrase(runs[0]), verbs[1], c.Label(runs[1]))
}

// wordSettling names the run that would give a confounded effect a pair. It is empty for a measured one.
func (l *effectList) wordSettling(e effect) string {
	if e.IsMeasured() {
		return ""
	}
	var settings []string
	base := l.r.Study.Column(metric.BaseModel)
	for _, c := range model.Varying(e.Shared, l.r.Rows) {
		if base != nil && c.Name() == metric.Model && e.By.Name() == metric.Quant {
			// A model's name holds its quantisation.
			c = base
		}
		if c.States(e.Settling.Like) && !analysis.HoldsDates(c) {
			settings = append(settings, c.Name()+"="+c.Label(e.Settling.Like))
		}
	}
	value := "no " + e.By.Name()
	if e.By.States(e.Settling.With) {
		value = e.By.Name() + "=" + e.By.Label(e.Settling.With)
	}
	return strings.Join(append([]string{value}, settings...), ", ")
}

// unequal counts the pairs whose measured token lengths differ.
func (l *effectList) unequal(e effect) int {
	return len(nonEmpty(l.r.Study.UnequalWork(e.By, e.Pairs)))
}

func (l *effectList) note() {
	r := l.r
	var mixes []analysis.Mix
	var unequal []string
	shown := []*model.Column{l.metric}
	for _, k := range l.knobs {
		for _, mix := range k.Mixes {
			if !slices.ContainsFunc(mixes, func(known analysis.Mix) bool { return known.Column == mix.Column }) {
				mixes = append(mixes, mix)
			}
		}
		if slices.ContainsFunc(k.Effects, func(e analysis.Effect) bool { return l.unequal(effect{e, &k}) > 0 }) {
			unequal = append(unequal, k.By.Name())
		}
		shown = append(shown, k.By)
	}
	zeros := 0
	for _, e := range l.all {
		zeros += e.Zeros()
	}
	r.noteMixes(mixes)
	r.noteZeros(zeros)
	r.noteFailed(r.Study.FailedUnder(l.metric, r.Rows))
	if len(unequal) > 0 {
		r.Note(analysis.LengthsCode, "measured token lengths differ in some pairs of "+model.List(unequal))
	}
	if apart := model.Varying(r.Study.Apart(), r.Rows); len(apart) > 0 {
		r.Note("separate", "no pair spans two values of "+listNames(apart)+", which is not ranked")
	}
	r.noteMarks(l.metric)
	r.noteColumns(shown...)
}

func (l *effectList) records() Records {
	rows := Fields(len(l.all))
	text := func(name string, of func(effect) string) *model.Column {
		return rows.Text(name, func(i int) string { return of(l.all[i]) })
	}
	number := func(name string, of func(effect) float64) *model.Column {
		return rows.Number(name, unit.None, func(i int) float64 { return of(l.all[i]) })
	}
	return rows.Records(
		text("dimension", func(e effect) string { return e.By.Name() }),
		text("base", func(e effect) string { return e.By.Text(e.Base) }),
		text("value", func(e effect) string { return e.By.Text(e.Value) }),
		number("ratio", func(e effect) float64 { return e.Geomean }),
		number("pairs", func(e effect) float64 { return float64(len(e.Pairs)) }),
		number("low", func(e effect) float64 { return e.Low }),
		number("high", func(e effect) float64 { return e.High }),
		text("status", effect.status),
		text("moves_with", func(e effect) string { return strings.Join(model.Names(e.Moved), ",") }),
		text("flip", l.wordFlip),
		text("settled_by", l.wordSettling),
	)
}

func (l *effectList) summary() []Entry {
	return []Entry{TextEntry("metric", l.r.Spec.Get(metricOption)), NumberEntry("dimensions", len(l.knobs))}
}
