package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// A panel is at least this large, unless it is the only one.
	leastPanelWidth  = 36
	leastPanelHeight = 10
	// tallestPanel keeps a narrow panel from becoming a tower.
	tallestPanel       = 22
	printedPanelHeight = 13
	mostPanelsAcross   = 3
	mostPanels         = 6
	// panelLegendShare is how many lines of the screen there are to each line of series in the legend.
	panelLegendShare  = 8
	mostLegendColumns = 4
	// panelFootLines is about what the legend and the line under it take.
	panelFootLines = 3
)

// panelGrid is how the panels in view are set out.
type panelGrid struct {
	Window
	across, down int
}

// fitPanels shows as many as fit, with the one in focus among them, in as full a grid as it can.
func (c *canvas) fitPanels(count, focus, width, height int) panelGrid {
	across, shown := min(max(width/leastPanelWidth, 1), mostPanelsAcross), count
	if !c.onPaper() {
		shown = min(count, across*max((height-panelFootLines)/leastPanelHeight, 1), mostPanels)
	}
	down := (shown + across - 1) / across
	first := min(focus/shown*shown, count-shown)
	return panelGrid{Window{first, first + shown, count}, (shown + down - 1) / down, down}
}

// panels draws a grid of plots over their one legend.
func (c *canvas) panels(f *figure.Panels, width, height int) Block {
	focus, key, point := locateIn(f, c.cursor)
	grid := c.fitPanels(len(f.Plots), focus, width, height)
	all := &figure.Plot{Style: f.Plots[0].Style, Series: f.Legend()}
	slots := c.palette.Slots(all.Series)
	remarks := f.AllRemarks()
	if axes := sharedAxes(f); axes != "" {
		remarks = slices.Insert(remarks, len(f.Remarks), axes)
	}
	legendLines := max(height/panelLegendShare, (len(all.Series)+mostLegendColumns-1)/mostLegendColumns)
	foot := stacked(
		legend(c.styleSeries(all, slots, width), seriesWith(all, key), remarks, width, height, legendLines),
		c.hiddenPanels(f, grid, width),
	)
	shape := plotShape{width: width / grid.across, height: printedPanelHeight}
	if !c.onPaper() {
		shape.height = min(max((height-len(foot.Lines))/grid.down, leastPlotHeight), tallestPanel)
	}
	var rows []Block
	for first := grid.First; first < grid.End; first += grid.across {
		var row Block
		end := min(first+grid.across, grid.End)
		if f.FillsRow(end - first) {
			shape.width = width / (end - first)
		}
		for i := first; i < end; i++ {
			p := f.Plots[i]
			panel := c.chart(p, c.styleSeries(p, p.SlotsIn(all.Series, slots), width), shape, seriesWith(p, key), point)
			panel.Lines[0] = c.panelTitle(f, i, shape.width)
			row = beside(row, (i-first)*shape.width, "", panel)
		}
		rows = append(rows, row)
	}
	return stacked(append(rows, foot)...)
}

// locateIn finds the first panel that the cursor is in, with the key of its series and its point.
func locateIn(f *figure.Panels, cursor figure.Place) (panel int, key *string, point int) {
	for i, p := range f.Plots {
		if series, point := p.Locate(cursor); series >= 0 {
			return i, &p.Series[series].Key, point
		}
	}
	return 0, nil, -1
}

func seriesWith(p *figure.Plot, key *string) int {
	return slices.IndexFunc(p.Series, func(s figure.Series) bool { return key != nil && s.InLegend() && s.Key == *key })
}

// sharedAxes names the axes that the panels' own titles do not.
func sharedAxes(f *figure.Panels) string {
	first, words := f.Plots[0], ""
	if first.Title != "" {
		words = "y: " + first.Y.FullTitle() + "  "
	}
	if first.X.Title != "" {
		words += "x: " + first.X.FullTitle()
	}
	return words
}

func (c *canvas) reading(f *figure.Panels, panel int) theme.Line {
	if f.Reading == nil || c.onPaper() {
		return nil
	}
	return theme.Toned(f.Reading(panel, c.cursor))
}

func (c *canvas) panelTitle(f *figure.Panels, panel, width int) theme.Line {
	p, reading := f.Plots[panel], c.reading(f, panel)
	var log theme.Line
	if p.Title == "" && p.Y.Log {
		log = theme.Text(theme.Dim, " log")
	}
	room := width - reading.Width() - log.Width() - gutter
	name := theme.Text(theme.Strong, " "+cmp.Or(figure.Shorten(p.Title, room-1), p.Y.Title))
	title := theme.Join(name.Clip(room), log)
	return theme.Spread(title, reading, width-1)
}

// hiddenPanels reads the panels for which there is no room, on one line.
func (c *canvas) hiddenPanels(f *figure.Panels, grid panelGrid, width int) Block {
	hidden := grid.Count - (grid.End - grid.First)
	if hidden == 0 {
		return Block{}
	}
	line := theme.Text(theme.Dim, fmt.Sprintf("  +%d:", hidden))
	for step := range hidden {
		panel := (grid.End + step) % grid.Count
		p := f.Plots[panel]
		name := theme.Text(theme.Dim, "  "+cmp.Or(p.Title, p.Name, p.Y.Title)+" ")
		longer := theme.Join(line, name, c.reading(f, panel))
		if longer.Width() >= width-1 {
			return lines(theme.Join(line, theme.Text(theme.Dim, " …")))
		}
		line = longer
	}
	if more := theme.Toned(f.More); line.Width()+more.Width()+gutter < width {
		line = theme.Spread(line, more, width-1)
	}
	return lines(line)
}
