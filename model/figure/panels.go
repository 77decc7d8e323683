package figure

import "slices"

// Panels is small plots with one legend and one cursor. Series with the same key are the same series.
type Panels struct {
	Plots []*Plot
	// Reading, if set, words what the cursor is on in a panel.
	Reading func(panel int, cursor Place) Text
	// Remarks follow the legend, before those of the plots.
	Remarks []string
	// More says how to bring in the panels for which a screen has no room.
	More Text
}

// Legend lists the series of all the panels that are in a legend, each key once, in order.
func (p *Panels) Legend() (legend []Series) {
	seen := map[string]bool{}
	for _, plot := range p.Plots {
		for _, series := range plot.Series {
			if series.InLegend() && !seen[series.Key] {
				seen[series.Key] = true
				legend = append(legend, series)
			}
		}
	}
	return legend
}

// FillsRow reports whether the panels of a short last row should widen. Facets keep one size, so that
// their slopes can be compared.
func (p *Panels) FillsRow(count int) bool { return count > 1 && p.Plots[0].Title == "" }

// SlotsIn gives the plot's series the slots that their keys have in a legend.
func (p *Plot) SlotsIn(legend []Series, slots []int) []int {
	own := make([]int, len(p.Series))
	for i, series := range p.Series {
		if series.InLegend() {
			own[i] = slots[slices.IndexFunc(legend, func(s Series) bool { return s.Key == series.Key })]
		}
	}
	return own
}

// AllRemarks lists those of the whole and of the plots, each once.
func (p *Panels) AllRemarks() []string {
	remarks := slices.Clone(p.Remarks)
	for _, plot := range p.Plots {
		for _, remark := range plot.Remarks {
			if !slices.Contains(remarks, remark) {
				remarks = append(remarks, remark)
			}
		}
	}
	return remarks
}

func (*Panels) isFigure() {}
