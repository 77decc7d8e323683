package data

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
)

const fixtures = "../testdata/formats"

// toolFiles gives the runs of each file or folder under fixtures, as expect takes them.
var toolFiles = map[string][]string{
	"vllm-serve.json": {
		"model=acme/tiny-7b; host=L40S; system=vllm; concurrency=8; rate=max; output_tps=500; total_tps=2548; " +
			"ttft.p50=110; e2e.p99.9=2900; user_tps=80; requests=200; errors=0; mean_input_tokens=512; context=-; " +
			"date=2026-01-05 10:15:00",
	},
	"vllm-appended.json": {
		"rate=2; concurrency=max; errors=50; request_goodput=1.5",
		"rate=4; errors=200; requests=0; ttft.p99=-; tpot.p50=-; user_tps=-",
	},
	"vllm-throughput_in128_out256.json": {
		"total_tps=1920; output_tps=-; rps=5; context=128; output_len=256",
	},
	"vllm-latency.json": {
		"e2e.mean=1500; e2e.p99=1598; ttft.mean=-",
	},
	"vllm-console.log": {
		"tool=vllm; model=acme/tiny-7b; context=512; concurrency=16; rate=max; errors=2; output_tps=627.2; " +
			"total_tps=5644.8; ttft.mean=88.25",
	},
	"sglang-console.md": {
		"tool=sglang; rate=6; concurrency=max; measured_concurrency=3.25; e2e.p50=540; itl.max=77; errors=-",
	},
	"sglang.jsonl": {
		"model=acme/tiny-7b; rate=max; concurrency=4; measured_concurrency=3.8; context=1000; total_tps=2200; " +
			"gpus=4; output_tps_per_gpu=50; e2e.p99=1500",
		"rate=3; concurrency=max; context=-",
	},
	"llama-bench.json": {
		"model=tiny-8B-Q4_0; host=Acme GPU; quant=Q4_0; prefill_tps=900.5; decode_tps=-; concurrency=-; " +
			"flash_attn=1; stddev_ns=-",
		"decode_tps=45.25; prefill_tps=-; n_depth=4096",
		"total_tps=190; decode_tps=-; prefill_tps=-",
	},
	"llama-bench.csv": {
		"prefill_tps=900.5; context=512; flash_attn=1",
	},
	"llama-bench.md": {
		"host=Acme GPU; context=64; prefill_tps=2000.5; build_commit=0abc123",
		"decode_tps=150.25; n_depth=8192; output_len=32",
		"model=acme/tiny-GGUF; concurrency=4; decode_tps=100; output_tps=80; total_tps=240; n_kv_max=4096",
	},
	"llama-batched.jsonl": {
		"concurrency=2; context=100; decode_tps=100; output_tps=80",
	},
	"aiperf-0.8.json": {
		"model=acme/tiny-7b; concurrency=8; context=300; tpot.p50=9.5; itl.p50=19; output_tps=760; " +
			"requests=120; errors=5",
	},
	"aiperf-0.12.json": {
		"model=acme/tiny-7b; concurrency=24; context=2000; output_len=100; ttft.mean=50; errors=0",
	},
	"genai-perf.json": {
		"tool=genai-perf; concurrency=6; context=550; output_token_throughput_per_request=95; errors=-",
	},
	"tiny-openai-chat-concurrency12/profile_export_genai_perf.csv": {
		"tool=genai-perf; concurrency=12; ttft.p99=90; ttft.p90=-; e2e.mean=1200.5; output_tps=1010.25",
	},
	"analyze.csv": {
		"model=tiny; concurrency=2; context=200; ttft.p99=30.5; tpot.p99=7; output_tps=280; rps=2.5",
	},
	"aiperf-requests.jsonl": {
		"ttft=31; tpot=8; errors=0; start=0",
		"ttft=-; errors=1; start=2",
	},
	"guidellm-0.4.json": {
		"rate=2; concurrency=max; measured_concurrency=4.1; context=300; e2e.p99.9=3500; tpot.mean=19.5; " +
			"output_tps=200; total_tps=800; errors=2",
	},
	"guidellm-0.2.yaml": {
		"model=acme/tiny-7b; concurrency=1; e2e.mean=2000; ttft.mean=-; total_tps=150",
	},
	"guidellm-0.1.json": {
		"rate=0.5; requests=2; ttft.mean=300; tpot.mean=170; output_tps=5.5",
	},
	"guidellm-0.3.csv": {
		"model=acme/tiny-7b; rate=8; ttft.p50=6.5; ttft.p75=7; ttft.p99=10; output_tps=640",
	},
	"guidellm-0.4.csv": {
		"model=acme/tiny-7b; concurrency=16; e2e.mean=1250; ttft.p95=9; output_tps=640; errors=3",
	},
	"inference-perf": {
		"model=acme/tiny-7b; system=vllm; concurrency=16; rate=max; ttft.p50=50; ttft.p99.9=250; tpot.p90=11; " +
			"itl.p90=30; output_tps=910; errors=4",
	},
	"llm-d-0.1.yaml": {
		"model=acme/tiny-7b; rate=5; ttft.p99.9=750; itl.mean=20; output_tps=420; requests=90; errors=10",
	},
	"llm-d-0.2.yaml": {
		"concurrency=32; tpot.mean=21; itl.mean=-; output_tps=1400",
	},
	"llmperf": {
		"concurrency=5; context=550; ttft.p99=700; output_tps=100; rps=0.5; tpot.mean=-; itl.mean=-; " +
			"user_tps=-",
	},
	"llmperf-console.txt": {
		"model=acme/tiny-7b; concurrency=-; ttft.p99=750; e2e.mean=4500; output_tps=310.5; rps=2; errors=2",
	},
	"trtllm-console.log": {
		"model=acme/tiny-7b; quant=-; gpus=2; kv_cache_percentage=85; output_tps=1000; total_tps=4000; " +
			"ttft.mean=65; ttft.p99=120; ttft.max=140; e2e.p50=1540; measured_concurrency=15.5",
		"version=0.15.0; gpus=-; output_tps=250; total_tps=-; requests=50",
	},
	"aiperf-console.log": {
		"tool=genai-perf; model=acme/tiny-7b; concurrency=12; e2e.mean=2000.5; e2e.p99=3100.25; output_tps=600; rps=6",
		"tool=aiperf; model=acme/tiny-7b; concurrency=16; ttft.mean=45.5; ttft.p99=-; tpot.p99=11; output_tps=1400",
	},
	"sglang-one-batch.jsonl": {
		"batch_size=8; context=300; output_tps=400; decode_tps=500; total_tps=1600; e2e=2000; " +
			"ttft.max=400; acc_length=-",
		"batch_size=16; output_tps=640; decode_tps=-",
	},
	"sglang-static-batch.jsonl": {
		"batch_size=4; prefill_tps=2000; decode_tps=200; output_tps=136",
		"output_len=1; decode_tps=-",
	},
	"sglang-offline.jsonl": {
		"requests=60; output_tps=500; total_tps=2000; e2e=-",
	},
	"llama-sweep.jsonl": {
		"n_depth=768; prefill_tps=640; decode_tps=32",
	},
	"llama-benchy.json": {
		"phase=context; prefill_tps=5000",
		"concurrency=4; n_depth=2000; decode_tps=100; user_tps=26; date=2026-01-05 10:15:00",
		"n_depth=9000; failure=no request gave a result",
	},
	"aiperf-sweep.csv": {
		"rate=3; context=700; e2e.p90=990",
		"rate=6; failure=no trial gave a result",
	},
	"evalscope-console.log": {
		"model=acme/tiny-7b; concurrency=6; output_tps=300; ttft.p99=450; errors=3",
	},
	"locust": {
		"tool=locust; requests=180; errors=20; rps=3.6; e2e.p95=2300",
	},
	"guidellm-0.3.txt":     {"tool=guidellm; concurrency=1; output_tps=50", "concurrency=max", "rate=4.25"},
	"guidellm-0.4.txt":     {"concurrency=1; output_tps=50", "concurrency=16; ttft.p95=310.5"},
	"vllm-throughput.log":  {"model=acme/tiny-7b; context=128; total_tps=4800; output_tps=3200"},
	"vllm-latency.log":     {"batch_size=8; e2e.mean=1250; requests=30"},
	"sglang-one-batch.log": {"batch_size=4; decode_tps=400; total_tps=2000"},
	"llama-cli.log":        {"model=tiny-Q4_0; decode_tps=40"},
	"mlx.log":              {"prefill_tps=152.5; decode_tps=48.25"},
	"ab.txt":               {"concurrency=10; rps=4; errors=0; e2e.mean=2500"},
	"hey.txt": {
		"tool=hey; concurrency=8; requests=180; errors=20; rps=3.6; e2e.p95=3000",
	},
	"k6-console.txt": {
		"tool=k6; rate=4; concurrency=-; requests=216; errors=24; rps=3.6; e2e.p95=3000; e2e.max=62000; " +
			"ttft.p95=320; ttft.min=0.9; output_tps=360",
		"concurrency=8; rate=-; errors=0; rps=3.9; e2e.p95=2600",
	},
	"locust-console.log": {
		"tool=locust; concurrency=8; requests=180; errors=20; rps=3.6; e2e.mean=2000; e2e.p95=2300; ttft.p99=380",
	},
	"k6.json": {
		"tool=k6; concurrency=8; rps=3.6; e2e.p95=3000; ttft.p95=320; output_tps=360",
	},
	"llama-server.json": {
		"model=tiny-1B-Q4_0; prefill_tps=800; decode_tps=50; date=2026-01-05 10:15:00",
	},
	"genai-bench": {
		"model=acme/tiny-7b; host=H200; system=SGLang; gpus=2; context=100; output_len=200; ttft.p99=300; " +
			"output_tps=350",
	},
	"evalscope-1.6": {
		"model=acme/tiny-7b; concurrency=10; rate=max; output_tps=830; ttft.mean=125; ttft.p99=400; " +
			"e2e.p99=1900; tpot.mean=-; tpot.p99=-",
	},
	"evalscope-1.10.json": {
		"concurrency=20; output_tps=1500; ttft.mean=210; e2e.mean=2250; requests=100",
	},
	"inference-benchmarker.json": {
		"system=tgi; context=200; concurrency=128; rate=max; ttft.mean=400",
		"rate=2; concurrency=max; rps=1.9; tpot.p90=16; itl.p90=-",
	},
	"trtllm_conc64.json": {
		"concurrency=64; measured_concurrency=63.5; quant=-; e2e.mean=3100; ttft.p95=330; ttft.max=500; " +
			"user_tps=90; kv_cache_percentage=90",
	},
	"agg_tiny_8k1k.json": {
		"host=b200; gpus=4; context=8192; output_len=1024; output_tps=1600; total_tps=4000; ttft.p99=1250; " +
			"user_tps=50; std_intvty=-",
		"gpus=8; output_tps=2400; output_tps_per_gpu=300; total_tps=8000",
	},
	"mlperf": {
		"model=tiny-7b; host=box-1; scenario=Interactive; rate=10; output_tps=2850.5; ttft.mean=150; " +
			"tpot.p99.9=45; tpot.max=60; valid=INVALID",
	},
}

func loadFixture(t *testing.T, name string) *model.Dataset {
	t.Helper()
	return loadOne(t, filepath.Join(fixtures, name))
}

// expectWithheld fails if a dataset could ever show one of some texts.
func expectWithheld(t *testing.T, d *model.Dataset, texts ...string) {
	t.Helper()
	shown := everything(d)
	for _, text := range texts {
		if strings.Contains(shown, text) {
			t.Errorf("%q was kept:\n%s", text, shown)
		}
	}
}

// onlyRows narrows a dataset, for a test that is about some of its rows.
func onlyRows(d *model.Dataset, rows ...int32) *model.Dataset { return d.Draft().Take(rows).Freeze() }

func TestEachToolsFileGivesItsRunsAndNoSecrets(t *testing.T) {
	for name, rows := range toolFiles {
		t.Run(name, func(t *testing.T) {
			d := loadFixture(t, name)
			expect(t, d, rows...)
			expectWithheld(t, d, "do-not-show", "private answer")
		})
	}
}

func TestARunKeepsItsRequestsButNotTheirText(t *testing.T) {
	detailed := loadFixture(t, "vllm-detailed.json")
	expect(t, detailed.Requests(0),
		"ttft=100; e2e=160; tpot=30; start=0",
		"ttft=300; e2e=340; tpot=10; start=0.5",
		"ttft=-; e2e=-; errors=1")
	expectWithheld(t, detailed, "private answer")
}

func TestAFileOfRequestsJoinsItsRunOrOpensAlone(t *testing.T) {
	expect(t, loadFixture(t, "llmperf").Requests(0), "ttft=500; tpot=20", "ttft=-; errors=1")
	alone := loadFixture(t, "llmperf/tiny_550_150_individual_responses.json")
	if alone.Kind() != model.Requests {
		t.Errorf("kind %s, want requests", alone.Kind())
	}
}

func TestOnlyARunInWhichNothingCompletedIsVoid(t *testing.T) {
	study := analysis.NewStudy(loadFixture(t, "vllm-appended.json"))
	if study.Void(0) || !study.Void(1) {
		t.Errorf("void is %v with some failures, and %v with nothing else", study.Void(0), study.Void(1))
	}
}

func TestAnInvalidRunFailsAnyObjective(t *testing.T) {
	study := analysis.NewStudy(loadFixture(t, "mlperf"))
	verdict := study.Judge(analysis.Objective{MaxErrors: 100}, 0).Verdict
	if verdict != analysis.Fail {
		t.Errorf("an INVALID run has the verdict %d", verdict)
	}
}

func TestATokenCountThatItsRecountBeliesGetsACaveat(t *testing.T) {
	if !loadFixture(t, "sglang-console.md").Column("caveat").Has(0) {
		t.Error("9,000 tokens against a recount of 4,000 raised no doubt")
	}
}

func TestAToolsFileThatWasCutOffSaysSo(t *testing.T) {
	expectNote(t, loadFixture(t, "llama-bench.json"), "llama-bench.json", "ends in the middle")
}

func TestTheBuiltInDatasetsHoldTheirPublishedFigures(t *testing.T) {
	datasets, err := open(t, session.Options{})
	must(t, err)
	for i, want := range []struct {
		rows    int
		samples map[int32]string
	}{
		{rows: 79, samples: map[int32]string{
			9: "evidence_id=M30; output_tps=513.8; ttft.p95=1774; kv_usage=3.7; user_tps=90.8",
		}},
		{rows: 9, samples: map[int32]string{
			1: "system=Frozen EXL; cache=cached; kv_dtype=Quant8; prompt_tokens=253952",
		}},
		{rows: 4, samples: map[int32]string{
			0: "system=native_mps_100; rate=12; attainment=86.96; tpot.p99=15.51; goodput_tps=2627.58; requests=1440",
		}},
		{rows: 36, samples: map[int32]string{
			0: "context=1024; output_len=8192; osl=8180.5; output_tps=121.83; user_tps=130.81; " +
				"e2e.p95=70351.43; rps=0.01",
		}},
		{rows: 41, samples: map[int32]string{
			1:  "system=LLM-42; rate=12; determinism=2; ttft.p90=52.5; date=2026.01",
			40: "study=AXLearn; rate=-; ttft=80; context=1800",
		}},
	} {
		d := datasets[i]
		t.Run(d.Name(), func(t *testing.T) {
			if d.Rows() != want.rows || len(d.Notes()) > 0 {
				t.Fatalf("%d rows (want %d), notes %v", d.Rows(), want.rows, d.Notes())
			}
			if d.About().Credit == "" || d.Opening() == nil {
				t.Errorf("credit %q, opening %v", d.About().Credit, d.Opening())
			}
			for row, values := range want.samples {
				expect(t, onlyRows(d, row), values)
			}
		})
	}
}

func TestWhatAToolPrintsOrSumsUpAddsNoRunToThoseItSaves(t *testing.T) {
	fixture := func(name string) string {
		text, err := os.ReadFile(filepath.Join(fixtures, name))
		must(t, err)
		return string(text)
	}
	for tool, files := range map[string]map[string]string{
		"evalscope": {
			"benchmark.log": fixture("evalscope-console.log"),
			"parallel_6_number_63/benchmark_summary.json": `{"Test Duration (s)": 20.0012, "Concurrency": 6,
				"Request Rate (req/s)": -1, "Success Requests": 60, "Failed Requests": 3, "Avg Latency (s)": 2.0031,
				"Avg TTFT (ms)": 218.0, "Avg TPOT (ms)": 18.0, "Output Throughput (tok/s)": 299.9982}`,
		},
		"aiperf": {
			"concurrency_8/profile_export_aiperf.json":        fixture("aiperf-0.8.json"),
			"sweep_aggregate/profile_export_aiperf_sweep.csv": fixture("aiperf-sweep.csv"),
		},
	} {
		dir := t.TempDir()
		for name, text := range files {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		expect(t, loadOne(t, dir), "tool="+tool)
	}
}
