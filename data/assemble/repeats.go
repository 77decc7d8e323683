package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// findAveragedRepeats finds the tables whose numbered repeats another file averages. Their rows are runs,
// even if each is a single request. The averages also show what their author took for a configuration.
func findAveragedRepeats(e *experiment) map[*part]bool {
	repeated := map[*part]bool{}
	for _, p := range e.parts {
		if p.averagesRuns() && !repeated[p.averages.source] && p.averages.isOfRepeats() {
			repeated[p.averages.source] = true
			p.averages.source.firstFile().hasAveragedRepeats = true
			p.averages.setOutcomesApart(p.firstFile())
		}
	}
	return repeated
}

// isOfRepeats reports whether each group is a few rows, which a count of repeats tells apart.
func (g *grouping) isOfRepeats() bool {
	log := g.source
	return log.Rows < fewestRequests*g.groups.Len() && slices.ContainsFunc(log.Columns, func(c *model.Column) bool {
		if !countsRepeats(c) {
			return false
		}
		for rows := range g.groups.All {
			if model.Group(rows, c).Len() < len(rows) {
				return false
			}
		}
		return true
	})
}

// countsRepeats takes a bare "run" too, which by itself may as well number all the rows.
func countsRepeats(c *model.Column) bool {
	return numbersRepeats(c) || !c.IsText() && model.Fold(c.Name()) == "run" && c.Levels().Len() < fewestRequests
}

// setOutcomesApart makes provenance of the labels in which the repeats differ, such as a judge's verdict.
func (g *grouping) setOutcomesApart(averages *file) {
	why := byEvidence("provenance, since it differs between the repeats that " + averages.Path + " averages")
	for _, c := range slices.Clone(g.source.Columns) {
		if c.Role() == "" && c.Meaning() == "" && presumedRole(c) == metric.Dimension && c.VariesWithin(g.groups) {
			g.source.Replace(c, c.With(c.Info().Decided(roleOf(c.Name(), metric.Provenance, why))))
		}
	}
}
