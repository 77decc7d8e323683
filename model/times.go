package model

import (
	"math"
	"sync"

	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// AsTimes gives a text column as a column of times. Its values are still shown and exported as
// they were written, but they sort and are spaced by the moments that they name. A word that is no
// time comes after those that are.
func (c *Column) AsTimes() *Column {
	times, words := c.With(c.info), c.words
	times.moments = sync.OnceValue(func() []float64 {
		seconds := make([]float64, words.len())
		for code := range seconds {
			seconds[code] = secondsOf(words.at(uint32(code)))
		}
		return seconds
	})
	return times
}

func secondsOf(word string) float64 {
	moment, ok := unit.ParseEpoch(word)
	if !ok {
		moment, ok = unit.ParseMoment(word)
	}
	if !ok {
		return math.NaN()
	}
	return unit.Seconds(moment)
}

// IsTime reports whether the column holds dates or times.
func (c *Column) IsTime() bool { return c.moments != nil }

// IsScaled reports whether the column's values have distances between them: numbers and times.
func (c *Column) IsScaled() bool { return !c.IsText() || c.IsTime() }

// Position is where a row lies along an axis: its number, or its time in seconds since 1970. It is
// NaN for words, and for a missing value.
func (c *Column) Position(row int32) float64 {
	if c != nil && c.IsTime() {
		return c.moments()[c.codes[row]]
	}
	return c.Number(row)
}

// Dated finds the column that says when each row was measured, or gives nil.
func (d *Draft) Dated() *Column {
	if date := d.Column(metric.Date); date != nil && date.IsTime() {
		return date
	}
	for _, c := range d.Columns {
		if c.IsTime() {
			return c
		}
	}
	return nil
}
