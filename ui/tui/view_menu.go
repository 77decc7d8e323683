package tui

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// answerLines are those under the list of views, and leastAnswerWidth the width that they want.
	answerLines      = 2
	leastAnswerWidth = 72
	// leastAnsweringHeight is that of a screen with room for them.
	leastAnsweringHeight = 20
)

// viewMenu lists the views by their questions. Under them stands the answer of the one that is
// pointed at, if the dataset is small enough for that to come at once.
type viewMenu struct {
	menu
	choices []view.Choice
	answers map[askedView]string
	others  []need
}

type askedView struct {
	study *analysis.Study
	item  int
}

func (m *Model) pickView() tea.Cmd {
	list := &viewMenu{menu: menu{title: "view"}, answers: map[askedView]string{}, others: m.otherNeeds()}
	for _, d := range view.Definitions {
		for _, choice := range d.Choices() {
			if m.hasView() && m.tab().result.Spec.Shows(choice) {
				list.at = len(list.items)
			}
			list.choices = append(list.choices, choice)
			list.items = append(list.items, item{
				key:    choice.Key,
				label:  choice.Label,
				detail: choice.About,
				choose: func(m *Model) tea.Cmd { return m.switchView(choice) },
			})
		}
	}
	return m.push(list)
}

func (v *viewMenu) press(m *Model, pressed tea.KeyPressMsg) tea.Cmd {
	if slices.ContainsFunc(v.others, func(n need) bool { return n.key == pressed.String() }) {
		m.pop()
		return m.dispatch(pressed)
	}
	return v.menu.press(m, pressed)
}

func (v *viewMenu) answer(m *Model) string {
	t := m.tab()
	asked := askedView{t.study, v.at}
	if _, known := v.answers[asked]; !known {
		if r, err := view.Build(m.ctx, t.study, t.result.Switched(t.spec(), v.choices[v.at])); err != nil {
			v.answers[asked] = err.Error()
		} else {
			v.answers[asked] = r.Headline
		}
	}
	return v.answers[asked]
}

func (v *viewMenu) draw(m *Model, s *screen) {
	style := v.keyedStyle(m)
	if m.hasTab() && isSmall(m.tab().study) && m.Height >= leastAnsweringHeight {
		style.leastWidth = leastAnswerWidth
		style.footer = func(width int) []theme.Line {
			wrapped := append(theme.Hang(theme.Gap(2), theme.Strong, v.answer(m), width), nil)
			last := theme.Join(wrapped[answerLines-1:]...).Clip(width)
			return []theme.Line{theme.Repeat(theme.Dim, "─", width), wrapped[0], last}
		}
	}
	v.drawList(s, style)
	hints := []key.Help{upAndDown("move"), acceptKey.Help(), cancelKey.Help()}
	for _, n := range v.others {
		hints = append(hints, key.Help{Key: n.key, Desc: n.brief})
	}
	m.setFooter(s, hints...)
}
