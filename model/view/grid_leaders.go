package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file chooses what a picture shows of a grid that is too large for one. Its title names the
// best cell, so that must be among them.

// titled is the grid that the title is about: that of the metric along x, if there is one.
func (g *grid) titled() *grid { return cmp.Or(g.x, g) }

// merit is greater for a better cell, and greatest for one that is marked as the best.
func (g *grid) merit(c *analysis.Cell) float64 {
	switch {
	case c.Best:
		return math.Inf(1)
	case math.IsNaN(c.Value):
		return math.Inf(-1)
	case g.Metric.Better() == metric.Lower:
		return -c.Value
	}
	return c.Value
}

// leading gives the indexes of up to some of the greatest merits, in their order.
func leading(merits []float64, most int) []int {
	indexes := indexesBelow(len(merits))
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(merits[b], merits[a]) })
	indexes = indexes[:min(len(indexes), most)]
	slices.Sort(indexes)
	return indexes
}

// rowMerits gives the merit of each row's best cell.
func (g *grid) rowMerits() []float64 {
	merits := slices.Repeat([]float64{math.Inf(-1)}, g.Len())
	for row := range g.Len() {
		for _, c := range g.Row(row) {
			merits[row] = max(merits[row], g.merit(&c))
		}
	}
	return merits
}

func (g *grid) leadingSeries(most int) []int {
	merits := slices.Repeat([]float64{math.Inf(-1)}, g.lineup.count)
	for row, merit := range g.rowMerits() {
		series := g.lineup.seriesOf(row)
		merits[series] = max(merits[series], merit)
	}
	return leading(merits, most)
}

// leadingFacets keeps the facets, each given as its rows, that have the best cells.
func (g *grid) leadingFacets(facets [][]int, most int) (kept [][]int) {
	ofRow, merits := g.rowMerits(), slices.Repeat([]float64{math.Inf(-1)}, len(facets))
	for i, rows := range facets {
		for _, row := range rows {
			merits[i] = max(merits[i], ofRow[row])
		}
	}
	for _, i := range leading(merits, most) {
		kept = append(kept, facets[i])
	}
	return kept
}

// wordLeaders says which few of many things are drawn. It is empty if all are.
func wordLeaders(drawn, all int, things string, by ...*grid) string {
	if drawn == all {
		return ""
	}
	var reasons []string
	for _, g := range by {
		extreme := "highest"
		if g.Metric.Better() == metric.Lower {
			extreme = "lowest"
		}
		reasons = append(reasons, extreme+" "+g.Metric.Title())
	}
	const format = "Only %d of %d %s are drawn: those with the %s."
	return fmt.Sprintf(format, drawn, all, things, strings.Join(reasons, " or "))
}

// picturedPage is all the series or the pinned ones, if a picture can tell them apart, and otherwise the
// best few. Another panel that has none of those gets a share for its own best.
func (g *grid) picturedPage(room figure.Room, panels ...*grid) (p page, warning string) {
	if g.lineup.count <= room.MostSeries() || len(g.lineup.pinned) > 0 {
		return g.lineup.around(0, room), ""
	}
	by := []*grid{g}
	choose := func() (series []int) {
		for _, one := range by {
			series = append(series, one.leadingSeries(max(figure.SeriesPerPlot/len(by), 1))...)
		}
		slices.Sort(series)
		return slices.Compact(series)
	}
	p = page{series: choose(), key: plotKey{first: -1}}
	for _, panel := range panels {
		if len(panel.Cells) > 0 && !panel.hasValuesIn(p.series) {
			by = append(by, panel)
			p.series = choose()
		}
	}
	return p, wordLeaders(len(p.series), g.lineup.count, "series", by...)
}

func (g *grid) hasValuesIn(rows []int) bool {
	return slices.ContainsFunc(rows, func(row int) bool { return len(g.Row(row)) > 0 })
}

// picturedRows gives the rows that a picture has room for.
func (g *grid) picturedRows() (rows []int, warning string) {
	rows = leading(g.rowMerits(), figure.RowsPerPicture)
	return rows, wordLeaders(len(rows), g.Len(), "rows", g)
}

func (g *grid) allRows() []int { return indexesBelow(g.Len()) }

func indexesBelow(count int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// underWarning is a figure under what a reader must know first, if there is such.
func underWarning(warning string, f figure.Figure) figure.Layout {
	if warning == "" {
		return figure.Only(f)
	}
	return figure.Only(figure.Paragraph{Tone: figure.Warn, Text: warning}, f)
}
