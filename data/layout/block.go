package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// cellSize is the bytes that a cell of a row takes, besides its text.
const cellSize = 16

// block is a table as it stands in a document: a header and rows, under its headings.
type block struct {
	job *input.Job
	// line is that of the header, where it is known.
	line int
	// captions run from the outermost heading to the line just above the table.
	captions []string
	// titles are the captions as they were before any metric was taken out of them.
	titles []string
	header []string
	rows   []Row
	format string

	// settings names the headers that are dimensions whatever their values look like.
	settings map[string]bool
	// parted has the headers of the labels whose parts have become columns.
	parted []string
	// guessed is the header that is only a guess, if any is, and guess why.
	guessed, guess string
	// sentence is the prose just above a table that has no caption.
	sentence string
	// reshaped is set once anything has been moved, and unfolded once a matrix has become runs.
	reshaped, unfolded bool
	// isOfStatistics is set where a row for each metric and a column for each statistic have become one run.
	isOfStatistics bool
}

func (b *block) column(i int) []string {
	b.job.Check()
	cells := make([]string, len(b.rows))
	for row := range b.rows {
		cells[row] = b.rows[row].Cells[i]
	}
	return cells
}

// holdsNumbers reports whether a column has a number, and no words.
func (b *block) holdsNumbers(i int) bool {
	cells := b.column(i)
	isWord := func(text string) bool { return !cell.IsNumber(text) && cell.IsWord(text) }
	return slices.ContainsFunc(cells, cell.IsNumber) && !slices.ContainsFunc(cells, isWord)
}

func (b *block) markSetting(name string) {
	if b.settings == nil {
		b.settings = map[string]bool{}
	}
	b.settings[name] = name != metric.Date
	b.reshaped = true
}

// insert adds a column before the one at an index.
func (b *block) insert(at int, name string, cells []string) {
	b.header = slices.Insert(b.header, at, name)
	for row := range b.rows {
		b.job.Check()
		b.rows[row].Cells = slices.Insert(b.rows[row].Cells, at, cells[row])
	}
}

func (b *block) remove(at int) {
	b.header = slices.Delete(b.header, at, at+1)
	for row := range b.rows {
		b.rows[row].Cells = slices.Delete(b.rows[row].Cells, at, at+1)
	}
}

// headerKey is equal for blocks that have the same headers, in any order.
func (b *block) headerKey() string {
	names := make([]string, len(b.header))
	for i, text := range b.header {
		names[i] = cmp.Or(model.Fold(text), text)
	}
	slices.Sort(names)
	return strings.Join(names, "|")
}

// tidy gives every row the same width, and fills a blank at the start of a row from the row above.
func (b *block) tidy() error {
	b.job.Pass(b.line)
	width := b.width()
	b.header = append(b.header, make([]string, width-len(b.header))...)
	b.rows = slices.DeleteFunc(b.rows, func(row Row) bool { return row.width() == 0 })
	if err := table.CheckSize(b.line, len(b.rows), width); err != nil {
		return err
	}
	lacking := 0
	for _, row := range b.rows {
		lacking += max(width-len(row.Cells), 0)
	}
	b.job.Need(lacking * cellSize)
	for i := range b.rows {
		b.job.Check()
		cells := slices.Concat(b.rows[i].Cells, make([]string, max(width-len(b.rows[i].Cells), 0)))
		for j := 0; i > 0 && j < width && cells[j] == "" && !header.NamesResult(b.header[j]); j++ {
			cells[j] = b.rows[i-1].Cells[j]
		}
		b.rows[i].Cells = cells
	}
	return nil
}

// width is the header's, unless every row is wider: then it is the header that lost cells.
func (b *block) width() int {
	width := len(b.header)
	for _, row := range b.rows {
		if row.width() <= len(b.header) {
			return len(b.header)
		}
		width = min(max(width, row.width()), input.MaxColumns)
	}
	return width
}
