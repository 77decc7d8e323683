package tui

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// kind names the current view, for a fault.
func (m *Model) kind() view.Kind {
	if !m.hasTab() {
		return ""
	}
	return m.tab().spec().Kind
}

func isPanic(err error) bool {
	_, panicked := errors.AsType[*view.Fault](err)
	return panicked
}

// safely does work inside Update. After a panic the view stays, and what was open over it closes.
func (m *Model) safely(work func() tea.Cmd) (cmd tea.Cmd) {
	err := view.Guard(m.kind(), func() error {
		cmd = work()
		return nil
	})
	if err != nil {
		m.overlays = nil
		m.complain(err)
	}
	return cmd
}

// guarded makes a command of work for another goroutine. A panic in it becomes a message on the screen.
func (m *Model) guarded(work func() tea.Msg) tea.Cmd {
	kind := m.kind()
	return func() (msg tea.Msg) {
		err := view.Guard(kind, func() error {
			msg = work()
			return nil
		})
		if err != nil {
			return statusMsg{err: err}
		}
		return msg
	}
}

// View draws the screen. A view that cannot be drawn gives way to its fault, and the keys still work.
func (m *Model) View() (drawn tea.View) {
	drawn.AltScreen = true
	m.Frame.pass(m.ctx, func() { drawn = m.drawSafely() })
	return drawn
}

func (m *Model) drawSafely() tea.View {
	var drawn tea.View
	draw := func() error {
		drawn = m.draw()
		return nil
	}
	err := view.Guard(m.kind(), draw)
	if err != nil && m.hasTab() {
		m.overlays = nil
		m.tab().giveUp(err)
		err = view.Guard(m.kind(), draw)
	}
	if err != nil {
		return tea.View{Content: m.Theme.Paint(theme.Wrap(theme.Bad, err.Error(), m.Width)...), AltScreen: true}
	}
	return drawn
}
