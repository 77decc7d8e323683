package tabular

// reserve makes room for the rows that the file is likely to have, so that no column is copied.
func (t *Table) reserve(rows int) {
	for _, f := range t.Fields {
		f.numbers, f.codes = withRoom(f.numbers, rows), withRoom(f.codes, rows)
		if f.mostlyDistinct() {
			f.words = withRoom(f.words, rows+1)
		}
	}
}

// mostlyDistinct reports whether nearly each of the rows kept as text had a text of its own.
func (f *Field) mostlyDistinct() bool { return len(f.words) > verbatimRows*9/10 }

func withRoom[T float64 | uint32 | string](values []T, room int) []T {
	if len(values) == 0 || room <= len(values) {
		return values
	}
	larger := make([]T, 0, room)
	adviseHuge(larger)
	return append(larger, values...)
}
