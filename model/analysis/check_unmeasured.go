package analysis

import (
	"fmt"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// manyTokens is the output length from which the first and the last token must come apart.
	manyTokens = 16
	// sameTime is the share of a request's time within which its first token counts as its end.
	sameTime = 0.01
	// instantToken, in ms, is less than any engine takes for a token. It spares a short answer to a
	// long prompt, whose first token also comes near its end.
	instantToken = 0.05
)

// unmeasured is the values that stand in a file but measure nothing.
type unmeasured struct {
	findings []Finding
	// rows has those of each such column, in ascending order.
	rows map[*model.Column][]int32
}

// Measures reports whether a run's value measures what its column says. A latency of zero or less
// does not, nor a speed or a count below zero, nor a time of tokens that were not streamed.
func (s *Study) Measures(row int32, c *model.Column) bool {
	_, found := slices.BinarySearch(s.unmeasured().rows[c], row)
	return !found
}

// Measuring keeps the runs for which Measures holds, without copying when it does for all.
func (s *Study) Measuring(c *model.Column, rows []int32) []int32 {
	if len(s.unmeasured().rows[c]) == 0 {
		return rows
	}
	return model.Keep(rows, func(row int32) bool { return s.Measures(row, c) })
}

func (s *Study) findUnmeasured() unmeasured {
	u := unmeasured{rows: map[*model.Column][]int32{}}
	s.findUnstreamed(&u)
	for _, family := range metric.Latencies() {
		s.findZeroLatencies(&u, family)
	}
	s.findNegatives(&u)
	for _, c := range s.Metrics() {
		for _, name := range c.From() {
			u.rows[c] = merged(u.rows[c], u.rows[s.Column(name)])
		}
	}
	return u
}

func merged(a, b []int32) []int32 {
	rows := slices.Concat(a, b)
	slices.Sort(rows)
	return slices.Compact(rows)
}

// unlessVoid leaves out the runs that have a graver finding.
func (s *Study) unlessVoid(rows []int32) []int32 {
	return model.Keep(rows, func(row int32) bool { return s.requests.Number(row) != 0 && !s.Failed(row) })
}

// findZeroLatencies passes over deviations, which can be zero.
func (s *Study) findZeroLatencies(u *unmeasured, family string) {
	times := model.Keep(s.Family(family), func(c *model.Column) bool { return c.Name() != family+".std" })
	f := Finding{Code: "zero-latency", Marks: true}
	for _, c := range times {
		var rows []int32
		for row, value := range c.Numbers {
			if value <= 0 {
				rows = append(rows, int32(row))
			}
		}
		if rows = s.unlessVoid(rows); len(rows) > 0 {
			u.rows[c], f.Rows = merged(u.rows[c], rows), merged(f.Rows, rows)
		}
		// Requests that count as zero pull every statistic down. Pieces that arrive together do not.
		if len(rows) > 0 || family != metric.ITL {
			f.Columns = append(f.Columns, c.Name())
		}
	}
	f.explain = func(row int32) string {
		var zeros []string
		for _, c := range times {
			if c.Number(row) <= 0 {
				zeros = append(zeros, stating(c, row))
			}
		}
		return model.List(zeros) + ": no measurement"
	}
	u.findings = append(u.findings, s.grouped(f, family+" is zero or less, which is no measurement")...)
}

// findNegatives looks at the standard metrics other than latencies, none of which can be below zero.
func (s *Study) findNegatives(u *unmeasured) {
	f := Finding{Code: "negative", Marks: true}
	var columns []*model.Column
	for _, c := range s.Metrics() {
		family, _ := metric.Split(c.Name())
		if _, isStandard := metric.Lookup(c.Name()); !isStandard || metric.IsLatency(family) {
			continue
		}
		var rows []int32
		for row, value := range c.Numbers {
			if value < 0 {
				rows = append(rows, int32(row))
			}
		}
		if rows = s.Sound(rows); len(rows) > 0 {
			u.rows[c], f.Rows = merged(u.rows[c], rows), merged(f.Rows, rows)
			columns = append(columns, c)
		}
	}
	f.Columns = model.Names(columns)
	f.explain = func(row int32) string {
		first := slices.IndexFunc(columns, func(c *model.Column) bool { return c.Number(row) < 0 })
		return stating(columns[first], row) + ": no measurement"
	}
	u.findings = append(u.findings, s.grouped(f, "a speed or a count is below zero, which is no measurement")...)
}

func stating(c *model.Column, row int32) string {
	return c.Name() + " is " + unit.Format(c.Number(row), c.Unit())
}

// wholeTimes is one statistic of the times to the first token, to the last, and for each between.
type wholeTimes struct{ first, last, each *model.Column }

func (t wholeTimes) coincide(row int32, tokens func(row int32) float64) bool {
	last := t.last.Number(row)
	gap := math.Abs(last - t.first.Number(row))
	if !(gap <= sameTime*last) || last <= 0 {
		return false
	}
	// The medians of two times can lie apart although most requests have them equal.
	count := tokens(row)
	return count >= manyTokens && (gap < instantToken*(count-1) || math.Abs(t.each.Number(row)) < instantToken)
}

// outputTokens gives the way to a run's tokens a request: as measured, as set, or by its rates.
func (s *Study) outputTokens() func(row int32) float64 {
	measured, set := s.Sensed(model.MeasuredOutput), s.Column(metric.OutputLen)
	output, requests := s.Column(metric.OutputTPS), s.Column(metric.RPS)
	return func(row int32) float64 {
		byRates := output.Number(row) / requests.Number(row)
		for _, count := range []float64{measured.Number(row), set.Number(row), byRates} {
			if model.Known(count) {
				return count
			}
		}
		return math.NaN()
	}
}

func (s *Study) findUnstreamed(u *unmeasured) {
	var statistics []wholeTimes
	for _, stat := range []string{".mean", ".p50", ""} {
		t := wholeTimes{s.Column(metric.TTFT + stat), s.Column(metric.E2E + stat), s.Column(metric.TPOT + stat)}
		if t.first != nil && t.last != nil && t.first.Unit() == unit.Millisecond && t.last.Unit() == unit.Millisecond {
			statistics = append(statistics, t)
		}
	}
	if statistics == nil {
		return
	}
	tokens := s.outputTokens()
	evidence := func(row int32) int {
		return slices.IndexFunc(statistics, func(t wholeTimes) bool { return t.coincide(row, tokens) })
	}
	rows := s.unlessVoid(s.where(func(row int32) bool { return evidence(row) >= 0 }, statistics[0].first))
	columns := slices.Concat(s.Family(metric.TTFT), s.Family(metric.TPOT), s.Family(metric.ITL))
	columns = model.Without(append(columns, s.Column(metric.UserTPS)), nil)
	for _, c := range columns {
		u.rows[c] = rows
	}
	f := Finding{Code: "not-streamed", Rows: rows, Marks: true, Columns: model.Names(columns)}
	f.explain = func(row int32) string {
		t := statistics[evidence(row)]
		const wording = "%s and %s, over %.0f tokens: not streamed"
		return fmt.Sprintf(wording, stating(t.first, row), stating(t.last, row), tokens(row))
	}
	u.findings = s.grouped(f, "TTFT equals the end-to-end time, so the answers were not streamed")
}
