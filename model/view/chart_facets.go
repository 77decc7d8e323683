package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// mostFacets is the most values that get a panel each.
	mostFacets = 60
	// mostPrintedFacets is the most of them that paper has.
	mostPrintedFacets = 12
)

var facetOption = Option{
	Flag: "facet", Takes: ADimension, Help: "give each value of this `DIMENSION` a panel, on shared scales",
	Key: Key{Names: "|", Help: "a panel for each value of a dimension", Rank: 7}, NoneMeans: "one chart",
	Young: true,
}

// facet gives the dimension that has a panel for each value, or nil.
func (r *Result) facet() (*model.Column, error) {
	if _, hasFacets := r.Definition.OptionFor(facetOption.Key); !hasFacets {
		return nil, nil
	}
	columns, err := r.Columns(facetOption)
	if err != nil || len(columns) == 0 {
		return nil, err
	}
	if count := len(analysis.Distinct(columns[0], r.Rows)); count > mostFacets {
		const format = "%s has %d values, over the limit of %d panels; filter, or make it a series"
		return nil, fmt.Errorf(format, columns[0].Name(), count, mostFacets)
	}
	return columns[0], nil
}

// facetRows parts by facet the rows of a page's series. A facet that has none of them is left out.
func (f *gridFigures) facetRows(p page) (facets [][]int) {
	by, last := []*model.Column{f.facet}, -1
	for row := range f.Len() {
		if !slices.Contains(p.series, f.lineup.seriesOf(row)) {
			continue
		}
		if last < 0 || !model.Same(by, f.Run(last), f.Run(row)) {
			facets = append(facets, nil)
		}
		facets[len(facets)-1], last = append(facets[len(facets)-1], row), row
	}
	return facets
}

func (f *gridFigures) facetPanels(p page, room figure.Room) *figure.Panels {
	facets := f.facetRows(p)
	panels := &figure.Panels{Remarks: withRemark(nil, p.remark)}
	switch count := len(facets); {
	case room.Medium == figure.Screen || count <= mostPrintedFacets:
	case room.Picture:
		facets = f.titled().leadingFacets(facets, mostPrintedFacets)
		panels.Remarks = append(panels.Remarks, wordLeaders(len(facets), count, "panels", f.titled()))
	default:
		facets = facets[:mostPrintedFacets]
		panels.Remarks = append(panels.Remarks, fmt.Sprintf("the first %d of %d panels", len(facets), count))
	}
	all := slices.Concat(facets...)
	x, _ := f.acrossAxis(all)
	y := f.valueAxis(all)
	implied := model.Without(model.Without(f.labels, f.facet), f.lineup.dimensions...)
	titles := append([]*model.Column{f.facet}, implied...)
	titles = briefLabels(titles, len(facets), func(i int) int32 { return f.Run(facets[i][0]) })
	for _, rows := range facets {
		plot := f.plot(rows, p)
		plot.X, plot.Y = x, y
		plot.Title = cmp.Or(labelOf(titles, f.Run(rows[0])), f.facet.Phrase(f.Run(rows[0])))
		panels.Plots = append(panels.Plots, plot)
	}
	panels.Reading = func(panel int, cursor figure.Place) figure.Text {
		isSelected := func(row int) bool { return f.lineup.seriesOf(row) == f.lineup.seriesOf(cursor.Row) }
		if at := slices.IndexFunc(facets[panel], isSelected); at >= 0 {
			return f.reading(facets[panel][at], cursor.Col)
		}
		return missingCell.Text
	}
	return panels
}

// reading words one cell for the corner of a panel.
func (f *gridFigures) reading(row, col int) figure.Text {
	c, failed := f.At(row, col), f.failedMark(row, col)
	switch {
	case c == nil && failed != 0:
		return slices.Concat(failedCell.Text, failed.Signs())
	case c == nil:
		return missingCell.Text
	}
	text := figure.Say(figure.Accent, unit.Format(c.Value, f.stored))
	text = append(text, (failed | f.warnings(c)&^f.unplotted).Signs()...)
	if f.hasRepeats && !c.Mixed && len(c.Runs) > 1 && len(c.Runs) <= maxInspected {
		text = append(text, spreadAfter(analysis.Spread(f.Metric, c.Runs))...)
	}
	return text
}
