package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

const repeats = `
	model concurrency output_tps ttft.p95
	a     1           90         1000
	a     1           100        2000
	a     1           130        6000
	a     2           200        3000`

const twoHosts = `
	model host concurrency output_tps
	a     x    1           100
	a     y    1           300
	a     x    2           200`

func TestPivotRecordsAndSummary(t *testing.T) {
	r := ask(t, sweep, view.Pivot)
	same(t, "cells", list(t, r.Records(), "model concurrency output_tps runs"),
		"a 1 100 1; a 2 180 1; a 4 290 1; a 8 300 1; b 1 50 1; b 4 150 1; b 8 250 1")
	same(t, "summary", summarized(t, r, "aggregate across"), "median concurrency")
	same(t, "knees", list(t, entry(t, r, "knees").List, "model knee trend"), "a 4 levels off; b 8 still rising")
	same(t, "headline", r.Headline, "Peak 300 tok/s: a, 8 streams")
	same(t, "defaults", flags(r.Spec), "--rows model --cols concurrency --metric output_tps --agg median")
}

func TestAPivotWithNoColumnsIsAcrossNothing(t *testing.T) {
	for _, r := range []*view.Result{ask(t, sweep, view.Pivot, "cols", "none"), ask(t, "model\n a", view.Pivot)} {
		same(t, "across", entry(t, r, "across").Value.Has(0), false)
	}
}

func TestPivotHeadlines(t *testing.T) {
	for want, options := range map[string][]string{
		"Peak 300 tok/s: 8 streams; the knee is at 4 streams": {"where", "model=a"},
		"Peak 250 tok/s: 8 streams, and still rising":         {"where", "model=b"},
		"Lowest TTFT p95 100 ms: b, 1 stream":                 {"metric", "ttft.p95"},
		"output 50 tok/s":                                     {"where", "model=b c=1"},
	} {
		same(t, "headline", ask(t, sweep, view.Pivot, options...).Headline, want)
	}
}

func TestPivotTableMarksItsCells(t *testing.T) {
	table := first[*figure.Table](t, ask(t, sweep, view.Pivot, "target", "ttft.p95<1s"), narrow, start)
	same(t, "a gap is no zero", cells(t, table, "2"), "180|—")
	same(t, "the knee", cells(t, table, "4"), "290◂|150")
	same(t, "the best, which misses the target", cells(t, table, "8"), "300★✗|250")
	same(t, "knees", cells(t, table, "knee"), "4|still rising")
}

func TestRepeatsAreAggregatedWithTheirSpread(t *testing.T) {
	wanted := map[string]float64{"median": 100, "mean": 320.0 / 3, "min": 90, "max": 130, "count": 3}
	for aggregate, want := range wanted {
		records := ask(t, repeats, view.Pivot, "agg", aggregate).Records()
		near(t, aggregate, field(t, records, "output_tps").Number(0), want)
	}
	r := ask(t, repeats, view.Pivot)
	// Half of the range from 90 to 130, over the median of 100.
	near(t, "spread", field(t, r.Records(), "spread").Number(0), 20)
	same(t, "a lone run's spread", field(t, r.Records(), "spread").Has(1), false)
	same(t, "on paper", cells(t, first[*figure.Table](t, r, paper, start), "1"), "100! ±20%")
	same(t, "beside its bar", first[figure.Bars](t, r, narrow, start).Bar(0).After.String(), " ±20% n=3")
}

func TestAMedianOfPercentilesSaysSo(t *testing.T) {
	r := ask(t, repeats, view.Pivot, "metric", "ttft.p95")
	contains(t, noted(r, "aggregate"), "the median of their p95s, not a p95 of all their requests")
	same(t, "records stay in the stored unit", list(t, r.Records(), "ttft.p95"), "2000; 3000")
}

func TestAMixedPivotWarnsAndCanBeSplit(t *testing.T) {
	r := ask(t, twoHosts, view.Pivot, "rows", "model")
	same(t, "note", noted(r, "mixed"), "runs that differ in host are merged (x and y)")
	contains(t, cells(t, first[*figure.Table](t, r, narrow, start), "1"), "200", "≠")
	same(t, "offered", r.Mending(), []view.Hint{{Key: "S", Label: "splits"}})
	split := press(t, r, "S", view.Spec{Kind: view.Pivot}, start)
	same(t, "split", flags(split), "--rows model,host --cols concurrency")
	same(t, "by default", noted(ask(t, twoHosts, view.Pivot), "mixed"), "")
}

func TestRunsWithoutTheMetricAreCounted(t *testing.T) {
	r := ask(t, "model concurrency output_tps\n a 1 -\n a 2 20\n b 1 10", view.Pivot)
	same(t, "note", noted(r, "missing"), "1 run left out: no value for output_tps")
	same(t, "the first measured cell", r.Scene().Start, figure.Place{Col: 1})
}

func TestACellSelectsItsRuns(t *testing.T) {
	r := ask(t, sweep, view.Pivot)
	selection := r.Scene().Selected(figure.Place{Row: 1, Col: 2})
	same(t, "runs", selection.Runs, []int32{5})
	inner := r.Enter(view.Spec{Kind: view.Pivot}, selection)
	same(t, "going in", string(inner.Kind)+" "+flags(inner), "table --where model=b concurrency=4")
	same(t, "a gap", len(r.Scene().Selected(figure.Place{Row: 1, Col: 1}).Runs), 0)
}

func TestThePivotsPanelsFollowTheCursor(t *testing.T) {
	r, at := ask(t, sweep, view.Pivot), figure.Place{Row: 0, Col: 2}
	labels, values := barsOf(first[figure.Bars](t, r, wide, at))
	same(t, "labels", labels, []string{"1", "2", "4", "8"})
	same(t, "values", values, []float64{100, 180, 290, 300})
	inspector := first[figure.Inspector](t, r, wide, at)
	same(t, "title", inspector.Title, "4 streams")
	same(t, "readings", inspector.Readings(9), []figure.Reading{
		{Name: "output", Value: "290 tok/s"}, {Name: "TTFT p95", Value: "900 ms"},
	})
	same(t, "with room for one", len(inspector.Readings(1)), 1)
}

func TestKeysRearrangeAPivot(t *testing.T) {
	r, asked := ask(t, sweep, view.Pivot), view.Spec{Kind: view.Pivot}
	same(t, "swapped", flags(press(t, r, "x", asked, start)), "--rows concurrency --cols model")
	next := press(t, r, "] .", asked, start)
	same(t, "next metric", flags(next), "--metric ttft.p95")
	same(t, "round again", flags(press(t, r, "] .", next, start)), "--metric output_tps")
}

func TestPivotsThatMakeNoSense(t *testing.T) {
	contains(t, refusal(t, sweep, view.Pivot, "rows", "model", "cols", "model"), "model is on both axes")
	contains(t, refusal(t, sweep, view.Pivot, "metric", "model"), "holds text")
	contains(t, refusal(t, sweep, view.Pivot, "rows", "modle"), "did you mean model")
}

func TestRunsThatAreKeptApartAreNotRanked(t *testing.T) {
	d := viewtest.Draft(sweep)
	d.Separate = []string{"model"}
	contains(t, viewtest.Ask(t, d, view.Pivot).Headline, "Not ranked: these runs differ in model")
}

func TestASpeedOfNoStandardNameLeadsBeforeACount(t *testing.T) {
	d := viewtest.Draft(`
		concurrency words draft_speed
		1           48    66
		8           52    268`)
	speed := d.Column("draft_speed")
	info := speed.Info()
	info.Unit = unit.TokensPerS
	d.Replace(speed, speed.With(info))
	contains(t, viewtest.Ask(t, d, view.Pivot).Headline, "268")
}

func TestAGridOfGapsShowsItsSweepsFirst(t *testing.T) {
	r := ask(t, `
		model concurrency output_tps failure
		a     3           31         -
		b     5           52         -
		c     1           10         -
		c     2           20         -
		c     4           40         -
		c     8           80         -
		d     6           63         -
		e     1           15         -
		e     2           -          crashed
		f     1           11         -
		f     2           21         -
		f     4           41         -`, view.Pivot, "cols", "concurrency")
	same(t, "on screen", cells(t, first[*figure.Table](t, r, paper, start), "model"), "c|e|f|a|b|d")
	same(t, "values", cells(t, first[*figure.Table](t, r, paper, start), "3"), "—|—|—|31|—|—")
	same(t, "records", list(t, r.Records(), "model"), "a; b; c; c; c; c; d; e; f; f; f")
}

func TestAHeadlineSaysWhenManyOfItsRequestsFailed(t *testing.T) {
	const lossy = "concurrency output_tps requests errors\n 1 100 100 0\n 8 700 %d %d"
	contains(t, ask(t, fmt.Sprintf(lossy, 60, 40), view.Pivot).Headline, "700 tok/s (doubtful: 40% of requests failed)")
	contains(t, ask(t, fmt.Sprintf(lossy, 98, 2), view.Pivot).Headline, "700 tok/s (doubtful)")
}

func TestAHeadlineNamesASeriesThatHasNoLabel(t *testing.T) {
	r := ask(t, "thinking concurrency output_tps\n true 1 40\n true 8 200\n - 1 50\n - 8 300", view.Pivot)
	same(t, "headline", r.Headline, "Peak 300 tok/s: no thinking, 8 streams")
	same(t, "varied", strings.Join(model.Names(r.Study.Varied()), " "), "concurrency thinking")
	r = ask(t, "draft concurrency output_tps\n eagle 1 40\n eagle 8 200\n - 1 50\n - 8 300", view.Pivot)
	same(t, "headline", r.Headline, "Peak 300 tok/s: without eagle, 8 streams")
	// Every run had a model, stated or not.
	r = ask(t, "model concurrency output_tps\n a 1 40\n a 8 200\n - 1 50\n - 8 300", view.Pivot)
	same(t, "headline", r.Headline, "Peak 300 tok/s: 8 streams")
}

func TestAHeadlineCutsALabelThatRunsOn(t *testing.T) {
	long := strings.Repeat("abcde", 30)
	r := ask(t, "about concurrency output_tps\n x 1 40\n x 8 200\n "+long+" 1 50\n "+long+" 8 300", view.Pivot)
	same(t, "headline", r.Headline, "Peak 300 tok/s: "+long[:60]+"…, 8 streams")
}

func TestFoldedLabelsKeepOnlyWhatEachColumnsValuesDifferIn(t *testing.T) {
	r := ask(t, `
		model client.count recipe                concurrency output_tps
		a     64           wren-7b-plain-serving 1           10
		a     64           wren-7b-tuned-serving 1           11
		a     128          wren-7b-tuned-serving 1           12
		b     64           wren-7b-plain-serving 8           13`,
		view.Pivot, "rows", "model,client.count,recipe", "cols", "concurrency")
	folded := first[*figure.Table](t, r, paper, start).Folded()[1]
	var texts []string
	for row := range 3 {
		texts = append(texts, folded.Cell(row).Text.String())
	}
	same(t, "differs in", strings.Join(texts, "|"), "count=64, plain|count=64, tuned|count=128, tuned")
}

func TestAnAuthorsWordIsNotGivenUpForATimeThatTellsMore(t *testing.T) {
	r := ask(t, `
		folder_1 folder_2        concurrency output_tps
		base     20260224-185458 1           10
		base     20260224-214806 1           11
		tuned    20260225-010006 8           13`, view.Pivot, "rows", "folder_1,folder_2", "cols", "concurrency")
	if column := first[*figure.Table](t, r, paper, start).Columns[0]; column.Redundant {
		t.Errorf("%s may be left out", column.Header)
	}
}

func TestALongHeadlineDropsWhatALabelsValuesShare(t *testing.T) {
	const shared = "wren-large-input5000-output250-mixed-on-the-second-cluster-"
	r := ask(t, "setup concurrency output_tps\n "+shared+"packed 1 40\n "+shared+"packed 8 200\n "+
		shared+"spread 1 50\n "+shared+"spread 8 300", view.Pivot)
	same(t, "headline", r.Headline, "Peak 300 tok/s: spread, 8 streams")
}
