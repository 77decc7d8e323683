package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

func TestTablesSortWithMissingValuesLast(t *testing.T) {
	const table = `
		model concurrency date                      output_tps
		m10   max         2026-01-02T00:30:00+02:00 5
		m9    1           2026-01-01T23:00:00Z      -
		m9    2           -                         7`
	for order, want := range map[string]string{
		"output_tps":        "5; 7; -",
		"-output_tps":       "7; 5; -",
		"model,-output_tps": "7; -; 5",
		"concurrency":       "-; 7; 5",
		"date":              "5; -; 7",
		"-date":             "-; 5; 7",
	} {
		same(t, order, list(t, ask(t, table, view.Table, "sort", order).Records(), "output_tps"), want)
	}
}

func TestALimitKeepsTheHeadlineOfAllRuns(t *testing.T) {
	r := ask(t, sweep, view.Table, "sort", "-ttft.p95", "limit", "2", "columns", "model,ttft.p95")
	same(t, "fields", model.Names(r.Records().Columns), []string{"model", "ttft.p95"})
	same(t, "records", list(t, r.Records(), "ttft.p95"), "3000; 900")
	same(t, "subject", r.Subject, "the first 2")
	same(t, "headline", r.Headline, "7 runs, with TTFT p95 from 100 ms to 3 s")
	same(t, "header", cells(t, first[*figure.Table](t, r, paper, start), "ttft.p95 ▼"), "3000|900")
}

func TestConstantsMoveFromTheTableToTheContext(t *testing.T) {
	r := ask(t, "model flavour concurrency output_tps errors\n a x 1 10 -\n a x 2 20 -", view.Table)
	var headers []string
	for _, column := range first[*figure.Table](t, r, paper, start).Columns {
		headers = append(headers, column.Header)
	}
	same(t, "shown", headers, []string{"concurrency", "output_tps"})
	same(t, "constants", r.Constants(), []string{"a", "flavour=x"})
	same(t, "exported", len(r.Records().Columns), 5)
}

func TestOnlyTheMetricThatMissesTheTargetIsMarked(t *testing.T) {
	r := ask(t, sweep, view.Table, "where", "model=a", "target", "ttft.p95<1s")
	table := first[*figure.Table](t, r, paper, start)
	same(t, "latency", cells(t, table, "ttft.p95"), "200|400|900|3000✗")
	same(t, "throughput", cells(t, table, "output_tps"), "100|180|290|300")
}

func TestSortingPutsTheBestFirst(t *testing.T) {
	r := ask(t, sweep, view.Table)
	for col, orders := range map[int][]string{
		2: {"--sort=-output_tps", "--sort output_tps", ""},
		3: {"--sort ttft.p95", "--sort=-ttft.p95", ""},
	} {
		spec := view.Spec{Kind: view.Table}
		for _, want := range orders {
			spec = press(t, r, "o", spec, figure.Place{Col: col})
			same(t, "order", flags(spec), want)
		}
	}
}

func TestGoingIntoARunShowsIt(t *testing.T) {
	r := ask(t, sweep, view.Table, "sort", "-output_tps")
	inner := r.Enter(view.Spec{Kind: view.Table}, r.Scene().Selected(start))
	same(t, "question", string(inner.Kind)+" "+flags(inner), "show --run 4")
}

func TestShowGivesOneRun(t *testing.T) {
	r := ask(t, sweep, view.Show, "run", "4", "where", "model=b", "target", "ttft.p95<1s")
	same(t, "record", list(t, r.Records(), "model concurrency"), "a 8")
	same(t, "headline", r.Headline, "output 300 tok/s: a, 8 streams")
	same(t, "the unused filter is not claimed", r.Context().String(), "show · run 4 · target ttft.p95<1s")
	same(t, "note", noted(r, "target"), "ttft.p95 is 3 s, over 1 s")
	same(t, "a screen has the note in the page", len(r.Caveats()), 0)
	measurements := first[figure.Fields](t, r, narrow, start)[1].Fields
	same(t, "field", measurements[1].Name+" "+measurements[1].Value, "ttft.p95 3000 ms")
	contains(t, noted(ask(t, sweep, view.Show), "first"), "the first of 7 runs")
	contains(t, refusal(t, sweep, view.Show, "run", "8"), "lab has 7 runs")
}

func TestShowNamesTheRunsFile(t *testing.T) {
	for path, want := range map[string]string{"results/": "results/a.json", "results/a.json": "results/a.json"} {
		d := viewtest.Draft("source output_tps\n a.json 1")
		d.Path = path
		d.Files = []model.FileReport{{Path: "a.json", Use: model.UsedForRuns, Runs: 1}}
		same(t, path, first[figure.Paragraph](t, viewtest.Ask(t, d, view.Show), paper, start).Text, want)
	}
}

func TestShowDrawsARunsRequests(t *testing.T) {
	r := viewtest.Ask(t, withRequests(), view.Show, "run", "2")
	same(t, "heading", first[figure.Heading](t, r, narrow, start), "5 requests, of which 1 failed and are left out")
	same(t, "the slowest that counts", first[figure.Flow](t, r, narrow, start).Readings[1].Value, "80")
}

func TestShowFollowsItsRunIntoNewData(t *testing.T) {
	const header = "model output_tps\n"
	asked := viewtest.Spec(t, view.Show, "run", "2")
	mark := ask(t, header+"a 1\n c 3", view.Show, "run", "2").Scene().Bookmark(start)
	grown := viewtest.Draft(header + "a 1\n b 2\n c 33").Freeze()
	same(t, "renumbered", flags(asked.Following(mark, grown)), "--run 3")
	another := viewtest.Spec(t, view.Show, "run", "1")
	same(t, "another run was asked for", flags(another.Following(mark, grown)), "--run 1")
	same(t, "gone", asked.Following(mark, viewtest.Draft(header+"a 1\n b 2").Freeze()).Kind, view.Table)
}

func TestCheckListsEachRunOfEachFinding(t *testing.T) {
	const faulty = `
		model concurrency ttft.p50 ttft.p99
		a     1           30       20
		a     2           10       20
		a     4           50       20`
	r := ask(t, faulty, view.Check)
	same(t, "records", list(t, r.Records(), "code concurrency"), "contradiction 1; contradiction 4")
	same(t, "headline", r.Headline, "1 finding: contradiction")
	same(t, "summary", summarized(t, r, "findings"), "1")
	same(t, "fails only under --strict", [2]bool{r.StrictFailed, r.GateFailed}, [2]bool{true, false})
	same(t, "the second run", r.Scene().Selected(figure.Place{Col: 1}).Runs, []int32{2})
	contains(t, first[figure.Choices](t, r, narrow, start).Text(1), "4 streams")
	near(t, "share", first[*figure.Listing](t, r, narrow, start).Columns[1].Share(0).Value, 2.0/3)

	clean := ask(t, faulty, view.Check, "where", "c=2")
	same(t, "clean", clean.Headline, "Nothing doubtful in 1 run")
	same(t, "passes", clean.StrictFailed, false)
}

func TestParetoKeepsWhatNothingBeats(t *testing.T) {
	// In the sweep, more throughput always costs latency. Only c is slower for less.
	r := ask(t, sweep+"\n c 1 60 500\n c 2 - 100", view.Pareto)
	same(t, "frontier", list(t, r.Records(), "ttft.p95 output_tps"),
		"100 50; 200 100; 300 150; 400 180; 800 250; 900 290; 3000 300")
	same(t, "summary", summarized(t, r, "x y frontiers left_out"), "ttft.p95 output_tps 1 1")
	contains(t, noted(r, "missing"), "1 run left out")
	plot := first[*figure.Plot](t, r, narrow, start)
	b, c := plot.Series[3], plot.Series[4]
	same(t, "b's line, then its runs", measured(b), [][2]float64{
		{100, 50}, {300, 150}, {800, 250}, {100, 50}, {300, 150}, {800, 250},
	})
	same(t, "a point's name", b.Label+" "+b.Points[4].Label, "b 4")
	same(t, "its run", r.Scene().Selected(b.Points[4].Place).Runs, []int32{5})
	same(t, "a dominated system keeps its colour", c.Label, "c")
	same(t, "its run is marked", [2]bool{c.Points[1].Shape == figure.Lesser, c.Points[1].X == 500}, [2]bool{true, true})
	same(t, "swapped", flags(press(t, r, "x", view.Spec{Kind: view.Pareto}, start)), "--x output_tps --y ttft.p95")
}

func TestParetoNeedsTwoDirections(t *testing.T) {
	const table = "model output_tps requests\n a 1 5\n b 2 6"
	same(t, "by default", ask(t, table, view.Pareto).Empty, "lab has no two metrics to trade off")
	contains(t, refusal(t, table, view.Pareto, "x", "requests"), "requests is not one")
}

func TestEachWorkloadHasItsOwnFrontier(t *testing.T) {
	r := ask(t, "cache output_tps user_tps\n cold 1 1\n cached 9 9", view.Pareto)
	same(t, "headline", r.Headline, "2 of 2 runs are on a frontier, one for each of 2 workloads")
}

func TestAUnitThatEndsANameIsNotSaidAgainOrChanged(t *testing.T) {
	d := viewtest.Draft("model load_s wait_ms loads wait\na 9 20000 9 20000\nb 8 30000 8 30000")
	for name, u := range map[string]unit.Unit{
		"load_s": unit.Second, "wait_ms": unit.Millisecond, "loads": unit.Second, "wait": unit.Millisecond,
	} {
		d.Put(d.Column(name).With(model.Info{Name: name, Role: metric.Measure, Unit: u}))
	}
	table := first[*figure.Table](t, viewtest.Ask(t, d, view.Table), paper, start)
	for i, want := range []string{"load_s", "wait_ms", "loads s", "wait s"} {
		column := table.Columns[i+1]
		same(t, "a header", strings.TrimSpace(column.Header+" "+column.Unit), want)
		same(t, "a subject", viewtest.Ask(t, d, view.Pivot, "metric", column.Header, "cols", "none").Subject, want)
	}
	same(t, "milliseconds", cells(t, table, "wait_ms"), "20000|30000")
}

func TestAFrontierPagesItsSeriesAsAChartDoes(t *testing.T) {
	text := "model concurrency output_tps user_tps\n"
	for i := range 12 {
		text += fmt.Sprintf("m%02d 1 %d %d\nm%02[1]d 2 1 1\n", i, 100+i, 100-i)
	}
	for _, room := range []figure.Room{narrow, wide} {
		labelled := func(kind view.Kind) int {
			plot := first[*figure.Plot](t, ask(t, text, kind), room, start)
			return len(model.Keep(plot.Series, func(s figure.Series) bool { return !s.Backdrop }))
		}
		same(t, fmt.Sprint("series at ", room.Letters), labelled(view.Pareto), labelled(view.Chart))
	}
}
