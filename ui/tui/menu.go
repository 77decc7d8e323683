package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/sahilm/fuzzy"

	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const menuPage = 10

// item is one line of a menu.
type item struct {
	// key, if set, chooses the item at once.
	key           string
	label, detail string
	choose        func(*Model) tea.Cmd
}

// menu is a list to choose one item from.
type menu struct {
	title   string
	items   []item
	at, top int
}

func (u *menu) move(key string) {
	u.at = max(0, min(u.at+steps(key, menuPage), len(u.items)-1))
}

func (u *menu) choose(m *Model, index int) tea.Cmd {
	if index >= len(u.items) {
		return nil
	}
	m.pop()
	return u.items[index].choose(m)
}

func (u *menu) press(m *Model, key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	switch at := slices.IndexFunc(u.items, func(it item) bool { return it.key == name }); {
	case at >= 0:
		return u.choose(m, at)
	case name == "enter" || name == "right" || name == "l":
		return u.choose(m, u.at)
	case name == "esc" || name == "left" || name == "h":
		return m.pop()
	}
	u.move(name)
	return nil
}

func (u *menu) draw(m *Model, s *screen) {
	u.list(s, u.items, nil, func(i int) theme.Line {
		if u.items[i].key == "" {
			return nil
		}
		return theme.Text(theme.Accent, u.items[i].key+"  ")
	}, func(i int) tea.Cmd { return u.choose(m, i) })
	s.setFooter([]hint{{"↑↓", "move"}, {"enter", "choose"}, {"esc", "cancel"}})
}

// list draws the items in a box that is as wide as the measured ones need, under a header line if
// there is one. It gives the place of the box's first line.
func (u *menu) list(s *screen, measured []item, header theme.Line, lead func(i int) theme.Line, click func(i int) tea.Cmd) (x, y int) {
	labels, details := 0, 0
	for _, it := range measured {
		labels, details = max(labels, theme.Width(it.label)), max(details, theme.Width(it.detail))
	}
	inner := max(min(max(labels+details+9, theme.Width(u.title)+4, 30), s.width-4, 90), 4)
	labels = min(labels, max(inner-details-9, inner*3/5))
	var body []theme.Line
	if header != nil {
		body = append(body, header)
	}
	first := len(body)
	room := max(min(s.height-3-first, max(s.height-s.contentTop-3-first, 8)), 1)
	u.top = render.Scroll(u.top, u.at, len(u.items), room)
	for i := u.top; i < min(u.top+room, len(u.items)); i++ {
		pointer, role := theme.Gap(2), theme.Plain
		switch {
		case i == u.at:
			pointer, role = theme.Text(theme.Selected, theme.Pointer+" "), theme.Selected
		case i == u.top && i > 0:
			pointer = theme.Text(theme.Dim, "↑ ")
		case i == u.top+room-1 && i < len(u.items)-1:
			pointer = theme.Text(theme.Dim, "↓ ")
		}
		body = append(body, theme.Join(pointer, lead(i), theme.Text(role, u.items[i].label).Left(labels), theme.Text(theme.Dim, "  "+u.items[i].detail)))
	}
	x, y = s.box(u.title, body, inner)
	for i := range len(body) - first {
		s.targets = append(s.targets, target{x, y + first + i, inner, func() tea.Cmd { return click(u.top + i) }})
	}
	return x, y
}

// picker is a menu that typing narrows.
type picker struct {
	menu
	query textinput.Model
	// all keeps the items while the menu holds those that match.
	all []item
}

func newPicker(title string) *picker { return &picker{menu: menu{title: title}, query: newInput("")} }

func (p *picker) press(m *Model, key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); {
	case name == "enter":
		return p.choose(m, p.at)
	case name == "esc":
		return m.pop()
	case key.Text == "" && steps(name, menuPage) != 0:
		p.move(name)
		return nil
	}
	return p.typed(m, key)
}

func (p *picker) typed(_ *Model, msg tea.Msg) tea.Cmd {
	if p.all == nil {
		p.all = p.items
	}
	p.query, _ = p.query.Update(msg)
	p.items, p.at = p.all, 0
	query := strings.ToLower(strings.TrimSpace(p.query.Value()))
	if query == "" {
		return nil
	}
	labels := make([]string, len(p.all))
	for i, it := range p.all {
		labels[i] = it.label
	}
	// Labels that hold the text as it was typed come before those that only have its letters.
	var whole, scattered []item
	for _, match := range fuzzy.Find(query, labels) {
		if strings.Contains(strings.ToLower(match.Str), query) {
			whole = append(whole, p.all[match.Index])
		} else {
			scattered = append(scattered, p.all[match.Index])
		}
	}
	p.items = slices.Concat(whole, scattered)
	return nil
}

func (p *picker) draw(m *Model, s *screen) {
	if p.all == nil {
		p.all = p.items
	}
	header := theme.Join(theme.Text(theme.Accent, "› "), theme.Text(theme.Plain, p.query.Value()))
	if p.query.Value() == "" {
		header = theme.Join(header, theme.Text(theme.Dim, "type to narrow"))
	} else if len(p.items) == 0 {
		header = theme.Join(header, theme.Text(theme.Warn, "  no match"))
	}
	x, y := p.list(s, p.all, header, func(int) theme.Line { return nil }, func(i int) tea.Cmd { return p.choose(m, i) })
	s.cursor = tea.NewCursor(min(x+2+caret(p.query), s.width-1), min(y, s.height-1))
	s.setFooter([]hint{{"↑↓", "move"}, {"enter", "choose"}, {"esc", "cancel"}})
}

// checklist is a menu in which any number of items are ticked. Each tick takes effect at once.
type checklist struct {
	menu
	ticked []bool
	apply  func(*Model) tea.Cmd
}

func (c *checklist) toggle(m *Model, index int) tea.Cmd {
	if index >= len(c.ticked) {
		return nil
	}
	c.at, c.ticked[index] = index, !c.ticked[index]
	return c.apply(m)
}

func (c *checklist) press(m *Model, key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); name {
	case "space", "x":
		return c.toggle(m, c.at)
	case "a", "o":
		for i := range c.ticked {
			c.ticked[i] = name == "a" || i == c.at
		}
		return c.apply(m)
	case "enter", "esc":
		return m.pop()
	default:
		c.move(name)
		return nil
	}
}

func (c *checklist) draw(m *Model, s *screen) {
	c.list(s, c.items, nil, func(i int) theme.Line {
		if c.ticked[i] {
			return theme.Text(theme.Accent, "[x] ")
		}
		return theme.Text(theme.Dim, "[ ] ")
	}, func(i int) tea.Cmd { return c.toggle(m, i) })
	s.setFooter([]hint{{"space", "tick"}, {"o", "only this"}, {"a", "all"}, {"enter", "done"}})
}
