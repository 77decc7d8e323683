package figure

import "slices"

// maxRemembered is the most series whose colours are kept.
const maxRemembered = 1000

// Palette keeps a series in its colour from one view to the next. The zero Palette is ready for use.
type Palette struct{ slots map[string]int }

// assign gives each of the series shown together a slot of its own, its old one where it can.
func (p *Palette) assign(keys []string) []int {
	if p.slots == nil || len(p.slots) > maxRemembered {
		p.slots = map[string]int{}
	}
	slots := slices.Repeat([]int{-1}, len(keys))
	for i, key := range keys {
		if slot, ok := p.slots[key]; ok && !slices.Contains(slots, slot) {
			slots[i] = slot
		}
	}
	for i, key := range keys {
		if slots[i] < 0 {
			slots[i] = firstFree(slots)
			p.slots[key] = slots[i]
		}
	}
	return slots
}

func firstFree(taken []int) int {
	slot := 0
	for slices.Contains(taken, slot) {
		slot++
	}
	return slot
}

// Slots gives each series of a legend a slot of its own, and any other the first. A nil Palette remembers none.
func (p *Palette) Slots(all []Series) []int {
	if p == nil {
		p = &Palette{}
	}
	var keys []string
	for _, series := range all {
		if series.InLegend() {
			keys = append(keys, series.Key)
		}
	}
	assigned, slots := p.assign(keys), make([]int, len(all))
	for i, series := range all {
		if series.InLegend() {
			slots[i], assigned = assigned[0], assigned[1:]
		}
	}
	return slots
}
