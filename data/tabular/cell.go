package tabular

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/model/unit"
)

// cellKind is what a cell's text turned out to be.
type cellKind uint8

const (
	blankCell cellKind = iota
	numberCell
	// unboundedCell is "inf" or "max": an uncapped load, and otherwise no value.
	unboundedCell
	// failedCell is "OOM" or the like: no value, for a reason worth keeping.
	failedCell
	wordCell
)

type reading struct {
	kind  cellKind
	value float64
	unit  unit.Unit
}

var (
	blanks    = wordSet("- -- --- — – − n/a n.a. na nan null #n/a #div/0! #value! #num! <na> \\n")
	noNumbers = wordSet("none nil ? x ✗ tbd missing skip skipped . …")
	unbounded = wordSet("inf +inf -inf infinity +infinity -infinity ∞ max unlimited uncapped unbounded")
	failures  = wordSet("oom timeout error err fail failed crash crashed dnf killed hang")

	// remark is what follows a number without changing it: a deviation, a bracket, footnote marks.
	remark       = regexp.MustCompile(`\s*(?:±|\+/-|\+-)\s*[\d.,]+%?|\s*[(\[][^()\[\]]*[)\]]\s*$|[*†‡¹²³✅❌⚠️🏆⭐]+`)
	spacing      = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "−", "-", "`", "", "’", "'")
	ungrouped    = strings.NewReplacer(" ", "", "'", "", "_", "")
	commaToPoint = strings.NewReplacer(".", "", ",", ".")
	digitsPart   = regexp.MustCompile(`^[-+]?[\d.,]*\d(?:[ '_]\d{3}(?:[.,]\d+)?)*`)
	// The forms in which separators group digits, for each decimal sign.
	groupedByComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3})+(?:\.\d+)?$`)
	groupedByPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$`)
	decimalComma   = regexp.MustCompile(`^[-+]?\d*,\d+$`)
)

func isBlank(text string) bool {
	return text == "" || len(text) <= 7 && !isDigit(text[len(text)-1]) && blanks[strings.ToLower(text)]
}

// bare strips a cell down to its number and unit.
func bare(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || !isLetter(byte(r)) }) {
		return text
	}
	return strings.Trim(remark.ReplaceAllString(spacing.Replace(text), ""), "~≈$_ ")
}

// readCell interprets a cell of a numeric column.
func readCell(text string, commaIsDecimal bool) reading {
	if value, ok := plainNumber(text); ok && !commaIsDecimal {
		return reading{kind: numberCell, value: value}
	}
	// Most words are known by their start: the only ones that matter here are short and have no digits.
	if len(text) > 80 || len(text) > 2 && isLetter(text[0]) && (len(text) > 16 || isDigit(text[len(text)-1]) || strings.ContainsAny(text, "_-")) {
		return reading{kind: wordCell, value: math.NaN()}
	}
	text = bare(text)
	switch lower := strings.ToLower(text); {
	case isBlank(text) || noNumbers[lower]:
		return reading{kind: blankCell, value: math.NaN()}
	case unbounded[lower]:
		return reading{kind: unboundedCell, value: math.NaN()}
	case failures[lower] || lower == "out of memory" || lower == "timed out":
		return reading{kind: failedCell, value: math.NaN()}
	}
	digits := digitsPart.FindString(text)
	rest := text[len(digits):]
	digits = ungrouped.Replace(digits)
	switch {
	case commaIsDecimal && (groupedByPoint.MatchString(digits) || decimalComma.MatchString(digits)):
		digits = commaToPoint.Replace(digits)
	case groupedByComma.MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	}
	q, ok := unit.Parse(digits + rest)
	if !ok {
		return reading{kind: wordCell, value: math.NaN()}
	}
	return reading{kind: numberCell, value: q.Value, unit: q.Unit}
}

// plainNumber reads digits with an optional sign, point and exponent, and nothing else.
func plainNumber(text string) (float64, bool) {
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

// decimalEvidence is what the cells of a column show about their decimal sign.
type decimalEvidence struct {
	point, comma bool
	// open is a cell such as 1,234, which either sign would explain.
	open string
}

func (e *decimalEvidence) add(text string) {
	if !strings.ContainsAny(text, ".,") || text[0] > '9' && text[0] != '~' {
		return
	}
	if _, ok := plainNumber(text); ok && (e.point || len(text)-strings.IndexByte(text, '.') != len(".000")) {
		e.point = true
		return
	}
	digits := ungrouped.Replace(digitsPart.FindString(bare(text)))
	_, asPlain := plainNumber(digits)
	asPoint := asPlain && strings.Contains(digits, ".") || groupedByComma.MatchString(digits)
	asComma := decimalComma.MatchString(digits) || groupedByPoint.MatchString(digits)
	switch {
	case asPoint && asComma && strings.Contains(digits, ","):
		e.open = cmp.Or(e.open, text)
	case asPoint != asComma && readCell(text, asComma).kind == numberCell:
		e.point, e.comma = e.point || asPoint, e.comma || asComma
	}
}
