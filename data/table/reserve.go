package table

import "math"

// Reserve readies the table for chunks. It makes room for the rows that the file is likely to
// have, so that no column is copied.
func (t *Table) Reserve(rows int) {
	for _, f := range t.Fields {
		if f.isMostlyBlank(t.Rows) {
			continue
		}
		t.Job.Check()
		f.numbers = withRoom(f.numbers, rows)
		f.codes = withRoom(f.codes, rows)
		f.distinct = f.mostlyDistinct(VerbatimRows)
		if f.distinct {
			f.words = withRoom(f.words, rows+1)
		}
	}
}

func (f *Field) isMostlyBlank(rows int) bool {
	held := 0
	for row := 0; row < rows && held*widestGap < rows; row++ {
		if text, number := f.Cell(row); text != "" || !math.IsNaN(number) {
			held++
		}
	}
	return held*widestGap < rows
}

func withRoom[T float64 | uint32 | string](values []T, room int) []T {
	if len(values) == 0 || room <= len(values) {
		return values
	}
	return append(make([]T, 0, room), values...)
}
