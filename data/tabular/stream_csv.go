package tabular

import (
	"bytes"
	"slices"
)

// delimited is the dialect of CSV and TSV.
type delimited struct {
	grid      *grid
	separator byte
	// fields and numeric are those of the header when the chunks began.
	fields  []*Field
	numeric []bool
}

// cut ends at the last line break that is not inside quotes.
func (d *delimited) cut(text []byte) int {
	end := bytes.LastIndexByte(text, '\n') + 1
	for quotes := bytes.Count(text[:end], []byte(`"`)); quotes%2 == 1; {
		start := bytes.LastIndexByte(text[:end-1], '\n') + 1
		quotes, end = quotes-bytes.Count(text[start:end], []byte(`"`)), start
	}
	return end
}

func (d *delimited) general(text []byte, skipped int) error {
	return d.grid.readDelimited(text, d.separator, skipped)
}

func (d *delimited) table() *Table {
	if fields := d.grid.fields; fields != nil && !slices.Equal(fields, d.grid.table.Fields) || d.fields != nil && !slices.Equal(fields, d.fields) {
		return nil
	}
	return d.grid.table
}

func (d *delimited) prepare() {
	d.fields = slices.Clone(d.grid.fields)
	for _, f := range d.fields {
		d.numeric = append(d.numeric, f.storesNumbers)
	}
}

func (d *delimited) parse(c *chunk) bool {
	text, last := c.text, len(c.fields)-1
	for at := 0; at < len(text); {
		if text[at] == '\n' {
			at, c.lines = at+1, c.lines+1
			continue
		}
		line, hasDigits := c.lines, false
		for i := range c.fields {
			end := at
			if d.numeric[i] {
				if value, length := shortNumber(text[at:]); length > 0 && d.endsCell(text[at+length]) {
					c.fields[i].addNumber(c.rows, value)
					end, hasDigits = at+length, true
				}
			}
			if end == at {
				var cell []byte
				if cell, end = d.cell(c, at); end < 0 || i == 0 && isSummaryWord(cell) {
					return false
				}
				hasDigits = d.store(&c.fields[i], c.rows, cell, d.numeric[i]) || hasDigits
			}
			if i == last && text[end] == '\r' {
				end++
			}
			if i < last && text[end] != d.separator || i == last && text[end] != '\n' {
				return false
			}
			at = end + 1
		}
		// A row with no number may be a header, a title or a blank, which the general reader knows.
		if c.lines++; !hasDigits {
			return false
		}
		c.endRow(line)
	}
	return true
}

func (d *delimited) endsCell(b byte) bool { return b == d.separator || b == '\n' || b == '\r' }

// cell gives the text of the cell that starts at an offset, and where it ends; -1 if it is irregular.
func (d *delimited) cell(c *chunk, at int) (cell []byte, end int) {
	text := c.text
	if text[at] != '"' {
		for end = nextBelow(text, at, ','+1); !d.endsCell(text[end]); end = nextBelow(text, end+1, ','+1) {
			if text[end] == '"' {
				return nil, -1
			}
		}
		return text[at:end], end
	}
	for end = at + 1; ; end++ {
		quote := bytes.IndexByte(text[end:], '"')
		if quote < 0 {
			return nil, -1
		}
		if end += quote + 1; text[end] != '"' {
			break
		}
	}
	cell = text[at+1 : end-1]
	if bytes.ContainsAny(cell, "\"\n") {
		c.lines += bytes.Count(cell, []byte("\n"))
		cell = bytes.ReplaceAll(bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`)), []byte("\r\n"), []byte("\n"))
	}
	return cell, end
}

// store does what the general reader does with a cell, and reports whether it starts with a digit
// and is a number.
func (d *delimited) store(f *Field, row int, cell []byte, numeric bool) bool {
	if len(cell) == 0 {
		return false
	}
	if first, final := cell[0], cell[len(cell)-1]; first <= ' ' || first == '\'' || first >= 0x80 || final <= ' ' || final >= 0x80 {
		cell = []byte(cleanCell(string(cell)))
	}
	if numeric {
		if value, ok := plainNumber(string(cell)); ok {
			f.addNumber(row, value)
			return isDigit(cell[0])
		}
	}
	f.setBytes(row, cell)
	return false
}
