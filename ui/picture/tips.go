package picture

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/unit"
)

// tips come last, so that nothing lies between them and the pointer. Points that coincide share one.
func (c *canvas) tips(p *figure.Plot, f frame) {
	var places []point
	texts := map[point][]string{}
	for _, series := range p.Series {
		if isCloud(series) {
			continue
		}
		for _, one := range series.Points {
			at := f.place(one)
			if !isPlaced(at) || one.Shape == figure.Unmarked || len(places) == mostObstacles {
				continue
			}
			isNear := func(other point) bool { return around(other, markerRadius).holds(around(at, 0)) }
			near := slices.IndexFunc(places, isNear)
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
