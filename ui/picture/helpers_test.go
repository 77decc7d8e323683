package picture_test

import (
	"encoding/xml"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/picture"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// near allows for the rounding of coordinates.
func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 0.05) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// element is any one of an SVG, with the attributes that it has.
type element struct {
	XMLName xml.Name
	X       float64 `xml:"x,attr"`
	Y       float64 `xml:"y,attr"`
	CX      float64 `xml:"cx,attr"`
	CY      float64 `xml:"cy,attr"`
	Width   float64 `xml:"width,attr"`
	Height  float64 `xml:"height,attr"`
	Size    float64 `xml:"font-size,attr"`
	Length  float64 `xml:"textLength,attr"`
	Fill    string  `xml:"fill,attr"`
	Stroke  string  `xml:"stroke,attr"`
	Dashes  string  `xml:"stroke-dasharray,attr"`
	Points  string  `xml:"points,attr"`
	Text    string  `xml:",chardata"`
	Title   string  `xml:"title"`
}

// middle is that of a text's line, in which the letters stand a little low.
func (e element) middle() (x, y float64) { return e.X + e.Length/2, e.Y - 0.35*e.Size }

type drawing struct {
	Width    float64   `xml:"width,attr"`
	Height   float64   `xml:"height,attr"`
	Elements []element `xml:",any"`
}

func parse(t *testing.T, card picture.Card) (d drawing) {
	t.Helper()
	svg := picture.SVG(card)
	if err := xml.Unmarshal([]byte(svg), &d); err != nil || strings.Contains(svg, "NaN") {
		t.Fatalf("%v:\n%s", err, svg)
	}
	return d
}

func cardOf(f figure.Figure) picture.Card {
	return picture.Card{Title: "finding", Figures: figure.Stacked(f), Source: "source"}
}

func (d drawing) all(name string, keep func(element) bool) []element {
	isOther := func(e element) bool { return e.XMLName.Local != name || !keep(e) }
	return slices.DeleteFunc(slices.Clone(d.Elements), isOther)
}

// text finds the first with some words.
func (d drawing) text(t *testing.T, words string) element {
	t.Helper()
	found := d.all("text", func(e element) bool { return e.Text == words })
	if len(found) == 0 {
		t.Fatalf("no text says %q", words)
	}
	return found[0]
}

func (d drawing) words() string {
	var texts []string
	for _, e := range d.all("text", func(element) bool { return true }) {
		texts = append(texts, e.Text)
	}
	return strings.Join(texts, " ")
}

// firstColour is that of the first series.
const firstColour = "#0072b2"

func inFirstColour(e element) bool { return e.Fill == firstColour }
