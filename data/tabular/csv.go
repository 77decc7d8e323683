package tabular

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
)

// maxRecord bounds one row of delimited text, which is split into cells before it can be judged.
const maxRecord = 4 << 20

// Separator finds the character that splits the first lines of text most evenly into cells.
func Separator(text []byte) (byte, bool) {
	text = text[:min(len(text), 64<<10)]
	if hint, ok := bytes.CutPrefix(text, []byte("sep=")); ok && len(hint) > 1 && hint[0] < 0x80 && (hint[1] == '\r' || hint[1] == '\n') &&
		!bytes.ContainsAny(hint[:1], "\"\r\n\x00") {
		return hint[0], true
	}
	best, bestScore := byte(0), 0.0
	for _, separator := range []byte{'\t', ';', ',', '|'} {
		widths, lines := splitWidths(text, separator)
		for width, count := range widths {
			// Commas also come in decimals and prose, so they must do clearly better to win.
			score := float64(count)/float64(lines) + 0.001*float64(min(width, 20))
			if separator == ',' || separator == '|' {
				score -= 0.05
			}
			if width > 1 && score > bestScore && (count > 1 || lines <= 3) {
				best, bestScore = separator, score
			}
		}
	}
	return best, bestScore >= 0.25
}

// splitWidths counts how many of the first lines have each number of cells.
func splitWidths(text []byte, separator byte) (widths map[int]int, lines int) {
	widths = map[int]int{}
	width, length, quoted, atStart := 1, 0, false, true
	for i, c := range text {
		switch {
		case c == '"' && (quoted || atStart || text[i-1] == '"'):
			quoted = !quoted
		case c == separator && !quoted:
			width++
		}
		atStart = c == separator || c == '\n' || c == '\r' || c == ' ' && atStart
		if length++; (c == '\n' || c == '\r') && !quoted || i == len(text)-1 {
			if length > 1 {
				widths[width]++
				lines++
			}
			if width, length = 1, 0; lines == 2*headerWindow {
				break
			}
		}
	}
	return widths, lines
}

// Delimited reads CSV or the like. It gives nil for text with no rows.
func Delimited(text []byte, separator byte) (*Table, error) {
	g := newDelimitedGrid(separator)
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if err := g.readDelimited(text, separator, 0); err != nil {
		return nil, err
	}
	t, err := g.finish()
	if err != nil {
		return nil, err
	}
	return reshaped(t)
}

func newDelimitedGrid(separator byte) *grid {
	t := &Table{Format: "csv", commaMayBeDecimal: separator == ';'}
	if separator == '\t' {
		t.Format = "tsv"
	}
	return &grid{table: t}
}

func newCSVReader(text []byte, separator byte, lazy bool) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(separator), -1, true
	reader.TrimLeadingSpace, reader.LazyQuotes = separator != '\t', lazy
	return reader
}

// readDelimited reads strictly, and takes a line with stray quotes on its own, so that one
// unclosed quote cannot swallow the rows after it. skipped counts the lines before text.
func (g *grid) readDelimited(text []byte, separator byte, skipped int) error {
	if err := checkLineLengths(text); err != nil {
		return err
	}
	if skipped == 0 && bytes.HasPrefix(text, []byte("sep=")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
		skipped++
	}
	for reader := newCSVReader(text, separator, false); ; {
		start := int(reader.InputOffset())
		cells, err := reader.Read()
		var broken *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.As(err, &broken):
			var first []byte
			first, text, _ = bytes.Cut(bytes.TrimLeft(text[start:], "\r\n"), []byte("\n"))
			skipped += broken.StartLine
			reader, err = newCSVReader(text, separator, false), g.addLoosely(first, separator, skipped)
		case err == nil:
			number, _ := reader.FieldPos(0)
			row := line{skipped + number, cells}
			if int(reader.InputOffset()) == len(text) && !bytes.HasSuffix(text, []byte("\n")) {
				err = g.addLast(row)
			} else {
				err = g.add(row)
			}
		}
		if err != nil {
			return err
		}
	}
}

func checkLineLengths(text []byte) error {
	for at := 0; len(text)-at > maxRecord; {
		end := bytes.LastIndexByte(text[at:at+maxRecord], '\n')
		if end < 0 {
			return input.TooMany(bytes.Count(text[:at], []byte("\n"))+1, maxRecord, "a row")
		}
		at += end + 1
	}
	return nil
}

// addLoosely adds a line whose quotes are irregular, if they are at least closed.
func (g *grid) addLoosely(text []byte, separator byte, number int) error {
	// A space between a closing quote and the separator is the usual irregularity.
	tidy := strings.NewReplacer(`" `+string(separator), `"`+string(separator)).Replace(strings.TrimRight(string(text), " \r"))
	cells, err := newCSVReader([]byte(tidy), separator, true).Read()
	if err != nil || len(cells) == 0 || strings.Count(tidy, `"`)%2 == 1 && strings.Contains(string(separator)+tidy, string(separator)+`"`) {
		g.table.Warn(number, "a quote is not closed, so the row is left out")
		return nil
	}
	return g.add(line{number, cells})
}

// addLast adds a row that no line break ends. If it is short, the file was cut off in it, and its
// last number may be only the start of one.
func (g *grid) addLast(row line) error {
	usual := len(g.fields)
	if g.fields == nil && len(g.pending) > 0 {
		usual = len(g.pending[len(g.pending)-1].cells)
	}
	if len(row.cells) < usual && g.shortRows == 0 {
		g.table.Warn(row.number, "the file ends in the middle of a row, which is left out")
		return nil
	}
	return g.add(row)
}
