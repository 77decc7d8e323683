package model

import (
	"math/big"
	"math/bits"
	"slices"
)

// Combinations says which rows agree in a set of columns. Unlike Group, it takes in or gives up a
// column at the cost of that one alone, so that each of thousands can be judged against all the others.
//
// A row's values are summed as 64-bit hashes. Among a million rows, two that differ share a sum about
// once in 30 million times. That is fit for choices and warnings; figures are only merged by Group.
type Combinations struct {
	rows []int32
	sums []uint64
	// numbers gives each column one, from 1, for its hashes. All that derive from one Combine share it.
	numbers map[*Column]int
	// held has a bit set at the number of each column that is in the sums.
	held *big.Int
}

// Combine starts from some columns. The result is for one goroutine.
func Combine(rows []int32, columns ...*Column) Combinations {
	empty := Combinations{rows: rows, sums: make([]uint64, len(rows)), numbers: map[*Column]int{}, held: new(big.Int)}
	return empty.With(columns...)
}

// With adds columns. One that is among them already changes nothing.
func (c Combinations) With(columns ...*Column) Combinations { return c.holding(columns, 1) }

// Without takes columns away. One that is not among them changes nothing.
func (c Combinations) Without(columns ...*Column) Combinations { return c.holding(columns, 0) }

// holding gives a copy in which the bits of some columns are 1, or 0.
func (c Combinations) holding(columns []*Column, bit uint) Combinations {
	c.sums, c.held = slices.Clone(c.sums), new(big.Int).Set(c.held)
	// The sums wrap around, so to add a hash times the largest number is to take it away.
	sign := 2*uint64(bit) - 1
	for _, column := range columns {
		if c.numbers[column] == 0 {
			c.numbers[column] = len(c.numbers) + 1
		}
		number := c.numbers[column]
		if c.held.Bit(number) == bit {
			continue
		}
		c.held.SetBit(c.held, number, bit)
		salt, codes := uint64(number)<<32, column.Levels().codes
		for i, row := range c.rows {
			c.sums[i] += sign * scramble(salt|uint64(codes[row]))
		}
	}
	return c
}

// scramble is the finaliser of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// Len is the number of combinations that occur.
func (c Combinations) Len() int {
	_, count := c.number()
	return count
}

// Groups parts the rows by their combination, in the order in which each first occurs.
func (c Combinations) Groups() Groups {
	keys, count := c.number()
	return groupByKeys(c.rows, keys, count)
}

// number gives each row the number of its combination.
func (c Combinations) number() (keys []uint32, count int) {
	// slots is a hash table that is at most half full. A slot holds the place of a row, plus one.
	slots := make([]int32, 2<<bits.Len(uint(len(c.sums))))
	mask := uint64(len(slots) - 1)
	keys = make([]uint32, len(c.sums))
	for i, sum := range c.sums {
		at := sum & mask
		for slots[at] != 0 && c.sums[slots[at]-1] != sum {
			at = (at + 1) & mask
		}
		if slots[at] != 0 {
			keys[i] = keys[slots[at]-1]
			continue
		}
		slots[at], keys[i] = int32(i+1), uint32(count)
		count++
	}
	return keys, count
}
