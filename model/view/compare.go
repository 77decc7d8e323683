package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Compare is whether B is better than A.
const Compare Kind = "compare"

var compareView = Definition{
	Name: Compare,
	Help: Help{
		Short: "Whether one host, build or setting is better than another",
		Long: "Pairs runs that agree in every other dimension. Several PATHs are merged and compared\n" +
			"by input, with the first as the base.",
		Examples: `sweepscope compare old/ new/ --metric output_tps --fail-on 5% --require-all
sweepscope compare -d dynamo-llmd --by system --base llmd`,
	},
	Key:   Key{Names: "b", Help: "compare: is B better than A?", Hint: "compare", Rank: 9},
	About: "is B better than A?",
	Options: []Option{
		Where, byOption, baseOption, fromOption, metricOption, ignoreOption, failOnOption, requireAllOption,
	},
	Remedies: []Hint{
		ignoreOption.Key.hint("ignore a dimension"),
		byOption.Key.hint("compare by another"),
		FilterKey.hint("change the filter"),
	},
	Actions:       []Key{anywayKey},
	ComparesPaths: true,
	Build:         buildCompare,
}

const baseFlag, fromFlag = "base", "from"

var anywayKey = Key{Names: "J", Help: "compare anyway, ignoring what keeps runs from pairing"}

var (
	byOption = Option{
		Flag: "by", Takes: ADimension, Help: "`DIMENSION` whose values are compared", Key: acrossKey,
		Mend: func(s Spec) Spec { return s.with(baseFlag, "").with(fromFlag, "").With(ignoreOption, "") },
	}
	baseOption = Option{
		Flag: baseFlag, Takes: AValue, Of: &byOption, Help: "the `VALUE` that the others are measured against",
		Key:  Key{Names: "B", Help: "base of a comparison", Rank: 4},
		Mend: func(s Spec) Spec { return s.with(fromFlag, "") },
	}
	ignoreOption = Option{
		Flag: "ignore", Takes: Dimensions, Help: "`DIMENSIONS` in which partners may differ",
		Key: Key{Names: "I", Help: "dimensions that a comparison ignores", Rank: 6},
	}
)

// opensComparison leads from a selection to a comparison that has only some options set.
func opensComparison(hint string, options func() []model.Fact) *figure.Opening {
	return &figure.Opening{Hint: hint, Question: func() model.Question {
		cleared := []model.Fact{{Name: baseFlag}, {Name: fromFlag}, {Name: ignoreOption.Flag}}
		return model.Question{Command: string(Compare), Options: append(cleared, options()...)}
	}}
}

func (o Option) is(value string) model.Fact { return model.Fact{Name: o.Flag, Value: value} }

// Comparing gives a question that sets against each other what another does.
func (s Spec) Comparing(other Spec) Spec {
	for _, o := range []Option{byOption, baseOption, ignoreOption} {
		s = s.With(o, other.Get(o))
	}
	return s
}

// AddsTo reports whether a comparison pairs a fair share of the runs, and is of something other than the
// steps of an overview, or the lengths of the requests.
func (r *Result) AddsTo(overview *Result) bool {
	swept := []string{overview.Spec.Get(colsOption), metric.Context, metric.OutputLen}
	return r.pairsMany && !slices.Contains(swept, r.Spec.Get(byOption))
}

// comparison sets the other values of a dimension against its base value.
type comparison struct {
	analysis.Matching
	r *Result
	// lead is the score whose pairs are listed. scores has it first, and then the other main
	// metrics' if none was chosen.
	lead   analysis.Score
	scores []analysis.Score
	// values parts the lead by what is set against the base.
	values []analysis.Score
	// unequal says of each of its pairs how the token lengths differ, if they do.
	unequal []string
	// labels are the dimensions that tell the pairs apart.
	labels []*model.Column
	// other names the side that is measured against the base.
	other string
	// absent are the base runs with no partner, where inputs are compared or a gate is set.
	absent []int32
	// naming are the dimensions that name a run in a gate's reasons, once one has been named.
	naming []*model.Column
}

func buildCompare(ctx context.Context, r *Result) (Body, error) {
	if r.Spec.Get(fromOption) != "" {
		return compareBeforeAndAfter(ctx, r)
	}
	return compareValues(ctx, r)
}

func compareValues(ctx context.Context, r *Result) (Body, error) {
	c, err := r.Metric(metricOption)
	if err != nil {
		return Body{}, err
	}
	matching, err := r.match(ctx)
	if err != nil {
		return Body{}, err
	}
	if c == nil || matching.By == nil {
		r.Empty = "Nothing to compare: the selected runs differ in no dimension"
		nothing := &comparison{r: r, lead: analysis.Score{Geomean: math.NaN()}}
		return Body{Summary: nothing.totals}, nothing.gate()
	}
	b := &comparison{Matching: matching, r: r}
	b.score(c)
	if b.By.Name() == metric.Input || b.isGated() {
		b.absent = r.Study.Absent(r.Rows, matching)
	}
	r.choose(byOption, Join(b.By))
	r.choose(baseOption, b.By.Text(b.Base))
	r.choose(metricOption, Join(c))
	r.Subject = fmt.Sprintf("%s by %s, base %s", Caption(c, unit.None), b.By.Name(), shortValue(b.By, b.Base))
	if len(b.lead.Pairs) == 0 {
		r.Empty = b.whyNoPairs(ctx)
	} else {
		b.label()
		r.Headline = b.headline()
		r.pairsMany = fairShare*(len(r.Rows)-len(b.Unmatched)) >= len(r.Rows)
	}
	if err := b.gate(); err != nil {
		return Body{}, err
	}
	b.note()
	if !hasDirection(c) && len(b.lead.Pairs) > 0 {
		r.Ask = AskDirection(c)
	}
	return Body{Records: b.records, Summary: b.summary, Scene: b.scene}, nil
}

func (b *comparison) score(lead *model.Column) {
	study := b.r.Study
	b.lead = study.Score(b.Matches, lead)
	b.scores = []analysis.Score{b.lead}
	b.values = b.lead.ByValue(b.By)
	b.unequal = study.UnequalWork(b.By, b.lead.Pairs)
	if b.r.Spec.Get(metricOption) != "" {
		return
	}
	for _, c := range model.Without(mainMetrics(study.Dataset), lead) {
		score := study.Score(b.Matches, c)
		if len(score.Pairs)+score.Lost > 0 {
			b.scores = append(b.scores, score)
		}
	}
}

func (b *comparison) whyNoPairs(ctx context.Context) string {
	r := b.r
	switch {
	case len(b.Matches) > 0:
		return fmt.Sprintf("No pair has %s on both sides", b.lead.Metric.Name())
	case !b.By.Varies(r.Rows):
		return fmt.Sprintf("Nothing to compare: every selected run has %s", filter.Equal(b.By, b.Base))
	}
	obstacles := r.Study.Obstacles(ctx, r.Rows, b.Matching)
	ignore := strings.Join(append(Split(r.Spec.Get(ignoreOption)), Join(obstacles...)), ",")
	r.Offer(Action{
		Key: anywayKey, Mends: "compare anyway, ignoring " + listNames(obstacles),
		Edit: func(s Spec, _ figure.Selection) Spec { return s.With(byOption, Join(b.By)).With(ignoreOption, ignore) },
	})
	return fmt.Sprintf("Nothing matches: runs that differ in %s also differ in %s; compare anyway with --ignore %s",
		b.By.Name(), listNames(obstacles), ShellWords([]string{ignore}))
}

// dimensions are all that name a side of a pair.
func (b *comparison) dimensions() []*model.Column { return append(slices.Clip(b.Shared), b.By) }

func (b *comparison) label() {
	runs := b.lead.OtherRuns()
	b.labels = analysis.Distinguishing(b.Shared, runs)
	b.other = shortValue(b.By, runs[0])
	others := analysis.Distinct(b.By, runs)
	if len(others) > 1 {
		b.labels = slices.Insert(b.labels, 0, b.By)
		b.other = "value"
	}
}

func (b *comparison) note() {
	r := b.r
	r.noteMixes(b.Mixes)
	r.noteFailed(r.Study.FailedUnder(b.lead.Metric, r.Rows))
	b.noteUnlike()
	r.noteZeros(b.lead.Zeros())
	if len(b.Unmatched) > 0 {
		r.Note("unmatched", model.Plural(len(b.Unmatched), "run")+" with no partner left out")
	}
	if len(b.absent) > 0 && len(b.lead.Pairs) > 0 && !b.requiresAll() {
		r.Note(absentCode, b.absence()+"; --require-all would fail on that")
	}
	b.noteUnpairedValues()
	b.noteFewRepeats()
	if len(b.lead.Failed) > 0 {
		r.Note(missingCode, model.Plural(len(b.lead.Failed), "pair")+" left out: a side failed")
	}
	if count := b.lead.Blank - len(b.lead.Failed); count > 0 {
		blank := model.Plural(count, "pair")
		r.Note(missingCode, fmt.Sprintf("%s left out: a side has no %s", blank, b.lead.Metric.Name()))
	}
	var metrics []*model.Column
	for _, score := range b.scores {
		metrics = append(metrics, score.Metric)
	}
	r.noteMarks(metrics...)
	r.noteColumns(append(metrics, b.By)...)
}

// noteUnpairedValues names the values that have no line, where others have.
func (b *comparison) noteUnpairedValues() {
	if len(b.values) == 0 || len(b.Unmatched) == 0 {
		return
	}
	levels := b.By.Levels()
	isPaired := map[uint32]bool{levels.Of(b.Base): true}
	for _, m := range b.Matches {
		isPaired[levels.Of(m.Other[0])] = true
	}
	var names []string
	for _, run := range analysis.Distinct(b.By, b.Unmatched) {
		if !isPaired[levels.Of(run)] {
			names = append(names, b.sideName(run))
		}
	}
	if len(names) > 0 {
		b.r.Note("unmatched", "no pair sets "+model.List(names)+" against the base")
	}
}

// hasRepeats reports whether a side of some pair was run more than once.
func (b *comparison) hasRepeats() bool {
	return slices.ContainsFunc(b.lead.Pairs, func(p analysis.Pair) bool {
		return !p.Mixed && len(p.Base)+len(p.Other) > 2
	})
}

func outcomeWord(outcome int) string {
	switch {
	case outcome > 0:
		return "better"
	case outcome < 0:
		return "worse"
	}
	return ""
}

func (b *comparison) records() Records {
	c, pairs := b.lead.Metric, b.lead.Pairs
	rows := Fields(len(pairs))
	fields := []*model.Column{
		rows.Number("base", c.Unit(), func(i int) float64 { return pairs[i].BaseValue }),
		rows.Number("value", c.Unit(), func(i int) float64 { return pairs[i].Value }),
		rows.Number("ratio", unit.None, func(i int) float64 { return pairs[i].Ratio }),
		rows.Text("outcome", func(i int) string { return outcomeWord(pairs[i].Outcome) }),
	}
	if b.hasRepeats() {
		fields = append(fields,
			rows.Count("base_runs", func(i int) int { return len(pairs[i].Base) }),
			rows.Count("runs", func(i int) int { return len(pairs[i].Other) }),
			rows.Number("base_spread", unit.Percent, func(i int) float64 { return pairs[i].BaseSpread }),
			rows.Number("spread", unit.Percent, func(i int) float64 { return pairs[i].Spread }),
			rows.Number("p", unit.None, func(i int) float64 { return analysis.Significance(pairs[i].Match, c) }),
		)
	}
	return recordsOf(b.dimensions(), b.lead.OtherRuns(), fields...)
}

func (b *comparison) totals() []Entry {
	rows := Fields(len(b.values))
	value := rows.Text("value", func(int) string { return "" })
	if b.By != nil {
		value = b.By.Take(runsOf(len(b.values), func(i int) int32 { return b.values[i].Pairs[0].Other[0] }))
	}
	values := rows.Records(
		value.Named("value"),
		rows.Count("pairs", func(i int) int { return len(b.values[i].Pairs) }),
		rows.Number("geomean", unit.None, func(i int) float64 { return b.values[i].Geomean }),
	)
	return []Entry{
		NumberEntry("pairs", len(b.lead.Pairs)),
		NumberEntry("unmatched", len(b.Unmatched)),
		NumberEntry("geomean", b.lead.Geomean),
		NumberEntry("better", b.lead.Better),
		NumberEntry("worse", b.lead.Worse),
		{Name: "values", List: values},
	}
}

func (b *comparison) summary() []Entry {
	rows := Fields(len(b.scores))
	metrics := rows.Records(
		rows.Text("metric", func(i int) string { return b.scores[i].Metric.Name() }),
		rows.Count("pairs", func(i int) int { return len(b.scores[i].Pairs) }),
		rows.Number("geomean", unit.None, func(i int) float64 { return b.scores[i].Geomean }),
		rows.Count("better", func(i int) int { return b.scores[i].Better }),
		rows.Count("worse", func(i int) int { return b.scores[i].Worse }),
	)
	return append(b.totals(),
		TextEntry("metric", b.lead.Metric.Name()),
		TextEntry("by", b.By.Name()),
		TextEntry("base", b.By.Text(b.Base)),
		NumberEntry("absent", len(b.r.Study.Absent(b.r.Rows, b.Matching))),
		Entry{Name: "metrics", List: metrics},
		Entry{Name: "unmatched_runs", List: recordsOf(b.dimensions(), b.Unmatched)},
	)
}
