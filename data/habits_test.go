package data

import (
	"fmt"
	"strings"
	"testing"
)

// These are folders as shell loops leave them.

func TestEveryWordForARepeatNumbersRepeats(t *testing.T) {
	for _, word := range []string{"try", "take", "pass", "attempt", "rerun"} {
		var files []string
		for _, streams := range []int{1, 4, 16} {
			for repeat := 1; repeat <= 2; repeat++ {
				path := fmt.Sprintf("%dusers_%s%d/result.json", streams, word, repeat)
				files = append(files, path, run(streams, 50.5*float64(streams)+float64(repeat)))
			}
		}
		if count := seriesCount(loadOne(t, tree(t, files...))); count != 1 {
			t.Errorf("%s: %d series, want 1", word, count)
		}
	}
	d := loadText(t, "a.csv", "input_len,try,ttft_ms\n128,1,20.3\n128,2,21.4\n1024,1,88.6\n1024,2,90.1\n")
	expectRoles(t, d, "try=provenance")
}

func TestTheTimesAndCountsThatALoopEchoesPartNoRuns(t *testing.T) {
	for _, heading := range []string{
		"##### Tue Dec  9 10:%02d:30 UTC 2025  pass %d/2  users=%d",
		"=== Tue Dec  9 10:%02d:30 AM CET 2025 try %d users=%d ===",
		"=== Tue 09 Dec 2025 10:%02d:30 AM UTC round %d/2 users=%d ===",
		">>> [10:%02d:30] run %d, users=%d",
	} {
		var files []string
		for i, name := range []string{"chat.txt", "rag.txt"} {
			var log strings.Builder
			for step := range 6 {
				streams := []int{1, 4, 16}[step%3]
				fmt.Fprintf(&log, heading+"\n", 10*i+step, 1+step/3, streams)
				speed := fmt.Sprint("Output token throughput (tok/s): ", 50.5*float64(streams*(i+1))+float64(step))
				log.WriteString(block("Successful requests: 100", speed) + "\n")
			}
			files = append(files, name, log.String())
		}
		if count := seriesCount(loadOne(t, tree(t, files...))); count != 2 {
			t.Errorf("%q: %d series, want chat and rag", heading, count)
		}
	}
}

func TestALogIsACopyThoughItLeadsWithAnotherFigure(t *testing.T) {
	const printed = "Throughput: 11.03 requests/s, %.2f total tokens/s, %d.17 output tokens/s\n"
	var files []string
	for i, name := range []string{"i128_o128", "i128_o2048", "i2048_o128"} {
		total := 2824.3422 + 1000*float64(i)
		files = append(files,
			name+".json", fmt.Sprintf(`{"elapsed_time": 90.64, "num_requests": 1000, "total_num_tokens": 256000,
				"requests_per_second": 11.0326, "tokens_per_second": %v}`, total),
			name+".log", fmt.Sprintf(printed, total, 1412+i))
	}
	expect(t, loadOne(t, tree(t, files...)),
		"context=128; output_len=128; total_tps=2824.3422; output_tps=1412.17",
		"context=128; output_len=2048; total_tps=3824.3422; output_tps=1413.17",
		"context=2048; output_len=128; total_tps=4824.3422; output_tps=1414.17")
}

func TestAServersLogWithATableStillStatesItsArguments(t *testing.T) {
	// These lines have as many commas as the arguments do.
	const table = "INFO Engine 0, 10\nINFO Engine 0, 12\nINFO Engine 0, 11\n"
	var files []string
	for i, seqs := range []int{64, 256} {
		folder := fmt.Sprintf("2026-03-0%d_10-00-00/", i+1)
		started := fmt.Sprintf("INFO [utils.py:233] non-default args: {'model': 'm', 'max_num_seqs': %d}\n", seqs)
		files = append(files, folder+"server.log", started+table,
			folder+"c1.json", run(1, 50.5+float64(i)), folder+"c8.json", run(8, 350.5+float64(i)))
	}
	expectRoles(t, loadOne(t, tree(t, files...)), "max_num_seqs=dimension")
}

func TestALogOfEventsGivesItsResultsTheSettingsThatOpenedThem(t *testing.T) {
	var log strings.Builder
	for _, users := range []int{4, 16} {
		fmt.Fprintf(&log, `{"event": "start", "model": "m", "users": %d}`+"\n", users)
		log.WriteString(strings.Repeat(`{"event": "tick", "open_streams": 3}`+"\n", 3))
		fmt.Fprintf(&log, `{"event": "done", "output_tok_s": %d.5}`+"\n", 30*users)
	}
	log.WriteString(`{"event": "start", "model": "m", "users": 64}` + "\n")
	log.WriteString(`{"event": "abort", "error": "out of memory"}`)
	expect(t, loadText(t, "events.jsonl", log.String()),
		"concurrency=4; output_tps=120.5; failure=-", "concurrency=16; model=m; output_tps=480.5",
		"concurrency=64; failure=out of memory")

	const kinds = `{"type": "long", "users": 4}` + "\n" + `{"type": "short", "users": 4, "output_tok_s": 120.5}`
	expect(t, loadText(t, "runs.jsonl", kinds), "type=long; output_tps=-", "type=short; output_tps=120.5")
}

func TestALineOfASummaryMayListItsStatistics(t *testing.T) {
	const summary = "Concurrency: 4\nOutput throughput: 155.1 tok/s\nTTFT avg / p50 / p99 : 22 / 20.3 / 40.1 ms\n"
	for _, before := range []string{"", "10:15:00 starting, with 4 workers\n\n==== SUMMARY ====\n"} {
		expect(t, loadText(t, "a.log", before+summary), "ttft.mean=22; ttft.p50=20.3; ttft.p99=40.1")
	}
}

func TestNumbersUnderALatencyAreItsPercentilesUnlessTheyCouldBeLoads(t *testing.T) {
	const format = `{"users": 4, "output_tok_s": 155.1, "ttft_ms": {%q: 20.3, %q: 40.1}}`
	expect(t, loadText(t, "a.json", fmt.Sprintf(format, "50", "99")), "ttft.p50=20.3; ttft.p99=40.1")
	expect(t, loadText(t, "a.json", fmt.Sprintf(format, "0.5", "0.95")), "ttft.p50=20.3; ttft.p95=40.1")
	expect(t, loadText(t, "a.json", fmt.Sprintf(format, "10", "50")), "ttft.p50=-")
}

func TestTheLoadIsWhatTheFiguresSayItIs(t *testing.T) {
	d := loadText(t, "a.csv", "agents,c,aggregate_output_tps,per_agent_tps\n"+
		"1,640,79.3,79.3\n4,2560,200.4,50.1\n16,10240,321.6,20.1\n")
	expect(t, d, "concurrency=1; c=640", "concurrency=4", "concurrency=16")
	d = loadText(t, "a.csv", "workers,Request rate,output_tok_s,tpot_ms\n"+
		"8,0.59,295.9,24.4\n16,1.07,533.2,27.1\n32,1.49,744.3,38.6\n64,1.99,993.4,58.2\n128,2.39,1195.1,96.3\n")
	expect(t, d, "concurrency=8; rps=0.59; rate=-", "concurrency=16", "rate=-", "rate=-", "concurrency=128")
}

func TestACrashBesideATableIsARunIfItsNameHasALoad(t *testing.T) {
	const crash = "torch.OutOfMemoryError: CUDA out of memory\n"
	d := loadOne(t, tree(t, "sweep.csv", "clients,output_tok_s\n4,310.5\n16,915.1\n",
		"errors/clients64.err", crash, "errors/first.err", crash))
	expect(t, d, "concurrency=4", "concurrency=16", "concurrency=64; output_tps=-")
}

func TestASoundFileWithoutTheResultsCommonWordIsNoFailure(t *testing.T) {
	d := loadOne(t, tree(t, "bench-a.json", run(1, 50.5), "bench-a-mtp.json", run(1, 70.5),
		"bench-b.json", run(1, 40.5), "a-mtp.json", `[{"text": "Paris"}]`))
	expectUse(t, d, "a-mtp.json", "skipped")
}

func TestASweepThatGoesOnInAnotherFileIsOneSeries(t *testing.T) {
	const start = "users,output_tok_s\n1,50.5\n4,180.5\n16,500.5\n"
	for rest, want := range map[string]int{"64,900.5\n128,990.5\n": 2, "16,900.5\n128,990.5\n": 3} {
		d := loadOne(t, tree(t, "plain.csv", start, "plain_high_conc.csv", "users,output_tok_s\n"+rest,
			"tuned.csv", strings.ReplaceAll(start, ".5", ".7")))
		if count := seriesCount(d); count != want {
			t.Errorf("with %q there are %d series, want %d", rest, count, want)
		}
	}
}

func TestAReportInMarkdownIsOneRun(t *testing.T) {
	const report = "# Report\n\n- **Model:** m\n- **Concurrent users:** %d\n\n## Results\n\n" +
		"| Metric | Value |\n|---|---|\n| Output token throughput | %v tok/s |\n" +
		"| Total token throughput | 9140.8 tok/s |\n\n" +
		"### Latency\n\n| | Mean | P99 |\n|---|---|---|\n| TTFT (ms) | %v | 989.9 |\n| TPOT (ms) | 20.9 | 21.1 |\n"
	files := []string{"64.md", "# Report\n\n```\nEngineDeadError: no engine\n```\n"}
	for _, users := range []int{1, 4, 16} {
		text := fmt.Sprintf(report, users, 47.5*float64(users), 80.5+float64(users))
		files = append(files, fmt.Sprintf("%d.md", users), text)
	}
	expect(t, loadAll(t, tree(t, files...))[0], "concurrency=1; model=m; output_tps=47.5; ttft.mean=81.5",
		"concurrency=4", "concurrency=16", "concurrency=64; failure=EngineDeadError: no engine")
}

func TestTheProseOfAWriteUpOfSeveralRunsSetsNothing(t *testing.T) {
	const part = "## %d users\n\nModel: see the notes, part %[1]d\n\n" +
		"| Metric | Value |\n|---|---|\n| Output tok/s | %d.5 |\n| TPOT (ms) | 9.5 |\n\nTTFT: %[1]d ms\n\n"
	d := loadText(t, "notes.md", fmt.Sprintf(part, 1, 50)+fmt.Sprintf(part, 4, 180))
	expect(t, d, "concurrency=1; model=-", "concurrency=4; model=-")
}

func TestALoggersReportOfSeveralRuns(t *testing.T) {
	var log strings.Builder
	for _, users := range []int{1, 4} {
		fmt.Fprintf(&log, "--- Testing %d concurrent clients ---\nCompleted 8 requests in 2%d.5s\n", users, users)
		fmt.Fprintf(&log, "Output throughput: %d.7 tok/s\nResponse time: avg 3.%d9s, max 4.90s\n", 50*users, users)
		fmt.Fprintf(&log, "Time to first token:\n  p50\t%d0ms\n", users)
	}
	expect(t, loadText(t, "a.log", log.String()),
		"concurrency=1; e2e.mean=3190; ttft.p50=10; section=-", "concurrency=4; e2e.mean=3490; ttft.p50=40")
}

func TestATablesOwnHeadersSayWhatWasSetAndMeasured(t *testing.T) {
	d := loadText(t, "a.txt", "running qps=1\n| Target QPS | P95 Response (s) | max_temp_c |\n|---|---|---|\n"+
		"| 1 | 3.5 | 64 |\n| 2 | 3.9 | 64 |\n| 4 | 4.5 | 70 |\n| 8 | 5.5 | 70 |\n")
	expect(t, d, "rate=1; e2e.p95=3500", "rate=2", "rate=4", "rate=8")
	expectRoles(t, d, "max_temp_c=metric")
}

func TestAHeaderThatIsTheLoadInOneFileIsSoInTheOthers(t *testing.T) {
	d := loadOne(t, tree(t,
		"a.csv", "agents,aggregate_output_tps,per_agent_tps\n1,79.3,79.3\n4,200.4,50.1\n16,321.6,20.1\n",
		"b.csv", "agents,aggregate_output_tps\n1,54.5\n4,79.7\n16,89.1\n"))
	expect(t, d, "concurrency=1", "concurrency=4", "concurrency=16", "concurrency=1", "concurrency=4", "concurrency=16")
}

func TestRequestsAmongTheirRunsFiguresMakeNoFurtherRun(t *testing.T) {
	var files []string
	for i, name := range []string{"cpu", "disk", "none"} {
		var log strings.Builder
		for request := range 12 {
			fmt.Fprintf(&log, `{"sessions": 1, "ttft_ms": %d.5}`+"\n", 200+100*i+request)
		}
		fmt.Fprintf(&log, `{"sessions": 1, "mean_ttft_ms": %d.25}`+"\n", 190+100*i)
		files = append(files, name+".jsonl", log.String())
	}
	expect(t, loadAll(t, tree(t, files...))[0], "ttft.mean=190.25", "ttft.mean=290.25", "ttft.mean=390.25")
}

func TestWhatALogSaysBetweenItsRunsPartsNone(t *testing.T) {
	var log strings.Builder
	for step, users := range []int{1, 4, 16, 1, 4, 16} {
		fmt.Fprintf(&log, "step %d of the sweep\nusers=%d output_tok_s=%d.5\n", step, users, 50*users+step)
	}
	if count := seriesCount(loadText(t, "a.log", log.String())); count != 1 {
		t.Errorf("%d series, want 1", count)
	}
	const report = "Users: %d\nOutput throughput: %d.5 tok/s\n"
	d := loadText(t, "a.log", "NUM_SLOTS=4\n\n"+fmt.Sprintf(report+"\n"+report, 1, 50, 4, 180)+"\n==== end ====\n")
	expect(t, d, "NUM_SLOTS=4", "NUM_SLOTS=4")
}
