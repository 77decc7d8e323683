package format

import (
	"testing"

	"github.com/sweepscope/sweepscope/model/metric"
)

const (
	opening = "==== Serving Benchmark Result ====\n"
	closing = "==================================\n"
)

func TestVLLMsPrintedResultTakesItsSettingsFromTheLog(t *testing.T) {
	f := readFixture(t, "vllm-console.log")
	expectRuns(t, f, `@format=vllm-console; @tool=vllm; @line=5; model=acme/tiny-7b; context=512; output_len=64
		concurrency=16; rate=max; requests=98; errors=2; duration=10
		output_tps=627.2; total_tps=5644.8; ttft.mean=88.25; itl.p99=31`)
	expectNoSecret(t, f)
}

func TestSGLangsPrintedResult(t *testing.T) {
	f := readFixture(t, "sglang-console.md")
	expectRuns(t, f, `@format=sglang-console; @tool=sglang; section=Router on; rate=6; concurrency=max
		measured_concurrency=3.25; output_tps=180; total_output_tokens=9000; e2e.p50=540; itl.max=77; errors=-`)
	expectCells(t, f.Runs[0], "a doubt about the recount", isProvenance, metric.Caveat)
}

func TestSettingsServeOnlyTheNextResult(t *testing.T) {
	const result = opening + "Successful requests: 5\n" + closing
	log := "Maximum request concurrency: 4\n" + result + result +
		opening + "Successful requests: 5\nFailed requests: 1\nRequest rate configured (RPS): 2.00\n" + closing
	expectRuns(t, readAs(t, "run.log", log),
		"@line=2; concurrency=4; rate=-",
		"@line=5; concurrency=-; rate=-",
		"@line=8; concurrency=max; rate=2; errors=1")
}

func TestALabelThatEndsAnotherKeepsItsOwnMeaning(t *testing.T) {
	log := opening + `Peak output token throughput (tok/s): 900
		Output token throughput (tok/s): 500
		Successful requests: 5
		Peak concurrent requests: 7
		Maximum request concurrency: 4
	` + closing
	expectRuns(t, readAs(t, "run.log", log), `max_output_tokens_per_s=900; output_tps=500
		max_concurrent_requests=7; concurrency=4; measured_concurrency=-`)
}

func TestAResultWithoutItsClosingRule(t *testing.T) {
	const start = opening + "Successful requests: 5\n"
	cut := readAs(t, "run.log", start+"Mean TTFT (ms): 1")
	expectRuns(t, cut)
	expectWarning(t, cut, 1, "ends in the middle of a result")

	expectRuns(t, readAs(t, "run.log", start+"P99 ITL (ms): 31\n"), "itl.p99=31")
	expectRuns(t, readAs(t, "run.log", start+start+closing), "@line=1", "@line=3")
	prose := start + "That was slow.\n## Second try\nIt gave\nMean TTFT (ms): 9\n" + start + closing
	expectRuns(t, readAs(t, "notes.md", prose), "ttft.mean=-; section=-", "section=Second try")
}

func TestAResultPastedIntoATableOrAStringIsRead(t *testing.T) {
	log := opening + `| Successful requests: 5 |
		"Total input tokens: 50",
		Request throughput (req/s): 2
		Request goodput (req/s): 1.5
		Input token throughput (tok/s): 20
		Accept length: 2.5
		P99.9 E2EL (ms): 700
		Mean TPOT (ms): 8
		Mean TPOT (ms): 9
	` + closing
	expectRuns(t, readAs(t, "run.log", log), `requests=5; mean_input_tokens=10; rps=2; request_goodput=1.5
		input_throughput=20; accept_length=2.5; e2e.p99.9=700; tpot.mean=8`)
}

func TestALogsCommandsGiveTheSettingsThatTheRunUsed(t *testing.T) {
	const result = opening + "Successful requests: 5\n" + closing
	log := "vllm serve acme/m --tensor-parallel-size 2 --enforce-eager --api-key sk-abc123\n" +
		"WARNING try --max-model-len 99\n" +
		"vllm bench serve --dataset-name random --random-input-len 300 --max-concurrency 4\n" + result +
		"vllm bench serve --dataset-name sharegpt --random-input-len 1024\n" + result +
		"vllm serve acme/m --tp 4\nvllm serve acme/m --tp 8\n" + result
	expectRuns(t, readAs(t, "run.log", log),
		"tp=2; enforce_eager=true; context=300; concurrency=4; max_model_len=-; api_key=-",
		"tp=2; dataset_name=sharegpt; context=-; concurrency=-",
		"tp=-; enforce_eager=-")
}

func TestAPrintedResultThatIsCutOffIsLeftOut(t *testing.T) {
	for _, log := range []string{
		"Results for token benchmark for m queried with the openai api.\nttft_s\n    p50 = 0.2\n",
		"= PERFORMANCE OVERVIEW\n=====\nRequest Throughput (req/sec): 3\n",
		"NVIDIA AIPerf | LLM Metrics\n┃ Metric ┃ avg ┃\n│ Request Latency (ms) │ 5 │\n",
	} {
		f := readAs(t, "run.log", log)
		expectRuns(t, f)
		expectWarning(t, f, 1, "in the middle of a result")
	}
}

func TestPrintedArgumentsGiveWhatACommandWould(t *testing.T) {
	expectRuns(t, readAs(t, "run.log", `Namespace(model='org/m', dataset_name='sharegpt', sharegpt_output_len=64,`+
		` num_prompts=10, extra=Extra(model='other'), max_concurrency=4)
============ Serving Benchmark Result ============
Successful requests: 10
Output token throughput (tok/s): 90.00
==================================================
`), "model=org/m; output_len=64; concurrency=4; errors=0")
}
