package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
)

// change replaces the current question, so that it can be undone.
func (m *Model) change(spec view.Spec) tea.Cmd {
	t := m.tab()
	if spec.Equal(t.spec()) {
		return nil
	}
	return t.request(m, request{frames: asking(t.wanted(), spec), undoable: true})
}

// switchView goes to another view. Going back returns to where the switching began.
func (m *Model) switchView(choice view.Choice) tea.Cmd {
	t := m.tab()
	if t.result != nil && t.spec().Shows(choice) {
		return nil
	}
	frames := t.wanted()
	if topOf(frames).switched {
		frames = frames[:len(frames)-1]
	}
	frames = append(frames, frame{spec: t.result.Switched(t.spec(), choice), switched: true})
	return t.request(m, request{frames: frames, undoable: true, switching: true})
}

func (m *Model) canEnter() bool {
	return m.hasView() && len(m.tab().selection().Runs) > 0 || m.canCorrectSelection()
}

func (m *Model) enter() tea.Cmd {
	if m.canCorrectSelection() {
		return m.correctSelected()
	}
	t := m.tab()
	selection := t.selection()
	inner := frame{spec: t.result.Enter(t.spec(), selection)}
	if selection.Filter == nil && selection.Opens == nil {
		// The run is numbered as on the screen, which a reload may have overtaken.
		inner.mark = t.scene.Bookmark(t.cursor())
	}
	return t.request(m, request{frames: append(t.shown(), inner)})
}

func (m *Model) canStopLoading() bool { return len(m.snapshot.Loading) > 0 && m.StopLoading != nil }

func (m *Model) canGoBack() bool {
	if m.canStopLoading() {
		return true
	}
	t := m.tab()
	return t != nil && (len(t.coming()) > 1 || t.spec().Get(view.Where) != t.openingFilter())
}

// back leaves the innermost thing first: a level, then a load, then the filter.
func (m *Model) back() tea.Cmd {
	t := m.tab()
	switch {
	case t != nil && len(t.coming()) > 1:
		frames := t.wanted()
		return t.request(m, request{frames: frames[:len(frames)-1]})
	case m.canStopLoading():
		m.StopLoading()
		m.report(statusMsg{text: "stopped loading"})
		return nil
	}
	return m.change(t.spec().With(view.Where, t.openingFilter()))
}

func (m *Model) canUndo() bool { return m.hasTab() && (len(m.tab().undo) > 0 || m.lastWasRevision()) }

func (m *Model) undo() tea.Cmd {
	if m.lastWasRevision() {
		return m.undoRevision()
	}
	t := m.tab()
	t.changes--
	last := len(t.undo) - 1
	frames := t.undo[last]
	t.undo = t.undo[:last]
	return t.request(m, request{frames: frames})
}

// open goes to a stored view, on its dataset or else on the first that it fits.
func (m *Model) open(q model.Question) tea.Cmd {
	return m.carry(q, func(m *Model) tea.Cmd { return m.show(q) })
}

func (m *Model) show(q model.Question) tea.Cmd {
	spec, err := view.FromQuestion(q)
	if err != nil {
		return m.complain(err)
	}
	if spec.Kind == view.Live {
		return m.showLive(q.Dataset, spec)
	}
	at := m.tabFor(q, spec)
	if at < 0 {
		return m.complain(fmt.Errorf("the view %s fits none of the open datasets", q.Name))
	}
	m.active = at
	return m.tab().request(m, request{frames: []frame{{spec: spec}}, undoable: true})
}

func (m *Model) tabFor(q model.Question, spec view.Spec) int {
	if at := m.tabNamed(q.Dataset); at >= 0 {
		return at
	}
	fits := func(t *tab) bool { return spec.Fits(t.study.Dataset) }
	if m.active < len(m.dataTabs()) && fits(m.tab()) {
		return m.active
	}
	return slices.IndexFunc(m.dataTabs(), fits)
}
