package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// This file excludes runs, brings them back, and labels them.

// neighbours are the other datasets of raw runs that the active tab's corrections apply to.
func (m *Model) neighbours() (others []*model.Dataset) {
	own := m.tab().study
	if own.Rows() == 0 {
		// No filter can tell a tab with no runs from them.
		return nil
	}
	isOwn := func(home string) bool { return slices.Contains(own.Homes(), home) }
	for _, t := range m.dataTabs() {
		if t.study != own && slices.ContainsFunc(t.study.Homes(), isOwn) && !t.study.IsAside() {
			others = append(others, t.study.Dataset)
		}
	}
	return others
}

// inThisTab narrows a filter that was shown to pass some of the tab's runs, where it could pass other tabs' too.
func (m *Model) inThisTab(where string) string {
	d, others := m.tab().study.Dataset, m.neighbours()
	if len(others) == 0 || d.IsAside() {
		return where
	}
	if len(m.inForceHere(recipe.Tabs)) > 0 {
		return filter.And(where, m.filterOfTab(others))
	}
	passesSome := func(other *model.Dataset) bool {
		rows, _ := filter.Select(other, where)
		return len(rows) > 0
	}
	if rows, _ := filter.Select(d, where); len(rows) > 0 && slices.ContainsFunc(others, passesSome) {
		return cmp.Or(view.FilterOf(d, rows, others), where)
	}
	return where
}

func (m *Model) pickExclusion() tea.Cmd { return m.pickRuns("exclude", (*Model).askReason) }

// pickRuns asks which runs a correction is for, and goes on with their filter. Further items come first.
func (m *Model) pickRuns(title string, then func(m *Model, where string) tea.Cmd, further ...item) tea.Cmd {
	byFilter := func(m *Model) tea.Cmd { return m.editRuns(title, then) }
	if !m.hasView() {
		return byFilter(m)
	}
	r, on, others := m.tab().result, m.tab().selection(), m.neighbours()
	return m.inBackground(func() followUp {
		list := &menu{title: title, items: further}
		for _, scope := range r.Scopes(on, others) {
			label := "this " + scope.Name
			if len(scope.Runs) > 1 {
				label += ", " + model.Plural(len(scope.Runs), r.Study.Noun())
			}
			choose := func(m *Model) tea.Cmd { return then(m, scope.Filter) }
			list.items = append(list.items, item{scope.Name[:1], label, scope.About, choose})
		}
		if where := r.Spec.Get(view.Where); where != "" && len(r.Rows) > 0 {
			choose := func(m *Model) tea.Cmd { return then(m, m.inThisTab(where)) }
			list.items = append(list.items, item{"a", fmt.Sprintf("all %d in view", len(r.Rows)), where, choose})
		}
		list.items = append(list.items, item{key: "/", label: "by a filter…", choose: byFilter})
		return func(m *Model) tea.Cmd { return m.push(list) }
	})
}

func (m *Model) editRuns(label string, then func(m *Model, where string) tea.Cmd) tea.Cmd {
	d, passed := m.tab().study.Dataset, 0
	return m.push(newChecked(&prompt{
		label: label, help: "a filter, such as: host=rig c=8, or source=old/*",
		complete: func(text string) (int, []string) { return filter.Complete(d, text) },
		check: func(text string) error {
			rows, err := filter.Select(d, text)
			if passed = len(rows); err == nil && passed == 0 {
				return errors.New("no " + d.Noun() + " passes this filter")
			}
			return err
		},
		preview: func(*Model) []theme.Line {
			count := fmt.Sprintf(" %d of %s", passed, model.Plural(d.Rows(), d.Noun()))
			return []theme.Line{theme.Text(theme.Plain, count)}
		},
		accept: then,
	}, ""))
}

// pickLabelled gives some runs a value, or all of them.
func (m *Model) pickLabelled() tea.Cmd {
	every := item{"e", "every " + m.tab().study.Noun(), "", func(m *Model) tea.Cmd { return m.editLabel("") }}
	return m.pickRuns("label", (*Model).editLabel, every)
}

func (m *Model) editLabel(where string) tea.Cmd { return m.editLabelFrom("", where) }

func (m *Model) editLabelFrom(typed, where string) tea.Cmd {
	kind, _ := recipe.KindOf(recipe.Label)
	d, words := m.tab().study.Dataset, "every run has "
	rows, _ := filter.Select(d, where)
	var labels []model.Correction
	if where != "" {
		kind, _ = recipe.KindOf(recipe.Set)
		where, words = recipe.Where+where, "those runs have "
	}
	return m.push(newChecked(&prompt{
		label: "label", help: "COLUMN=VALUE, such as host=h100, or several: context=1k output_len=256",
		complete: func(text string) (int, []string) { return filter.Complete(d, text) },
		check: func(text string) error {
			if labels = labelsIn(kind, text, where); labels == nil {
				return errUnfinished
			}
			return nil
		},
		preview: func(*Model) []theme.Line { return replacedBy(labels, d, rows) },
		accept: func(m *Model, text string) tea.Cmd {
			return m.add(saying(words+text), labelsIn(kind, text, where)...)
		},
	}, typed))
}

// replacedBy warns of the values that some runs would lose to labels.
func replacedBy(labels []model.Correction, d *model.Dataset, rows []int32) (lines []theme.Line) {
	for _, label := range labels {
		c, _ := d.Find(label.Subject)
		value, _, _ := strings.Cut(label.Choice, recipe.Where)
		isOther := func(row int32) bool { return c.Has(row) && c.Text(row) != value && c.Label(row) != value }
		if lost := model.Keep(rows, isOther); len(lost) > 0 {
			const format = " this replaces the %s of %s, such as %s"
			text := fmt.Sprintf(format, c.Name(), model.Plural(len(lost), d.Noun()), model.Excerpt(c.Label(lost[0])))
			lines = append(lines, theme.Text(theme.Warn, text))
		}
	}
	return lines
}

// labelPair is a name with its value, which is in quotes or runs up to the next name.
var labelPair = lazy.Compile(`^\s*([^\s=]+)=\s*(?:"([^"]*)"|'([^']*)'|(.+?))(\s+[^\s=]+=.*|\s*)$`)

// labelsIn reads one label or several, whose values may have spaces. It gives nil for anything else.
func labelsIn(kind recipe.Kind, text, where string) (labels []model.Correction) {
	var pairs []string
	for strings.TrimSpace(text) != "" {
		parts := labelPair.FindStringSubmatch(text)
		if parts == nil {
			// A column's own name may have spaces too.
			pairs = append(pairs, text)
			break
		}
		pairs, text = append(pairs, parts[1]+"="+parts[2]+parts[3]+parts[4]), parts[5]
	}
	for _, pair := range pairs {
		label, err := kind.Parse(pair + where)
		if err != nil {
			return nil
		}
		labels = append(labels, label...)
	}
	return labels
}

func (m *Model) askReason(where string) tea.Cmd {
	before := m.tab().study.Excluded().Count()
	says := func(d *model.Dataset) string {
		return model.Plural(d.Excluded().Count()-before, d.Noun()) + " excluded; X lists them"
	}
	return m.push(&prompt{
		label: "why? (optional)", help: "exclude " + where, input: newInput(""),
		accept: func(m *Model, reason string) tea.Cmd {
			return m.add(says, model.Correction{Flag: recipe.Exclude, Subject: where, Reason: reason})
		},
	})
}

// bringBack offers an excluded run by itself, and with all that went out with it.
func (m *Model) bringBack(on figure.Selection) tea.Cmd {
	excluded := m.tab().study.Excluded()
	corrections := slices.DeleteFunc(m.inForceHere(recipe.Exclude), func(c model.Correction) bool {
		return !slices.ContainsFunc(on.Corrections, c.Says)
	})
	before, by := excluded.Count(), excluded.By()
	says := func(d *model.Dataset) string {
		return model.Plural(before-d.Excluded().Count(), d.Noun()) + " brought back"
	}
	all := revision{Revision: recipe.Revision{Remove: corrections}, says: says}
	one, together := revision{says: says}, 0
	itself := view.FilterOf(excluded.Runs(), on.Excluded, nil)
	for _, c := range corrections {
		at := slices.IndexFunc(by, func(e model.Exclusion) bool { return e.Says(c) })
		together = max(together, len(by[at].Rows))
		one.Remove = append(one.Remove, c)
		if len(by[at].Rows) > 1 {
			c.Subject = filter.And(c.Subject, "not ("+itself+")")
			one.Add = append(one.Add, c)
		}
	}
	if together == 1 {
		return m.revise(all)
	}
	return m.push(&menu{title: "bring back", items: []item{
		{"a", fmt.Sprintf("all %d", together), corrections[0].Subject, func(m *Model) tea.Cmd { return m.revise(all) }},
		{"r", "only this " + excluded.Runs().Noun(), "", func(m *Model) tea.Cmd { return m.revise(one) }},
	}})
}
