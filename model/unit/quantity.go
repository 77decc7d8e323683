package unit

import (
	"math"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/model/lazy"
)

// Quantity is a number as someone wrote it, such as 5s, 85% or 120k.
type Quantity struct {
	Value float64
	Unit  Unit
	// Binary is the value with k read as 1,024 and M as 1,048,576; zero without such a suffix.
	Binary float64
}

var leadingNumber = lazy.Compile(`^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?`)

// Parse reads a finite number with an optional k or M and an optional unit.
func Parse(text string) (Quantity, bool) {
	text = strings.TrimSpace(text)
	number := leadingNumber.FindString(text)
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return Quantity{}, false
	}
	suffix := strings.TrimSpace(text[len(number):])
	if u, ok := Lookup(suffix); ok || suffix == "" {
		return Quantity{Value: value, Unit: u}, true
	}
	return parseMultiple(value, suffix)
}

// parseMultiple reads the k or M that starts a suffix, and the unit after it.
func parseMultiple(value float64, suffix string) (Quantity, bool) {
	var q Quantity
	switch suffix[0] {
	case 'k', 'K':
		q = Quantity{Value: tidy(value * 1e3), Binary: value * (1 << 10)}
	case 'M':
		q = Quantity{Value: tidy(value * 1e6), Binary: value * (1 << 20)}
	default:
		return Quantity{}, false
	}
	symbol := suffix[1:]
	u, isUnit := Lookup(symbol)
	q.Unit = u
	return q, (isUnit || symbol == "") && !math.IsInf(q.Binary, 0)
}

var bracketed = lazy.Compile(`^(.*\S)\s*[(\[]([^()\[\]]+)[)\]]\s*[↑↓]?$`)

// CutBracketed parts a header such as "TTFT (ms)" into its name and its unit. "(min)" is left
// alone, since it is more often a statistic.
func CutBracketed(header string) (name string, u Unit) {
	header = strings.TrimSpace(header)
	parts := bracketed.FindStringSubmatch(header)
	if parts == nil {
		return header, None
	}
	if u, ok := Lookup(parts[2]); ok && u != Minute {
		return parts[1], u
	}
	return header, None
}
