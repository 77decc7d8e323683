package scrape

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/metric"
)

func read(t *testing.T, page string) (all []live.Reading) {
	t.Helper()
	samples, err := parsePage([]byte(page))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range replicasOn(samples, time.Time{}) {
		all = append(all, r.readings...)
	}
	return all
}

// brief words a reading, with a dash for what is missing.
func brief(r live.Reading) string {
	text := fmt.Sprintf("%s %q streams %v=%v+%v kv %v out %v",
		r.Engine, r.Model, r.Streams, r.Running, r.Waiting, r.KVUsage, r.Output)
	if r.OutputComesLate {
		text += " late"
	}
	text += fmt.Sprintf(" lengths %v/%v hits %v", r.PromptLength.Mean(), r.OutputLength.Mean(), r.CacheHits.Mean())
	for _, family := range metric.Latencies() {
		if h, isThere := r.Latencies[family]; isThere {
			text += fmt.Sprintf(" %s %v", family, h.Mean())
		}
	}
	return strings.ReplaceAll(text, "NaN", "-")
}

var enginePages = []struct{ name, page, want string }{
	{"vLLM sums its data-parallel ranks, but not their KV usage", `
vllm:num_requests_running{engine="0",model_name="m"} 3
vllm:num_requests_running{engine="1",model_name="m"} 3
vllm:num_requests_waiting{engine="0",model_name="m"} 2
vllm:num_requests_waiting{engine="1",model_name="m"} 0
vllm:num_requests_waiting_by_reason{engine="0",model_name="m",reason="capacity"} 2
vllm:kv_cache_usage_perc{engine="0",model_name="m"} 0.6
vllm:kv_cache_usage_perc{engine="1",model_name="m"} 0.7
vllm:generation_tokens_total{engine="0",model_name="m"} 1e3
vllm:generation_tokens_total{engine="1",model_name="m"} 500
vllm:generation_tokens_created{engine="1",model_name="m"} 1.7e9
vllm:request_prompt_tokens_sum{engine="0",model_name="m"} 4000
vllm:request_prompt_tokens_count{engine="0",model_name="m"} 4
vllm:request_generation_tokens_sum{engine="0",model_name="m"} 400
vllm:request_generation_tokens_count{engine="0",model_name="m"} 4
vllm:prefix_cache_hits_total{engine="0",model_name="m"} 25
vllm:prefix_cache_queries_total{engine="0",model_name="m"} 100
vllm:inter_token_latency_seconds_sum{engine="0",model_name="m"} 2
vllm:inter_token_latency_seconds_count{engine="0",model_name="m"} 100
vllm:time_per_output_token_seconds_sum{engine="0",model_name="m"} 9
vllm:time_per_output_token_seconds_count{engine="0",model_name="m"} 100
vllm:request_time_per_output_token_seconds_sum{engine="0",model_name="m"} 0.1
vllm:request_time_per_output_token_seconds_count{engine="0",model_name="m"} 4`,
		`vllm "m" streams 8=6+2 kv 70 out 1500 lengths 1000/100 hits 0.25 tpot 25 itl 20`},
	{"old vLLM swaps requests out, and calls its ITL a time per output token", `
vllm:num_requests_running{model_name="m"} 1
vllm:num_requests_waiting{model_name="m"} 0
vllm:num_requests_swapped{model_name="m"} 4
vllm:gpu_cache_usage_perc{model_name="m"} 0.25
vllm:time_per_output_token_seconds_sum{model_name="m"} 3
vllm:time_per_output_token_seconds_count{model_name="m"} 100`,
		`vllm "m" streams 5=1+4 kv 25 out - lengths -/- hits - itl 30`},
	{"two models, and Ray's replicas", `
ray_vllm:num_requests_running{model_name="b",ReplicaId="r1"} 1
ray_vllm:num_requests_running{model_name="a",ReplicaId="r1"} 2
ray_vllm_num_requests_running{model_name="a",ReplicaId="r2"} 4
ray_vllm_num_requests_waiting{model_name="a",ReplicaId="r2"} 1`,
		`vllm "a" streams -=2+- kv - out - lengths -/- hits -
vllm "b" streams -=1+- kv - out - lengths -/- hits -
vllm "a" streams 5=4+1 kv - out - lengths -/- hits -`},
	{"SGLang repeats each data-parallel rank for its tensor ranks", `
# TYPE sglang:num_running_reqs gauge
sglang_num_running_reqs{model_name="m",dp_rank="0",tp_rank="0",moe_ep_rank="0"} 5
sglang_num_running_reqs{model_name="m",dp_rank="0",tp_rank="1",moe_ep_rank="1"} 5
sglang_num_running_reqs{model_name="m",dp_rank="1",tp_rank="2",moe_ep_rank="2"} 4
sglang_num_running_reqs{model_name="m",dp_rank="1",tp_rank="3",moe_ep_rank="3"} 4
sglang_num_queue_reqs{model_name="m",priority=""} 3
sglang_num_queue_reqs{model_name="m",priority="1"} 1
sglang_num_queue_reqs{model_name="m",priority="2"} 2
sglang_token_usage{model_name="m",tp_rank="0"} 0.5
sglang_token_usage{model_name="m",tp_rank="1"} 0.5
sglang_realtime_tokens_total{model_name="m",mode="decode",tp_rank="0"} 700
sglang_realtime_tokens_total{model_name="m",mode="decode",tp_rank="1"} 700
sglang_realtime_tokens_total{model_name="m",mode="prefill_compute",tp_rank="0"} 9000
sglang_generation_tokens_total{model_name="m"} 600
sglang_prompt_tokens_total{model_name="m"} 8000
sglang_num_requests_total{model_name="m"} 4
sglang_cache_hit_rate{model_name="m"} 0
sglang_cached_tokens_total{model_name="m",cache_source="device"} 3000
sglang_cached_tokens_total{model_name="m",cache_source="host"} 1000`,
		`sglang "m" streams 12=9+3 kv 50 out 700 lengths 2000/150 hits 0.5`},
	{"the first SGLang", `
sglang:num_running_reqs{name="m"} 2
sglang:num_queue_reqs{name="m",priority="1"} 1
sglang:num_queue_reqs{name="m",priority="2"} 0
sglang:generation_tokens_total{name="m"} 600
sglang:func_latency_seconds_count{name="generate_request"} 7`,
		`sglang "m" streams 3=2+1 kv - out 600 late lengths -/- hits -`},
	{"TensorRT-LLM has a true TPOT", `
trtllm_num_requests_running{model_name="m",engine_type="pytorch"} 7
trtllm_num_requests_waiting{model_name="m",engine_type="pytorch"} 1
trtllm_kv_cache_utilization{model_name="m",engine_type="pytorch"} 0.125
trtllm_generation_tokens_total{model_name="m",engine_type="pytorch"} 900
trtllm_prompt_tokens_total{model_name="m",engine_type="pytorch"} 3000
trtllm_request_success_total{model_name="m",engine_type="pytorch",finished_reason="stop"} 2
trtllm_request_success_total{model_name="m",engine_type="pytorch",finished_reason="length"} 1
trtllm_time_per_output_token_seconds_sum{model_name="m",engine_type="pytorch"} 0.06
trtllm_time_per_output_token_seconds_count{model_name="m",engine_type="pytorch"} 3`,
		`trtllm "m" streams 8=7+1 kv 12.5 out 900 late lengths 1000/300 hits - tpot 20`},
	{"early TensorRT-LLM has no prefix and no load", `
time_per_output_token_seconds_sum{model_name="m",engine_type="pytorch"} 0.06
time_per_output_token_seconds_count{model_name="m",engine_type="pytorch"} 3`,
		`trtllm "m" streams -=-+- kv - out - lengths -/- hits - tpot 20`},
	{"NIM has no prefix either", `
num_requests_running{model_name="m"} 1
num_requests_waiting{model_name="m"} 0
gpu_cache_usage_perc{model_name="m"} 0.5
generation_tokens_total{model_name="m"} 174
time_per_output_token_seconds_sum{model_name="m"} 1
time_per_output_token_seconds_count{model_name="m"} 100`,
		`nim "m" streams 1=1+0 kv 50 out 174 lengths -/- hits - itl 10`},
	{"TGI's time per token and its queue time are neither TPOT nor TTFT", `
tgi_batch_current_size 6
tgi_queue_size 2
tgi_request_generated_tokens_sum 500
tgi_request_generated_tokens_count 5
tgi_request_input_length_sum 7000
tgi_request_input_length_count 7
tgi_request_mean_time_per_token_duration_count 5
tgi_request_queue_duration_count 5
tgi_request_duration_sum 10
tgi_request_duration_count 5`,
		`tgi "" streams 8=6+2 kv - out 500 late lengths 1000/100 hits - e2e 2000`},
	{"llama.cpp's prompt tokens leave out the cached ones", `
llamacpp:requests_processing 4
llamacpp:requests_deferred 2
llamacpp:tokens_predicted_total 50
llamacpp:predicted_tokens_seconds 657.9
llamacpp:prompt_tokens_total 100
llamacpp:prompt_tokens_cached_total 300`,
		`llama.cpp "" streams 6=4+2 kv - out 50 late lengths -/- hits 0.75`},
	{"Dynamo's active requests include those that wait", `
dynamo_frontend_active_requests{model="m"} 10
dynamo_frontend_inflight_requests{model="m"} 10
dynamo_frontend_stage_requests{stage="route"} 1
dynamo_frontend_stage_requests{stage="dispatch"} 2
dynamo_frontend_output_tokens_total{model="m"} 40`,
		`dynamo "m" streams 10=7+3 kv - out 40 lengths -/- hits -`},
	{"Dynamo's stages belong to none of several models", `
dynamo_frontend_inflight_requests{model="a"} 10
dynamo_frontend_queued_requests{model="a"} 4
dynamo_frontend_inflight_requests{model="b"} 2
dynamo_frontend_stage_requests{stage="route"} 5`,
		`dynamo "a" streams 10=6+4 kv - out - lengths -/- hits -
dynamo "b" streams 2=-+- kv - out - lengths -/- hits -`},
	{"a repeated TYPE and series, a BOM, CRLF, and no last newline",
		"\uFEFF# TYPE tgi_queue_size gauge\r\ntgi_queue_size 2\r\n# TYPE tgi_queue_size gauge\r\ntgi_queue_size 2\r\n" +
			"tgi_batch_current_size 1 1700000000000",
		`tgi "" streams 3=1+2 kv - out - lengths -/- hits -`},
	{"what is no count is missing", "tgi_queue_size NaN\ntgi_batch_current_size -1\ntgi_request_success 3",
		`tgi "" streams -=-+- kv - out - lengths -/- hits -`},
	{"another program's bare names", "num_requests_running 3\ngo_goroutines 9", ""},
}

func TestEachEnginesPage(t *testing.T) {
	for _, c := range enginePages {
		var got []string
		for _, r := range read(t, c.page) {
			got = append(got, brief(r))
		}
		if strings.Join(got, "\n") != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, strings.Join(got, "\n"), c.want)
		}
	}
}

func TestTheRequestsThatEndedIncludeThoseThatFailed(t *testing.T) {
	for _, page := range []string{
		"tgi_request_success 7\ntgi_request_failure{err=\"a\"} 3",
		"trtllm_request_success_total 7\ntrtllm_request_error_total{http_code=\"500\"} 3",
		"request_success_total{model_name=\"m\"} 7\nrequest_failure_total{model_name=\"m\"} 3",
		"vllm:request_success_total{finished_reason=\"stop\"} 7\n" +
			"vllm:request_success_total{finished_reason=\"error\"} 3",
		"dynamo_frontend_requests_total{status=\"success\"} 7\ndynamo_frontend_requests_total{status=\"error\"} 3",
	} {
		if r := read(t, page+"\nprocess_start_time_seconds 5")[0]; r.Ended != 10 || r.Failed != 3 || r.Started != 5 {
			t.Errorf("%s: %v of %v, since %v", r.Engine, r.Failed, r.Ended, r.Started)
		}
	}
}

func TestBucketsAreReadByTheirBoundsInAnyOrder(t *testing.T) {
	h := read(t, `
vllm:time_to_first_token_seconds_sum{engine="0"} 30
vllm:time_to_first_token_seconds_bucket{engine="0",le="+Inf"} 10
vllm:time_to_first_token_seconds_bucket{engine="0",le="10.0"} 10
vllm:time_to_first_token_seconds_bucket{engine="0",le="2.5"} 9
vllm:time_to_first_token_seconds_bucket{engine="0",le="1.0"} 0
vllm:time_to_first_token_seconds_count{engine="0"} 10
vllm:time_to_first_token_seconds_bucket{engine="1",le="1"} 10
vllm:time_to_first_token_seconds_bucket{engine="1",le="2.5"} 10
vllm:time_to_first_token_seconds_bucket{engine="1",le="5"} 10
vllm:time_to_first_token_seconds_bucket{engine="1",le="10"} 10
vllm:time_to_first_token_seconds_count{engine="1"} 10`)[0].Latencies[metric.TTFT]
	// Of 20 requests, 10 took up to 1 s, 9 up to 2.5 s, and one up to 10 s. Only one rank has the bound of 5 s.
	got := fmt.Sprint(h.Percentile(50), h.Percentile(95), h.Percentile(99))
	if got != "{0 1000} {1000 2500} {2500 10000}" {
		t.Error(got)
	}
}

func TestAFaultInAPageNamesItsLineAndQuotesNothing(t *testing.T) {
	_, err := parsePage([]byte("# HELP a\na 1\nb \x1b[2J\n"))
	if err == nil || err.Error() != "line 3 is not in Prometheus' text format" {
		t.Error(err)
	}
}

func TestPrometheusIsAskedForEveryNameThatIsRead(t *testing.T) {
	pattern := regexp.MustCompile("^(?:" + namePattern() + ")$")
	for _, e := range engines {
		for _, name := range e.metrics() {
			withColon := strings.Replace(e.prefixes[0], "m_", "m:", 1)
			if strings.HasPrefix(e.name, "dynamo") {
				withColon = e.prefixes[0]
			}
			if !pattern.MatchString(e.prefixes[0]+name) || !pattern.MatchString(withColon+name) {
				t.Errorf("%s%s is not asked for", e.prefixes[0], name)
			}
		}
	}
	if pattern.MatchString("http_requests_total") {
		t.Error("other programs' names are asked for")
	}
}

func FuzzPage(f *testing.F) {
	for _, c := range enginePages {
		f.Add(c.page, c.page)
	}
	f.Add("tgi_queue_size 1e308\ntgi_batch_current_size 1e308", "")
	f.Fuzz(func(t *testing.T, first, second string) {
		track := live.NewTrack(time.Minute)
		for i, page := range []string{first, second} {
			// A page that cannot be parsed has no samples.
			samples, _ := parsePage([]byte(page))
			for _, r := range replicasOn(samples, time.Unix(int64(i), 0)) {
				track.Add(r.readings[0])
			}
		}
		for _, m := range track.Trail() {
			p95 := m.Value("ttft.p95")
			if m.Streams < 0 || math.IsInf(m.Streams, 0) || m.OutputRate < 0 || p95.Low > p95.High {
				t.Errorf("%v streams, %v tok/s, p95 %v", m.Streams, m.OutputRate, p95)
			}
		}
	})
}
