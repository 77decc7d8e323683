// Package theme owns how text looks: colour roles, glyph sets, and lines of styled spans.
package theme

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// Role is what a piece of text is for; the theme gives it a style.
type Role uint8

// The roles. Good and Bad always come with a sign or a glyph.
const (
	Plain Role = iota
	Dim
	Strong
	Accent
	Selected
	Cursor
	Good
	Bad
	Warn
	firstSeries
	firstHeat = firstSeries + SeriesCount
	roleCount = firstHeat + HeatCount
)

// The numbers of series colours and of steps in a heat map.
const (
	SeriesCount = 10
	HeatCount   = 7
)

// Series gives the role of a series' slot.
func Series(slot int) Role { return firstSeries + Role(slot%SeriesCount) }

// Heat gives the role of a step of a heat map, from 0 for the least.
func Heat(step int) Role { return firstHeat + Role(step) }

// Theme paints lines for one terminal.
type Theme struct {
	Glyphs Glyphs
	// Colour is false where series and heat must be told apart by glyph alone.
	Colour bool
	// starts holds each role's escape sequence, worked out once.
	starts [roleCount]string
}

// shade is a colour for 16-colour and for richer terminals. The richer ones are mid-tones that
// read on light and on dark, so the terminal is never asked for its background.
type shade struct{ basic, rich string }

// seriesShades follow the Okabe-Ito hues, which stay apart under colour blindness.
var seriesShades = [SeriesCount]shade{
	{"4", "32"}, {"3", "172"}, {"6", "36"}, {"5", "169"}, {"12", "99"}, {"3", "100"}, {"6", "38"}, {"5", "131"}, {"4", "67"}, {"13", "139"},
}

// heatShades follow viridis, which grows lighter at every step.
var heatShades = [HeatCount]string{"54", "60", "30", "36", "71", "149", "226"}

// New makes the theme for a terminal's colour profile.
func New(profile colorprofile.Profile, glyphs Glyphs) *Theme {
	t := &Theme{Glyphs: glyphs, Colour: profile >= colorprofile.ANSI256}
	if profile <= colorprofile.NoTTY {
		return t
	}
	plain := lipgloss.NewStyle()
	ink := func(s shade) lipgloss.Style {
		switch profile {
		case colorprofile.ASCII:
			return plain
		case colorprofile.ANSI:
			return plain.Foreground(lipgloss.Color(s.basic))
		default:
			return plain.Foreground(lipgloss.Color(s.rich))
		}
	}
	accent := ink(shade{"6", "32"})
	styles := map[Role]lipgloss.Style{
		Dim: ink(shade{"8", "244"}), Strong: plain.Bold(true), Accent: accent, Selected: accent.Bold(true),
		Cursor: accent.Bold(true).Reverse(true), Good: ink(shade{"2", "35"}), Bad: ink(shade{"1", "167"}), Warn: ink(shade{"3", "172"}),
	}
	if !t.Colour {
		// Bright black is the background itself in some 16-colour palettes.
		styles[Dim] = plain.Faint(true)
	}
	for slot, s := range seriesShades {
		styles[Series(slot)] = ink(s)
	}
	for step := 0; t.Colour && step < HeatCount; step++ {
		text := map[bool]string{true: "16", false: "231"}[step > 2]
		styles[Heat(step)] = plain.Background(lipgloss.Color(heatShades[step])).Foreground(lipgloss.Color(text))
	}
	for role, style := range styles {
		t.starts[role], _, _ = strings.Cut(style.Render("|"), "|")
	}
	return t
}

// Paint joins lines into text for the terminal, with one escape sequence for each run of a style.
func (t *Theme) Paint(lines ...Line) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		current := ""
		for _, span := range line.trimmed() {
			if start := t.starts[span.Role]; start != current && span.Text != "" {
				if current != "" {
					out.WriteString("\x1b[m")
				}
				out.WriteString(start)
				current = start
			}
			out.WriteString(t.Glyphs.Apply(span.Text))
		}
		if current != "" {
			out.WriteString("\x1b[m")
		}
	}
	return out.String()
}
