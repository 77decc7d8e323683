package scrape

// llamaCpp counts no requests, and so has no lengths. Its gauge of speed is one stream's.
var llamaCpp = engine{
	name:       "llama.cpp",
	prefixes:   []string{"llamacpp_"},
	running:    names{"requests_processing"},
	waiting:    names{"requests_deferred"},
	kvUsage:    names{"kv_cache_usage_ratio"},
	lateOutput: names{"tokens_predicted_total"},
	served:     names{"tokens_predicted_seconds_total + prompt_seconds_total"},

	cacheHits: []quotient{{"prompt_tokens_cached_total", "prompt_tokens_cached_total + prompt_tokens_total"}},

	remedies: remedies{
		pageIsOff:  "start llama-server with --metrics",
		badRequest: "llama-server as a router needs the URL /metrics?model=NAME",
	},
}
