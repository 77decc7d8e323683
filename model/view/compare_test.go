package view_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view"
)

// builds has a pair that doubles, one that loses a tenth, and a run with no partner.
const builds = `
	system concurrency output_tps ttft.p95
	new    1           200        100
	new    2           180        100
	old    1           100        200
	old    2           200        400
	old    4           300        800`

func TestPairsAndTheirGeomean(t *testing.T) {
	r := ask(t, builds, view.Compare)
	same(t, "pairs", list(t, r.Records(), "concurrency base value ratio outcome"),
		"1 100 200 2 better; 2 200 180 0.9 worse")
	same(t, "summary", summarized(t, r, "by base pairs unmatched better worse"), "system old 2 1 1 1")
	near(t, "geomean", entry(t, r, "geomean").Value.Number(0), math.Sqrt(2*0.9))
	same(t, "headline", r.Headline, "new against old: output +34.2% (geomean), better in 1 of 2 pairs")
	same(t, "unmatched", list(t, entry(t, r, "unmatched_runs").List, "system concurrency"), "old 4")
	same(t, "note", noted(r, "unmatched"), "1 run with no partner left out")

	metrics := entry(t, r, "metrics").List
	same(t, "a lower latency is better", list(t, metrics, "metric better worse"), "output_tps 1 1; ttft.p95 2 0")
	near(t, "its geomean", field(t, metrics, "geomean").Number(1), math.Sqrt(0.5*0.25))
}

func TestTheFiguresOfAComparison(t *testing.T) {
	r := ask(t, builds, view.Compare)
	tables := figuresOf[*figure.Table](r, wide, start)
	board, pairs, side := tables[0], tables[1], tables[2]
	same(t, "scoreboard", cells(t, board, "geomean"), "+34.2%  better|-64.6%  better")
	same(t, "base", cells(t, pairs, "old"), "100|200|300")
	same(t, "other", cells(t, pairs, "new"), "200|180|—")
	same(t, "change", cells(t, pairs, "change"), "2× better|-10.0% worse|no partner")
	same(t, "the selected pair", cells(t, side, "new"), "200 tok/s|100 ms")
	change := pairs.Columns[len(pairs.Columns)-1].Change
	near(t, "a doubling's bar", change.Bar(0).Value, math.Ln2)
	same(t, "a loss", change.Bar(1).Tone, figure.Bad)
	same(t, "a pair selects both sides", r.Scene().Selected(start).Runs, []int32{0, 2})
}

func repeated(base, other []float64) string {
	table := "system concurrency output_tps"
	for _, value := range base {
		table += fmt.Sprintf("\nold 8 %v", value)
	}
	for _, value := range other {
		table += fmt.Sprintf("\nnew 8 %v", value)
	}
	return table
}

// With no real difference, each way to deal the ranks to the two sides is as likely as any other:
// there are 70 for four runs a side, and 20 for three. The p-value is the share of them that are at
// least as lopsided, to either side.
func TestSignificanceIsThatOfAnExactRankTest(t *testing.T) {
	for _, c := range []struct {
		name        string
		base, other []float64
		p           float64
		shown       string
	}{
		{"four apart", []float64{96, 99, 101, 104}, []float64{110, 118, 122, 134}, 2.0 / 70, "yes p=0.029 n=4+4"},
		{"one crossing", []float64{96, 99, 101, 111}, []float64{110, 118, 122, 134}, 4.0 / 70, "no p=0.057 n=4+4"},
		{"three apart", []float64{96, 99, 101}, []float64{110, 118, 122}, 2.0 / 20, "too few: n=3+3, needs 4+4"},
		{"three and four", []float64{96, 99, 101}, []float64{110, 118, 122, 134}, 2.0 / 35, "too few: n=3+4"},
		{
			"eight apart", []float64{91, 92, 93, 94, 95, 96, 97, 98}, []float64{111, 112, 113, 114, 115, 116, 117, 118},
			2.0 / 12870, "yes p<0.001 n=8+8",
		},
		{"three and five", []float64{96, 99, 101}, []float64{110, 118, 122, 134, 135}, 2.0 / 56, "yes p=0.036"},
	} {
		r := ask(t, repeated(c.base, c.other), view.Compare)
		near(t, c.name, field(t, r.Records(), "p").Number(0), c.p)
		contains(t, cells(t, first[*figure.Table](t, r, paper, start), "significant"), c.shown)
		same(t, c.name+" is noted", strings.Contains(noted(r, "few-repeats"), "takes 4 a side"), c.p > 0.05 &&
			len(c.base) == 3)
	}
	lone := ask(t, repeated([]float64{100}, []float64{110, 120}), view.Compare)
	same(t, "a lone run has no p", list(t, lone.Records(), "p base_spread"), "- -")
}

func TestSpreadIsHalfTheRangeOverTheMedian(t *testing.T) {
	r := ask(t, repeated([]float64{96, 99, 101, 104}, []float64{110, 118, 122, 134}), view.Compare)
	same(t, "medians", list(t, r.Records(), "base value base_runs runs"), "100 120 4 4")
	near(t, "base", field(t, r.Records(), "base_spread").Number(0), 100*(104.0-96)/2/100)
	near(t, "other", field(t, r.Records(), "spread").Number(0), 100*(134.0-110)/2/120)
	table := first[*figure.Table](t, r, paper, start)
	same(t, "shown", cells(t, table, "old")+" "+cells(t, table, "new"), "100 ±4.0% 120 ±10%")
}

func TestOnlyAClearChangeIsCalledBetterOrWorse(t *testing.T) {
	for _, c := range []struct {
		base, other    []float64
		shown, outcome string
	}{
		{[]float64{10000}, []float64{10004}, "0%", "better"},
		{[]float64{10000}, []float64{9990}, "-0.1% worse", "worse"},
		{[]float64{96, 100, 104}, []float64{97}, "-3.0% in spread", "worse"},
		{[]float64{99, 100, 106}, []float64{105, 110, 111}, "+10.0% in spread", "better"},
		{[]float64{99, 100, 101}, []float64{109, 110, 111}, "+10.0% better", "better"},
	} {
		r := ask(t, repeated(c.base, c.other), view.Compare)
		same(t, "shown", cells(t, first[*figure.Table](t, r, paper, start), "change"), c.shown)
		same(t, "for scripts", list(t, r.Records(), "outcome"), c.outcome)
	}
	const still = `
		system concurrency output_tps ttft.p95
		old    1           10000      5
		new    1           10001      5
		old    2           20000      5
		new    2           20001      5`
	r := ask(t, still, view.Compare)
	contains(t, r.Headline, "no clear change in 2 pairs")
	board := first[*figure.Table](t, r, paper, start)
	same(t, "scoreboard", cells(t, board, "geomean")+cells(t, board, "better"), "0% |0% 0|0")
}

func TestFailOn(t *testing.T) {
	const vanished = "system concurrency output_tps\n old 1 5\n new 1 5\n old 2 5\n new 2 -"
	const unpaired = "system concurrency output_tps\n old 1 5\n new 2 5"
	for _, c := range []struct{ table, limit, failure string }{
		{builds, "5%", "output_tps is worse by over 5% in 1 of 2 pairs; the worst is -10.0%: new, 2 streams"},
		{builds, "10%", ""},
		{vanished, "50%", "1 run gave no usable output_tps, where the base did: new, 2 streams"},
		{unpaired, "50%", "a comparison with no pairs does not pass"},
		{"system output_tps\n old 5", "50%", "a comparison with no pairs does not pass"},
	} {
		r := ask(t, c.table, view.Compare, "fail-on", c.limit)
		same(t, "note", noted(r, "gate"), c.failure)
		same(t, "failed", r.GateFailed, c.failure != "")
	}
	const counts = "system requests\n old 5\n new 6"
	contains(t, refusal(t, counts, view.Compare, "fail-on", "5%"), "requests is not one")
}

func TestChoosingTheBase(t *testing.T) {
	same(t, "by a part", summarized(t, ask(t, builds, view.Compare, "base", "ne"), "base"), "new")
	same(t, "a number", summarized(t, ask(t, builds, view.Compare, "by", "c", "base", "2"), "base"), "2")
	contains(t, refusal(t, builds, view.Compare, "by", "system", "base", "z"), "the selected runs have new and old")
}

func TestWhatBlocksAMatchIsNamed(t *testing.T) {
	const table = "system host output_tps\n old x 100\n new y 150"
	r := ask(t, table, view.Compare, "by", "system")
	contains(t, r.Empty, "also differ in host", "--ignore host")
	hints, _ := r.Remedies()
	same(t, "at once", hints[0], view.Hint{Key: "J", Label: "compare anyway, ignoring host"})
	same(t, "by choice", hints[1], view.Hint{Key: "I", Label: "ignore a dimension"})
	same(t, "ignored", list(t, ask(t, table, view.Compare, "by", "system", "ignore", "host").Records(), "ratio"), "1.5")
}

func TestTheHeadlineOfAComparisonSaysThatMoreRequestsFailed(t *testing.T) {
	const runs = `
		input concurrency output_tps requests errors
		old   1           80         200      0
		old   4           290        200      0
		old   8           500        200      0
		new   1           80         199      1
		new   4           290        20       180
		new   8           500        100      100`
	contains(t, ask(t, runs, view.Compare).Headline, "more requests failed in 2 pairs (up to 90% against 0%)")
	if headline := ask(t, runs, view.Compare, "where", "concurrency=1").Headline; strings.Contains(headline, "failed") {
		t.Errorf("one request in 200 is in the headline %q", headline)
	}
}
