package picture

import (
	"fmt"
	"strings"

	"github.com/sweepscope/sweepscope/model/figure"
)

// ink is what a colour is for. The zero ink draws nothing.
type ink uint8

const (
	noInk ink = iota
	paperInk
	textInk
	dimInk
	axisInk
	gridInk
	goodInk
	badInk
	warnInk
	haloInk
	// lightInk and darkInk stand on the shades of a heat map, which no theme changes.
	lightInk
	darkInk
	firstSeriesInk
	firstHeatInk = firstSeriesInk + seriesColours
	inkCount     = firstHeatInk + heatSteps
)

const (
	seriesColours = 10
	heatSteps     = 9
	// darkHeatSteps are the first ones, which take light text.
	darkHeatSteps = 5
)

// shade is a colour on light paper, and on dark.
type shade struct{ light, dark string }

// The series follow the Okabe-Ito hues, in the terminal's order, and the heat follows viridis.
var shades = [inkCount]shade{
	paperInk: {"#ffffff", "#16191d"},
	textInk:  {"#1b2026", "#e6e9ed"},
	dimInk:   {"#5a6470", "#9ba5b1"},
	axisInk:  {"#98a1ac", "#66707c"},
	gridInk:  {"#e5e8ec", "#2b3037"},
	goodInk:  {"#12804a", "#4cc38a"},
	badInk:   {"#c9302c", "#f2766f"},
	warnInk:  {"#a86400", "#e8a33d"},
	haloInk:  {"#ffe3ae", "#574418"},
	lightInk: {light: "#ffffff"},
	darkInk:  {light: "#111111"},

	firstSeriesInk: {"#0072b2", "#4aa8e8"}, {"#e08600", "#f0a640"}, {"#009e73", "#35c79e"}, {"#cc5fa0", "#e389bf"},
	{"#7556d1", "#a48cf0"}, {"#858500", "#bdbd3c"}, {"#2bb0dd", "#7fd6f2"}, {"#a8443a", "#d9847b"},
	{"#566b7f", "#9db0c2"}, {"#8c6242", "#c39d7d"},

	firstHeatInk: {light: "#440154"}, {light: "#472d7b"}, {light: "#3b528b"}, {light: "#2c728e"}, {light: "#1f8a86"},
	{light: "#28ae80"}, {light: "#5ec962"}, {light: "#addc30"}, {light: "#fde725"},
}

func seriesInk(slot int) ink { return firstSeriesInk + ink(slot%seriesColours) }

func inkOf(tone figure.Tone) ink {
	return [...]ink{
		figure.Plain: textInk, figure.Dim: dimInk, figure.Strong: textInk, figure.Accent: seriesInk(0),
		figure.Contrast: seriesInk(1), figure.Good: goodInk, figure.Bad: badInk, figure.Warn: warnInk,
	}[tone]
}

// DarkStyle is the CSS that turns the pictures in a page to the colours for dark paper.
func DarkStyle() string {
	var css strings.Builder
	for i, s := range shades {
		if s.dark != "" {
			fmt.Fprintf(&css, ".f%[1]d{fill:%[2]s}.s%[1]d{stroke:%[2]s}", i, s.dark)
		}
	}
	return css.String()
}
