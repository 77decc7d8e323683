// Package unit parses, converts and formats the quantities of serving benchmarks.
package unit

import (
	"math"
	"strings"
)

// Kind is what a unit measures. Only units of one kind convert to each other.
type Kind uint8

// The kinds of quantity.
const (
	Plain Kind = iota
	Time
	TokenRate
	RequestRate
	Share
	Length
	Counted
	Factor
)

// Unit is a unit of measure. The zero Unit means that none is known.
type Unit struct {
	Symbol string
	Kind   Kind
	// size is the unit in its kind's smallest unit, so that ratios of sizes are exact.
	size float64
}

// The units that columns are kept in or converted from.
var (
	None         = Unit{}
	Nanosecond   = Unit{"ns", Time, 1}
	Microsecond  = Unit{"us", Time, 1e3}
	Millisecond  = Unit{"ms", Time, 1e6}
	Second       = Unit{"s", Time, 1e9}
	Minute       = Unit{"min", Time, 60e9}
	Hour         = Unit{"h", Time, 3600e9}
	TokensPerS   = Unit{"tok/s", TokenRate, 60}
	TokensPerM   = Unit{"tok/min", TokenRate, 1}
	RequestsPerS = Unit{"req/s", RequestRate, 60}
	RequestsPerM = Unit{"req/min", RequestRate, 1}
	Percent      = Unit{"%", Share, 1}
	Fraction     = Unit{"fraction", Share, 100}
	Tokens       = Unit{"tokens", Length, 1}
	Count        = Unit{"count", Counted, 1}
	Times        = Unit{"x", Factor, 1}
)

// Common lists the units that people give a column, those of one kind together.
var Common = []Unit{
	Millisecond, Second, Microsecond, Nanosecond, Minute, TokensPerS, TokensPerM, RequestsPerS, RequestsPerM,
	Percent, Fraction, Tokens,
}

// spellings are in lower case, with spaces between them.
var spellings = map[Unit]string{
	Nanosecond:   "ns nsec nanos nanosecond nanoseconds",
	Microsecond:  "us µs μs usec micros microsecond microseconds",
	Millisecond:  "ms msec msecs millis millisecond milliseconds 毫秒 мс ms/token ms/tok ms/req ms/request",
	Second:       "s sec secs second seconds 秒 сек s/token s/tok s/req s/request s/sample",
	Minute:       "min mins minute minutes",
	Hour:         "h hr hour hours",
	TokensPerS:   "tok/s t/s tps tk/s toks/s tok/sec toks/sec token/s tokens/s token/sec tokens/sec tokens/second",
	TokensPerM:   "tok/min tokens/min tpm",
	RequestsPerS: "req/s r/s rps qps req/sec reqs/s requests/s requests/sec requests/second queries/s samples/s",
	RequestsPerM: "req/min requests/min rpm",
	Percent:      "% pct percent",
	Fraction:     "fraction frac",
	Tokens:       "tokens token tok toks",
	Count:        "count",
	Times:        "x ×",
}

var bySpelling = func() map[string]Unit {
	index := map[string]Unit{}
	for u, all := range spellings {
		for spelling := range strings.FieldsSeq(all) {
			index[spelling] = u
		}
	}
	return index
}()

// Lookup finds a unit by any usual spelling, in any letter case.
func Lookup(spelling string) (Unit, bool) {
	u, ok := bySpelling[strings.ToLower(strings.TrimSpace(spelling))]
	return u, ok
}

// Convert restates a value in another unit of the same kind. A value with few decimals stays
// exact, so 1.774 s is 1774 ms and equals a limit of 1774ms.
func Convert(value float64, from, to Unit) float64 {
	if from.size == to.size || from.Kind != to.Kind {
		return value
	}
	if from.size > to.size {
		return tidy(value * (from.size / to.size))
	}
	return tidy(value / (to.size / from.size))
}

// After gives the unit that numbers in this one are in, after a conversion that took them for another.
func (u Unit) After(takenFor, convertedTo Unit) Unit {
	if takenFor.Kind == convertedTo.Kind && takenFor != None {
		u.size = u.size * convertedTo.size / takenFor.size
	}
	return u
}

// tidy rounds to nine decimals where that undoes only the error of one multiplication.
func tidy(value float64) float64 {
	const decimals, roundingError = 1e9, 4e-16
	rounded := math.Round(value*decimals) / decimals
	if math.Abs(rounded-value) <= math.Abs(value)*roundingError {
		return rounded
	}
	return value
}

// Shown is the symbol to print beside a number; counts and token lengths go without.
func (u Unit) Shown() string {
	if u.Kind == Counted || u.Kind == Length {
		return ""
	}
	return u.Symbol
}

// Readable picks the unit in which values up to largest are easiest to read.
func (u Unit) Readable(largest float64) Unit {
	const secondsFrom = 10_000
	if u == Millisecond && largest >= secondsFrom {
		return Second
	}
	return u
}
