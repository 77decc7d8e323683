package table

import (
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
)

// Kept is a small table's cells, kept so that they can be read again with those of tables like it.
type Kept struct {
	format            string
	kind              model.Kind
	commaMayBeDecimal bool
	rows              int
	marks             []marks
	// texts and numbers run down one field after another.
	texts   []string
	numbers []float64
}

// Keep copies a table that has not been used up.
func (t *Table) Keep() *Kept {
	k := &Kept{format: t.Format, kind: t.Kind, commaMayBeDecimal: t.CommaMayBeDecimal, rows: t.Rows}
	for _, f := range t.Fields {
		k.marks = append(k.marks, marks{f.Header, f.Guess, f.Inherited, f.Setting, f.Parted, f.Sparse})
		for row := range t.Rows {
			text, number := f.Cell(row)
			k.texts, k.numbers = append(k.texts, text), append(k.numbers, number)
		}
	}
	return k
}

// marks is what is known of a field besides its cells.
type marks struct {
	header, guess                      string
	inherited, setting, parted, sparse bool
}

// Stack makes one table of several, with the fields of the same header under one another.
func Stack(job *input.Job, tables []*Kept) *Table {
	t := &Table{Format: tables[0].format, Kind: tables[0].kind, Job: job}
	holders := map[*Field]int{}
	for _, k := range tables {
		job.Check()
		t.CommaMayBeDecimal = t.CommaMayBeDecimal || k.commaMayBeDecimal
		// A header that comes twice in a table is two fields.
		seen := map[string]int{}
		for i, m := range k.marks {
			f := t.Keyed(m.header+strings.Repeat("\x00", seen[m.header]), m.header)
			seen[m.header]++
			if holders[f]++; holders[f] == 1 {
				f.Guess, f.Inherited, f.Setting, f.Parted = m.guess, m.inherited, m.setting, m.parted
			}
			f.Sparse = f.Sparse || m.sparse
			k.copyField(i, f, t.Rows)
		}
		t.Rows += k.rows
	}
	for f, count := range holders {
		f.Sparse = f.Sparse || count < len(tables)
	}
	return t
}

func (k *Kept) copyField(i int, to *Field, firstRow int) {
	for row := range k.rows {
		at := i*k.rows + row
		if !math.IsNaN(k.numbers[at]) {
			to.SetNumber(firstRow+row, k.numbers[at])
		}
		to.SetText(firstRow+row, k.texts[at])
	}
}

// Headers lists the table's headers.
func (k *Kept) Headers() (headers []string) {
	for _, m := range k.marks {
		headers = append(headers, m.header)
	}
	return headers
}
