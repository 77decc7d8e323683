package cli

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The expected values were worked out from the published tables, not by this program.
func TestAnswersOnBuiltInData(t *testing.T) {
	const target = " --target 'ttft.p95<=5s itl.p95<=50ms'"
	w := newWorkspace(t)
	for _, c := range []struct{ command, fields, want string }{
		{"list", "name rows", "moe-vs-dense 79; flash 9; gpu-sharing 4; dynamo-llmd 36; sharegpt 41"},
		{"table -w evidence_id=M30", "output_tps ttft.p95 kv_usage", "513.8 1774 3.7"},
		{"table --sort -ttft.p95 --limit 1", "ttft.p95", "1119028"},
		{
			"slo -w 'nex cached' --demand 100" + target,
			"context safe_load replicas", "60000 12 9; 120000 8 13; 200000 4 25",
		},
		{"slo -w 'qwen cached'" + target, "safe_load", "8; 8; 8"},
		{"slo -w cold" + target, "status", "none; none; none; none; none; none; none"},
		{"slo -w 'qwen 60k cached' --target 'ttft.p95<=10s itl.p95<=50ms'", "safe_load limit", "8 itl.p95"},
		{"pareto -w '60k cached' --x user_tps --y output_tps", "evidence_id", "M28; M29; M30"},
	} {
		if got := w.ask(t, "sweepscope "+c.command).list(strings.Fields(c.fields)...); got != c.want {
			t.Errorf("%s gave %s, want %s", c.command, got, c.want)
		}
	}
	for command, want := range map[string]int{
		"table -w 'ttft.p95<=5s'":            19,
		"table -w 'qwen cached ttft.p95<5s'": 10,
		"slo --target 'ttft.p95<=5s'":        13,
	} {
		if got := len(w.ask(t, "sweepscope "+command).Rows); got != want {
			t.Errorf("%s gave %d rows, want %d", command, got, want)
		}
	}
	var knees []record
	must(t, json.Unmarshal(w.ask(t, "sweepscope pivot -w 'nex cached'").Summary["knees"], &knees))
	if got := (answer{Rows: knees}).list("knee"); got != "8; 24; 24" {
		t.Errorf("the knees are %s", got)
	}
}

func TestComparisonsOnBuiltInData(t *testing.T) {
	w := newWorkspace(t)
	for _, c := range []struct {
		flags, counts string
		geomean       float64
	}{
		{"-d dynamo-llmd --by system --base llmd --metric output_tps", "18 0 18 0", 1.2312},
		{"--by cache --base cold --metric output_tps", "32 15 32 0", 23.108},
	} {
		summary := w.ask(t, "sweepscope compare "+c.flags).Summary
		geomean, _ := strconv.ParseFloat(summary.text("geomean"), 64)
		got := summary.text("pairs", "unmatched", "better", "worse")
		if got != c.counts || math.Abs(geomean/c.geomean-1) > 1e-4 {
			t.Errorf("%s gave %s and %v, want %s and %v", c.flags, got, geomean, c.counts, c.geomean)
		}
	}
	onTTFT := w.ask(t, "sweepscope compare -d dynamo-llmd --by system --base llmd --metric ttft.p95")
	if got := onTTFT.Summary.text("better", "worse"); got != "10 8" {
		t.Errorf("on TTFT, better and worse are %s", got)
	}
}

func TestAPivotNamesItsColumnsInJSON(t *testing.T) {
	w := newWorkspace(t)
	for flags, want := range map[string]string{
		"":               `"concurrency"`,
		"--cols context": `"context"`,
		"--cols none":    "null",
	} {
		if got := string(w.ask(t, "sweepscope pivot "+flags).Summary["across"]); got != want {
			t.Errorf("with %q, across is %s, want %s", flags, got, want)
		}
	}
}

func TestFindingsOnBuiltInData(t *testing.T) {
	w := newWorkspace(t)
	found := func(dataset, code string, fields ...string) string {
		a := w.ask(t, "sweepscope check -d "+dataset)
		a.Rows = slices.DeleteFunc(a.Rows, func(r record) bool { return r.text("code") != code })
		return a.list(fields...)
	}
	contradictory := found("gpu-sharing", "contradiction", "system", "rate")
	if contradictory != "native_mps_100 12; native_mps_100 16" {
		t.Errorf("contradictory: %s", contradictory)
	}
	contains(t, found("moe-vs-dense", "kv-pressure", "evidence_id", "message"),
		"M99 2 preemptions", "M100 2 preemptions")
	contains(t, found("moe-vs-dense", "confounded", "message"), "host: rental and rig")
	got := strings.Count(found("dynamo-llmd", "small-sample", "message"), "only 2 requests")
	want := len(w.ask(t, "sweepscope table -d dynamo-llmd -w requests=2").Rows)
	if got != want || want == 0 {
		t.Errorf("%d of %d two-request runs are found", got, want)
	}
}

func TestOpeningViewsMixNothing(t *testing.T) {
	w := newWorkspace(t)
	mixed := func(line string) string {
		for _, note := range w.ask(t, line).Notes {
			if note.Code == "mixed" {
				return note.Message
			}
		}
		return ""
	}
	contains(t, mixed("sweepscope pivot -w 'qwen 120k cold' --rows model --cols concurrency"), "host")
	for _, dataset := range w.ask(t, "sweepscope list").Rows {
		if note := mixed("sweepscope -d " + dataset.text("name")); note != "" {
			t.Errorf("%s opens with: %s", dataset.text("name"), note)
		}
	}
}

func TestCSVReadsBackTheSame(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "odd.jsonl", `{"model":"=1+1","concurrency":1,"output_tps":0.1}
{"model":"'quoted, \"twice\"","concurrency":2,"output_tps":null}
{"model":"@x|y","concurrency":4,"output_tps":1e21}`)
	sources := []string{"-d moe-vs-dense", "-d flash", "-d gpu-sharing", "-d dynamo-llmd", "-d sharegpt", "odd.jsonl"}
	for _, source := range sources {
		first := w.ask(t, "sweepscope table "+source)
		second := w.ask(t, "sweepscope table "+source+" -o csv | sweepscope table -")
		for field := range first.Rows[0] {
			if got, want := second.list(field), first.list(field); got != want {
				t.Errorf("%s: %s reads back as %s, want %s", source, field, got, want)
			}
		}
	}
	contains(t, w.run(t, 0, "sweepscope table odd.jsonl -o csv"), "\n'=1+1,", "\n'@x|y,")
	contains(t, w.run(t, 0, "sweepscope table odd.jsonl -o md"), `@x\|y`)
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "odd/a\x1b[31m.jsonl",
		`{"model":"\u001b]0;title\u0007","k\u009b2J":"a\u202eb","concurrency":1,"output_tps":5,"ttft_ms":1}
{"model":"b\r","k\u009b2J":"c","concurrency":1,"output_tps":6,"ttft_ms":2}`)
	for command, status := range map[string]int{
		"list": 0, "table": 0, "pivot": 0, "chart": 0, "slo --target 'ttft<1s'": 0, "compare --by model": 0,
		"pareto": 0, "check": 0, "columns": 0, "files": 0, "show --run 1": 0, "table -w nothing=1": statusBadInput,
	} {
		for _, format := range []string{"text", "md", "csv", "json"} {
			output := w.run(t, status, "sweepscope "+command+" odd/* -o "+format+" 2>&1")
			if output == "" || strings.ContainsAny(output, "\x1b\a\r\u009b\u202e") {
				t.Errorf("%s as %s printed %q", command, format, output)
			}
		}
	}
}

func TestPipingFromDuckDB(t *testing.T) {
	need(t, "duckdb")
	w := newWorkspace(t)
	const query = "SELECT 'm' AS model, 1 << range AS concurrency, 100.5 * (range + 1) AS output_tps, " +
		"nullif(range, 1) * 20 AS ttft_p95_ms FROM range(3)"
	for _, format := range []string{"csv", "json", "parquet"} {
		a := w.ask(t, `duckdb -c "COPY (`+query+`) TO '/dev/stdout' (FORMAT `+format+`)" | sweepscope table -`)
		if got := a.list("concurrency", "output_tps", "ttft.p95"); got != "1 100.5 0; 2 201 null; 4 301.5 40" {
			t.Errorf("%s gave %s", format, got)
		}
	}
}

func TestAFilterThatCannotApplyIsNeverPassedOver(t *testing.T) {
	w := newWorkspace(t)
	contains(t, w.run(t, statusBadInput, "sweepscope list -w modle=qwen 2>&1"), "model")
	w.write(t, "hosts.csv", "host,c,output_tps\na,1,100\nb,1,200\n")
	w.write(t, "models.csv", "model,c,output_tps\na,1,100\n")
	if got := w.ask(t, "sweepscope list hosts.csv models.csv -w host=a").list("rows"); got != "1; 0" {
		t.Errorf("where one dataset has the column: %s", got)
	}
	contains(t, w.run(t, 0, "sweepscope tour -w qwen 2>&1"), "no effect on a tour")
}
