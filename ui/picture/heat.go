package picture

import (
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// A cell of a heat map is within these widths.
	leastHeatCell = 48
	mostHeatCell  = 130
	heatKeyStep   = 22
)

// heat draws the cells that fit, beside their labels and over the key.
func (c *canvas) heat(h *figure.Heat, b box) float64 {
	rows := min(h.Rows, mostRows)
	labels := c.measureTable(&figure.Table{Rows: h.Rows, Columns: h.Labels, Folded: h.Folded}, rows)
	labels.fit(max(b.w-float64(len(h.Heads))*leastHeatCell, b.w*2/5))
	margin := labels.width() + columnGap
	cols := min(len(h.Heads), max(int((b.w-margin)/leastHeatCell), 1))
	width := min((b.w-margin)/float64(cols), mostHeatCell)
	each, y := rowHeight(rows), b.y
	if h.Across != "" {
		c.writeCentred(h.Across, smallText, point{b.x + margin + width*float64(cols)/2, y + smallText.size/2})
		y += smallText.lineHeight()
	}
	c.tableHeader(labels, box{b.x, y, b.w, tightRow})
	for col, head := range c.shorten(h.Heads[:cols], smallText, width-labelGap) {
		c.writeCentred(head, smallText, point{b.x + margin + (float64(col)+0.5)*width, y + tightRow/2})
	}
	y += tightRow
	marks := h.Keyed
	for row := range rows {
		height := max(each, labels.rowHeight(c, row))
		c.tableRow(labels, row, box{b.x, y, b.w, height})
		for col := range cols {
			cell := h.Cell(row, col)
			place := box{b.x + margin + float64(col)*width, y, width - 1, height - 1}
			c.heatCell(cell, h.Scale, place)
			head := strings.TrimSpace(h.Across + " " + h.Heads[col])
			c.add(tip{place, tipText(cell.Marks, labels.name(row), head, h.Caption+": "+cell.Text)})
			marks |= cell.Marks
		}
		y += height
	}
	y += paneGap
	y += c.heatKey(h, box{b.x, y, b.w, 0})
	y += c.flow(marks.Explained(), smallText, box{b.x, y, b.w, 0})
	lost := more(len(h.Heads)-cols+labels.dropped, "column")
	return y - b.y + c.leftOut(box{b.x, y, b.w, 0}, more(h.Rows-rows, "row"), lost)
}

func (c *canvas) heatCell(cell figure.HeatCell, scale figure.Scale, b box) {
	s := smallText
	if fraction := scale.Fraction(cell.Value); !math.IsNaN(fraction) {
		step := min(int(fraction*heatSteps), heatSteps-1)
		c.add(rectangle{b, firstHeatInk + ink(step)})
		s.ink = darkInk
		if step < darkHeatSteps {
			s.ink = lightInk
		}
	} else if cell.Marks&figure.Failed != 0 {
		s.ink = badInk
	}
	text := cell.Text + cell.Marks.Signs().String()
	s.size *= min(1, (b.w-2)/c.width(text, s))
	c.writeCentred(text, s, point{b.x + b.w/2, b.y + b.h/2})
}

func (c *canvas) heatKey(h *figure.Heat, b box) float64 {
	ticks, y := h.Scale.Ticks, b.y+smallText.lineHeight()/2
	x := c.write(ticks[0].Label, smallText, point{b.x, y}) + labelGap
	for step := range heatSteps {
		c.add(rectangle{box{x, y - smallText.size/2, heatKeyStep, smallText.size}, firstHeatInk + ink(step)})
		x += heatKeyStep
	}
	caption := ticks[len(ticks)-1].Label + " " + h.Scale.Titled(h.Caption)
	c.write(c.clip(caption, smallText, b.right()-x-labelGap), smallText, point{x + labelGap, y})
	return smallText.lineHeight() + labelGap
}
