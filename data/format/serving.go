package format

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// vLLM's and SGLang's clients descend from one script, and other tools have copied its keys. This
// file has what they share.

// servingFamilies gives the latency for each name that their keys end with.
var servingFamilies = map[string]string{
	"ttft":        metric.TTFT,
	"tpot":        metric.TPOT,
	"itl":         metric.ITL,
	"e2el":        metric.E2E,
	"e2e_latency": metric.E2E,
}

var servingLatencies lazy.Memo[string]

// servingLatency gives the column for a name such as p99.9_ttft, or nothing.
func servingLatency(key string) string {
	return servingLatencies.Get(key, func(key string) string {
		spelling, what, _ := strings.Cut(key, "_")
		stat, isStat := metric.Stat(spelling)
		if family := servingFamilies[what]; isStat && family != "" {
			return metric.Join(family, stat)
		}
		return ""
	})
}

// readServing reads the results that both clients write.
func readServing(r *Run, n *doc.Node) {
	r.number(metric.OutputTPS, n.Get("output_throughput"), unit.TokensPerS)
	r.number(metric.RPS, n.Get("request_throughput"), unit.RequestsPerS)
	r.ownNumber(n, "total_input_tokens", unit.None)
	r.ownNumber(n, "total_output_tokens", unit.None)
	r.number(durationColumn, n.Get("duration"), unit.Second)
	readServingLengths(r, n, n.Get("completed"))
	for child := range n.Children {
		key, inMilliseconds := strings.CutSuffix(child.Key, "_ms")
		if !inMilliseconds {
			continue
		}
		if name := servingLatency(key); name != "" {
			r.number(name, child, unit.Millisecond)
		}
	}
	r.Requests = servingRequests(n).dataset()
}

func readServingLengths(r *Run, n, completed *doc.Node) {
	perRequest := func(total string) float64 { return n.Get(total).Number() / completed.Number() }
	r.lengths("totals / completed", perRequest("total_input_tokens"), perRequest("total_output_tokens"))
}

// readServingCounts takes the failures as stated, or else as the prompts that did not complete.
func readServingCounts(r *Run, n *doc.Node) {
	failed := n.Get("failed").Number()
	if math.IsNaN(failed) {
		failed = promptsLost(n, n.Get("num_prompts").Number())
	}
	r.counts(n.Get("completed"), "failed", failed)
}

// selfSizedDatasets send another number of requests than the number of prompts.
var selfSizedDatasets = []string{"generated-shared-prefix", "mooncake"}

// promptsLost gives how many prompts did not complete, or NaN where their number is not what was sent.
func promptsLost(n *doc.Node, prompts float64) float64 {
	lost := prompts - n.Get("completed").Number()
	if lost < 0 || slices.Contains(selfSizedDatasets, n.Get("dataset_name").String()) {
		return math.NaN()
	}
	return lost
}

// readServingWorkload takes the lengths of the dataset in use only; those of every one are written.
func readServingWorkload(r *Run, n *doc.Node) {
	r.settings(n, "dataset_name")
	dataset := n.Get("dataset_name").String()
	fixedOutput := n.Get("sharegpt_output_len")
	switch {
	case strings.HasPrefix(dataset, "random"):
		r.setting(metric.Context, n.Get("random_input_len"))
		r.setting(metric.OutputLen, n.Get("random_output_len"))
		r.settings(n, "random_range_ratio")
	case dataset == "sharegpt" && model.Known(fixedOutput.Number()):
		r.setting(metric.OutputLen, fixedOutput)
	}
}

// servingRequests reads the detailed arrays, whose times are in seconds.
func servingRequests(n *doc.Node) requestLog {
	inputs := n.Get("input_lens").Numbers()
	outputs := n.Get("output_lens").Numbers()
	starts := n.Get("start_times").Numbers()
	gaps := slices.Collect(n.Get("itls").Children)
	failures := slices.Collect(n.Get("errors").Children)
	var log requestLog
	for i, ttft := range n.Get("ttfts").Numbers() {
		q := unknownRequest()
		q.ttft = milliseconds(ttft, unit.Second)
		q.input = numberAt(inputs, i)
		q.output = numberAt(outputs, i)
		q.start = numberAt(starts, i)
		hasError := i < len(failures) && failures[i].String() != ""
		answered := ttft != 0 || q.output > 0
		q.failed = hasError || !answered
		if i < len(gaps) {
			elapsed := ttft
			for _, gap := range gaps[i].Numbers() {
				elapsed += gap
			}
			q.e2e = milliseconds(elapsed, unit.Second)
		}
		log = append(log, q.withTPOT())
	}
	return log
}

func numberAt(values []float64, i int) float64 {
	if i >= len(values) {
		return math.NaN()
	}
	return values[i]
}
