package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// twoColumnHelp is the width from which the help has two columns, with leftHelpSections in the first.
	twoColumnHelp    = 120
	leftHelpSections = 3
	// helpMargins is what a line of help takes besides its key and its words.
	helpMargins = 4
)

type helpSection struct {
	title   string
	entries []key.Help
}

var filterExamples = helpSection{"Filters", []key.Help{
	{Key: "qwen 120k", Desc: "each word is part of some dimension's value"},
	{Key: "model=qwen* c=4..16", Desc: "wildcards, ranges, and lists such as c=1,4,8"},
	{Key: "ttft.p95<5s", Desc: "times need a unit"},
	{Key: "not (a or b~'^x')", Desc: "logic, and regular expressions"},
}}

func (m *Model) helpSections() []helpSection {
	sections := []helpSection{needsSection()}
	// What people look for first is how to reach the other views.
	for _, group := range slices.Concat(m.groups[1:], m.groups[:1]) {
		section := helpSection{title: group.title}
		for _, a := range group.actions {
			section.entries = append(section.entries, a.Help())
		}
		sections = append(sections, section)
	}
	return append(sections, filterExamples)
}

func (m *Model) showHelp() tea.Cmd {
	sections := m.helpSections()
	return m.push(&panel{title: "help", compose: func(width int) []string {
		if width < twoColumnHelp {
			return strings.Split(m.helpColumn(sections, width), "\n")
		}
		left := m.helpColumn(sections[:leftHelpSections], width/2)
		right := m.helpColumn(sections[leftHelpSections:], width/2)
		both := lipgloss.JoinHorizontal(lipgloss.Top, lipgloss.PlaceHorizontal(width/2, lipgloss.Left, left), right)
		return strings.Split(both, "\n")
	}})
}

func (m *Model) helpColumn(sections []helpSection, width int) string {
	full := m.keyHelp.Model
	full.SetWidth(0)
	var parts []string
	for _, section := range sections {
		title := m.Theme.Paint(theme.Text(theme.Selected, " "+section.title))
		bindings := m.keyHelp.bindings(wrapEntries(section.entries, min(width-1, readingWidth)))
		parts = append(parts, title+"\n"+full.FullHelpView([][]key.Binding{bindings}))
	}
	return lipgloss.NewStyle().MaxWidth(width).Render(strings.Join(parts, "\n\n"))
}

// wrapEntries continues a long description in entries with no key, since Bubbles gives each one line.
func wrapEntries(entries []key.Help, width int) []key.Help {
	keyWidth := 0
	for _, entry := range entries {
		keyWidth = max(keyWidth, theme.Width(entry.Key))
	}
	var wrapped []key.Help
	for _, entry := range entries {
		for _, line := range theme.Wrap(theme.Plain, entry.Desc, width-keyWidth-helpMargins) {
			wrapped = append(wrapped, key.Help{Key: entry.Key, Desc: line.String()})
			entry.Key = ""
		}
	}
	return wrapped
}
