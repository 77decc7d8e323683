package render

import (
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/chart"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// printedPlotHeight is that of a plot on paper, without its legend.
	printedPlotHeight = 18
	leastPlotHeight   = 4
	// plotMargins is about what the y axis and its labels take of the width.
	plotMargins = 9
	// leastLegendEntry is the width below which a series' label is not shortened to save a line.
	leastLegendEntry = 12
	legendGap        = 2
	// markerWidth is that of a marker in the legend, with its space.
	markerWidth = 2
	smallMarker = "·"
)

// drawnPlot is a drawing, with all that it depends on besides its figure.
type drawnPlot struct {
	*chart.Drawing
	plotShape
	zones []Zone
}

// plotShape is a plot's size, with the groups in view if it has more columns than fit.
type plotShape struct {
	width, height int
	groups        Window
}

// plot draws a plot over its legend.
func (c *canvas) plot(p *figure.Plot, width, height int) Block {
	series := c.styleSeries(p, c.palette.Slots(p.Series), width)
	selected, point := p.Locate(c.cursor)
	key := legend(series, selected, p.Remarks, width, height, height/4)
	shape := plotShape{width: width, height: max(height-len(key.Lines), leastPlotHeight)}
	if c.onPaper() && height == 0 {
		shape.height = printedPlotHeight
	}
	var title Block
	if p.Title != "" {
		title = lines(Rule(p.Title, width))
		shape.height = max(shape.height-1, leastPlotHeight)
	}
	return stacked(title, c.chart(p, series, shape, selected, point), key)
}

// chart draws a plot without its legend, with the cursor on a point of a series.
func (c *canvas) chart(p *figure.Plot, series []chart.Series, shape plotShape, selected, point int) Block {
	drawn := c.earlier.plots[p]
	if p.Style == figure.Columns {
		first := 0
		if drawn != nil {
			first = drawn.groups.First
		}
		shape.groups = Scroll(first, point, len(p.X.Ticks), max((shape.width-plotMargins)/(len(series)+1), 1))
	}
	if drawn == nil || drawn.plotShape != shape {
		drawn = &drawnPlot{Drawing: c.drawPlot(p, series, shape), plotShape: shape}
		drawn.zones = drawn.findZones(p)
	}
	c.drawn.plots[p] = drawn
	return Block{Lines: drawn.Lines(selected, point-shape.groups.First), Zones: drawn.zones}
}

func (c *canvas) drawPlot(p *figure.Plot, series []chart.Series, shape plotShape) *chart.Drawing {
	switch p.Style {
	case figure.Bins:
		return chart.Bins(p.X, p.Y, series[0], shape.width, shape.height)
	case figure.Columns:
		x := p.X
		x.Ticks = x.Ticks[shape.groups.First:shape.groups.End]
		for i := range series {
			series[i].Points = series[i].Points[shape.groups.First:shape.groups.End]
		}
		return chart.Columns(x, p.Y, series, shape.width, shape.height)
	default:
		return chart.Plot(c.th.Glyphs, p.X, p.Y, series, shape.width, shape.height)
	}
}

// findZones lets a point be chosen from the cells on either side of it too.
func (d *drawnPlot) findZones(p *figure.Plot) []Zone {
	var zones []Zone
	for s, series := range p.Series {
		if !series.InLegend() {
			continue
		}
		for i, spot := range d.Spots[s] {
			place := series.Points[d.groups.First+i].Place
			if spot.X >= 0 && place != figure.Nowhere {
				zones = append(zones, Zone{X: spot.X - 1, Y: spot.Y, Width: 3, Place: place})
			}
		}
	}
	return zones
}

// styleSeries gives each series the colour and the glyph of its slot.
func (c *canvas) styleSeries(p *figure.Plot, slots []int, width int) []chart.Series {
	styled := make([]chart.Series, len(p.Series))
	for i, series := range p.Series {
		styled[i] = chart.Series{Series: series, Role: theme.Accent, Marker: c.marker(p.Style, series, slots[i], width)}
		if series.InLegend() {
			styled[i].Role = theme.Series(slots[i])
		} else if series.Backdrop {
			styled[i].Role = theme.Dim
		}
	}
	return styled
}

func (c *canvas) marker(style figure.Style, series figure.Series, slot, width int) string {
	isCloud := !series.InLegend() && len(series.Points) >= width
	switch {
	case style == figure.Bins && c.th.Glyphs.Unicode():
		return chart.FullBlock
	case style == figure.Bins:
		return "#"
	case style == figure.Columns:
		return chart.Fill(c.th, slot)
	case series.Backdrop || isCloud:
		return smallMarker
	}
	return c.th.Glyphs.Marker(slot)
}

// legend lists series with their markers in aligned columns, and then some remarks. If there is a
// height, the series aim for some lines, and the whole takes no more than a third of it.
func legend(all []chart.Series, selected int, remarks []string, width, height, aim int) Block {
	var labels []string
	longest := 0
	for _, series := range all {
		if series.InLegend() {
			labels = append(labels, series.Label)
			longest = max(longest, theme.Text(theme.Plain, series.Label).Width()+markerWidth)
		}
	}
	room, needed := width-gutter, longest
	if height > 0 {
		lineCount := max(aim, 1)
		perLine := max((len(labels)+lineCount-1)/lineCount, 1)
		longest = min(longest, max((room+legendGap)/perLine-legendGap, leastLegendEntry))
	}
	if longest < needed {
		labels = shortened(labels, longest-markerWidth)
	}
	var items []theme.Line
	for i, series := range all {
		if !series.InLegend() {
			continue
		}
		role := theme.Plain
		if i == selected {
			role = theme.Selected
		}
		item := theme.Join(theme.Text(series.Role, series.Marker+" "), theme.Text(role, labels[len(items)]))
		items = append(items, item.Left(longest))
	}
	for _, remark := range remarks {
		items = append(items, theme.Text(theme.Dim, remark))
	}
	flowed := theme.Flow(items, legendGap, room)
	if height > 0 {
		flowed = flowed[:min(len(flowed), max(height/3, 1))]
	}
	return indented(flowed)
}
