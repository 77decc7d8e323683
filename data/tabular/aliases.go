package tabular

import (
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// spellings maps each comma-separated spelling to its meaning; an earlier one outranks a later.
func spellings(lists map[meaning]string) map[string]meaning {
	index := map[string]meaning{}
	for m, list := range lists {
		for spelling := range strings.SplitSeq(list, ",") {
			m.rank++
			index[strings.TrimSpace(spelling)] = m
		}
	}
	return index
}

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// aliases are the headers that people write, as lower-case words without unit or statistic.
var aliases = spellings(map[meaning]string{
	{name: metric.Model}: "model, model name, model id, llm, served model name, model path, checkpoint",
	{name: metric.Host}: "host, hostname, hardware, hw, machine, gpu, gpu type, gpu name, gpu model, accelerator, device, " +
		"instance type, instance, node, platform",
	{name: metric.System}: "system, engine, method, framework, stack, serving engine, inference engine, profile, runtime, server, backend",
	{name: metric.Quant}:  "quant, quantization, quantisation, precision, weight dtype",
	{name: metric.GPUs}:   "gpus, num gpus, gpu count, n gpus, ngpus, ngpu, number of gpus, num gpu",
	{name: metric.Cache}:  "cache, cache mode, cache state, cache status, prefix cache, prompt cache, mode, state, phase",
	{name: metric.Context}: "context, ctx, context tokens, context target tokens, context len, context length, context size, ctx len, " +
		"ctx tokens, ctx size, req isl, target isl, random input len, max input length, max input len, max input tokens",
	{name: metric.Context, rank: 20, sense: model.MeasuredInput}: "input len, input length, prompt len, prompt length, isl, in len, " +
		"input tokens, prompt tokens, num input tokens, num prompt tokens, input sequence length, prompt size",
	{name: metric.OutputLen}: "req osl, target osl, random output len, max output length, max output len, max output tokens, " +
		"max new tokens, max tokens, tokens per request",
	{name: metric.OutputLen, rank: 2, sense: model.MeasuredOutput}: "output len, output length, osl, out len, gen len, output tokens, " +
		"completion tokens, gen tokens, num output tokens, output sequence length",
	{name: metric.Concurrency}: "concurrency, max concurrency, conc, c, concurrency level, num concurrency, concurrent, concurrent requests, " +
		"num concurrent requests, concurrent users, concurrent streams, parallel slots, parallel, parallel requests, " +
		"number of parallel requests, number of parallel requests np, streams, num streams, users, num users, clients, vus",
	{name: metric.Rate}:              "rate, request rate, req rate, offered rate, offered load, arrival rate, target rate, requested rate",
	{name: metric.TTFT}:              "ttft, time to first token, first token, first token time, ftl",
	{name: metric.TPOT}:              "tpot, time per output token, time per token",
	{name: metric.ITL}:               "itl, inter token, intertoken, tbt, time between tokens",
	{name: metric.E2E}:               "e2e, e2el, end to end, request latency, req latency, total latency, ttlt, latency, response time",
	{name: metric.UserTPS, rank: 20}: "interactivity",
	{name: metric.Attainment}:        "attainment, slo attainment, within latency targets, within slo, slo met, slo compliance",
	{name: metric.KVUsage}: "kv usage, kv cache usage, kv util, kv utilization, kv cache util, kv cache utilization, kv, gpu cache usage, " +
		"peak kv usage",
	{name: metric.Errors}:      "errors, failed, failures, num errors, n errors, error count, failed requests, num failed, errored",
	{name: metric.Preemptions}: "preemptions, num preemptions, preempted",
	{name: metric.Requests}: "completed, completed requests, num completed, successful requests, requests, num requests, n requests, " +
		"request count, n, samples, num prompts, prompts, total requests",
	{name: metric.InFlight}:   "measured concurrency, mean concurrency, effective concurrency, actual concurrency, observed concurrency",
	{sense: model.ErrorShare}: "error rate, failure rate, fail rate, error",
})

// speeds are keyed by a header's sorted words, without speedFillers.
var speeds = spellings(map[meaning]string{
	{name: metric.OutputTPS}: "output, aggregate output, agg output, output system, output total, out, gen, generation, generated, " +
		"completion, aggregate decode, aggregate generation",
	{name: metric.OutputTPS, rank: 20, bare: true}: "aggregate, agg, system, overall, wall,",
	{name: metric.TotalTPS, bare: true}:            "total",
	{name: metric.TotalTPS}:                        "input output, in out",
	{name: metric.UserTPS}: "user, stream, output user, output stream, decode user, decode stream, request, req, decode request, " +
		"single stream, client",
	{name: metric.PrefillTPS}: "prefill, pp, prompt, processing prompt, eval prompt",
	{name: metric.DecodeTPS}:  "decode, tg, decoding, eval",
	{name: metric.GoodputTPS}: "goodput, goodput output, output qualified slo",
})

var (
	// wrappers are the names of objects that only hold fields together.
	wrappers = wordSet(`metrics metric results result stats statistics summary config configuration settings params parameters args
		meta metadata data perf performance measurements benchmark benchmarks runs run rows records items values entries source`)
	speedWords    = wordSet("throughput tput thpt speed goodput")
	speedFillers  = wordSet("throughput tput thpt speed token tokens tok per completed rate of")
	requestSpeeds = map[string]bool{"": true, "request": true, "req": true, "requests": true, "achieved": true, "actual": true, "measured": true}
	offeredRates  = wordSet("offered target requested arrival")

	provenanceWords = wordSet(`id uuid guid hash sha commit date datetime timestamp source path file filename dir folder url uri endpoint port
		seed note notes comment comments description remarks basis status warmup warmups reps rep repeat repeats repetition
		repetitions trial iteration iterations iter index idx cmd command link links log caveat valid created updated`)
	// requestCounts, like other provenance, never split a series.
	requestCounts = wordSet("requests prompts offered sent")
	textWords     = wordSet("id uuid guid hash sha commit date datetime timestamp version build driver kernel tag")
	measuredWords = wordSet(`latency duration elapsed time wall throughput tput speed speedup power energy watts util utilization usage used
		busy active score accuracy acc hit hits total cost price peak running queue queued waiting vram memory mem perplexity ppl
		accept acceptance efficiency measured observed actual goodput degradation completed`)
	settingWords = wordSet(`tp pp dp ep batch bs size threads layers ngl slots workers replicas seqs budget limit target depth block chunk
		temperature top level num n len length tenants nodes parallel parallelism draft speculative burstiness rank bits window`)
	// settingPhrases would otherwise be taken for measurements by one of their words.
	settingPhrases = wordSet("gpu_memory_utilization gpu_mem_util mem_fraction_static memory_limit time_limit")
	latencyWords   = wordSet("latency ttft tpot itl e2e")
)
