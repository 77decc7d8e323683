package tui

import (
	"fmt"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// The headline wraps, up to maxHeadlineLines, on a screen of at least leastWrappingHeight.
	maxHeadlineLines    = 3
	leastWrappingHeight = 16
	// leastNotedHeight is that of a screen with room for a note.
	leastNotedHeight = 12
	// contextMargins are the spaces at the ends of the context line, and before its count.
	contextMargins = 3
)

// heading is what was found in a folder, the context line, and the answer in words.
func (m *Model) heading() []theme.Line {
	if !m.hasView() {
		return []theme.Line{nil, m.whyNoView()}
	}
	headline := m.tab().result.Headline
	wrapped := theme.Hang(theme.Gap(1), theme.Strong, headline, m.Width)
	switch {
	case m.Height < leastWrappingHeight || m.cutsCause():
		wrapped = []theme.Line{theme.Text(theme.Strong, " "+headline)}
	case len(wrapped) > maxHeadlineLines:
		// The last line takes all the rest, and so is clipped.
		wrapped = append(wrapped[:maxHeadlineLines-1], theme.Join(wrapped[maxHeadlineLines-1:]...))
	}
	lines := append([]theme.Line{m.contextLine()}, wrapped...)
	if found := m.tab().result.Found; found != nil && m.Height >= leastWrappingHeight {
		return append([]theme.Line{m.foundLine(found)}, lines...)
	}
	return lines
}

// cutsCause reports whether the cause of an empty answer is too long for the headline. It is then given
// in full in place of the answer.
func (m *Model) cutsCause() bool {
	cause := m.tab().result.Empty
	lines := len(theme.Hang(theme.Gap(1), theme.Strong, cause, m.Width))
	return cause != "" && (lines >= maxHeadlineLines || lines > 1 && m.Height < leastWrappingHeight)
}

func (m *Model) foundLine(found *view.Found) theme.Line {
	more := theme.Join(theme.Text(theme.Accent, found.More.Key), theme.Text(theme.Dim, " "+found.More.Label))
	line := theme.Toned(found.Line(m.Width - more.Width() - contextMargins - 1))
	return theme.Spread(theme.Join(theme.Gap(1), line), more, m.Width-1)
}

func (m *Model) whyNoView() theme.Line {
	t := m.tab()
	switch {
	case t == nil && !m.snapshot.Ready:
		return theme.Text(theme.Strong, " Loading")
	case t == nil:
		return theme.Text(theme.Strong, " No results yet; watching for files")
	case isPanic(t.fault):
		return theme.Text(theme.Bad, " This view could not be shown")
	case t.fault != nil:
		return theme.Text(theme.Bad, " This view no longer fits the data")
	}
	return theme.Text(theme.Strong, " Working on "+model.Plural(t.study.Rows(), t.study.Noun()))
}

func (m *Model) contextLine() theme.Line {
	t := m.tab()
	count := theme.Text(theme.Dim, t.result.Count())
	if t.pending != nil {
		count = theme.Text(theme.Accent, "working…")
	}
	context := theme.Toned(t.result.Context())
	// A constant is shown whole or not at all.
	for _, constant := range t.result.Constants() {
		longer := theme.Join(context, theme.Text(theme.Dim, view.Separator+constant))
		if longer.Width()+count.Width()+contextMargins > m.Width {
			break
		}
		context = longer
	}
	return theme.Spread(theme.Join(theme.Gap(1), context), count, m.Width-1)
}

func (m *Model) drawContent(s *screen, height int) {
	t := m.tab()
	var lines []theme.Line
	switch {
	case t == nil:
		s.set(s.contentTop+1, m.loading.rows(m.snapshot.Loading, s.width)...)
	case t.result == nil && t.fault != nil:
		hints := []view.Hint{hintOf(settingsKey, "change its settings"), hintOf(viewKey, "choose another view")}
		lines = append(causeLines(t.fault.Error(), s.width), hintLines(hints)...)
	case t.result == nil:
	case t.result.Empty != "":
		lines = m.emptyLines(s.width)
	default:
		m.drawAnswer(s, height)
	}
	s.put(s.contentTop, lines[:min(len(lines), height)]...)
}

func (m *Model) drawAnswer(s *screen, height int) {
	t := m.tab()
	v := &t.top().viewport
	v.Width, v.Height = s.width, height
	if !t.page.hasSize(s.width, height) {
		t.page = nil
		block, scrolls := t.screen.Draw(v)
		if !scrolls {
			m.drawBlock(s, block, height)
			return
		}
		t.page = newPager(paintRows(s.th, block.Lines, s.width), s.width, height, t.top().scrolled)
	}
	s.set(s.contentTop, t.page.rows()...)
	if !t.page.AtBottom() {
		s.put(s.contentTop+height-1, theme.Text(theme.Dim, "↓ more"))
	}
}

func (m *Model) drawBlock(s *screen, block render.Block, height int) {
	s.put(s.contentTop, block.Lines[:min(len(block.Lines), height)]...)
	for _, zone := range block.Zones {
		if zone.Y < height {
			s.onClick(zone.X, s.contentTop+zone.Y, zone.Width, func() tea.Cmd { return m.pointAt(zone.Place) })
		}
	}
}

// emptyLines lists the keys that can mend an empty view, under its cause if the headline is too short for that.
func (m *Model) emptyLines(width int) []theme.Line {
	r := m.tab().result
	hints, sure := r.Remedies()
	if !sure {
		hints = append(hints, hintOf(aboutKey, "read about the dataset"))
	}
	if m.canUndo() {
		hints = append(hints, hintOf(undoKey, "undo"))
	}
	lines := []theme.Line{nil}
	if m.cutsCause() {
		lines = causeLines(r.Empty, width)
	}
	return append(lines, hintLines(hints)...)
}

func hintOf(binding key.Binding, label string) view.Hint {
	return view.Hint{Key: binding.Keys()[0], Label: label}
}

func causeLines(cause string, width int) []theme.Line {
	return append(theme.Hang(theme.Gap(2), theme.Plain, cause, width-1), nil)
}

func hintLines(hints []view.Hint) []theme.Line {
	var lines []theme.Line
	for _, h := range hints {
		lines = append(lines, theme.Join(theme.Text(theme.Selected, "  "+h.Key), theme.Text(theme.Plain, "  "+h.Label)))
	}
	return lines
}

// band is what stands above the footer: an overlay's lines, or any question with a message or the gravest note.
func (m *Model) band() []theme.Line {
	if b, ok := m.top().(banner); ok {
		return b.band(m)
	}
	hasRoom := m.hasView() && m.Height >= leastNotedHeight
	var question []theme.Line
	if hasRoom {
		question = m.questionLine()
	}
	switch {
	case m.status != nil:
		return append(question, theme.Hang(theme.Gap(1), m.status[0].Role, m.status.String(), m.Width)...)
	case m.snapshot.Trouble != "":
		return []theme.Line{theme.Text(theme.Warn, " "+m.snapshot.Trouble)}
	case !hasRoom:
		return nil
	}
	return append(question, m.noteLine()...)
}

// noteLine is the first note, with the keys that mend it and that show the rest.
func (m *Model) noteLine() []theme.Line {
	r := m.tab().result
	notes := r.Caveats()
	if asks := m.questions(); len(asks) > 0 {
		notes = asks[0].Besides(notes)
	}
	if len(notes) == 0 {
		return nil
	}
	var keys theme.Line
	// An empty answer lists these keys itself.
	if r.Empty == "" {
		for _, h := range r.Mending() {
			keys = theme.Join(keys, theme.Text(theme.Selected, h.Key), theme.Text(theme.Plain, " "+h.Label+"  "))
		}
	}
	more := " why"
	if len(notes) > 1 {
		more = fmt.Sprintf(" +%d more", len(notes)-1)
	}
	keys = theme.Join(keys, theme.Text(theme.Accent, whyKey.Help().Key), theme.Text(theme.Dim, more))
	note := theme.Join(theme.Gap(1), render.Note(notes[0], render.Unlimited)[0])
	return []theme.Line{theme.Spread(note, keys, m.Width-1)}
}
