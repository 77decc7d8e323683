package view_test

import (
	"math"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

const layouts = `
	model tp dp concurrency output_tps
	a     2  4  1           100
	a     2  4  8           400
	a     4  2  1           150
	a     4  2  8           800
	a     8  1  1           50`

func TestColumnsThatMoveTogetherAreOneKnob(t *testing.T) {
	r := viewtest.Ask(t, study(layouts, "tp", "dp"), view.Compare, "by", "tp")
	same(t, "pairs", list(t, r.Records(), "tp concurrency ratio"), "4 1 1.5; 8 1 0.5; 4 8 2")
	same(t, "note", noted(r, "knob"), "dp (4 to 2) moved with tp, as part of what is compared")
	contains(t, r.Headline, "tp=4 +73.2%, tp=8 -50.0%", "dp changed too")

	values := entry(t, r, "values").List
	same(t, "values", list(t, values, "value pairs"), "4 2; 8 1")
	near(t, "the geomean of one value", field(t, values, "geomean").Number(0), math.Sqrt(1.5*2))
}

func TestADerivedGPUCountMovesWithItsParallelism(t *testing.T) {
	d := study(`
		tp dp gpus output_tps
		1  1  1    100
		2  1  2    180
		1  2  2    190
		2  2  4    380`, "tp", "dp")
	change(d, metric.GPUs, func(info *model.Info) { info.Origin = model.Derived })
	r := viewtest.Ask(t, d, view.Compare, "by", "tp")
	same(t, "dp still has to agree", list(t, r.Records(), "dp ratio"), "1 1.8; 2 2")
	contains(t, noted(r, "knob"), "gpus (1 to 2)")
}

func TestAFolderIsComparedWithoutItsSlots(t *testing.T) {
	d := study(`
		folder folder_1 folder_2 concurrency output_tps
		a/on   a        on       1           100
		a/off  a        off      1           50
		b/on   b        on       1           300`)
	for _, name := range []string{"folder_1", "folder_2"} {
		change(d, name, func(info *model.Info) { info.Origin = model.FromPath })
	}
	change(d, metric.Folder, func(info *model.Info) { info.Role = metric.Provenance })
	r := viewtest.Ask(t, d, view.Compare, "by", "folder", "base", "a/on")
	same(t, "pairs", list(t, r.Records(), "folder ratio"), "a/off 0.5; b/on 3")
}

func TestAFolderIsComparedWithoutTheHostThatItNames(t *testing.T) {
	d := study("source host output_tps\n3090/a.json rtx3090 100\n4090/a.json rtx4090 120")
	change(d, metric.Host, func(info *model.Info) { info.Origin = model.FromPath })
	r := viewtest.Ask(t, d, view.Compare, "by", "folder")
	same(t, "pairs", list(t, r.Records(), "folder ratio"), "4090 1.2")
	contains(t, r.Headline, "host changed too")
}

func TestAKnobNeverSpansWhatRanOrWhatWasAsked(t *testing.T) {
	for _, name := range []string{metric.Model, metric.Host, metric.Context, metric.OutputLen} {
		r := viewtest.Ask(t, study("tp "+name+" output_tps\n1 10 100\n2 20 150", "tp", name), view.Compare, "by", "tp")
		contains(t, r.Empty, "--ignore "+name)
	}
	r := viewtest.Ask(t, study("input tp output_tps\nold 1 100\nnew 2 150", "tp"), view.Compare)
	contains(t, r.Empty, "differ in input also differ in tp")
}

func TestAComparisonSaysWhereOnlySomeRunsHavePairs(t *testing.T) {
	r := ask(t, `
		system model quant output_tps
		vllm   m     fp8   100
		vllm   m     int4  150
		trtllm a     fp8   200
		trtllm b     int4  100`, view.Compare, "by", "quant")
	contains(t, r.Headline, "pairs only for vllm")
}
