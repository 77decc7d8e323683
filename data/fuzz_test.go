package data

import (
	"bytes"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/format"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/data/syntax"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// layoutSeeds start the fuzzer in each way of laying out a table.
var layoutSeeds = []string{
	clean,
	"c;tok/s\n1;2,5\n",
	",TTFT,,TPOT,\nc,p50,p99,p50,p99\n1,2,3,4,5\n2,3,4,5,6\n",
	"gpu,c,tok/s\na,1,2\n,2,3\nb,1,4\n,2,5\n",
	"Users: 1\nSpeed ... 3 tok/s\n\n        avg  p50\nTTFT (ms)  1    2\nLatency: avg 1s, max 2s\n",
	`{"event": "a", "c": 1}` + "\n" + `{"event": "b", "ttft": {"value": 1, "unit": "s"}, "itl": {"50": 1, "99": 2}}`,
	"----------\nUsers: 1\n----------\n== Serving Benchmark Result ==\nSuccessful requests: 1\nMean TTFT (ms): 1\n" +
		"== c=2 ==\n== Serving Benchmark Result ==\nSuccessful requests: 1\nMean TTFT (ms): 2\n== c=4 ==\nKilled\n",
	"a   b\n╭─┬────╮╭─┬─────╮\n│c│ttft││c│tok/s│\n│1│   2││1│    3│\n╰─┴────╯│2│    4│\n        ╰─┴─────╯\n",
	"## TTFT (ms)\n| ctx \\ conc | 1 | 2 |\n|-|-|-|\n| 8k | 1 | OOM |\n",
	"<table><tr><th>c<th>tok/s<tr><td colspan=2>1",
	"| Method | |||\n|-|-|\n| AQPS=12026.01 | 1 | 2 |\n",
	"| Metric | p50 | p99 |\n|-|-|-|\n| TTFT (ms) | 1 | 2 |\n",
	"c  ttft ms\n1  2\n",
	"a:\n  c1: {ttft_ms: 1}\n",
	"| c | a p50/p99 TTFT | TPS@2 | TPS@4 | 并发 |\n|-|-|-|-|-|\n| c=1 | 1/2 ms | 3 | 4 | 5 |\n",
	"| c | fp8 TTFT (s) | ctx | int4 TTFT (s) |\n|-|-|-|-|\n| 1 | 2 | 3 | 4 |\n",
	"c,metric,stat,value,unit\n1,ttft,p50,2,ms\n",
	"= a =\nUsers: 1\nTTFT (ms):\n p50: 2\nc=1 tok/s=3\nUsers: 2\n",
	"c,tokens,time_s,tok/s,rps,p95\n1,20,2,10,1,3\n4,80,3,5,2,4\n",
	"c,output_tok_s\nunits,tok/s\n1,2,3\nTotal,4\n8",
	"title\nc,ttft,speed\n-,(ms),tok/s\n1,2,3\n",
	"TTFT (ms)\nm,c=1,c=2\na,1,2\n\nOutput tok/s\nm,c=1,c=2\na,3,4\n",
	"name,concurrency,total tokens/s\na_c1,1,5\na_c2,2,6\nb_c1,1,7\n",
	`{"output_tps": 9, "more": {"ttft_ms": 1, "runs": [{"ttft_ms": 3}]}}`,
	"model,1,2,4\na,10,20,30\n",
	"ctx \\ conc,1,2\n8k,10,20\n",
	"model,TPS@2,TPS@4\na,3,4\n",
	"model,c8 TTFT (ms),c8 tok/s\na,3,4\n",
	"| Metric | vLLM | SGLang |\n|-|-|-|\n| TTFT (ms) | 1 | 2 |\n| Output tok/s | 3 | 4 |\n",
	"## TTFT (ms)\n| m | c=1 | c=2 |\n|-|-|-|\n| a | 1 | 2 |\n\n" +
		"## Output tok/s\n| m | c=1 | c=2 |\n|-|-|-|\n| a | 3 | 4 |\n",
	"Intro\nTTFT (ms) is below.\n\n| m | tok/s | p50 |\n|-|-|-|\n| 4 users | 1 | 2 |\n",
	"config,output_tok_s,ok requests\nbase_c8,1,6/8\nbase_c16,2,8/8\nspec_c8,3,8/8\nspec_c16,4,8/8\n",
	"| test | t/s | est_ppt (ms) |\n|-|-|-|\n| pp512 @ d64 (c2) | 9 | 1 |\n| tg32 @ d64 (c2) | 2 | |\n" +
		"| pp1024 | 8 | 2 |\n| tg32 | 1 | |\n",
	"input_len,output_len,tok/s\n512,0,900\n0,128,40\n",
	"c=1 ttft_ms=2 output_tps=3\nc=2 ttft_ms=4 output_tps=5\n",
	"It ran at output throughput 120.5 tok/s, with mean TTFT 30 ms and 4 users.\n",
	`{"columns": ["c", "ttft_ms"], "data": [[1, 2], [2, 3]]}`,
	`{"model": "m", "c": [1, 2], "ttft_ms": [3, 4]}`,
	`{"columns": [{"name": "ttft", "role": "metric", "unit": "ms"}], "rows": [{"ttft": 1}]}`,
	`{"rates": [1, 2], "slo": {"ttft_ms": 5}, "runs": {"1": {"ttft_ms": 3}, "2": {"ttft_ms": 4}}}`,
	`{"cold": {"decode": [{"tps": 1}]}, "warm": {"decode": [{"tps": 2}]}}`,
	`{"output_tps": 9, "detail": {"requests": [{"ttft_ms": 3}, {"ttft_ms": 4}]}}`,
}

// printedResult has no line break at its end.
const printedResult = "==== Serving Benchmark Result ====\nSuccessful requests: 10\n" +
	"Output token throughput (tok/s): 90.25\nMean TTFT (ms): 12.50\nP99 ITL (ms): 3.5"

// damagedSeeds start the fuzzer on tools' results that were cut off, pasted or saved again.
var damagedSeeds = []string{
	printedResult,
	strings.ReplaceAll(printedResult, "\n", "\r") + "\n",
	"a.log:Successful requests: 10\n---TTFT---\na.log:Output token throughput (tok/s): 90.25\n",
	"## a\n```\n" + printedResult + "\n====================\n```\n```json\n" + run(1, 10) + "\n```\n",
	"Runs;;\nbuild_commit;n_gen;avg_ts\nabc;128;1.234,5\nabc;64;1,234\nnote;;\nTotal;1;2\nabc;32;7,2",
	"build_commit;n_gen;avg_ts\nabc;128;1,234\n",
	"build_commit,avg_ts,n_gen\nabc,1.5,128\nabc,2.5,128\nabc,3.5,12",
	"key,value\nelapsed_time,2\nnum_requests,4\ntotal_num_tokens,8\ntokens_per_second,4.25\n",
	"avg_latency: 1.25\nlatencies: [1.25]\npercentiles:\n  50: 1.25\n  99: 1.2",
	"| PP | TG | N_KV | S_PP t/s | S_TG t/s |\n| 512 | 128 | 0 | 9.5 | 2.5 |\n| 512 | 1",
	"Type,Name,Request Count,Failure Count,Average Response Time,50%\nPOST,/a,4,4,9,9\nPOST,/b,2,2,9,9\n" +
		"METRIC,ttft_s,4,0,0.5,1\n,Aggregated,10,6,5,5\n",
	"MLPerf Results Summary\nScenario : Offline\nTokens per second: 9\nResult is : VALID\n",
}

// FuzzLoad reads any bytes, and builds every view of what comes of them.
func FuzzLoad(f *testing.F) {
	must(f, filepath.WalkDir(fixtures, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			f.Add(mustRead(f, path))
		}
		return err
	}))
	for _, seed := range slices.Concat(layoutSeeds, damagedSeeds) {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		// Any input may be refused. A panic, even a recovered one, fails the test by itself.
		datasets, _ := open(t, session.Options{Stdin: bytes.NewReader(content)}, input.Stdin)
		for _, d := range datasets {
			for _, c := range d.Columns() {
				if c.Len() != d.Rows() || d.Column(c.Name()) != c {
					t.Fatalf("column %q has %d rows of %d, or shares its name", c.Name(), c.Len(), d.Rows())
				}
			}
			buildEveryView(t, d)
		}
		// This is how a file is read that only the user says has runs.
		if loose, _ := syntax.Figures(nil, content); loose != nil && loose.Rows == 0 {
			t.Error("the named numbers make a table with no run")
		}
	})
}

// FuzzWords reads any text as a header, a cell, a quantity, a time and a server's arguments.
func FuzzWords(f *testing.F) {
	for _, seed := range []string{
		"fp8 P99.9 TTFT (ms/token)", "metrics.output_tok_s.mean", "首字延迟（秒）", "95th percentile latency",
		"tg128 @ d4k", "3/4/26",
		"~1,145.46 ± 3 tok/s*", "1.234,5", "391.5 output tok/s", "120k", "-1e3ms", "OOM", "2026-01-05T10:15:00+02:00",
		"1767608100", "non-default args: {'tp': 2, 'spec': {'n': True}}", "vllm serve m --tp=2 \\\n --eager",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		h := header.Parse(text)
		m := h.Candidate()
		if d, known := metric.Lookup(m.Column); m.Column != "" && (!known || !d.Takes(h.Unit)) {
			t.Errorf("a header in %q is taken for %s", h.Unit.Symbol, m.Column)
		}
		if m.Label != "" {
			h.CutLabel(m.Label)
		}
		for _, commaIsDecimal := range []bool{false, true} {
			if r := cell.Read(text, commaIsDecimal); (r.Kind == cell.Number) != model.Known(r.Value) {
				t.Errorf("the cell is read as %+v", r)
			}
		}
		if q, ok := unit.Parse(text); ok {
			again, _ := unit.Parse(unit.Exact(q.Value) + " " + q.Unit.Symbol)
			if math.IsInf(q.Value, 0) || again.Value != q.Value || again.Unit != q.Unit {
				t.Errorf("%+v reads back as %+v", q, again)
			}
		}
		unit.ParseMoment(text)
		unit.ParseEpoch(text)
		cell.NormaliseDates([]string{text})
		var launches format.Launches
		launches.NoticePrinted([]byte(text))
		launches.NoticeTyped([]byte(text))
		launches.Arguments()
	})
}
