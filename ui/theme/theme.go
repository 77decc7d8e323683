// Package theme owns how text looks: colour roles, glyph sets, and lines of styled spans.
package theme

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/model/figure"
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
	firstRaised  = firstSeries + SeriesCount
	firstReceded = firstRaised + SeriesCount
	firstHeat    = firstReceded + SeriesCount
	firstBorder  = firstHeat + HeatCount
	roleCount    = firstBorder + (HeatCount+1)*(HeatCount+1)
)

// The numbers of series colours and of steps in a heat map.
const (
	SeriesCount = figure.SeriesPerPlot
	HeatCount   = 7
)

// Series gives the role of a series' slot.
func Series(slot int) Role { return firstSeries + Role(slot%SeriesCount) }

// Raised gives the role in which a series' role stands out from the others. Any other stays as it is.
func (r Role) Raised() Role { return r.movedTo(firstRaised) }

// Receded gives the role in which a series' role stands back. Any other stays as it is.
func (r Role) Receded() Role { return r.movedTo(firstReceded) }

func (r Role) movedTo(first Role) Role {
	if r < firstSeries || r >= firstRaised {
		return r
	}
	return first + r - firstSeries
}

// Heat gives the role of a step of a heat map, from 0 for the least.
func Heat(step int) Role { return firstHeat + Role(step) }

// HeatBorder gives a cell whose upper half has the fill of one role, and its lower half that of another.
// Any role but a step of a heat map has none.
func HeatBorder(above, below Role) (Role, string) {
	side := func(r Role) Role {
		if r < firstHeat || r >= firstBorder {
			return HeatCount
		}
		return r - firstHeat
	}
	upper, lower := side(above), side(below)
	role := firstBorder + upper*(HeatCount+1) + lower
	switch {
	case upper == HeatCount && lower == HeatCount:
		return Plain, " "
	case lower == HeatCount:
		return role, "▀"
	}
	return role, "▄"
}

var toneRoles = [...]Role{
	figure.Plain:    Plain,
	figure.Dim:      Dim,
	figure.Strong:   Strong,
	figure.Accent:   Accent,
	figure.Contrast: Series(1),
	figure.Good:     Good,
	figure.Bad:      Bad,
	figure.Warn:     Warn,
}

// RoleOf gives the role in which a figure's tone is drawn.
func RoleOf(tone figure.Tone) Role { return toneRoles[tone] }

// Theme paints lines for one terminal.
type Theme struct {
	Glyphs Glyphs
	// Colour is false where series and heat must be told apart by glyph alone.
	Colour bool
	styles [roleCount]lipgloss.Style
	// starts holds each style's escape sequence, worked out once.
	starts [roleCount]string
}

// shade is a colour for 16-colour and for richer terminals. The richer ones are mid-tones that
// read on light and on dark, so the terminal is never asked for its background.
type shade struct{ basic, rich string }

// seriesShades follow the Okabe-Ito hues, which stay apart under colour blindness.
var seriesShades = [SeriesCount]shade{
	{"4", "32"}, {"3", "172"}, {"6", "36"}, {"5", "169"}, {"12", "99"},
	{"3", "100"}, {"6", "38"}, {"5", "131"}, {"4", "67"}, {"13", "139"},
}

// recededShades are greyer forms of the series' shades. Few terminals draw faint colours well.
var recededShades = [SeriesCount]string{"67", "137", "66", "132", "103", "101", "73", "95", "60", "96"}

// heatShades follow viridis, which grows lighter at every step, so the later ones take black text.
var heatShades = [HeatCount]struct{ fill, text string }{
	{"54", "231"}, {"60", "231"}, {"30", "231"}, {"36", "16"}, {"71", "16"}, {"149", "16"}, {"226", "16"},
}

func (s shade) style(profile colorprofile.Profile) lipgloss.Style {
	switch profile {
	case colorprofile.ASCII:
		return lipgloss.NewStyle()
	case colorprofile.ANSI:
		return lipgloss.NewStyle().Foreground(lipgloss.Color(s.basic))
	default:
		return lipgloss.NewStyle().Foreground(lipgloss.Color(s.rich))
	}
}

// New makes the theme for a terminal's colour profile.
func New(profile colorprofile.Profile, glyphs Glyphs) *Theme {
	t := &Theme{Glyphs: glyphs, Colour: profile >= colorprofile.ANSI256}
	if profile <= colorprofile.NoTTY {
		return t
	}
	plain := lipgloss.NewStyle()
	accent := shade{"6", "32"}.style(profile)
	t.styles = [roleCount]lipgloss.Style{
		// Bright black is the background itself in some 16-colour palettes.
		Dim:      plain.Faint(true),
		Strong:   plain.Bold(true),
		Accent:   accent,
		Selected: accent.Bold(true),
		Cursor:   accent.Bold(true).Reverse(true),
		Good:     shade{"2", "35"}.style(profile),
		Bad:      shade{"1", "167"}.style(profile),
		Warn:     shade{"3", "172"}.style(profile),
	}
	for slot, s := range seriesShades {
		t.styles[Series(slot)] = s.style(profile)
		t.styles[Series(slot).Raised()] = s.style(profile).Bold(true)
		t.styles[Series(slot).Receded()] = s.style(profile).Faint(true)
		if t.Colour {
			t.styles[Series(slot).Receded()] = plain.Foreground(lipgloss.Color(recededShades[slot]))
		}
	}
	if t.Colour {
		t.styles[Dim] = plain.Foreground(lipgloss.Color("244"))
		for step, s := range heatShades {
			t.styles[Heat(step)] = plain.Background(lipgloss.Color(s.fill)).Foreground(lipgloss.Color(s.text))
			t.styleBorders(Heat(step), plain.Foreground(lipgloss.Color(s.fill)))
		}
	}
	for role, style := range t.styles {
		t.starts[role], _, _ = strings.Cut(style.Render("|"), "|")
	}
	return t
}

// styleBorders sets the styles of the borders whose glyph is in the fill of one step.
func (t *Theme) styleBorders(step Role, ink lipgloss.Style) {
	top, _ := HeatBorder(Plain, step)
	bottom, _ := HeatBorder(step, Plain)
	t.styles[top], t.styles[bottom] = ink, ink
	for above, s := range heatShades {
		between, _ := HeatBorder(Heat(above), step)
		t.styles[between] = ink.Background(lipgloss.Color(s.fill))
	}
}

// Style gives a role's style, for Lip Gloss and Bubbles. What it renders must have been through
// Text and Glyphs.Apply.
func (t *Theme) Style(role Role) lipgloss.Style { return t.styles[role] }

// Border gives the frame of a box.
func (t *Theme) Border() lipgloss.Border {
	if t.Glyphs.Unicode() {
		return lipgloss.RoundedBorder()
	}
	return lipgloss.ASCIIBorder()
}

// Paint joins lines into text for the terminal, with one escape sequence for each run of a style.
func (t *Theme) Paint(lines ...Line) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		t.paintLine(&out, line)
	}
	return out.String()
}

func (t *Theme) paintLine(out *strings.Builder, line Line) {
	current := ""
	for _, span := range line.trimmed() {
		start := t.starts[span.Role]
		if start != current && span.Text != "" {
			if current != "" {
				out.WriteString(ansi.ResetStyle)
			}
			out.WriteString(start)
			current = start
		}
		out.WriteString(t.Glyphs.Apply(span.Text))
	}
	if current != "" {
		out.WriteString(ansi.ResetStyle)
	}
}
