package picture

import (
	"io"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
)

// density is the pixels of a PNG to each of a page's, so that it stays sharp on a slide.
const density = 2

// PNG draws a card. If the font lacks some of its characters, the note says what became of them.
func PNG(w io.Writer, card Card) (note string, err error) {
	c := &canvas{typesetter: &typesetter{spellsOut: true}}
	height := math.Ceil(c.card(card))
	r := raster{Context: gg.NewContext(density*cardWidth, density*int(height)), faces: map[style]font.Face{}}
	r.SetHexColor(shades[paperInk].light)
	r.Clear()
	for _, s := range c.shapes {
		if err := r.shape(s); err != nil {
			return "", err
		}
	}
	return c.lackNote(), r.EncodePNG(w)
}

// raster scales every length itself, since a scaled context would enlarge text after drawing it.
type raster struct {
	*gg.Context
	faces map[style]font.Face
}

func (r raster) shape(s shape) error {
	switch s := s.(type) {
	case path:
		for _, p := range s.points {
			r.LineTo(density*p.x, density*p.y)
		}
		if s.closed {
			r.ClosePath()
		}
		r.paint(s.pen)
	case disc:
		r.DrawCircle(density*s.at.x, density*s.at.y, density*s.radius)
		r.paint(s.pen)
	case rectangle:
		r.DrawRectangle(density*s.x, density*s.y, density*max(s.w, 0), density*max(s.h, 0))
		r.paint(pen{fill: s.fill})
	case words:
		return r.write(s)
	}
	return nil
}

func (r raster) paint(p pen) {
	if p.fill != noInk {
		r.SetHexColor(shades[p.fill].light)
		r.FillPreserve()
	}
	if p.stroke != noInk {
		r.SetHexColor(shades[p.stroke].light)
		r.SetLineWidth(density * p.width)
		r.SetDash()
		if p.dashed {
			on, off := p.dashes()
			r.SetDash(density*on, density*off)
		}
		r.StrokePreserve()
	}
	r.ClearPath()
}

func (r raster) write(w words) (err error) {
	// At this resolution, a font's points are pixels.
	const dotsPerInch = 72
	key := w.in(noInk)
	if r.faces[key] == nil {
		r.faces[key], err = opentype.NewFace(w.font(), &opentype.FaceOptions{Size: density * w.size, DPI: dotsPerInch})
		if err != nil {
			return err
		}
	}
	r.SetFontFace(r.faces[key])
	r.SetHexColor(shades[w.ink].light)
	r.DrawString(w.text, density*w.at.x, density*w.at.y)
	return nil
}
