package format

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/lazy"
)

const (
	trtllmBanner = "= PERFORMANCE OVERVIEW"
	// trtllmReach is how many lines before its banner a result's settings may stand.
	trtllmReach = 60
)

// trtllmConsole is what trtllm-bench prints.
var trtllmConsole = format{
	name: "trtllm-console", tool: trtllmBench.tool, marks: []string{trtllmBanner}, lines: readTRTLLMConsole,
}

// trtllmLabels gives the place in the report's JSON of each printed figure or setting.
var trtllmLabels = map[string]string{
	"Model":                  "engine.model",
	"TensorRT-LLM Version":   "engine.version",
	"TensorRT LLM Version":   "engine.version",
	"Dtype":                  "engine.dtype",
	"KV Cache Dtype":         "engine.kv_cache_dtype",
	"Quantization":           "engine.quantization",
	"TP Size":                "world_info.tp_size",
	"PP Size":                "world_info.pp_size",
	"EP Size":                "world_info.ep_size",
	"Max Runtime Batch Size": "world_info.max_batch_size",
	"Max Runtime Tokens":     "world_info.max_num_tokens",
	"KV Memory Percentage":   "world_info.kv_cache_percentage",

	"Number of requests":            "request_info.num_requests",
	"Number of concurrent requests": "request_info.avg_num_concurrent_requests",
	"Average Input Length":          "request_info.avg_input_length",
	"Average Output Length":         "request_info.avg_output_length",

	// Early builds print one token throughput, which counts the output only.
	"Token Throughput":           "performance.system_output_throughput_tok_s",
	"Total Output Throughput":    "performance.system_output_throughput_tok_s",
	"Total Token Throughput":     "performance.system_total_throughput_tok_s",
	"Request Throughput":         "performance.request_throughput_req_s",
	"Per GPU Output Throughput":  "performance.output_throughput_per_gpu_tok_s",
	"Per User Output Throughput": "performance.output_throughput_per_user_tok_s",
	"Total Latency":              "performance.total_latency_ms",
	"Average request latency":    "performance.avg_request_latency_ms",

	"Average time-to-first-token":   "streaming_metrics.avg_ttft_ms",
	"Average time-per-output-token": "streaming_metrics.avg_tpot_ms",
	"Per User Output Speed":         "streaming_metrics.token_output_speed_tok_s",
}

var trtllmBreakdowns = map[string]string{
	"[Latency]": "performance.request_latency_percentiles_ms",
	"[TTFT]":    "streaming_metrics.ttft_percentiles",
	"[TPOT]":    "streaming_metrics.tpot_percentiles",
}

// trtllmAside matches the units and remarks after a label.
var trtllmAside = lazy.Compile(` [(\[].*`)

func readTRTLLMConsole(f *File, lines []string) {
	start := 0
	for i, line := range lines {
		if !strings.Contains(line, trtllmBanner) {
			continue
		}
		f.line = i + 1
		end := trtllmEnd(lines, i)
		report := object()
		for _, printed := range lines[max(start, i-trtllmReach):end] {
			addTRTLLMLine(report, strings.TrimSpace(printed))
		}
		start = end
		if !hasValue(report.Get("performance", "total_latency_ms")) {
			f.warn(f.line, cutOffResult)
			continue
		}
		readTRTLLM(f, report)
	}
}

// trtllmEnd finds the rule or the banner that follows a result's figures.
func trtllmEnd(lines []string, banner int) int {
	end := min(banner+2, len(lines))
	for end < min(len(lines), banner+longestBlock) && !strings.HasPrefix(strings.TrimSpace(lines[end]), "=") {
		end++
	}
	return end
}

func addTRTLLMLine(report *doc.Node, line string) {
	label, value, found := strings.Cut(line, ":")
	if !found {
		return
	}
	place := trtllmLabels[trtllmAside.ReplaceAllString(label, "")]
	if family, stat, _ := strings.Cut(label, " "); trtllmBreakdowns[family] != "" {
		place = trtllmBreakdowns[family] + "." + strings.ToLower(strings.TrimSpace(stat))
	}
	if place != "" {
		setAt(report, place, strings.TrimSuffix(value, "%"))
	}
}

// setAt sets some text at a dotted path, and makes the objects on the way.
func setAt(node *doc.Node, path, text string) {
	key, rest, isNested := strings.Cut(path, ".")
	child := node.Get(key)
	switch {
	case !isNested && child != nil:
		*child = textNode(key, text)
	case !isNested:
		node.Items = append(node.Items, textNode(key, text))
	case child == nil:
		node.Items = append(node.Items, doc.Node{Key: key, Kind: doc.Object})
		setAt(&node.Items[len(node.Items)-1], rest, text)
	default:
		setAt(child, rest, text)
	}
}
