package format

import (
	"cmp"
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

var inferenceX = format{name: "inferencex", tool: "inferencex", matches: isInferenceX, record: readInferenceX}

func isInferenceX(n *doc.Node) bool {
	return n.Has("hw", "tput_per_gpu") || n.Has("hw", "request_metrics")
}

func readInferenceX(f *File, n *doc.Node) {
	r := f.newRun()
	r.model(n.Get("model"))
	r.setting(metric.Host, n.Get("hw"))
	r.setting(metric.System, n.Get("framework"))
	r.setting(metric.Quant, n.Get("precision"))
	r.version("image", n.Get("image"))
	r.loads(n.At("conc", "users"), nil)
	r.number(metric.Context, n.Get("isl"), unit.Tokens)
	r.number(metric.OutputLen, n.Get("osl"), unit.Tokens)
	r.number(metric.UserTPS, n.Get("median_intvty"), unit.TokensPerS)
	r.number(metric.TotalTPS+metric.PerGPU, n.Get("tput_per_gpu"), unit.TokensPerS)
	r.settings(n, "tp", "ep", "pp", "pcp_size", "dcp_size", "dp_attention", "spec_decoding", "mtp", "disagg")
	r.settings(n, "scenario_type", "offload_mode", "num_prefill_gpu", "num_decode_gpu")
	r.settings(n, "kv_offloading", "kv_p2p_transfer")
	r.setting("kv_offload_backend", n.At("kv_offload_backend.name", "kv_offload_backend"))
	r.setting("router", n.At("router.name"))
	for child := range n.Children {
		latency := servingLatency(strings.Replace(child.Key, "_ttlt", "_e2el", 1))
		switch {
		case latency != "":
			// Latencies are in seconds, with no suffix to say so.
			r.number(latency, child, unit.Second)
		case isInferenceXEnergy(child.Key):
			r.value(child.Key, child.Key, child.Number(), unit.None).better = metric.Lower
		case strings.HasPrefix(child.Key, "prefill_") || strings.HasPrefix(child.Key, "decode_"):
			r.setting(child.Key, child)
		}
	}
	readInferenceXThroughput(r, n)
	completed := n.Get("num_requests_successful")
	if completed != nil {
		failed := n.Get("num_requests_total").Number() - completed.Number()
		if warmUp := n.At("request_accounting.records_warmup_dropped"); warmUp != nil {
			failed -= warmUp.Number()
		}
		r.counts(completed, "num_requests_total", max(failed, 0))
	}
	r.lengths("mean tokens", n.Get("mean_input_tokens").Number(), n.Get("mean_output_tokens_actual").Number())
	r.number(durationColumn, n.Get("duration_seconds"), unit.Second)
	readInferenceXAgentic(r, n.Get("request_metrics"))
}

// isInferenceXEnergy reports whether a key is a measurement of power or energy.
func isInferenceXEnergy(key string) bool {
	return strings.HasSuffix(key, "_power_w") || strings.HasSuffix(key, "_energy_j") ||
		strings.Contains(key, "joules_per_")
}

// readInferenceXAgentic reads the nested results of a replay. Its itl repeats its tpot, and its
// figures for each GPU are over all of them.
func readInferenceXAgentic(r *Run, results *doc.Node) {
	latency, throughput := results.Get("latency"), results.Get("throughput")
	r.latency(metric.TTFT, latency, "ttft", unit.Second)
	r.latency(metric.TPOT, latency, "tpot", unit.Second)
	r.latency(metric.E2E, latency, "e2el", unit.Second)
	for _, speed := range []struct{ name, path string }{
		{metric.UserTPS, "latency.intvty.p50"},
		{metric.OutputTPS, "throughput.output.tokens_per_second"},
		{metric.TotalTPS, "throughput.total.tokens_per_second"},
		{metric.OutputTPS + metric.PerGPU, "throughput.per_gpu.output_tput_tps"},
		{metric.TotalTPS + metric.PerGPU, "throughput.per_gpu.total_tput_tps"},
	} {
		if stated := results.At(speed.path); stated != nil {
			r.value(speed.name, speed.path, stated.Number(), unit.TokensPerS)
		}
	}
	r.lengths("mean tokens", results.At("tokens.input.mean").Number(), results.At("tokens.output_actual.mean").Number())
	duration := throughput.Get("duration_seconds")
	r.number(durationColumn, duration, unit.Second)
	if duration.Number() > 0 {
		rate := r.get(metric.Requests) / duration.Number()
		r.derived(metric.RPS, "requests / duration_seconds", rate, unit.RequestsPerS)
	}
}

// inferenceXGPUs gives all of a run's GPUs, and those that its output was divided by. Expert
// parallelism adds none, and with several nodes the output is for the decode GPUs alone.
func inferenceXGPUs(n *doc.Node) (all, output float64) {
	decode := n.Get("num_decode_gpu").Number()
	all = n.Get("num_prefill_gpu").Number() + decode
	if all > 0 {
		return all, cmp.Or(decode, all)
	}
	all = n.Get("tp").Number() * parallelism(n.Get("pp")) * parallelism(n.Get("pcp_size"))
	return all, all
}

func readInferenceXThroughput(r *Run, n *doc.Node) {
	gpus, outputGPUs := inferenceXGPUs(n)
	r.value(metric.GPUs, "tp, or num_prefill_gpu + num_decode_gpu", gpus, unit.None)
	outputPerGPU := n.Get("output_tput_per_gpu")
	if outputGPUs == gpus {
		r.number(metric.OutputTPS+metric.PerGPU, outputPerGPU, unit.TokensPerS)
	} else {
		r.number("output_tps_per_decode_gpu", outputPerGPU, unit.TokensPerS)
	}
	readInferenceXWhole(r, metric.OutputTPS, n.Get("output_tput_tps"), outputPerGPU, outputGPUs)
	readInferenceXWhole(r, metric.TotalTPS, n.Get("total_tput_tps"), n.Get("tput_per_gpu"), gpus)
}

// readInferenceXWhole takes a throughput as stated, or else multiplies it back by its GPUs.
func readInferenceXWhole(r *Run, name string, stated, perGPU *doc.Node, gpus float64) {
	product := perGPU.Number() * gpus
	if stated != nil {
		r.number(name, stated, unit.TokensPerS)
	} else if !math.IsNaN(product) {
		r.derived(name, perGPU.Key+" x GPUs", product, unit.TokensPerS)
	}
}
