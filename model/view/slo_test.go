package view_test

import (
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

const oneSecond = "ttft.p95<=1s"

func TestSafeLoadsWithTheirMarginsReplicasAndCosts(t *testing.T) {
	r := ask(t, sweep, view.SLO, "target", oneSecond, "demand", "17", "price", "1.8", "gpus", "2")
	records := r.Records()
	same(t, "answers", list(t, records, "model status safe_load limit output_tps replicas"),
		"b pass 8 - 250 3; a pass 4 ttft.p95 290 5")
	// b takes 800 ms of 1000. At 250 tok/s it makes 0.9 million tokens an hour, for 3.60.
	near(t, "margin", field(t, records, "margin").Number(0), 20)
	near(t, "cost", field(t, records, "cost_per_mtok").Number(0), 4)
	same(t, "details", list(t, records, "detail"),
		"the highest load tested still passes; at 8, ttft.p95 is 3 s, over 1 s")
	same(t, "summary", summarized(t, r, "target series"), oneSecond+" 2")
	same(t, "fleets", list(t, records, "fleet_gpus cost_per_hour cost_rank"), "6 10.8 1; 10 18 2")
	same(t, "headline", r.Headline, "Cheapest: b, 3 replicas on 6 GPUs, 10.80 an hour; the next is 66.7% dearer: a")
	contains(t, noted(r, "linear-scaling"), "linear scaling")
}

func TestWithoutAGPUCountThereIsNoCost(t *testing.T) {
	r := ask(t, sweep, view.SLO, "target", oneSecond, "price", "2")
	same(t, "costs", list(t, r.Records(), "cost_per_mtok"), "-; -")
	contains(t, noted(r, "no-cost"), "--gpus")
}

func TestWhatOneSeriesHolds(t *testing.T) {
	const header = "concurrency ttft.p95\n"
	for runs, want := range map[string]string{
		"1 100\n 2 2000\n 4 100": "Holds 1 stream: at 2, ttft.p95 is 2 s, over 1 s; " +
			"a pass follows, at 4, but is not counted",
		"1 2000\n 2 3000": "Holds nothing: at 1, ttft.p95 is 2 s, over 1 s",
		"1 -\n 2 3000":    "Unknown: at 1, ttft.p95 was not measured",
		"1 100\n max 200": "Holds 1 stream: the uncapped run still passes",
		"1 100\n 2 900\n 2 1100": "Holds 1 stream: at 2, ttft.p95 is 1.1 s, over 1 s; " +
			"a load is judged by the worst of up to 2 runs",
	} {
		same(t, runs, ask(t, header+runs, view.SLO, "target", oneSecond).Headline, want)
	}
}

func TestHeadlinesOfSeveralSeries(t *testing.T) {
	for target, want := range map[string]string{
		oneSecond:        "Best holds 8 streams: b",
		"ttft.p95<=5s":   "Both series hold 8 streams",
		"ttft.p95<=50ms": "None of 2 series is shown to meet the target, even at its lowest load",
	} {
		same(t, target, ask(t, sweep, view.SLO, "target", target).Headline, want)
	}
}

func TestRequireFailsUnlessEverySeriesHolds(t *testing.T) {
	for _, c := range []struct{ where, load, failure string }{
		{"", "4", ""},
		{"", "8", "1 of 2 series are not shown to hold 8: a holds 4 streams"},
		{"model=b", "8", ""},
		{"model=b", "16", "1 of 1 series are not shown to hold 16: it holds 8 streams"},
		{"model=z", "1", "no series is selected, so none is shown to hold 1"},
	} {
		r := ask(t, sweep, view.SLO, "target", oneSecond, "where", c.where, "require", c.load)
		same(t, "note", noted(r, "gate"), c.failure)
		same(t, "failed", r.GateFailed, c.failure != "")
	}
}

func TestFailedRequestsFailARun(t *testing.T) {
	const table = "concurrency ttft.p95 requests errors\n 1 100 100 0\n 2 100 97 3"
	same(t, "by default", list(t, ask(t, table, view.SLO, "target", oneSecond).Records(), "safe_load limit"),
		"1 errors")
	tolerant := ask(t, table, view.SLO, "target", oneSecond, "max-errors", "5%")
	same(t, "with 5% allowed", list(t, tolerant.Records(), "safe_load"), "2")
}

func TestADefaultTargetIsSaidAndGoesAlong(t *testing.T) {
	r := ask(t, sweep, view.SLO)
	contains(t, noted(r, "default-target"), "ttft.p95<=5s")
	inner := r.Enter(view.Spec{Kind: view.SLO}, r.Scene().Selected(start))
	same(t, "its runs", flags(inner), "--where model=a --target ttft.p95<=5s")
	contains(t, refusal(t, "model requests\n a 1", view.SLO), "give one with --target")
}

func TestTheFiguresOfASeries(t *testing.T) {
	r := ask(t, sweep, view.SLO, "target", oneSecond)
	same(t, "verdicts under their loads", cells(t, first[*figure.Table](t, r, narrow, start), "1 2 4 8"),
		"✓ ✓ ✓ ✗|✓ · ✓ ✓")
	bars := first[figure.Bars](t, r, narrow, start)
	_, values := barsOf(bars)
	same(t, "bars", values, []float64{200, 400, 900, 3000})
	same(t, "limit", bars.Limits[0].Value, 1000)
	same(t, "the failing bar", bars.Bar(3).Tone, figure.Bad)

	plot := first[*figure.Plot](t, r, wide, start)
	series, point := plot.Locate(start)
	same(t, "the cursor is on the safe load", measured(plot.Series[series])[point], [2]float64{4, 900})
	same(t, "b's line breaks where it was not run", plot.Series[1].Points[1].Apart, true)
}

// market has two workloads. At 3.60 a GPU-hour, a GPU that makes 1000 tok/s costs 1 a million tokens.
const market = `
	host  context gpus concurrency output_tps ttft.p95
	big   1000    4    32          2000       500
	small 1000    1    4           1000       500
	slow  1000    1    4           9000       5000
	big   8000    4    16          1000       500
	small 8000    1    4           100        500`

func TestSeriesThatPassAreRankedByCostWithinEachWorkload(t *testing.T) {
	r := ask(t, market, view.SLO, "target", oneSecond, "price", "3.6")
	same(t, "ranks", list(t, r.Records(), "host context cost_per_mtok cost_rank cost_per_hour"),
		"small 1000 1 1 -; big 1000 2 2 -; big 8000 4 1 -; small 8000 10 2 -; slow 1000 - - -")
	same(t, "headline", r.Headline,
		"Cheapest for 1k context: small, 1.00 a million tokens; the next is 2× as dear: big; "+
			"1 more workload ranked apart")
	contains(t, noted(r, "untested"), "4 of 4 ranked series")
	same(t, "marks", cells(t, first[*figure.Table](t, r, narrow, start), "cost/Mtok"), "1.00★|2.00|4.00★|10.00|—")
}

func TestADemandRanksByTheCostOfTheFleet(t *testing.T) {
	r := ask(t, market, view.SLO, "target", oneSecond, "price", "2", "demand", "64")
	same(t, "fleets", list(t, r.Records(), "host replicas fleet_gpus cost_per_hour cost_rank"),
		"big 2 8 16 1; small 16 16 32 2; big 4 16 32 1; small 16 16 32 1; slow - - - -")
	tied := ask(t, market, view.SLO, "target", oneSecond, "price", "2", "demand", "64", "where", "ctx=8k")
	contains(t, tied.Headline, "4 replicas on 16 GPUs, 32.00 an hour; it ties with small")
	lone := ask(t, market, view.SLO, "target", oneSecond, "price", "2", "demand", "64", "where", "ctx=8k big")
	contains(t, lone.Headline, "Holds 16 streams (for 64, 4 replicas on 16 GPUs, 32.00 an hour)")
}

func TestTheNextLoadToTest(t *testing.T) {
	for runs, want := range map[string]string{
		"concurrency ttft.p95\n 8 100\n 16 2000":          "12",
		"concurrency ttft.p95\n 8 100\n 11 2000":          "9",
		"concurrency ttft.p95\n 8 100\n 9 2000":           "-",
		"concurrency ttft.p95\n 8 100\n 16 200":           "32",
		"concurrency ttft.p95\n 8 100\n 16 2000\n 64 100": "12",
		"concurrency ttft.p95\n 8 100\n max 2000":         "16",
		"concurrency ttft.p95\n 8 100\n max 200":          "-",
		"concurrency ttft.p95\n max 2000":                 "-",
		"concurrency ttft.p95\n 8 2000":                   "4",
		"concurrency ttft.p95\n 1 2000":                   "-",
		"concurrency ttft.p95\n 8 -\n 16 2000":            "-",
		"rate ttft.p95\n 2 100\n 3 2000":                  "2.5",
		"rate ttft.p95\n 100 100\n 101 2000":              "-",
		"model ttft.p95\n a 100":                          "-",
		"model ttft.p95\n a 2000":                         "-",
	} {
		same(t, runs, list(t, ask(t, runs, view.SLO, "target", oneSecond).Records(), "next_load"), want)
	}
}

func TestAFleetIsNotRankedOnWhatIsNotKnown(t *testing.T) {
	r := ask(t, `
		host gpus rate rps  output_tps ttft.p95
		a    1    4    3.9  400        100
		b    1    16   9    900        100
		c    -    8    7.9  800        100
		d    2    4    3.9  400        100`, view.SLO, "target", oneSecond, "price", "1", "demand", "32")
	same(t, "ranks", list(t, r.Records(), "host cost_rank"), "a 1; d 2; b -; c -")
	contains(t, r.Headline, "Cheapest: a", "2 more passing but not ranked")
	contains(t, noted(r, "behind"), "9 of 16 req/s: b")
	unnamed := ask(t, "concurrency ttft.p95 usd_per_hour\n 1 100 2.5", view.SLO, "target", oneSecond)
	contains(t, noted(unnamed, "no-cost"), "--as usd_per_hour=price")
}

func TestASeriesThatItsDatasetDoubtsIsNotCalledTheCheapest(t *testing.T) {
	draft := viewtest.Draft("host gpus concurrency output_tps ttft.p95\n a 1 8 400 100\n b 1 8 900 100")
	draft.Doubts = []model.Doubt{{Rows: []int32{1}, Columns: []string{metric.OutputTPS}}}
	r := viewtest.Ask(t, draft, view.SLO, "target", oneSecond, "price", "1")
	same(t, "ranks", list(t, r.Records(), "host safe_load cost_rank"), "a 8 1; b 8 -")
}

func TestRepeatsAtSeveralPricesAreNoted(t *testing.T) {
	draft := viewtest.Draft("gpus concurrency output_tps ttft.p95 price\n 1 8 1000 100 2\n 1 8 1000 100 4")
	price := draft.Column(metric.Price)
	info := price.Info()
	info.Role, info.Sense = metric.Provenance, model.Price
	draft.Replace(price, price.With(info))
	r := viewtest.Ask(t, draft, view.SLO, "target", oneSecond, "demand", "8")
	same(t, "cost", list(t, r.Records(), "cost_per_hour"), "3")
	contains(t, noted(r, "price"), "takes their median")
}

func TestStreamsAndRatesAreNotRankedForOneDemand(t *testing.T) {
	r := ask(t, `
		host gpus concurrency rate output_tps ttft.p95
		a    1    1           -    100        100
		a    1    8           -    500        100
		b    1    -           1    100        100
		b    1    -           2    200        100`, view.SLO, "target", oneSecond, "price", "1", "demand", "16")
	same(t, "ranks", list(t, r.Records(), "host cost_per_hour cost_rank"), "a 2 1; b 8 1")
}

func TestADemandThatNoLoadSizesLeavesTheCostOfTokens(t *testing.T) {
	r := ask(t, "gpus output_tps ttft.p95\n 1 1000 100", view.SLO, "target", oneSecond, "price", "3.6", "demand", "8")
	contains(t, r.Headline, "(1.00 a million tokens)")
}
