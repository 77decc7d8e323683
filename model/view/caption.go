package view

import (
	"strings"

	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/unit"
)

var placeholder = lazy.Compile(`\{[^{}]+\}`)

// Fill computes the figures of a caption. {answer} is the headline, {METRIC | FILTER} the median
// of the runs that pass, and {METRIC | FILTER | FILTER} the first median against the second.
// What cannot be computed shows as missing.
func (r *Result) Fill(caption string) string {
	return placeholder.ReplaceAllStringFunc(caption, func(match string) string {
		if match == "{answer}" {
			return r.Headline
		}
		parts := strings.Split(match[1:len(match)-1], "|")
		if len(parts) == 1 {
			return match
		}
		c, err := r.Study.Find(strings.TrimSpace(parts[0]))
		if err != nil {
			return unit.Missing
		}
		median := func(where string) float64 {
			// A filter that fails selects nothing, and the median of nothing is missing.
			rows, _ := filter.Select(r.Study.Dataset, where)
			return analysis.MedianOf(c, r.Study.Valued(c, rows))
		}
		if len(parts) == 2 {
			return unit.Format(median(parts[1]), c.Unit())
		}
		return unit.Change(median(parts[1]) / median(parts[2]))
	})
}
