package export

import (
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// blockStart matches what would make a line a heading, a list or a rule.
var blockStart = lazy.Compile(`^(\d*)([#+=.)-])`)

func writeMarkdownReport(out *output, r Report, o Options) {
	page := markdown{output: out, glyphs: o.Theme.Glyphs, isBrief: true}
	page.put("# ", page.escape(r.Title), "\n")
	page.prose(r.Summary)
	for _, part := range r.Parts {
		page.part(part)
	}
	for _, source := range r.sources() {
		page.paragraph("Source: " + source)
	}
}

// opening escapes text that starts a block. A number such as 1.5 starts no list.
func (m *markdown) opening(text string) string {
	safe := m.escape(text)
	match := blockStart.FindStringSubmatch(safe)
	if match == nil || match[1] != "" && !strings.HasPrefix(safe[len(match[0]):]+" ", " ") {
		return safe
	}
	return match[1] + `\` + safe[len(match[1]):]
}

func (m *markdown) prose(text string) {
	if strings.TrimSpace(text) != "" {
		m.put("\n", m.opening(text), "\n")
	}
}

func (m *markdown) list(items []string) {
	if len(items) > 0 {
		m.put("\n")
	}
	for _, item := range items {
		m.put("- ", m.opening(item), "\n")
	}
}

func (m *markdown) part(part Part) {
	m.put("\n## ", m.escape(part.Title), "\n")
	m.prose(part.Caption)
	var facts []string
	for _, fact := range part.Facts {
		facts = append(facts, fact.Name+": "+fact.Value)
	}
	m.list(facts)
	if r := part.Result; r != nil {
		m.put("\n**", m.escape(r.Headline), "**\n")
		m.prose(r.FullContext())
		m.marks = 0
		m.figures(r)
		m.prose(strings.Join(m.markMeanings(), "; "))
		m.list(part.caveats())
	}
	if part.Command != "" {
		fence := "```"
		for strings.Contains(part.Command, fence) {
			fence += "`"
		}
		m.put("\n", fence, "sh\n", model.Printable(part.Command), "\n", fence, "\n")
	}
}

func (m *markdown) foldedTable(t *figure.Table) {
	first := *t
	first.Rows = min(t.Rows, mostReportRows)
	m.put("\n<details><summary>", model.Plural(t.Rows, "row"), "</summary>\n\n")
	m.table(&first)
	if first.Rows < t.Rows {
		m.paragraph(rowsLeftOut(t.Rows - first.Rows))
	}
	m.put("\n</details>\n")
}
