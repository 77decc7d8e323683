package syntax

import (
	"bytes"
	"slices"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/layout"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// document gathers the tables and the JSON that a text holds.
type document struct {
	layout.Document
	embedded [][]byte
	// group is the last key without a value, which names the statistics under it.
	group string
}

var markup = lazy.Compile("(?i)<table|<script|^ *```|^[ |+:]*-{3,}[-|+: ]*$|^ *\\|[ :]*-+[ :]*\\||[│┃]")

// markupHints spare most lines the pattern, which is slow.
var markupHints = []string{"<t", "<T", "<s", "<S", "```", "---", "|", "│", "┃"}

// HasMarkup reports whether text has the signs of Markdown, HTML or a drawn table.
func HasMarkup(text []byte) bool {
	for line := range bytes.SplitSeq(text[:min(len(text), input.HeadSize)], []byte("\n")) {
		isIn := func(hint string) bool { return bytes.Contains(line, []byte(hint)) }
		if slices.ContainsFunc(markupHints, isIn) && markup.Match(line) {
			return true
		}
	}
	return false
}

// Document finds the tables of a Markdown, HTML or plain text, and those of any JSON inside it.
// Tables of one shape are merged.
func Document(job *input.Job, text []byte) ([]*table.Table, error) {
	if len(text) > input.MaxDocument {
		return nil, input.TooMany(0, input.MaxDocument, "of Markdown, HTML or plain text")
	}
	d := &document{Document: layout.Document{Job: job}}
	lower := bytes.ToLower(text)
	if bytes.Contains(lower, []byte("<table")) || bytes.Contains(lower, []byte("<script")) {
		if err := d.scanHTML(text); err != nil {
			return nil, err
		}
		// The headings of the HTML do not stand above the tables of the text around it.
		d.Heading(1, "")
	}
	d.scanText(string(text))
	tables, err := d.Tables()
	if err != nil {
		return nil, err
	}
	for _, embedded := range d.embedded {
		nested := layout.Nested{Format: "json", Job: job}
		// A script or a code block need not be data, so one that is not valid JSON is passed over.
		if _, err := doc.Stream(job, embedded, nested.Add); err == nil {
			tables = append(tables, nested.Tables()...)
		}
	}
	return tables, nil
}
