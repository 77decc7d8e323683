package read

import (
	"bytes"
	"iter"
	"slices"

	"github.com/sweepscope/sweepscope/data/format"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/syntax"
	"github.com/sweepscope/sweepscope/data/table"
)

// newPart gives the tools' readers for one part of the file.
func (r *reader) newPart() *format.File {
	return &format.File{Path: r.path, Neighbour: r.neighbour, Job: r.job}
}

// readSaved offers text to the readers of tools' CSV, with the likeliest separator first, if there is
// one. Titles and decimal commas can hide the right one, but a tool's header shows it.
func (r *reader) readSaved(tools *format.File, text []byte, likeliest byte) {
	separators := slices.DeleteFunc([]byte{',', ';', '\t'}, func(c byte) bool { return c == likeliest })
	if likeliest != 0 {
		separators = append([]byte{likeliest}, separators...)
	}
	for _, separator := range separators {
		if !tools.Recognised() && bytes.IndexByte(text[:min(len(text), separatorReach)], separator) >= 0 {
			tools.SavedText(text, separator, r.recipe.Decimal)
		}
	}
}

// separatorReach is how far into a text a tool's header can start.
const separatorReach = 16 << 10

// readWorkbook gives the tools' readers their sheets, and the rest as tables.
func (r *reader) readWorkbook(job *input.Job, content []byte) ([]*table.Table, error) {
	var names []string
	var parts []*format.File
	tables, err := syntax.Workbook(job, content, func(name string, rows iter.Seq2[int, []string]) bool {
		part := r.newPart()
		isTools := part.SavedSheet(rows, r.recipe.Decimal)
		if isTools {
			names, parts = append(names, name), append(parts, part)
		}
		return isTools
	})
	for i, part := range parts {
		for _, warning := range part.Warnings {
			warning.Cause = "sheet " + names[i] + ": " + warning.Cause
		}
		if len(parts) == 1 {
			names[i] = ""
		}
		r.tools.AddPart(part, 0, names[i])
	}
	return tables, err
}
