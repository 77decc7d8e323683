package syntax

import (
	"slices"
	"testing"
)

func TestCellsAreFoundWithTheColumnsThatTheyCover(t *testing.T) {
	const line = "  mean TTFT  é 2\tx \r"
	for apart, want := range map[spacing][]span{
		byGaps:  {{"mean TTFT", 2, 11}, {"é 2", 13, 16}, {"x", 18, 19}},
		byWords: {{"mean", 2, 6}, {"TTFT", 7, 11}, {"é", 13, 14}, {"2", 15, 16}, {"x", 18, 19}},
	} {
		if got := spansOf(apart, line); !slices.Equal(got, want) {
			t.Errorf("%d apart: got %v, want %v", apart, got, want)
		}
	}
}

func TestALineThatStartsAsTheNextDoesIsNoHeader(t *testing.T) {
	textCases{
		"a log's timings": {lines: []string{
			"0.13.598 I timing: id  0 | prompt time =    912.33 ms /  2560 tokens (    3.56 ms per token,",
			"0.13.611 I timing: id  0 | answer time =    126.25 ms /    84 tokens (   15.24 ms per token,",
			"0.13.612 I timing: id  0 |  total time =   1038.58 ms /  2644",
		}},
		"rows that are named after their header": {
			lines: []string{"run     ttft p95", "run1    31.5"},
			want:  []string{"run;ttft p95", "2: run1;31.5"},
		},
	}.run(t)
}
