package table

import "math"

// A field whose cells lie far apart holds them as a list until it is first read. A table that has too
// many cells is then refused before its blanks have taken any memory.

const (
	// widestGap is how many blank rows are filled in as they come.
	widestGap = 16
	// densest is the share of the rows, as one in so many, from which a list is the larger form.
	densest = 4
)

// scatteredCell is text if it has a code, and otherwise a number.
type scatteredCell struct {
	row    int32
	code   uint32
	number float64
}

// scatters reports whether a cell at a row goes on the list.
func (f *Field) scatters(row int) bool {
	if f.scattered != nil && len(f.scattered)*densest > row {
		f.layOut()
	}
	return f.scattered != nil || row > max(len(f.numbers), len(f.codes))+widestGap
}

// settle comes before any use of the numbers or the codes.
func (f *Field) settle() {
	if f.scattered != nil {
		f.layOut()
	}
}

func (f *Field) layOut() {
	numberRows, textRows := f.extent()
	f.numbers, f.codes = filled(f.numbers, numberRows, math.NaN()), filled(f.codes, textRows, 0)
	for _, c := range f.scattered {
		if c.code == 0 {
			f.putNumber(int(c.row), c.number)
		} else {
			f.codes[c.row] = c.code
		}
	}
	f.scattered = nil
}

// extent gives the lengths of the numbers and of the codes, as they will be once they are laid out.
func (f *Field) extent() (numberRows, textRows int) {
	numberRows, textRows = len(f.numbers), len(f.codes)
	for _, c := range f.scattered {
		if c.code == 0 {
			numberRows = max(numberRows, int(c.row)+1)
		} else {
			textRows = max(textRows, int(c.row)+1)
		}
	}
	return numberRows, textRows
}

// filled is padded for values that will grow no further, and leaves no room beyond them.
func filled[T uint32 | float64](values []T, length int, missing T) []T {
	if length > cap(values) {
		values = append(make([]T, 0, length), values...)
	}
	return padded(values, length, missing)
}

// Unfilled is the least number of bytes that the table will take on as its blanks are filled in.
func (t *Table) Unfilled() (bytes int) {
	const numberSize, codeSize = 8, 4
	for _, f := range t.Fields {
		size := codeSize
		if len(f.words) == 0 {
			size = numberSize
		}
		bytes += max(t.Rows*size-cap(f.numbers)*numberSize-cap(f.codes)*codeSize, 0)
	}
	return bytes
}
