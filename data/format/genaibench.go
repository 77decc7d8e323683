package format

import (
	"math"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// genaiBenchMetadata is the file that describes the runs of its folder.
const genaiBenchMetadata = "experiment_metadata.json"

var genaiBench = format{
	name: "genai-bench", tool: "genai-bench", tellingKeys: []string{"aggregated_metrics"},
	habits:  habits{folders: 1, companions: []companion{{genaiBenchMetadata, folderSettings}}},
	matches: isGenAIBench, record: readGenAIBench,
}

func isGenAIBench(n *doc.Node) bool {
	return n.Get("aggregated_metrics").Has("stats") || n.Has("aggregated_metrics", "individual_request_metrics")
}

func readGenAIBench(f *File, n *doc.Node) {
	r := f.newRun()
	experiment := f.Neighbour(genaiBenchMetadata)
	r.model(experiment.At("api_model_name", "model"))
	r.setting(metric.System, experiment.Get("server_engine"))
	r.setting(metric.Host, experiment.Get("server_gpu_type"))
	r.setting(metric.GPUs, experiment.Get("server_gpu_count"))

	all := n.Get("aggregated_metrics")
	r.loads(all.Get("num_concurrency"), nil)
	r.settings(all, "scenario", "batch_size")
	readGenAIBenchScenario(r, all.Get("scenario").String())
	r.number(metric.OutputTPS, all.Get("mean_output_throughput_tokens_per_s"), unit.TokensPerS)
	r.number(metric.TotalTPS, all.Get("mean_total_tokens_throughput_tokens_per_s"), unit.TokensPerS)
	r.number(metric.RPS, all.Get("requests_per_second"), unit.RequestsPerS)
	r.number(metric.Requests, all.Get("num_completed_requests"), unit.None)
	r.number(metric.Errors, all.Get("num_error_requests"), unit.Count)
	r.number(durationColumn, all.Get("run_duration"), unit.Second)

	timeUnit := statedUnit(n.Get("_time_unit"), unit.Second)
	readGenAIBenchStats(r, all.Get("stats"), timeUnit)
	r.Requests = genaiBenchRequests(n.Get("individual_request_metrics"), timeUnit).dataset()
}

// A scenario is D(in,out), with fixed lengths, or N(in,deviation)/(out,deviation).
var (
	fixedScenario  = lazy.Compile(`^D\((\d+), ?(\d+)\)$`)
	normalScenario = lazy.Compile(`^N\((\d+), ?\d+\)/\((\d+), ?\d+\)$`)
)

func readGenAIBenchScenario(r *Run, scenario string) {
	lengths := fixedScenario.FindStringSubmatch(scenario)
	if lengths == nil {
		lengths = normalScenario.FindStringSubmatch(scenario)
	}
	if lengths != nil {
		r.setting(metric.Context, new(textNode("scenario", lengths[1])))
		r.setting(metric.OutputLen, new(textNode("scenario", lengths[2])))
	}
}

func readGenAIBenchStats(r *Run, stats *doc.Node, timeUnit unit.Unit) {
	r.latency(metric.TTFT, stats, "ttft", timeUnit)
	r.latency(metric.TPOT, stats, "tpot", timeUnit)
	r.latency(metric.E2E, stats, "e2e_latency", timeUnit)
	const medianSpeed = "output_inference_speed.p50"
	speed := stats.At(medianSpeed)
	if speed != nil {
		r.value(metric.UserTPS, medianSpeed, speed.Number(), unit.TokensPerS)
	}
	mean := func(key string) float64 { return stats.Get(key, "mean").Number() }
	r.lengths("token counts", mean("num_input_tokens"), mean("num_output_tokens"))
}

func genaiBenchRequests(requests *doc.Node, timeUnit unit.Unit) (log requestLog) {
	for n := range requests.Children {
		log = append(log, request{
			ttft:   milliseconds(n.Get("ttft").Number(), timeUnit),
			tpot:   milliseconds(n.Get("tpot").Number(), timeUnit),
			e2e:    milliseconds(n.Get("e2e_latency").Number(), timeUnit),
			input:  n.Get("num_input_tokens").Number(),
			output: n.Get("num_output_tokens").Number(),
			start:  math.NaN(),
			failed: n.At("error_code") != nil,
		})
	}
	return log
}
