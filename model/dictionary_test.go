package model

import (
	"maps"
	"slices"
	"testing"
)

func TestSerialsBehaveAsTheirText(t *testing.T) {
	info := Info{Name: "run_id"}
	serials := NewSerials(info, []float64{100, 9, 20, 9})
	for _, c := range []struct {
		column *Column
		texts  []string
		levels []uint32
	}{
		{serials, []string{"100", "9", "20", "9"}, []uint32{2, 0, 1, 0}},
		{serials.Take([]int32{2, -1, 0}), []string{"20", "", "100"}, []uint32{0, 2, 1}},
		{serials.Respelled([]int32{1}, "x"), []string{"100", "x", "20", "9"}, []uint32{2, 3, 1, 0}},
	} {
		var texts []string
		var levels []uint32
		for row := range int32(c.column.Len()) {
			texts, levels = append(texts, c.column.Text(row)), append(levels, c.column.Levels().Of(row))
		}
		if !c.column.IsText() || !slices.Equal(texts, c.texts) || !slices.Equal(levels, c.levels) {
			t.Errorf("got %q at levels %v, want %q at %v", texts, levels, c.texts, c.levels)
		}
	}
	want := map[int]string{1: "100", 2: "9", 3: "20", 4: "9"}
	if got := maps.Collect(serials.Words); !maps.Equal(got, want) {
		t.Errorf("the words are %v, want %v", got, want)
	}
}
