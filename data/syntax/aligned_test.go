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
