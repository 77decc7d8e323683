package analysis

import (
	"context"
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

// Finding is one reason for doubt, with all the runs that it concerns.
type Finding struct {
	Code string
	// Message words the finding for the group; Explain words it for one run.
	Message string
	// Rows are in ascending order. A finding about the whole dataset has none.
	Rows []int32
	// Marks is set when the finding changes how a number should be read.
	Marks bool
	// Columns names the metrics concerned; nil means all.
	Columns []string
	// Dimension names the one that a finding with no rows is about, if there is one.
	Dimension string
	explain   func(row int32) string
	// recount words Message for some of the rows. Every finding with rows has it.
	recount func(rows []int32) string
}

// Explain words the finding for one of its runs.
func (f Finding) Explain(row int32) string {
	if f.explain == nil {
		return f.Message
	}
	return f.explain(row)
}

// Concerns reports whether the finding is about one of the metrics.
func (f Finding) Concerns(metrics ...*model.Column) bool {
	named := func(c *model.Column) bool { return isAmong(c, f.Columns) }
	return f.Columns == nil || slices.ContainsFunc(metrics, named)
}

// isAmong reports whether a column, or one that it is computed from, has one of some names.
func isAmong(c *model.Column, names []string) bool {
	return slices.Contains(names, c.Name()) ||
		slices.ContainsFunc(c.From(), func(name string) bool { return slices.Contains(names, name) })
}

// Has reports whether the finding is about a run.
func (f Finding) Has(row int32) bool {
	_, found := slices.BinarySearch(f.Rows, row)
	return found
}

// grouped gives the finding, or nothing if it has no rows. Its message is "N runs: problem".
func (s *Study) grouped(f Finding, problem string) []Finding {
	return counted(f, s.Noun(), problem)
}

// counted is grouped for rows that stand for something other than runs.
func counted(f Finding, noun, problem string) []Finding {
	if len(f.Rows) == 0 {
		return nil
	}
	f.recount = func(rows []int32) string { return model.Plural(len(rows), noun) + ": " + problem }
	f.Message = f.recount(f.Rows)
	return []Finding{f}
}

// Findings gives everything that is doubtful about the rows, the gravest first. Once the context has
// ended, the list may be short.
func (s *Study) Findings(ctx context.Context, rows []int32) []Finding {
	rules := []func() []Finding{
		func() []Finding { return s.narrow(s.runFindings(), rows) },
		func() []Finding { return s.shiftsOf(ctx, rows).findings },
		func() []Finding { return s.repeatsOf(rows) },
		func() []Finding { return s.pairsOf(ctx, rows) },
		func() []Finding { return s.narrow(s.sweepFindings(), rows) },
		func() []Finding { return s.missingConfigurations(rows) },
		func() []Finding { return s.guesses(rows) },
	}
	found := make([][]Finding, len(rules))
	s.each(len(rules), func(i int) {
		if ctx.Err() == nil {
			found[i] = rules[i]()
		}
	})
	return slices.Concat(found...)
}

// pairsOf keeps the findings about all the rows, unless the search for them was cut short.
func (s *Study) pairsOf(ctx context.Context, rows []int32) []Finding {
	isWhole := len(rows) == s.Rows()
	if kept := s.pairFindings.Load(); isWhole && kept != nil {
		return *kept
	}
	if isWhole {
		rows = s.All()
	}
	findings := s.checkPairs(ctx, rows)
	if isWhole && ctx.Err() == nil {
		s.pairFindings.Store(&findings)
	}
	return findings
}

func (s *Study) repeatsOf(rows []int32) []Finding {
	if len(rows) == s.Rows() {
		return s.repeatFindings()
	}
	return s.scatteredRepeats(rows)
}

// Marks gives the findings that change a reading of the rows. They are much quicker to work out,
// for which reason they pass over the repeats of very many rows.
func (s *Study) Marks(rows []int32) []Finding {
	marking := func(findings []Finding) []Finding {
		return model.Keep(findings, func(f Finding) bool { return f.Marks })
	}
	marks := marking(s.runFindings())
	if len(rows) > markedRepeats {
		return s.narrow(marks, rows)
	}
	changes := marking(s.shiftsOf(context.Background(), rows).findings)
	return slices.Concat(s.narrow(marks, rows), changes, s.repeatsOf(rows))
}

// narrow restates findings for some of the rows. Those about the whole dataset stay as they are.
func (s *Study) narrow(findings []Finding, rows []int32) []Finding {
	if len(rows) == s.Rows() || len(findings) == 0 {
		return findings
	}
	selected := make([]bool, s.Rows())
	for _, row := range rows {
		selected[row] = true
	}
	var kept []Finding
	for _, f := range findings {
		if f.Rows == nil {
			kept = append(kept, f)
			continue
		}
		f.Rows = model.Keep(f.Rows, func(row int32) bool { return selected[row] })
		if len(f.Rows) > 0 {
			f.Message = f.recount(f.Rows)
			kept = append(kept, f)
		}
	}
	return kept
}

// guesses reports the inferred columns that the rows have, together where the evidence is the same.
func (s *Study) guesses(rows []int32) []Finding {
	var findings []Finding
	used := model.Keep(s.Columns(), func(c *model.Column) bool {
		return c.Origin() == model.Inferred && (len(rows) == s.Rows() || c.HasAny(rows))
	})
	for _, guess := range Origins(used, model.Inferred) {
		findings = append(findings, Finding{Code: guess.Code, Message: guess.Message})
	}
	return findings
}

// Origins explains the columns that have one origin, with one note for each reason.
func Origins(columns []*model.Column, origin model.Origin) []model.Note {
	var notes []model.Note
	rest := model.Keep(columns, func(c *model.Column) bool { return c.Origin() == origin })
	for len(rest) > 0 {
		reason := rest[0].Reason()
		alike := model.Keep(rest, func(c *model.Column) bool { return c.Reason() == reason })
		message := model.List(model.Names(alike)) + ": " + reason
		notes = append(notes, model.Note{Code: string(origin), Message: message})
		rest = model.Without(rest, alike...)
	}
	return notes
}
