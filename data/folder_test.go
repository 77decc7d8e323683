package data

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
)

// run writes a vLLM result whose figures follow from its throughput.
func run(concurrency int, throughput float64, more ...string) string {
	members := []string{
		`"model_id": "m", "tokenizer_id": "m", "num_prompts": 100, "completed": 100, "request_rate": "inf"`,
		`"total_input_tokens": 102400, "total_output_tokens": 10000`,
		fmt.Sprintf(`"max_concurrency": %d, "output_throughput": %v`, concurrency, throughput),
		fmt.Sprintf(`"mean_ttft_ms": %v`, throughput/7),
	}
	return "{" + strings.Join(append(members, more...), ", ") + "}"
}

// block writes vLLM's console block around some lines.
func block(lines ...string) string {
	return "=== Serving Benchmark Result ===\n" + strings.Join(lines, "\n") + "\n" + strings.Repeat("=", 50)
}

func TestARunSavedSeveralTimesCountsOnce(t *testing.T) {
	first, second := run(4, 700.126, `"run_number": 0`), run(4, 700.128, `"run_number": 1`)
	summary := ",model_id,tokenizer_id,num_prompts,completed,max_concurrency,request_rate,output_throughput," +
		fmt.Sprintf("mean_ttft_ms\n0,m,m,100,100,4,inf,700.126,%v\n", 700.126/7)
	log := block("Successful requests: 100", "Output token throughput (tok/s): 700.13", "Mean TTFT (ms): 100.02")
	d := loadOne(t, tree(t,
		"BENCH--max_concurrency=4/run=0.json", first,
		"BENCH--max_concurrency=4/run=1.json", second,
		"BENCH--max_concurrency=4/summary.json", "["+first+","+second+"]",
		"summary.csv", summary,
		"logs/bench.log", log))
	expect(t, d, "output_tps=700.126; repeat=0", "output_tps=700.128; repeat=1")
	if count := seriesCount(d); count != 1 {
		t.Errorf("%d series, want 1", count)
	}
}

func TestPathsGiveDimensions(t *testing.T) {
	d := loadOne(t, tree(t,
		"2xH100/sglang_tp2/kv=fp8/in1024_out128_gpus_2.json", run(1, 10),
		"a100/gpus_16_ctx_8_gen_8.json", run(1, 20)))
	expect(t, d,
		"host=h100; gpus=2; system=sglang; tp=2; kv=fp8; context=1024; output_len=128",
		"host=a100; gpus=16; context=-; output_len=-")
	if origin := d.Column("host").Origin(); origin != model.FromPath {
		t.Errorf("host has the origin %q", origin)
	}
}

// sweep writes runs that are given as "path concurrency", each with a throughput of its own.
func sweep(t *testing.T, runs ...string) string {
	t.Helper()
	var files []string
	for i, one := range runs {
		path, streams, _ := strings.Cut(one, " ")
		concurrency, err := strconv.Atoi(streams)
		must(t, err)
		files = append(files, path, run(concurrency, float64(100+i)))
	}
	return tree(t, files...)
}

func TestExperimentsStayApartAndSweepsTogether(t *testing.T) {
	longer := run(1, 2, `"total_input_tokens": 819200`)
	slow, fast := run(1, 1, `"request_rate": 2`), run(4, 2, `"request_rate": 8`)
	for _, c := range []struct {
		name   string
		series int
		root   string
	}{
		{"two folders", 2, sweep(t, "base/c1.json 1", "base/c2.json 2", "tuned/c1.json 1", "tuned/c2.json 2")},
		{"a folder for each load", 1, sweep(t, "r_1/x.json 1", "r_8/x.json 8", "r_16/x.json 16")},
		{"a time for each load", 1, sweep(t, "0105_1200/x.json 1", "0105_1210/x.json 8")},
		{"two dated sweeps", 2, sweep(t, "0105/a.json 1", "0105/b.json 2", "0106/a.json 1", "0106/b.json 2")},
		{"named, unlike loads", 2, sweep(t, "base/x.json 1", "tuned/x.json 8")},
		{"numbered repeats", 1, sweep(t, "run_1/x.json 1", "run_2/x.json 1")},
		{"repeats in one folder", 1, sweep(t, "result1.json 1", "result2.json 1")},
		{"named files", 2, sweep(t, "eager.json 1", "graphs.json 1")},
		{"other lengths", 2, tree(t, "a.json", run(1, 1), "b.json", longer)},
		{"rate set from the load", 1, tree(t, "a.json", slow, "b.json", fast)},
	} {
		if count := seriesCount(loadOne(t, c.root)); count != c.series {
			t.Errorf("%s: %d series, want %d", c.name, count, c.series)
		}
	}
}

func TestKindsOfResultThatShareNoMetricGetTabs(t *testing.T) {
	datasets := loadAll(t, tree(t, "a.json", run(1, 5), "mine.csv", "concurrency,output_tok_s\n2,9\n",
		"llama.json", `[{"build_commit": "x", "n_prompt": 0, "n_gen": 8, "avg_ts": 3}]`))
	if len(datasets) != 2 {
		t.Fatalf("%d datasets, want 2", len(datasets))
	}
	expect(t, datasets[0], "tool=vllm; source=a.json; output_tps=5", "tool=-; source=mine.csv; output_tps=9")
	expect(t, datasets[1], "decode_tps=3")
}

func TestEveryFileIsAccountedFor(t *testing.T) {
	root := tree(t,
		"good.json", run(1, 5),
		"broken.json", `{"a": nope}`,
		"slo.yaml", "ttft_ms: 200\n",
		"notes.txt", "hello, world\n",
		".git/x.json", run(2, 6),
		"w.safetensors", "\x00",
		"prompts.json", `[`+strings.Repeat(`{"text": "how many tokens per second"},`, 9000))
	link := func(target, name string) error { return os.Symlink(target, filepath.Join(root, name)) }
	err := errors.Join(link(root, "loop"), link("good.json", "again.json"), link("nowhere", "dangling.json"))
	if err != nil {
		t.Skip("no symbolic links:", err)
	}
	d := loadOne(t, root)
	expect(t, d, "source=good.json")
	expectNote(t, d, "broken.json", "line 1", "not valid JSON")
	outcomes := map[model.Use]int{}
	for _, report := range d.Files() {
		outcomes[report.Use]++
	}
	if outcomes[model.UsedForRuns] != 1 || outcomes[model.Unreadable] != 1 || outcomes[model.Skipped] != 8 {
		t.Errorf("outcomes %v of %v", outcomes, d.Files())
	}
	_, err = open(t, session.Options{Strict: true}, root)
	if err == nil || !strings.Contains(err.Error(), "broken.json") {
		t.Errorf("strict gave %v", err)
	}
}

func TestAResultAtTheEndOfALongLogIsFound(t *testing.T) {
	busy := strings.Repeat("INFO the engine is busy\n", 100_000)
	log := busy + block("Successful requests: 9", "Mean TTFT (ms): 4.50")
	expect(t, loadOne(t, tree(t, "bench.log", log)), "ttft.mean=4.5")
}

func TestUnknownUnitsNeverJoinKnownOnes(t *testing.T) {
	d := loadOne(t, tree(t, "a.csv", "c,ttft_p95\n1,0.5\n", "b.csv", "c,ttft_p95_s\n2,0.5\n"))
	expect(t, d, "ttft.p95=-; ttft.p95_no_unit=0.5", "ttft.p95=500; ttft.p95_no_unit=-")
}

func TestLabels(t *testing.T) {
	root := tree(t, "h100/a.json", run(1, 5), "h100/b.json", run(1, 6, `"model_id": "other"`))
	datasets, err := tryCorrected(t, root, "label host=lab", "label model=x", "label gpus=2")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, datasets[0], "host=lab; model=m; output_tps_per_gpu=2.5", "host=lab; model=other")
	expectNote(t, datasets[0], "several values of model")
}

func TestResultsInAWriteUpTakeAllTheirHeadings(t *testing.T) {
	result := func(speed string) string {
		return "```\n" + block("Successful requests: 100", "Output token throughput (tok/s): "+speed) + "\n```\n"
	}
	d := loadText(t, "notes.md", "## 8 concurrent requests\n--max-concurrency=8\n"+
		"### <a name=\"a\"></a>Round robin\n"+result("300.5")+
		"### Prefix hash\n"+result("350.5")+"## 64 concurrent requests\n### Round robin\n"+result("900.5"))
	expect(t, d, "concurrency=8; section=Round robin", "concurrency=8; section=Prefix hash",
		"concurrency=64; section=Round robin")
}

func TestACommandThatSetsNoLoadSendsItsRequestsAtOnce(t *testing.T) {
	logged := func(options string, count int) string {
		speed := fmt.Sprint("Output token throughput (tok/s): ", 9*count)
		result := block(fmt.Sprint("Successful requests: ", count), speed)
		return fmt.Sprintf("$ vllm bench serve --num-prompts %d%s\n%s\n", count, options, result)
	}
	expect(t, loadText(t, "a.log", logged("", 10)+logged("", 50)), "batch=10", "batch=50")
	for _, options := range []string{" --max-concurrency $C", " \\\n  ${MORE}"} {
		expect(t, loadText(t, "a.log", logged(options, 10)+logged(options, 50)), "batch=-; rate=-", "batch=-")
	}
}

func TestPathsMayNameModelsWhereNoColumnDoes(t *testing.T) {
	if d := corrected(t, "../testdata/formats", "as model=thing"); d.Column("thing") == nil {
		t.Errorf("the columns are %v", model.Names(d.Columns()))
	}
}

func TestAQuantisationThatNamesGiveIsGivenToEveryRun(t *testing.T) {
	result := func(name, speed string) string {
		return "model,concurrency,output_tps\n" + name + ",1,1" + speed + "\n" + name + ",2,2" + speed + "\n"
	}
	folder := tree(t, "a_fp8.csv", result("small-fp8", "11"), "a_int4.csv", result("small-int4", "22"),
		"b_fp8.csv", result("served", "33"), "b_int4.csv", result("served", "44"))
	expect(t, loadOne(t, folder), "quant=fp8", "quant=fp8", "quant=int4", "quant=int4",
		"quant=fp8", "quant=fp8", "quant=int4", "quant=int4")
}
