package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
)

// This file picks among the tables of a file.

// namesakes are the tables of one name in some files.
type namesakes []session.Table

func byName(files [][]session.Table) (all []namesakes) {
	places := map[string]int{}
	for _, t := range slices.Concat(files...) {
		if _, seen := places[t.Name]; !seen {
			places[t.Name], all = len(all), append(all, nil)
		}
		all[places[t.Name]] = append(all[places[t.Name]], t)
	}
	return all
}

// about says how large the tables are, and how their rows differ.
func (n namesakes) about() string {
	rows := 0
	for _, t := range n {
		rows += t.Rows
	}
	words := model.Plural(rows, "row")
	if len(n) > 1 {
		words += " in " + model.Plural(len(n), "file")
	}
	if varied := model.Varying(n[0].Columns, model.Thin(model.Sequence(n[0].Rows), maxValues)); len(varied) > 0 {
		words += ": " + model.List(model.Names(varied))
	}
	return words
}

func tableUse(files, table string, use model.Use) model.Correction {
	return recipe.Using(files+recipe.TableMark+table, use)
}

// tablesHere gives those of the active tab's files that have several.
func (m *Model) tablesHere() [][]session.Table {
	study := m.tab().study
	files, source := m.snapshot.Tables(study), study.Column(metric.Source)
	if source == nil || len(files) == 0 {
		return files
	}
	isHere := model.WordSet{}
	for _, row := range source.Levels().Firsts() {
		isHere[source.Text(row)] = true
	}
	return slices.DeleteFunc(files, func(tables []session.Table) bool { return !isHere[tables[0].File] })
}

// skipping gives a test of whether the user skips a table.
func (m *Model) skipping() func(session.Table) bool {
	said := recipe.New(m.inForceHere(recipe.Use)...)
	return func(t session.Table) bool {
		use, _ := said.UseOfTable(t.File, t.Name)
		return model.Use(use.Choice) == model.Skipped
	}
}

// tickTables lists the tables of the files that a subject names, with those that are read ticked.
func (m *Model) tickTables(subject string, files [][]session.Table) tea.Cmd {
	all, isSkipped := byName(files), m.skipping()
	list := &checklist{menu: menu{title: "which tables hold the runs?"}}
	for _, tables := range all {
		list.add(item{label: tables[0].Name, detail: tables.about()}, !isSkipped(tables[0]))
	}
	list.finish = func(m *Model, ticked []int) tea.Cmd {
		var r revision
		said := m.inForceHere(recipe.Use)
		for i, tables := range all {
			skip := tableUse(subject, tables[0].Name, model.Skipped)
			switch at := slices.IndexFunc(said, skip.Says); {
			case slices.Contains(ticked, i) && !isSkipped(tables[0]) && m.isInASummary(tables[0]):
				r.Add = append(r.Add, tableUse(subject, tables[0].Name, model.UsedForRuns))
			case slices.Contains(ticked, i) != isSkipped(tables[0]):
			case !isSkipped(tables[0]):
				r.Add = append(r.Add, skip)
			case at >= 0:
				r.Remove = append(r.Remove, said[at])
			default:
				r.Add = append(r.Add, tableUse(subject, tables[0].Name, model.UsedForRuns))
			}
		}
		if len(r.Add)+len(r.Remove) == 0 {
			return nil
		}
		r.says = saying(fmt.Sprintf("reading %d of %d tables", len(ticked), len(all)))
		return m.revise(r)
	}
	return m.push(list)
}

// isInASummary reports whether a table's file was taken for one, as seen from a tab of runs.
func (m *Model) isInASummary(t session.Table) bool {
	study := m.tab().study
	isIt := func(f model.FileReport) bool { return f.Path == t.File && f.Use == model.Summary }
	return !study.IsAside() && slices.ContainsFunc(study.Files(), isIt)
}

// askTables asks about a document in which several lists of records have the metric shown. One is often
// the other in more detail. Tables under headings are more often the parts of one experiment.
func (m *Model) askTables() *view.Ask {
	study, result := m.tab().study, m.tab().result
	shown := model.Keep(study.Metrics(), result.ShowsOnly)
	source := study.Column(metric.Source)
	if len(shown) == 0 || study.IsAside() || source == nil {
		return nil
	}
	files := m.tablesHere()
	if len(files) == 0 {
		return nil
	}
	isSkipped := m.skipping()
	isNoRival := func(t session.Table) bool {
		isNested := t.Format == "json" || t.Format == "yaml"
		return !isNested || t.Kind != model.Runs || t.Rows < 2 || t.Column(shown[0].Name()) == nil
	}
	runsOf := map[string]int{}
	for rows := range model.Group(study.All(), source).All {
		runsOf[source.Text(rows[0])] = len(rows)
	}
	isAllThatIsHere := func(t session.Table) bool { return t.Rows == runsOf[t.File] }
	var read, rivals [][]session.Table
	for _, tables := range files {
		tables = slices.DeleteFunc(tables, isSkipped)
		if own := model.Drop(tables, isNoRival); len(own) > 1 && !slices.ContainsFunc(own, isAllThatIsHere) {
			read, rivals = append(read, tables), append(rivals, own)
		}
	}
	if len(rivals) == 0 {
		return nil
	}
	text := fmt.Sprintf("%d tables of a file are mixed. Which holds the runs?", len(rivals[0]))
	ask := &view.Ask{Text: text, Topic: "tables"}
	for _, tables := range byName(rivals) {
		having := model.Drop(read, func(own []session.Table) bool {
			return !slices.ContainsFunc(own, func(t session.Table) bool { return t.Name == tables[0].Name })
		})
		answer := view.Answer{Label: tables[0].Name, About: tables.about()}
		for _, other := range byName(having) {
			if other[0].Name != answer.Label {
				answer.Corrections = append(answer.Corrections, tableUse("*", other[0].Name, model.Skipped))
			}
		}
		ask.Answers = append(ask.Answers, answer)
	}
	at := 0
	if hasMoreDetail(rivals[0]) {
		at = len(ask.Answers)
	}
	ask.Answers = slices.Insert(ask.Answers, at, view.Answer{Label: "all of them", About: "none restates another"})
	return ask
}

// hasMoreDetail reports whether one of some tables is long enough to have several rows for each of another's.
func hasMoreDetail(tables []session.Table) bool {
	byRows := func(a, b session.Table) int { return a.Rows - b.Rows }
	return slices.MaxFunc(tables, byRows).Rows >= 2*slices.MinFunc(tables, byRows).Rows
}
