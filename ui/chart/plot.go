package chart

import (
	"math"
	"sync"

	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	longestPointLabel = 24
	// A braille character is this many dots wide and tall.
	dotsAcross = 2
	dotsDown   = 4
	// mostRecededLabels is the count of labels in a plot up to which those of receded series stay.
	mostRecededLabels = 24
)

// dotNumbers gives the number of each dot of a braille character, by column and row.
var dotNumbers = [dotsAcross][dotsDown]int{{0, 1, 2, 6}, {3, 4, 5, 7}}

// standing is how far forward a series is drawn.
type standing uint8

const (
	level standing = iota
	receded
	raised
)

func (s standing) role(series Series) theme.Role {
	switch s {
	case receded:
		return series.Role.Receded()
	case raised:
		return series.Role.Raised()
	}
	return series.Role
}

// plotter draws the series of one plot, with any of them selected.
type plotter struct {
	glyphs theme.Glyphs
	all    []Series
	empty  *area
	// behind has every series as it stands behind a selected one.
	behind func() *area
}

// Plot draws series as markers, joined by lines where they ask for it. Later series lie on top, and
// the selected one on top of all. The rest then recede, unless they are pinned.
func Plot(glyphs theme.Glyphs, x, y figure.Axis, all []Series, width, height int) *Drawing {
	a := newArea(x, y, width, height)
	for _, series := range all {
		a.spots = append(a.spots, a.locate(series.Points))
	}
	p := &plotter{glyphs: glyphs, all: all, empty: a}
	p.behind = sync.OnceValue(func() *area { return p.drawAll(standingBehind) })
	return a.drawing(p.draw)
}

func standingLevel(Series) standing { return level }

func standingBehind(series Series) standing {
	if series.Pinned || !series.InLegend() {
		return level
	}
	return receded
}

func (p *plotter) drawAll(standingOf func(Series) standing) *area {
	a := p.empty.clone()
	for s, series := range p.all {
		a.drawLine(p.glyphs, series, a.spots[s], standingOf(series))
	}
	// No crowd of lines hides a limit.
	a.drawLimits()
	for s, series := range p.all {
		a.drawMarkers(series, a.spots[s], level)
	}
	return a
}

func (p *plotter) draw(selected int) []theme.Line {
	var a *area
	standingOf := standingLevel
	if selected < 0 || selected >= len(p.all) {
		a = p.drawAll(standingOf)
	} else {
		a, standingOf = p.behind().clone(), standingBehind
		series, spots := p.all[selected], a.spots[selected]
		a.drawLine(p.glyphs, series, spots, raised)
		a.drawMarkers(series, spots, raised)
		a.labelPoints(series, spots, raised)
	}
	a.labelLimits()
	isCrowded := p.countLabels() > mostRecededLabels
	for s, series := range p.all {
		if s != selected && (!isCrowded || standingOf(series) != receded) {
			a.labelPoints(series, a.spots[s], standingOf(series))
		}
	}
	return a.framed()
}

func (p *plotter) countLabels() (count int) {
	for _, series := range p.all {
		for i := 0; series.InLegend() && i < len(series.Points); i++ {
			if series.Points[i].Label != "" || series.Points[i].Marks != 0 {
				count++
			}
		}
	}
	return count
}

// locate gives a failed point the row of the x axis.
func (a *area) locate(points []figure.Point) []Spot {
	spots := make([]Spot, len(points))
	for i, p := range points {
		spots[i] = Spot{a.column(p.X), a.row(p.Y)}
		if p.HasFailed() {
			spots[i].Y = a.height
		}
		if spots[i].Y < 0 {
			spots[i].X = -1
		}
	}
	return spots
}

func (a *area) drawMarkers(series Series, spots []Spot, s standing) {
	usual := series.marker()
	for i, p := range series.Points {
		marker := cell{glyph: usual, role: s.role(series), solid: !series.Backdrop}
		switch {
		case p.HasFailed():
			a.markFailed(spots[i].X, marker.role)
			continue
		case p.Shape == figure.Unmarked:
			continue
		case p.Shape != figure.Usual:
			marker.glyph = []rune(p.Shape.Sign())[0]
		}
		// A lesser point never hides one that counts.
		if p.Shape != figure.Lesser || !a.holdsMarker(spots[i]) {
			a.set(spots[i].X, spots[i].Y, marker)
		}
	}
}

func (a *area) holdsMarker(spot Spot) bool {
	c := a.at(spot.X, spot.Y)
	return c != nil && c.solid && string(c.glyph) != figure.Lesser.Sign()
}

// labelOf gives a point's label in its series' colour or, if it has only marks, those in their own.
func labelOf(p figure.Point, series Series) (string, theme.Role) {
	signs := p.Marks.Signs()
	switch {
	case p.HasFailed():
	case p.Label != "":
		return theme.Text(theme.Plain, p.Label).Squeeze(longestPointLabel).String() + signs.String(), series.Role
	case len(signs) > 0:
		return signs.String(), theme.RoleOf(signs[0].Tone)
	}
	return "", theme.Plain
}

func (a *area) labelPoints(series Series, spots []Spot, s standing) {
	series.Role = s.role(series)
	for i, p := range series.Points {
		if s == receded {
			p.Marks &^= figure.Fails
		}
		label, role := labelOf(p, series)
		if label == "" || spots[i].X < 0 {
			continue
		}
		x, y := spots[i].X, spots[i].Y
		right := x + min(2, theme.Width(label))
		left := x - 1 - theme.Width(label)
		a.write(label, role, Spot{right, y}, Spot{x, y - 1}, Spot{left, y}, Spot{left + 2, y - 1}, Spot{x, y + 1})
	}
}

// drawLine draws the line of a series, in braille dots or else in whole cells, and the spread of its
// repeats. A line that recedes has only every other dot.
func (a *area) drawLine(glyphs theme.Glyphs, series Series, spots []Spot, s standing) {
	role, stride := s.role(series), 1
	if s == receded || series.Backdrop {
		stride = 2
	}
	patterns := map[Spot]runes.PatternDots{}
	for from, to := range series.Segments(func(i int) bool { return spots[i].X >= 0 && spots[i].Y < a.height }) {
		if glyphs != theme.Braille {
			path := graph.GetLinePoints(canvas.Point(spots[from]), canvas.Point(spots[to]))
			for i := 0; i < len(path); i += stride {
				a.set(path[i].X, path[i].Y, cell{glyph: lineGlyph(glyphs), role: role})
			}
			continue
		}
		path := graph.GetLinePoints(a.dot(series.Points[from]), a.dot(series.Points[to]))
		for i := 0; i < len(path); i += stride {
			at := Spot{path[i].X / dotsAcross, path[i].Y / dotsDown}
			pattern := patterns[at]
			pattern[dotNumbers[path[i].X%dotsAcross][path[i].Y%dotsDown]] = true
			patterns[at] = pattern
		}
	}
	for at, pattern := range patterns {
		a.set(at.X, at.Y, cell{glyph: runes.BraillePatternFromPatternDots(pattern), role: role})
	}
	a.drawSpreads(series, spots, role)
}

func (a *area) drawSpreads(series Series, spots []Spot, role theme.Role) {
	whisker := cell{glyph: []rune(figure.SpreadSign)[0], role: role}
	for i, p := range series.Points {
		if p.HasSpread() && spots[i].X >= 0 {
			for y := max(a.row(p.High), 0); y <= a.row(p.Low); y++ {
				a.set(spots[i].X, y, whisker)
			}
		}
	}
}

func lineGlyph(glyphs theme.Glyphs) rune {
	if glyphs.Unicode() {
		return '·'
	}
	return '.'
}

// dot finds a point among the braille dots. The ends of a scale lie in the middle of their cells.
func (a *area) dot(p figure.Point) canvas.Point {
	// These are just short of the middle, so that a tie rounds the same way at both ends.
	const middleAcross, middleDown = 0.49, 1.49
	return canvas.Point{
		X: int(math.Round(a.x.Fraction(p.X)*float64(dotsAcross*(a.width-1)) + middleAcross)),
		Y: int(math.Round((1-a.y.Fraction(p.Y))*float64(dotsDown*(a.height-1)) + middleDown)),
	}
}
