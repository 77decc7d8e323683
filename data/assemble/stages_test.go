package assemble

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/describe"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
)

func labels(pairs ...string) (r recipe.Recipe) {
	for i := 0; i < len(pairs); i += 2 {
		label := model.Correction{Flag: recipe.Label, Subject: pairs[i], Choice: pairs[i+1]}
		r.Corrections = append(r.Corrections, label)
	}
	return r
}

func TestTheManualListsTheStagesInOrder(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	must(t, err)
	var listed, actual []string
	for _, row := range regexp.MustCompile("(?m)^\\| \\d+ \\| `(\\w+)`").FindAllStringSubmatch(string(page), -1) {
		listed = append(listed, row[1])
	}
	for _, s := range stages {
		actual = append(actual, s.name)
	}
	if !slices.Equal(listed, actual) {
		t.Errorf("the manual lists %v, and the stages are %v", listed, actual)
	}
}

func TestALabelFillsOnlyTheGapsAmongSeveralValues(t *testing.T) {
	in := folder(t, labels("host", "lab", "ctx", "2k", "gpus", "many"),
		"a.csv", "host,c,output_tok_s\nx,1,11\ny,1,12\n,1,13\n")
	e, decisions := through(t, "pin", in)
	expectValues(t, e.parts[0], "host", "x,y,lab")
	expectValues(t, e.parts[0], "context", "2000,2000,2000")
	expectNoColumn(t, e.parts[0], "gpus")
	expectDecision(t, decisions, "context", "dimension", "label")
	if notes := e.parts[0].Notes; len(notes) != 2 {
		t.Errorf("notes: %v", notes)
	}
}

func TestALabelStandsAgainstThePathsAndMergesNoRuns(t *testing.T) {
	in := folder(t, labels("host", "lab"), "a100/x.json", served(1, 11), "h100/x.json", served(1, 12))
	e, _ := through(t, "describe", in)
	p := e.parts[0]
	expectValues(t, p, "host", "lab,lab")
	if model.Group(p.allRows(), p.WithRole(metric.Dimension)...).Len() != 2 {
		t.Errorf("the runs pass for repeats by %v", model.Names(p.WithRole(metric.Dimension)))
	}
}

func TestEachMergedInputKeepsItsOwnLabelsAndCopies(t *testing.T) {
	before := folder(t, labels("host", "rig"), "c1.json", served(1, 11))
	again := folder(t, labels("host", "box"), "c1.json", served(1, 11))
	again.Name = "again"
	e, _ := through(t, "describe", before, again)
	expectValues(t, e.parts[0], "host", "rig,box")
	expectValues(t, e.parts[0], "input", "lab,again")
}

func TestTextThatDiffersOnEveryRunIsProvenanceUnlessTheUserSaysNot(t *testing.T) {
	files := []string{
		"a.csv", "flavour,c,output_tok_s\nsour,1,11\n",
		"b.csv", "flavour,c,output_tok_s\nsweet,1,12\n",
		"c.csv", "flavour,c,output_tok_s\nsalt,1,13\n",
	}
	_, decisions := after(t, "roles", files...)
	expectDecision(t, decisions, "flavour", "provenance", "differs on every run")
	pinned := recipe.Recipe{Mappings: []recipe.Mapping{{Header: "flavour", Role: metric.Dimension, Place: "a test"}}}
	e, _ := through(t, "describe", folder(t, pinned, files...))
	if c := e.parts[0].Column("flavour"); c.Role() != metric.Dimension || c.Why().By() != model.ByUser {
		t.Errorf("flavour is %s: %v", c.Role(), c.Why())
	}
}

func TestTheUserAlsoHasTheLastWordOnAColumnFromThePaths(t *testing.T) {
	pinned := recipe.Recipe{Mappings: []recipe.Mapping{{Header: "repeat", Role: metric.Dimension, Place: "a test"}}}
	e, _ := through(t, "describe", folder(t, pinned, "run1.json", served(1, 11), "run2.json", served(1, 12)))
	if c := e.parts[0].Column("repeat"); c.Role() != metric.Dimension {
		t.Errorf("repeat is %s", c.Role())
	}
}

func TestRolesAreDecidedWithAllTheFilesInView(t *testing.T) {
	var files []string
	for _, run := range []string{"4,1,11", "4,2,21", "8,1,12", "8,2,22"} {
		files = append(files, run+".csv", "lanes,c,output_tok_s\n"+run+"\n")
	}
	_, decisions := after(t, "roles", files...)
	expectDecision(t, decisions, "lanes", "dimension", "recur")
}

func TestRequestsJoinTheirRunOrStandApart(t *testing.T) {
	const summary = `{"num_concurrent_requests": 2, "results_mean_output_throughput_token_per_s": 50.5}`
	const requests = `[{"error_code": null, "ttft_s": 0.1, "end_to_end_latency_s": 1}]`
	e, decisions := through(t, "requests", folder(t, recipe.Recipe{},
		"a_summary.json", summary, "a_individual_responses.json", requests,
		"far/away/b_individual_responses.json", requests))
	expectDecision(t, decisions, "a_individual_responses.json", "runs", "the run in a_summary.json")
	if len(e.parts) != 2 || e.parts[0].Requests[0].Rows() != 1 {
		t.Fatalf("%d parts", len(e.parts))
	}
	expectValues(t, e.parts[1], "source", "far/away/b_individual_responses.json")
}

func TestMeasuredLengthsPartRunsThatNoSettingDoes(t *testing.T) {
	p, decisions := after(t, "workload",
		"a.json", served(1, 11), "b.json", served(1, 12, `"total_input_tokens": 819200`))
	expectValues(t, p, "workload", "~1k in,~8k in")
	expectDecision(t, decisions, "workload", "dimension", "parts runs")
	p, _ = after(t, "workload", "a.json", served(1, 11), "b.json", served(1, 12, `"total_input_tokens": 104000`))
	expectNoColumn(t, p, "workload")
}

func TestHeadingsStayOnlyWhereTheyPartRuns(t *testing.T) {
	page := func(secondLoad string) string {
		return "## Eager\n| c | output tok/s |\n|-|-|\n| 1 | 11 |\n\n## Graphs\n| c | output tok/s |\n|-|-|\n| " +
			secondLoad + " | 12 |\n"
	}
	p, _ := after(t, "sections", "notes.md", page("1"))
	expectValues(t, p, "section", "Eager,Graphs")
	p, _ = after(t, "sections", "notes.md", page("2"))
	expectNoColumn(t, p, "section")
}

func TestTheZerosOfAFailedRunAreMissing(t *testing.T) {
	p, decisions := after(t, "blanks", "a.csv", "c,completed,ttft_p50_ms\n1,9,0\n2,0,0\n4,9,5\n")
	expectValues(t, p, "ttft.p50", "0,,5")
	expectDecision(t, decisions, "ttft.p50", "ttft.p50", "left missing")
}

func TestDerivedColumnsFillOnlyWhatTheSourceLacks(t *testing.T) {
	p, decisions := after(t, "derive", "a.csv", "gpus,output_tok_s,tpot_p50_ms,user_tps\n2,100,20,\n4,100,10,99\n")
	expectValues(t, p, "user_tps", "50,99")
	expectValues(t, p, "output_tps_per_gpu", "50,25")
	expectDecision(t, decisions, "user_tps", "user_tps", "1000 / tpot.p50, where the source has none")
}

func TestTimesSortByTheMomentThatTheyName(t *testing.T) {
	p, _ := after(t, "times", "a.csv", "started,run_id,timestamp,output_tok_s\n"+
		"2026-03-01T09:00:00-08:00,1700000001,1700000001,11\n2026-03-01T12:00:00+01:00,1700000002,1700000002,12\n")
	started := p.Column("started")
	if hours := (started.Position(0) - started.Position(1)) / 3600; hours != 6 || started.Levels().Firsts()[0] != 1 {
		t.Errorf("the first run is %v hours later, and the order is %v", hours, started.Levels().Firsts())
	}
	if !p.Column("timestamp").IsTime() || p.Column("run_id").IsTime() {
		t.Error("ten digits are a time only under a name that says so")
	}
}

func TestADescriptionSkipsWhatNamesNoColumn(t *testing.T) {
	in := folder(t, recipe.Recipe{}, "a.csv", "c,output_tok_s\n1,11\n8,12\n")
	var err error
	in.Description, err = describe.Parse([]byte(
		"version: 1\ntitle: Lab\ntarget: ttft.p95<1s\ndoubts: [{where: c=8, message: hot}]\n"))
	must(t, err)
	e, _ := through(t, "describe", in)
	p := e.parts[0]
	if p.About.Title != "Lab" || p.Target != "" || !slices.Equal(p.Doubts[0].Rows, []int32{1}) {
		t.Errorf("about %v, target %q, doubts %v", p.About, p.Target, p.Doubts)
	}
	if len(p.Notes) != 1 || !strings.Contains(p.Notes[0].Message, "the target is not applied") {
		t.Errorf("notes: %v", p.Notes)
	}
}

func TestFiguresInUnlikeUnitsAreNotStacked(t *testing.T) {
	for _, order := range [][]string{{"ttft_p95", "ttft_p95_s"}, {"ttft_p95_s", "ttft_p95"}} {
		p, _ := after(t, "pin", "a.csv", "c,"+order[0]+"\n1,0.512\n", "b.csv", "c,"+order[1]+"\n2,0.512\n")
		known := int32(slices.Index(order, "ttft_p95_s"))
		if p.Column("ttft.p95").Number(known) != 512 || p.Column("ttft.p95_no_unit").Number(1-known) != 0.512 {
			t.Errorf("%v gave %v", order, model.Names(p.Columns))
		}
	}
}

func TestAStageThatPanicsCostsOnlyTheFileThatMadeIt(t *testing.T) {
	choke := stage{"choke", eachPart(func(p *part) []model.Decision {
		if slices.ContainsFunc(p.pieces, func(one piece) bool { return one.file.Path == "odd.json" }) {
			panic(guard.ErrDrill)
		}
		return nil
	})}
	list := append(slices.Clone(stages), choke)
	in := folder(t, recipe.Recipe{}, "a.json", served(1, 11), "odd.json", served(2, 12), "z.json", served(4, 13))
	datasets, err := runGuarded(t.Context(), []*Input{in}, Options{}, list)
	must(t, err)
	d := datasets[0]
	if d.Rows() != 2 || d.Files()[1].Use != model.Unreadable || !strings.Contains(d.Notes()[0].Message, "odd.json") {
		t.Errorf("%d rows, files %v, notes %v", d.Rows(), d.Files(), d.Notes())
	}
	_, err = runGuarded(t.Context(), []*Input{folder(t, recipe.Recipe{}, "odd.json", served(2, 12))}, Options{}, list)
	if _, isPanic := errors.AsType[*guard.Panic](err); !isPanic || !strings.Contains(err.Error(), "odd.json") {
		t.Errorf("alone it gave %v", err)
	}
}
