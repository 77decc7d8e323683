package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// This file leads to the corrections: their keys, the menu of them all, and the questions of a view.

var (
	correctKey = bind("K", "correct the data: a menu of all these")
	answerKey  = bind("A", "answer the question under the view")
	sameKey    = bind("=", "make several spellings one")
	excludeKey = bind("-", "exclude the selected run, cell, series or file")
	patternKey = bind("N", "take columns from the files' names")
	defineKey  = bind("+", "compute a column")
	priceKey   = bind("$", "prices, for the cost of a million tokens")
	listKey    = bind("U", "list the corrections, and take one back")
	storeKey   = bind("Z ctrl+s", "save the corrections beside the data")
)

func correctActions() []action {
	menu := on(correctKey, (*Model).canCorrect, (*Model).correctSelection)
	menu.hint = func(m *Model) (string, int) {
		switch {
		case m.canCorrectSelection():
			return "", 0
		case m.hasView() && m.tab().selection().File != nil:
			return "correct", 1
		case m.tab().study.BuiltIn():
			return "correct", 10
		}
		return "correct", 3
	}
	return []action{
		menu,
		on(answerKey, (*Model).hasQuestion, func(m *Model) tea.Cmd { return m.ask(m.tab().result.Ask, nil) }),
		on(sameKey, (*Model).canCorrect, (*Model).pickSpellings),
		on(excludeKey, (*Model).canCorrect, (*Model).pickExclusion).inFooter("exclude", 10),
		on(patternKey, (*Model).hasPaths, (*Model).pickPattern),
		on(defineKey, (*Model).canCorrect, (*Model).editFormula),
		on(priceKey, (*Model).canCorrect, (*Model).editPrices),
		on(listKey, (*Model).hasCorrections, (*Model).listCorrections),
		on(storeKey, (*Model).hasUnsaved, (*Model).planSaving).inFooter("save", 2),
	}
}

// correctSelection opens the menu of the file or the column that the cursor is on, or else that of all.
func (m *Model) correctSelection() tea.Cmd {
	if m.canCorrectSelection() || m.hasView() && m.tab().selection().File != nil {
		return m.correctSelected()
	}
	return m.showCorrections()
}

// canCorrectSelection reports whether the cursor is on something that has no runs to go into.
func (m *Model) canCorrectSelection() bool {
	if !m.canCorrect() || !m.hasView() {
		return false
	}
	on := m.tab().selection()
	return len(on.Runs) == 0 && (on.Column != nil || on.File != nil || on.Corrections != nil)
}

func (m *Model) correctSelected() tea.Cmd {
	switch on := m.tab().selection(); {
	case on.File != nil:
		return m.correctFile(*on.File)
	case on.Corrections != nil:
		return m.bringBack(on)
	default:
		return m.correctColumn(on.Column)
	}
}

// otherCorrections ends the menu of one thing.
func otherCorrections() item {
	return item{key: "K", label: "something else…", choose: (*Model).showCorrections}
}

func (m *Model) showCorrections() tea.Cmd {
	study := m.tab().study
	list := &menu{title: "correct " + study.Name()}
	add := func(applies bool, binding key.Binding, label, detail string, run func(*Model) tea.Cmd) {
		if applies {
			list.items = append(list.items, item{key: binding.Keys()[0], label: label, detail: detail, choose: run})
		}
	}
	twins := "such as a model's path and its name"
	if count := len(study.Twins()); count > 0 {
		twins = "likely twins in " + study.Twins()[0].Column.Name()
	}
	add(true, bind("c", ""), "a column", "its name, unit or role; the load; hide it", (*Model).pickColumn)
	add(true, sameKey, "make spellings one", twins, (*Model).pickSpellings)
	add(true, excludeKey, "exclude runs", "this run, cell, series or file", (*Model).pickExclusion)
	add(m.hasPaths(), bind("F", ""), "a file", "runs, a summary, failed or skipped", (*Model).pickFile)
	add(m.hasPaths(), patternKey, "columns from names", "by a pattern, such as {host}_x_{gpus}_*", (*Model).pickPattern)
	add(true, bind("L", ""), "label runs", "give all or some a value: host=h100", (*Model).pickLabelled)
	add(true, defineKey, "compute a column", "such as output_tps/power_w", (*Model).editFormula)
	add(true, priceKey, "prices", "for the cost of a million tokens", (*Model).editPrices)
	count := model.Plural(len(m.inForceHere()), "correction")
	add(m.hasCorrections(), listKey, "take one back", count+" in force", (*Model).listCorrections)
	add(m.hasUnsaved(), storeKey, "save", fmt.Sprintf("%d not saved yet", len(m.own)), (*Model).planSaving)
	return m.push(list)
}

func (m *Model) hasCorrections() bool { return m.canCorrect() && len(m.inForceHere()) > 0 }

func (m *Model) listCorrections() tea.Cmd {
	var items []item
	effects := m.snapshot.Effects()
	for _, c := range slices.Backward(m.inForceHere()) {
		state := "not saved"
		if c.Place != "" {
			state = "saved"
		}
		isFaulty := func(e model.Effect) bool { return e.Says(c) && recipe.Outcome(e.Correction, effects) != nil }
		if slices.ContainsFunc(effects, isFaulty) {
			state += ", not applied"
		}
		items = append(items, item{label: c.String(), detail: state, choose: func(m *Model) tea.Cmd {
			return m.takeBack("took back "+c.String(), c)
		}})
	}
	return m.push(newPicker("take back a correction", items))
}

func (m *Model) takeBack(words string, corrections ...model.Correction) tea.Cmd {
	return m.revise(revision{Revision: recipe.Revision{Remove: corrections}, says: saying(words)})
}

func (m *Model) hasQuestion() bool {
	return m.canCorrect() && m.hasView() && m.tab().result.Ask != nil && !m.dismissed[m.tab().result.Ask.Text]
}

// questionLine is the view's question, with the key that answers it.
func (m *Model) questionLine() []theme.Line {
	if !m.hasQuestion() {
		return nil
	}
	keys := theme.Join(theme.Text(theme.Selected, answerKey.Help().Key), theme.Text(theme.Plain, " answer"))
	return []theme.Line{theme.Spread(theme.Text(theme.Warn, " "+m.tab().result.Ask.Text), keys, m.Width-1)}
}

// ask offers the answers to a question. Once one is given, the tab shows a question of its own, if set.
func (m *Model) ask(ask *view.Ask, spec *view.Spec) tea.Cmd {
	list := &menu{title: ask.Text}
	for _, answer := range ask.Answers {
		list.items = append(list.items, item{label: answer.Label, detail: answer.About, choose: func(m *Model) tea.Cmd {
			if len(answer.Corrections) == 0 {
				m.dismissed[ask.Text] = true
				return nil
			}
			r := m.answered(answer)
			if spec != nil {
				r.shows = func(view.Spec, *model.Dataset) view.Spec { return *spec }
			}
			return m.revise(r)
		}})
	}
	if c := ask.Column; c != nil {
		more := func(m *Model) tea.Cmd { return m.correctColumn(c) }
		list.items = append(list.items, item{"", "something else…", "any correction of " + c.Name(), more})
	}
	return m.push(list)
}

// answered makes a revision of an answer, which takes a name from any column that the user gave it to before.
func (m *Model) answered(answer view.Answer) revision {
	r := revision{says: saying(answer.Corrections[0].Subject + ": " + answer.Label)}
	if c := answer.Corrections[0]; c.Flag == recipe.Same {
		r.says = saying("they are all " + c.Choice + " now")
	}
	r.Add = answer.Corrections
	for _, named := range recipe.New(answer.Corrections...).Mappings {
		if m.tab().study.Column(named.Name) == nil {
			continue
		}
		for _, old := range m.inForceHere(recipe.As) {
			isReplaced := slices.ContainsFunc(r.Add, func(c model.Correction) bool { return c.Subject == old.Subject })
			if recipe.New(old).Mappings[0].Name == named.Name && !isReplaced && m.clashes(old, named.Said) {
				r.Remove = append(r.Remove, old)
			}
		}
	}
	return r
}

// clashes reports whether some run has a value in the columns of both of two mappings.
func (m *Model) clashes(a, b model.Correction) bool {
	study := m.tab().study
	first, errA := study.Find(a.Subject)
	second, errB := study.Find(b.Subject)
	return cmp.Or(errA, errB) == nil && first != second && first.Overlaps(second)
}

// askDirection turns a view's want of a direction into a question. It reports false for any other fault.
func (m *Model) askDirection(b built) bool {
	fault, lacksDirection := errors.AsType[*view.DirectionError](b.err)
	if !lacksDirection || !m.canCorrect() || b.tab != m.tab() {
		return false
	}
	m.ask(view.AskDirection(fault.Column), &b.spec)
	return true
}
