package tui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// boxSides is what the border and the padding take of a box's width, and boxEnds of its height.
	boxSides = 4
	boxEnds  = 2
	// titleMargins are the spaces around the title in its frame.
	titleMargins = 2
)

// The keys that overlays share.
var (
	acceptKey       = bind("enter", "choose")
	cancelKey       = bind("esc", "cancel")
	previousItemKey = bindAs("↑", "up k ctrl+p shift+tab", "")
	nextItemKey     = bindAs("↓", "down j ctrl+n tab", "")
	previousPageKey = bind("pgup", "")
	nextPageKey     = bind("pgdown", "")
	firstItemKey    = bind("home", "")
	lastItemKey     = bind("end G", "")
	yesKey          = bind("y Y", "")
)

func upAndDown(label string) key.Help {
	return key.Help{Key: previousItemKey.Help().Key + nextItemKey.Help().Key, Desc: label}
}

// overlay takes the keys while it is on top of the stack.
type overlay interface {
	press(m *Model, pressed tea.KeyPressMsg) tea.Cmd
	// draw changes a screen that already holds the view, and gives it a footer.
	draw(m *Model, s *screen)
}

// typist is an overlay that takes text, so that q and a paste go to it.
type typist interface {
	typed(m *Model, msg tea.Msg) tea.Cmd
}

// banner is an overlay with lines of its own, which the view makes room for.
type banner interface {
	band(m *Model) []theme.Line
}

func (m *Model) top() overlay {
	if len(m.overlays) == 0 {
		return nil
	}
	return m.overlays[len(m.overlays)-1]
}

func (m *Model) push(o overlay) tea.Cmd {
	m.overlays = append(m.overlays, o)
	return nil
}

func (m *Model) pop() tea.Cmd {
	m.overlays = m.overlays[:max(len(m.overlays)-1, 0)]
	return nil
}

// stepOf gives the items that a key moves by in a list, which is zero for most keys.
func stepOf(pressed tea.KeyPressMsg, page int) int {
	switch {
	case key.Matches(pressed, previousItemKey):
		return -1
	case key.Matches(pressed, nextItemKey):
		return 1
	case key.Matches(pressed, previousPageKey):
		return -page
	case key.Matches(pressed, nextPageKey):
		return page
	case key.Matches(pressed, firstItemKey):
		return -far
	case key.Matches(pressed, lastItemKey):
		return far
	}
	return 0
}

// box draws lines in a frame over the content, and gives where the first of them starts. It takes
// its rows whole, so that no half of a number shows beside the frame. A screen that is too
// narrow for it gets none.
func (s *screen) box(title string, body []theme.Line, inner int) (x, y int) {
	s.targets = nil
	if s.width < inner+boxSides {
		return 0, 0
	}
	if len(body) == 0 {
		body = []theme.Line{nil}
	}
	x = (s.width - inner - boxSides) / 2
	y = max(min(s.contentTop, s.footerRow()-len(body)-boxEnds), 0)
	frame := lipgloss.NewStyle().
		Border(s.th.Border()).
		BorderForeground(s.th.Style(theme.Accent).GetForeground()).
		Padding(0, 1)
	// The frame is as wide as its widest line.
	rows := paintRows(s.th, body, inner)
	rows[0] = lipgloss.PlaceHorizontal(inner, lipgloss.Left, rows[0])
	rows = strings.Split(frame.Render(strings.Join(rows, "\n")), "\n")
	if title != "" {
		label := lipgloss.NewLayer(" " + s.th.Paint(theme.Text(theme.Strong, title).Clip(inner-titleMargins)) + " ")
		rows[0] = lipgloss.NewCompositor(lipgloss.NewLayer(rows[0]), label.X(2).Z(1)).Render()
	}
	for i, row := range rows {
		rows[i] = strings.Repeat(" ", x) + row
	}
	s.set(y, rows...)
	return x + boxSides/2, y + 1
}

// confirmation asks before something is overwritten.
type confirmation struct {
	question string
	yes      tea.Cmd
}

func (c *confirmation) press(m *Model, pressed tea.KeyPressMsg) tea.Cmd {
	m.pop()
	if key.Matches(pressed, yesKey) {
		return c.yes
	}
	m.status = theme.Text(theme.Dim, "nothing was changed")
	return nil
}

func (c *confirmation) draw(_ *Model, s *screen) {
	answers := theme.Text(theme.Selected, " y/n")
	question := theme.Text(theme.Warn, " "+c.question).Squeeze(s.width - answers.Width())
	s.put(s.footerRow(), theme.Join(question, answers))
	s.targets = nil
}
