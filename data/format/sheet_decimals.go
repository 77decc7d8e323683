package format

import (
	"cmp"
	"fmt"
	"strings"

	anycell "github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

const digits = "0123456789"

// isNumeric reports whether text is written with nothing but the signs of a number, in any country's way.
func isNumeric(text string) bool {
	rest := strings.TrimLeft(text, "-+−.,")
	return rest != "" && model.IsDigit(rest[0]) && strings.Trim(rest, digits+".,eE+-' ’\u00a0\u202f") == ""
}

// decimalSigns counts the cells that can be read with only one decimal sign.
type decimalSigns struct{ points, commas int }

// clearLead is how many times as often one sign must be seen as the other. A spreadsheet leaves the
// odd number as it was.
const clearLead = 3

// saysComma reports which sign the cells show, if they clearly show one.
func (d decimalSigns) saysComma() (comma, settled bool) {
	return d.commas > d.points, max(d.points, d.commas) > clearLead*min(d.points, d.commas)
}

// signsByColumn gathers the evidence of each column, and of the whole sheet.
func (s *sheet) signsByColumn() (columns map[int]decimalSigns, whole decimalSigns) {
	columns = map[int]decimalSigns{}
	for _, row := range s.rows {
		for i, text := range row {
			if !isNumeric(text) {
				continue
			}
			var e anycell.DecimalEvidence
			e.Add(text)
			signs := columns[i]
			switch {
			case e.Point:
				signs.points, whole.points = signs.points+1, whole.points+1
			// A spreadsheet that expects commas makes 2.810.961 of 2.810961, so points show nothing.
			case e.Comma && strings.Contains(text, ","):
				signs.commas, whole.commas = signs.commas+1, whole.commas+1
			}
			columns[i] = signs
		}
	}
	return columns, whole
}

// hasDressedNumbers reports whether any number is written otherwise than tools write them.
func (s *sheet) hasDressedNumbers() bool {
	for _, row := range s.rows {
		for _, text := range row {
			if _, isPlain := anycell.PlainNumber(text); !isPlain && isNumeric(text) && anycell.IsNumber(text) {
				return true
			}
		}
	}
	return false
}

// settleDecimals rewrites the numbers with a decimal point and no separators. A cell that could have
// either sign goes by the user, its column or the sheet. If none of them says, that is the fault.
func (s *sheet) settleDecimals() *input.Fault {
	if s.decimal != "comma" && !s.hasDressedNumbers() {
		return nil
	}
	columns, whole := s.signsByColumn()
	for at, row := range s.rows {
		for i, text := range row {
			if _, isPlain := anycell.PlainNumber(text); !isNumeric(text) || isPlain && s.isWorkbook {
				continue
			}
			value, isClear := s.valueOf(text, columns[i], whole)
			if !isClear {
				return s.openSign(at, i)
			}
			row[i] = plainly(text, value)
		}
	}
	return nil
}

// saysComma gives the sign of a column's cells, if the user, the column or the sheet settles it.
func (s *sheet) saysComma(column, whole decimalSigns) (comma, settled bool) {
	if s.decimal != "" {
		return s.decimal == "comma", true
	}
	if comma, settled = column.saysComma(); settled {
		return comma, true
	}
	return whole.saysComma()
}

// valueOf reads one cell. It reports false if either sign would do, and there is reason to doubt the point.
func (s *sheet) valueOf(text string, column, whole decimalSigns) (value float64, isClear bool) {
	comma, settled := s.saysComma(column, whole)
	asPoint, asComma := anycell.Read(text, false).Value, anycell.Read(text, true).Value
	hasComma := strings.Contains(text, ",")
	isOpen := model.Known(asPoint) && model.Known(asComma) && asPoint != asComma
	mayBeComma := hasComma && s.commaMayBeDecimal || column.commas > 0 || whole.commas > 1
	// Among decimal points, 0,1 in a column of its own lists two devices.
	isList := len(text) == len("0,1") && column.points == 0 && whole.points > 0 &&
		whole.commas == column.commas && !s.commaMayBeDecimal
	switch {
	case isOpen && !settled && mayBeComma:
		return 0, false
	case comma && settled && (isOpen || !model.Known(asPoint)), !model.Known(asPoint) && hasComma && !isList:
		return asComma, true
	}
	return asPoint, true
}

// plainly writes a cell's value as a tool would. Text that says just that already stays, as does
// text with no value.
func plainly(text string, value float64) string {
	if stated, isPlain := anycell.PlainNumber(text); isPlain && stated == value || !model.Known(value) {
		return text
	}
	return unit.Exact(value)
}

func (s *sheet) openSign(row, column int) *input.Fault {
	name := s.rows[row][0]
	if !s.byMetric && column < len(s.rows[0]) {
		name = cmp.Or(s.rows[0][column], name)
	}
	text, sign := s.rows[row][column], "point"
	if strings.Contains(text, ",") {
		sign = "comma"
	}
	cause := fmt.Sprintf("%s: the %s in %q could mark decimals or thousands; "+
		"say which sign marks decimals with --decimal comma or --decimal point", name, sign, text)
	return &input.Fault{Line: s.lines[row], Cause: cause}
}
