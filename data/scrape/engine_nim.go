package scrape

// nim is NIM 1.x, which has vLLM's old names with no prefix.
var nim = func() engine {
	e := vllm
	e.name, e.prefixes, e.path = "nim", []string{""}, "/v1/metrics"
	return e
}()
