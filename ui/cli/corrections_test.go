package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

const threeHosts = `model,host,gpus,c,output_tps,ttft_p95_ms
m,h100,1,1,100,200
m,h100,1,8,1000,400
m,b200,2,1,250,100
m,b200,2,8,4000,150
m,a100,,8,500,900
`

func fleetSpace(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t)
	w.write(t, "lab/fleet.csv", threeHosts)
	return w
}

func (a answer) noted(code string) (messages string) {
	for _, note := range a.Notes {
		if note.Code == code {
			messages += note.Message + "\n"
		}
	}
	return messages
}

// At 3.6 a GPU-hour, one GPU that writes 1,000 tokens a second costs 1 for a million.
func TestTheCostIsAMetricOfEveryView(t *testing.T) {
	w := fleetSpace(t)
	const prices = " lab --price h100=3.6,b200=3.6,a100=1"
	ask := func(command string) answer { return w.ask(t, "sweepscope "+command+prices) }
	for command, want := range map[string]string{
		"table --sort cost_per_mtok":                   "0.5; 1; 8; 10; null",
		"table -w 'cost_per_mtok<=1'":                  "1; 0.5",
		"pivot --metric cost_per_mtok -w c=8":          "0.5; 1",
		"pareto --x cost_per_mtok --y ttft.p95":        "0.5; 8",
		"slo --target 'ttft.p95<1s' -w c=8":            "0.5; 1; null",
		"slo --target 'ttft.p95<1s' -w a100 --gpus 18": "10",
	} {
		if got := ask(command).list("cost_per_mtok"); got != want {
			t.Errorf("%s gives %s, want %s", command, got, want)
		}
	}
	got := ask("compare --by host --base h100 --ignore gpus --metric cost_per_mtok").list("ratio")
	if got != "0.8; 0.5" {
		t.Errorf("the ratios are %s", got)
	}
	lacking := w.ask(t, "sweepscope pivot lab --metric cost_per_mtok --price h100=3.6,a100=1").noted("no-cost")
	contains(t, lacking, "2 runs without a cost: the price is lacking for b200", "1 run without a cost: the GPU count")
	contains(t, w.run(t, statusBadInput, "sweepscope pivot lab --metric cost_per_mtok 2>&1"), "--price")
}

func TestEveryViewAndFormatSaysHowManyRunsAreExcluded(t *testing.T) {
	w := fleetSpace(t)
	const flags = " lab --exclude c=1 --reason 'still cold' -o "
	for _, command := range []string{"list", "table", "pivot", "chart", "slo", "compare", "pareto", "check", "show",
		"columns", "files", "excluded", "effects", "trend"} {
		for _, format := range []string{"text", "md", "json", "csv"} {
			line := "sweepscope " + command + flags + format
			if format == "csv" || command == "list" {
				line += " 2>&1"
			}
			contains(t, w.run(t, 0, line), "2 runs of lab excluded: c=1 (still cold)")
		}
	}
	if got := w.ask(t, "sweepscope slo lab --exclude c=1").Summary.text("excluded", "series"); got != "2 3" {
		t.Errorf("the summary has %s", got)
	}
	listed := w.ask(t, "sweepscope excluded lab --exclude c=1 --reason cold --exclude a100")
	if got := listed.list("host", "excluded_by", "reason"); got != "h100 c=1 cold; b200 c=1 cold; a100 a100 null" {
		t.Errorf("got %s", got)
	}
}

func TestAComputedColumnWorksInTargetsAndGates(t *testing.T) {
	w := fleetSpace(t)
	const define = " lab --define each=output_tps/c -w host!=a100 "
	got := w.ask(t, "sweepscope slo"+define+"--target 'each>=110tok/s'").list("host", "status")
	if got != "b200 pass; h100 none" {
		t.Errorf("got %s", got)
	}
	const gate = "sweepscope compare" + define + "--by host --base b200 --ignore gpus --metric each --fail-on 5% "
	contains(t, w.run(t, statusBadInput, gate+"2>&1"), "--better each=higher")
	w.run(t, statusGateFailed, gate+"--better each=higher")
	w.run(t, 0, gate+"--better each=lower")
}

var lastCommand = regexp.MustCompile(`sweepscope [a-z]+ lab[^\r\n]*`)

func TestQuittingPrintsACommandThatHasTheUnsavedCorrections(t *testing.T) {
	w := fleetSpace(t)
	u := w.terminal(t, "sweepscope lab")
	u.press("", "Peak 4000")
	u.press("-/host=b200 c=8\rit's bad\r$3.6\r", "Lowest cost/Mtok 1:")
	u.finish("q", 0)
	contains(t, u.sent.String(), "not saved: 2 corrections")
	command := strings.TrimSuffix(lastCommand.FindString(u.sent.String()), " -i")
	again := w.ask(t, command)
	if got := again.list("cost_per_mtok"); got != "8; 10; 1" {
		t.Errorf("%s gives %s", command, got)
	}
	contains(t, again.noted("excluded"), "it's bad")
	if entries, _ := os.ReadDir(w.path("lab")); len(entries) != 1 || w.read(t, "lab/fleet.csv") != threeHosts {
		t.Errorf("the folder has %v", entries)
	}
}

func TestASavedViewCarriesItsCorrections(t *testing.T) {
	w := fleetSpace(t)
	u := w.terminal(t, "sweepscope table lab --exclude c=1 -i")
	u.press("", "2 excluded")
	u.press("$3.6\rwcheap\r", "--view cheap")
	u.finish("q", 0)
	for _, line := range []string{"sweepscope", "sweepscope lab", "cd lab; sweepscope ."} {
		line += " --view cheap"
		if got := w.ask(t, line).list("cost_per_mtok"); got != "1; 0.5; null" {
			t.Errorf("%s gives %s", line, got)
		}
	}
	if got := w.ask(t, "sweepscope --view cheap --price 7.2").list("cost_per_mtok"); got != "2; 1; null" {
		t.Errorf("under another price, got %s", got)
	}
	contains(t, w.run(t, 0, "sweepscope tour --saved"), "2 excluded")
}

func TestAViewBesideTheDataCarriesItsCorrections(t *testing.T) {
	w := fleetSpace(t)
	w.write(t, "lab/sweepscope.yaml", "version: 2\nviews:\n  few: {command: table, corrections: [{exclude: c=8}]}\n")
	if got := w.ask(t, "sweepscope lab --view few").list("host"); got != "h100; b200" {
		t.Errorf("got %s", got)
	}
}

func TestTheCorrectionsOfAReadOnlyFolderAreKeptForTheUser(t *testing.T) {
	w := fleetSpace(t)
	must(t, os.Chmod(w.path("lab"), 0o555))
	t.Cleanup(func() { _ = os.Chmod(w.path("lab"), 0o755) })
	u := w.terminal(t, "sweepscope lab --exclude c=1")
	u.press("", "2 excluded")
	u.press("Z", "in your config folder")
	u.press("\r", "1 correction saved")
	u.finish("q", 0)
	if got := w.ask(t, "cd /; sweepscope table $HOME/lab").list("concurrency"); got != "8; 8; 8" {
		t.Errorf("got %s", got)
	}
	if got := w.ask(t, "XDG_CONFIG_HOME=$HOME/other sweepscope list lab").list("rows"); got != "5" {
		t.Errorf("another user has %s runs", got)
	}
}

func TestCorrectionsApplyToRunsThatArriveLater(t *testing.T) {
	w := fleetSpace(t)
	u := w.terminal(t, "sweepscope lab --watch --exclude host=mi300")
	u.press("", "Peak 4000")
	u.press("$3.6\r", "Lowest cost/Mtok 0.5:")
	w.write(t, "lab/more.csv", "model,host,gpus,c,output_tps\nm,mi300,1,8,9000\nm,gb200,1,8,4000\n")
	u.press("", `(?s)1 excluded.*Lowest cost/Mtok 0.25:`)
	u.finish("q", 0)
}

func TestAClientCorrectsOnlyItsOwnSession(t *testing.T) {
	s := startServer(t, `"$PWD/results" --exclude c=1`)
	ssh := s.ssh("listed", "")
	first := s.terminal(t, ssh)
	first.press("", "3 runs, 1 excluded")
	first.press("-/c=4\r\r", "2 runs, 2 excluded")
	if got := s.ask(t, ssh+"table").list("concurrency"); got != "4; 8; 16" {
		t.Errorf("another client sees %s", got)
	}
	first.press("ZK", "take one back")
	if strings.Contains(first.screen.String(), "save") {
		t.Errorf("saving is offered on:\n%s", first.screen)
	}
	first.finish("\x03", 0)
	first.press("", "--exclude=c=4")
	if got := s.ask(t, ssh+"table --exclude=c=4 --as output_throughput=speed").list("concurrency"); got != "8; 16" {
		t.Errorf("its command gives %s", got)
	}
	if _, err := os.Stat(s.path("results/sweepscope.yaml")); err == nil {
		t.Error("the server wrote a description")
	}
}

func TestAClientCannotCorrectItsWayToOtherFiles(t *testing.T) {
	w := fleetSpace(t)
	w.write(t, "lab/payroll.csv", "who,pay\nhidden-a,1.5\nhidden-b,2.5\n")
	w.write(t, "lab/private.csv", "model,c,output_tps\nhidden-c,1,5.5\nhidden-c,2,9.5\n")
	w.write(t, "lab/sweepscope.yaml", "version: 2\nuse: {private.csv: skipped}\n")
	ssh := startServer(t, w.path("lab"))
	for flags, status := range map[string]int{
		"--use payroll.csv=runs":                   statusBadInput,
		"--as pay=output_tps":                      statusBadInput,
		"--use private.csv=runs":                   statusBadInput,
		`--without "'use private.csv=skipped'"`:    0,
		"--path {a}/{b}/{c}":                       statusBadInput,
		"--as ttft_p95_ms=e2e --for " + w.path(""): 0,
	} {
		output := ssh.run(t, status, ssh.ssh("listed", "")+"table -o json "+flags+" 2>&1")
		if strings.Contains(output, "hidden-") || strings.Contains(output, string(w)) {
			t.Errorf("%s shows %s", flags, output)
		}
	}
}

func TestTheShellCompletesCorrections(t *testing.T) {
	w := fleetSpace(t)
	for typed, want := range map[string]string{
		"--hide ho":               "host",
		"--use fl":                "fleet.csv",
		"--use fleet.csv=sk":      "fleet.csv=skipped",
		"--as ttft_":              "ttft_p95_ms",
		"--better gpus=h":         "gpus=higher",
		"--exclude host=b":        "host=b200",
		"--define x=gpus+output_": "x=gpus+output_tps",
	} {
		contains(t, w.run(t, 0, "sweepscope __complete table lab "+typed), want)
	}
}

func TestACauseThatManyFilesShareIsToldAFewTimes(t *testing.T) {
	w := newWorkspace(t)
	for i := range 8 {
		runs := fmt.Sprintf("c,output_tps\n1,10%d.5\n2,oops\n4,30%[1]d.5\n8,401\n", i)
		w.write(t, fmt.Sprintf("lab/host%d.csv", i), runs)
	}
	out := w.run(t, 0, "sweepscope pivot lab -o csv 2>&1")
	contains(t, out, "host4.csv: line 3", "and in 3 more places")
	contains(t, w.run(t, 0, "sweepscope pivot lab -o json"), "host7.csv: line 3")
	if strings.Contains(out, "host5.csv: line 3") {
		t.Errorf("a sixth place is named:\n%s", out)
	}
}

func TestAFolderOpensOnTheDatasetThatItsDescriptionNames(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "lab/a.csv", "model,c,output_tps\nm,1,100.5\nm,4,300.5\nm,8,400.5\n")
	w.write(t, "lab/b.csv", "gpu,batch,prefill_tps,watts\nx,1,900.5,300\nx,2,1500.5,350\n")
	w.write(t, "lab/sweepscope.yaml", "version: 1\nopen: {dataset: b, command: table, where: batch=2}\n")
	contains(t, w.run(t, 0, "sweepscope lab"), "b · table", "1/2 runs")
	contains(t, w.run(t, 0, "sweepscope lab -d a"), "a · pivot", "Peak 400")
	contains(t, w.run(t, 0, "sweepscope pivot lab"), "a · pivot")
}

func TestTheExplorerOpensAFolderOfTablesThatNameNoKnownResult(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "loads/times.csv", "model,context_size,load_time_s\na,8192,19.15\na,32768,31.25\nb,8192,60.5\n")
	u := w.terminal(t, "sweepscope loads")
	u.press("", `(?s)load_time_s.*\*\.csv is read as it is`)
	u.finish("q", 0)
	contains(t, w.run(t, statusBadInput, "sweepscope loads 2>&1"), "no benchmark results found")
}

func TestATablesNameFindsTheDatasetThatItWentInto(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "lab/burst.csv", "concurrency,output_tps\n1,45.5\n2,80.5\n")
	w.write(t, "lab/steady.json", `{"cases": [{"concurrency": 4, "output_tps": 150.5}],
		"prompts": [{"context": 512, "prefill_tps": 900.5}, {"context": 1024, "prefill_tps": 950.5}]}`)
	for name, want := range map[string]string{"cases": "150", "lab": "150", "steady": "150", "prompts": "950"} {
		contains(t, w.run(t, 0, "sweepscope table lab -d "+name), want)
	}
	contains(t, w.run(t, 0, "sweepscope table lab -d cases 2>&1"), "45.5", "using the dataset burst, which holds cases")
	w.run(t, 2, "sweepscope table lab -d other")
}

func TestANameThatTwoPathsHoldChoosesNeither(t *testing.T) {
	w := newWorkspace(t)
	for _, folder := range []string{"x", "y"} {
		w.write(t, folder+"/run.csv", "concurrency,output_tps\n1,45.5\n")
	}
	w.run(t, 2, "sweepscope table x/run.csv y/run.csv -d run.csv")
	w.run(t, 2, "sweepscope table x y -d run")
}

func TestAFolderOpensOnATabWhoseNameWasNumbered(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "lab/x/a.csv", "c,output_tps\n1,100.5\n4,300.5\n8,400.5\n")
	w.write(t, "lab/y/a.csv", "c,prefill_tps\n1,900.5\n2,1500.5\n")
	w.write(t, "lab/sweepscope.yaml", "version: 1\nopen: {dataset: a-2, command: table}\n")
	contains(t, w.run(t, 0, "sweepscope lab"), "a-2 · table")
}
