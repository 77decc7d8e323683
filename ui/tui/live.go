package tui

import (
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/view"
)

// This file keeps the tab of the running servers, which comes after those of the datasets.

var seriesKey = bind("c", "in the live view, choose the benchmark's series")

// Servers gives the boards of a live tab.
type Servers interface {
	// After waits for a board other than the one given, which may be nil.
	After(ctx context.Context, known *live.Board) (*live.Board, error)
}

// LiveConfig is what the live tab is given.
type LiveConfig struct {
	Servers Servers
	Spec    view.Spec
	// Dataset, if set, names the benchmark.
	Dataset string
	// First is set if the explorer opens on this tab.
	First bool
}

// watcher is the state of the live tab. Its study is the benchmark, so that going in lists that one's runs.
type watcher struct {
	liveTab *tab
	board   *live.Board
	// benchmark names the dataset that the user chose, if any.
	benchmark  string
	hasSettled bool
}

func newWatcher(config *LiveConfig) watcher {
	if config == nil {
		return watcher{}
	}
	spec := config.Spec
	spec.Kind = view.Live
	label := tabLabel{name: string(view.Live), about: "the running servers"}
	return watcher{liveTab: &tab{tabLabel: label, frames: []frame{{spec: spec}}}, benchmark: config.Dataset}
}

// showsLive reports whether the live view is on the screen, and not a view that was entered from it.
func (m *Model) showsLive() bool {
	return m.hasTab() && m.tab() == m.liveTab && m.tab().spec().Kind == view.Live
}

func (m *Model) hasBenchmark() bool { return len(view.Benchmarks(m.snapshot.Studies, m.board)) > 0 }

// hasDataset is false of a live tab that has no benchmark.
func (m *Model) hasDataset() bool { return m.hasTab() && (m.tab() != m.liveTab || m.hasBenchmark()) }

// builderFor gives view.Build, but for the live view, which is built from the board as well.
func (m *Model) builderFor(t *tab, spec view.Spec) builder {
	if t != m.liveTab || spec.Kind != view.Live {
		return view.Build
	}
	watch, last := m.watchFor(spec), t.result
	return func(ctx context.Context, study *analysis.Study, spec view.Spec) (*view.Result, error) {
		return view.BuildLive(ctx, study, spec, watch, last)
	}
}

// firstBoard takes the board of now, of which there always is one.
func (m *Model) firstBoard() tea.Cmd {
	if m.Live == nil {
		return nil
	}
	board, err := m.Live.Servers.After(m.ctx, nil)
	if err != nil {
		return m.quitWith(err)
	}
	return m.takeBoard(board)
}

// takeBoard shows a board, and waits for the next whatever comes of that.
func (m *Model) takeBoard(board *live.Board) tea.Cmd {
	m.board = board
	ctx, servers := m.ctx, m.Live.Servers
	next := m.guarded(func() tea.Msg {
		newer, err := servers.After(ctx, board)
		if err != nil {
			return nil
		}
		return newer
	})
	return tea.Batch(m.safely(m.refreshLive), next)
}

// refreshLive lets a build that is under way finish, since on a large benchmark each board would cancel it.
func (m *Model) refreshLive() tea.Cmd {
	t := m.liveTab
	switch {
	case !m.showsLive():
		t.builtFor = nil
		return nil
	case t.pending != nil:
		return nil
	}
	_, isTyping := m.top().(*prompt)
	fault := t.fault
	shown := t.request(m, request{frames: t.wanted(), refresh: true})
	// The fault of a half-typed filter must outlast the board.
	if isTyping && fault != nil {
		t.fault = fault
	}
	// Which server most needs a look is known only once all have answered.
	if !m.hasSettled && m.board.Settled && t.scene != nil && t.pending == nil {
		m.hasSettled = true
		if t.cursor() == (figure.Place{}) {
			t.top().viewport.Cursor = t.scene.Start
		}
	}
	return shown
}

// watchFor gives the live tab the benchmark that suits a question, and gives what it is to be set against.
func (m *Model) watchFor(spec view.Spec) view.Watch {
	studies := m.snapshot.Studies
	if m.benchmark != "" {
		if chosen, err := session.Find(studies, m.benchmark); err == nil {
			studies = []*analysis.Study{chosen}
		}
	}
	var watch view.Watch
	m.liveTab.study, watch = view.BenchmarkFor(studies, m.board, spec)
	return watch
}

// addLiveTab waits for the whole load, since a part of the data could give another verdict.
func (m *Model) addLiveTab() {
	if m.liveTab != nil && m.snapshot.Ready {
		m.watchFor(m.liveTab.coming()[0].spec)
		m.tabs = append(m.tabs, m.liveTab)
	}
}

// startLive opens on the live view, once there is a tab for it.
func (m *Model) startLive() tea.Cmd {
	if !m.snapshot.Ready {
		return nil
	}
	if _, err := session.Find(m.snapshot.Studies, m.benchmark); m.benchmark != "" && err != nil {
		return m.quitWith(err)
	}
	m.started, m.active, m.hasSettled = true, slices.Index(m.tabs, m.liveTab), m.board.Settled
	return m.tab().request(m, request{frames: m.tab().wanted(), fatal: true})
}

// showLive goes to a stored live view. It never names a server, so there must be one already.
func (m *Model) showLive(dataset string, spec view.Spec) tea.Cmd {
	at := slices.Index(m.tabs, m.liveTab)
	if at < 0 {
		return m.complain(errors.New("no server is being read; sweepscope live URL reads one"))
	}
	m.active, m.benchmark = at, dataset
	return m.tab().request(m, request{frames: []frame{{spec: spec}}, undoable: true})
}

// pickSeries offers the series of every dataset that could be the benchmark.
func (m *Model) pickSeries() tea.Cmd {
	choosing := func(dataset, where string) func(*Model) tea.Cmd {
		return func(m *Model) tea.Cmd {
			m.benchmark = dataset
			t := m.liveTab
			return t.request(m, request{frames: asking(t.wanted(), t.spec().With(view.Where, where)), undoable: true})
		}
	}
	items := []item{{label: "(automatic)", detail: "by model and lengths", choose: choosing(m.Live.Dataset, "")}}
	studies := view.Benchmarks(m.snapshot.Studies, m.board)
	// The benchmark of now comes first.
	studies = append([]*analysis.Study{m.tab().study}, slices.DeleteFunc(studies, func(s *analysis.Study) bool {
		return s == m.tab().study || s.Kind() != model.Runs
	})...)
	at := 0
	for _, study := range studies {
		for _, series := range view.SeriesOf(study, maxValues) {
			if study == m.tab().study && series.Value == m.tab().spec().Get(view.Where) {
				at = len(items)
			}
			it := item{label: series.Name, choose: choosing(study.Name(), series.Value)}
			if len(studies) > 1 {
				it.detail = study.Name()
			}
			items = append(items, it)
		}
	}
	p := newPicker("the series that describes the server", items)
	p.at = at
	return m.push(p)
}

func pickSeriesAction() action {
	applies := func(m *Model) bool { return m.showsLive() && m.hasBenchmark() }
	return on(seriesKey, applies, (*Model).pickSeries).inFooter("series", 1)
}
