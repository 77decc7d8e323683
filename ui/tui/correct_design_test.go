package tui

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
)

func exploreTable(t *testing.T, table string) user {
	t.Helper()
	lab(t, "lab/a.csv", table)
	return explore(t, session.Options{}, "lab")
}

const withTotals = `model,category,output_tps
a,code,100.5
a,prose,60.5
a,maths,80.5
a,overall,80.5
b,code,50.5
b,prose,30.5
b,maths,40.5
b,overall,40.5
`

func TestRowsThatSumUpOthersAreAskedAbout(t *testing.T) {
	u := exploreTable(t, withTotals)
	u.expect(t, "2 rows have category=overall. Do they sum up the others?")
	u.keys("A;enter").has(t, "exclude category=overall").lacks(t, "A answer")
	u.keys("u;A;down;enter").has(t, "exclude category!=overall").lacks(t, "A answer")
	u.expect(t, "80.5", "2 runs")
}

func TestASettingThatIsNamedLikeATotalIsNotAskedAbout(t *testing.T) {
	for _, table := range []string{
		strings.NewReplacer("overall", "aggregated", "code", "disaggregated").Replace(withTotals),
		strings.NewReplacer("overall", "all", "code", "8", "prose", "16", "maths", "24").Replace(withTotals),
		strings.NewReplacer("overall,80.5", "combined,20.5", "overall,40.5", "combined,10.5").Replace(withTotals),
	} {
		exploreTable(t, table).lacks(t, "sum up")
	}
}

func TestAnAnswerThatChangesNothingIsKept(t *testing.T) {
	u := exploreTable(t, withTotals).keys("A;end;enter").has(t, "settled totals in category")
	u.lacks(t, "A answer")
	u.keys("u").expect(t, "A answer")
	u.keys("A;end;enter;Z;enter")
	if text, _ := os.ReadFile("lab/sweepscope.yaml"); string(text) != "version: 2\nsettled:\n  - totals in category\n" {
		t.Errorf("it wrote %q", text)
	}
	explore(t, session.Options{}, "lab").lacks(t, "A answer")
}

// sweepsWith has two sweeps of six loads, with a column whose value is worked out for each run.
func sweepsWith(column string, value func(series, step int) int) string {
	table := "model,concurrency," + column + ",output_tps\n"
	for series, name := range []string{"a", "b"} {
		for step := range 6 {
			table += fmt.Sprintf("%s,%d,%d,%d.5\n", name, 1<<step, value(series, step), 100*(step+1)+series)
		}
	}
	return table
}

func TestANumberThatCutsSweepsIntoPiecesIsAskedAbout(t *testing.T) {
	u := exploreTable(t, sweepsWith("num_layers", func(series, step int) int { return 40 - 8*((step+series)/2) }))
	u.expect(t, "Sweeps are cut into pieces by num_layers.")
	u.keys("A").expect(t, "7 series become 2")
	u.keys("enter").has(t, "role num_layers=provenance").lacks(t, "A answer")
	u.keys("u;A;down;enter").has(t, "role num_layers=dimension").lacks(t, "A answer")
}

func TestSettingsThatAreVariedOneAtATimeAreNotAskedAbout(t *testing.T) {
	table := "concurrency,num_layers,output_tps\n"
	for i, run := range []string{"1,8", "2,8", "4,8", "8,8", "4,16", "4,24", "4,32"} {
		table += fmt.Sprintf("%s,%d.5\n", run, 100+40*i)
	}
	exploreTable(t, table).lacks(t, "A answer")
}

func TestACountedLengthOnTheAxisIsAskedAbout(t *testing.T) {
	table := func(lengths ...int) (text string) {
		for i, length := range lengths {
			text += fmt.Sprintf("%c,%d,%d.5\n", 'a'+i/3, length, 50+i)
		}
		return "model,context,output_tps\n" + text
	}
	u := exploreTable(t, table(13, 18, 27, 14, 19, 29))
	u.expect(t, "by context", "context looks measured, not set.")
	u.keys("A;enter").has(t, "role context=provenance").lacks(t, "by context")
	exploreTable(t, table(13, 18, 27, 13, 18, 27)).lacks(t, "A answer")
	exploreTable(t, table(128, 256, 512, 1000, 2000, 4000)).lacks(t, "looks measured")
}

func sweepOf(first int) string {
	return fmt.Sprintf("c,output_tps\n1,%d.5\n2,%d.5\n4,%d.5\n", first, 2*first, 3*first)
}

func TestSeriesThatDifferOnlyInADateAreAskedAbout(t *testing.T) {
	lab(t, "lab/tuned.csv", sweepOf(100), "lab/tuned-r2.csv", sweepOf(102), "lab/plain.csv", sweepOf(50))
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "differ only by a date or count in variant")
	u.keys("A;enter").has(t, "same variant:tuned,tuned-r2=tuned").expect(t, "304")
	u.lacks(t, "A answer")
}

func TestALabelThatNamesTheLoadIsAskedAbout(t *testing.T) {
	table := "experiment,concurrency,output_tps\n"
	for i, run := range []string{"c1,1", "c2,2", "c4,4", "c8,8", "plain,8", "tuned,8"} {
		table += fmt.Sprintf("%s,%d.5\n%[1]s,%d.5\n", run, 100+40*i, 101+40*i)
	}
	u := exploreTable(t, table)
	u.expect(t, "Values of experiment such as c2 name the load.")
	u.keys("A;enter").has(t, "same experiment:c1,c2,c4,c8=c").expect(t, "by concurrency")
	u.lacks(t, "A answer")
}

func TestASettingThatALabelHidesStaysWhenTheLabelGoes(t *testing.T) {
	table := "c,experiment,engine_mode,output_tps\n"
	for i, run := range []string{"first,eager", "second,eager", "third,graphs"} {
		table += fmt.Sprintf("1,%s,%d.5\n2,%[1]s,%d.5\n", run, 100+i, 200+i)
	}
	u := exploreTable(t, table).keys("K;s")
	u.expect(t, "3 series become 2")
	u.keys("enter").has(t, "role experiment=provenance")
}

func TestABackupFolderIsAskedAbout(t *testing.T) {
	lab(t, "lab/a.csv", sweepOf(100), "lab/b.csv", sweepOf(70), "lab/x_old/a.csv", sweepOf(900))
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "x_old/ holds 3 runs. Is it out of date?")
	u.keys("A;enter").has(t, "use x_old=skipped").expect(t, "Peak 300")
}

func TestRunsOfUnlikeSizeThatAreMergedAreAskedAbout(t *testing.T) {
	u := exploreTable(t, "c,requests,output_tps\n1,50,100.5\n2,50,190.5\n1,200,120.5\n2,200,230.5\n")
	u.expect(t, "Runs that differ in requests are merged.")
	u.keys("A;enter").has(t, "role requests=dimension").lacks(t, "merged")
}

func TestAnAxisWithManyGapsIsAskedAbout(t *testing.T) {
	table := "context,threads,output_tps\n"
	for i, run := range []string{"128,1", "256,1", "512,1", "1024,1", "2048,1", "256,2", "256,4", "256,8"} {
		table += fmt.Sprintf("%s,%d.5\n", run, 100+40*i)
	}
	u := exploreTable(t, table)
	u.expect(t, "Was context what was swept?")
	u.keys("A;enter").has(t, "role threads=load").expect(t, "by threads")
	u.lacks(t, "A answer")
}

func TestTheCommonestFaultsAreThreeKeysAway(t *testing.T) {
	lab(t, "lab/x/a.csv", sweepOf(100), "lab/y/a.csv", sweepOf(104))
	u := explore(t, session.Options{}, "lab").keys("K;s")
	u.expect(t, "2 series become 1, as repeats")
	u.keys("enter").has(t, "role folder=provenance").expect(t, "306")
	u.keys("K;m;enter").has(t, "role folder=dimension").expect(t, "312")

	u.keys("K;a;enter").expect(t, "by folder", "Z keeps it")
	u = exploreTable(t, "c,context,output_tps\n1,128,90.5\n2,128,170.5\n1,512,70.5\n2,512,130.5\n")
	u.keys("K;a;enter").has(t, "role context=load").expect(t, "by context")
}

func TestTwoColumnsThatSplitAlikeAreOfferedTogether(t *testing.T) {
	u := exploreTable(t, "c,context,output_len,output_tps\n"+
		"1,128,16,90.5\n2,128,16,170.5\n1,512,64,70.5\n2,512,64,130.5\n")
	u.keys("K;s;enter").has(t, "role context=provenance; role output_len=provenance")
}

func TestALongTitleIsShownWhole(t *testing.T) {
	u := exploreFleet(t)
	u.push(&menu{title: strings.Repeat("a-tab-with-a-long-name, ", 5) + "and the last", items: []item{{label: "yes"}}})
	u.expect(t, "and the last", "yes")
}

func TestEachQuestionOfAStrangerLeadsToItsKey(t *testing.T) {
	u := exploreFleet(t)
	u.keys("?").expect(t, "s  How many streams", "b  Which is faster? Did it regress?", "$  What is cheapest?",
		"E  How do I export a picture", "K  Is the data read wrongly?")
	u.keys("esc;v").expect(t, "$ cheapest?", "K misread?")
	u.keys("$;2;enter").expect(t, "cost")
}

func TestTabChoosesAPictureToExport(t *testing.T) {
	u := exploreFleet(t)
	u.exportAs("export to", ".csv")
	u.keys("tab").expect(t, "lab-pivot.png")
}

func TestJoiningSeriesThatLieFarApartIsNotTheFirstAnswer(t *testing.T) {
	lab(t, "lab/tuned.csv", sweepOf(100), "lab/tuned-r2.csv", sweepOf(300), "lab/plain.csv", sweepOf(50))
	u := explore(t, session.Options{}, "lab").keys("A")
	u.expect(t, "up to 3× apart")
	u.keys("enter").has(t, "role variant=dimension")
}

func TestARunThatOnlySeemsToHaveFailedCountsFromItsCell(t *testing.T) {
	record := func(streams int, ok bool) string {
		return fmt.Sprintf(`{"concurrency": %d, "output_tok_s": %d.5, "ok": %t}`, streams, 100*streams, ok)
	}
	lab(t, "lab/c1.json", record(1, true), "lab/c2.json", record(2, false), "lab/c4.json", record(4, true))
	u := explore(t, session.Options{}, "lab")
	u.keys("K").lacks(t, "did not fail")
	u.keys("esc;right;K").expect(t, "this run did not fail")
	u.keys("f").has(t, "use c2.json=runs").expect(t, "200")
	u.lacks(t, "fail⊘")
	u.lacks(t, "false")
}

func TestTheFileOfTheSelectedCellIsOfferedFirst(t *testing.T) {
	record := func(streams int) string {
		return fmt.Sprintf(`{"concurrency": %d, "output_tok_s": %d.5}`, streams, 100*streams)
	}
	lab(t, "lab/benchmark-c1.json", record(1), "lab/benchmark-c2.json", record(2), "lab/benchmark-c4.json", record(4),
		"lab/gpu-c4.csv", "time,watts\n1,200\n2,210\n")
	explore(t, session.Options{}, "lab").keys("right;K;F;enter;x").has(t, "use benchmark-c2.json=skipped")
	explore(t, session.Options{}, "lab").keys("K;F;c4;enter;x").has(t, "use benchmark-c4.json=skipped")
}
