package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file gives the small tables of CSV files, sheets and JSON the reshaping that a document's get.

func reshapeTable(t *table.Table) (*table.Table, error) {
	if t.Rows == 0 || len(t.Fields) == 0 || t.Rows >= table.VerbatimRows {
		return t, nil
	}
	fillMergedCells(t)
	if hasARunOnEachRow(t) {
		return t, nil
	}
	b := blockOf(t)
	b.reshape()
	return b.inPlaceOf(t)
}

// fillMergedCells carries a sheet's first cells down, where the first names the first row of each of several blocks.
func fillMergedCells(t *table.Table) {
	var heads []int
	for row := range t.Rows {
		if t.Fields[0].Code(row) != 0 {
			heads = append(heads, row)
		}
	}
	if len(heads) < 2 || heads[0] != 0 || 2*len(heads) > t.Rows || !cell.IsWord(t.Fields[0].Texts()[0]) {
		return
	}
	var merged []*table.Field
	for _, f := range t.Fields {
		isWithinBlock := func(row int32) bool { return f.Code(int(row)) != 0 && t.Fields[0].Code(int(row)) == 0 }
		if header.NamesResult(f.Header) || slices.ContainsFunc(model.Sequence(t.Rows), isWithinBlock) {
			break
		}
		merged = append(merged, f)
	}
	ends := append(slices.Clone(heads[1:]), t.Rows)
	for i, head := range heads {
		for _, f := range merged {
			text, _ := f.Cell(head)
			for row := head + 1; row < ends[i]; row++ {
				f.SetText(row, text)
			}
		}
	}
}

// reshapeRecords takes only the steps that lose no field, since records have many beside their results.
func reshapeRecords(t *table.Table) *table.Table {
	needsShaping := func(f *table.Field) bool { return isValueWord(f.Header) || namesKind(f) || holdsPairs(f) }
	if t.Rows >= table.VerbatimRows || !hasPhases(t) && !slices.ContainsFunc(t.Fields, needsShaping) {
		return t
	}
	b := blockOf(t)
	var handedDown []string
	if kind := slices.IndexFunc(t.Fields, namesKind); kind >= 0 {
		handedDown = b.foldEvents(kind)
	}
	b.splitPhases()
	b.widen()
	b.splitPairs()
	rebuilt, err := b.inPlaceOf(t)
	if err != nil {
		// The records as they stand are within the limits.
		return t
	}
	for _, f := range rebuilt.Fields {
		if at := slices.IndexFunc(t.Fields, func(old *table.Field) bool { return old.Header == f.Header }); at >= 0 {
			old := t.Fields[at]
			f.Inherited = old.Inherited || slices.Contains(handedDown, f.Header)
			f.Setting, f.Guess = old.Setting || f.Setting, old.Guess
		}
	}
	return rebuilt
}

// inPlaceOf gives the table that a block was made of or, if it has been reshaped, a new one.
func (b *block) inPlaceOf(t *table.Table) (*table.Table, error) {
	if !b.reshaped {
		return t, nil
	}
	rebuilt, err := mergeBlocks([]*block{b})
	if err != nil {
		return nil, err
	}
	rebuilt.Title = t.Title
	rebuilt.Kind = t.Kind
	rebuilt.Facts = t.Facts
	rebuilt.Warnings, rebuilt.HasLostRows = t.Warnings, t.HasLostRows
	rebuilt.CommaMayBeDecimal = t.CommaMayBeDecimal
	return rebuilt, nil
}

// hasARunOnEachRow reports whether a header names a result and no setting, and no column of tests
// says that the result is a different one on each row.
func hasARunOnEachRow(t *table.Table) bool {
	namesOnlyAResult := func(f *table.Field) bool {
		settings, _ := setting.Find(f.Header)
		return header.NamesResult(f.Header) && len(settings) == 0
	}
	var headers []string
	for _, f := range t.Fields {
		headers = append(headers, f.Header)
	}
	hasSeries := slices.Contains(headers, "test") || hasPhases(t) || labelledColumns(headers) != nil
	return slices.ContainsFunc(t.Fields, namesOnlyAResult) && !hasSeries && !slices.ContainsFunc(t.Fields, holdsPairs)
}

// holdsPairs reports whether a field's header and its first cell both list several things.
func holdsPairs(f *table.Field) bool {
	first, _ := f.Cell(0)
	return strings.Contains(f.Header, "/") && strings.Contains(first, "/")
}

func blockOf(t *table.Table) *block {
	b := &block{job: t.Job, format: t.Format}
	for _, fact := range t.Facts {
		b.captions = append(b.captions, fact.Value)
	}
	for _, f := range t.Fields {
		b.header = append(b.header, f.Header)
	}
	for row := range t.Rows {
		cells := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			text, number := f.Cell(row)
			if !math.IsNaN(number) {
				text = unit.Exact(number)
			}
			cells[i] = text
		}
		b.rows = append(b.rows, Row{t.Line(row), cells})
	}
	return b
}
