package scrape

import "github.com/sweepscope/sweepscope/model/metric"

var sglang = engine{
	name:       "sglang",
	prefixes:   []string{"sglang_"},
	running:    names{"num_running_reqs"},
	waiting:    names{"num_queue_reqs"},
	kvUsage:    names{"token_usage"},
	output:     names{"realtime_tokens_total mode=decode"},
	lateOutput: names{"generation_tokens_total"},
	ended:      names{"num_requests_total", "e2e_request_latency_seconds_count"},
	failed:     names{"num_aborted_requests_total"},
	preempted:  names{"num_retracted_requests_total"},

	promptLength: []quotient{
		meanOf("prompt_tokens_histogram"),
		{"prompt_tokens_total", "num_requests_total"},
		{"prompt_tokens_total", "e2e_request_latency_seconds_count"},
	},
	outputLength: []quotient{
		meanOf("generation_tokens_histogram"),
		{"generation_tokens_total", "num_requests_total"},
		{"generation_tokens_total", "e2e_request_latency_seconds_count"},
	},
	// The gauge cache_hit_rate is only the last prefill's.
	cacheHits: []quotient{{"cached_tokens_total", "prompt_tokens_total"}},
	latencies: map[string]names{
		metric.TTFT: {"time_to_first_token_seconds"},
		metric.ITL:  {"inter_token_latency_seconds", "time_per_output_token_seconds"},
		metric.E2E:  {"e2e_request_latency_seconds"},
	},

	remedies: remedies{noPage: "SGLang needs --enable-metrics"},
}
