// Package metric is the vocabulary that every reader maps onto: column names, their units,
// which direction is better, and what they mean.
package metric

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model/unit"
)

// Role says what a column is for.
type Role string

// A dimension was configured, a metric was measured, and provenance only identifies a run.
const (
	Dimension  Role = "dimension"
	Measure    Role = "metric"
	Provenance Role = "provenance"
)

// Phrase is the role as it stands in a sentence.
func (r Role) Phrase() string {
	if r == Provenance {
		return string(r)
	}
	return "a " + string(r)
}

// Direction says whether more or less of a metric is better. Its value is the sign of "better".
type Direction int8

// The directions.
const (
	Lower   Direction = -1
	Neither Direction = 0
	Higher  Direction = 1
)

// Beats reports whether a is strictly better than b.
func (d Direction) Beats(a, b float64) bool {
	return d == Higher && a > b || d == Lower && a < b
}

// Definition describes one column of the vocabulary.
type Definition struct {
	Name    string
	Label   string
	Role    Role
	Unit    unit.Unit
	Better  Direction
	Meaning string
	// Text is set for columns that hold words even when they look like numbers.
	Text bool
}

// Names of the columns that the analyses rely on.
const (
	Model       = "model"
	Host        = "host"
	System      = "system"
	Context     = "context"
	OutputLen   = "output_len"
	Concurrency = "concurrency"
	Rate        = "rate"
	Cache       = "cache"
	GPUs        = "gpus"
	Quant       = "quant"
	Input       = "input"
	Tool        = "tool"
	Workload    = "workload"
	Folder      = "folder"
	Variant     = "variant"
	Section     = "section"
	Source      = "source"
	Date        = "date"
	Valid       = "valid"
	Caveat      = "caveat"
	Repeat      = "repeat"
	TTFT        = "ttft"
	TPOT        = "tpot"
	ITL         = "itl"
	E2E         = "e2e"
	OutputTPS   = "output_tps"
	TotalTPS    = "total_tps"
	UserTPS     = "user_tps"
	PrefillTPS  = "prefill_tps"
	DecodeTPS   = "decode_tps"
	GoodputTPS  = "goodput_tps"
	RPS         = "rps"
	Attainment  = "attainment"
	KVUsage     = "kv_usage"
	Errors      = "errors"
	Preemptions = "preemptions"
	Cost        = "cost_per_mtok"
	Requests    = "requests"
	InFlight    = "measured_concurrency"
	// These are common settings outside the vocabulary, which names are read into.
	TensorParallel   = "tp"
	DataParallel     = "dp"
	PipelineParallel = "pp"
	ExpertParallel   = "ep"
	BatchSize        = "batch_size"
	// Batch is requests sent all at once, where their number is what was swept.
	Batch = "batch"
	// Price is that of a GPU-hour, in any currency.
	Price = "price"
	// Failure says why a run gave no result. It is missing for every other run.
	Failure = "failure"
	// ModelName is the model in a run's path, where its file calls it something else.
	ModelName = "model_name"
	// BaseModel and ModelQuant are a model's name without its quantisation, and that quantisation.
	BaseModel  = "base_model"
	ModelQuant = "model_quant"
	// PerGPU is the suffix of a throughput divided by the GPU count.
	PerGPU = "_per_gpu"
)

func words(name string, role Role, meaning string) Definition {
	return Definition{Name: name, Label: name, Role: role, Meaning: meaning, Text: true}
}

func setting(name string, u unit.Unit, meaning string) Definition {
	return Definition{Name: name, Label: name, Role: Dimension, Unit: u, Meaning: meaning}
}

func measure(name, label string, u unit.Unit, better Direction, meaning string) Definition {
	return Definition{Name: name, Label: label, Role: Measure, Unit: u, Better: better, Meaning: meaning}
}

// Vocabulary lists the known columns in the order in which they are shown.
var Vocabulary = []Definition{
	words(Input, Dimension, "which PATH the run came from"),
	words(Model, Dimension, "what was served"),
	words(Host, Dimension, "the machine or GPU"),
	words(System, Dimension, "engine, stack or method"),
	words(Quant, Dimension, "quantisation of the weights"),
	setting(GPUs, unit.None, "number of GPUs"),
	setting(Context, unit.Tokens, "prompt tokens, as configured"),
	setting(OutputLen, unit.Tokens, "output tokens, as configured"),
	words(Cache, Dimension, "whether the prompt was cold or cached"),
	words(Tool, Dimension, "the benchmark tool"),
	setting(Concurrency, unit.None, "configured streams; max when uncapped"),
	setting(Rate, unit.RequestsPerS, "offered requests a second; max when unlimited"),
	measure(OutputTPS, "output", unit.TokensPerS, Higher, "output tokens of all streams over wall time"),
	measure(UserTPS, "per-stream", unit.TokensPerS, Higher, "one stream's decode speed"),
	measure(TTFT, "TTFT", unit.Millisecond, Lower, "time to first token"),
	measure(TPOT, "TPOT", unit.Millisecond, Lower, "per request: decode time over output tokens less one"),
	measure(ITL, "ITL", unit.Millisecond, Lower, "gap between streamed pieces"),
	measure(E2E, "end-to-end", unit.Millisecond, Lower, "time for the whole request"),
	measure(TotalTPS, "total", unit.TokensPerS, Higher, "input and output tokens over wall time"),
	measure(DecodeTPS, "decode", unit.TokensPerS, Higher, "speed of the decode phase alone"),
	measure(PrefillTPS, "prefill", unit.TokensPerS, Higher, "speed of the prefill phase alone"),
	measure(GoodputTPS, "goodput", unit.TokensPerS, Higher, "output that met the run's own latency targets"),
	measure(OutputTPS+PerGPU, "output per GPU", unit.TokensPerS, Higher, "output throughput for each GPU"),
	measure(TotalTPS+PerGPU, "total per GPU", unit.TokensPerS, Higher, "input and output throughput for each GPU"),
	measure(RPS, "completed", unit.RequestsPerS, Higher, "requests completed a second"),
	measure(Attainment, "attainment", unit.Percent, Higher, "share of requests within the run's own targets"),
	measure(KVUsage, "KV usage", unit.Percent, Lower, "share of the KV cache in use"),
	measure(Errors, "errors", unit.Count, Lower, "requests that failed"),
	measure(Preemptions, "preemptions", unit.Count, Lower, "requests evicted to free KV cache"),
	measure(Cost, "cost/Mtok", unit.None, Lower, "price times GPUs, per million output tokens"),
	measure(Requests, "requests", unit.None, Neither, "requests completed: the sample size"),
	measure(InFlight, "streams in flight", unit.None, Neither, "observed mean of streams in flight"),
	words(Date, Provenance, "when the run was made"),
	words(Source, Provenance, "the file that holds the run"),
}

// Takes reports whether the column can be given in a unit. Any column can be given in none.
func (d Definition) Takes(u unit.Unit) bool {
	return u == unit.None || u.Kind == d.Unit.Kind || u.Kind == unit.Counted && d.Unit == unit.None
}

var rankByName = func() map[string]int {
	ranks := map[string]int{}
	for i, d := range Vocabulary {
		ranks[d.Name] = i
	}
	return ranks
}()

// definitions has the vocabulary by name, with the usual statistics, which readers ask for in every run.
var definitions = func() map[string]Definition {
	byName := map[string]Definition{}
	for _, d := range Vocabulary {
		byName[d.Name] = d
	}
	for _, family := range Latencies() {
		for stat := range strings.FieldsSeq("mean std min max p50 p90 p95 p99") {
			byName[Join(family, stat)] = byName[family].with(stat)
		}
	}
	return byName
}()

// with gives the definition of one statistic of a latency.
func (d Definition) with(stat string) Definition {
	d.Name = Join(d.Name, stat)
	d.Label += " " + stat
	d.Meaning += ", " + stat
	return d
}

// Lookup finds a column of the vocabulary by its exact name.
func Lookup(name string) (Definition, bool) {
	if d, ok := definitions[name]; ok {
		return d, true
	}
	if family, stat := Split(name); stat != "" {
		return definitions[family].with(stat), true
	}
	return Definition{}, false
}

// Order gives a key that sorts columns for display: dimensions, the load, metrics, provenance.
// Within a latency the mean comes first, then rising percentiles.
func Order(name string, role Role) float64 {
	family, stat := Split(name)
	rank, known := rankByName[family]
	if !known || Vocabulary[rank].Role != role {
		switch role {
		case Dimension:
			return float64(rankByName[Tool]) - 0.5
		case Measure:
			return float64(rankByName[Date]) - 0.75
		default:
			return float64(rankByName[Date]) - 0.5
		}
	}
	within := 0.0
	if p, ok := Percentile(name); ok {
		within = 0.1 + p/200
	} else if stat == "std" {
		within = 0.9
	}
	return float64(rank) + within
}

// IsThroughput reports whether a metric adds up over streams, so that a sweep of it has a knee.
func IsThroughput(name string) bool {
	return slices.Contains([]string{OutputTPS, TotalTPS, GoodputTPS, DecodeTPS, RPS}, strings.TrimSuffix(name, PerGPU))
}

// IsPerformance reports whether a name is a speed or a latency of the vocabulary: what makes a
// table a benchmark result.
func IsPerformance(name string) bool {
	d, ok := Lookup(name)
	return ok && d.Role == Measure && (d.Unit.Kind == unit.Time || d.Unit.Kind == unit.TokenRate || name == RPS)
}

// CostOf is the price of a million output tokens, from that of a GPU-hour. It is NaN where any of
// the three is missing, or not above zero.
func CostOf(price, gpus, outputTPS float64) float64 {
	const secondsPerHour, million = 3600, 1e6
	if !(price > 0 && gpus > 0 && outputTPS > 0) {
		return math.NaN()
	}
	return price * gpus / (outputTPS * secondsPerHour) * million
}
