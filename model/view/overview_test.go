package view_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

// trade lacks a's throughput at 2, and b's token time throughout.
const trade = `
	model concurrency output_tps ttft.p50 ttft.p99 tpot.p99 errors
	a     1           100        100      200      10       0
	a     2           -          150      400      12       0
	a     4           290        400      900      20       0
	b     1           50         50       100      -        0
	b     4           150        90       300      -        0`

var picture = figure.Room{Medium: figure.Paper, Letters: 100, Picture: true}

func panelTitles(panels *figure.Panels) (titles []string) {
	for _, plot := range panels.Plots {
		titles = append(titles, plot.Title+plot.Name)
	}
	return titles
}

func readings(panels *figure.Panels, at figure.Place) string {
	var texts []string
	for i := range panels.Plots {
		texts = append(texts, panels.Reading(i, at).String())
	}
	return strings.Join(texts, "|")
}

func legendOf(series []figure.Series) string {
	var labels []string
	for _, one := range series {
		labels = append(labels, one.Label)
	}
	return strings.Join(labels, "|")
}

func TestAnOverviewHasARowForEachStepAndAPanelForEachMetric(t *testing.T) {
	r := ask(t, trade, view.Overview)
	same(t, "rows", list(t, r.Records(), "model concurrency output_tps ttft.p99 tpot.p99"),
		"a 1 100 200 10; a 2 - 400 12; a 4 290 900 20; b 1 50 100 -; b 4 150 300 -")
	same(t, "headline", r.Headline, "Peak 290 tok/s, with TTFT p99 900 ms and TPOT p99 20 ms: a, 4 streams")
	same(t, "gaps", noted(r, "missing"), "no value for output_tps in 1 run; no value for tpot.p99 in 2 runs")
	panels := first[*figure.Panels](t, r, narrow, start)
	same(t, "no panel of flat errors", panelTitles(panels), []string{"output", "TTFT p99", "TPOT p99", "TTFT p50"})
	same(t, "one legend", legendOf(panels.Legend()), "a|b")
	same(t, "b's TTFT", measured(panels.Plots[1].Series[1]), [][2]float64{{1, 100}, {4, 300}})
	same(t, "the cursor reads all", readings(panels, figure.Place{Col: 1}), "—|400 ms|12 ms|150 ms")
	same(t, "in a document", cells(t, first[*figure.Table](t, r, document, start), "TPOT p99 ms ↓"), "10★|12|20|—|—")
}

func TestAnOverviewDrawsTheTargetOnTheStatisticThatItNames(t *testing.T) {
	r := ask(t, trade, view.Overview, "target", "ttft.p50<=120ms")
	panels := first[*figure.Panels](t, r, wide, start)
	same(t, "limits", panels.Plots[1].Y.Limits, []figure.Limit{{Value: 120, Label: "target <= 120 ms"}})
	same(t, "only the first panel marks a miss", [2]figure.Marks{
		panels.Plots[0].Series[0].Points[2].Marks, panels.Plots[1].Series[0].Points[2].Marks,
	}, [2]figure.Marks{figure.Fails, 0})
	same(t, "readings", readings(panels, figure.Place{Col: 2}), "290 tok/s✗|400 ms✗|20 ms|900 ms")
	contains(t, r.Headline, "that run misses the target")
}

func TestTheMetricsOfAnOverviewCanBeChosenAndTurned(t *testing.T) {
	r := ask(t, trade, view.Overview, "metric", "tpot.p99,output_tps,errors")
	same(t, "panels", len(first[*figure.Panels](t, r, wide, start).Plots), 3)
	asked := view.Spec{Kind: view.Overview}
	same(t, "next", flags(press(t, r, "] .", asked, start)), "--metric output_tps,errors,tpot.p99")
	same(t, "previous", flags(press(t, r, "[ ,", asked, start)), "--metric errors,tpot.p99,output_tps")
	contains(t, refusal(t, trade, view.Overview, "metric", "output_tps,model"), "model holds text")
}

func TestAnOverviewOfNoSweepIsBars(t *testing.T) {
	r := ask(t, "model output_tps ttft.p99\n a 10 300\n b 20 -", view.Overview)
	table := first[*figure.Table](t, r, narrow, start)
	_, throughputs := barsOf(*table.Columns[1].Bars)
	_, latencies := barsOf(*table.Columns[2].Bars)
	same(t, "bars", fmt.Sprint(throughputs, latencies), "[10 20] [300 NaN]")
}

func TestAWidePivotHasThePanelsWithItsOwnMetricFirst(t *testing.T) {
	panels := first[*figure.Panels](t, ask(t, trade, view.Pivot, "metric", "tpot.p99"), wide, start)
	same(t, "panels", panelTitles(panels), []string{"TPOT p99", "output", "TTFT p99", "TTFT p50"})
	same(t, "only the pivot's rows", legendOf(panels.Legend()), "a")
}

const contexts = `
	model context concurrency output_tps
	a     1000    1           10
	a     1000    2           20
	a     8000    1           1
	b     8000    1           3
	b     8000    2           4`

func TestFacetsShareTheirScalesAndTheirSeries(t *testing.T) {
	r := ask(t, contexts, view.Chart, "facet", "context")
	panels := first[*figure.Panels](t, r, narrow, start)
	same(t, "titles", panelTitles(panels), []string{"1k contextoutput", "8k contextoutput"})
	same(t, "one legend", legendOf(panels.Legend()), "a|b")
	for _, plot := range panels.Plots {
		same(t, "scales", [4]float64{plot.X.Low, plot.X.High, plot.Y.Low, plot.Y.High}, [4]float64{1, 2, 1, 20})
	}
	same(t, "a in both", readings(panels, start), "10 tok/s|1 tok/s")
	same(t, "b in one", readings(panels, figure.Place{Row: 2, Col: 1}), "—|4 tok/s")
	r = ask(t, contexts, view.Chart, "facet", "context", "series", "model")
	same(t, "never merged", list(t, r.Records(), "context model output_tps"),
		"1000 a 10; 1000 a 20; 8000 a 1; 8000 b 3; 8000 b 4")
	contains(t, refusal(t, contexts, view.Chart, "facet", "context", "x", "context"), "both the facet and the x axis")
	same(t, "the load as the facet", flags(ask(t, contexts, view.Chart, "facet", "concurrency").Spec),
		"--kind line --series model --x context --metric output_tps --facet concurrency --agg median")
}

func TestAMetricAlongXIsJoinedInTheOrderOfTheLoads(t *testing.T) {
	const saturating = `
		model concurrency output_tps ttft.p99 failure
		a     16          280        3000     -
		a     1           100        200      -
		a     4           300        900      -
		a     2           -          400      -
		a     32          -          -        oom`
	r := ask(t, saturating, view.Chart, "x", "output_tps", "metric", "ttft.p99")
	series := first[*figure.Plot](t, r, narrow, start).Series[0]
	same(t, "it bends back", measured(series), [][2]float64{{100, 200}, {300, 900}, {280, 3000}})
	same(t, "loads", []string{series.Points[0].Label, series.Points[2].Label, series.Points[3].Label},
		[]string{"1", "4", "16, 32 failed"})
	same(t, "rows", list(t, r.Records(), "concurrency output_tps ttft.p99"), "1 100 200; 4 300 900; 16 280 3000")
	same(t, "left out", noted(r, "missing"), "1 run left out: no value for output_tps or ttft.p99")
	asked := view.Spec{Kind: view.Chart}
	swapped := press(t, r, "x", asked, start)
	same(t, "swapped", flags(swapped), "--x ttft.p99 --metric output_tps")
	same(t, "a pivot gets its own columns", flags(r.Switched(swapped, view.Choice{Kind: view.Pivot})),
		"--metric output_tps")
	entered := r.Enter(swapped, r.Scene().Selected(start))
	same(t, "as it does from the runs", flags(entered.Switch(view.Choice{Kind: view.Pivot})),
		"--where concurrency=1 --metric output_tps")
	contains(t, refusal(t, saturating, view.Overview, "x", "output_tps"), "output_tps is a metric")
	same(t, "by default", ask(t, saturating, view.Chart, "x", "output_tps").Subject,
		"TTFT p99 ms ↓ against output tok/s ↑")
}

func TestAPlotShowsRepeatsAndWhereRunsFailed(t *testing.T) {
	const table = `
		model concurrency output_tps failure
		a     1           100        -
		a     1           104        -
		a     1           110        -
		a     2           -          oom
		b     2           -          oom`
	plot := first[*figure.Plot](t, ask(t, table, view.Chart, "kind", "line"), narrow, start)
	repeated, failed := plot.Series[0].Points[0], plot.Series[0].Points[1]
	same(t, "range", [4]float64{repeated.Low, repeated.Y, repeated.High, plot.Y.High}, [4]float64{100, 104, 110, 110})
	same(t, "failed at 2", failed.HasFailed() && failed.X == 2 && math.IsNaN(failed.Y), true)
	same(t, "a series that only failed is named", legendOf(plot.Series), "a|b")
	contains(t, strings.Join(plot.Remarks, " "), "range of repeats", "a run failed")
}

func hundredSeries() string {
	table := "model context concurrency output_tps"
	for i := range 200 {
		table += fmt.Sprintf("\n m%02d %d %d %d", i/4, 1000+i/2%2*1000, 1+i%2, 10+i)
	}
	return table
}

func TestAFewOfAHundredSeriesCanBePinnedSideBySide(t *testing.T) {
	table, asked := hundredSeries(), view.Spec{Kind: view.Chart}
	answer := func() *view.Result {
		q := asked.Question()
		var options []string
		for _, option := range q.Options {
			options = append(options, option.Name, option.Value)
		}
		return ask(t, table, view.Chart, options...)
	}
	for _, row := range []int{3, 40, 98} {
		asked = press(t, answer(), "space", asked, figure.Place{Row: row})
	}
	drawn := func(room figure.Room) string {
		return legendOf(first[*figure.Plot](t, answer(), room, figure.Place{Row: 60}).Series)
	}
	same(t, "with the selected one", drawn(narrow), "m01 2k|m20 1k|m49 1k|m30 1k")
	same(t, "on paper", drawn(paper), "m01 2k|m20 1k|m49 1k")
	asked = press(t, answer(), "space", asked, figure.Place{Row: 40})
	same(t, "unpinned", flags(asked), "--pin model=m01 context=2k or model=m49 context=1k")
	same(t, "all unpinned", flags(press(t, answer(), "U", asked, start)), "")

	r := ask(t, table, view.Chart, "pin", "model=m01")
	same(t, "one of a written filter", flags(press(t, r, "space", r.Spec, figure.Place{Row: 3})),
		"--kind line --series model,context --x concurrency --metric output_tps "+
			"--pin model=m01 not (model=m01 context=2k) --agg median")
	r = ask(t, table, view.Pivot, "pin", "model=m01", "where", "model=m02")
	contains(t, noted(r, "pin"), "none of these series")
}

func TestAPictureOfAPivotIsAChart(t *testing.T) {
	same(t, "lines", len(first[*figure.Plot](t, ask(t, sweep, view.Pivot), picture, start).Series), 2)
	heat := first[*figure.Heat](t, ask(t, hundredSeries(), view.Pivot), picture, start)
	same(t, "of many, a heat map of the best", heat.Cell(heat.Rows-1, 1).Value, 209)
	same(t, "bars", first[figure.Ranking](t, ask(t, sweep, view.Pivot, "where", "c=1"), picture, start).Count, 2)
}

func TestAColumnOfAnyTableHasOneCountOfDecimals(t *testing.T) {
	const table = "model concurrency output_tps\n a 1 0.54\n b 1 0.626\n c 1 7.5\n c 2 512"
	pivot := first[*figure.Table](t, ask(t, table, view.Pivot), paper, start)
	same(t, "pivot", cells(t, pivot, "1"), "0.540|0.626|7.500")
	runs := first[*figure.Table](t, ask(t, table, view.Table), paper, start)
	same(t, "table", cells(t, runs, "output_tps"), "0.54|0.63|7.50|512.00")
}

func TestAPictureOfTooManyHasTheBestAndSaysSo(t *testing.T) {
	r := ask(t, hundredSeries(), view.Overview)
	contains(t, r.Headline, "m49, 2k context")
	contains(t, legendOf(first[*figure.Panels](t, r, picture, start).Legend()), "m45 1k|", "|m49 2k")
	contains(t, first[figure.Paragraph](t, r, picture, start).Text, "Only 10 of 100 series", "highest output")
	r = ask(t, hundredSeries(), view.Chart, "kind", "bar", "where", "c=2")
	labels, _ := barsOf(first[figure.Ranking](t, r, picture, start).Bars)
	same(t, "bars", [2]string{labels[0], labels[len(labels)-1]}, [2]string{"m35 · 1k context", "m49 · 2k context"})
}

func TestAPageSaysWhatItsSeriesShare(t *testing.T) {
	table := "model quant concurrency output_tps"
	for i := range 22 {
		table += fmt.Sprintf("\n %c-model-with-a-name-that-is-far-too-long-to-repeat q%d %d 5", 'a'+i/20, i/2, 1+i%2)
	}
	plot := first[*figure.Plot](t, ask(t, table, view.Chart), paper, start)
	contains(t, strings.Join(plot.Remarks, "; "), "all are a-model-with", "series 1 to 10 of 11")
}

func TestAPictureHasTheBestByEachMetricThatOtherSeriesMeasure(t *testing.T) {
	table := "model concurrency decode_tps prefill_tps"
	for i := range 30 {
		table += fmt.Sprintf("\n d%02d %d %d -\n p%02[1]d %[2]d - %[3]d", i/2, 1+i%2, 1+i)
	}
	r := ask(t, table, view.Overview)
	same(t, "series", legendOf(first[*figure.Panels](t, r, picture, start).Legend()),
		"d10|d11|d12|d13|d14|p10|p11|p12|p13|p14")
	contains(t, first[*figure.Panels](t, r, narrow, start).Plots[1].Y.Title, "not measured")
}

func TestAnOverviewLeavesOutMetricsThatAddNothing(t *testing.T) {
	table := "gpus concurrency output_tps output_tps_per_gpu ttft.p50 ttft.p90 ttft.p99 tpot.p99"
	for c := 1; c <= 6; c++ {
		table += fmt.Sprintf("\n 2 %d %[1]d00 %d %[1]d1 %[1]d2 %[1]d3 -", c, 50*c)
	}
	// One run in six has a token time.
	table = strings.TrimSuffix(table, "-") + "9"
	titles := func(options ...string) []string {
		return panelTitles(first[*figure.Panels](t, ask(t, table, view.Overview, options...), wide, start))
	}
	same(t, "panels", titles(), []string{"output", "TTFT p99", "TTFT p50"})
	same(t, "unless the target names one", titles("target", "tpot.p99<=10ms"),
		[]string{"output", "TTFT p99", "TPOT p99", "TTFT p50"})
}

func TestAnOverviewSaysHowItMergesRuns(t *testing.T) {
	const repeated = "concurrency output_tps\n 1 10\n 1 11\n 2 20"
	same(t, "swept", ask(t, repeated, view.Overview).Subject, "1 metric, each the median of its runs, by concurrency")
	const unswept = "model output_tps\n a 10\n a 11"
	same(t, "not swept", ask(t, unswept, view.Overview).Subject, "1 metric, each the median of its runs")
}

func TestPinsAddUpAndGoWithTheirColumn(t *testing.T) {
	pin, _ := view.DefinitionOf(view.Chart).OptionNamed("pin")
	asked := pin.Add(pin.Add(view.Spec{Kind: view.Chart}, "model=m01"), "model=m02")
	same(t, "either", asked.Get(pin), "model=m01 or model=m02")
	same(t, "kept", asked.Fitted(viewtest.Draft(sweep).Freeze()).Get(pin), asked.Get(pin))
	same(t, "with no model", asked.Fitted(viewtest.Draft(hosts(2)).Freeze()).Get(pin), "")

	plot := first[*figure.Plot](t, ask(t, hosts(30), view.Chart, "pin", "output_tps<34"), narrow, figure.Place{Row: 29})
	same(t, "room for the selected one", legendOf(plot.Series[8:]), "h08|h29")
	contains(t, plot.Remarks[0], "12 of 30 series pinned, the first 9 drawn")
}
