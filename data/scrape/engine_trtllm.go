package scrape

import "github.com/sweepscope/sweepscope/model/metric"

var trtllm = engine{
	name:       "trtllm",
	prefixes:   []string{"trtllm_"},
	path:       "/prometheus/metrics",
	running:    names{"num_requests_running"},
	waiting:    names{"num_requests_waiting"},
	kvUsage:    names{"kv_cache_utilization"},
	paused:     names{"num_paused_requests"},
	lateOutput: names{"generation_tokens_total"},
	ended:      names{"request_success_total + request_error_total", "request_success_total", "request_error_total"},
	failed:     names{"request_error_total"},

	promptLength: []quotient{{"prompt_tokens_total", "request_success_total"}},
	outputLength: []quotient{{"generation_tokens_total", "request_success_total"}},
	cacheHits:    []quotient{{"prompt_cached_tokens_total", "prompt_tokens_total"}},
	latencies: map[string]names{
		metric.TTFT: {"time_to_first_token_seconds"},
		metric.TPOT: {"time_per_output_token_seconds"},
		metric.E2E:  {"e2e_request_latency_seconds"},
	},

	remedies: remedies{
		noPage:     "TensorRT-LLM needs return_perf_metrics: true in its config",
		pageOfJSON: "TensorRT-LLM has its page at /prometheus/metrics, with return_perf_metrics: true in its config",
		noLoad:     "its load needs enable_iter_perf_stats: true in its config, and a build of 2026 or later",
	},
}

// earlyTRTLLM has no prefix.
var earlyTRTLLM = func() engine {
	e := trtllm
	e.prefixes, e.mark = []string{""}, "engine_type"
	return e
}()
