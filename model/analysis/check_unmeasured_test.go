package analysis

import (
	"testing"

	"github.com/sweepscope/sweepscope/model/filter"
)

func TestAFirstTokenThatComesWithTheLastMeansNoStreaming(t *testing.T) {
	s := studyOf(`
		output_len output_tps rps ttft.mean e2e.mean tpot.mean
		1000       -          -   28200     28200    -
		1          -          -   300       300      -
		16         -          -   30000     30200    -
		-          -          -   500       500      -
		-          400        2   900       900.4    0.002
		1000       -          -   200       28200    28`)
	expectReasons(t, s, "not-streamed", map[int32]string{
		0: "ttft.mean is 28.2 s and e2e.mean is 28.2 s, over 1000 tokens: not streamed",
		4: "ttft.mean is 900 ms and e2e.mean is 900 ms, over 200 tokens: not streamed",
	})
	expect(t, "its TPOT ranks", s.Rankable(4, s.Column("tpot.mean")), false)
	expect(t, "its TTFT ranks", s.Rankable(4, s.Column("ttft.mean")), false)
	expect(t, "its whole time ranks", s.Rankable(4, s.Column("e2e.mean")), true)
	expect(t, "a streamed TPOT ranks", s.Rankable(5, s.Column("tpot.mean")), true)
}

func TestALatencyOfZeroOrLessIsNoMeasurement(t *testing.T) {
	s := studyOf(`
		gpus requests ttft.min ttft.p50 ttft.std
		1    100      0        -2       5
		2    100      40       90       0
		4    100      0        70       5
		8    0        0        0        0`)
	expectReasons(t, s, "zero-latency", map[int32]string{
		0: "ttft.min is 0 ms and ttft.p50 is -2 ms: no measurement",
		2: "ttft.min is 0 ms: no measurement",
	})
	median := s.Column("ttft.p50")
	grid, err := s.Pivot(t.Context(), allRows(s), Axes{Rows: columns(s, "gpus"), Metric: median, Aggregate: Median})
	expect(t, "the error", err, nil)
	for _, cell := range grid.Cells {
		expect(t, "being best", cell.Best, cell.Value == 70)
	}
	limits, err := filter.Limits(s.Dataset, "ttft.p50<=100ms")
	expect(t, "the error", err, nil)
	expect(t, "the verdict on a zero", s.Judge(Objective{Limits: limits}, 0).Verdict, Unknown)
	expect(t, "the verdict on a measurement", s.Judge(Objective{Limits: limits}, 1).Verdict, Pass)
	score := s.Score([]Match{{Base: []int32{1}, Other: []int32{0}}}, median)
	expect(t, "pairs", len(score.Pairs), 0)
	expect(t, "lost pairs", score.Lost, 1)
}
