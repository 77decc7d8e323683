package picture

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
)

// fontFamily lists fonts that are about as wide as the one that the layout was measured in. Each text
// states its length too, so that no other font makes two of them overlap.
const fontFamily = "Helvetica, Arial, 'Liberation Sans', Go, sans-serif"

// SVG draws a card.
func SVG(card Card) string {
	c := &canvas{typesetter: &typesetter{}}
	height := math.Ceil(c.card(card))
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%.0f" `, cardWidth, height)
	background := rectangle{box{0, 0, cardWidth, height}, paperInk}
	writeBody(&out, card.Title, background.box, append([]shape{background}, c.shapes...))
	return out.String()
}

// Inline draws one figure for a page, with no background of its own, and with its series in the
// page's colours. The label is for those who cannot see it.
func Inline(f figure.Figure, label string, palette *figure.Palette) string {
	const margin = 4
	c := &canvas{typesetter: &typesetter{}, palette: palette}
	b := box{margin, margin, cardWidth - 2*cardMargin, 0}
	height := math.Ceil(c.draw(f, b))
	var out strings.Builder
	out.WriteString("<svg ")
	writeBody(&out, label, box{0, 0, b.w + 4*margin, height + 2*margin}, c.shapes)
	return out.String()
}

// escaped is safe between tags and within quotes, in XML and in HTML.
func escaped(text string) string {
	var out strings.Builder
	// Writing to a builder cannot fail.
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}

func number(value float64) string { return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64) }

// writeBody ends the opening tag, and writes the rest.
func writeBody(w *strings.Builder, label string, view box, shapes []shape) {
	fmt.Fprintf(w, `viewBox="0 0 %s %s" role="img" aria-label="%s" font-family="%s"`,
		number(view.w), number(view.h), escaped(model.Printable(label)), fontFamily)
	w.WriteString(` stroke-linecap="round" stroke-linejoin="round">` + "\n")
	for _, s := range shapes {
		writeShape(w, s)
		w.WriteByte('\n')
	}
	w.WriteString("</svg>\n")
}

func writeShape(w *strings.Builder, s shape) {
	switch s := s.(type) {
	case path:
		element := "polyline"
		if s.closed {
			element = "polygon"
		}
		var points []string
		for _, p := range s.points {
			points = append(points, number(p.x)+","+number(p.y))
		}
		fmt.Fprintf(w, `<%s points="%s" %s/>`, element, strings.Join(points, " "), s.attributes())
	case disc:
		fmt.Fprintf(w, `<circle cx="%s" cy="%s" r="%s" %s/>`,
			number(s.at.x), number(s.at.y), number(s.radius), s.attributes())
	case rectangle:
		fmt.Fprintf(w, `<rect %s %s/>`, s.attributes(), pen{fill: s.fill}.attributes())
	case words:
		weight := ""
		if s.bold {
			weight = ` font-weight="bold"`
		}
		fmt.Fprintf(w, `<text x="%s" y="%s" font-size="%s"%s`, number(s.at.x), number(s.at.y), number(s.size), weight)
		fmt.Fprintf(w, ` textLength="%s" lengthAdjust="spacingAndGlyphs" %s>%s</text>`,
			number(s.width), pen{fill: s.ink}.attributes(), escaped(s.text))
	case tip:
		fmt.Fprintf(w, `<rect %s class="tip" fill-opacity="0"><title>%s</title></rect>`,
			s.attributes(), escaped(s.text))
	}
}

func (b box) attributes() string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`,
		number(b.x), number(b.y), number(max(b.w, 0)), number(max(b.h, 0)))
}

// attributes gives the colours for light paper, and classes by which a page can change them.
func (p pen) attributes() string {
	fill, classes, stroke := "none", "", ""
	if p.fill != noInk {
		fill, classes = shades[p.fill].light, fmt.Sprintf("f%d ", p.fill)
	}
	if p.stroke != noInk {
		classes += fmt.Sprintf("s%d", p.stroke)
		stroke = fmt.Sprintf(` stroke="%s" stroke-width="%s"`, shades[p.stroke].light, number(p.width))
	}
	if p.dashed {
		on, off := p.dashes()
		stroke += fmt.Sprintf(` stroke-dasharray="%s %s"`, number(on), number(off))
	}
	return fmt.Sprintf(`class="%s" fill="%s"%s`, strings.TrimSpace(classes), fill, stroke)
}
