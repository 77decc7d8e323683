package export

import (
	"encoding/csv"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/model/view"
)

var csvFormat = Format{
	Name:      "csv",
	Extension: ".csv",
	result:    func(out *output, r *view.Result, _ Options) { writeCSV(out, r.Records()) },
	records:   func(out *output, records view.Records, _ Options) { writeCSV(out, records) },
	// CSV has no place for notes.
	untold: func(r *view.Result) []model.Note { return r.Notes },
}

// writeCSV writes records unrounded, with units in the headers, so that they read back the same.
func writeCSV(out *output, records view.Records) {
	if len(records.Columns) == 0 {
		return
	}
	// The output keeps any error in writing.
	encoder := csv.NewWriter(out)
	defer encoder.Flush()
	cells := make([]string, len(records.Columns))
	for i, c := range records.Columns {
		cells[i] = csvText(c.Name())
		if c.Unit() != unit.None {
			cells[i] += " (" + c.Unit().Symbol + ")"
		}
	}
	_ = encoder.Write(cells)
	for _, row := range records.Rows {
		if !out.isOpen() {
			return
		}
		for i, c := range records.Columns {
			cells[i] = c.Text(row)
			if c.IsText() {
				cells[i] = csvText(cells[i])
			}
		}
		_ = encoder.Write(cells)
	}
}

// csvText keeps line breaks and tabs, which quoting makes safe, and defuses formulas.
func csvText(text string) string {
	if model.Printable(text) != text {
		var safe strings.Builder
		for _, r := range text {
			if r == '\n' || r == '\t' {
				safe.WriteRune(r)
			} else {
				safe.WriteString(model.Printable(string(r)))
			}
		}
		text = safe.String()
	}
	if model.LooksLikeFormula(text) {
		return "'" + text
	}
	return text
}
