package scrape

import "github.com/sweepscope/sweepscope/model/metric"

// dynamo counts a request as waiting until its first token.
var dynamo = engine{
	name:     "dynamo",
	prefixes: []string{"dynamo_frontend_"},
	streams:  names{"active_requests", "inflight_requests"},
	waiting:  names{"stage_requests", "queued_requests"},
	output:   names{"output_tokens_total"},
	// Older builds have only the histogram.
	lateOutput: names{"output_sequence_tokens_sum"},
	ended:      names{"requests_total"},
	failed:     names{"requests_total status=error"},

	promptLength: []quotient{meanOf("input_sequence_tokens")},
	outputLength: []quotient{meanOf("output_sequence_tokens")},
	cacheHits:    []quotient{{"cached_tokens_sum", "input_sequence_tokens_sum"}},
	latencies: map[string]names{
		metric.TTFT: {"time_to_first_token_seconds"},
		metric.ITL:  {"inter_token_latency_seconds"},
		metric.E2E:  {"request_duration_seconds"},
	},

	remedies: remedies{emptyPage: "Dynamo has none before its first request"},
}
