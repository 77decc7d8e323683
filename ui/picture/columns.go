package picture

import (
	"math"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/unit"
)

// mostColumnWidth bounds an upright bar, and groupShare is how much of its room a group of them fills.
const (
	mostColumnWidth = 64
	groupShare      = 0.8
)

// columns draws upright bars: side by side around each tick or, as bins, from each tick to the next.
func (c *canvas) columns(p *figure.Plot, slots []int, f frame, l *labeller) {
	count := float64(len(p.Series))
	width := min(2*f.inset*groupShare/count, mostColumnWidth)
	var values []float64
	for _, series := range p.Series {
		for _, at := range series.Points {
			values = append(values, at.Y)
		}
	}
	decimals, hasRoom := unit.DecimalsOf(values...), true
	for _, value := range values {
		hasRoom = hasRoom && (math.IsNaN(value) || c.width(decimals.Number(value), pointText) < width)
	}
	for s, series := range p.Series {
		for i, at := range series.Points {
			bar := box{f.xOf(float64(i)) + (float64(s)-count/2)*width, f.yOf(at.Y), width - 1, f.bottom() - f.yOf(at.Y)}
			about := describe(p, series, at)
			if p.Style == figure.Bins {
				bar, about = binOf(p, i, f, bar)
			}
			if math.IsNaN(bar.y) {
				continue
			}
			c.add(rectangle{bar, seriesInk(slots[s])})
			c.spread(at, bar.x+bar.w/2, f, textInk)
			l.take(bar)
			top := point{bar.x + bar.w/2, min(bar.y, f.yOf(max(at.High, at.Y))) - pointText.size/2 - 3}
			if hasRoom {
				c.writeCentred(decimals.Number(at.Y), pointText, top)
				l.take(around(top, pointText.size))
				top.y -= pointText.size
			}
			c.writeToned(at.Marks.Signs(), pointText, point{top.x - c.widthOf(at.Marks.Signs(), pointText)/2, top.y})
			c.add(tip{bar, about})
		}
	}
}

// binOf gives a bar the ends of a histogram's bin, and words it.
func binOf(p *figure.Plot, bin int, f frame, bar box) (box, string) {
	from, to := p.X.Ticks[bin].Value, p.X.High
	if bin+1 < len(p.X.Ticks) {
		to = p.X.Ticks[bin+1].Value
	}
	bar.x, bar.w = f.xOf(from), f.xOf(to)-f.xOf(from)-1
	if from == to {
		bar.x, bar.w = f.xOf(from)-mostColumnWidth/2, mostColumnWidth
	}
	span := p.Y.Title + ": " + p.X.Label(from) + " to " + p.X.Label(to)
	return bar, tipText(0, span, "count: "+unit.Exact(p.Series[0].Points[bin].Y))
}
