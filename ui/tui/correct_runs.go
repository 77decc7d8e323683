package tui

import (
	"errors"
	"fmt"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// This file excludes runs and brings them back, and overrules what a file was taken for.

// neighbours are the other datasets of raw runs that the active tab's corrections apply to.
func (m *Model) neighbours() (others []*model.Dataset) {
	own := m.tab().study
	isOwn := func(home string) bool { return slices.Contains(own.Homes(), home) }
	for _, t := range m.tabs {
		if t.study != own && slices.ContainsFunc(t.study.Homes(), isOwn) && !t.study.IsAside() {
			others = append(others, t.study.Dataset)
		}
	}
	return others
}

func (m *Model) pickExclusion() tea.Cmd {
	if !m.hasView() {
		return m.editExclusion()
	}
	r, on, others := m.tab().result, m.tab().selection(), m.neighbours()
	return m.inBackground(func() followUp {
		list := &menu{title: "exclude"}
		for _, scope := range r.Scopes(on, others) {
			label := "this " + scope.Name
			if len(scope.Runs) > 1 {
				label += ", " + model.Plural(len(scope.Runs), r.Study.Noun())
			}
			exclude := func(m *Model) tea.Cmd { return m.askReason(scope.Filter) }
			list.items = append(list.items, item{scope.Name[:1], label, scope.About, exclude})
		}
		byFilter := item{key: "/", label: "by a filter…", choose: (*Model).editExclusion}
		return func(m *Model) tea.Cmd {
			m.status = nil
			if len(list.items) == 0 {
				return m.editExclusion()
			}
			list.items = append(list.items, byFilter)
			return m.push(list)
		}
	})
}

func (m *Model) editExclusion() tea.Cmd {
	d, passed := m.tab().study.Dataset, 0
	return m.push(newChecked(&prompt{
		label: "exclude", help: "a filter, such as: host=rig c=8",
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
		accept: (*Model).askReason,
	}, ""))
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

// fileUses are what a file can be said to be.
var fileUses = []struct {
	key, label, detail string
	use                model.Use
}{
	{"r", "it holds runs", "of their own: no copy, summary or warm-up", model.UsedForRuns},
	{"s", "it is a summary", "of other runs, and gets a tab of its own", model.Summary},
	{"f", "it is a failed run", "it shows as one, and never ranks", model.Failed},
	{"x", "skip it", "as if it were not there", model.Skipped},
}

func (m *Model) correctFile(file model.FileReport) tea.Cmd {
	list := &menu{title: file.Path}
	mark := func(subject string, use model.Use) func(*Model) tea.Cmd {
		return func(m *Model) tea.Cmd {
			correction := model.Correction{Flag: recipe.Use, Subject: subject, Choice: string(use)}
			return m.add(saying(subject+" is marked as "+string(use)), correction)
		}
	}
	said := slices.DeleteFunc(m.inForceHere(recipe.Use), func(c model.Correction) bool {
		return !recipe.NamesFile(c, file.Within())
	})
	if len(said) > 0 {
		takeBack := func(m *Model) tea.Cmd { return m.takeBack("took back "+said[0].String(), said...) }
		list.items = append(list.items, item{"u", "take back what was said", said[0].String(), takeBack})
	}
	for _, u := range fileUses {
		// A file with runs may still have been kept apart, or have lost some as copies.
		if u.use != file.Use || file.By == model.ByGuess || u.use == model.UsedForRuns && file.By == model.ByEvidence {
			list.items = append(list.items, item{u.key, u.label, u.detail, mark(file.Within(), u.use)})
		}
	}
	if folder := path.Dir(file.Within()); folder != "." {
		list.items = append(list.items, item{"X", "skip its folder", folder + "/", mark(folder+"/", model.Skipped)})
	}
	if file.Runs > 0 {
		list.items = append(list.items, item{"-", "exclude its runs…", "they stay listed", (*Model).pickExclusion})
	}
	list.items = append(list.items, otherCorrections())
	return m.push(list)
}
