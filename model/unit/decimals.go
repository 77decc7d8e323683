package unit

import (
	"math"
	"strconv"
	"strings"
)

const (
	// columnDigits is the most digits that the largest number of a column has, decimals and all, for
	// the sake of a third digit in the smallest.
	columnDigits = 4
	// mostDecimals is as many as the smallest number without an exponent needs.
	mostDecimals = 4
	// outlierRatio is how much smaller than the largest a number may be, and still set the decimals.
	outlierRatio = 10_000
)

// Decimals writes the numbers of one column with the same count of decimals. The zero value has seen
// no number.
type Decimals struct {
	smallest, largest float64
	// stated is the most decimals that a number has, up to mostDecimals.
	stated int
}

// DecimalsOf suits some numbers.
func DecimalsOf(values ...float64) (d Decimals) {
	for _, value := range values {
		d.Include(value)
	}
	return d
}

func isPlain(size float64) bool { return size >= exponentBelow && size < kiloFrom }

// Include takes account of one more number of the column.
func (d *Decimals) Include(value float64) {
	size := math.Abs(value)
	if !isPlain(size) {
		return
	}
	if d.smallest == 0 || size < d.smallest {
		d.smallest = size
	}
	d.largest = max(d.largest, size)
	for d.stated < mostDecimals && !hasNoMore(size, d.stated) {
		d.stated++
	}
}

func hasNoMore(size float64, decimals int) bool {
	shifted := size * math.Pow10(decimals)
	return math.Abs(shifted-math.Round(shifted)) <= 1e-9*shifted
}

func magnitude(size float64) int { return int(math.Floor(math.Log10(size))) }

// count gives the smallest number three digits if the largest then stays short, and two otherwise.
func (d Decimals) count() int {
	if d.largest == 0 {
		return 0
	}
	forThree := 2 - magnitude(max(d.smallest, d.largest/outlierRatio))
	room := columnDigits - 1 - max(magnitude(d.largest), 0)
	return max(min(max(min(forThree, room), forThree-1), d.stated), 0)
}

// Number writes a number of the column. One that would keep under two digits, and one with a suffix
// or an exponent, is written as it is alone.
func (d Decimals) Number(value float64) string {
	size, count := math.Abs(value), d.count()
	if value != 0 && !isPlain(size) {
		return Number(value)
	}
	// Adding zero drops the sign of a negative zero.
	text := strconv.FormatFloat(value+0, 'f', count, 64)
	if len(strings.TrimLeft(strings.Replace(text, ".", "", 1), "-0")) < 2 && !hasNoMore(size, count) {
		return Number(value)
	}
	return text
}
