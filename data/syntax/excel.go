package syntax

import (
	"bytes"
	"iter"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/layout"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/unit"
)

// IsWorkbook reports whether content is a zip archive, as an Excel workbook is.
func IsWorkbook(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

// Taker is offered a sheet's rows with their numbers, and reports whether it has read the sheet
// itself. It may go through the rows more than once, or stop early.
type Taker func(sheet string, rows iter.Seq2[int, []string]) bool

// Workbook reads each sheet of an Excel workbook as a table, unless it is taken.
func Workbook(job *input.Job, content []byte, takes Taker) ([]*table.Table, error) {
	return readBinary("Excel workbook", func() ([]*table.Table, error) { return readWorkbook(job, content, takes) })
}

func readWorkbook(job *input.Job, content []byte, takes Taker) ([]*table.Table, error) {
	// With both limits alike, nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{
		UnzipSizeLimit: input.MaxDocument, UnzipXMLSizeLimit: input.MaxDocument,
		ShortDatePattern: "yyyy-mm-dd", LongTimePattern: "hh:mm:ss",
	})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return nil, input.TooMany(0, input.MaxDocument, "a workbook, unpacked")
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	var tables []*table.Table
	trees := surveySheets(job, book)
	for _, name := range book.GetSheetList() {
		s := &sheet{job: job, book: book, trees: trees, name: name, scaling: map[int]bool{}}
		t, err := s.read(takes)
		if err != nil {
			return nil, &input.Fault{Cause: "sheet " + name + ": " + err.Error()}
		}
		if t != nil {
			tables = append(tables, t)
		}
	}
	return tables, nil
}

func (s *sheet) read(takes Taker) (t *table.Table, err error) {
	// The tree of a small sheet also puts right any rows that are out of order.
	if s.trees.hasMerges || s.trees.cells <= fewCells {
		s.trees.need(s.job)
		if s.merged, err = mergedRows(s.book, s.name); err != nil {
			return nil, err
		}
	}
	if takes(s.name, s.rows) || s.err != nil {
		return nil, s.err
	}
	g := &layout.Grid{Table: &table.Table{Title: s.name, Format: "xlsx", Job: s.job}, BlanksAreCut: true}
	for number, cells := range s.rows {
		if err := g.Add(layout.Row{Line: number, Cells: cells}); err != nil {
			return nil, err
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return g.Finish()
}

type sheet struct {
	job    *input.Job
	book   *excelize.File
	trees  *sheetTrees
	name   string
	merged map[int][]mergedCell
	// scaling remembers, by style, whether its format shows a fraction as a percentage.
	scaling map[int]bool
	// err is what ended the rows early.
	err error
}

func (s *sheet) rows(yield func(int, []string) bool) {
	if s.err == nil {
		s.err = s.visit(yield)
	}
}

func (s *sheet) visit(yield func(int, []string) bool) error {
	stored, err := s.book.Rows(s.name)
	if err != nil {
		return err
	}
	defer func() { _ = stored.Close() }()
	shown, err := s.book.Rows(s.name)
	if err != nil {
		return err
	}
	defer func() { _ = shown.Close() }()
	total := 0
	for number := 1; stored.Next() && shown.Next(); number++ {
		s.job.Pass(number)
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return err
		}
		texts, err := shown.Columns()
		if err != nil {
			return err
		}
		if total += len(cells); total > input.MaxCells {
			return input.TooMany(number, input.MaxCells, "cells")
		}
		for i := range min(len(cells), len(texts)) {
			cells[i] = cellText(cells[i], texts[i], strings.Contains(texts[i], "%") && s.scales(i+1, number))
		}
		for _, m := range s.merged[number] {
			if m.column < len(cells) {
				cells[m.column] = m.text
			}
		}
		if !yield(number, cells) {
			break
		}
	}
	return nil
}

// literal matches the parts of a number format that are shown as they are, or not at all.
var literal = lazy.Compile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

// scales reports whether the percent sign that a cell shows multiplies its value by 100, as any does
// that its format does not quote.
func (s *sheet) scales(column, row int) bool {
	s.trees.need(s.job)
	// A cell that has been read has a name and a style.
	at, _ := excelize.CoordinatesToCellName(column, row)
	id, _ := s.book.GetCellStyle(s.name, at)
	scales, isKnown := s.scaling[id]
	if !isKnown {
		style, err := s.book.GetStyle(id)
		isCustom := err == nil && style.CustomNumFmt != nil
		scales = !isCustom || strings.Contains(literal.ReplaceAllString(*style.CustomNumFmt, ""), "%")
		s.scaling[id] = scales
	}
	return scales
}

// cellText keeps a number's full precision, and takes from its format only a percent sign or a date.
func cellText(stored, shown string, isFraction bool) string {
	value, isNumber := cell.PlainNumber(stored)
	isDateOrSwitch := cell.IsWord(shown) && (strings.ContainsAny(shown, "-/:") || shown == "TRUE" || shown == "FALSE")
	switch {
	case isNumber && isFraction:
		return unit.Exact(unit.Convert(value, unit.Fraction, unit.Percent)) + "%"
	case isNumber && strings.HasSuffix(strings.TrimSpace(shown), "%"):
		return stored + "%"
	case !isNumber || isDateOrSwitch:
		return shown
	}
	return stored
}

// mostMergedCells bounds the work of a range that claims the whole sheet.
const mostMergedCells = 1_000_000

type mergedCell struct {
	column int
	text   string
}

// mergedRows gives, by row, the cells that a merged cell above stands for.
func mergedRows(book *excelize.File, sheet string) (map[int][]mergedCell, error) {
	ranges, err := book.GetMergeCells(sheet)
	merged := map[int][]mergedCell{}
	budget := mostMergedCells
	for _, r := range ranges {
		// A range that cannot be read has the coordinates -1, and fills nothing.
		column, top, _ := excelize.CellNameToCoordinates(r.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(r.GetEndAxis())
		for row := top + 1; row <= bottom && column > 0 && budget > 0; row++ {
			budget--
			merged[row] = append(merged[row], mergedCell{column - 1, r.GetCellValue()})
		}
	}
	return merged, err
}
