package data

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

const fleet = `model,host,gpus,c,output_tps,ttft_ms,power_w,seed_note
/workspace/qwen3-32b,h100,1,8,1000,200,500,a
/workspace/qwen3-32b,h100,2,8,2500,100,0,a
Qwen/Qwen3-32B,b200,1,8,2000,100,,b
llama,a100,,8,500,400,250,b
`

func fleetFile(t *testing.T) string { return filepath.Join(tree(t, "fleet.csv", fleet), "fleet.csv") }

func TestSameGivesValuesOneSpelling(t *testing.T) {
	for _, values := range []string{"*qwen3-32b", "/workspace/qwen*,qwen/QWEN3-32B", `"/workspace/qwen3-32b", Qwen/*`} {
		d := corrected(t, fleetFile(t), "same model:"+values+"=Qwen3-32B")
		expect(t, d, "model=Qwen3-32B", "model=Qwen3-32B", "model=Qwen3-32B", "model=llama")
	}
	expect(t, corrected(t, fleetFile(t), `same gpus:""=4`, "same gpus:2=1"), "gpus=1", "gpus=1", "gpus=1", "gpus=4")
}

func TestNoFolderPartsAgainTheRunsThatTheUserMadeAlike(t *testing.T) {
	root := tree(t,
		"alpha/c1.json", run(1, 100, `"model_id": "x"`), "alpha/c2.json", run(2, 190, `"model_id": "x"`),
		"beta/c1.json", run(1, 101, `"model_id": "y"`), "beta/c2.json", run(2, 191, `"model_id": "y"`))
	for flag, want := range map[string]int{
		"label host=h": 2, "same model:x,y=z": 1, "role model=provenance": 1, "hide model": 1,
	} {
		if got := seriesCount(corrected(t, root, flag)); got != want {
			t.Errorf("--%s gives %d series, want %d", flag, got, want)
		}
	}
}

func TestAnExclusionKeepsItsRunsWhenTheyAreRespelled(t *testing.T) {
	d := corrected(t, fleetFile(t), "exclude model=Qwen/Qwen3-32B", "same model:*qwen3-32b=Qwen")
	expect(t, d, "host=h100", "host=h100", "host=a100")
	expect(t, d.Excluded().Runs(), "model=Qwen; host=b200")
}

func TestOverlappingExclusionsCountEachRunOnce(t *testing.T) {
	d := corrected(t, fleetFile(t), "exclude host=h100", "reason a bad fan", "exclude output_tps>=2000")
	expect(t, d, "model=llama")
	by := d.Excluded().By()
	if d.Excluded().Count() != 3 || by[0].Reason != "a bad fan" || !slices.Equal(by[1].Rows, []int32{1, 2}) {
		t.Errorf("%d excluded, by %+v", d.Excluded().Count(), by)
	}
	if report := d.Files()[0]; report.Runs != 1 || !strings.HasSuffix(report.Reason, "; 3 excluded") {
		t.Errorf("the file is reported as %+v", report)
	}
	buildEveryView(t, corrected(t, fleetFile(t), "exclude c=8"))
}

func TestAFormulaIsMissingWhereAnInputIsOrItDividesByZero(t *testing.T) {
	d := corrected(t, fleetFile(t), "define twice=2*per_joule", "define per_joule=output_tps/power_w")
	expect(t, d, "per_joule=2; twice=4", "per_joule=-; twice=-", "per_joule=-", "per_joule=2")
	c := d.Column("twice")
	if c.Role() != metric.Measure || c.Better() != metric.Neither || c.Origin() != model.Derived {
		t.Errorf("it is %+v", c.Info())
	}
}

func TestAFormulaUnderAStandardNameFeedsWhatIsDerived(t *testing.T) {
	path := filepath.Join(tree(t, "a.csv", "c,nodes,output_tps\n1,2,1600\n2,4,6400\n"), "a.csv")
	d := corrected(t, path, "define gpus=nodes*8", "price 3.6")
	expect(t, d, "gpus=16; output_tps_per_gpu=100; cost_per_mtok=10", "gpus=32; cost_per_mtok=5")
}

// At 3.6 a GPU-hour, one GPU that writes 1,000 tokens a second costs 1 for a million.
func TestPricesGiveACost(t *testing.T) {
	path := fleetFile(t)
	expect(t, corrected(t, path, "price 3.6"),
		"cost_per_mtok=1", "cost_per_mtok=0.8", "cost_per_mtok=0.5", "price=3.6; cost_per_mtok=-")
	expect(t, corrected(t, path, "price B200=7.2"), "cost_per_mtok=-", "price=-", "cost_per_mtok=1", "price=-")
	expect(t, corrected(t, path, "price b*=7.2", "price 3.6"), "price=3.6", "price=3.6", "price=7.2", "price=3.6")
}

func TestAPriceColumnServesUnlessAFlagSaysOtherwise(t *testing.T) {
	path := filepath.Join(tree(t, "a.csv", "host,gpus,Price,output_tps\nx,1,3.6,1000\ny,2,1.8,500\n"), "a.csv")
	expect(t, loadOne(t, path), "cost_per_mtok=1", "cost_per_mtok=2")
	d := corrected(t, path, "price y=3.6")
	expect(t, d, "cost_per_mtok=1", "cost_per_mtok=4")
	if everything := model.Names(d.Columns()); !slices.Contains(everything, "Price_other") {
		t.Errorf("the file's own prices are lost: %v", everything)
	}
}

func TestTheUserChoosesTheLoad(t *testing.T) {
	path := filepath.Join(tree(t, "a.csv", "c,workers,output_tps\n1,3,10\n2,3,20\n4,3,40\n1,7,15\n"), "a.csv")
	study := analysis.NewStudy(corrected(t, path, "role c=load", "role workers=load"))
	rows := model.Sequence(study.Rows())
	load, axis := study.Shape(rows).Load, study.Axis(t.Context(), rows).Column
	if load.Name() != "workers" || axis != load {
		t.Errorf("the load is %s, and the axis %s", load.Name(), axis.Name())
	}
	if series := study.Series(rows); len(series) != 3 {
		t.Errorf("%d series, want one for each concurrency", len(series))
	}
}

func TestAsTakesAToolsOwnKey(t *testing.T) {
	path := filepath.Join(tree(t, "a.json", run(1, 70)), "a.json")
	d := corrected(t, path, "as output_throughput=decode_tps", "as mean_ttft_ms=ttft.mean:s")
	expect(t, d, "decode_tps=70; output_tps=-; ttft.mean=10000")
}

func TestTheUnitOfAToolsKeyIsThatInItsFile(t *testing.T) {
	const llmperf = `{"version": "2023-08-31", "model": "m", "num_concurrent_requests": 1, "results_ttft_s_mean": 0.25,
		"results_mean_output_throughput_token_per_s": 40, "results_num_completed_requests": 9}`
	path := filepath.Join(tree(t, "a.json", llmperf), "a.json")
	expect(t, loadOne(t, path), "ttft.mean=250")
	expect(t, corrected(t, path, "as results_ttft_s_mean=e2e.mean:s"), "e2e.mean=250")
	expect(t, corrected(t, path, "as results_ttft_s_mean=e2e.mean"), "e2e.mean=250")
	expect(t, corrected(t, path, "as results_ttft_s_mean=ttft.mean:ms"), "ttft.mean=0.25")
}

func TestAsNamesAColumnThatCameFromPaths(t *testing.T) {
	root := tree(t, "red/c1.json", run(1, 100), "red/c2.json", run(2, 190), "blue/c1.json", run(1, 300),
		"blue/c2.json", run(2, 590))
	d := corrected(t, root, "as folder=host", "price red=3.6", "label gpus=1")
	expect(t, d, "host=blue; price=-", "host=blue", "host=red; cost_per_mtok=10", "host=red")
	if c, err := d.Find("folder"); err != nil || c.Name() != "host" || seriesCount(d) != 2 {
		t.Errorf("folder is now %v (%v), in %d series", c, err, seriesCount(d))
	}
}

func TestTwoHeadersForOneNameAreReported(t *testing.T) {
	d := corrected(t, fleetFile(t), "as ttft_ms=e2e:ms", "as power_w=e2e:ms")
	expect(t, d, "e2e=200; power_w=500", "e2e=100", "e2e=100", "e2e=400")
	expectNote(t, d, "power_w keeps its name", "ttft_ms is e2e already")
}

func TestAPatternTakesColumnsFromTheEndOfEachPath(t *testing.T) {
	root := tree(t,
		"day1/alpha_x_1_first_try.json", run(8, 100), "day1/alpha_x_2_second.json", run(8, 190),
		"day1/beta_2_x_4_third.json", run(8, 300), "other.json", run(8, 55))
	d := corrected(t, root, "path {host}_x_{gpus}_*")
	expect(t, d, "host=alpha; gpus=1", "host=alpha; gpus=2; output_tps_per_gpu=95", "host=beta_2; gpus=4", "host=-")
	expectNote(t, d, "1 file", "other.json")
	if d.Column("host").Why().By() != model.ByUser {
		t.Errorf("host is by %s", d.Column("host").Why().By())
	}
}

func TestWhatAPatternTakesIsNotReadAgainAsSomethingElse(t *testing.T) {
	const table = "output_tps,ttft_ms\n"
	root := tree(t, "h100_c8.csv", table+"101.5,31.2\n", "h100_c16.csv", table+"190.5,42.2\n", "h100_c32.csv",
		table+"333.1,57.2\n")
	expect(t, loadOne(t, root), "concurrency=8", "concurrency=16", "concurrency=32")
	expect(t, corrected(t, root, "path *_c{cores}"), "cores=8; concurrency=-; host=h100", "cores=16", "cores=32")
}

func TestAPatternOverridesOneStatedValueButNotSeveral(t *testing.T) {
	root := tree(t, "big.csv", "model,c,output_tps\nm,1,10.5\nm,2,20.5\n", "mixed.csv",
		"model,c,output_tps\nx,1,31.5\ny,1,42.5\n")
	d := corrected(t, root, "path {model}.csv")
	expect(t, d, "model=big", "model=big", "model=x", "model=y")
	expectNote(t, d, "several values of model")
}

func TestTheUserSaysWhatAFileIs(t *testing.T) {
	root := tree(t,
		"c1.json", run(1, 123.456), "c1_again.json", run(1, 123.456), "c2.json", run(2, 234.567),
		"old/c4.json", run(4, 345.678), "c8.txt", "started\n", "odd.csv", "width,score\n1,2.5\n2,3.5\n")
	uses := func(flags ...string) string {
		datasets, err := tryCorrected(t, root, flags...)
		must(t, err)
		var all []string
		for _, f := range datasets[0].Files() {
			all = append(all, string(f.Use))
		}
		counts := model.Plural(datasets[0].Rows(), "run") + ", " + model.Plural(len(datasets), "tab")
		return strings.Join(all, " ") + "; " + counts
	}
	for flag, want := range map[string]string{
		"label host=h":           "runs copy runs skipped skipped runs; 3 runs, 1 tab",
		"use c1_again.json=runs": "runs runs runs skipped skipped runs; 4 runs, 1 tab",
		"use old=skipped":        "runs copy runs skipped skipped skipped; 2 runs, 1 tab",
		"use */c4*=summary":      "runs copy runs skipped skipped summary; 2 runs, 2 tabs",
		"use c8.txt=failed":      "runs copy runs failed skipped runs; 4 runs, 1 tab",
		"use c2.json=failed":     "runs copy failed skipped skipped runs; 3 runs, 1 tab",
		"use odd.csv=runs":       "runs copy runs skipped runs runs; 3 runs, 2 tabs",
	} {
		if got := uses(flag); got != want {
			t.Errorf("--%s gives\n%s, want\n%s", flag, got, want)
		}
	}
	failed := corrected(t, root, "use c8.txt=failed", "use c2.json=failed")
	expect(t, failed, "failure=-", "failure=marked as failed", "failure=-",
		"concurrency=8; failure=marked as failed by --use")
}

func TestACorrectionThatMatchesNothingIsAnErrorWithTheNearest(t *testing.T) {
	root := tree(t, "fleet.csv", fleet, "notes.txt", "soon\n")
	for flag, want := range map[string]string{
		"role hots=provenance":     "did you mean host?",
		"role model=metric":        `model cannot be a metric: it holds text, such as "/workspace/qwen3-32b"`,
		"role host=load":           "host cannot be the load",
		"role host=boss":           "expected one of dimension, metric, provenance, load",
		"better pwer_w=lower":      "did you mean power_w?",
		"hide seed_not":            "did you mean seed_note?",
		"same model:lama=x":        "no model is lama; did you mean llama?",
		"same modl:llama=x":        "did you mean model?",
		"same output_tps:500=1":    "what was measured is not changed",
		"same gpus:1=many":         `"many" is not one`,
		"same model=x":             "--same takes COLUMN:VALUES=NAME",
		"exclude host=h10":         "no run passes host=h10; did you mean host=h100?",
		"exclude hots=h100":        "did you mean host?",
		"exclude ()":               "the filter is empty",
		"exclude ":                 "--exclude takes FILTER",
		"path {a}_x_{b}":           "no file's path ends like {a}_x_{b}; one is fleet.csv",
		"path {a":                  "this { has no partner",
		"define x=output_tp/2":     "did you mean output_tps?",
		"define x=ttft+output_tps": "ttft is in ms and output_tps is in tok/s",
		"define power_w=2":         "there is a column named power_w already",
		"define e2e=output_tps":    "cannot be in tok/s",
		"define a b=1":             "cannot name a column",
		"price h10=2":              "no host is h10; did you mean h100?",
		"price 0":                  "a number above zero",
		"use flet.csv=skipped":     "did you mean fleet.csv?",
		"use notes.txt=runs":       "notes.txt gives no runs",
		"without hide x":           `"hide x" is not stored`,
		"reason why":               "--reason goes right after an --exclude",
	} {
		if _, err := tryCorrected(t, root, flag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--%s gives %v, want %s", flag, err, want)
		}
	}
	_, err := tryCorrected(t, root, "for elsewhere", "hide host")
	if err == nil || !strings.Contains(err.Error(), "elsewhere") {
		t.Errorf("--for gives %v", err)
	}
}

func TestAStoredCorrectionThatNoLongerFitsIsAWarning(t *testing.T) {
	root := tree(t, "fleet.csv", fleet, "sweepscope.yaml", "version: 2\nexclude: [host=gone, host=a100]\n")
	d := loadOne(t, root)
	expect(t, d, "host=h100", "host=h100", "host=b200")
	expectNote(t, d, "exclude host=gone is not applied")
	if _, err := open(t, session.Options{Strict: true}, root); err == nil {
		t.Error("--strict passes it")
	}
	// The description is that of the file's neighbours too.
	if notes := loadOne(t, filepath.Join(root, "fleet.csv")).Notes(); len(notes) > 0 {
		t.Errorf("the file alone has %v", notes)
	}
	expect(t, corrected(t, root, "without exclude host=a100"), "host=h100", "host=h100", "host=b200", "host=a100")
}

func TestEachMergedInputHasItsOwnStoredCorrections(t *testing.T) {
	root := tree(t, "old/a.csv", fleet, "old/sweepscope.yaml",
		"version: 2\nexclude: source=a.csv host!=b200\nprice: 3.6\n",
		"new/a.csv", "model,host,gpus,c,output_tps\nllama,a100,1,8,700\n")
	datasets, err := open(t, session.Options{Merge: true}, filepath.Join(root, "old"), filepath.Join(root, "new"))
	must(t, err)
	expect(t, datasets[0], "input=old; cost_per_mtok=0.5", "input=new; host=a100; cost_per_mtok=-")
}

func TestADescriptionOfVersionTwoIsReadWhole(t *testing.T) {
	const header = "model,conc,output_tok_s,lat,power_w,seed\n"
	root := tree(t, "sweepscope.yaml", string(mustRead(t, "../testdata/stored/v2.yaml")),
		"h100_x_1.csv", header+"/m/qwen,1,1000,0.1,500,7\n/m/qwen,8,2000,0.3,500,7\n",
		"b200_x_2.csv", header+"Qwen,1,4000,0.05,1000,9\nQwen,2,7000,0.07,1000,9\n",
		"old/b200_x_2.csv", header+"Qwen,1,1,1,1,1\n")
	d := loadOne(t, root)
	expect(t, d,
		"model=Qwen3; host=b200; gpus=2; ttft.p95=50; tok_per_joule=4; cost_per_mtok=1",
		"model=Qwen3; host=h100; rack=near; concurrency=1; tok_per_joule=2; cost_per_mtok=1")
	if len(d.Notes()) > 0 || d.Excluded().Count() != 2 || d.Excluded().By()[1].Reason != "the fan was off" {
		t.Errorf("the notes are %v, and the exclusions %+v", d.Notes(), d.Excluded().By())
	}
	if !d.Column("seed").IsHidden() || d.Column("tok_per_joule").Better() != metric.Higher ||
		!d.Column("gpus").IsChosenLoad() {
		t.Error("a hidden column, a direction or the load is lost")
	}
	if reading := d.Views()[0].Reading; len(reading) != 3 || reading[1] != (model.Fact{Name: "reason", Value: "cold"}) {
		t.Errorf("the view carries %v", reading)
	}
}

func TestSetGivesSomeRunsAValue(t *testing.T) {
	d := corrected(t, fleetFile(t), "set rack=near where host=h100 or llama", "set gpus=4 where gpus=\"\"",
		"set host=h200 where source=fleet.csv output_tps=2500")
	expect(t, d, "rack=near; gpus=1; host=h100", "rack=near; host=h200", "rack=-", "gpus=4; output_tps_per_gpu=125")
	if role := d.Column("rack").Role(); role != metric.Dimension {
		t.Errorf("rack is %s", role)
	}
	for flag, want := range map[string]string{
		"set rack=a where host=h10": "did you mean host=h100?",
		"set gpus=many where c=8":   `"many" is not one`,
		"set ttft=1 where c=8":      "what was measured is not changed",
		"set rack=a":                "--set takes",
	} {
		if _, err := tryCorrected(t, fleetFile(t), flag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--%s gives %v, want %s", flag, err, want)
		}
	}
}

func TestLogsThatAreSaidToHoldRunsOpenOnThose(t *testing.T) {
	var files []string
	for _, load := range []string{"1", "2", "4"} {
		files = append(files, "c"+load+".csv", "request_id,ttft_ms,e2e_ms\n1,1"+load+".5,900.5\n2,21.5,95"+load+".5\n")
	}
	root := tree(t, files...)
	if d := loadAll(t, root)[0]; d.Kind() != model.Requests {
		t.Fatalf("it opens on %s by itself", d.Kind())
	}
	expect(t, corrected(t, root, "use c1.csv=runs"), "concurrency=1", "concurrency=2", "concurrency=4")
}

func TestAFolderOfUnknownTablesSaysHowToReadThem(t *testing.T) {
	root := tree(t, "a.csv", "n,x\n1,2.5\n2,4.5\n")
	if _, err := tryLoad(t, root); err == nil || !strings.Contains(err.Error(), "a.csv has a table") {
		t.Errorf("got %v", err)
	}
	expect(t, corrected(t, root, "as x=output_tps"), "output_tps=2.5", "output_tps=4.5")
}

func TestARunThatIsGivenAnotherValueNoLongerAnswersToItsOldOne(t *testing.T) {
	d := corrected(t, fleetFile(t), "set host=h200 where gpus=2", "exclude host=h100")
	expect(t, d, "host=h200", "host=b200", "host=a100")
}

func TestALabelGoesToTheRunsThatItsFilterShows(t *testing.T) {
	path := tree(t, "a.csv", `model,tp,gpus,c,output_tps,date
m,1,1,1,100.5,2026-01-05 09:30:00
m,2,,1,180.5,2026-01-05 16:45:00
m,4,,1,300.5,2026-01-05 18:15:00
`)
	for _, where := range []string{"date<2026-01-05T17:00", "gpus<=2", "not gpus=4"} {
		t.Run(where, func(t *testing.T) {
			expect(t, corrected(t, path, "set sweep=first where "+where), "sweep=first", "sweep=first", "sweep=-")
		})
	}
}

func TestAFolderThatIsRefusedSaysWhatWouldOpenIt(t *testing.T) {
	ratios := tree(t, "a.csv", "config,concurrency,speedup\nx,1,1.76\nx,2,1.72\n")
	hidden := tree(t, ".kept/a.csv", fleet)
	for path, advice := range map[string]string{ratios: "--use a.csv=runs", hidden: ".kept is hidden"} {
		if _, err := tryLoad(t, path); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q is not in %v", advice, err)
		}
	}
	expect(t, corrected(t, ratios, "use a.csv=runs"), "speedup=1.76", "speedup=1.72")
}

func TestACountOverATimeIsPerSecondUnderTheNameOfASpeed(t *testing.T) {
	folder := tree(t, "a.csv", "made,done,e2e_ms,took\n101,7,2000,2\n303,9,3000,3\n")
	for _, formula := range []string{"made/e2e", "1000*made/e2e", "made/(e2e/1000)", "made/took"} {
		expect(t, corrected(t, folder, "define user_tps="+formula), "user_tps=50.5", "user_tps=101")
	}
	expect(t, corrected(t, folder, "define rps=done/e2e"), "rps=3.5", "rps=3")
	expect(t, corrected(t, folder, "as done=concurrency", "define rps=c/e2e"), "rps=3.5", "rps=3")
	expect(t, corrected(t, folder, "define own=made/e2e"), "own=0.0505", "own=0.101")
}

func TestNamingOneFilesColumnLeavesTheOthersTheirOwn(t *testing.T) {
	folder := tree(t, "a.csv", "c,input_len,output_tok_s\n1,2048,50.5\n4,2048,180.5\n",
		"b.csv", "c,depth,output_tok_s\n1,512,60.5\n4,8192,90.5\n")
	expect(t, corrected(t, folder, "as depth=context"),
		"context=2048", "context=2048", "context=512", "context=8192")
}
