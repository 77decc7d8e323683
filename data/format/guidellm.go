package format

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const guidellm = "guidellm"

var guidellmReport = format{
	name: guidellm, tool: guidellm, tellingKeys: []string{"benchmarks", "guidellm_version"},
	matches: isGuideLLM, record: readGuideLLM,
}

func isGuideLLM(n *doc.Node) bool {
	first := n.Get("benchmarks", "0")
	isEarly := first.Get("benchmarks", "0").Has("mode", "results")
	return isEarly || first.Get("type_").String() == "generative_benchmark"
}

func readGuideLLM(f *File, report *doc.Node) {
	for b := range report.Get("benchmarks").Children {
		for early := range b.Get("benchmarks").Children {
			readEarlyGuideLLM(f.newRun(), early, b.Get("args"))
		}
		if b.Has("metrics") {
			readGuideLLMBenchmark(f.newRun(), b, report.At("config", "args"))
		}
	}
}

func readGuideLLMBenchmark(r *Run, b, args *doc.Node) {
	r.model(cmp.Or(b.At("config.backend.model", "worker.backend_model"), args.At("model", "spec.backend.model")))
	r.date(b.At("start_time", "run_stats.start_time"))
	strategy := b.At("config.strategy", "args.strategy")
	readGuideLLMStrategy(r, strategy)
	readGuideLLMData(r, cmp.Or(b.At("config.requests.data", "request_loader.data"), args.At("data", "spec.data")))
	readGuideLLMTotals(r, b.At("metrics.request_totals", "request_totals"), b.Get("duration"))
	summary := func(name string) *doc.Node { return b.Get("metrics", name, "successful") }
	readGuideLLMMetrics(r, summary)
	readGuideLLMCap(r, b.At("config.profile", "args.profile"), strategy, summary)
	r.Requests = guidellmRequests(b).dataset()
}

// readGuideLLMStrategy takes the load from the strategy. Its max_concurrency is a ceiling, and not
// the load.
func readGuideLLMStrategy(r *Run, strategy *doc.Node) {
	kind := strategy.At("type_", "kind", "mode")
	r.provenance("strategy", kind)
	switch kind.String() {
	case "synchronous":
		r.loads(numberNode("strategy", 1), nil)
	case "concurrent":
		r.loads(strategy.At("streams"), nil)
	case "throughput":
		r.uncapped(metric.Concurrency)
		r.uncapped(metric.Rate)
	case "poisson":
		r.word("arrivals", "strategy", "poisson")
		r.loads(nil, strategy.At("rate"))
	default:
		r.loads(nil, strategy.At("rate"))
	}
}

// guidellmCeilings are the streams to which the versions hold any run, unless told otherwise.
var guidellmCeilings = []float64{512, 10240}

// readGuideLLMCap takes the cap of the throughput profile for the load, since the user chose it. The
// throughput step of a sweep only finds the highest rate. It needs the totals to have been read.
func readGuideLLMCap(r *Run, profile, strategy *doc.Node, summary guidellmSummaries) {
	// unhindered is the share of the possible streams that a run with no cap gets in flight.
	const unhindered = 0.9
	if profile.At("kind", "type_").String() != "throughput" {
		return
	}
	chosen, resolved := profile.At("max_concurrency"), strategy.At("max_concurrency")
	peak := summary("request_concurrency").Get("max").Number()
	switch {
	case chosen != nil:
		r.load(metric.Concurrency, chosen)
	case resolved != nil && !slices.Contains(guidellmCeilings, resolved.Number()):
		r.load(metric.Concurrency, resolved)
	case resolved == nil && peak < unhindered*min(r.get(metric.Requests), guidellmCeilings[0]):
		// Early versions do not save a cap from the environment. Unknown, it can come from a name.
		r.find(metric.Concurrency).number = math.NaN()
	}
}

var syntheticLength = lazy.Compile(`\b(prompt_tokens|output_tokens)\\?["']?\s*[=:]\s*(\d+)`)

// readGuideLLMData gives the lengths of synthetic data, and otherwise names the data. A description
// is an object, or text in any of several notations.
func readGuideLLMData(r *Run, data *doc.Node) {
	// Text this long is the data itself.
	const tooLongForAName = 200
	if data.Is(doc.List) {
		data = data.Get("0")
	}
	lengths := data
	if !data.Is(doc.Object) {
		lengths = object()
		for _, length := range syntheticLength.FindAllStringSubmatch(data.String(), -1) {
			lengths.Items = append(lengths.Items, textNode(length[1], length[2]))
		}
	}
	r.setting(metric.Context, lengths.Get("prompt_tokens"))
	r.setting(metric.OutputLen, lengths.Get("output_tokens"))
	name := strings.Trim(cmp.Or(data.At("source", "path"), data).String(), `[]'"`)
	if !lengths.Has("prompt_tokens") && name != "" && len(name) < tooLongForAName {
		r.word("data", "data", name)
	}
}

func readGuideLLMTotals(r *Run, totals, duration *doc.Node) {
	r.counts(totals.Get("successful"), "errored", totals.Get("errored").Number())
	r.ownNumber(totals, "incomplete", unit.None)
	r.number(durationColumn, duration, unit.Second)
}

// guidellmSummaries gives a metric's statistics over the successful requests, by its key in the JSON.
type guidellmSummaries func(key string) *doc.Node

func (summary guidellmSummaries) mean(key string) float64 { return summary(key).Get("mean").Number() }

// readGuideLLMMetrics needs the totals to have been read.
func readGuideLLMMetrics(r *Run, summary guidellmSummaries) {
	latency := func(family, key string, u unit.Unit) {
		// What was not measured is written as zero.
		if summary.mean(key) > 0 || r.get(metric.Requests) == 0 {
			r.stats(family, summary(key), key, u)
		}
	}
	latency(metric.TTFT, "time_to_first_token_ms", unit.Millisecond)
	// time_per_output_token_ms has changed its meaning between versions; this has not.
	latency(metric.TPOT, "inter_token_latency_ms", unit.Millisecond)
	latency(metric.E2E, "request_latency", unit.Second)

	// Only the mean of a rate is the run's; its percentiles are of instants.
	rate := func(name, key string) { r.value(name, key+".mean", summary.mean(key), unit.None) }
	rate(metric.OutputTPS, "output_tokens_per_second")
	rate(metric.RPS, "requests_per_second")
	rate(metric.InFlight, "request_concurrency")
	r.lengths("token counts", summary.mean("prompt_token_count"), summary.mean("output_token_count"))
	readGuideLLMTotalRate(r, summary)
}

// readGuideLLMTotalRate mends the versions that count the prompt twice, which the other means give away.
func readGuideLLMTotalRate(r *Run, summary guidellmSummaries) {
	stated := summary.mean("tokens_per_second")
	promptRate := summary.mean("requests_per_second") * summary.mean("prompt_token_count")
	once := summary.mean("output_tokens_per_second") + promptRate
	twice := once + promptRate
	if math.Abs(stated-twice) < math.Abs(stated-once) {
		const formula = "output_tps + rps x prompt tokens, since the file counts prompts twice"
		r.derived(metric.TotalTPS, formula, once, unit.TokensPerS)
	} else {
		r.value(metric.TotalTPS, "tokens_per_second.mean", stated, unit.TokensPerS)
	}
}

// guidellmRequests leaves out the requests that lie wholly in the warm-up or the cool-down, as the
// tool's own statistics do.
func guidellmRequests(b *doc.Node) (log requestLog) {
	from, to := b.Get("start_time").Number(), b.Get("end_time").Number()
	for _, status := range []string{"successful", "errored"} {
		for n := range b.Get("requests", status).Children {
			started, ended := n.At("request_start_time", "request_end_time"), n.Get("request_end_time")
			if ended.Number() < from || started.Number() > to {
				continue
			}
			log = append(log, request{
				ttft:   n.Get("time_to_first_token_ms").Number(),
				tpot:   n.Get("inter_token_latency_ms").Number(),
				e2e:    milliseconds(n.Get("request_latency").Number(), unit.Second),
				input:  n.Get("prompt_tokens").Number(),
				output: n.Get("output_tokens").Number(),
				start:  n.At("request_start_time", "start_time").Number(),
				failed: status == "errored",
			})
		}
	}
	return log
}

const fromRawRequests = "statistics of the raw requests"

// readEarlyGuideLLM works out the figures of version 0.1, which saved only its raw requests.
func readEarlyGuideLLM(r *Run, b, args *doc.Node) {
	r.model(args.Get("model"))
	readGuideLLMStrategy(r, b)
	var log requestLog
	var lastEnd, tokens float64
	firstStart := math.Inf(1)
	for n := range b.Get("results").Children {
		q := earlyGuideLLMRequest(n)
		log = append(log, q)
		firstStart = min(firstStart, q.start)
		lastEnd = max(lastEnd, n.Get("end_time").Number())
		tokens += q.output
	}
	completed := float64(len(log))
	r.value(metric.Requests, "results", completed, unit.None)
	r.value(metric.Errors, "errors", float64(b.Get("errors").Len()), unit.Count)
	if len(log) == 0 {
		return
	}
	r.Requests = log.dataset()
	elapsed := lastEnd - firstStart
	r.derived(metric.OutputTPS, fromRawRequests, tokens/elapsed, unit.TokensPerS)
	r.derived(metric.RPS, fromRawRequests, completed/elapsed, unit.RequestsPerS)
	for _, family := range requestLatencies() {
		deriveLatency(r, family)
	}
}

func earlyGuideLLMRequest(n *doc.Node) request {
	q := unknownRequest()
	q.start = n.Get("start_time").Number()
	q.input = n.Get("prompt_token_count").Number()
	q.output = n.Get("output_token_count").Number()
	q.ttft = milliseconds(n.Get("first_token_time").Number(), unit.Second)
	q.e2e = milliseconds(n.Get("end_time").Number()-q.start, unit.Second)
	return q.withTPOT()
}

// deriveLatency sets the usual statistics of a latency from the run's requests.
func deriveLatency(r *Run, family string) {
	values := r.Requests.Column(family).Values(nil, model.Sequence(r.Requests.Rows))
	slices.Sort(values)
	r.derived(family+".mean", fromRawRequests, analysis.Mean.Of(values), unit.Millisecond)
	for _, p := range []float64{50, 90, 95, 99} {
		r.derived(family+".p"+unit.Exact(p), fromRawRequests, analysis.Quantile(values, p), unit.Millisecond)
	}
}
