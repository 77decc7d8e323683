package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view"
)

// hosts has two loads on each of some hosts, of which the last is the fastest.
func hosts(count int) string {
	table := "host concurrency output_tps ttft.p99"
	for i := range 2 * count {
		table += fmt.Sprintf("\n h%02d %d %d %d", i/2, 1+i%2, 10+i, 100+i)
	}
	return table
}

func TestAPictureOfTooManyFacetsHasTheBest(t *testing.T) {
	r := ask(t, hosts(15), view.Chart, "facet", "host")
	contains(t, r.Headline, "h14")
	panels := first[*figure.Panels](t, r, picture, start)
	same(t, "from", panels.Plots[0].Title, "h03")
	same(t, "to", panels.Plots[len(panels.Plots)-1].Title, "h14")
	contains(t, strings.Join(panels.Remarks, " "), "Only 12 of 15 panels", "highest output")

	printed := first[*figure.Panels](t, r, paper, start)
	same(t, "text has the first", printed.Plots[0].Title, "h00")
	same(t, "and says so", printed.Remarks, []string{"the first 12 of 15 panels"})
	same(t, "a screen has all", len(first[*figure.Panels](t, r, wide, start).Plots), 15)
}

func TestFacetsOfOneMetricAgainstAnotherAreNamed(t *testing.T) {
	same(t, "subject", ask(t, hosts(2), view.Chart, "facet", "host", "x", "output_tps").Subject,
		"TTFT p99 ms ↓ against output tok/s ↑, for each host")
}

func TestThereIsALimitToFacets(t *testing.T) {
	same(t, "at the limit", len(ask(t, hosts(60), view.Chart, "facet", "host").Records().Rows), 120)
	contains(t, refusal(t, hosts(61), view.Chart, "facet", "host"), "host has 61 values", "limit of 60")
}

func TestBarsAreInASectionForEachFacet(t *testing.T) {
	for table, want := range map[string]string{
		hosts(2): "h00:1 stream|h00:2 streams|h01:1 stream|h01:2 streams",
		"model host output_tps\n a x 1\n b x 2\n a y 4\n b y 3": "x:b|x:a|y:a|y:b",
	} {
		bars := first[figure.Ranking](t, ask(t, table, view.Chart, "kind", "bar", "facet", "host"), paper, start)
		var got []string
		for i := range bars.Count {
			title, _ := bars.Section(i)
			got = append(got, title+":"+bars.Bar(i).Label)
		}
		same(t, "bars", strings.Join(got, "|"), want)
	}
}

func TestAPictureOfCapacityDrawsEachLimitOnItsMetric(t *testing.T) {
	r := ask(t, trade, view.SLO, "target", "ttft.p99<=500ms tpot.p99<=15ms")
	var limits []float64
	for _, plot := range first[*figure.Panels](t, r, picture, start).Plots {
		limits = append(limits, plot.Y.Limits[0].Value)
	}
	same(t, "limits", limits, []float64{500, 15})
	r = ask(t, hosts(21), view.SLO, "target", "ttft.p99<=500ms")
	same(t, "of many", first[*figure.Panels](t, r, picture, start).Remarks, []string{"20 of 21 series are drawn"})
}

func TestAFrontierCountsTheSystemsAndWorkloadsThatItLeavesOut(t *testing.T) {
	plot := first[*figure.Plot](t, ask(t, hosts(13), view.Pareto), paper, start)
	contains(t, strings.Join(plot.Remarks, "|"), "· 3 other systems")
	same(t, "their runs are still drawn", len(plot.Series[0].Points), 6)

	table := "context output_tps ttft.p99"
	for i := range 7 {
		table += fmt.Sprintf("\n %d 10 100", 1000*(i+1))
	}
	panels := first[*figure.Panels](t, ask(t, table, view.Pareto), picture, start)
	same(t, "panels", len(panels.Plots), 6)
	same(t, "and the rest", panels.Remarks, []string{"the first 6 of 7 workloads"})
}
