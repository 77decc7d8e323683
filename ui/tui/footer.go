package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// hint is a key and what it does.
type hint struct{ key, label string }

func (h hint) line() theme.Line {
	return theme.Join(theme.Text(theme.Accent, " "+h.key), theme.Text(theme.Dim, " "+h.label+" "))
}

func (s *screen) setFooter(hints []hint) {
	var line theme.Line
	for _, h := range hints {
		if next := theme.Join(line, h.line()); next.Width() <= s.width+1 {
			line = next
		}
	}
	s.lines[s.height-1] = line.Slice(0, s.width)
}

// footerHint words an action for the current view; the rank is zero if it stays out of the footer.
func (m *Model) footerHint(a action) (hint, int) {
	h, rank := hint{a.key(), a.label}, a.rank
	if !hasView(m) {
		return h, map[bool]int{true: rank}[h.label != ""]
	}
	r := m.tab().result
	if option, ok := m.option(a.flags...); ok {
		h.label = strings.NewReplacer("cols", "columns").Replace(option.Name())
	}
	switch {
	case h.key == "T" && r.Spec.Kind == view.SLO:
		rank = 1
	case h.key == "T":
		rank = 10
	case h.key == "enter" && m.tab().selection().Where == nil:
		h.label = "fields"
	case h.key == "s" && r.Spec.Kind == view.SLO, h.key == "b" && r.Spec.Kind == view.Compare:
		rank = 0
	}
	return h, rank
}

// footer shows the most useful keys that fit, and always help and quit.
func (m *Model) footer(s *screen) {
	type ranked struct {
		hint
		rank int
	}
	var all []ranked
	for _, a := range m.available() {
		if h, rank := m.footerHint(a); rank > 0 {
			all = append(all, ranked{h, rank})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return a.rank - b.rank })
	last := []hint{{"?", "help"}, {"q", "quit"}}
	room := s.width + 1 - last[0].line().Width() - last[1].line().Width()
	var hints []hint
	for _, r := range all {
		if room -= r.line().Width(); room >= 0 {
			hints = append(hints, r.hint)
		}
	}
	hints = append(hints, last...)
	s.setFooter(hints)
	x := 0
	for _, h := range hints {
		s.targets = append(s.targets, target{x, s.height - 1, h.line().Width(), func() tea.Cmd { return m.dispatch(h.key) }})
		x += h.line().Width()
	}
}
