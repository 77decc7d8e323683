package metric

import (
	"cmp"
	"strings"
)

// spellings are all the ways in which people write one column. Each is a list with commas between
// lower-case items, of which an earlier one is the better claim to the name.
type spellings struct {
	column string
	// short names work wherever a column is named.
	short string
	// headers are the words of a header, without its unit and its statistic.
	headers string
	// lengths are headers of a token count that may have been configured or measured.
	lengths string
	// speeds are the sorted words of a speed's header, without those that any speed has. A vague
	// one does not say whether input tokens are counted.
	speeds, vagueSpeeds string
	// In a name, these stand before a number, before it with nothing between, and after it.
	before, glued, after string
}

// RepeatWords are those that stand before the number of a repeat, as the alternatives of a regular expression.
const RepeatWords = "run|rerun|rep|repeat|repetition|round|pass|trial|try|take|attempt|iter|iteration|seed"

var allSpellings = []spellings{
	{column: Model, headers: "model, model name, model id, llm, served model name, model path, checkpoint"},
	{
		column: Host,
		headers: "host, hostname, hardware, hw, machine, gpu, gpu type, gpu name, gpu model, accelerator, " +
			"device, instance type, instance, node, platform",
	},
	{
		column: System,
		headers: "system, engine, method, framework, stack, serving engine, inference engine, runtime, server, " +
			"backend, provider",
	},
	{column: Quant, headers: "quant, quantization, quantisation, precision, weight dtype"},
	{
		column:  GPUs,
		headers: "gpus, num gpus, gpu count, n gpus, ngpus, ngpu, number of gpus, num gpu",
		before:  "gpus, numgpus",
		after:   "gpu, gpus",
	},
	{
		column:  Cache,
		headers: "cache, cache mode, cache state, cache status, prefix cache, prompt cache, mode, state, phase",
	},
	{
		column: Context,
		short:  "ctx",
		headers: "context, ctx, context tokens, context len, context length, context size, ctx len, ctx tokens, " +
			"ctx size, random input len, max input length, max input len, max input tokens",
		lengths: "input len, input length, prompt len, prompt length, isl, in len, input tokens, prompt tokens, " +
			"num input tokens, num prompt tokens, input sequence length, prompt size",
		before: "isl, inputlen, input, itkns, context, ctx",
		glued:  "in, ip",
		after:  "context, ctx",
	},
	{
		column:  OutputLen,
		headers: "random output len",
		lengths: "output len, output length, osl, out len, gen len, output tokens, completion tokens, " +
			"gen tokens, num output tokens, output sequence length",
		before: "osl, outputlen, output, otkns, gen",
		glued:  "out, op",
	},
	{
		column: Concurrency,
		short:  "c, conc",
		headers: "concurrency, max concurrency, conc, c, concurrency level, num concurrency, concurrent, " +
			"concurrent requests, num concurrent requests, concurrent users, concurrent streams, parallel slots, " +
			"parallel, parallel requests, number of parallel requests, streams, num streams, users, num users, " +
			"clients, vus",
		before: "concurrency, numconcurrency, maxconcurrency, concurrent, concurrentrequests, concurrentusers, " +
			"conc, users, parallel, clients, streams",
		glued: "c",
		after: "c, conc, concurrent, concurrency, clients, client, users, user, usr, streams, stream",
	},
	{
		column: Rate,
		headers: "rate, request rate, req rate, offered rate, offered load, arrival rate, target rate, " +
			"requested rate",
		before: "requestrate, reqrate, rate, qps, rps",
		after:  "qps, rps",
	},
	{column: TTFT, headers: "ttft, time to first token, first token, first token time, ftl"},
	{column: TPOT, headers: "tpot, time per output token, time per token"},
	{column: ITL, headers: "itl, inter token, intertoken, tbt, time between tokens"},
	{
		column:  E2E,
		headers: "e2e, e2el, end to end, request latency, req latency, total latency, ttlt, latency, response time",
	},
	{
		column: OutputTPS,
		speeds: "output, aggregate output, agg output, output system, output total, out, gen, generation, " +
			"generated, completion, aggregate decode, aggregate generation",
		// The last is a speed with no other word at all.
		vagueSpeeds: "aggregate, agg, system, overall, wall,",
	},
	{column: TotalTPS, speeds: "input output, in out", vagueSpeeds: "total"},
	{
		column: UserTPS,
		speeds: "user, stream, output user, output stream, decode user, decode stream, request, req, " +
			"decode request, single stream",
	},
	{column: PrefillTPS, speeds: "prefill, pp, prompt, processing prompt, eval prompt"},
	{column: DecodeTPS, speeds: "decode, tg, decoding, eval"},
	{column: GoodputTPS, speeds: "goodput, goodput output"},
	{column: Attainment, headers: "attainment, slo attainment"},
	{
		column: KVUsage,
		headers: "kv usage, kv cache usage, kv util, kv utilization, kv cache util, kv cache utilization, kv, " +
			"gpu cache usage, peak kv usage",
	},
	{
		column: Errors,
		headers: `errors, failed, failures, num errors, n errors, error count, failed requests, num failed, errored,
			error request count`,
	},
	{column: Preemptions, headers: "preemptions, num preemptions, preempted"},
	{
		column: Requests,
		headers: "completed, completed requests, num completed, successful requests, requests, num requests, " +
			"n requests, request count, n, samples, num prompts, prompts, total requests",
		before: "numprompts, number, prompts",
		glued:  "np, req, n",
	},
	{
		column: InFlight,
		headers: "measured concurrency, mean concurrency, effective concurrency, actual concurrency, " +
			"observed concurrency",
	},
	{column: Repeat, before: strings.ReplaceAll(RepeatWords, "|", ",")},
	{column: TensorParallel, before: "tp"},
	{column: DataParallel, before: "dp"},
	{column: ExpertParallel, before: "ep"},
	{column: BatchSize, before: "batchsize, batch, bs"},
}

// weakSpellings give way to any of the above in the same table: a limit on the output says less
// than its length does, and interactivity is defined in more than one way.
var weakSpellings = []spellings{
	{
		column:  OutputLen,
		headers: "max output length, max output len, max output tokens, max new tokens, max tokens, tokens per request",
	},
	{column: UserTPS, headers: "interactivity"},
}

// Spelling is what some words stand for.
type Spelling struct {
	Column string
	// Rank decides between two headers for one column; the lower wins.
	Rank int
	// MayBeMeasured is set for a token count that is a setting only if its values look like one.
	MayBeMeasured bool
	// Vague is set for a speed that does not say whether input tokens are counted.
	Vague bool
}

// The first rank of the spellings that are second choices, and of those that come last.
const secondRank, weakRank = 20, 40

type spellingIndex struct {
	short, headers, speeds, before, glued, after map[string]Spelling
}

var spelled = func() spellingIndex {
	var index spellingIndex
	for _, s := range allSpellings {
		plain := Spelling{Column: s.column}
		addSpellings(&index.short, s.short, plain)
		addSpellings(&index.headers, s.headers, plain)
		addSpellings(&index.headers, s.lengths, Spelling{Column: s.column, Rank: secondRank, MayBeMeasured: true})
		addSpellings(&index.speeds, s.speeds, plain)
		addSpellings(&index.speeds, s.vagueSpeeds, Spelling{Column: s.column, Rank: secondRank, Vague: true})
		addSpellings(&index.before, s.before, plain)
		addSpellings(&index.glued, s.glued, plain)
		addSpellings(&index.after, s.after, plain)
	}
	for _, s := range weakSpellings {
		addSpellings(&index.headers, s.headers, Spelling{Column: s.column, Rank: weakRank})
	}
	return index
}()

func addSpellings(index *map[string]Spelling, list string, meaning Spelling) {
	if list == "" {
		return
	}
	if *index == nil {
		*index = map[string]Spelling{}
	}
	for words := range strings.SplitSeq(list, ",") {
		meaning.Rank++
		(*index)[strings.TrimSpace(words)] = meaning
	}
}

// Expand gives the column that a short name stands for, and any other name as it is.
func Expand(name string) string { return cmp.Or(spelled.short[name].Column, name) }

// HeaderNamed looks up the lower-case words of a header. The zero Spelling means none.
func HeaderNamed(words string) Spelling { return spelled.headers[words] }

// SpeedNamed looks up the sorted words that set one speed apart from the others.
func SpeedNamed(words string) Spelling { return spelled.speeds[words] }

var unspaced = strings.NewReplacer("-", "", "_", "", " ", "")

// Parallelism gives tp, dp, pp or ep for any usual name of its size, such as tensor_parallel_size.
// It gives nothing for any other name.
func Parallelism(name string) string {
	name = unspaced.Replace(strings.ToLower(name))
	name = strings.TrimSuffix(strings.TrimSuffix(name, "size"), "ism")
	for _, kind := range []struct{ short, long string }{
		{TensorParallel, "tensor"}, {DataParallel, "data"}, {PipelineParallel, "pipeline"}, {ExpertParallel, "expert"},
	} {
		if name == kind.short || name == kind.long+"parallel" {
			return kind.short
		}
	}
	return ""
}

// NamedBefore gives the column of the number that follows a word, as in conc_8, or nothing.
func NamedBefore(word string) string { return spelled.before[word].Column }

// NamedGlued is NamedBefore for words that are too short to count unless the number touches them.
func NamedGlued(word string) string { return spelled.glued[word].Column }

// NamedAfter gives the column of the number that a word follows, as in 8users, or nothing.
func NamedAfter(word string) string { return spelled.after[word].Column }
