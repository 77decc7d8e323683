package data

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

// raw gives the files of a sweep, followed by some others.
func raw(others ...string) []string {
	files := []string{"c1.json", run(1, 101.237), "c4.json", run(4, 388.519), "c16.json", run(16, 1204.883)}
	return append(files, others...)
}

func expectUse(t *testing.T, d *model.Dataset, path string, use model.Use) {
	t.Helper()
	at := slices.IndexFunc(d.Files(), func(r model.FileReport) bool { return r.Path == path })
	if at < 0 || d.Files()[at].Use != use {
		t.Errorf("%s is not %s among %v", path, use, d.Files())
	}
}

func expectRoles(t *testing.T, d *model.Dataset, roles string) {
	t.Helper()
	for pair := range strings.SplitSeq(roles, "; ") {
		name, role, _ := strings.Cut(pair, "=")
		if c := d.Column(name); c == nil || string(c.Role()) != role {
			t.Errorf("%s is no %s; the dimensions are %v", name, role, model.Names(d.WithRole("dimension")))
		}
	}
}

func TestASummaryGetsATabAfterTheRuns(t *testing.T) {
	const keyed = "model_id,tokenizer_id,num_prompts,max_concurrency,output_throughput,mean_ttft_ms,zone\n"
	for name, content := range map[string]string{
		"a.csv":       "users,tok/s\n1,101.2\n4,388.5\n16,1204.9\n",
		"README.md":   "| users | tok/s |\n|---|---|\n| 1 | 100 |\n| 16 | 1200 |\n",
		"summary.csv": "concurrency,output_tok_s\n1,102.5\n4,391.1\n",
		"seconds.csv": "concurrency,ttft_mean_s\n1,0.01446\n4,0.0555\n16,0.17213\n",
		"keyed.csv":   keyed + fmt.Sprintf("m,m,100,1,101.237,%v,a\nm,m,100,4,388.519,%v,b\n", 101.237/7, 388.519/7),
	} {
		root := tree(t, raw(name, content)...)
		datasets := loadAll(t, root)
		if len(datasets) != 2 || !datasets[1].IsSummary() || datasets[0].Name() != filepath.Base(root) {
			t.Fatalf("%s: %d datasets, the first named %s", name, len(datasets), datasets[0].Name())
		}
		expect(t, datasets[0], "source=c1.json", "source=c4.json", "source=c16.json")
		expectUse(t, datasets[0], name, model.Summary)
	}
}

func TestATableOfOtherRunsIsNoSummary(t *testing.T) {
	d := loadOne(t, tree(t, raw("more.csv", "concurrency,output_tok_s\n1,101.9\n4,377.4\n")...))
	expectUse(t, d, "more.csv", model.UsedForRuns)
}

func TestTablesThatAProgramPrintsAreRuns(t *testing.T) {
	files := raw()
	for i := range 3 {
		table := fmt.Sprintf("| concurrency | output tok/s |\n|---|---|\n| 1 | 5%d.5 |\n| 2 | 7%d.5 |\n", i, i)
		files = append(files, fmt.Sprintf("kernel%d.md", i), table)
	}
	expectUse(t, loadOne(t, tree(t, files...)), "kernel1.md", model.UsedForRuns)
}

func TestLogsOfRequestsAndStrayResultsStandAside(t *testing.T) {
	requests := "ttft_ms,output_tok_s\n" + strings.Repeat("51.5,30.5\n", 12)
	files := raw("c8.json", run(8, 700.5), "a.csv", requests, "b.json", `{"output_tok_s": 3}`)
	datasets := loadAll(t, tree(t, files...))
	if len(datasets) != 3 || datasets[0].Rows() != 4 || !datasets[1].IsAside() || !datasets[2].IsAside() {
		t.Fatalf("%d datasets, the first of %d rows", len(datasets), datasets[0].Rows())
	}
	if datasets[1].Kind() != model.Requests {
		t.Errorf("the log holds %s", datasets[1].Kind())
	}
}

func TestACopyGivesItsSettingsToItsRun(t *testing.T) {
	log := "vllm serve m --tensor-parallel-size 2 --max-num-seqs 64\n" +
		block("Successful requests: 100", "Output token throughput (tok/s): 700.13", "Mean TTFT (ms): 100.02")
	d := loadOne(t, tree(t, "out.json", run(4, 700.126), "h100/bench.log", log))
	expect(t, d, "source=out.json; tp=2; max_num_seqs=64; gpus=2; host=h100")
	expectUse(t, d, "h100/bench.log", model.Copy)
}

func TestRunsThatTieOnOneFigureAreBothKept(t *testing.T) {
	tied := block("Successful requests: 100", "Output token throughput (tok/s): 25.91")
	expect(t, loadOne(t, tree(t, "rocm.log", tied, "vulkan.log", tied)), "variant=rocm", "variant=vulkan")
}

func TestASettingThatOnlySomeFormsStatePartsNoSeries(t *testing.T) {
	log := block("Successful requests: 100", "Maximum request concurrency: 2", "Output token throughput (tok/s): 7")
	d := loadOne(t, tree(t, "m_a.json", run(1, 5, `"burstiness": 1`), "m_b.log", log))
	expectRoles(t, d, "burstiness=provenance")
}

func TestEachSlotThatVariesIsAColumn(t *testing.T) {
	var files []string
	for i, name := range []string{"rocm6_4__fa0__x", "rocm6_4__fa1__x", "rocm6_4__fa1__y", "vulkan__fa0__x"} {
		files = append(files, "m__"+name+".json", run(1, float64(100+i)))
	}
	d := loadOne(t, tree(t, files...))
	expect(t, d, "variant_1=rocm6_4; fa=0; variant_2=x", "fa=1", "variant_2=y",
		"variant_1=vulkan; variant=vulkan-fa0-x")
	expectRoles(t, d, "variant_1=dimension; fa=dimension; variant=provenance")
}

func TestNamesPartWhatTheyShouldAndNoMore(t *testing.T) {
	for runs, series := range map[string]int{
		"1p1d/a.json 1, 2p1d/a.json 8":                                                                    2,
		"01/a.json 1, 01/b.json 2, 02/a.json 1, 02/b.json 2":                                              2,
		"run1/a.json 1, run1/b.json 2, run2/a.json 1, run2/b.json 2":                                      1,
		"A_base_c1.json 1, B_big_c1.json 1, C_base_c8.json 8":                                             2,
		"FP8c4.json 4, FP8c16.json 16, FP4c4.json 4, FP4c16.json 16":                                      2,
		"a_x8.json 8, b_x8.json 8, a.json 1, b.json 1":                                                    2,
		"red/x.json 1, tall/x.json 2, wet/x.json 4":                                                       1,
		"4089.json 1, 4090.json 2, 4091.json 4":                                                           1,
		"20260105/a_tp1.json 1, 20260105/a_tp2.json 1, 20260106/a_tp1.json 1, 20260106/a_tp2.json 1":      4,
		"20260105/c1.json 1, 20260105/c2.json 2, 20260106/c4.json 4, 20260106/c8.json 8":                  1,
		"hf_baseline_c8.json 8, hf_baseline_c16.json 16, hf_baseline_c1.json 1, other_c1.json 1":          2,
		"a_r1_x.json 1, a_r2_x.json 1, big_b_r1.json 1, big_b_r2.json 1":                                  2,
		"481516.json 1, 481523.json 1":                                                                    1,
		"tp1/a.json 8, tp2/a.json 16, tp4/a.json 8, one/tp1/a.json 1, one/tp2/a.json 1, one/tp4/a.json 1": 3,
	} {
		d := loadOne(t, sweep(t, strings.Split(runs, ", ")...))
		if count := seriesCount(d); count != series || d.Column("host") != nil {
			t.Errorf("%s: %d series, want %d; the columns are %v", runs, count, series, model.Names(d.Columns()))
		}
	}
}

func TestANumberedNameExplainsRunsThatDifferWidely(t *testing.T) {
	d := loadOne(t, tree(t, "test1.json", run(1, 100), "test2.json", run(1, 150)))
	expect(t, d, "variant=test1", "variant=test2")
}

func TestWhyARunEndedIsNoSettingThoughItExplainsItsSpeed(t *testing.T) {
	for key, role := range map[string]metric.Role{"basis": metric.Dimension, "stop_reason": metric.Provenance} {
		var files []string
		for _, load := range []int{1, 2, 4, 8} {
			slow := run(load, float64(100*load), fmt.Sprintf(`%q: "length"`, key))
			fast := run(load, float64(200*load), fmt.Sprintf(`%q: "eos"`, key))
			files = append(files, fmt.Sprintf("c%d.jsonl", load), slow+"\n"+fast)
		}
		if got := loadOne(t, tree(t, files...)).Column(key).Role(); got != role {
			t.Errorf("%s is %s, want %s", key, got, role)
		}
	}
}

func TestARunsOwnTagIsReadAsItsName(t *testing.T) {
	var files []string
	for i, tag := range []string{"base_r1", "base_r2", "patched_r1", "patched_r2"} {
		files = append(files, fmt.Sprintf("%d.json", i), run(1+i%2, float64(100+i), `"tag": "`+tag+`"`))
	}
	if count := seriesCount(loadOne(t, tree(t, files...))); count != 2 {
		t.Errorf("%d series, want 2", count)
	}
}

func TestANumberIsNotUsedUpByOneOfAFilesManyRuns(t *testing.T) {
	both := func(speed float64) string { return run(2, speed) + "\n" + run(4, 2*speed) }
	expect(t, loadOne(t, tree(t, "gpu2.jsonl", both(10), "gpu4.jsonl", both(11))), "gpu=2", "gpu=2", "gpu=4", "gpu=4")
}

func TestOneThingHasOneName(t *testing.T) {
	d := loadOne(t, tree(t,
		"a.json", run(1, 5, `"tp_size": 2, "gpu": "B200"`),
		"b.json", run(2, 6, `"tensor_parallel_size": 2, "gpu": "NVIDIA B200"`),
		"b200_tp2_dp2.json", run(1, 7)))
	expect(t, d, "tp_size=2; dp=1; gpus=2; host=B200", "tp_size=2; host=B200", "tp_size=2; dp=2; gpus=4; host=B200")
	for _, name := range []string{"tp", "tensor_parallel_size"} {
		if c, _ := d.Find(name); c != d.Column("tp_size") {
			t.Errorf("%s is not tp_size", name)
		}
	}
	if d.Column("gpus").Origin() != model.Derived {
		t.Error("gpus is not marked as derived")
	}
}

func TestGPUsAreNotDerivedWhereTheProductMayBeWrong(t *testing.T) {
	expect(t, loadOne(t, sweep(t, "1p3d_tp2.json 1", "2p2d_tp2.json 1")), "gpus=-", "gpus=-")
	expect(t, loadOne(t, sweep(t, "8xh100_tp1.json 1", "h100_tp2.json 1")), "gpus=8", "gpus=-")
}

func TestRolesComeFromHowValuesCross(t *testing.T) {
	d := loadText(t, "a.csv", `c,mem_frac,max_temperature,successful,output_tok_s
		1,0.85,61,100,10
		4,0.85,64,100,30
		16,0.85,73,90,70
		1,0.95,61,100,11
		4,0.95,73,100,33
		16,0.95,64,100,77`)
	expectRoles(t, d, "mem_frac=dimension; max_temperature=metric; successful=metric")
	sparse := loadText(t, "a.csv", "c,batch_size,output_tok_s\n1,8,10\n4,32,30\n16,8,70\n32,16,80\n64,32,90\n128,16,95")
	expectRoles(t, sparse, "batch_size=dimension")
}

func TestPromptsSentAtOnceAreTheLoadOnlyWhereTheyWereSwept(t *testing.T) {
	atOnce := func(prompts int) string {
		return run(0, float64(prompts), fmt.Sprintf(`"max_concurrency": null, "num_prompts": %d`, prompts))
	}
	expect(t, loadOne(t, tree(t, "1.json", atOnce(8), "2.json", atOnce(32))), "batch=8", "batch=32")
	expect(t, loadOne(t, tree(t, "tp1.json", atOnce(8), "tp2.json", atOnce(32))), "batch=-", "batch=-")
}

func TestQuantisationsOfOneModelAreAGrid(t *testing.T) {
	var files []string
	for i, name := range []string{"tiny-1B-Q4_0", "tiny-1B-Q8_0", "huge-9B-Q4_0"} {
		files = append(files, name+".json", run(1, float64(10+i), `"model_id": "`+name+`"`))
	}
	expect(t, loadOne(t, tree(t, files...)),
		"base_model=huge-9B; model_quant=Q4_0", "base_model=tiny-1B; model_quant=Q4_0", "model_quant=Q8_0")
}

func TestATimeInANameDatesARun(t *testing.T) {
	expect(t, loadOne(t, sweep(t, "20260105_1200/a.json 1", "20260106_0930/a.json 2")),
		"date=2026-01-05 12:00:00", "date=2026-01-06 09:30:00")
}

func TestAModelThatItsFileOnlyDescribesKeepsItsAuthorsName(t *testing.T) {
	d := loadOne(t, tree(t,
		"GLM-4.7-Flash.json", run(1, 5, `"model_id": "deepseek2 30B"`),
		"tiny-1B.json", run(1, 6, `"model_id": "llama 1B"`)))
	expect(t, d, "model=deepseek2 30B; model_name=GLM-4.7-Flash", "model_name=tiny-1B")
	shown := analysis.NewStudy(d).AsNamed([]*model.Column{d.Column("model")})
	if shown[0].Name() != "model_name" {
		t.Errorf("rows are named by %s", shown[0].Name())
	}
}

func TestALogThatRepeatsOtherLogsIsACopy(t *testing.T) {
	printed := func(speeds ...string) (log string) {
		for _, speed := range speeds {
			log += block("Successful requests: 9", "Output token throughput (tok/s): "+speed) + "\n"
		}
		return log
	}
	d := loadOne(t, tree(t, "all.log", printed("10.5", "20.5", "11.5", "21.5"),
		"off.log", printed("10.5", "20.5"), "on.log", printed("11.5", "21.5")))
	expect(t, d, "source=off.log", "source=off.log", "source=on.log", "source=on.log")
}

func TestASlotThatOthersMakeNeedlessPartsNothing(t *testing.T) {
	d := loadOne(t, sweep(t, "eager__small/node1/a.json 1", "eager__big/node2/a.json 1", "eager__huge/node1/a.json 1",
		"graphs__small/node2/a.json 1", "graphs__big/node1/a.json 1", "graphs__huge/node1/a.json 1",
		"hybrid__small/node1/a.json 1", "hybrid__big/node2/a.json 1"))
	expectRoles(t, d, "node=provenance")
}

func TestASweepWithSingleTimesIsNoLogOfRequests(t *testing.T) {
	sweep := "batch_size,latency_ms,output_tok_s\n" + strings.Repeat("1,51.5,30.5\n8,71.5,200.5\n", 6)
	if d := loadOne(t, tree(t, "a.csv", sweep, "b.json", run(1, 5))); d.Rows() != 13 {
		t.Errorf("%d runs, want 13", d.Rows())
	}
}

func TestTheClientsOwnAddressIsNoHost(t *testing.T) {
	local := `"host": "127.0.0.1"`
	expect(t, loadOne(t, tree(t, "a100.json", run(1, 5, local), "h100.json", run(1, 6, local))),
		"host=a100; address=127.0.0.1", "host=h100")
}

func TestACountThatNoFileBearsOutStillPartsRuns(t *testing.T) {
	root := tree(t, "n4.csv", "c,output_tok_s\n1,20.5\n2,31\n", "n7.csv", "c,output_tok_s\n1,21.5\n2,33\n")
	expect(t, loadOne(t, root), "variant=n4", "variant=n4", "variant=n7", "variant=n7")
}

func TestANoteThatCrossesTheLoadIsASetting(t *testing.T) {
	const header = "c,notes,output_tok_s\n"
	expectRoles(t, loadText(t, "a.csv", header+"1,stock,10\n4,stock,30\n1,patched,11\n4,patched,33"), "notes=dimension")
	expectRoles(t, loadText(t, "a.csv", header+"1,fine,10\n4,fine,30\n1,fine,11\n4,noisy,33"), "notes=provenance")
}

func TestAPathMaySetANameThatWouldOtherwiseStandIn(t *testing.T) {
	d := loadOne(t, sweep(t, "variant=eager/c1.json 1", "variant=graphs/c1.json 1"))
	expect(t, d, "variant=eager", "variant=graphs")
	expectRoles(t, d, "variant=dimension")
}

func TestASlotThatPartsNoRunsIsStillAColumn(t *testing.T) {
	d := loadOne(t, sweep(t,
		"h100__seqs64__eager__c1.json 1", "h100__seqs64__eager__c2.json 2",
		"a100__seqs256__eager__c1.json 1", "b200__seqs256__graphs__c1.json 1"))
	expect(t, d, "host=a100; seqs=256; variant_1=eager", "host=b200; seqs=256; variant_1=graphs",
		"host=h100; seqs=64; variant_1=eager; variant=seqs64-eager", "host=h100; seqs=64")
	expectRoles(t, d, "seqs=provenance; variant_1=provenance")
}

func TestPipelineStagesCountTowardsTheGPUs(t *testing.T) {
	expect(t, loadOne(t, sweep(t, "tp2_pp2.json 1", "tp4_pp2.json 1")), "pp=2; gpus=4", "pp=2; gpus=8")
}

func TestAWordInThePlaceOfAKnownGPUOrEngineIsOneToo(t *testing.T) {
	expect(t, loadOne(t, sweep(t, "h100/a.json 1", "b200/a.json 1", "acme_p800/a.json 1")),
		"host=acme-p800", "host=b200", "host=h100")
	expect(t, loadOne(t, sweep(t, "vllm_c1.json 1", "sglang_c1.json 1", "homebrew_c1.json 1")),
		"system=homebrew", "system=sglang", "system=vllm")
	expect(t, loadOne(t, sweep(t, "vllm_serve/a.json 1", "power/a.json 1")), "system=-", "system=vllm")
	expect(t, loadOne(t, sweep(t, "h100/a.json 1", "b200/a.json 1", "old/a.json 1")), "host=b200",
		"host=h100", "host=-")
}

func TestRerunsOfAScriptAreRepeatsUnlessSomeAreSteadilyFaster(t *testing.T) {
	for series, speeds := range map[int][3][2]float64{
		1: {{100, 220}, {112, 200}, {106, 210}},
		3: {{100, 200}, {101, 201}, {140, 280}},
	} {
		var files []string
		for i, pair := range speeds {
			folder := fmt.Sprintf("20260105_1%d0000/", i)
			files = append(files, folder+"c1.json", run(1, pair[0]), folder+"c2.json", run(2, pair[1]))
		}
		if count := seriesCount(loadOne(t, tree(t, files...))); count != series {
			t.Errorf("%v: %d series, want %d", speeds, count, series)
		}
	}
}

func TestWhatALogEchoesBeforeEachRunIsReadAsItsName(t *testing.T) {
	printed := func(speed string) string {
		return block("Successful requests: 9", "Output token throughput (tok/s): "+speed,
			"---- First Token ----") + "\n"
	}
	log := "######## mode=eager ########\n--- conc 1 ---\n" + printed("10") + "--- conc 4 ---\n" + printed("30") +
		"######## mode=graphs ########\n--- conc 1 ---\n" + printed("12") + "--- conc 4 ---\n" + printed("36")
	for _, d := range []*model.Dataset{loadOne(t, tree(t, "all.log", log)), loadText(t, "all.log", log)} {
		expect(t, d, "mode=eager; concurrency=1", "mode=eager; concurrency=4", "mode=graphs; concurrency=1",
			"mode=graphs; concurrency=4; output_tps=36")
	}
}

func TestAResultThatWasCutDownToSomeLinesIsRead(t *testing.T) {
	const excerpt = "tp1.log:Output token throughput (tok/s): 10.5\ntp1.log:Mean TTFT (ms): 50\n" +
		"tp2.log:Output token throughput (tok/s): 19.5\ntp2.log:Mean TTFT (ms): 30\n"
	expect(t, loadText(t, "grep.txt", excerpt), "tp=1; output_tps=10.5; ttft.mean=50", "tp=2; ttft.mean=30")
}

func TestAToolsJSONIsFoundAmongWhatElseItPrinted(t *testing.T) {
	const record = `{"build_commit": "a1", "n_prompt": 0, "n_gen": 128, "avg_ts": 45.5}`
	for _, printed := range []string{record, "[\n  " + record + "\n]"} {
		d := loadText(t, "out.log", "init: found 1 device\n"+printed+"\nprofiler: done {ok}\n")
		expect(t, d, "decode_tps=45.5")
		if len(d.Notes()) > 0 {
			t.Errorf("it warns: %v", d.Notes())
		}
	}
}

func TestAPrintedPythonValueIsSkippedWithoutAWarning(t *testing.T) {
	expectUse(t, loadOne(t, tree(t, raw("c4_util.csv", "{'gpu': 97}")...)), "c4_util.csv", model.Skipped)
}

func TestAShortSummaryIsFoundAmongManyRuns(t *testing.T) {
	var files []string
	for i := range 60 {
		folder, low, high := fmt.Sprintf("seqs%d/", 8*i), 100.03+float64(i)/10, 200.03+float64(i)/10
		table := fmt.Sprintf("step,output_tok_s\na,%.1f\nb,%.1f\n", low, high)
		files = append(files, folder+"c1.json", run(1, low), folder+"c2.json", run(2, high), folder+"steps.csv", table)
	}
	if datasets := loadAll(t, tree(t, files...)); datasets[0].Rows() != 120 {
		t.Errorf("%d runs, want 120", datasets[0].Rows())
	}
}

func TestATableSavedAgainUnderItsOwnNameIsACopy(t *testing.T) {
	const table = "| concurrency | output tok/s |\n|---|---|\n| 1 | 101.237 |\n| 2 | 188.519 |\n"
	expectUse(t, loadOne(t, tree(t, "chat.log", table, "chat.md", table)), "chat.md", model.Copy)
}

func TestAnUnlimitedRateInANameIsTheSweepsLastStep(t *testing.T) {
	speed := 100.0
	at := func(rate string) string {
		speed++
		return run(0, speed, `"max_concurrency": null, "request_rate": `+rate)
	}
	d := loadOne(t, tree(t, "a_r1.json", at("1"), "a_r2.json", at("2"), "a_rinf.json", at(`"inf"`),
		"b_r1.json", at("1"), "b_r2.json", at("2"), "b_rinf.json", at(`"inf"`)))
	if count := seriesCount(d); count != 2 {
		t.Errorf("%d series, want 2", count)
	}
}

func TestALongTableThatHoldsAnotherOfItsFormKeepsItsOwnRuns(t *testing.T) {
	table := func(rows int) string {
		text := "concurrency,output_tok_s,ttft_p50_ms\n"
		for i := 1; i <= rows; i++ {
			text += fmt.Sprintf("%d,%d.1234,%d.5678\n", i, 100*i, 10*i)
		}
		return text
	}
	if d := loadOne(t, tree(t, "early.csv", table(12), "later.csv", table(15))); d.Rows() != 15 {
		t.Errorf("%d runs, want 15", d.Rows())
	}
}

func TestATagThatRepeatsItsFilesNameAddsNothing(t *testing.T) {
	var files []string
	for i, name := range []string{"plain", "patched", "tuned"} {
		files = append(files, name+".json", run(1, float64(100+i), `"tag": "`+name+`"`))
	}
	expect(t, loadOne(t, tree(t, files...)), "variant=patched", "variant=plain", "variant=tuned")
}

func TestWarmUpsGetATabOfTheirOwn(t *testing.T) {
	for _, warmUp := range [][]string{
		{"warmup_c4.json", run(4, 200.5)},
		{"first.json", run(4, 200.5, `"type": "warmup"`)},
	} {
		datasets := loadAll(t, tree(t, raw(warmUp...)...))
		if len(datasets) != 2 || datasets[0].Rows() != 3 || datasets[1].Name() != "warm-up" {
			t.Errorf("%s: %d datasets, the first of %d runs", warmUp[0], len(datasets), datasets[0].Rows())
		}
	}
	expect(t, loadOne(t, sweep(t, "no_warmup.json 1", "warmup.json 1")), "variant=no", "source=warmup.json")
}

func TestACountThatExplainsRepeatsWhichDifferIsASetting(t *testing.T) {
	for role, later := range map[string]float64{"dimension": 2, "provenance": 1.02} {
		var files []string
		for _, streams := range []int{1, 2, 4} {
			speed := 100 * float64(streams)
			passes := run(streams, speed, `"iteration": 1`) + "\n" + run(streams, later*speed, `"iteration": 2`)
			files = append(files, fmt.Sprintf("c%d.jsonl", streams), passes)
		}
		expectRoles(t, loadOne(t, tree(t, files...)), "iteration="+role)
	}
}

func TestATagThatIsItsFilesNameIsNoSettingAndCrossedNumbersAreLengths(t *testing.T) {
	var files []string
	for _, folder := range []string{"a", "b"} {
		for i := range 9 {
			prompt, output := 256<<(i/3), 64<<(i%3)
			name := fmt.Sprintf("pd_%dx%d_x", prompt, output)
			totals := fmt.Sprintf(`"total_input_tokens": %d, "total_output_tokens": %d`, 100*prompt, 100*output)
			files = append(files, folder+"/"+name+".json", run(1, float64(100+len(files)), totals, `"tag": "`+name+`"`))
		}
	}
	d := loadOne(t, tree(t, files...))
	expectRoles(t, d, "tag=provenance; context=dimension; output_len=dimension")
}

func TestWhatAnotherScriptPrintedIsNoRunOfTheTool(t *testing.T) {
	printed := strings.Repeat("== accuracy ==\nLatency: 20.5 s\nOutput throughput: 900.5 token/s\n", 3)
	if datasets := loadAll(t, tree(t, raw("quiz.log", printed)...)); datasets[0].Rows() != 3 {
		t.Errorf("%d runs, want 3", datasets[0].Rows())
	}
}

func TestAToolsCSVIsFoundAmongTheLinesOfALog(t *testing.T) {
	table := func(speed string) string {
		return "build_commit,build_number,n_prompt,n_gen,avg_ts\n" + `"a1","7","0","128","` + speed + "\"\n"
	}
	d := loadText(t, "out.log", "first call\n"+table("45.5")+"found 1 device, 16 GB\nsecond call\n"+table("30.5"))
	expect(t, d, "decode_tps=45.5", "decode_tps=30.5")
}

func TestATableOfTheRepeatsAveragesIsASummary(t *testing.T) {
	files := []string{"power.csv", "concurrency,output_tps,watts\n1,101.51,90\n2,203.02,120\n4,406.04,150\n"}
	for _, streams := range []int{1, 2, 4} {
		for repeat, speed := range []float64{100, 103} {
			files = append(files, fmt.Sprintf("c%d_r%d.json", streams, repeat+1), run(streams, speed*float64(streams)))
		}
	}
	expectUse(t, loadAll(t, tree(t, files...))[0], "power.csv", model.Summary)
}

func TestABarInAPatternOfTensorsCostsNoRow(t *testing.T) {
	const table = "| model | ot | test | t/s |\n|---|---|---|---|\n| wren | blk.(1|2)=CPU | tg128 | 10.5 ± 0.1 |\n"
	expect(t, loadText(t, "a.md", table), "ot=blk.(1|2)=CPU; decode_tps=10.5")
}

func TestAJobsNumberThatEndsInZerosPartsNoSeries(t *testing.T) {
	d := loadOne(t, tree(t, "c1_15831795.json", run(1, 50), "c2_15831800.json", run(2, 95),
		"c4_15831811.json", run(4, 180), "c1_15831812.json", run(1, 51)))
	if got := seriesCount(d); got != 1 {
		t.Errorf("%d series, want 1", got)
	}
}
