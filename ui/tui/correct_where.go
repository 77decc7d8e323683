package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/model/view"
)

// This file settles which runs a column's new name or unit is for, so that no other tab changes unasked.

// everyRun is a filter that every run passes. A mapping with a filter joins no tabs.
const everyRun = metric.Source + "=*"

// pickMapped asks which runs a column is to be another thing in, and then what.
func (m *Model) pickMapped(c *model.Column) tea.Cmd {
	offer := func(m *Model, where string) tea.Cmd {
		return m.push(&menu{title: c.Name() + recipe.Where + where, items: m.mappingItems(c, where)})
	}
	var further []item
	if sharing := m.sharing(c); len(sharing) > 0 {
		further = append(further, item{"t", "this tab", "", func(m *Model) tea.Cmd {
			return offer(m, m.filterOfTab(sharing))
		}})
	}
	return m.pickRuns("correct "+c.Name()+" in", offer, further...)
}

// sharing lists the other tabs in which the same header makes the same column.
func (m *Model) sharing(c *model.Column) []*model.Dataset {
	return model.Keep(m.neighbours(), func(d *model.Dataset) bool {
		other := d.Column(c.Name())
		return other != nil && slices.Contains(append(other.Sources(), other.Header()), c.Header())
	})
}

// remap gives a column a name or a unit. It asks first if that would change other tabs too.
func (m *Model) remap(c *model.Column, answer view.Answer) tea.Cmd {
	mapping, sharing := recipe.MappingOf(answer.Corrections[0]), m.sharing(c)
	isSameUnit := mapping.Unit == unit.None || mapping.Unit == c.Info().Written
	onlyConfirms := (mapping.Name == "" || mapping.Name == c.Name()) && isSameUnit
	if len(sharing) == 0 || mapping.Where != "" || onlyConfirms {
		return m.remapUnlessJoined(c, answer)
	}
	var names []string
	for _, d := range sharing {
		names = append(names, d.Name())
	}
	title := "other tabs have " + c.Name() + " too. Where is it " + strings.TrimPrefix(mapping.Target(), ":") + "?"
	return m.push(&menu{title: title, items: []item{
		{"e", "everywhere", "in " + model.List(names) + " too", func(m *Model) tea.Cmd {
			return m.remapUnlessJoined(c, answer)
		}},
		{"t", "only in this tab", "", func(m *Model) tea.Cmd {
			return m.remapWithin(m.filterOfTab(sharing), c, answer)
		}},
	}})
}

func (m *Model) remapWithin(where string, c *model.Column, answer view.Answer) tea.Cmd {
	answer.Corrections = recipe.Within(where, answer.Corrections)
	return m.revise(m.remapping(c, answer))
}

// remapUnlessJoined asks first where the new name is that of another tab's metric, which would make one
// tab of the two. They may be unlike experiments.
func (m *Model) remapUnlessJoined(c *model.Column, answer view.Answer) tea.Cmd {
	r := m.remapping(c, answer)
	wary := r
	wary.ifJoined = func(m *Model, others []string) tea.Cmd {
		title := "that would join this tab and " + model.List(others)
		return m.push(&menu{title: title, items: []item{
			{"a", "keep them apart", "they are different experiments", func(m *Model) tea.Cmd {
				return m.remapWithin(everyRun, c, answer)
			}},
			{"j", "join them", "their runs are of one experiment", func(m *Model) tea.Cmd {
				return m.revise(m.keepingView(r))
			}},
		}})
	}
	return m.revise(wary)
}

// keepingView has a revision keep the active tab's metric and axis, in whichever tab gets its runs.
func (m *Model) keepingView(r revision) revision {
	shows, result := r.shows, m.tab().result
	r.shows = func(s view.Spec, d *model.Dataset) view.Spec {
		if s = result.KeepingAxes(s, d); shows != nil {
			s = shows(s, d)
		}
		return s
	}
	return r
}

func isUnchanged(before, after *analysis.Study) bool {
	return before.Name() == after.Name() && runCount(before.Dataset) == runCount(after.Dataset)
}

// othersChangedIn names the tabs, besides the active one, that would gain runs or be gone.
func (m *Model) othersChangedIn(s session.Snapshot) (names []string) {
	for _, t := range m.dataTabs() {
		stays := slices.ContainsFunc(s.Studies, func(after *analysis.Study) bool { return isUnchanged(t.study, after) })
		if t != m.tab() && !stays {
			names = append(names, t.study.Name())
		}
	}
	return names
}

// heirIn finds the first dataset that is new or has gained runs, or gives -1.
func (m *Model) heirIn(s session.Snapshot) int {
	return slices.IndexFunc(s.Studies, func(after *analysis.Study) bool {
		return !slices.ContainsFunc(m.tabs, func(t *tab) bool { return isUnchanged(t.study, after) })
	})
}

// filterOfTab writes a filter that passes the active tab's runs, and none of some others. It prefers
// what makes it a tab, so that it holds for later runs too.
func (m *Model) filterOfTab(others []*model.Dataset) string {
	study := m.tab().study
	for _, said := range m.inForceHere(recipe.Tabs) {
		if c, err := study.Find(said.Subject); err == nil && study.Rows() > 0 {
			return filter.Equal(c, 0)
		} else if study.Name() == "no "+said.Subject {
			return said.Subject + `=""`
		}
	}
	if study.Column(metric.Source) == nil {
		for _, t := range slices.Concat(m.snapshot.Tables(study)...) {
			if title := t.Draft.Name; title != "" && strings.HasSuffix("/"+study.Name(), "/"+title) {
				return filter.Equal(model.NewConstant(model.Info{Name: metric.Section}, title, 1), 0)
			}
		}
	}
	return view.FilterOf(study.Dataset, model.Sequence(study.Rows()), others)
}
