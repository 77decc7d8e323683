package data

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// clean is two runs, as a tidy CSV file has them.
const clean = "model,concurrency,ttft_p95_s,output_tok_s\ncafé,1,0.5,1200.5\ncafé,8,1.25,2400\n"

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return packed.String()
}

func workbook(t *testing.T) string {
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"Tuesday's sweep"}))
	must(t, book.SetSheetRow("Sheet1", "A3", &[]string{"Model", "Concurrency", "TTFT p95 (s)", "Output tok/s"}))
	must(t, book.SetCellStr("Sheet1", "A4", "café"))
	must(t, book.MergeCell("Sheet1", "A4", "A5"))
	must(t, book.SetSheetRow("Sheet1", "B4", &[]float64{1, 0.5, 1200.5}))
	must(t, book.SetSheetRow("Sheet1", "B5", &[]float64{8, 1.25, 2400}))
	const wholeThousands = 3 // one of Excel's built-in formats
	rounded, err := book.NewStyle(&excelize.Style{NumFmt: wholeThousands})
	must(t, err)
	must(t, book.SetCellStyle("Sheet1", "C4", "D5", rounded))
	content, err := book.WriteToBuffer()
	must(t, err)
	return content.String()
}

func parquetFile(t *testing.T) string {
	type record struct {
		Model       string  `parquet:"model"`
		Concurrency int32   `parquet:"concurrency"`
		TTFT        int64   `parquet:"ttft_p95_s,decimal(2:10)"`
		Output      float32 `parquet:"output_tok_s"`
	}
	var content bytes.Buffer
	must(t, parquet.Write(&content, []record{{"café", 1, 50, 1200.5}, {"café", 8, 125, 2400}}))
	return content.String()
}

// cleanAsText is the table clean, in the other ways in which people write it down.
var cleanAsText = map[string]string{
	"decimal commas": `model;concurrency;ttft_p95_s;output_tok_s
café;1;0,5;1.200,5
café;8;1,25;2.400
`,
	"untidy": "Sweep of Tuesday,,,\n\n" +
		" MODEL , Concurrency , TTFT p95 (s) , Output tok/s \n" +
		"café , 1 , 0.5 , \"1,200.5\"\n" +
		",,,\n" +
		"model,concurrency,TTFT p95 (s),Output tok/s\n" +
		"café,8,1.25,2400,\n",
	"units in cells": `model,conc,p95 TTFT,output
café,1,500 ms,1200.5 tok/s
café,8,1.25 s,2.4k tok/s
`,
	"a row of units": `model,conc,TTFT p95,output
,-,[s],tok/s
café,1,0.5,1200.5
café,8,1.25,2400
`,
	"pandas index": `,model,concurrency,ttft_p95_s,output_tok_s
0,café,1,0.5,1200.5
1,café,8,1.25,2400
`,
	"commented JSON": `// Tuesday, rig
[{"model": "café", "c": 1, "ttft_p95_s": 0.5, "output_tps": 1200.5},
{"model": "café", "c": 8, "ttft_p95_s": 1.25, "output_tps": 2400}]`,

	"JSON Lines": `{"model": "café", "concurrency": 1, "ttftP95Ms": 500, "output_tok_s": 1200.5}
{"model": "café", "concurrency": "8", "ttftP95Ms": 1250, "output_tok_s": 2400}`,

	"JSON by columns": `{"model": "café", "concurrency": [1, 8], ` +
		`"ttft_p95_s": [0.5, 1.25], "output_tok_s": [1200.5, 2400]}`,

	"nested JSON": `{"config": {"model": "café"}, "by_concurrency": {
	"1": {"metrics": {"ttft_ms": {"p95": 500}, "output_tok_s": 1200.5}},
	"8": {"metrics": {"ttft_ms": {"p95": 1250}, "output_tok_s": 2400}}}}`,

	"YAML": `model: café
runs:
  c=1: {ttft_p95_s: 0.5, output_tok_s: 1200.5}
  c=8: {ttft_p95_s: 1.25, output_tok_s: 2400}
`,
	"Markdown": `# Notes

| key | value |
|---|---|
| driver | 580 |

| Model | c | TTFT p95 (s) | Output tok/s |
|---|--:|--:|--:|
| ` + "`café`" + ` | 1 | **0.5** | 1,200.5 ± 3.1 |
| | 8 | 1.25 (+150%) | 2400\* |
`,
	"matrices": `## TTFT p95 (s)

| model \ conc | 1 | 8 |
|---|---|---|
| café | 0.5 | 1.25 |

## Output throughput (tok/s)

| model | C=1 | C=8 |
|---|---|---|
| café | 1200.5 | 2400 |
`,
	"headings": `# Model: café

### c=1

| TTFT p95 (s) | Output tok/s |
|---|---|
| 0.5 | 1200.5 |

### c=8

| TTFT p95 (s) | Output tok/s |
|---|---|
| 1.25 | 2400 |
`,
	"metrics down the side": `**model=café**

| Metric | c=1 | c=8 |
|---|---|---|
| TTFT p95 (s) | 0.5 | 1.25 |
| Output tok/s | 1200.5 | 2400 |
`,
	"aligned text": `Results

model   concurrency   TTFT p95 (s)   output tok/s
-----   -----------   ------------   ------------
café              1            0.5         1200.5
                  8           1.25           2400
`,
	"drawn table": "" +
		"┌───────┬───┬────────────┬──────────────┐\n" +
		"│ model │ c │ ttft_p95_s │ output_tok_s │\n" +
		"├───────┼───┼────────────┼──────────────┤\n" +
		"│ café  │ 1 │        0.5 │       1200.5 │\n" +
		"│ café  │ 8 │       1.25 │         2400 │\n" +
		"└───────┴───┴────────────┴──────────────┘\n",

	"HTML": `<table><tr><th rowspan=2>model<th rowspan=2>c<th>TTFT (s)<th rowspan=2>output tok/s` +
		`<tr><th>p95` +
		`<tr><td rowspan=2>caf&eacute;<td>1<td><b>0.5</b><td>1,200.5` +
		`<tr><td>8<td>1.25<td>2400</table>`,

	"a script tag": `<p>hi</p><script>const data = [` +
		`{"model": "café", "c": 1, "ttft_p95_s": 0.5, "output_tok_s": 1200.5}, ` +
		`{"model": "café", "c": 8, "ttft_p95_s": 1.25, "output_tok_s": 2400}];</script>`,
}

// cleanAsBytes is the table clean, in each encoding and binary format.
func cleanAsBytes(t *testing.T) map[string]string {
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16, err := encoder.String(strings.ReplaceAll(clean, ",", "\t"))
	must(t, err)
	return map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16 with tabs": utf16,
		"Windows-1252":     strings.ReplaceAll(clean, "é", "\xe9"),
		"gzip":             gzipped(clean),
		"zstd":             string(zstd.EncodeTo(nil, []byte(clean))),
		"workbook":         workbook(t),
		"Parquet":          parquetFile(t),
	}
}

func TestATableReadsTheSameHoweverItIsSaved(t *testing.T) {
	forms := cleanAsBytes(t)
	maps.Copy(forms, cleanAsText)
	for name, content := range forms {
		t.Run(name, func(t *testing.T) {
			d := loadText(t, "results", content)
			expect(t, d,
				"model=café; concurrency=1; ttft.p95=500; output_tps=1200.5",
				"model=café; concurrency=8; ttft.p95=1250; output_tps=2400")
			if len(d.Notes()) > 0 || len(d.Columns()) != 4 {
				t.Errorf("notes %v, columns %v", d.Notes(), model.Names(d.Columns()))
			}
		})
	}
}

func TestWhatIsNotARunIsLeftOutAndReported(t *testing.T) {
	const records = `{"c":1,"output_tps":1200.5}` + "\n" + `{"c":8,"output_tps":2400}`
	for _, c := range []struct{ name, content, place string }{
		{name: "a total", content: clean + "Total,,,3600.5\n", place: "line 4"},
		{name: "an average", content: clean + "Average,4.5,0.9,1800\n", place: "line 4"},
		{name: "a line of a log", content: "Starting, at last\n" + records, place: "line 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := loadText(t, "results", c.content)
			expect(t, d, "output_tps=1200.5", "output_tps=2400")
			expectNote(t, d, c.place)
		})
	}
}

func TestAHeaderGetsAStandardNameOrKeepsItsOwn(t *testing.T) {
	for header, want := range map[string]string{
		"ttft_p95_s":               "ttft.p95",
		"TTFT p95 (ms)":            "ttft.p95",
		"p99.9_ttft_ms":            "ttft.p99.9",
		"Median TPOT [ms]":         "tpot.p50",
		"95th percentile ITL (ms)": "itl.p95",
		"avg_latency_ms":           "e2e.mean",
		"ttft_seconds":             "ttft",

		"per_stream_tok_s":               "user_tps",
		"tok/s/user":                     "user_tps",
		"output_tok_s":                   "output_tps",
		"tokens_per_second":              "output_tps",
		"Total token throughput (tok/s)": "total_tps",
		"request_throughput":             "rps",
		"prefill t/s":                    "prefill_tps",

		"context_tokens":  "context",
		"offered_qps":     "rate",
		"num_gpus":        "gpus",
		"n":               "requests",
		"max_concurrency": "concurrency",

		"output_tps_max": "output_tps_max",
		"queue_time_ms":  "queue_time_ms",
		"TTST p50 (ms)":  "TTST p50",
		"throughput":     "throughput",
	} {
		d := loadText(t, "t.csv", "model,"+header+"\nm,2\n")
		if d.Column(want) == nil {
			t.Errorf("%s gave %v, want %s", header, model.Names(d.Columns()), want)
		}
	}
}

func TestColumnsArePartedIntoSettingsMeasurementsAndProvenance(t *testing.T) {
	d := loadText(t, "t.csv", ""+
		"cache_mode,scheduler,tp,power_w,tag,seed,num_prompts,requests,url,prompt_tokens,output_tok_s\n"+
		"cold,fcfs,2,301.5,a,1,50,50,http://a,1021,10\n"+
		"warm,fcfs,4,355.1,b,1,50,50,http://a,1024,20\n"+
		"cold,lpm,2,290.7,c,2,90,90,http://b,1019,30\n")
	for role, names := range map[metric.Role][]string{
		metric.Dimension:  {"cache", "scheduler", "tp"},
		metric.Measure:    {"power_w", "prompt_tokens"},
		metric.Provenance: {"tag", "seed", "num_prompts", "url"},
	} {
		got := model.Names(d.WithRole(role))
		for _, name := range names {
			if !slices.Contains(got, name) {
				t.Errorf("%s is not %s; those are %v", name, role.Phrase(), got)
			}
		}
	}
	expect(t, d, "cache=cold", "cache=cached", "cache=cold")
}

func TestGuessesRestOnEvidenceAndSaySo(t *testing.T) {
	for name, c := range map[string]struct{ content, row, guessed string }{
		"token time from stream speed": {
			content: "c,tpot_p50,per_stream_tok_s\n1,0.02,50\n",
			row:     "tpot.p50=20",
			guessed: "tpot.p50",
		},
		"TTFT from end-to-end time": {
			content: "output_len,tpot_p50_ms,e2e_p50,ttft_p50\n101,20,2.5,0.5\n",
			row:     "e2e.p50=2500; ttft.p50=500",
			guessed: "ttft.p50",
		},
		"a total of the output alone": {
			content: "c,per_stream_tok_s,total tok/s\n4,50,195\n",
			row:     "output_tps=195; total_tps=-",
			guessed: "output_tps",
		},
		"a throughput that includes input": {
			content: "context,output_len,rps,throughput (tok/s)\n900,100,2,2000\n",
			row:     "total_tps=2000; output_tps=-",
			guessed: "total_tps",
		},
		"a throughput with no evidence": {
			content: "c,throughput (tok/s)\n4,195\n",
			row:     "output_tps=195",
			guessed: "output_tps",
		},
		"a fraction": {
			content: "c,kv_usage,output_tok_s\n4,0.85,9\n",
			row:     "kv_usage=85",
			guessed: "kv_usage",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := loadText(t, "t.csv", c.content)
			expect(t, d, c.row)
			if d.Column(c.guessed).Origin() != model.Inferred {
				t.Errorf("%s is not marked as inferred", c.guessed)
			}
		})
	}
}

func TestWithNoEvidenceALatencyGetsNoUnit(t *testing.T) {
	c := loadText(t, "t.csv", "c,ttft_p95\n1,50\n").Column("ttft.p95")
	if c.Unit() != unit.None || c.Number(0) != 50 {
		t.Errorf("the unit is %q and the value %v", c.Unit().Symbol, c.Number(0))
	}
}

func TestATimeWithNoUnitThatCannotBeMillisecondsKeepsItsOwnName(t *testing.T) {
	for content, names := range map[string]map[string]string{
		"c,ttft_p95\n1,0.5\n8,40\n":               {"ttft.p95": "ttft_p95"},
		"c,TTFT\n1,0.5\n":                         {"ttft": "TTFT_no_unit"},
		"c,tpot_p50,tpot_max\n1,0.02,4\n":         {"tpot.p50": "tpot_p50", "tpot.max": "tpot_max"},
		"c,first token,Latency\n1,12,45\n":        {"ttft": "first token", "e2e": "Latency"},
		"c,first token,Latency\n1,700,2.5\n":      {"ttft": "ttft", "e2e": "Latency"},
		"c,ttft_min,ttft_p50,tpot\n1,0.1,80,20\n": {"ttft.min": "ttft.min", "tpot": "tpot"},
		"c,ttft\n1,0\n8,80\n":                     {"ttft": "ttft"},
	} {
		d := loadText(t, "t.csv", content)
		for standard, want := range names {
			c, err := d.Find(standard)
			must(t, err)
			if c.Name() != want || c.Unit() != unit.None || c.Better() != metric.Lower {
				t.Errorf("in %q, %s is %q in %q, want %q", content, standard, c.Name(), c.Unit().Symbol, want)
			}
		}
		buildEveryView(t, d)
	}
}

func TestALimitOnATimeWithNoUnitSaysHowToGiveOne(t *testing.T) {
	_, err := filter.Select(loadText(t, "t.csv", "c,Latency\n1,2.5\n"), "e2e<3s")
	if err == nil || !strings.Contains(err.Error(), "--as 'Latency=e2e:UNIT'") {
		t.Errorf("the error is %v", err)
	}
}

func TestCellsThatAreNotNumbersAreMissingOrUncappedButNeverZero(t *testing.T) {
	d := loadText(t, "t.csv", "ctx,c,output_tok_s\n128k,1,OOM\n4096,inf,—\n4096,,N/A\n4096,2,0\n")
	expect(t, d,
		`context=128000; output_tps=-; caveat=the source has "OOM" in place of a result`,
		"concurrency=max; output_tps=-",
		"concurrency=max",
		"output_tps=0")
}

func TestKeysAboveRecordsAreDimensionsAndSettingsBesideThemAreFacts(t *testing.T) {
	d := loadText(t, "t.json", `{
		"gpu": "A100",
		"settings": {"tenants": 2, "ttft_target_s": 1, "attainment_target": 0.99},
		"rates": {"12.0": {"mps": {"ttft_p99_s": 0.1}, "shim": {"ttft_p99_s": 0.2}}}}`)
	expect(t, d, "host=A100; rate=12; system=mps; ttft.p99=100", "system=shim; ttft.p99=200")
	if d.Target() != "ttft.p99<=1s" {
		t.Errorf("the target is %q", d.Target())
	}
	if d.Column("tenants") != nil || d.About().Facts[0] != (model.Fact{Name: "tenants", Value: "2"}) {
		t.Errorf("columns %v, facts %v", model.Names(d.Columns()), d.About().Facts)
	}
}

func TestListsOfDifferentShapesAreDatasetsOfTheirOwn(t *testing.T) {
	root := tree(t, "t.json", `{"sweep": [{"c": 1, "output_tok_s": 2}], "single": [{"engine": "x", "ttft_s": 1}]}`)
	datasets := loadAll(t, filepath.Join(root, "t.json"))
	if len(datasets) != 2 || datasets[1].Name() != "single" {
		t.Errorf("%d datasets, of which the last is %s", len(datasets), datasets[len(datasets)-1].Name())
	}
}

func TestAPastedLeaderboardGetsItsColumnsBack(t *testing.T) {
	d := loadText(t, "t.txt", ""+
		"| Method | Links | ||||\n"+
		"|---|---|---|---|\n"+
		"| FastServeQPS=82025.11 | 12.5 | — | 3 |\n"+
		"| vLLMModel=Tiny 7B, Share=20%2024.03 | 1,030.5 | 7 |\n")
	expect(t, d,
		"system=FastServe; rate=8; date=2025.11; col1=12.5; col3=3",
		"system=vLLM; model=Tiny 7B; rate=-; Share=20; col1=1030.5; col2=7")
}

func TestPrefillAndDecodeInOneColumnAreParted(t *testing.T) {
	d := loadText(t, "t.md", ""+
		"| model | test | t/s | note |\n"+
		"|---|---|---|---|\n"+
		"| m | pp512 | 900 | a |\n"+
		"| m | tg32 | 40 | a |\n")
	expect(t, d, "prefill_tps=900; decode_tps=-; output_tps=-", "decode_tps=40; prefill_tps=-")
}

func TestADateIsReadInTheOrderThatItsColumnShows(t *testing.T) {
	for _, c := range []struct{ date, next, want string }{
		{date: "2026-03-04", next: "2026-03-25", want: "2026-03-04"},
		{date: "04.03.2026", next: "25.03.2026", want: "2026-03-04"},
		{date: "3/4/26", next: "3/25/26", want: "2026-03-04"},
		{date: "4/3/2026", next: "25/3/2026", want: "2026-03-04"},
		{date: "4 Mar 2026", next: "5 Mar 2026", want: "2026-03-04"},
		{date: "3/4/2026", next: "5/6/2026", want: "3/4/2026"},
	} {
		d := loadText(t, "t.csv", "date,output_tok_s\n"+c.date+",1\n"+c.next+",2\n")
		expect(t, onlyRows(d, 0), "date="+c.want)
	}
}

func TestADescriptionOfVersionOneIsReadWhole(t *testing.T) {
	root := tree(t,
		"results.csv", string(mustRead(t, "../testdata/examples/results.csv")),
		"sweepscope.yaml", string(mustRead(t, "../testdata/stored/v1.yaml")))
	d := loadOne(t, filepath.Join(root, "results.csv"))
	expect(t, d, "host=h100; ttft.p95=60", "concurrency=4", "ttft.p95=340")
	for _, c := range []struct{ what, got, want string }{
		{what: "name", got: d.Name(), want: "lab"},
		{what: "title", got: d.About().Title, want: "The lab's runs"},
		{what: "target", got: d.Target(), want: "ttft.p95<=200ms"},
		{what: "opening command", got: d.Opening().Command, want: "chart"},
		{what: "separate dimension", got: d.Separate()[0], want: "model"},
	} {
		if c.got != c.want {
			t.Errorf("the %s is %q, want %q", c.what, c.got, c.want)
		}
	}
	if len(d.Views()) != 2 || len(d.Views()[0].Reading) != 4 {
		t.Errorf("the views are %+v", d.Views())
	}
	if len(d.Doubts()) != 1 || d.Doubts()[0].Rows[0] != 2 {
		t.Errorf("the doubts are %+v", d.Doubts())
	}
	if len(d.Notes()) > 0 {
		t.Errorf("notes %v", d.Notes())
	}
}

func TestLimitsBesideRunsAreNoRun(t *testing.T) {
	d := loadText(t, "t.json", `{"guardrails": {"p95_ttft_ms": 2000, "p95_tpot_ms": 100},
		"points": [{"concurrency": 1, "p95_ttft_ms": 41.25}, {"concurrency": 8, "p95_ttft_ms": 97.5}]}`)
	expect(t, d, "concurrency=1; ttft.p95=41.25", "concurrency=8; ttft.p95=97.5")

	d = loadText(t, "t.jsonl", `{"concurrency": 1, "output_tps": 50, "thresholds": {"ttft_ms": 2000}}`)
	if d.Column("ttft") != nil {
		t.Error("a threshold is taken for a result")
	}
}

func TestBlocksOfKeysAndValuesAreARunEach(t *testing.T) {
	const blocks = "model: m\n\nconcurrency: 1\noutput tok/s: 111\n\nconcurrency: 2\noutput tok/s: 210\n" +
		"concurrency: 4\nttft_p95_ms: 80\n"
	for _, name := range []string{"runs.txt", "runs.yaml"} {
		expect(t, loadText(t, name, blocks), "model=m; concurrency=1; output_tps=111; ttft.p95=-",
			"model=m; concurrency=2; output_tps=210", "model=m; concurrency=4; output_tps=-; ttft.p95=80")
	}
	const nested = "model: m\nconcurrency: 1\nresult:\n  output_tps: 111\nconcurrency: 2\nresult:\n  output_tps: 210\n"
	expect(t, loadText(t, "runs.yaml", nested), "model=m; output_tps=111", "model=m; concurrency=2; output_tps=210")
	expect(t, loadText(t, "run.yaml", "seed: 1\nconcurrency: 2\noutput tok/s: 210\nseed: 1\n"), "output_tps=210")
}

func TestGenerationAfterPromptsOfTwoLengthsIsNoRepeat(t *testing.T) {
	const table = `| model | test | t/s | est_ppt (ms) |
|-|-|-|-|
| m | pp1000 | 5000.5 ± 3 | 200.5 ± 1 |
| m | tg40 | 100.25 ± 1 | |
| m | pp8000 | 4000.5 ± 3 | 2000.5 ± 1 |
| m | tg40 | 60.25 ± 1 | |
| m | tg80 | 55.25 ± 1 | |
`
	expect(t, loadText(t, "a.md", table), "context=1000; prefill_tps=5000.5", "context=1000; decode_tps=100.25",
		"context=8000", "context=8000; decode_tps=60.25", "context=-; decode_tps=55.25")
	// In other tables, such as those copied from llama-bench, generation has no prompt.
	expect(t, loadText(t, "a.md", strings.Replace(table, "est_ppt", "wall", 1)), "test=pp1000", "context=-",
		"test=pp8000", "context=-", "context=-")
}

func TestBlankLinesInAQuotedCellPartNoTables(t *testing.T) {
	const runs = "concurrency,output_tps,answer,ttft_ms\n" +
		"1,100.5,\"It depends.\n\n## Speed\n\nlatency, throughput, cost\n1, 2, 3\n\",20.5\n" +
		"2,180.5,\"A \"\"short\"\" one.\n\nDone\",30.5\n4,300.5,none,40.5\n"
	expect(t, loadText(t, "a.csv", runs), "output_tps=100.5; ttft=20.5", "output_tps=180.5; ttft=30.5", "ttft=40.5")
}

func TestASheetWithItsLoadsAcrossTheTopIsOneSweep(t *testing.T) {
	d := loadText(t, "sheet.csv", "Concurrency,1,2,4\nTTFT (ms),10,20,30\nOutput tok/s,11,21,41\n")
	expect(t, d, "concurrency=1; ttft=10; output_tps=11", "concurrency=2; ttft=20", "concurrency=4; output_tps=41")
	if d.Column("system") != nil {
		t.Errorf("the columns are %v", model.Names(d.Columns()))
	}
}
