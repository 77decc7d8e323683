package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"
)

func (m *Model) pickSetting() tea.Cmd {
	list := &menu{title: "settings"}
	for _, o := range m.tab().spec().Definition().Options {
		list.items = append(list.items, item{
			label:  o.Name(),
			detail: cmp.Or(m.current(o), "("+o.Description()+")"),
			choose: func(m *Model) tea.Cmd { return m.edit(o) },
		})
	}
	return m.push(list)
}

// showPalette offers, by fuzzy name, every saved view, action, dataset and metric.
func (m *Model) showPalette() tea.Cmd {
	var items []item
	add := func(label, detail string, choose func(*Model) tea.Cmd) {
		items = append(items, item{label: label, detail: detail, choose: choose})
	}
	for _, q := range m.savedViews() {
		add("view "+q.Name, q.Caption, func(m *Model) tea.Cmd { return m.open(q) })
	}
	for _, a := range m.available() {
		if a.run != nil {
			add(a.Help().Desc, a.brief(), a.perform)
		}
	}
	for _, t := range m.tabs {
		add("dataset "+t.name, t.about, func(m *Model) tea.Cmd { return m.activate(max(m.tabNamed(t.name), 0)) })
	}
	if m.hasTab() && !m.showsLive() {
		for _, c := range m.tab().study.Metrics() {
			add("metric "+c.Name(), metricDetail(c), func(m *Model) tea.Cmd {
				return m.change(m.tab().spec().Showing(c))
			})
		}
	}
	return m.push(newPicker("palette", items))
}
