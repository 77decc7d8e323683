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
