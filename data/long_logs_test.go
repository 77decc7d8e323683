package data

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// announcedLog has a result under each heading, and then some last lines.
func announcedLog(heading, last string) string {
	var log strings.Builder
	for _, streams := range []int{1, 4, 16} {
		speed := fmt.Sprint("Output token throughput (tok/s): ", 50.5*float64(streams))
		log.WriteString(fmt.Sprintf(heading, streams) + "\n" + block("Successful requests: 100", speed) + "\n")
	}
	return log.String() + last
}

func TestARunIsAnnouncedInABoxOrAfterATime(t *testing.T) {
	const hashes, dashes = "####################\n", "--------------------\n"
	for _, heading := range []string{
		"[2026-03-19T10:00:00Z] ===== users=%d =====",
		hashes + "# [1/21] users=%d\n# Wed Apr  9 22:32:56 UTC 2025\n" + hashes,
		dashes + "Test 1 of 9\nConcurrent requests: %d\n" + dashes,
		"Running c=%d\nBenchmarking complete.",
	} {
		d := loadOne(t, tree(t, "nohup.out", announcedLog(heading, "")))
		expect(t, d, "concurrency=1", "concurrency=4", "concurrency=16; variant=-")
	}
	var stamped strings.Builder
	for i, line := range strings.Split(announcedLog("--- c=%d ---", ""), "\n") {
		fmt.Fprintf(&stamped, "Feb 03 23:10:%02d %s\n", i, line)
	}
	expect(t, loadOne(t, tree(t, "ts.log", stamped.String())), "concurrency=1", "concurrency=4", "concurrency=16")
}

func TestARunThatWasAnnouncedAndCrashedIsARow(t *testing.T) {
	const crash = "torch.OutOfMemoryError: CUDA out of memory"
	d := loadOne(t, tree(t, "all.log", announcedLog("=== c=%d ===", "=== c=64 ===\n"+crash+"\n")))
	expect(t, d, "failure=-", "failure=-", "failure=-", "concurrency=64; output_tps=-; failure="+crash)
	for _, last := range []string{"=== stopping the server ===\nKilled\n", "=== c=64 ===\nstarting\n"} {
		d := loadOne(t, tree(t, "all.log", announcedLog("=== c=%d ===", last)))
		expect(t, d, "failure=-", "failure=-", "failure=-")
	}
}

func TestWhatLocustPrintedDoesNotCountItsRunsAgain(t *testing.T) {
	saved, err := os.ReadFile(filepath.Join(fixtures, "locust", "tiny_stats.csv"))
	must(t, err)
	printed, err := os.ReadFile(filepath.Join(fixtures, "locust-console.log"))
	must(t, err)
	d := loadAll(t, tree(t, "u8_stats.csv", string(saved), "u8.log", string(printed)))[0]
	expect(t, d, "source=u8_stats.csv")
}

func TestAServersLinesOfStatisticsAreNoTable(t *testing.T) {
	const format = "INFO 02-09 09:13:%02d [loggers.py:248] Engine 000: Avg prompt throughput: %.1f tokens/s, " +
		"Avg generation throughput: %v tokens/s, Running: %d reqs, Waiting: 0 reqs, " +
		"GPU KV cache usage: 0.3%%, Prefix cache hit rate: 0.0%%\n"
	var log strings.Builder
	log.WriteString("(APIServer pid=5312) INFO:     Application startup complete.\n")
	for i, speed := range []float64{132.3, 146.1, 123.1, 1291.6, 2669.4, 2874.3, 3840.6, 4043.6} {
		fmt.Fprintf(&log, format, 7*i, 3.5*speed, speed, 1+i/3*15)
	}
	d := loadOne(t, tree(t, "c1.json", run(1, 50.5), "c4.json", run(4, 180.5), "serve.log", log.String()))
	expect(t, d, "concurrency=1", "concurrency=4")
	expectUse(t, d, "serve.log", "skipped")
}
