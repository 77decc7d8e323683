package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

func buildFindings(ctx context.Context, r *Result) error {
	r.Findings = r.Study.Findings(r.Rows)
	r.Subject, r.Records = "what is doubtful", r.findingRecords
	r.Summary = func() []Entry { return []Entry{numberEntry("findings", float64(len(r.Findings)))} }
	if len(r.Findings) == 0 {
		r.Headline = "Nothing doubtful in " + model.Plural(len(r.Rows), r.Study.Noun())
		return ctx.Err()
	}
	var codes []string
	for _, f := range r.Findings {
		if !slices.Contains(codes, f.Code) {
			codes = append(codes, f.Code)
		}
	}
	r.Headline = fmt.Sprintf("%s: %s", model.Plural(len(r.Findings), "finding"), model.List(codes))
	return ctx.Err()
}

// findingRecords gives a row for each run of each finding, so that a script can tell which they are.
func (r *Result) findingRecords() Records {
	var runs []int32
	var codes, messages []string
	for _, f := range r.Findings {
		if f.Rows == nil {
			runs, codes, messages = append(runs, -1), append(codes, f.Code), append(messages, f.Message)
		}
		for _, row := range f.Rows {
			runs, codes, messages = append(runs, row), append(codes, f.Code), append(messages, f.Explain(row))
		}
	}
	records := recordsOf(slices.Concat(r.Study.WithRole(metric.Dimension), r.Study.WithRole(metric.Provenance)), runs,
		textField("code", len(runs), func(i int) string { return codes[i] }),
		textField("message", len(runs), func(i int) string { return messages[i] }))
	split := len(records.Columns) - 2
	records.Columns = slices.Concat(records.Columns[split:], records.Columns[:split])
	return records
}
