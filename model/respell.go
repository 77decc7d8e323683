package model

import "slices"

// Respelled gives a text column in which some rows have a new spelling. They still answer to the
// one that they were read with, so that a filter which was written before keeps its runs.
func (c *Column) Respelled(rows []int32, spelling string) *Column {
	respelled := c.With(c.info)
	words := c.words.spelled()
	respelled.codes = slices.Clone(c.codes)
	respelled.former = slices.Clone(c.former)
	if c.former == nil {
		respelled.former = slices.Clone(words)
	}
	newCodes := map[uint32]uint32{}
	for _, row := range rows {
		old := c.codes[row]
		if newCodes[old] == 0 {
			newCodes[old] = uint32(len(words))
			words = append(words, spelling)
			respelled.former = append(respelled.former, respelled.former[old])
		}
		respelled.codes[row] = newCodes[old]
	}
	respelled.words = dictionary{texts: words}
	if c.IsTime() {
		return respelled.AsTimes()
	}
	return respelled
}

// Overwritten gives some rows another value. Unlike respelled ones, they no longer answer to the old.
func (c *Column) Overwritten(rows []int32, word string) *Column {
	overwritten := c.Respelled(rows, word)
	clear(overwritten.former[c.words.len():])
	return overwritten
}

// FormerWord gives an entry of the dictionary as it was read, if it has been respelled since.
func (c *Column) FormerWord(code int) (word string, respelled bool) {
	if c.former == nil {
		return "", false
	}
	return c.former[code], c.former[code] != c.words.at(uint32(code)) && c.former[code] != ""
}
