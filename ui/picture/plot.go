package picture

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	markerRadius = 4
	// cloudPoints is the count from which a series is drawn as small dots, one to a place, with no tips.
	cloudPoints = 600
	// mostLabels is the most points of a plot for which room for a label is sought.
	mostLabels = 300
	// mostColumnWidth bounds an upright bar, and groupShare is how much of its room a group of them fills.
	mostColumnWidth = 64
	groupShare      = 0.8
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

// plot draws one plot in a box, with its series in the colours of some slots.
func (c *canvas) plot(p *figure.Plot, slots []int, b box) {
	f := c.axes(p, b)
	l := &labeller{bounds: box{f.x, f.y - markerRadius*3, f.w + labelGap, f.h + markerRadius*3}}
	if p.Style != figure.Markers {
		c.columns(p, slots, f, l)
		c.limits(l, p, f)
		return
	}
	for i, series := range p.Series {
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
		case series.Backdrop || len(series.Points) > cloudPoints && p.Place == figure.Nowhere ||
			len(series.Points) > cloudPoints && !series.InLegend():
			if spot := (point{math.Round(at.x / 2), math.Round(at.y / 2)}); !dotted[spot] {
				dotted[spot] = true
				c.add(disc{pen{fill: with}, at, markerRadius / 2})
			}
			continue
		case p.Shape == figure.Lesser:
			c.add(disc{pen{fill: paperInk, stroke: with, width: 1.5}, at, markerRadius - 1})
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
		start := max(min(x-pitch*(count-1)/2, f.right()-pitch*(count-1)), f.x)
		for i, one := range failed[x] {
			at := point{start + pitch*float64(i), f.bottom()}
			c.add(disc{pen{fill: paperInk}, at, radius})
			drawFailed(c, at, radius, seriesInk(slots[one.series]))
			c.add(tip{around(at, radius), describe(p, p.Series[one.series], one.at)})
		}
	}
}

// labelPoints writes the labels first, and then the marks of the points that have no label.
func (c *canvas) labelPoints(p *figure.Plot, slots []int, f frame, l *labeller) {
	tried := 0
	for s, series := range p.Series {
		for _, at := range series.Points {
			if at.Label == "" && at.Marks == 0 || !isPlaced(f.place(at)) || tried == mostLabels {
				continue
			}
			tried++
			text := append(figure.Say(figure.Plain, at.Label), at.Marks.Signs()...)
			c.label(l, text, pointText.in(seriesInk(slots[s])), f.place(at))
		}
	}
}

// tips come last, so that nothing lies between them and the pointer. Points that coincide share one.
func (c *canvas) tips(p *figure.Plot, f frame) {
	var places []point
	texts := map[point][]string{}
	for _, series := range p.Series {
		if series.Backdrop || len(series.Points) > cloudPoints && !series.InLegend() {
			continue
		}
		for _, one := range series.Points {
			at := f.place(one)
			if !isPlaced(at) || one.Shape == figure.Unmarked || len(places) == mostObstacles {
				continue
			}
			near := slices.IndexFunc(places, func(other point) bool { return around(other, markerRadius).holds(around(at, 0)) })
			if near < 0 {
				near, places = len(places), append(places, at)
			}
			if all := texts[places[near]]; len(all) < figure.SeriesPerPicture {
				texts[places[near]] = append(all, describe(p, series, one))
			}
		}
	}
	for _, at := range places {
		c.add(tip{around(at, 1.5*markerRadius), strings.Join(texts[at], "\n\n")})
	}
}

// describe words a point: its series, its values and its marks, a line each.
func describe(p *figure.Plot, series figure.Series, at figure.Point) string {
	value := p.Y.Title + ": " + unit.Number(at.Y)
	if at.HasSpread() {
		value += " (repeats from " + unit.Number(at.Low) + " to " + unit.Number(at.High) + ")"
	}
	lines := []string{series.Label, p.Title, at.About}
	if p.X.Title != "" {
		lines = append(lines, p.X.Title+": "+p.X.Label(at.X))
	}
	if !at.HasFailed() {
		lines = append(lines, value)
	}
	return tipText(at.Marks, lines...)
}

func tipText(marks figure.Marks, lines ...string) string {
	for _, meaning := range marks.Explained() {
		lines = append(lines, meaning.String())
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	for i, line := range lines {
		lines[i] = model.Printable(line)
	}
	return strings.Join(lines, "\n")
}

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
