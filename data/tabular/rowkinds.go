package tabular

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Rows that people add to a sheet, and that are not runs.

var summaryWords = []string{"total", "totals", "subtotal", "grand total", "sum", "average", "avg", "mean", "overall"}

func isSummaryWord[T string | []byte](cell T) bool {
	for _, word := range summaryWords {
		if len(word) == len(cell) && word[0] == cell[0]|0x20 && strings.EqualFold(word, string(cell)) {
			return true
		}
	}
	return false
}

// isSummary reports whether a row sums up those above it. In a table of statistics, "mean" heads an
// ordinary row, so the word counts only under a dimension or beside blank cells.
func (g *grid) isSummary(row line) bool {
	if g.table.Rows == 0 || !isSummaryWord(row.cells[0]) {
		return false
	}
	d, known := metric.Lookup(parseHeader(g.header[0]).meaning().name)
	return known && d.Role != metric.Measure || slices.Contains(row.cells[:row.width()], "")
}

// joinUnits adds the units of the row under a header to its names, if that row holds nothing else.
func joinUnits(header []string, row line) bool {
	bare := func(cell string) string { return strings.Trim(cell, "()[]") }
	isUnit := func(cell string) bool { _, ok := unit.Lookup(bare(cell)); return ok }
	if units := row.count(isUnit); units == 0 || units+row.count(isBlank) < row.filled() || row.width() > len(header) {
		return false
	}
	for i, cell := range row.cells {
		if cell != "" && isUnit(cell) {
			header[i] += " (" + bare(cell) + ")"
		}
	}
	return true
}
