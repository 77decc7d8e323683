package view_test

import (
	"testing"

	"github.com/sweepscope/sweepscope/model/view"
)

func TestAValueThatMeasuresNothingMakesNoHeadline(t *testing.T) {
	const zero = `
		model concurrency output_tps ttft.p50
		a     1           100        0
		b     1           90         250
		c     1           80         400`
	const unstreamed = `
		concurrency output_len output_tps ttft.p50 e2e.p50
		4           500        100        9000     9000
		8           500        150        12000    12000`
	const nothing = "TTFT p50 was not measured: "
	for _, c := range []struct {
		table   string
		command view.Kind
		options []string
		want    string
	}{
		{zero, view.Pivot, []string{"metric", "ttft.p50"}, "Lowest TTFT p50 250 ms: b"},
		{zero, view.Pivot, []string{"metric", "ttft.p50", "where", "model=a"}, nothing + "it is zero or less"},
		{zero, view.Table, []string{"sort", "ttft.p50"}, "3 runs, with TTFT p50 from 250 ms to 400 ms"},
		{"ttft.p50\n0", view.Show, nil, "run 1"},
		{zero, view.Chart, []string{"kind", "hist", "metric", "ttft.p50"},
			"TTFT p50 of 2 runs: median 325 ms, from 250 ms to 400 ms"},
		{unstreamed, view.Pivot, []string{"metric", "ttft.p50"}, nothing + "the answers were not streamed"},
		{"concurrency output_tps\n1 -1\n2 -1", view.Pivot, nil, "output was not measured: it is below zero"},
		{unstreamed, view.Table, []string{"sort", "ttft.p50"}, "2 runs"},
	} {
		same(t, "the headline", ask(t, c.table, c.command, c.options...).Headline, c.want)
	}
	same(t, "the order", list(t, ask(t, zero, view.Table, "sort", "ttft.p50").Records(), "model"), "b; c; a")
}
