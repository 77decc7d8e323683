package picture

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	columnGap = 22
	// Text wraps once its column is narrowed, down to these widths.
	leastName     = 150
	leastSentence = 260
	mostCellLines = 6
	// The widths of the columns that are pictures. Those of bars and changes take what is left over.
	shareWidth = 80
	leastBars  = 150
	// spacedLetter is the width of each letter of a column whose spaces line it up.
	spacedLetter = 9.5
	mostColumns  = 60
)

var cellText = style{size: 14.5, ink: textInk}

// column is a figure's column with its size: that of its values, and of what follows them.
type column struct {
	figure.Column
	width, tail float64
	// scale is that of a column of bars, once it has its width.
	scale barScale
}

func (c column) isFlexible() bool { return c.Change != nil || c.Bars != nil }

func (c column) wraps() bool { return c.Cell != nil && !c.Numeric }

func (c column) floor() float64 {
	if c.Long != 0 {
		return leastSentence
	}
	return leastName
}

// sheet is the first rows of a table, laid out.
type sheet struct {
	columns []column
	rows    int
	// dropped counts the columns of values for which there is no room.
	dropped int
}

func tailOf(cell figure.Cell) figure.Text { return append(cell.Marks.Signs(), cell.After...) }

func (c *canvas) measureTable(t *figure.Table, rows int) *sheet {
	columns := t.Brief()
	s := &sheet{rows: rows, dropped: max(len(columns)-mostColumns, 0)}
	for _, f := range columns[:min(len(columns), mostColumns)] {
		one := column{Column: f, width: max(c.width(f.Header, smallText), c.width(f.Unit, smallText))}
		switch {
		case f.Trend != nil:
			// A sparkline stands in for the chart that a picture has.
			continue
		case f.Share != nil:
			one.width = max(one.width, shareWidth)
		case one.isFlexible():
			one.width = max(one.width, leastBars)
		case f.Spaced:
			one.width = spacedLetter * float64(figure.Length(f.Header))
		default:
			for row := range rows {
				cell := f.Cell(row)
				one.width = max(one.width, c.widthOf(cell.Text, cellText))
				one.tail = max(one.tail, c.widthOf(tailOf(cell), cellText))
			}
		}
		s.columns = append(s.columns, one)
	}
	return s
}

func (s *sheet) width() (width float64) {
	for _, c := range s.columns {
		width += c.width + c.tail + columnGap
	}
	return max(width-columnGap, 0)
}

// narrow wraps the widest text until the sheet fits a width, and reports whether it then does.
func (s *sheet) narrow(width float64) bool {
	const step = 10
	for s.width() > width {
		widest, most := -1, 0.0
		for i, c := range s.columns {
			if spare := c.width - c.floor(); c.wraps() && spare > most {
				widest, most = i, spare
			}
		}
		if widest < 0 {
			return false
		}
		c := &s.columns[widest]
		c.width = max(c.width-max(step, c.width-width), c.floor())
	}
	return true
}

// fit gives up, in turn, spare columns, labels that others determine, and then the last columns that
// are not pinned. Whatever stays is wrapped.
func (s *sheet) fit(width float64) {
	for _, isOptional := range []func(column) bool{
		func(c column) bool { return c.Priority == figure.Spare },
		func(c column) bool { return c.Redundant },
		func(c column) bool { return c.Priority != figure.Label && c.Priority != figure.Pinned },
		func(column) bool { return len(s.columns) > 1 },
	} {
		for at := len(s.columns) - 1; at >= 0 && !s.couldFit(width); at-- {
			if c := s.columns[at]; isOptional(c) {
				if c.Cell != nil && !c.Redundant || c.Bars != nil {
					s.dropped++
				}
				s.columns = slices.Delete(s.columns, at, at+1)
			}
		}
	}
	s.narrow(width)
}

func (s *sheet) couldFit(width float64) bool {
	trial := sheet{columns: slices.Clone(s.columns)}
	return trial.narrow(width)
}

// stretch shares the width that is left over among the flexible columns.
func (s *sheet) stretch(width float64) {
	spare, count := width-s.width(), 0.0
	for _, c := range s.columns {
		if c.isFlexible() {
			count++
		}
	}
	for i, c := range s.columns {
		if c.isFlexible() {
			s.columns[i].width += spare / count
		}
	}
}

// linesOf gives a cell of text on as many lines as it needs.
func (c *canvas) linesOf(in column, row int) []string {
	text := in.Cell(row).Text
	if len(text) == 0 {
		return nil
	}
	return c.wrap(text.String(), cellText.toned(text[0].Tone), in.width, mostCellLines)
}

func (s *sheet) rowHeight(c *canvas, row int) float64 {
	const padding = 6
	lines := 1
	for _, in := range s.columns {
		if in.wraps() {
			lines = max(lines, len(c.linesOf(in, row)))
		}
	}
	return float64(lines)*cellText.lineHeight() + padding
}

// name words a row by its labels.
func (s *sheet) name(row int) string {
	var parts []string
	for _, c := range s.columns {
		if c.Priority == figure.Label && c.Cell != nil {
			parts = append(parts, c.Cell(row).Text.String())
		}
	}
	return strings.Join(parts, " · ")
}
