package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// overlay takes the keys while it is on top of the stack.
type overlay interface {
	press(m *Model, key tea.KeyPressMsg) tea.Cmd
	// draw changes a screen that already holds the view.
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
	if o != nil {
		m.overlays = append(m.overlays, o)
	}
	return nil
}

func (m *Model) pop() tea.Cmd {
	m.overlays = m.overlays[:max(len(m.overlays)-1, 0)]
	return nil
}

// steps gives the rows that a key moves by in a list.
func steps(key string, page int) int {
	const far = 1 << 30
	return map[string]int{
		"up": -1, "k": -1, "ctrl+p": -1, "shift+tab": -1, "down": 1, "j": 1, "ctrl+n": 1, "tab": 1,
		"pgup": -page, "pgdown": page, "home": -far, "end": far, "G": far,
	}[key]
}

// box draws lines in a frame over the content, and gives where the first of them starts.
func (s *screen) box(title string, body []theme.Line, inner int) (x, y int) {
	x, y = max((s.width-inner-4)/2, 0), s.contentTop
	if s.height-len(body)-3 < y {
		y = max(s.height-len(body)-3, 0)
	}
	edge := func(text string) theme.Line { return theme.Text(theme.Accent, text) }
	head := theme.Join(edge("╭─ "), theme.Text(theme.Strong, title).Clip(inner-2), theme.Gap(1))
	framed := []theme.Line{theme.Join(head, theme.Repeat(theme.Accent, "─", inner+3-head.Width()), edge("╮"))}
	for _, line := range body {
		framed = append(framed, theme.Join(edge("│ "), line.Left(inner), edge(" │")))
	}
	framed = append(framed, theme.Join(edge("╰"), theme.Repeat(theme.Accent, "─", inner+2), edge("╯")))
	for i, line := range framed {
		if y+i < len(s.lines) {
			// The lines are cleared, so that no half of a number shows beside the frame.
			s.lines[y+i] = theme.Join(theme.Gap(x), line)
		}
	}
	s.targets = nil
	return x + 2, y + 1
}

// panel is text to read, over the whole content.
type panel struct {
	title   string
	compose func(width int) []theme.Line
	// selectable hands the mouse back to the terminal, so that the text can be selected.
	selectable bool

	top, width, height int
	lines              []theme.Line
}

func (p *panel) press(m *Model, key tea.KeyPressMsg) tea.Cmd {
	step := steps(key.String(), p.height)
	if key.String() == "space" {
		step = p.height
	}
	if p.top += step; step == 0 {
		return m.pop()
	}
	return nil
}

func (p *panel) draw(_ *Model, s *screen) {
	if p.lines == nil || p.width != s.width {
		p.width, p.lines = s.width, p.compose(s.width)
	}
	first := min(1, s.height-1)
	p.height = max(s.height-first-2, 1)
	p.top = max(min(p.top, len(p.lines)-p.height), 0)
	shown := append([]theme.Line{render.Rule(p.title, s.width)}, p.lines[p.top:]...)
	for y := first; y < s.height-1; y++ {
		if s.lines[y] = nil; y-first < len(shown) {
			s.lines[y] = shown[y-first]
		}
	}
	hints := []hint{{"esc", "close"}}
	if len(p.lines) > p.height {
		hints = append(hints, hint{"↑↓", map[bool]string{true: "scroll for more", false: "scroll"}[p.top+p.height < len(p.lines)]})
	}
	s.targets, s.selectable = nil, p.selectable
	s.setFooter(hints)
}

// confirmation asks before something is overwritten.
type confirmation struct {
	question string
	yes      tea.Cmd
}

func (c *confirmation) press(m *Model, key tea.KeyPressMsg) tea.Cmd {
	if m.pop(); key.String() == "y" || key.String() == "Y" {
		return c.yes
	}
	m.status = theme.Text(theme.Dim, "nothing was changed")
	return nil
}

func (c *confirmation) draw(_ *Model, s *screen) {
	answers := theme.Text(theme.Selected, " y/n")
	s.lines[s.height-1], s.targets = theme.Join(theme.Text(theme.Warn, " "+c.question).Squeeze(s.width-answers.Width()), answers), nil
}
