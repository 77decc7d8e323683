package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
)

// receive takes in a snapshot, and waits for the next whatever comes of that.
func (m *Model) receive(s session.Snapshot) tea.Cmd {
	if s.Err != nil {
		return m.quitWith(s.Err)
	}
	shown := m.safely(func() tea.Cmd {
		m.latest = s
		return m.follow()
	})
	ctx, feed := m.ctx, m.Feed
	next := m.guarded(func() tea.Msg {
		newer, err := feed.Await(ctx, func(newer session.Snapshot) bool { return newer.Version > s.Version })
		if err != nil {
			return nil
		}
		return newer
	})
	return tea.Batch(shown, next)
}

func (m *Model) quitWith(err error) tea.Cmd {
	m.err = err
	return tea.Quit
}

// setTabs makes a tab of each dataset. Tabs keep their state by name, and are rebuilt when next shown.
func (m *Model) setTabs(s session.Snapshot) {
	m.snapshot = s
	m.loading.advance()
	current := m.tab()
	m.tabs = make([]*tab, len(s.Studies))
	for i, study := range s.Studies {
		if m.known[study.Name()] == nil {
			m.known[study.Name()] = &tab{}
		}
		m.tabs[i] = m.known[study.Name()]
		m.tabs[i].hold(study)
	}
	m.addLiveTab()
	m.active = slices.Index(m.tabs, current)
	if m.active < 0 {
		m.active = 0
		m.overlays = nil
	}
}

// dataTabs are those of the datasets, which come first.
func (m *Model) dataTabs() []*tab { return m.tabs[:len(m.snapshot.Studies)] }

func (m *Model) tabNamed(name string) int {
	return slices.IndexFunc(m.tabs, func(t *tab) bool { return t.name == name })
}

// start opens the first view once its dataset is there, and after that refreshes the active tab.
func (m *Model) start() tea.Cmd {
	if !m.started && m.Live != nil && m.Live.First {
		return tea.Batch(m.startLive(), m.activate(m.active))
	}
	tourWaits := len(m.Tour) > 0 && !m.snapshot.Ready
	if m.started || len(m.snapshot.Studies) == 0 || tourWaits {
		return m.activate(m.active)
	}
	if len(m.Tour) > 0 {
		m.started = true
		return m.play(m.Tour)
	}
	study, spec, err := m.Start(m.snapshot.Studies)
	switch {
	case err != nil && m.snapshot.Ready:
		return m.quitWith(err)
	case err != nil:
		return m.activate(m.active)
	}
	m.started = true
	m.active = m.tabNamed(study.Name())
	return m.tab().request(m, request{frames: []frame{{spec: spec}}, fatal: m.tab().result == nil})
}

// activate shows a tab, building its view if its data has changed since it was last built.
func (m *Model) activate(index int) tea.Cmd {
	if index >= len(m.tabs) {
		return nil
	}
	m.active = index
	t := m.tab()
	if t.builtFor == t.study {
		return nil
	}
	return t.request(m, request{frames: t.wanted(), refresh: true})
}

func (m *Model) stepTab(step int) tea.Cmd {
	return m.activate((m.active + step + len(m.tabs)) % len(m.tabs))
}
