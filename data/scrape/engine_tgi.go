package scrape

import "github.com/sweepscope/sweepscope/model/metric"

// tgi has a time per token, but that includes prefill and so is not TPOT.
var tgi = engine{
	name:       "tgi",
	prefixes:   []string{"tgi_"},
	running:    names{"batch_current_size"},
	waiting:    names{"queue_size"},
	lateOutput: names{"request_generated_tokens_sum"},
	ended:      names{"request_success + request_failure", "request_success", "request_failure"},
	failed:     names{"request_failure"},

	promptLength: []quotient{meanOf("request_input_length")},
	outputLength: []quotient{meanOf("request_generated_tokens")},
	latencies:    map[string]names{metric.E2E: {"request_duration"}},

	remedies: remedies{emptyPage: "TGI has none before its first request"},
}
