package filter

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
)

// mask holds 1 for each row that passes and 0 for the rest. Bytes combine without branches.
type mask []uint8

func bit(pass bool) uint8 {
	if pass {
		return 1
	}
	return 0
}

func (m mask) and(other mask) {
	for row := range m {
		m[row] &= other[row]
	}
}

func (m mask) or(other mask) {
	for row := range m {
		m[row] |= other[row]
	}
}

func (m mask) invert() {
	for row := range m {
		m[row] ^= 1
	}
}

// rows lists the rows that pass. Each row is written, and the next overwrites one that failed.
func (m mask) rows() []int32 {
	rows := make([]int32, len(m)+1)
	count := 0
	for row, pass := range m {
		rows[count] = int32(row)
		count += int(pass)
	}
	return rows[:count]
}

// markLevels sets the rows whose value passes, asking once for each distinct value.
func markLevels(result mask, c *model.Column, passes func(row int32) bool) {
	levels := c.Levels()
	passed := make(mask, levels.Len())
	for level, row := range levels.Firsts() {
		passed[level] = bit(passes(row))
	}
	if slices.Contains(passed, 1) {
		for row, level := range levels.All {
			result[row] |= passed[level]
		}
	}
}

// markWords sets the rows whose text passes, asking once for each entry of the dictionary.
func markWords(result mask, c *model.Column, passes func(string) bool) {
	passed := make(mask, c.WordCount()+1)
	for code, word := range c.Words {
		former, wasRespelled := c.FormerWord(code)
		passed[code] = bit(passes(word) || wasRespelled && passes(former))
	}
	for row, code := range c.Codes {
		result[row] |= passed[code]
	}
}
