package tui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const fleet = `model,host,gpus,c,output_tps,ttft_ms,power_w
/workspace/qwen3-32b,h100,1,1,100,200,500
/workspace/qwen3-32b,h100,1,8,1000,400,500
Qwen/Qwen3-32B,b200,2,1,250,100,1000
Qwen/Qwen3-32B,b200,2,8,4000,150,800
`

// lab makes the current folder a new one with some files, given as pairs of a path and its content.
func lab(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(files, 2) {
		put(t, pair[0], pair[1])
	}
}

func put(t *testing.T, path, content string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o600))
	if err != nil {
		t.Fatal(err)
	}
}

// explore opens some PATHs in a session, so that they can be corrected.
func explore(t *testing.T, options session.Options, paths ...string) user {
	t.Helper()
	options.Correctable = true
	s, err := session.Open(t.Context(), paths, options)
	if err == nil {
		t.Cleanup(s.Close)
		_, err = s.Feed().Loaded(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return openFeed(t, s.Feed(), theme.Braille, 80, 24)
}

func exploreFleet(t *testing.T) user {
	t.Helper()
	lab(t, "lab/fleet.csv", fleet)
	return explore(t, session.Options{}, "lab")
}

func (u user) has(t *testing.T, corrections string) user {
	t.Helper()
	if got := wordsOf(u.own); got != corrections {
		t.Errorf("the corrections are %q, want %q, on:\n%s", got, corrections, u.sees())
	}
	return u
}

func (u user) lacks(t *testing.T, part string) {
	t.Helper()
	if screen := u.sees(); strings.Contains(screen, part) {
		t.Errorf("%q is on:\n%s", part, screen)
	}
}

func TestTwinsAreOfferedAndMergedOnlyOnRequest(t *testing.T) {
	u := exploreFleet(t)
	u.has(t, "").expect(t, "Qwen3-32B seems to have 2 spellings", "A answer")
	u.keys("A;down;enter").has(t, "settled spellings of Qwen3-32B").lacks(t, "A answer")
	u.keys("u;=").expect(t, "likely twins")
	u.keys("enter").expect(t, "[x] /workspace/qwen3-32b", "[x] Qwen/Qwen3-32B")
	u.keys("enter;enter").has(t, "same model:/workspace/qwen3-32b,Qwen/Qwen3-32B=Qwen3-32B")
	if count := u.tab().study.Column("model").Levels().Len(); count != 1 {
		t.Errorf("there are %d models", count)
	}
}

func TestUndoTakesBackViewsAndCorrectionsInTheirOrder(t *testing.T) {
	u := exploreFleet(t).keys("t;K;L;e;rack=7;enter;p")
	u.has(t, "label rack=7").keys("u").has(t, "label rack=7").expect(t, "table")
	u.keys("u").has(t, "").expect(t, "table", "undone")
	u.keys("u").expect(t, "pivot")
}

// At 3.6 a GPU-hour, two GPUs that write 4,000 tokens a second cost 0.5 for a million.
func TestAPriceTurnsTheViewToTheCost(t *testing.T) {
	u := exploreFleet(t).keys("$;b;tab;3.6")
	u.expect(t, "b200 3.6", "h100 no price")
	u.keys("enter").expect(t, "Lowest cost/Mtok 0.5")
	u.keys("!").expect(t, "the price is lacking for h100")
	u.keys("esc;$;ctrl+u;3.6;enter").has(t, "price 3.6")
	u.keys("u;u").has(t, "").expect(t, "Peak 4000 tok/s")
	u.keys("$;h10=2;enter").expect(t, "no host is h10")
}

func TestAPriceAsksForTheGPUCountThatNoRunStates(t *testing.T) {
	lab(t, "a.csv", "c,output_tps\n1,100\n2,1000\n")
	u := explore(t, session.Options{}, "a.csv").keys("$;3.6;enter")
	u.expect(t, "the GPU count is lacking", "GPUs a run used")
	u.keys("4;enter").expect(t, "Lowest cost/Mtok 4")
}

func TestAFormulaIsCompletedCheckedAndAskedForItsDirection(t *testing.T) {
	u := exploreFleet(t).keys("+;ttft+output_tps;enter")
	u.expect(t, "ttft is in ms and output_tps is in tok/s")
	u.keys("ctrl+u;output_tps/pow;tab").expect(t, "output_tps/power_w", "= 0.2 to 5")
	u.keys("enter;ctrl+u;power_w;enter").expect(t, "a column named power_w already")
	u.keys("ctrl+u;eff;enter").has(t, "define eff=output_tps/power_w").expect(t, "pivot · eff")
	u.keys("P;m;eff;enter").expect(t, "Is more or less eff better?")
	u.keys("enter").expect(t, "pareto · eff against")
}

func TestRunsAreExcludedListedAndBroughtBack(t *testing.T) {
	u := exploreFleet(t).keys("-")
	u.expect(t, "this run", "this series, 2 runs")
	u.keys("s;a bad fan;enter").expect(t, "found 4 runs, 2 excluded", "2 runs, 2 excluded")
	for _, key := range strings.Split("tgsbPdCF", "") {
		u.keys(key).expect(t, "2 excluded")
	}
	u.keys("X").expect(t, "a bad fan", "enter bring back")
	u.keys("enter;r").expect(t, "3 runs, 1 excluded")
	u.keys("enter").has(t, "").expect(t, "No run of lab is excluded")
}

func TestAnExcludedSeriesTakesItsLaterRunsAndAnExcludedRunDoesNot(t *testing.T) {
	lab(t, "lab/fleet.csv", fleet)
	u := explore(t, session.Options{Watch: true}, "lab").keys("-;s;enter;-;r;enter")
	u.expect(t, "1 run, 3 excluded")
	put(t, "lab/fleet.csv", fleet+"/workspace/qwen3-32b,h100,1,16,1500,900,500\nQwen/Qwen3-32B,b200,2,1,260,100,1000\n")
	snapshot, err := u.Feed.Await(t.Context(), func(s session.Snapshot) bool { return s.Studies[0].Rows() == 6 })
	if err != nil {
		t.Fatal(err)
	}
	u.latest = snapshot
	u.finish(u.follow())
	u.expect(t, "2 runs, 4 excluded", "260")
}

func TestSomeRunsAreLabelledFromTheSelectionOrTheFilter(t *testing.T) {
	u := exploreFleet(t).keys("K;L;s;rack=near;enter;/;c=8 b200;enter;K;L;a;rack=far;enter")
	rack := u.tab().study.Column("rack")
	if got := fmt.Sprint([]string{rack.Text(0), rack.Text(1), rack.Text(2), rack.Text(3)}); got != "[near near  far]" {
		t.Errorf("the racks are %s", got)
	}
}

func TestAnEmptyCellOffersItsSeries(t *testing.T) {
	lab(t, "a.csv", "model,c,output_tps\na,1,5.5\nb,1,6.5\nb,2,9.5\n")
	explore(t, session.Options{}, "a.csv").keys("right;-;enter;enter").expect(t, "2 runs, 1 excluded")
}

func TestACorrectionKeepsToTheFolderOfItsTab(t *testing.T) {
	lab(t, "old/fleet.csv", fleet, "new/fleet.csv", fleet)
	u := explore(t, session.Options{}, "old", "new").keys("-;s;enter;tab")
	u.expect(t, "4 runs")
	u.lacks(t, "excluded")
	u.keys("Z;enter")
	_, err := os.Stat("new/sweepscope.yaml")
	if err == nil || explore(t, session.Options{}, "old").tab().study.Rows() != 2 {
		t.Errorf("it was not saved in old alone:\n%s", u.sees())
	}
}

func TestWhatIsSavedOfAMergedInputOutlastsItsFoldersName(t *testing.T) {
	lab(t, "old/fleet.csv", fleet, "new/fleet.csv", fleet)
	explore(t, session.Options{Merge: true}, "old", "new").keys("-;s;enter;K;L;s;rack=7;enter;Z;enter").has(t, "")
	if err := os.Rename("old", "older"); err != nil {
		t.Fatal(err)
	}
	study := explore(t, session.Options{}, "older").tab().study
	if study.Rows() != 2 || study.Column("rack") == nil || len(study.Notes()) > 0 {
		t.Errorf("it has %d runs, the columns %v, and %v", study.Rows(), model.Names(study.Columns()), study.Notes())
	}
}

func TestExcludingFromOneFileLeavesItsNeighbourAlone(t *testing.T) {
	lab(t, "a.csv", fleet, "b.csv", fleet)
	explore(t, session.Options{}, "a.csv").keys("-;s;enter;Z;enter")
	u := explore(t, session.Options{}, "a.csv", "b.csv")
	if a, b := u.tabs[0].study.Rows(), u.tabs[1].study.Rows(); a != 2 || b != 4 {
		t.Errorf("they have %d and %d runs", a, b)
	}
}

func TestAColumnIsCorrectedFromTheColumnsScreen(t *testing.T) {
	u := exploreFleet(t).keys("C;end")
	u.keys("up").expect(t, "enter correct", "500, 1000, 800")
	u.keys("enter;<").has(t, "better power_w=lower")
	u.keys("enter;n;watts;enter").has(t, "as power_w=watts; better watts=lower").expect(t, "power_w is now watts")
	u.keys("u;u;enter;x").has(t, "hide power_w").expect(t, "hidden")
	u.keys("t").lacks(t, "power_w")
	u.keys("K;c;power;enter;x").has(t, "")
	u.keys("K;c;gpus;enter;o;p").expect(t, "by gpus")
}

func TestRenamingTheMetricOfAViewKeepsTheView(t *testing.T) {
	u := exploreFleet(t).keys("m;ttft;enter;K;c;ttft;enter;m;e2e.p99;enter")
	u.has(t, "as ttft_ms=e2e.p99").expect(t, "end-to-end p99 ms")
	u.keys("u").expect(t, "TTFT ms")
}

func TestACorrectionThatWouldBreakAnotherIsRefused(t *testing.T) {
	u := exploreFleet(t).keys("+;x=ttft*2;enter;K;c;ttft;enter;n;wait;enter")
	u.has(t, "define x=ttft*2").expect(t, "would break")
}

func TestTheFirstScreenAsksAboutAGuessAndAUnit(t *testing.T) {
	lab(t, "a.csv", "c,throughput,ttft\n1,50,7.5\n2,95,9.5\n4,170,30.5\n")
	u := explore(t, session.Options{}, "a.csv")
	u.expect(t, `What does "throughput" measure?`)
	u.keys("A").expect(t, "total_tps", "decode_tps")
	u.keys("enter;down").has(t, "as throughput=output_tps").expect(t, "Peak 170 tok/s")
	u.keys("m;ttft;enter").expect(t, `"ttft" states no unit`)
	u.keys("A").expect(t, "a typical run has 9.5 s")
	u.keys("down;enter").expect(t, "7.5 s")
}

func TestALoadThatIsPartlyAGuessIsNotAskedAboutByItsHeader(t *testing.T) {
	lab(t, "lab/a.csv", "max_concurrency,output_tps\n2,20.5\n4,40.5\n8,70.5\n",
		"lab/b.csv", "batch_size,output_tps\n2,52.25\n4,122.5\n8,201.5\n")
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "Some values of concurrency are a guess")
	u.keys("A").expect(t, "batch_size")
	u.keys("enter").lacks(t, "A answer")
}

func TestEachKindOfDoubtIsAskedAboutUntilItIsAnswered(t *testing.T) {
	for _, c := range []struct{ table, asks, answer, gives string }{
		{
			"c,tps (tok/s)\n1,50.5\n", "is guessed to be output_tps", "enter", "as tps (tok/s)=output_tps",
		},
		{
			"c,kv_usage\n1,0.25\n2,0.5\n", "is guessed to be in fraction", "down;enter", "as kv_usage=kv_usage:%",
		},
		{
			"c,width,output_tps\n1,3,10.5\n1,5,11.5\n2,7,20.5\n2,9,21.5\n",
			"Runs that differ in width are merged", "enter", "role width=dimension",
		},
		{
			"c,commit,output_tps\n1,aa,10.5\n1,bb,30.5\n2,aa,20.5\n2,bb,60.5\n",
			"Supposed repeats differ widely", "enter", "role commit=dimension",
		},
	} {
		u := explore(t, session.Options{Stdin: strings.NewReader(c.table)}, "-")
		u.expect(t, c.asks)
		u.keys("A;"+c.answer+";down").has(t, c.gives).lacks(t, "A answer")
	}
}

// sweepInParts makes a folder with a file for each "name load speed", and explores it.
func sweepInParts(t *testing.T, runs ...string) user {
	t.Helper()
	lab(t)
	for _, run := range runs {
		name, figures, _ := strings.Cut(run, " ")
		load, speed, _ := strings.Cut(figures, " ")
		put(t, "lab/"+name+"/c"+load+".json", fmt.Sprintf(`{"concurrency": %s, "output_tps": %s}`, load, speed))
	}
	return explore(t, session.Options{}, "lab")
}

func TestSeriesThatFillEachOthersGapsAreAskedAbout(t *testing.T) {
	parts := []string{"early 1 50.5", "early 2 98.5", "early 4 190.5", "late 4 192.5", "late 8 350.5", "late 16 610.5"}
	u := sweepInParts(t, parts...)
	u.has(t, "").expect(t, "2 series differ only in folder. Are they one sweep?")
	u.keys("A").expect(t, "joins early and late")
	u.keys("enter").has(t, "role folder=provenance").lacks(t, "A answer")
	u.keys("u;A;down;enter").has(t, "role folder=dimension").lacks(t, "A answer")

	sweepInParts(t, "early 1 50.5", "early 4 190.5", "late 4 400.5", "late 8 750.5").lacks(t, "one sweep")
	sweepInParts(t, "early 1 50.5", "early 4 190.5", "late 1 51.5", "late 4 191.5").lacks(t, "one sweep")
}

func TestJoiningPiecesLeavesTheOtherNamesApart(t *testing.T) {
	const header = "model,concurrency,output_tps\n"
	lab(t,
		"lab/main/a.csv", header+"qwen,1,50.5\nqwen,2,98.5\n",
		"lab/main-b/a.csv", header+"qwen,4,190.5\nqwen,8,350.5\n",
		"lab/eager/a.csv", header+"llama,1,20.5\nllama,2,40.5\n",
		"lab/graphs/a.csv", header+"llama,1,60.5\nllama,2,110.5\n")
	explore(t, session.Options{}, "lab").keys("A;enter").has(t, "same folder:main,main-b=main")
}

func TestStandardInputCanBeCorrected(t *testing.T) {
	u := explore(t, session.Options{Stdin: strings.NewReader(fleet)}, "-").keys("K;c;ttft;enter;t;us;enter")
	if got := u.tab().study.Column("ttft").Number(0); got != 0.2 {
		t.Errorf("200 us are %v ms", got)
	}
	u.keys("Z").expect(t, "no folder to save to")
}

func TestAPatternStartsFromTheInferredOneAndIsPreviewed(t *testing.T) {
	const head = "output_tps,ttft_ms\n"
	lab(t, "lab/h100_c1_red.csv", head+"101.5,31.2\n", "lab/h100_c2_red.csv", head+"190.5,42.2\n",
		"lab/b200_c1_red.csv", head+"201.5,21.2\n", "lab/b200_c2_red.csv", head+"390.5,22.2\n",
		"lab/extra.csv", head+"7.5,9.2\n")
	u := explore(t, session.Options{}, "lab").keys("N")
	u.expect(t, "› {host}_c{concurrency}_*", "1 of 5 files do not match", "no match  extra.csv")
	u.keys("backspace;{colour").expect(t, "has no partner", "b200")
	u.keys("}").expect(t, "colour", "red")
	u.keys("enter").has(t, "path {host}_c{concurrency}_{colour}")
	u.keys("N;enter;ctrl+u;{a}_zzz;enter").expect(t, "5 of 5 files do not match")
	u.keys("esc;N;down;enter;ctrl+u;ex{colour};enter").has(t, "path {host}_c{concurrency}_{colour}; path ex{colour}")
	u.keys("down").lacks(t, "no pattern matches")
}

func TestAFileIsOverruledFromTheFilesScreen(t *testing.T) {
	lab(t, "lab/a.csv", fleet, "lab/b.csv", "model,c,output_tps\nx,1,5.5\nx,2,9.5\n")
	u := explore(t, session.Options{}, "lab").keys("F;down;K;x")
	u.has(t, "use b.csv=skipped").expect(t, "4 runs", "marked as skipped")
	u.keys("enter;u").has(t, "").expect(t, "6 runs")
	u.keys("p;K;F;b.c;enter;*;*;ctrl+u;b*").expect(t, "1 file: b.csv")
	u.keys("enter;s").has(t, "use b*=summary").expect(t, "(summary)")
}

func TestSavingShowsTheChangeFirstAndCanBeUndone(t *testing.T) {
	const ours = "# Ours.\nversion: 1\n"
	lab(t, "lab/fleet.csv", fleet, "lab/sweepscope.yaml", ours)
	stored := func() string {
		text, _ := os.ReadFile("lab/sweepscope.yaml")
		return string(text)
	}
	u := explore(t, session.Options{}, "lab").keys("$;3.6;enter;Z")
	u.expect(t, "lab/sweepscope.yaml", "- version: 1", "+ version: 2", "+ price: 3.6")
	if u.keys("esc"); stored() != ours || !u.asked(true).Unsaved {
		t.Errorf("esc wrote %q", stored())
	}
	u.keys("Z;enter").has(t, "").expect(t, "1 correction saved", "Lowest cost/Mtok 0.5")
	if want := "# Ours.\nversion: 2\nprice: 3.6\n"; stored() != want || u.asked(true).Unsaved {
		t.Errorf("it wrote %q", stored())
	}
	u.keys("u").has(t, "without price 3.6").expect(t, "Peak 4000 tok/s")
	if u.keys("Z;enter"); strings.Contains(stored(), "price") {
		t.Errorf("it left %q", stored())
	}
}

func TestAFileThatChangesDuringTheReviewIsKeptAndSoAreTheCorrections(t *testing.T) {
	u := exploreFleet(t).keys("$;3.6;enter;Z")
	put(t, "lab/sweepscope.yaml", "version: 1\ntitle: theirs\n")
	u.keys("enter").has(t, "price 3.6").expect(t, "changed meanwhile")
	u.keys("Z").expect(t, "title: theirs", "+ price: 3.6")
}

func TestKeysWaitForTheCorrectionBeforeThem(t *testing.T) {
	u := exploreFleet(t).keys("+;x=gpus*2")
	_, job := u.Update(namedKeys["enter"])
	for _, r := range "t/x>2" {
		u.Update(tea.KeyPressMsg{Code: r, Text: string(r)})
	}
	u.finish(job)
	u.keys("enter").expect(t, "table", "2/4 runs")
}

func TestAStoredViewBringsItsCorrectionsAndTakesThemAway(t *testing.T) {
	u := exploreFleet(t)
	u.Views = []model.Question{
		{Name: "few", Command: "table", Reading: []model.Fact{{Name: "exclude", Value: "c=1"}}},
		{Name: "all", Command: "table"},
	}
	u.keys("W").expect(t, "2 runs, 2 excluded")
	u.keys("right").has(t, "").expect(t, "4 runs")
}

func TestAGuessedSummaryOfAMergedInputCanBeSaidToHoldRuns(t *testing.T) {
	const run = `{"model_id": "m", "num_prompts": 9, "max_concurrency": %d,
		"output_throughput": %v, "mean_ttft_ms": 7.7}`
	lab(t, "old/c1.json", fmt.Sprintf(run, 1, 101.237), "old/c4.json", fmt.Sprintf(run, 4, 388.519),
		"old/summary.csv", "concurrency,output_tok_s\n1,102.5\n4,391.1\n", "new/c8.json", fmt.Sprintf(run, 8, 701.5))
	u := explore(t, session.Options{Merge: true}, "old", "new")
	u.expect(t, "summary.csv is guessed to be a summary")
	u.keys("A;down;enter").has(t, "use summary.csv=runs").lacks(t, "guessed to be a summary")
}

func TestAConfirmedUnitOrRoleIsNoLongerAGuess(t *testing.T) {
	for _, c := range []struct{ table, column, gives string }{
		{"c,kv_usage\n1,0.25\n2,0.5\n", "kv_usage", "as kv_usage=kv_usage:fraction"},
		{"c,width,output_tps\n1,3,10.5\n1,5,11.5\n2,7,20.5\n2,9,21.5\n", "width", "role width=metric"},
	} {
		u := explore(t, session.Options{Stdin: strings.NewReader(c.table)}, "-")
		u.keys("K;c;"+c.column+";enter;y;down").has(t, c.gives).lacks(t, "A answer")
	}
}

func TestEscGivesUpACorrectionOfManyRuns(t *testing.T) {
	table := "c,gpus,output_tps\n" + strings.Repeat("1,2,10.5\n", instantRows+1)
	u := explore(t, session.Options{Stdin: strings.NewReader(table)}, "-").keys("+;x=gpus*2")
	_, job := u.Update(namedKeys["enter"])
	u.Update(namedKeys["esc"])
	u.finish(job)
	if u.has(t, "").tab().study.Column("x") != nil {
		t.Error("the column was added all the same")
	}
}

func TestThePreviewPutsAHostsOwnPriceBeforeOneForAll(t *testing.T) {
	for _, prices := range []string{"2,b200=3", "b200=3,2"} {
		exploreFleet(t).keys("$;"+prices).expect(t, "h100 2", "b200 3")
	}
}

func TestAGuessedSystemIsShownAndCanBeDenied(t *testing.T) {
	lab(t, "lab/a.csv", "users,stock output tok/s,turbo output tok/s\n1,50.5,60.5\n4,180.5,210.5\n")
	u := explore(t, session.Options{}, "lab")
	u.expect(t, `"stock" is guessed to name a system`)
	u.keys("A;down;enter").lacks(t, "A answer")
	u.expect(t, "varied concurrency, series")
}
