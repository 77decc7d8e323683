package unit

import (
	"math"
	"strconv"
)

// Missing stands where there is no value.
const Missing = "—"

// Number writes a measurement with about three significant digits. It adds no zeros that the
// value does not have: 4.4 stays 4.4.
func Number(value float64) string {
	size := math.Abs(value)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return Missing
	case value == 0:
		return "0"
	case size >= 999.5e9 || size < 0.001:
		return strconv.FormatFloat(value, 'g', 3, 64)
	case size >= 999.5e6:
		return Number(value/1e9) + "G"
	case size >= 999.5e3:
		return Number(value/1e6) + "M"
	case size >= 99_999.5:
		return strconv.FormatFloat(value/1e3, 'f', 0, 64) + "k"
	}
	decimals := max(0, 2-int(math.Floor(math.Log10(size*1.0005))))
	rounded, exact := strconv.FormatFloat(value, 'f', decimals, 64), Exact(value)
	if len(exact) < len(rounded) {
		return exact
	}
	return rounded
}

// Exact writes the shortest text that reads back as the same number.
func Exact(value float64) string {
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// Setting writes a configured value. Round token lengths get a k: 120,000 is 120k and 131,072 is 128k.
func Setting(value float64, u Unit) string {
	if u.Kind == Length && value >= 1000 && value < 1e12 {
		for _, step := range []struct {
			size   float64
			suffix string
		}{{1e6, "M"}, {1 << 20, "M"}, {1e3, "k"}, {1 << 10, "k"}} {
			if math.Mod(value, step.size) == 0 {
				return Exact(value/step.size) + step.suffix
			}
		}
	}
	text := Exact(value)
	if len(text) > 7 && value != math.Trunc(value) {
		text = Number(value)
	}
	if u.Kind == Share || u.Kind == Time {
		text += u.Symbol
	}
	return text
}

// Format writes a measurement with its unit, for use in a sentence.
func Format(value float64, u Unit) string {
	if u == Millisecond && math.Abs(value) >= 1000 {
		value, u = Convert(value, u, Second), Second
	}
	text := Number(value)
	switch {
	case text == Missing || u.Shown() == "":
		return text
	case u == Percent:
		return text + "%"
	case u == Times:
		return text + "×"
	}
	return text + " " + u.Symbol
}

// Change writes a ratio as a signed percentage or, from double upwards, as a factor.
func Change(ratio float64) string {
	switch {
	case math.IsNaN(ratio) || math.IsInf(ratio, 0):
		return Missing
	case ratio >= 2:
		return Number(ratio) + "×"
	case ratio == 1:
		return "0%"
	}
	percent := strconv.FormatFloat((ratio-1)*100, 'f', 1, 64) + "%"
	if ratio > 1 {
		return "+" + percent
	}
	return percent
}
