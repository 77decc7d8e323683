package format

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	servingBanner = "Serving Benchmark Result"
	// longestBlock is more lines than any version prints.
	longestBlock = 120
)

var servingConsole = format{name: "serving-console", marks: []string{servingBanner}, lines: readConsole}

// consoleKeys gives the JSON key for the ending of each label, so that any prefix is passed over.
// A label that ends another comes after it.
var consoleKeys = [][2]string{
	{"successful requests", "completed"}, {"failed requests", "failed"}, {"benchmark duration (s)", "duration"},
	{"request concurrency", "max_concurrency"}, {"reqeuest concurrency", "max_concurrency"}, {"concurrency", "concurrency"},
	{"traffic request rate", "request_rate"}, {"request rate configured (rps)", "request_rate"}, {"backend", "backend"},
	{"total input tokens", "total_input_tokens"}, {"total generated tokens", "total_output_tokens"},
	{"total generated tokens (retokenized)", "total_output_tokens_retokenized"}, {"request throughput (req/s)", "request_throughput"},
	{"request goodput (req/s)", "request_goodput"}, {"peak output token throughput (tok/s)", "max_output_tokens_per_s"},
	{"output token throughput (tok/s)", "output_throughput"}, {"total token throughput (tok/s)", "total_token_throughput"},
	{"input token throughput (tok/s)", "input_throughput"}, {"peak concurrent requests", "max_concurrent_requests"}, {"accept length", "accept_length"},
}

var (
	consoleLatency = regexp.MustCompile(`(mean|median|min|max|std|p[\d.]+) (ttft|tpot|itl|e2el|e2e latency) \(ms\)$`)
	// Only these arguments are read from a Namespace line; the others include keys and headers.
	namespaceArgument = regexp.MustCompile(`[( ](model|num_prompts|dataset_name|random_input_len|random_output_len|random_range_ratio|request_rate|max_concurrency)='?([^,')]*)`)
	markdownHeading   = regexp.MustCompile(`^#{2,6} +([^:=]+(?:[:=].*)?)$`)
)

// consoleField reads a line of "label: value" as the member that the tool's JSON would have.
func consoleField(line string) (doc.Node, bool) {
	at := strings.LastIndexByte(line, ':')
	if at < 0 || len(line) > 400 {
		return doc.Node{}, false
	}
	label, value := strings.ToLower(strings.TrimSpace(line[:at])), strings.Trim(line[at+1:], " \t|\",`")
	if parts := consoleLatency.FindStringSubmatch(label); parts != nil {
		return textNode(parts[1]+"_"+strings.ReplaceAll(parts[2], " ", "_")+"_ms", value), true
	}
	for _, known := range consoleKeys {
		if strings.HasSuffix(label, known[0]) {
			return textNode(known[1], value), true
		}
	}
	return doc.Node{}, false
}

func readConsole(f *File, lines []string) {
	before, heading := &doc.Node{Kind: doc.Object}, ""
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.Contains(line, servingBanner) && strings.Contains(line, "=="):
			f.line = i + 1
			i += readBlock(f, lines[i+1:min(len(lines), i+1+longestBlock)], before, heading)
			before = &doc.Node{Kind: doc.Object}
		case strings.Contains(line, "Namespace(") && strings.Contains(line, "num_prompts="):
			before = &doc.Node{Kind: doc.Object}
			for _, argument := range namespaceArgument.FindAllStringSubmatch(line, -1) {
				before.Items = append(before.Items, textNode(argument[1], argument[2]))
			}
		case strings.Contains(line, "request rate:") || strings.Contains(line, "request concurrency:"):
			if field, ok := consoleField(line); ok {
				before.Items = append(before.Items, field)
			}
		case markdownHeading.MatchString(line):
			heading = strings.Clone(strings.Trim(line, "#* "))
		}
	}
}

// readBlock reads the lines after a banner, and gives how many belong to it.
func readBlock(f *File, lines []string, before *doc.Node, heading string) (used int) {
	n, closed, strays := &doc.Node{Kind: doc.Object}, false, 0
	for ; used < len(lines) && !closed && strays < 3 && !strings.Contains(lines[used], servingBanner); used++ {
		field, ok := consoleField(lines[used])
		switch closed = strings.Contains(lines[used], strings.Repeat("=", 20)); {
		case ok && !n.Has(field.Key):
			n.Items, strays = append(n.Items, field), 0
		case !closed && !strings.Contains(lines[used], "--") && !strings.Contains(lines[used], ":") && strings.TrimSpace(lines[used]) != "":
			strays++
		}
	}
	switch {
	case math.IsNaN(cmp.Or(n.At("completed"), n.At("output_throughput"), n.At("request_throughput")).Number()):
		// A template, with xxx in place of its numbers.
	case !closed && used == len(lines) && !n.Has("p99_itl_ms"):
		f.warn(f.line, "the file ends in the middle of a result, which is left out")
	default:
		n.Items = append(before.Items, n.Items...)
		consoleRun(f.newRun(), n, heading)
	}
	return used - strays
}

func consoleRun(r *Run, n *doc.Node, heading string) {
	r.Format, r.Tool = "vllm-console", "vllm"
	if n.Has("backend") || n.Has("total_output_tokens_retokenized") {
		r.Format, r.Tool = "sglang-console", "sglang"
		r.settings(n, "backend")
		checkRetokenized(r, n)
	}
	r.model(n.Get("model"))
	readWorkload(r, n)
	for _, load := range [][2]string{{metric.Concurrency, "max_concurrency"}, {metric.Rate, "request_rate"}} {
		// The builds that count failures print a limit only if there is one.
		if r.load(load[0], n.Get(load[1])); !n.Has(load[1]) && n.Has("failed") {
			r.value(load[0], "", model.Uncapped, unit.None)
		}
	}
	failed := n.Get("failed").Number()
	if math.IsNaN(failed) {
		failed = n.Get("num_prompts").Number() - n.Get("completed").Number()
	}
	r.counts(n.Get("completed"), "failed", failed)
	r.numbers(n, metric.TotalTPS, "total_token_throughput", metric.InFlight, "concurrency", "max_concurrent_requests", "max_concurrent_requests", "accept_length", "accept_length")
	r.number("request_goodput", n.Get("request_goodput"), unit.RequestsPerS)
	r.number("input_throughput", n.Get("input_throughput"), unit.TokensPerS)
	r.number("max_output_tokens_per_s", n.Get("max_output_tokens_per_s"), unit.TokensPerS)
	readServing(r, n)
	if heading != "" {
		r.word(metric.Section, "the heading above", heading)
	}
}
