package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/ui/render"
)

// target is a stretch of a line that answers to a click. Later targets lie over earlier ones.
type target struct {
	x, y, width int
	click       func() tea.Cmd
}

func (m *Model) click(mouse tea.MouseClickMsg) tea.Cmd {
	targets := m.targets
	// They belong to the screen as it was drawn, which this click may change.
	m.targets = nil
	for _, t := range slices.Backward(targets) {
		if mouse.Button == tea.MouseLeft && mouse.Y == t.y && mouse.X >= t.x && mouse.X < t.x+t.width {
			m.status = nil
			return t.click()
		}
	}
	return nil
}

// pointAt moves the cursor to a zone or, if it is there already, goes in.
func (m *Model) pointAt(zone render.Zone) tea.Cmd {
	v := &m.tab().top().viewport
	before := *v
	if zone.Row >= 0 {
		v.Row = zone.Row
	}
	if zone.Col >= 0 {
		v.Col = zone.Col
	}
	if *v == before && max(zone.Row, zone.Col) >= 0 {
		return m.dispatch("enter")
	}
	return nil
}

func (m *Model) wheel(mouse tea.MouseWheelMsg) tea.Cmd {
	code, ok := map[tea.MouseButton]rune{
		tea.MouseWheelUp: tea.KeyUp, tea.MouseWheelDown: tea.KeyDown, tea.MouseWheelLeft: tea.KeyLeft, tea.MouseWheelRight: tea.KeyRight,
	}[mouse.Button]
	switch m.top().(type) {
	case *prompt, *confirmation:
		return nil
	}
	if !ok {
		return nil
	}
	return m.press(tea.KeyPressMsg{Code: code})
}
