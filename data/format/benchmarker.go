package format

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

var inferenceBenchmarker = format{
	name: "inference-benchmarker", tool: "inference-benchmarker",
	matches: func(n *doc.Node) bool { return n.Get("results", "0").Has("executor_type", "token_throughput_secs") },
	record: func(f *File, n *doc.Node) {
		f.Remark = "it holds only a warm-up"
		config := n.Get("config")
		for result := range n.Get("results").Children {
			if result.Get("id").String() == "warmup" {
				continue
			}
			r := f.newRun()
			r.model(config.At("model_name", "tokenizer"))
			r.date(n.Get("start_time"))
			r.setting(metric.Context, config.At("prompt_options.num_tokens"))
			r.setting(metric.OutputLen, config.At("decode_options.num_tokens"))
			// At a constant rate, max_vus is only a ceiling.
			if result.Get("executor_type").String() == "ConstantVUs" {
				r.loads(result.At("config.max_vus"), nil)
			} else {
				r.loads(nil, result.At("config.rate"))
			}
			r.numbers(result, metric.OutputTPS, "token_throughput_secs", metric.RPS, "request_rate", metric.Requests, "successful_requests", metric.Errors, "failed_requests")
			r.value("duration", "duration_ms", result.Get("duration_ms").Number()/1000, unit.Second)
			completed := result.Get("successful_requests").Number()
			r.lengths("totals / successful_requests", result.Get("total_tokens_sent").Number()/completed, result.Get("total_tokens").Number()/completed)
			// Its inter-token latency is an average for each request.
			for _, pair := range [][2]string{{metric.TTFT, "time_to_first_token_ms"}, {metric.TPOT, "inter_token_latency_ms"}, {metric.E2E, "e2e_latency_ms"}} {
				r.stats(pair[0], result.Get(pair[1]), pair[1], unit.Millisecond)
				for flat := range result.Children {
					if stat, ok := metric.Stat(strings.TrimPrefix(flat.Key, pair[1]+"_")); ok {
						r.number(pair[0]+"."+stat, flat, unit.Millisecond)
					}
				}
			}
			r.extras(config.Get("meta"), among())
		}
	},
}
