package tui

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	instantRows  = 20_000
	instantCells = 1_000_000
)

// isSmall reports whether a view of a dataset is built between two frames, without a job.
func isSmall(s *analysis.Study) bool {
	return s.Rows() <= instantRows && s.Rows()*len(s.Columns()) <= instantCells
}

// request asks for a tab's frames to be replaced, if the last of them can be built.
type request struct {
	frames []frame
	// undoable requests can be taken back; a refresh is for new data under the same question.
	undoable, refresh bool
	// switching is a change of view, which takes the cursor along where it can.
	switching bool
	// tentative is for half-typed text: an empty answer is not worth showing.
	tentative bool
	// fatal ends the program on a fault in the question, which is then in the command line.
	fatal bool
}

// built is the outcome of a request.
type built struct {
	request
	tab        *tab
	generation int
	// spec is the last frame's question, as it is put to the data of now.
	spec   view.Spec
	result *view.Result
	scene  *figure.Scene
	// asks start as those of the last answer.
	asks view.Questions
	err  error
}

// request cancels the job under way, and builds the new view at once or in a job of its own.
func (t *tab) request(m *Model, r request) tea.Cmd {
	if t.cancel != nil {
		t.cancel()
	}
	ctx, cancel := context.WithCancel(m.ctx)
	t.cancel = cancel
	t.generation++
	build := m.builderFor(t, topOf(r.frames).spec)
	t.pending = &r
	t.builtFor = t.study
	t.fault = nil
	outcome := built{request: r, tab: t, generation: t.generation, asks: t.asks}
	study, asked := t.study, *topOf(r.frames)
	work := func() built {
		defer cancel()
		outcome.err = view.Guard(asked.spec.Kind, func() error { return outcome.build(ctx, build, study, asked) })
		return outcome
	}
	if isSmall(study) {
		return m.install(work())
	}
	return m.jobUntil(ctx, func() tea.Msg { return work() })
}

// builder is view.Build, or what stands for it in the live tab.
type builder func(context.Context, *analysis.Study, view.Spec) (*view.Result, error)

func (b *built) build(ctx context.Context, build builder, study *analysis.Study, asked frame) (err error) {
	b.spec = asked.spec.Following(asked.mark, study.Dataset)
	b.result, err = build(ctx, study, b.spec)
	if err != nil {
		return err
	}
	return view.Guard(b.result.Spec.Kind, func() error {
		b.scene = b.result.Scene()
		// The first bookmark on a run works out the identities of all, which no key should wait for.
		b.scene.Bookmark(figure.Place{})
		b.asks = b.result.Questions(ctx, b.asks)
		return ctx.Err()
	})
}

// install shows what a job built, unless a later request has overtaken it.
func (m *Model) install(b built) tea.Cmd {
	t := b.tab
	if b.generation != t.generation || errors.Is(b.err, context.Canceled) {
		return nil
	}
	t.pending = nil
	switch {
	case b.err != nil:
		return m.refuse(b)
	case b.tentative && b.result.Empty != "" && t.result != nil:
		return nil
	case b.undoable:
		t.remember(t.shown())
	}
	top := topOf(b.frames)
	if top.spec.Kind != b.spec.Kind {
		m.status = theme.Text(theme.Warn, "that run is no longer in the data")
	}
	top.spec = b.spec
	t.placeCursor(b, top)
	t.frames = b.frames
	t.answer = answer{result: b.result, scene: b.scene, asks: b.asks}
	t.screen = render.NewScreen(b.scene, m.Theme, &t.palette)
	return nil
}

func (m *Model) refuse(b built) tea.Cmd {
	if b.fatal && !isPanic(b.err) {
		return m.quitWith(b.err)
	}
	if !b.refresh && m.askDirection(b) {
		return nil
	}
	b.tab.fault = b.err
	if b.refresh {
		b.tab.giveUp(b.err)
	}
	// A prompt shows the fault itself, and so does a tab with no view.
	_, prompting := m.top().(*prompt)
	if prompting || b.tab.result == nil {
		return nil
	}
	return m.complain(b.err)
}

// placeCursor puts the cursor of a new top frame on what it was on before, if that is still there.
func (t *tab) placeCursor(b built, top *frame) {
	switch {
	case t.result == nil:
		if !b.undoable && top.viewport.Cursor == (figure.Place{}) {
			top.viewport.Cursor = b.scene.Start
		}
	case len(b.frames) == len(t.frames) && t.result.Spec.Kind == b.result.Spec.Kind:
		current := topOf(t.shown())
		top.viewport = current.viewport
		top.mark = current.mark
		top.scrolled = current.scrolled
	case b.switching && b.scene.Family != "" && b.scene.Family == t.scene.Family:
		top.viewport.Cursor = t.cursor()
	}
	top.viewport.Cursor = b.scene.Find(top.mark, top.viewport.Cursor)
}
