package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/ui/theme"
)

// Gate waits until some work may start, and gives what to call when it is done. A nil Gate never waits.
type Gate func(context.Context) (done func(), err error)

// pass does some work, unless the context ends while it waits.
func (g Gate) pass(ctx context.Context, work func()) {
	if g != nil {
		done, err := g(ctx)
		if err != nil {
			return
		}
		defer done()
	}
	work()
}

// job makes a command of heavy work, which waits for its turn.
func (m *Model) job(work func() tea.Msg) tea.Cmd { return m.jobUntil(m.ctx, work) }

// jobUntil is job for work that is no longer wanted once a context ends.
func (m *Model) jobUntil(ctx context.Context, work func() tea.Msg) tea.Cmd {
	turn := m.Turn
	return m.guarded(func() (msg tea.Msg) {
		turn.pass(ctx, func() { msg = work() })
		return msg
	})
}

// inBackground does work in a job, unless the dataset is small enough to do it at once. It takes the place
// of the last such work, so that a key which is held down piles nothing up.
func (m *Model) inBackground(work func() followUp) tea.Cmd {
	if m.stopAside != nil {
		m.stopAside()
	}
	if isSmall(m.tab().study) {
		return work()(m)
	}
	ctx, cancel := context.WithCancel(m.ctx)
	m.stopAside = cancel
	m.status = theme.Text(theme.Accent, "working…")
	return m.jobUntil(ctx, func() tea.Msg {
		then := work()
		return followUp(func(m *Model) tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			m.status = nil
			return then(m)
		})
	})
}
