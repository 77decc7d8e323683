package picture

// signWidth is that of a sign in a line of text, in the text's size.
const signWidth = 0.95

// haloSign is how a plot marks a doubtful point. A sign beside it would be lost in a crowd.
const haloSign = '◍'

// sign draws a sign around a point.
type sign func(c *canvas, at point, radius float64, with ink)

// signs are drawn as shapes, since few fonts have them all.
var signs = map[rune]sign{
	'★': func(c *canvas, at point, r float64, with ink) { c.polygon(pen{fill: with}, at, 10, 0, 1.2*r, 0.5*r) },
	'◂': func(c *canvas, at point, r float64, with ink) { c.polygon(pen{fill: with}, at, 3, 0.75, 0.8*r) },
	'✓': strokes([]point{{-0.85, 0.1}, {-0.3, 0.75}, {0.9, -0.8}}),
	'✗': strokes([]point{{-0.7, -0.7}, {0.7, 0.7}}, []point{{-0.7, 0.7}, {0.7, -0.7}}),
	'│': strokes([]point{{0, -1.2}, {0, 1.2}}, []point{{-0.5, -1.2}, {0.5, -1.2}}, []point{{-0.5, 1.2}, {0.5, 1.2}}),
	'┄': func(c *canvas, at point, r float64, _ ink) {
		c.line(frontierPen, point{at.x - r/2, at.y}, point{at.x + r/2, at.y})
	},
	'⊘': drawFailed,
	haloSign: func(c *canvas, at point, r float64, with ink) {
		c.add(disc{pen{fill: haloInk}, at, 1.5 * r}, disc{pen{fill: with}, at, 0.6 * r})
	},
	'◦': func(c *canvas, at point, r float64, with ink) { c.add(disc{signPen(with), at, 0.6 * r}) },
	'◎': func(c *canvas, at point, r float64, with ink) {
		c.add(disc{signPen(with), at, 1.1 * r}, disc{pen{fill: with}, at, 0.5 * r})
	},
}

func signPen(with ink) pen { return pen{stroke: with, width: 1.5} }

// strokes makes a sign of lines, which are given for a radius of one.
func strokes(lines ...[]point) sign {
	return func(c *canvas, at point, radius float64, with ink) {
		for _, line := range lines {
			var points []point
			for _, p := range line {
				points = append(points, point{at.x + p.x*radius, at.y + p.y*radius})
			}
			c.line(signPen(with), points...)
		}
	}
}

func drawFailed(c *canvas, at point, radius float64, with ink) {
	c.add(disc{signPen(with), at, radius})
	strokes([]point{{-0.7, 0.7}, {0.7, -0.7}})(c, at, radius, with)
}
