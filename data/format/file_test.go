package format

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestWhatNoToolWroteIsLeftAlone(t *testing.T) {
	for path, text := range map[string]string{
		"own.json":    `{"model": "a", "output_throughput": 5, "benchmarks": [1]} 12 [[]]`,
		"own.csv":     "model,concurrency,tok/s\na,1,50\n",
		"metrics.csv": "Metric,Value\nRequest Latency (ms),50\n",
		"configs.csv": "Config Name,Speed\na,50\n",
		"empty.csv":   "",
		"notes.md":    "See the Serving Benchmark Result below.\n\n| gpu | t/s |\n|---|---|\n| a | 5 |\n",
	} {
		f := readAs(t, path, text)
		if f.Recognised() || f.Requests() != nil {
			t.Errorf("%s is taken for a tool's: %+v", path, f)
		}
	}
}

func TestEachFormatSetsOneWayToBeRead(t *testing.T) {
	for _, f := range formats {
		ways := map[string]bool{
			"record": f.record != nil && f.matches != nil,
			"rows":   f.rows != nil && f.header != "" && f.header == strings.ToLower(f.header),
			"lines":  f.lines != nil && len(f.marks) > 0,
		}
		maps.DeleteFunc(ways, func(_ string, set bool) bool { return !set })
		if len(ways) != 1 {
			t.Errorf("%s can be read in these ways: %v", f.name, ways)
		}
	}
}

func TestARunSaysHowItWasSaved(t *testing.T) {
	for name, want := range map[string]string{
		"vllm-serve.json": "json", "llm-d-0.1.yaml": "yaml", "llama-bench.csv": "csv", "analyze.csv": "csv",
		"vllm-console.log": "text",
	} {
		if got := readFixture(t, name).Runs[0].Form; got != want {
			t.Errorf("%s is in the form %q, want %q", name, got, want)
		}
	}
}

func TestRowsOfACSVAreReadAsRecords(t *testing.T) {
	const header = "build_commit;n_prompt;n_gen;avg_ts\n"
	f := fileAt("run.csv")
	f.SavedText([]byte(header+"a;64;0;900\n"+header+"b;0;32;45\nc;0\n"), ';', "")
	expectRuns(t, f, "@line=2; build_commit=a; prefill_tps=900", "build_commit=b; decode_tps=45")
	expectWarning(t, f, 5, "does not have the cells")
	expectRemark(t, readAs(t, "run.csv", "build_commit,avg_ts\n"), "a header, but no runs")
}

func TestALogIsSplitAsATerminalShowsIt(t *testing.T) {
	const banner = servingBanner
	for text, want := range map[string][]string{
		"a\r\nb\n":                    {"a", "b"},
		"\x1b[1;32ma\x1b[0m\n":        {"a"},
		"10%\r50%\r100%\n":            {"100%"},
		"a\r" + banner + "\rb":        {"a", banner, "b"},
		banner + `\n1\n2\n3\n4\n5\n6`: {banner, "1", "2", "3", "4", "5", "6"},
		`C:\new\notes`:                {`C:\new\notes`},
	} {
		if got := splitLog(nil, text); !slices.Equal(got, want) {
			t.Errorf("%q is split into %q, want %q", text, got, want)
		}
	}
}

func TestOnlyPrintedResultsHaveMarks(t *testing.T) {
	for text, want := range map[string]bool{
		"== Serving Benchmark Result ==": true, "MLPerf Results Summary": true, "| test | t/s |": true,
		"metric,avg": false, "tok/s": false,
	} {
		if got := HasMark([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
