package picture

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// The heights of a plot with its axes: alone, in one row of panels, and in several.
	lonePlotHeight  = 400
	rowPanelHeight  = 330
	gridPanelHeight = 250
	// narrowBox is the width of a box under which its one plot is as low as a panel.
	narrowBox = 600
	// swatchWidth is that of a series' line in the legend, with the space after it.
	swatchWidth = 34
)

// panels draws plots in a grid, under their one legend.
func (c *canvas) panels(f *figure.Panels, b box) float64 {
	legend := f.Legend()
	slots := c.palette.Slots(legend)
	first := f.Plots[0]
	c.hasBridges = false
	height := c.legend(legend, slots, first.Style, b)
	if first.Title != "" {
		height += c.paragraph(first.Y.FullTitle(), bodyText, box{b.x, b.y + height, b.w, 0}) + 4
	}
	across, each := gridOf(len(f.Plots), b.w)
	for row := range slices.Chunk(f.Plots, across) {
		if f.FillsRow(len(row)) {
			across = len(row)
		}
		for i, p := range row {
			c.plot(p, p.SlotsIn(legend, slots), box{b.x, b.y + height, b.w, each}.column(i, across))
		}
		height += each + paneGap/2
	}
	var titles []string
	for _, p := range f.Plots {
		titles = append(titles, p.X.Title, p.Y.Title)
	}
	remarks := directions(titles...)
	if c.hasBridges {
		remarks = append(remarks, figure.Say(figure.Dim, "a thin line passes over steps that were not measured"))
	}
	for _, remark := range f.AllRemarks() {
		if remark == figure.Doubtful.Explained()[0].String() && first.Style == figure.Markers {
			remark = strings.Replace(remark, figure.Doubtful.Signs().String(), string(haloSign), 1)
		}
		remarks = append(remarks, figure.Say(figure.Dim, remark))
	}
	return height + c.flow(remarks, smallText, box{b.x, b.y + height, b.w, 0})
}

// directions explains the arrows in some titles.
func directions(titles ...string) (items []figure.Text) {
	for _, meaning := range []string{"↑ higher is better", "↓ lower is better"} {
		arrow, _, _ := strings.Cut(meaning, " ")
		if strings.Contains(strings.Join(titles, " "), arrow) {
			items = append(items, figure.Say(figure.Dim, meaning))
		}
	}
	return items
}

func gridOf(count int, width float64) (across int, height float64) {
	switch {
	case width < narrowBox:
		return 1, gridPanelHeight
	case count == 1:
		return 1, lonePlotHeight
	case count <= 3:
		return count, rowPanelHeight
	case count == 4:
		return 2, gridPanelHeight
	}
	return 3, gridPanelHeight
}

// legend lists the series in aligned columns.
func (c *canvas) legend(all []figure.Series, slots []int, plotStyle figure.Style, b box) float64 {
	if len(all) == 0 {
		return 0
	}
	s := smallText.in(textInk)
	var labels []string
	for _, series := range all {
		labels = append(labels, series.Label)
	}
	// A long legend has two columns, even if its names are then shortened.
	const longLegend = 6
	leastColumns := min(float64(1+len(all)/longLegend), 2)
	labels = c.shorten(labels, s, b.w/leastColumns-swatchWidth-flowGap)
	each := c.widest(labels, s) + swatchWidth + flowGap
	columns := max(int(b.w/each+0.001), 1)
	for i, series := range all {
		at := point{b.x + float64(i%columns)*each, b.y + (float64(i/columns)+0.5)*s.lineHeight()}
		c.swatch(series, slots[i], plotStyle, at)
		end := c.write(labels[i], s, point{at.x + swatchWidth, at.y})
		if labels[i] != series.Label {
			c.add(tip{box{at.x, at.y - s.size/2, end - at.x, s.size}, series.Label})
		}
	}
	return float64((len(all)+columns-1)/columns)*s.lineHeight() + paneGap
}

func (c *canvas) swatch(series figure.Series, slot int, plotStyle figure.Style, at point) {
	const length, side = swatchWidth - 8, 12
	middle := point{at.x + length/2, at.y}
	if plotStyle != figure.Markers {
		c.add(rectangle{box{at.x + length - side, at.y - side/2, side, side}, seriesInk(slot)})
		return
	}
	if series.Joined {
		c.line(linePen(slot), at, point{at.x + length, at.y})
	}
	c.marker(slot, middle)
}

// titleOf is what stands above a plot.
func titleOf(p *figure.Plot, y figure.Scale) string { return cmp.Or(p.Title, y.Titled(p.Y.Title)) }
