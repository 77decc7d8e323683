package format

import (
	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

var trtllmBench = format{
	name: "trtllm-bench", tool: "trtllm-bench",
	matches: func(n *doc.Node) bool { return n.Has("engine", "world_info", "request_info", "performance") },
	record: func(f *File, n *doc.Node) {
		r, engine, world, performance := f.newRun(), n.Get("engine"), n.Get("world_info"), n.Get("performance")
		r.model(engine.Get("model"))
		r.word(metric.System, "", "trtllm")
		r.setting(metric.Host, n.At("machine.name"))
		r.setting(metric.Quant, engine.Get("quantization"))
		r.version("version", engine.Get("version"))
		r.settings(engine, "backend", "dtype", "kv_cache_dtype")
		r.settings(world, "tp_size", "pp_size", "ep_size", "max_batch_size", "max_num_tokens")
		// One version writes 90 where another writes 0.9.
		if share := r.setting("kv_cache_percentage", world.Get("kv_cache_percentage")); share.number <= 1 {
			share.number = unit.Convert(share.number, unit.Fraction, unit.Percent)
		}
		// The configured concurrency is not saved.
		r.loads(nil, nil)
		r.numbers(n, metric.GPUs, "world_info.world_size", metric.Requests, "request_info.num_requests", metric.InFlight, "request_info.avg_num_concurrent_requests")
		r.lengths("request_info", n.At("request_info.avg_input_length").Number(), n.At("request_info.avg_output_length").Number())
		r.numbers(performance, metric.OutputTPS, "system_output_throughput_tok_s", metric.TotalTPS, "system_total_throughput_tok_s",
			metric.RPS, "request_throughput_req_s", metric.OutputTPS+metric.PerGPU, "output_throughput_per_gpu_tok_s")
		// This includes the wait for the first token, so it is not user_tps.
		r.number("output_token_throughput_per_request", performance.Get("output_throughput_per_user_tok_s"), unit.TokensPerS)
		r.value("duration", "total_latency_ms", performance.Get("total_latency_ms").Number()/1000, unit.Second)
		r.stats(metric.E2E, performance.Get("request_latency_percentiles_ms"), "request_latency_percentiles_ms", unit.Millisecond)
		streaming := n.Get("streaming_metrics")
		r.stats(metric.TTFT, streaming.Get("ttft_percentiles"), "ttft_percentiles", unit.Millisecond)
		r.stats(metric.TPOT, streaming.Get("tpot_percentiles"), "tpot_percentiles", unit.Millisecond)
		r.numbers(n, metric.E2E+".mean", "performance.avg_request_latency_ms", metric.TTFT+".mean", "streaming_metrics.avg_ttft_ms",
			metric.TPOT+".mean", "streaming_metrics.avg_tpot_ms", metric.UserTPS, "streaming_metrics.token_output_speed_tok_s")
	},
}
