package model

import (
	"math/bits"
	"slices"
)

// Combinations says which rows agree in a set of columns. Unlike Group, it takes in or gives up a
// column at the cost of that one alone, so that each of thousands can be judged against all the others.
//
// A row's values are summed as 64-bit hashes. Among a million rows, two that differ share a sum about
// once in 30 million times. That is fit for choices and warnings; figures are only merged by Group.
type Combinations struct {
	rows    []int32
	columns []*Column
	sums    []uint64
	// salts gives each column its own hashes. All that derive from one Combine share it.
	salts map[*Column]uint64
}

// Combine starts from some columns. The result is for one goroutine.
func Combine(rows []int32, columns ...*Column) Combinations {
	empty := Combinations{rows: rows, sums: make([]uint64, len(rows)), salts: map[*Column]uint64{}}
	return empty.With(columns...)
}

// With adds columns. One that is among them already changes nothing.
func (c Combinations) With(columns ...*Column) Combinations {
	c.columns, c.sums = slices.Clip(c.columns), slices.Clone(c.sums)
	for _, column := range columns {
		if slices.Contains(c.columns, column) {
			continue
		}
		c.columns = append(c.columns, column)
		salt, codes := c.salt(column), column.Levels().codes
		for i, row := range c.rows {
			c.sums[i] += scramble(salt | uint64(codes[row]))
		}
	}
	return c
}

// Without takes columns away. One that is not among them changes nothing.
func (c Combinations) Without(columns ...*Column) Combinations {
	c.columns, c.sums = slices.Clone(c.columns), slices.Clone(c.sums)
	for _, column := range columns {
		at := slices.Index(c.columns, column)
		if at < 0 {
			continue
		}
		c.columns = slices.Delete(c.columns, at, at+1)
		salt, codes := c.salt(column), column.Levels().codes
		for i, row := range c.rows {
			c.sums[i] -= scramble(salt | uint64(codes[row]))
		}
	}
	return c
}

func (c Combinations) salt(column *Column) uint64 {
	if c.salts[column] == 0 {
		c.salts[column] = uint64(len(c.salts)+1) << 32
	}
	return c.salts[column]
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
