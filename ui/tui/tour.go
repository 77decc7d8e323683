package tui

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// tour steps through captioned views. Any key that is not its own starts exploring from there.
type tour struct {
	steps []model.Question
	at    int
	// caption is that of the step, filled in for the result that it was made from.
	caption   string
	captioned *view.Result
}

func (m *Model) play(steps []model.Question) tea.Cmd {
	m.push(&tour{steps: steps})
	return m.open(steps[0])
}

func (t *tour) press(m *Model, key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); name {
	case "right", "l", "space", "pgdown":
		t.at = min(t.at+1, len(t.steps)-1)
	case "left", "h", "pgup":
		t.at = max(t.at-1, 0)
	case "up", "down", "j", "k":
		return m.dispatch(name)
	case "enter", "esc":
		return m.pop()
	default:
		m.pop()
		return m.dispatch(name)
	}
	return m.open(t.steps[t.at])
}

func (t *tour) band(m *Model) []theme.Line {
	step := t.steps[t.at]
	if m.status != nil {
		t.caption, t.captioned = m.status.String(), nil
	} else if hasView(m) && m.tab().result != t.captioned {
		t.captioned = m.tab().result
		t.caption = t.captioned.Fill(cmp.Or(step.Caption, "{answer}"))
	}
	title := fmt.Sprintf("%d/%d  %s", t.at+1, len(t.steps), step.Name)
	return append([]theme.Line{render.Rule(title, m.Width)}, theme.Hang(theme.Gap(2), theme.Accent, t.caption, m.Width-1)...)
}

func (t *tour) draw(_ *Model, s *screen) {
	s.targets = nil
	s.setFooter([]hint{{"→", "next"}, {"←", "back"}, {"enter", "explore from here"}, {"q", "quit"}})
}
