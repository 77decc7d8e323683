package scrape

import "github.com/sweepscope/sweepscope/model/metric"

// vllm also has the names of NIM 1.x, which are its old ones with its own count of failures.
var vllm = engine{
	name:      "vllm",
	prefixes:  []string{"vllm_", "ray_vllm_"},
	running:   names{"num_requests_running"},
	waiting:   names{"num_requests_waiting + num_requests_swapped", "num_requests_waiting"},
	kvUsage:   names{"kv_cache_usage_perc", "gpu_cache_usage_perc"},
	output:    names{"generation_tokens_total"},
	ended:     names{"request_success_total + request_failure_total", "request_success_total"},
	failed:    names{"request_failure_total", "request_success_total finished_reason=error"},
	preempted: names{"num_preemptions_total"},

	promptLength: []quotient{meanOf("request_prompt_tokens")},
	outputLength: []quotient{meanOf("request_generation_tokens")},
	cacheHits: []quotient{
		{"prefix_cache_hits_total", "prefix_cache_queries_total"},
		{"gpu_prefix_cache_hits_total", "gpu_prefix_cache_queries_total"},
	},
	latencies: map[string]names{
		metric.TTFT: {"time_to_first_token_seconds"},
		// The old name says TPOT, but each gap was observed.
		metric.ITL:  {"inter_token_latency_seconds", "time_per_output_token_seconds"},
		metric.TPOT: {"request_time_per_output_token_seconds"},
		metric.E2E:  {"e2e_request_latency_seconds"},
	},

	remedies: remedies{emptyPage: "vLLM has none with --disable-log-stats"},
}
