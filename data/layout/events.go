package layout

import (
	"slices"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
)

// This file reads a log of events, in which one record opens a run and a later one has its result.

var kindKeys = model.NewWordSet("event eventtype type kind record recordtype")

func namesKind(f *table.Field) bool { return kindKeys[model.Fold(f.Header)] && len(f.Texts()) > 1 }

// foldEvents keeps the records with results or errors, and gives each the settings of the opening record above it. It
// returns the headers of those settings.
func (b *block) foldEvents(kind int) (handedDown []string) {
	var results, errors []int
	for i, text := range b.header {
		if header.NamesResult(text) {
			results = append(results, i)
		} else if cell.NamesError(text) {
			errors = append(errors, i)
		}
	}
	fills := func(row Row, columns []int) bool {
		return slices.ContainsFunc(columns, func(i int) bool { return !cell.IsNothing(row.Cells[i]) })
	}
	keptKinds := model.WordSet{}
	for _, row := range b.rows {
		keptKinds[row.Cells[kind]] = keptKinds[row.Cells[kind]] || fills(row, results) || fills(row, errors) ||
			cell.SaysFailed("status", row.Cells[kind])
	}
	kept := model.Keep(b.rows, func(row Row) bool { return keptKinds[row.Cells[kind]] })
	opening := b.rows[0]
	var own []int
	for i, text := range opening.Cells {
		if text != "" && i != kind && !slices.ContainsFunc(kept, func(row Row) bool { return row.Cells[i] != "" }) {
			own, handedDown = append(own, i), append(handedDown, b.header[i])
		}
	}
	if len(own) == 0 || !slices.ContainsFunc(kept, func(row Row) bool { return fills(row, results) }) {
		return nil
	}
	for _, row := range b.rows {
		if row.Cells[kind] == opening.Cells[kind] {
			opening = row
		}
		for _, i := range own {
			row.Cells[i] = opening.Cells[i]
		}
	}
	b.rows, b.reshaped = kept, true
	for i := len(b.header) - 1; i >= 0; i-- {
		if !slices.ContainsFunc(b.column(i), func(text string) bool { return text != "" }) {
			b.remove(i)
		}
	}
	return handedDown
}
