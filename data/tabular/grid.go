package tabular

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

const (
	// headerWindow is how many rows may come before the header, or are looked at to find it.
	headerWindow = 40
	// verbatimRows is how many rows are kept as text. After them, columns that held nothing but
	// plain numbers are stored as numbers.
	verbatimRows = 2000
)

// line is one row of cells, with its place in the file.
type line struct {
	number int
	cells  []string
}

// width is the number of cells up to the last that holds something.
func (l line) width() int {
	n := len(l.cells)
	for n > 0 && l.cells[n-1] == "" {
		n--
	}
	return n
}

func (l line) count(matches func(string) bool) int {
	n := 0
	for _, cell := range l.cells {
		if cell != "" && matches(cell) {
			n++
		}
	}
	return n
}

func (l line) filled() int { return l.count(func(string) bool { return true }) }

func isNumber(cell string) bool {
	return readCell(cell, false).kind == numberCell || readCell(cell, true).kind == numberCell
}

func isKnownHeader(cell string) bool { return parseHeader(model.Excerpt(cell)).meaning().name != "" }

// grid builds a table from rows of cells, as a CSV file or a sheet has them. It finds the header
// under any title, and passes over blank rows and repeats of the header.
type grid struct {
	table   *Table
	pending []line
	header  []string
	// fields are the table's fields in the order of the current header.
	fields    []*Field
	shortRows int
	// blanksAreCut is set where trailing blanks are not stored, so that a short row is no fault.
	blanksAreCut bool
}

func (g *grid) add(row line) error {
	if len(row.cells) > input.MaxColumns && row.width() > input.MaxColumns {
		return input.TooMany(row.number, input.MaxColumns, "columns")
	}
	for i, cell := range row.cells {
		row.cells[i] = cleanCell(cell)
	}
	switch {
	case row.width() == 0:
		return nil
	case g.fields != nil:
		return g.addRecord(row)
	}
	if g.pending = append(g.pending, line{row.number, slices.Clone(row.cells)}); len(g.pending) < headerWindow {
		return nil
	}
	return g.flush()
}

// cleanCell trims a cell, and undoes the quote that keeps a spreadsheet from running it.
func cleanCell(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) > 1 && cell[0] == '\'' && model.LooksLikeFormula(cell[1:]) {
		return cell[1:]
	}
	return cell
}

// flush chooses the header among the rows held back, and adds those under it.
func (g *grid) flush() error {
	if g.fields != nil || len(g.pending) == 0 {
		return nil
	}
	at, found := findHeader(g.pending)
	for _, title := range g.pending[:at] {
		text := strings.TrimLeft(strings.Join(model.Keep(title.cells, func(cell string) bool { return cell != "" }), " "), "# ")
		g.table.Facts = append(g.table.Facts, model.Fact{Name: "line " + strconv.Itoa(title.number), Value: input.Redact(text)})
	}
	rows := g.pending[at:]
	header := make([]string, len(rows[0].cells))
	if found {
		if header, rows = rows[0].cells, rows[1:]; len(rows) > 0 && joinUnits(header, rows[0]) {
			rows = rows[1:]
		}
	}
	// In a sheet, cells beyond the header are columns without a name, and not a row gone wrong.
	if wider := slices.DeleteFunc(slices.Clone(rows), func(row line) bool { return row.width() <= len(header) }); g.blanksAreCut && len(wider) > 0 {
		header = append(header, make([]string, wider[0].width()-len(header))...)
	}
	g.setHeader(header)
	for _, row := range rows {
		if err := g.addRecord(row); err != nil {
			return err
		}
	}
	return nil
}

// findHeader gives the first row that is about as full as the table. It is no header, but the
// first record, if it holds numbers where a header would name columns.
func findHeader(rows []line) (at int, found bool) {
	fills := make([]int, len(rows))
	for i, row := range rows {
		fills[i] = row.filled()
	}
	slices.Sort(fills)
	usual := fills[len(fills)*2/3]
	full := func(row line) bool { return row.filled()*5 >= usual*3 && row.filled() >= min(usual, 2) }
	at = slices.IndexFunc(rows, full)
	// A row of settings or group titles can stand above the row that names the columns.
	for i := at + 1; i < len(rows) && i <= at+10; i++ {
		if row := rows[i]; full(row) && row.count(isNumber) == 0 && row.count(isKnownHeader) > max(1, rows[at].count(isKnownHeader)) {
			if rows[at].count(isKnownHeader) > 1 && i > at+1 {
				break
			}
			at = i
		}
	}
	first := rows[at]
	return at, 2*first.count(isNumber) < first.filled() && (first.count(isNumber) == 0 || first.count(isKnownHeader) > 0) || isMatrixHeader(first.cells)
}

func (g *grid) setHeader(header []string) {
	g.header, g.fields = slices.Clone(header), make([]*Field, len(header))
	seen, unnamed := map[string]int{}, 0
	for i, text := range header {
		if i == 0 {
			text = strings.TrimLeft(text, "# \uFEFF")
		}
		if text == "" {
			unnamed++
			text = "col" + strconv.Itoa(unnamed)
		}
		key := strings.ToLower(text)
		seen[key]++
		g.fields[i] = g.table.Keyed(key+"\x00"+strconv.Itoa(seen[key]), strings.Clone(text))
	}
}

// isHeader reports whether a row repeats the header, or is that of a file appended to this one.
func (g *grid) isHeader(row line) bool {
	shared := 0
	for _, cell := range row.cells {
		if cell != "" && cell[0] >= '0' && cell[0] <= '9' && !slices.Contains(g.header, cell) {
			return false
		}
		if cell != "" && slices.ContainsFunc(g.header, func(name string) bool { return strings.EqualFold(name, strings.TrimPrefix(cell, "\uFEFF")) }) {
			shared++
		}
	}
	return shared >= min(2, len(g.header)) && 2*shared > row.filled()
}

func (g *grid) addRecord(row line) error {
	t, width := g.table, row.width()
	switch {
	case g.isHeader(row):
		g.setHeader(row.cells)
		return nil
	case width > len(g.fields):
		t.Warn(row.number, fmt.Sprintf("%d cells under %d headers, so the row is left out; is a separator unquoted?", width, len(g.fields)))
		return nil
	case width == 1 && len(g.fields) > 2 && !isNumber(row.cells[0]):
		if row.cells[0][0] != '#' {
			t.Warn(row.number, fmt.Sprintf("%q is not a row of the table, so it is left out", model.Excerpt(input.Redact(row.cells[0]))))
		}
		return nil
	case g.isSummary(row):
		t.Warn(row.number, fmt.Sprintf("%q sums up other rows, so it is left out", row.cells[0]))
		return nil
	case len(row.cells) < len(g.fields) && g.header[len(row.cells)] != "" && !g.blanksAreCut:
		g.shortRows++
		t.Warn(row.number, fmt.Sprintf("%d cells under %d headers; the rest are missing", len(row.cells), len(g.fields)))
	}
	at, err := t.AddRow(row.number)
	if at == verbatimRows && !t.commaMayBeDecimal {
		g.storeNumbers()
	}
	for i, cell := range row.cells[:width] {
		g.fields[i].setCell(at, cell)
	}
	return err
}

func (f *Field) setCell(row int, cell string) {
	if f.storesNumbers {
		if value, ok := plainNumber(cell); ok {
			f.SetNumber(row, value)
			return
		}
	}
	if _, seen := f.index[cell]; !seen {
		// The cell may be part of a much longer string.
		cell = strings.Clone(cell)
	}
	f.SetText(row, cell)
}

// storeNumbers switches the fields that have held only plain numbers to storing numbers.
func (g *grid) storeNumbers() {
	for _, f := range g.fields {
		d := draft{Field: f, header: parseHeader(f.Header)}
		d.meaning = d.header.meaning()
		notPlain := func(text string) bool { _, ok := plainNumber(text); return !ok && !isBlank(text) }
		if f.storesNumbers = !d.wantsText() && !slices.ContainsFunc(f.texts(), notPlain); !f.storesNumbers {
			continue
		}
		codes, words := f.codes, f.words
		f.codes, f.words, f.index = nil, nil, nil
		for row, code := range codes {
			if value, ok := plainNumber(words[code]); ok {
				f.SetNumber(row, value)
			}
		}
	}
}

// finish gives the table, or nil if there were no rows at all.
func (g *grid) finish() (*Table, error) {
	if err := g.flush(); err != nil || g.fields == nil {
		return nil, err
	}
	t := g.table
	t.Fields = slices.DeleteFunc(t.Fields, func(f *Field) bool {
		return !slices.Contains(g.header, f.Header) && strings.HasPrefix(f.Header, "col") && (f.empty() || f.countsRows(t.Rows))
	})
	return t, nil
}

func (f *Field) empty() bool { return len(f.codes) == 0 && len(f.numbers) == 0 }

// isMatrixHeader reports whether the first cell names two axes, as "ctx \ conc" does.
func isMatrixHeader(cells []string) bool {
	_, across := splitCorner(cells[0])
	return across != ""
}

// splitCorner reads the corner cell of a matrix.
func splitCorner(cell string) (down, across string) {
	for _, separator := range []string{`\`, "/"} {
		if down, across, ok := strings.Cut(cell, separator); ok {
			name := settingName(strings.Trim(across, `\ →`))
			if d, known := metric.Lookup(name); known && d.Role == metric.Dimension && !d.Text || separator == `\` && name != "" {
				return strings.Trim(down, " ↓"), name
			}
		}
	}
	return cell, ""
}

// countsRows reports whether the field is a row index from zero, as pandas writes.
func (f *Field) countsRows(rows int) bool {
	for row := range rows {
		if text, value := f.cell(row); text != strconv.Itoa(row) && (math.IsNaN(value) || value != float64(row)) {
			return false
		}
	}
	return true
}
