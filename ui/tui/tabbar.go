package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	longestTabName = 28
	// tabMargins is what a lone tab takes besides its name: its number, spaces, and both arrows.
	tabMargins   = 9
	builtInLabel = "built-in"
)

// tabBar shows as many tabs around the active one as fit.
func (m *Model) tabBar(s *screen) theme.Line {
	labels := m.tabLabels(s.width)
	if len(labels) == 0 {
		return theme.Text(theme.Selected, " sweepscope")
	}
	first, end := tabsAround(m.active, labels, s.width)
	var bar theme.Line
	if first > 0 {
		bar = theme.Text(theme.Accent, "‹")
	}
	for i := first; i < end; i++ {
		s.onClick(bar.Width(), 0, labels[i].Width(), func() tea.Cmd { return m.activate(i) })
		bar = append(bar, labels[i]...)
	}
	switch {
	case end < len(labels):
		return theme.Join(bar, theme.Text(theme.Accent, "›"))
	case m.hasTab() && m.tab().study.BuiltIn() && bar.Width()+len(" "+builtInLabel+" ") <= s.width:
		return theme.Spread(bar, theme.Text(theme.Dim, builtInLabel), s.width-1)
	}
	return bar
}

// tabLabels has a label for each tab, and then for each PATH that is still loading.
func (m *Model) tabLabels(width int) []theme.Line {
	var labels []theme.Line
	all := make([]string, len(m.tabs))
	for i, t := range m.tabs {
		all[i] = t.name
	}
	names := figure.NewNames(all, false)
	for i, t := range m.tabs {
		number := " " + strconv.Itoa(i+1) + " "
		kind := ""
		if t.kind != "" {
			kind = "(" + t.kind + ") "
		}
		room := min(longestTabName, width-tabMargins-len(kind))
		name := theme.Text(theme.Plain, names.Within(all[i], room)).Clip(room).String() + " "
		label := theme.Join(theme.Text(theme.Dim, number), theme.Text(theme.Plain, name), theme.Text(theme.Dim, kind))
		if i == m.active {
			label = theme.Text(theme.Cursor, number+name+kind)
		}
		labels = append(labels, label)
	}
	for _, p := range m.snapshot.Loading {
		name := theme.Text(theme.Dim, " "+p.Name).Squeeze(longestTabName)
		labels = append(labels, theme.Join(name, theme.Text(theme.Accent, " loading "+amount(p)+" ")))
	}
	return labels
}

// tabsAround widens the range of tabs to either side in turn, and keeps room for the arrows.
func tabsAround(active int, labels []theme.Line, width int) (first, end int) {
	fits := func(first, end int) bool {
		arrows := min(first+len(labels)-end, 2)
		return theme.Join(labels[first:end]...).Width()+2*arrows <= width
	}
	first, end = active, active+1
	for shown := 0; shown != end-first; {
		shown = end - first
		if first > 0 && fits(first-1, end) {
			first--
		}
		if end < len(labels) && fits(first, end+1) {
			end++
		}
	}
	return first, end
}
