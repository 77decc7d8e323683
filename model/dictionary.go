package model

import "github.com/sweepscope/sweepscope/model/unit"

// dictionary is a text column's words by their codes: first the texts, and then the serials. A
// million ids take a third of the memory as numbers, and most views never spell one out.
type dictionary struct {
	texts   []string
	serials []float64
}

func (d dictionary) len() int { return len(d.texts) + len(d.serials) }

func (d dictionary) at(code uint32) string {
	if int(code) < len(d.texts) {
		return d.texts[code]
	}
	return unit.Exact(d.serial(code))
}

func (d dictionary) isSerial(code uint32) bool  { return int(code) >= len(d.texts) }
func (d dictionary) serial(code uint32) float64 { return d.serials[int(code)-len(d.texts)] }

// spelled gives a copy of every word.
func (d dictionary) spelled() []string {
	words := make([]string, d.len())
	for code := range words {
		words[code] = d.at(uint32(code))
	}
	return words
}
