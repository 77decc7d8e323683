// Package tabular reads home-made results: CSV, JSON, Markdown and the like. A reader fills a
// Table with cells as they were written, and Interpret maps its headers onto the vocabulary.
package tabular

import (
	"fmt"
	"math"
	"sort"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
)

// maxWarnings is how many bad rows or cells of one table are reported one by one.
const maxWarnings = 5

// Table is cells under headers, not yet interpreted.
type Table struct {
	// Title tells the table from others of its file.
	Title  string
	Format string
	// Kind is empty unless the reader knows it.
	Kind   model.Kind
	Fields []*Field
	Rows   int
	Facts  []model.Fact
	// Warnings are faults that cost a row or a cell, not the table.
	Warnings []*input.Fault

	byKey map[string]*Field
	// commaMayBeDecimal is set where the file's style leaves 1,234 open to two readings.
	commaMayBeDecimal bool
	// jumps records each row whose line does not follow that of the row before.
	jumps   []jump
	dropped int
}

type jump struct{ row, line int }

// Field is one column of a Table. A cell is text if it has a code, and otherwise a number or NaN.
type Field struct {
	Header string
	// Known is set by a reader that knows what the column is; its numbers are in that unit.
	Known *model.Info
	// Inherited marks a setting that stood beside the records, not in them.
	Inherited bool
	// Setting marks a field made from object keys, headings or a matrix: always a dimension.
	Setting bool
	// Guess is the reason, where the header itself is a guess.
	Guess string
	// sparse is set where a blank means that the source is silent, and not an uncapped load.
	sparse bool

	numbers []float64
	codes   []uint32
	words   []string
	index   map[string]uint32
	// storesNumbers is set once a long column has proved numeric.
	storesNumbers bool
	// distinct and pool are for a chunk's column in which nearly every text is new.
	distinct bool
	pool     strings.Builder
	// recent holds codes by a cheap hash of their text, which spares the map for most cells.
	recent *[256]uint32
}

// Field finds the field with a header, adding it if it is new.
func (t *Table) Field(header string) *Field { return t.Keyed(header, header) }

// Keyed finds a field by a key of the caller's, for when headers may repeat.
func (t *Table) Keyed(key, header string) *Field {
	f := t.byKey[key]
	if f == nil {
		if t.byKey == nil {
			t.byKey = map[string]*Field{}
		}
		f = &Field{Header: header}
		t.byKey[key], t.Fields = f, append(t.Fields, f)
	}
	return f
}

// AddRow starts a row that was found at a line of the file, and gives its index.
func (t *Table) AddRow(line int) (int, error) {
	if t.Line(t.Rows) != line {
		t.jumps = append(t.jumps, jump{t.Rows, line})
	}
	t.Rows++
	return t.Rows - 1, t.checkSize(line)
}

func (t *Table) checkSize(line int) error {
	switch {
	case t.Rows > input.MaxRows:
		return input.TooMany(line, input.MaxRows, "rows")
	case len(t.Fields) > input.MaxColumns:
		return input.TooMany(line, input.MaxColumns, "columns")
	case t.Rows*len(t.Fields) > input.MaxCells:
		return input.TooMany(line, input.MaxCells, "cells")
	}
	return nil
}

// Line gives the line of the file on which a row was found, or zero.
func (t *Table) Line(row int) int {
	i := sort.Search(len(t.jumps), func(i int) bool { return t.jumps[i].row > row }) - 1
	if i < 0 || t.jumps[i].line == 0 {
		return 0
	}
	return t.jumps[i].line + row - t.jumps[i].row
}

// Warn records a fault that the rest of the table survives.
func (t *Table) Warn(line int, cause string) {
	switch fault, last := (input.Fault{Line: line, Cause: cause}), len(t.Warnings)-1; {
	case last >= 0 && *t.Warnings[last] == fault:
		// One line of a matrix becomes several rows.
	case len(t.Warnings) < maxWarnings:
		t.Warnings = append(t.Warnings, &fault)
	default:
		t.dropped++
	}
}

func (t *Table) notes() []model.Note {
	var notes []model.Note
	for _, warning := range t.Warnings {
		notes = append(notes, model.Note{Code: "bad-row", Message: warning.Error()})
	}
	if t.dropped > 0 {
		notes = append(notes, model.Note{Code: "bad-row", Message: fmt.Sprintf("%d more faults like these", t.dropped)})
	}
	return notes
}

func padded[T uint32 | float64](values []T, length int, missing T) []T {
	for len(values) < length {
		values = append(values, missing)
	}
	return values
}

// SetNumber stores a number. Rows may be skipped, and are then missing.
func (f *Field) SetNumber(row int, value float64) {
	f.numbers = padded(f.numbers, row+1, math.NaN())
	f.numbers[row] = value
	if row < len(f.codes) {
		f.codes[row] = 0
	}
}

// SetText stores text, and keeps the string. Empty text is missing.
func (f *Field) SetText(row int, text string) {
	if text != "" {
		f.codes = padded(f.codes, row+1, 0)
		f.codes[row] = f.code(text)
	}
}

func (f *Field) code(text string) uint32 {
	code, ok := f.index[text]
	if !ok {
		if f.index == nil {
			f.index, f.words = map[string]uint32{}, append(f.words, "")
		}
		code = uint32(len(f.words))
		f.index[text], f.words = code, append(f.words, text)
	}
	return code
}

// cell gives a row's text or, if it has none, its number.
func (f *Field) cell(row int) (string, float64) {
	if row < len(f.codes) && f.codes[row] != 0 {
		return f.words[f.codes[row]], math.NaN()
	}
	if row < len(f.numbers) {
		return "", f.numbers[row]
	}
	return "", math.NaN()
}

// texts gives the distinct texts of the field.
func (f *Field) texts() []string { return f.words[min(1, len(f.words)):] }
