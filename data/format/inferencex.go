package format

import (
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

var inferenceX = format{
	name: "inferencex", tool: "inferencex",
	matches: func(n *doc.Node) bool { return n.Has("hw", "tput_per_gpu") },
	record: func(f *File, n *doc.Node) {
		r := f.newRun()
		r.model(n.Get("model"))
		r.setting(metric.Host, n.Get("hw"))
		r.setting(metric.System, n.Get("framework"))
		r.setting(metric.Quant, n.Get("precision"))
		r.version("image", n.Get("image"))
		r.loads(n.At("conc", "users"), nil)
		r.numbers(n, metric.Context, "isl", metric.OutputLen, "osl", metric.UserTPS, "median_intvty", metric.TotalTPS+metric.PerGPU, "tput_per_gpu")
		r.settings(n, "tp", "ep", "pp", "pcp_size", "dp_attention", "spec_decoding", "disagg", "scenario_type", "offload_mode", "num_prefill_gpu", "num_decode_gpu")
		for child := range n.Children {
			// Latencies are in seconds, with no suffix to say so.
			if name, ok := servingLatency(strings.Replace(child.Key, "_ttlt", "_e2el", 1)); ok {
				r.number(name, child, unit.Second)
			} else if strings.HasPrefix(child.Key, "prefill_") || strings.HasPrefix(child.Key, "decode_") {
				r.setting(child.Key, child)
			}
		}
		readInferenceXThroughput(r, n)
		if n.Has("num_requests_successful") {
			r.counts(n.Get("num_requests_successful"), "num_requests_total", n.Get("num_requests_total").Number()-n.Get("num_requests_successful").Number())
		}
		r.lengths("mean tokens", n.Get("mean_input_tokens").Number(), n.Get("mean_output_tokens_actual").Number())
		r.number("duration", n.Get("duration_seconds"), unit.Second)
	},
}

// readInferenceXThroughput multiplies back by the GPUs that each figure was divided by. Expert
// parallelism adds none, and with several nodes the output is for the decode GPUs alone.
func readInferenceXThroughput(r *Run, n *doc.Node) {
	gpus := n.Get("tp").Number()
	for _, key := range []string{"pp", "pcp_size"} {
		if size := n.Get(key).Number(); size > 1 {
			gpus *= size
		}
	}
	outputGPUs := gpus
	if all := n.Get("num_prefill_gpu").Number() + n.Get("num_decode_gpu").Number(); all > 0 {
		if gpus, outputGPUs = all, n.Get("num_decode_gpu").Number(); outputGPUs == 0 {
			outputGPUs = all
		}
	}
	r.value(metric.GPUs, "tp, or num_prefill_gpu + num_decode_gpu", gpus, unit.None)
	if perGPU := n.Get("output_tput_per_gpu"); outputGPUs == gpus {
		r.number(metric.OutputTPS+metric.PerGPU, perGPU, unit.TokensPerS)
	} else {
		r.number("output_tps_per_decode_gpu", perGPU, unit.TokensPerS)
	}
	for _, one := range []struct {
		name, whole, perGPU string
		gpus                float64
	}{{metric.OutputTPS, "output_tput_tps", "output_tput_per_gpu", outputGPUs}, {metric.TotalTPS, "total_tput_tps", "tput_per_gpu", gpus}} {
		if product := n.Get(one.perGPU).Number() * one.gpus; n.Has(one.whole) || math.IsNaN(product) {
			r.number(one.name, n.Get(one.whole), unit.TokensPerS)
		} else {
			r.value(one.name, one.perGPU+" x GPUs", product, unit.TokensPerS).origin = model.Derived
		}
	}
}
