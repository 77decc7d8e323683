package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// mostRowsAboveNames is how many full rows, of settings or group titles, may stand above the one
// that names the columns.
const mostRowsAboveNames = 10

// findHeader parts the first rows of a table. The names are blank if it has no header.
func findHeader(rows []Row) (titles []Row, names []string, records []Row) {
	at := headerRow(rows)
	titles, first := rows[:at], rows[at]
	if !namesColumns(first) {
		return titles, make([]string, len(first.Cells)), rows[at:]
	}
	names, records = slices.Clone(first.Cells), rows[at+1:]
	switch {
	case len(records) == 0:
	case isRowOfUnits(records[0], len(names)):
		addUnits(names, records[0])
		records = records[1:]
	case len(records) > 1 && namesWithinGroups(names, records[0], records[1]):
		names, records = joinGroups(names, records[0].Cells), records[1:]
	case at > 0 && hasTwins(names) && titles[at-1].filled() > 1 &&
		namesWithinGroups(titles[at-1].Cells, first, records[0]):
		titles, names = titles[:at-1], joinGroups(titles[at-1].Cells, names)
	}
	return titles, names, records
}

// namesWithinGroups reports whether a row of words names the columns under a header whose cells were merged.
func namesWithinGroups(groups []string, row, next Row) bool {
	isAsWide := len(row.Cells) >= len(groups) && row.filled() >= len(row.Cells)-1
	return slices.Contains(groups[1:], "") && isAsWide && row.numbers() == 0 && 2*next.numbers() > next.filled()
}

func hasTwins(names []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}

// joinGroups puts each group's name before those under it. A metric in the corner is that of them all.
func joinGroups(groups, within []string) []string {
	names, corner, group := slices.Clone(within), "", ""
	if header.NamesResult(groups[0]) && groups[1] != "" {
		corner = groups[0]
	} else {
		group = groups[0]
		names[0] = strings.TrimSpace(group + " " + names[0])
	}
	for i := 1; i < len(names); i++ {
		if i < len(groups) && groups[i] != "" {
			group = groups[i]
		}
		names[i] = strings.TrimSpace(group + " " + names[i] + " " + corner)
	}
	return names
}

// headerRow gives the first row that is about as full as the table, or one soon after it that
// names more columns.
func headerRow(rows []Row) int {
	fills := make([]int, len(rows))
	for i, row := range rows {
		fills[i] = row.filled()
	}
	slices.Sort(fills)
	usual := fills[len(fills)*2/3]
	isFull := func(row Row) bool { return row.filled()*5 >= usual*3 && row.filled() >= min(usual, 2) }
	at := slices.IndexFunc(rows, isFull)
	for i := at + 1; i < len(rows) && i <= at+mostRowsAboveNames; i++ {
		known := rows[at].Count(header.IsKnown)
		if !isFull(rows[i]) || rows[i].numbers() > 0 || rows[i].Count(header.IsKnown) <= max(1, known) {
			continue
		}
		if known > 1 && i > at+1 {
			break
		}
		at = i
	}
	return at
}

// namesColumns tells a header from a first record, which holds numbers.
func namesColumns(row Row) bool {
	numbers := row.numbers()
	isMostlyWords := 2*numbers < row.filled() && (numbers == 0 || row.Count(header.IsKnown) > 0)
	return isMostlyWords || IsMatrixHeader(row.Cells) || numbersColumns(row)
}

// numbersColumns reports whether a row is the name of a label or a setting, and then rising whole
// numbers: model,1,2,4 or concurrency,1,2,4.
func numbersColumns(row Row) bool {
	const fewestCells = 3
	if len(row.Cells) < fewestCells {
		return false
	}
	last := -1
	for _, text := range row.Cells[1:] {
		step, err := strconv.Atoi(text)
		if err != nil || step <= last {
			return false
		}
		last = step
	}
	d, _ := metric.Lookup(header.Column(row.Cells[0]))
	return d.Text || d.Role == metric.Dimension
}

func unitIn(text string) (symbol string, ok bool) {
	symbol = strings.Trim(text, "()[]")
	_, ok = unit.Lookup(symbol)
	return symbol, ok
}

func isRowOfUnits(row Row, columns int) bool {
	units := row.Count(func(text string) bool {
		_, ok := unitIn(text)
		return ok
	})
	return units > 0 && units+row.Count(cell.IsBlank) >= row.filled() && row.width() <= columns
}

func addUnits(names []string, units Row) {
	for i, text := range units.Cells {
		if symbol, ok := unitIn(text); ok {
			names[i] += " (" + symbol + ")"
		}
	}
}
