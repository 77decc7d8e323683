package tui

import (
	"fmt"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
)

// These corrections could lose or swap values.

func TestOfTwoColumnsFromOneSourceOnlyTheChosenIsRenamed(t *testing.T) {
	const result = "==== Serving Benchmark Result ====\nSuccessful requests: 10\nMaximum request concurrency: %d\n" +
		"Total input tokens: 5120\nTotal generated tokens: 1280\nOutput token throughput (tok/s): %d.5\n" +
		"==================================================\n"
	lab(t, "lab/a.log", fmt.Sprintf(result, 1, 50)+fmt.Sprintf(result, 4, 180))
	u := explore(t, session.Options{}, "lab")
	u.keys("K;c;mean_output;enter;m;output_len;enter").has(t, "as mean_output_tokens=output_len").expect(t, "128 out")
}

func TestALabelSaysWhatItWouldReplace(t *testing.T) {
	lab(t, "lab/a.csv", "c,output_len,output_tps\n1,128,50.5\n4,128,180.5\n8,,300.5\n")
	u := explore(t, session.Options{}, "lab")
	u.keys("K;L;e;output_len=256").expect(t, "this replaces the output_len of 2 runs, such as 128")
	u.keys("backspace;backspace;backspace;128").lacks(t, "this replaces")
}

func TestABareThroughputIsOfferedForTheRunsThatLackTheOutput(t *testing.T) {
	lab(t, "lab/a.csv", "c,output_tps,ttft_ms\n1,50.5,20.5\n4,180.5,30.5\n8,300.5,40.5\n",
		"lab/b.csv", "c,throughput,ttft_ms\n1,60.5,21.5\n4,190.5,31.5\n")
	explore(t, session.Options{}, "lab").expect(t, "2 runs have throughput instead")
}
