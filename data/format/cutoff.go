package format

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/layout"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// Tools end their files with a line break, but editors and pastes often drop it. So where a file ends
// at a number, the numbers before it must show whether that one is whole.

const (
	// fullDigits is how many digits show that a number was printed in full.
	fullDigits = 15
	// nearbyNumbers is how many of the lines that end in a number are compared with the last, among
	// those in the last nearbyBytes.
	nearbyNumbers, nearbyBytes = 4, 4096
	// noNumber stands in for a number that is left out. Every reader takes it for missing.
	noNumber = "NaN"
)

// ending is a number at which a file ends, and that may not be whole.
type ending struct {
	line   int
	number string
	// isCut is set where the evidence is against it, or where its size would be wrong if it were cut.
	isCut bool
	// followsFullNumbers is set where a number before it has more digits than people type.
	followsFullNumbers bool
}

func (e ending) fault() *input.Fault {
	cause := "the file ends without a line break at %q, so that number may be cut off"
	if e.isCut {
		cause = "the file ends at %q, which may be cut off and is left out; if it is whole, add a line break"
	}
	return &input.Fault{Line: e.line, Cause: fmt.Sprintf(cause, e.number)}
}

// decimalsOf counts a number's digits after its last point or comma.
func decimalsOf(number string) int {
	number, _, _ = strings.Cut(strings.ToLower(number), "e")
	sign := strings.LastIndexAny(number, ".,")
	if sign < 0 {
		return 0
	}
	return len(number) - sign - 1
}

func isInFull(number string) bool { return len(strings.TrimLeft(number, "-0.,")) > fullDigits }

var mantissa = lazy.Compile(`^-?[1-9](?:[.,]\d+)?$`)

// judge sets a last number against others that were printed as it was, in their order. Those of one
// column are the same quantity too. It reports false if the number is whole.
func (e *ending) judge(others []string, ofOneColumn bool) bool {
	if !strings.Contains(digits, e.number[len(e.number)-1:]) {
		e.isCut = true
		return true
	}
	var places []int
	hasExponent := strings.ContainsAny(e.number, "eE")
	for _, other := range others {
		if count := decimalsOf(other); count > 0 {
			places = append(places, count)
		}
		// Beside very small numbers, 4.14 may be the start of 4.14e-05.
		isTiny := strings.ContainsAny(other, "eE") || strings.HasPrefix(strings.TrimPrefix(other, "-"), "0.000")
		hasExponent = hasExponent || isTiny && mantissa.MatchString(e.number)
	}
	own := decimalsOf(e.number)
	switch {
	case hasExponent:
		// No exponent that a benchmark prints has more than two digits.
		_, exponent, _ := strings.Cut(strings.ToLower(e.number), "e")
		e.isCut = len(strings.Trim(exponent, "+-")) == 1 || own == 0 && exponent == ""
		return len(strings.Trim(exponent, "+-")) < 2
	case own == 0 && ofOneColumn && len(places) == 0 && len(others) > 0:
		shortest := slices.MinFunc(others, func(a, b string) int { return len(a) - len(b) })
		e.isCut = len(e.number) < len(shortest)
		return !followsAsBefore(e.number, others)
	case own == 0:
		e.isCut = true
		return true
	case len(places) == 0:
		return !isInFull(e.number)
	}
	e.isCut = len(places) > 1 && own < slices.Min(places)
	return own != slices.Max(places) && !isInFull(e.number)
}

// followsAsBefore reports whether a value has followed the last of some others before, as in a
// column that is constant or goes round.
func followsAsBefore(value string, others []string) bool {
	last := others[len(others)-1]
	for i := 1; i < len(others); i++ {
		if others[i-1] == last && others[i] == value {
			return true
		}
	}
	return len(others) == 1 && last == value
}

// lastNumber matches a number, or the start of one, that ends a line after a label or a key.
var lastNumber = lazy.Compile(`(?:^|[\s:=]|^[a-zA-Z][^,;]*[a-zA-Z_)][,;])` +
	`(-?\d+(?:,\d{3})*(?:,\d{0,2}|\.\d*)?(?:[eE][-+]?\d*)?)$`)

// textEnding finds a doubtful number at the very end of a text with a value on each line.
func textEnding(text []byte) (ending, bool) {
	if len(text) == 0 || !bytes.ContainsAny(text[len(text)-1:], digits+".,eE+-") {
		return ending{}, false
	}
	lines := strings.Split(string(text[max(len(text)-nearbyBytes, 0):]), "\n")
	last := lastNumber.FindStringSubmatch(lines[len(lines)-1])
	if last == nil {
		return ending{}, false
	}
	var others []string
	for _, line := range lines[:len(lines)-1] {
		if match := lastNumber.FindStringSubmatch(strings.TrimSpace(line)); match != nil && decimalsOf(match[1]) > 0 {
			others = append(others, match[1])
		}
	}
	end := ending{line: bytes.Count(text, []byte("\n")) + 1, number: last[1]}
	end.followsFullNumbers = slices.ContainsFunc(others, isInFull)
	isOpen := end.judge(others[max(len(others)-nearbyNumbers, 0):], false)
	return end, isOpen
}

// WithoutCutNumber is for a text that no reader took, as happens when a tool's file is cut off
// before what tells it. If a program wrote the text and its last number is in doubt, it gives a
// warning, and drops the last line if that number is not to be used.
func WithoutCutNumber(text []byte) ([]byte, *input.Fault) {
	end, isOpen := textEnding(text)
	if !isOpen || !end.followsFullNumbers {
		end, isOpen = rowEnding(text)
	}
	if !isOpen {
		return text, nil
	}
	if end.isCut {
		text = text[:bytes.LastIndexByte(text, '\n')+1]
	}
	return text, end.fault()
}

// rowEnding finds a number that is cut off in a table which starts as a tool's does. The cells before
// it must show that every number in its row has the same decimals.
func rowEnding(text []byte) (ending, bool) {
	const alike = 3
	lastLine := text[bytes.LastIndexByte(text, '\n')+1:]
	if len(lastLine) == 0 || len(text) > input.HeadSize {
		return ending{}, false
	}
	if start, found := findStart(csvRows(text, ',')); !found || !start.byMetric {
		return ending{}, false
	}
	for _, cells := range csvRows(lastLine, ',') {
		last := len(cells) - 1
		if last <= alike || !isNumeric(cells[last]) {
			break
		}
		places := decimalsOf(cells[last-1])
		differs := func(other string) bool { return !isNumeric(other) || decimalsOf(other) != places }
		isCut := places > 1 && decimalsOf(cells[last]) < places && !slices.ContainsFunc(cells[1:last], differs)
		return ending{line: bytes.Count(text, []byte("\n")) + 1, number: cells[last], isCut: true}, isCut
	}
	return ending{}, false
}

// replaceEnd gives a text with another number at its end.
func (e ending) replaceEnd(job *input.Job, text []byte, number string) []byte {
	if number == e.number {
		return text
	}
	job.Need(len(text))
	return slices.Concat(text[:len(text)-len(e.number)], []byte(number))
}

// ending leaves out a last row that is plainly unfinished, and finds a doubtful number at the end of
// one that is not.
func (s *sheet) ending(text []byte) (ending, bool) {
	at := len(s.rows) - 1
	if bytes.HasSuffix(text, []byte("\n")) || at <= s.block || s.lines[at] != s.lastLine {
		return ending{}, false
	}
	lastRow := text[bytes.LastIndexByte(text, '\n')+1:]
	isInQuotes := bytes.Count(lastRow, []byte(`"`))%2 == 1 && bytes.Count(text, []byte(`"`))%2 == 1
	if !isInQuotes && bytes.ContainsAny(text[len(text)-1:], "\" \r") && len(s.last) >= len(s.rows[s.block]) {
		return ending{}, false
	}
	column := len(s.last) - 1
	var others []string
	for _, row := range s.rows[s.block+1 : at] {
		if column < len(row) && isNumeric(row[column]) {
			others = append(others, row[column])
		}
	}
	lacksCell := s.last[column] == "" && len(others) > 0 && len(others) == at-s.block-1 && !s.byMetric
	if isInQuotes || lacksCell || len(s.last) < len(s.rows[s.block]) {
		s.rows, s.lines = s.rows[:at], s.lines[:at]
		s.fault(s.lastLine, layout.CutOffRow)
		return ending{}, false
	}
	if column != len(s.rows[at])-1 || !isNumeric(s.last[column]) {
		return ending{}, false
	}
	end := ending{line: s.lastLine, number: s.last[column]}
	isOpen := end.judge(others, !s.byMetric)
	return end, isOpen
}

// endingIn copies the sheet, with another number in its last cell.
func (s sheet) endingIn(number string) *sheet {
	s.rows = slices.Clone(s.rows)
	for i, row := range s.rows {
		s.rows[i] = slices.Clone(row)
	}
	last := s.rows[len(s.rows)-1]
	last[len(last)-1] = number
	return &s
}

// LastYAML reads the last document of a YAML text as Record does, and sees to a number at its end.
func (f *File) LastYAML(document *doc.Node, text []byte) bool {
	end, isOpen := textEnding(text)
	if !isOpen || formatOf(document) == nil {
		return f.Record(document, "yaml")
	}
	f.readUnended(end, func(f *File, number string) {
		if documents, _ := doc.YAML(f.Job, end.replaceEnd(f.Job, text, number)); len(documents) > 0 {
			f.Record(documents[len(documents)-1], "yaml")
		}
	})
	return true
}

// readUnended reads a file with its last number and without it. If that makes no difference, there
// is nothing to warn of.
func (f *File) readUnended(end ending, read func(f *File, number string)) {
	with, without := f.blank(), f.blank()
	read(with, end.number)
	if with.Recognised() {
		read(without, noNumber)
	}
	switch {
	case with.requests == nil && slices.EqualFunc(with.Runs, without.Runs, haveSameCells):
		f.add(with)
		return
	case end.isCut:
		without.forgetNoNumber()
		f.add(without)
	default:
		f.add(with)
	}
	f.Warnings = append(f.Warnings, end.fault())
}

func haveSameCells(a, b *Run) bool {
	return slices.EqualFunc(a.cells, b.cells, func(x, y cell) bool {
		sameNumber := x.number == y.number || math.IsNaN(x.number) && math.IsNaN(y.number)
		return x.name == y.name && x.text == y.text && sameNumber
	})
}

// forgetNoNumber empties the cells in which a reader kept the stand-in as a word.
func (f *File) forgetNoNumber() {
	for _, r := range f.Runs {
		for i := range r.cells {
			if r.cells[i].text == noNumber {
				r.cells[i].text = ""
			}
		}
	}
}
