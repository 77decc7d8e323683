package data

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// These are the records that people's own scripts write.

func TestAWordForAgainMarksARepeat(t *testing.T) {
	var files []string
	for i, name := range []string{"plain", "tuned", "tuned_rerun", "plain_again"} {
		for _, streams := range []int{1, 4, 16} {
			speed := 50.5*float64(streams) + float64(i)
			files = append(files, fmt.Sprintf("%s_c%d.json", name, streams), run(streams, speed))
		}
	}
	if count := seriesCount(loadOne(t, tree(t, files...))); count != 2 {
		t.Errorf("%d series, want plain and tuned", count)
	}
}

func TestSumsPassesAndIndexesAreNoSettings(t *testing.T) {
	d := loadText(t, "a.csv", "users,pass,sum_completion_tokens,output_tok_s\n"+
		"1,1,256,50.5\n1,2,256,51.5\n1,3,256,50.7\n4,1,1024,180.5\n4,2,1024,182.5\n4,3,1024,181.1\n")
	expectRoles(t, d, "pass=provenance; sum_completion_tokens=metric")
	expect(t, loadText(t, "a.csv", "user,ttft_ms\n0,53.1\n1,52.4\n"), "concurrency=-", "concurrency=-")
	expect(t, loadText(t, "a.csv", "user,ttft_ms\n1,53.1\n8,92.4\n"), "concurrency=1", "concurrency=8")
	const record = `{"users": 16, "runtime_s": 56.08, "generated_tokens": 19200, "output_tok_s": 342.36}`
	expect(t, loadText(t, "a.json", record), "output_len=-")
}

func TestAValueTakesTheUnitBesideIt(t *testing.T) {
	const record = `{"users": 4, "throughput": {"value": 101.1, "unit": "output tokens/s"},
		"latency-p95": {"value": 2.55, "unit": "s"}}`
	expect(t, loadText(t, "a.json", record), "output_tps=101.1; e2e.p95=2550")
}

func TestAHeaderOfTwoRowsNamesEachColumnByItsGroup(t *testing.T) {
	d := loadText(t, "a.csv", ",TTFT (ms),,TPOT (ms),\nconcurrency,p50,p99,p50,p99\n"+
		"1,20.5,40.5,9.5,12.5\n4,30.5,80.5,10.5,14.5\n")
	expect(t, d, "concurrency=1; ttft.p99=40.5; tpot.p50=9.5", "concurrency=4")
	d = loadText(t, "a.csv", "Output tok/s,H100,,A100,\nConcurrency,bf16,fp8,bf16,fp8\n"+
		"1,55.1,63.2,43.1,47.5\n4,182.3,201.8,105.3,144.3\n")
	if d.Rows() != 8 || d.Column("output_tps").Number(0) != 55.1 {
		t.Errorf("%d rows, want 8 that start with 55.1", d.Rows())
	}
}

func TestAStepThatIsFlaggedAsAWarmUpIsSetApart(t *testing.T) {
	steps := func(scale float64) string {
		const step = `{"users": %d, "warmup": %s, "output_tok_s": %v}`
		return fmt.Sprintf("["+step+","+step+"]", 4, "true", 120.5*scale, 8, "false", 300.5*scale)
	}
	d := loadAll(t, tree(t, "a.json", steps(1), "b.json", steps(1.3)))[0]
	expect(t, d, "concurrency=8", "concurrency=8")
}

func TestARecordWithNoFiguresJoinsTheRunsOfItsForm(t *testing.T) {
	const sound = `{"model": %q, "gpu": "L4", "status": "ok", "speed": {"output_tok_s": %v}}`
	d := loadOne(t, tree(t, "a.json", fmt.Sprintf(sound, "a", 156.6), "b.json", fmt.Sprintf(sound, "b", 104.2),
		"c.json", `{"model": "c", "gpu": "L4", "status": "error", "speed": null}`))
	expect(t, d, "model=a", "model=b", "model=c; failure=status is error")
}

func TestARunIsNoAverageOfATableThatRoundsIt(t *testing.T) {
	table := "host,concurrency,output_tok_s,latency_p50_s\n"
	var files []string
	for i, host := range []string{"a100", "h100", "l40s"} {
		speed, time := 1101.2345*float64(i+1), 19.8765/float64(i+1)
		table += fmt.Sprintf("%s,2,%.1f,%.4f\n", host, speed, time)
		const record = `{"concurrency": 2, "ttft_p50_ms": 4%d.5, "output_tok_s": %.1f, "latency_p50_s": %.4f}`
		files = append(files, host+".json", fmt.Sprintf(record, i, speed, time))
	}
	d := loadAll(t, tree(t, append(files, "table.csv", table)...))[0]
	expect(t, d, "source=a100.json", "source=h100.json", "source=l40s.json")
}

func TestProbesThatTheirFileAveragesAreNoMoreRuns(t *testing.T) {
	const record = `{"depth": %d, "score": {"decode_tok_s": %.4f, "prefill_tok_s": 2830.2},
		"probes": [{"at": "start", "decode_tok_s": %.4f, "prefill_tok_s": 2820.1},
		{"at": "middle", "decode_tok_s": %.4f, "prefill_tok_s": 2835.2},
		{"at": "end", "decode_tok_s": %.4f, "prefill_tok_s": 2835.3}]}`
	var files []string
	for i, depth := range []int{4096, 16384} {
		mean := 66.1234 - 9*float64(i)
		text := fmt.Sprintf(record, depth, mean, mean-0.5, mean+0.2, mean+0.3)
		files = append(files, fmt.Sprintf("d%d.json", depth), text)
	}
	expect(t, loadAll(t, tree(t, files...))[0], "decode_tps=66.1234", "decode_tps=57.1234")
}

func TestPrintedReportsInTheirUsualForms(t *testing.T) {
	const statistics = "\n             avg    p50    p99\n" +
		"TTFT (ms)    142     73    450\nITL (ms)    15.9   16.1   16.9\n"
	for _, c := range []struct{ report, want string }{
		{"Clients: 8\n  Generation throughput ... 586.1 tokens/s\n  Avg first token ..... 0.083s\n", "ttft.mean=83"},
		{"Clients: 8\nOutput throughput: 586.1 tokens/s\n" + statistics, "output_tps=586.1; ttft.p99=450"},
		{"Namespace(model='m', concurrency=8)\nreplaying\n" + statistics, "model=m; itl.p50=16.1"},
		{"=======\nTesting 8 concurrent users...\n=======\n⏱️ TTFT: 22 ms\n🔥 Tokens/sec: 61.2\n", "ttft=22"},
		{"100%|████| 96/96 [02:19<00:00]\nClients: 8\nMean TTFT: 22 ms\n", "ttft.mean=22; 100%|████| 96/96 [02=-"},
		{"Clients ... 8\nGPU ... L4\n\nLatency (ms)  mean  p99\nfirst token   58.3  81.3\n", "host=L4; ttft.p99=81.3"},
		{"nohup: ignoring input\n10:15:00 INFO ready\n10:15:09 INFO clients=8 mean_ttft=0.218s\n", "ttft.mean=218"},
		{"Output tok/s\n\n| config | c=8 | c=16 |\n|-|-|-|\n| a | 80 | |\n", "output_tps=80"},
		{"Clients ... 8\n  output tokens .... 90.3 /s\n", "output_tps=90.3"},
		{"clients=8\nprogress inflight=3\nrequest latency: p50=1680ms p99=2649ms\n", "e2e.p99=2649"},
		{"2026-01-05 10:15:00,012 - load - INFO - RESULT clients=8 mean_ttft=0.218s\n", "ttft.mean=218"},
		{"2026-01-05 10:15:00.012 | INFO    | clients=8 mean_ttft=0.218s\n", "ttft.mean=218"},
		{"2026-01-05 10:15:00,012 INFO loadgen: clients=8 mean_ttft=0.218s\n", "ttft.mean=218"},
	} {
		expect(t, loadText(t, "a.log", c.report), "concurrency=8; "+c.want)
	}
}

func TestMergedCellsHoldForTheirBlocks(t *testing.T) {
	d := loadText(t, "a.csv", "GPU,quant,users,output_tok_s\nL4,fp8,1,17.3\n,,10,129.5\nA10G,,1,30.2\n,,10,234.5\n")
	expect(t, d, "host=L4", "host=L4; quant=fp8", "host=A10G; quant=-", "host=A10G; quant=-")
}

func TestExcelsEastAsianCodePagesAreRead(t *testing.T) {
	for page, text := range map[encoding.Encoding]string{
		simplifiedchinese.GBK: "序号,并发,输出吞吐(token/s)\n1,8,203.5\n",
		korean.EUCKR:          "동시접속,출력 처리량(token/s)\n8,203.5\n",
		japanese.ShiftJIS:     "並列数,出力スループット(token/s)\n8,203.5\n",
		charmap.Windows1252:   "Gleichzeitige Nutzer,Durchsatz Ausgabe [Token/s],Gerät\n8,203.5,ä\n",
	} {
		saved, err := page.NewEncoder().String(text)
		must(t, err)
		expect(t, loadText(t, "a.csv", saved), "concurrency=8; output_tps=203.5")
	}
}

func TestNumberedExperimentsTakeTheirSettingsFromTheirConfigs(t *testing.T) {
	for _, config := range []string{"params.yaml", ".hydra/config.yaml"} {
		var files []string
		for i := range 12 {
			folder := fmt.Sprintf("exp%03d/", 17+i)
			files = append(files, folder+config, fmt.Sprintf("budget: %d\nclients: %d\n", 512<<(i/4), 4<<(i%4)),
				folder+"score.json", fmt.Sprintf(`{"output_tok_s": %d.5}`, 300+17*i))
		}
		files = append(files, "exp029/error.log", "RuntimeError: out of memory\n")
		d := loadOne(t, tree(t, files...))
		expectRoles(t, d, "budget=dimension; concurrency=dimension")
		expectUse(t, d, "exp029/error.log", "failed")
		if d.Column("folder").Role() == "dimension" && d.Column("folder").Levels().Len() > 2 {
			t.Errorf("%s: the folders' numbers part the runs", config)
		}
	}
}

func TestARateWithAPForItsPointPartsNoSeries(t *testing.T) {
	var files []string
	for name, rate := range map[string]string{"r0p5": "0.5", "r2": "2", "r7p5": "7.5", "rINF": `"inf"`} {
		record := strings.Replace(run(0, 100.5+float64(len(files))), `"inf"`, rate, 1)
		record = strings.Replace(record, `"max_concurrency": 0`, `"max_concurrency": null`, 1)
		files = append(files, "m_"+name+".json", record)
	}
	if d := loadOne(t, tree(t, files...)); d.Column("variant") != nil && d.Column("variant").Role() == "dimension" {
		t.Errorf("the names part the runs: %v", everything(d))
	}
}
