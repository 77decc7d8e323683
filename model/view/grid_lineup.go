package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
)

var (
	pinOption = Option{
		Flag: "pin", Takes: AFilter, Picks: true, Young: true,
		Help: "draw the series that pass this `FILTER` side by side",
	}
	pinKey   = Key{Names: "space", Help: "pin this series, to keep it in the chart; or unpin it", Hint: "pin", Rank: 6}
	unpinKey = Key{Names: "U", Help: "unpin every series", Hint: "unpin all", Rank: 6}
)

const (
	// pinSign marks a pinned series in a table.
	pinSign = "●"
	// seriesPerSmallPage leaves room for their names, where series take several pages of a small screen.
	seriesPerSmallPage = 6
)

// lineup is the series of a grid. Each is one row, or a row in each facet.
type lineup struct {
	count int
	// ofRow gives each row's series, and firstRows each series' first row. Both are nil with no facet.
	ofRow, firstRows []int
	// dimensions tell the series apart, and pinned lists those that are pinned, in order.
	dimensions []*model.Column
	pinned     []int
}

func (l lineup) seriesOf(row int) int {
	if l.ofRow == nil {
		return row
	}
	return l.ofRow[row]
}

func (l lineup) rowOf(series int) int {
	if l.firstRows == nil {
		return series
	}
	return l.firstRows[series]
}

func (l lineup) isPinned(series int) bool {
	_, found := slices.BinarySearch(l.pinned, series)
	return found
}

// page is the series that share a plot.
type page struct {
	series []int
	key    plotKey
	// remark says which of all the series they are, if they are not all.
	remark string
}

// around gives the series that are drawn with one of them: its neighbours or, if any are pinned, those.
func (l lineup) around(series int, room figure.Room) page {
	if len(l.pinned) > 0 {
		return l.pinnedWith(series, room.MostSeries(), room.Medium == figure.Screen)
	}
	first, end := pageOf(series, l.count, room)
	p := page{key: plotKey{first: first, count: end - first}}
	for i := first; i < end; i++ {
		p.series = append(p.series, i)
	}
	if len(p.series) < l.count {
		p.remark = fmt.Sprintf("series %d to %d of %d", first+1, end, l.count)
	}
	return p
}

// pageOf gives the range of a count of series that share a plot with one of them.
func pageOf(series, count int, room figure.Room) (first, end int) {
	most := room.MostSeries()
	if count > most && room.Medium == figure.Screen && !room.Wide() {
		most = seriesPerSmallPage
	}
	first = series / most * most
	return first, min(first+most, count)
}

func (l lineup) pinnedWith(selected, most int, hasCursor bool) page {
	if hasCursor {
		most--
	}
	p := page{series: slices.Clone(l.pinned[:min(len(l.pinned), most)]), key: plotKey{first: -1, count: most}}
	p.remark = fmt.Sprintf("%d of %d series pinned", len(l.pinned), l.count)
	if len(p.series) < len(l.pinned) {
		p.remark += fmt.Sprintf(", the first %d drawn", most)
	}
	if hasCursor && !slices.Contains(p.series, selected) {
		p.series, p.key.first = append(p.series, selected), selected
	}
	return p
}

// pages gives what is drawn where there is no cursor: up to some pages, or the pinned series.
func (l lineup) pages(room figure.Room, most int) []page {
	pages := []page{l.around(0, room)}
	each := room.MostSeries()
	for first := each; first < l.count && len(pages) < most && l.pinned == nil; first += each {
		pages = append(pages, l.around(first, room))
	}
	return pages
}

// lineUp finds the grid's series, and those of them that are pinned.
func (g *grid) lineUp() error {
	g.lineup = lineup{count: g.Len(), dimensions: g.Rows}
	if g.facet != nil {
		g.lineUpFacets()
	}
	pin := g.r.Spec.Get(pinOption)
	if pin == "" {
		return nil
	}
	passing, err := filter.Select(g.r.Study.Dataset, pin)
	if err != nil {
		return err
	}
	for row := range g.Len() {
		if anyAmong(g.runsOfRow(row), passing) {
			g.lineup.pinned = append(g.lineup.pinned, g.lineup.seriesOf(row))
		}
	}
	slices.Sort(g.lineup.pinned)
	g.lineup.pinned = slices.Compact(g.lineup.pinned)
	if len(g.lineup.pinned) == 0 && g.Len() > 0 {
		g.r.Note("pin", "none of these series is pinned by "+pin)
	}
	return nil
}

func anyAmong(runs, sorted []int32) bool {
	return slices.ContainsFunc(runs, func(run int32) bool {
		_, found := slices.BinarySearch(sorted, run)
		return found
	})
}

// lineUpFacets leaves out of a series' name what its facet already says.
func (g *grid) lineUpFacets() {
	runs := runsOf(g.Len(), g.Run)
	facets := model.Group(runs, g.facet).Len()
	l := &g.lineup
	l.dimensions = model.Keep(g.ownRows(), func(c *model.Column) bool {
		return !c.Varies(runs) || model.Group(runs, g.facet, c).Len() > facets
	})
	l.ofRow, l.firstRows = make([]int, len(runs)), []int{}
	for rows := range model.GroupIndexes(runs, l.dimensions...).All {
		for _, row := range rows {
			l.ofRow[row] = len(l.firstRows)
		}
		l.firstRows = append(l.firstRows, int(rows[0]))
	}
	l.count = len(l.firstRows)
}

func (g *grid) offerPins() {
	kind := g.r.Spec.Get(chartKindOption)
	hasLines := len(g.Heads) > 1 && (g.r.Spec.Kind != Chart || kind == lineChart)
	if g.lineup.count > 1 && (hasLines || g.x != nil) {
		g.r.Offer(Action{Key: pinKey, Edit: g.togglePin})
	}
	if g.r.Spec.Get(pinOption) != "" {
		g.r.Offer(Action{Key: unpinKey, Edit: func(s Spec, _ figure.Selection) Spec { return s.With(pinOption, "") }})
	}
}

// togglePin keeps the pins of series that the filter hides for now.
func (g *grid) togglePin(s Spec, on figure.Selection) Spec {
	runs := on.Runs
	if on.Series != nil {
		runs = on.Series()
	}
	if len(runs) == 0 {
		return s
	}
	pin, term := s.Get(pinOption), g.seriesFilter(runs)
	isPinnedBy := func(text string) bool {
		// The filter was checked when the answer was built.
		passing, _ := filter.Select(g.r.Study.Dataset, text)
		return text != "" && anyAmong(runs, passing)
	}
	if !isPinnedBy(pin) {
		return s.With(pinOption, filter.Or(pin, term))
	}
	rest := strings.Replace(" or "+pin+" or ", " or "+term+" or ", " or ", 1)
	rest = strings.TrimSuffix(strings.TrimPrefix(rest, " or "), " or ")
	if _, err := filter.Parse(rest); err != nil || isPinnedBy(rest) {
		rest = filter.And(pin, "not ("+term+")")
	}
	return s.With(pinOption, rest)
}

// seriesFilter names the series of some runs, by the settings that its label has and those that the
// filter fixes. It then picks no others when the filter is widened.
func (g *grid) seriesFilter(runs []int32) string {
	fixed := model.Keep(g.r.context.constants, func(c *model.Column) bool { return c.Levels().Len() > 1 })
	named := model.Varying(g.lineup.dimensions, g.r.Rows)
	var terms []string
	for _, c := range append(named, model.Without(fixed, g.facet, g.Across)...) {
		terms = append(terms, filter.Equal(c, runs[0]))
	}
	return filter.And(terms...)
}

// pinColumn marks the pinned rows of a table.
func (g *grid) pinColumn() figure.Column {
	return figure.Column{Header: "pin", Priority: figure.Pinned, Cell: func(row int) figure.Cell {
		if g.lineup.isPinned(g.lineup.seriesOf(row)) {
			return figure.Words(figure.Accent, pinSign)
		}
		return figure.Cell{}
	}}
}
