package picture

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	markerRadius = 4
	// cloudPoints is the count from which a series is drawn as small dots, one to a place, with no tips.
	cloudPoints = 600
	// mostLabels is the most points of a plot for which room for a label is sought.
	mostLabels = 300
)

var (
	frontierPen = pen{stroke: gridInk, width: 9}
	pointText   = style{size: 12.5, ink: textInk}
)

// linePen is dashed once the colours are used up.
func linePen(slot int) pen {
	return pen{stroke: seriesInk(slot), width: 2, dashed: slot >= seriesColours}
}

// marker gives neighbouring series different shapes, for print and for colour blindness.
func (c *canvas) marker(slot int, at point) {
	p := pen{fill: seriesInk(slot)}
	if slot >= seriesColours {
		p = pen{fill: paperInk, stroke: seriesInk(slot), width: 1.5}
	}
	shapes := []struct {
		corners      int
		turn, radius float64
	}{{}, {3, 0, 1.35}, {4, 0.125, 1.25}, {4, 0, 1.3}, {3, 0.5, 1.35}}
	if s := shapes[slot%len(shapes)]; s.corners > 0 {
		c.polygon(p, at, s.corners, s.turn, s.radius*markerRadius)
	} else {
		c.add(disc{p, at, markerRadius})
	}
}

// cross stands in place of the marker of a run that misses the target. Beside it, it could be another's.
func (c *canvas) cross(at point, with ink) {
	for _, slope := range []float64{-markerRadius, markerRadius} {
		from, to := point{at.x - markerRadius, at.y - slope}, point{at.x + markerRadius, at.y + slope}
		c.line(pen{stroke: with, width: 2}, from, to)
	}
}

// plot draws one plot in a box, with its series in the colours of some slots.
func (c *canvas) plot(p *figure.Plot, slots []int, b box) {
	f := c.axes(p, b)
	l := &labeller{bounds: box{f.x, f.y - markerRadius*3, f.w + labelGap, f.h + markerRadius*3}}
	if p.Style != figure.Markers {
		c.columns(p, slots, f, l)
		c.limits(l, p, f)
		return
	}
	c.halos(p, f)
	for i, series := range p.Series {
		c.bridge(series, slots[i], f)
		c.join(series, slots[i], f, l)
	}
	for i, series := range p.Series {
		c.points(series, slots[i], f, l)
	}
	c.limits(l, p, f)
	c.failures(p, slots, f)
	c.labelPoints(p, slots, f, l)
	c.tips(p, f)
}

func (c *canvas) halos(p *figure.Plot, f frame) {
	for _, series := range p.Series {
		for _, one := range series.Points {
			if at := f.place(one); one.Marks&figure.Doubtful != 0 && isPlaced(at) {
				c.add(disc{pen{fill: haloInk}, at, 2 * markerRadius})
			}
		}
	}
}

// bridge lets the eye follow a series over the steps that only others have. It passes over no failure.
func (c *canvas) bridge(series figure.Series, slot int, f frame) {
	if series.Sparse {
		return
	}
	series.Sparse = true
	for from, to := range series.Segments(func(i int) bool { return isPlaced(f.place(series.Points[i])) }) {
		if to > from+1 && !slices.ContainsFunc(series.Points[from:to], figure.Point.HasFailed) {
			c.line(pen{stroke: seriesInk(slot), width: 0.6}, f.place(series.Points[from]), f.place(series.Points[to]))
			c.hasBridges = true
		}
	}
}

func (c *canvas) join(series figure.Series, slot int, f frame, l *labeller) {
	with := linePen(slot)
	if series.Backdrop {
		with = frontierPen
	}
	var line []point
	last := -1
	for from, to := range series.Segments(func(i int) bool { return isPlaced(f.place(series.Points[i])) }) {
		start, end := f.place(series.Points[from]), f.place(series.Points[to])
		if from != last {
			if line != nil {
				c.line(with, line...)
			}
			line = []point{start}
		}
		line, last = append(line, end), to
		l.cross(start, end)
	}
	if line != nil {
		c.line(with, line...)
	}
}

func isCloud(series figure.Series) bool {
	return series.Backdrop || !series.InLegend() && len(series.Points) > cloudPoints
}

func (c *canvas) points(series figure.Series, slot int, f frame, l *labeller) {
	with := seriesInk(slot)
	if series.Backdrop {
		with = axisInk
	}
	dotted := map[point]bool{}
	for _, p := range series.Points {
		at := f.place(p)
		switch {
		case !isPlaced(at) || p.Shape == figure.Unmarked:
			continue
		case isCloud(series) || len(series.Points) > cloudPoints && p.Shape == figure.Lesser:
			if spot := (point{math.Round(at.x / 2), math.Round(at.y / 2)}); !dotted[spot] {
				dotted[spot] = true
				c.add(disc{pen{fill: with}, at, markerRadius / 2})
			}
			continue
		case p.Shape == figure.Lesser:
			c.add(disc{pen{fill: paperInk, stroke: with, width: 1.5}, at, markerRadius - 1})
		case p.Marks&figure.Fails != 0:
			c.spread(p, at.x, f, with)
			c.cross(at, with)
		default:
			c.spread(p, at.x, f, with)
			c.marker(slot, at)
		}
		l.take(around(at, markerRadius))
		switch p.Shape {
		case figure.LevelsOff:
			c.add(disc{signPen(with), at, 2.1 * markerRadius})
		case figure.StillRising:
			end := c.write(p.Shape.Sign(), pointText.in(with), point{at.x + markerRadius + 1, at.y})
			l.take(box{at.x, at.y - markerRadius, end - at.x, 2 * markerRadius})
		default:
		}
	}
}

func (c *canvas) spread(p figure.Point, x float64, f frame, with ink) {
	low, high := f.yOf(p.Low), f.yOf(p.High)
	if !p.HasSpread() || math.IsNaN(low+high) {
		return
	}
	whisker := pen{stroke: with, width: 1.2}
	c.line(whisker, point{x, low}, point{x, high})
	c.line(whisker, point{x - markerRadius, low}, point{x + markerRadius, low})
	c.line(whisker, point{x - markerRadius, high}, point{x + markerRadius, high})
}

// failures puts the sign of each failed point on the x axis. Those at one place stand side by side.
func (c *canvas) failures(p *figure.Plot, slots []int, f frame) {
	const radius, mostAbreast = 5, 5
	type failure struct {
		series int
		at     figure.Point
	}
	var places []float64
	failed := map[float64][]failure{}
	for s, series := range p.Series {
		for _, at := range series.Points {
			if x := f.xOf(at.X); at.HasFailed() && !math.IsNaN(x) {
				if failed[x] == nil {
					places = append(places, x)
				}
				failed[x] = append(failed[x], failure{s, at})
			}
		}
	}
	for _, x := range places {
		count := float64(len(failed[x]))
		pitch := (2*radius + 2) * min(1, mostAbreast/count)
		start := max(min(x-pitch*(count-1)/2, f.right()-pitch*(count-1)), f.x+radius)
		for i, one := range failed[x] {
			at := point{start + pitch*float64(i), f.bottom()}
			c.add(disc{pen{fill: paperInk}, at, radius})
			drawFailed(c, at, radius, seriesInk(slots[one.series]))
			c.add(tip{around(at, radius), describe(p, p.Series[one.series], one.at)})
		}
	}
}

// labelPoints writes beside each point its label, and those of its marks that have no shape of their own.
func (c *canvas) labelPoints(p *figure.Plot, slots []int, f frame, l *labeller) {
	tried := 0
	for s, series := range p.Series {
		for _, at := range series.Points {
			at.Marks &^= figure.Fails | figure.Doubtful
			if at.Label == "" && at.Marks == 0 || !isPlaced(f.place(at)) || tried == mostLabels {
				continue
			}
			tried++
			text := append(figure.Say(figure.Plain, at.Label), at.Marks.Signs()...)
			c.label(l, text, pointText.in(seriesInk(slots[s])), f.place(at))
		}
	}
}
