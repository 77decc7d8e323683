package tui

import (
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/view"
)

const (
	// far is further than any list is long.
	far = 1 << 30
	// pageOverlap is the lines that stay in view from one page to the next.
	pageOverlap = 2
)

// The keys that something besides the list of actions refers to.
var (
	upKey       = bindAs("↑ k", "up k", "move up")
	downKey     = bindAs("↓ j", "down j", "move down")
	viewKey     = bind("v", "choose a view")
	settingsKey = bind("e", "every setting of this view")
	undoKey     = bind("u", "undo the last change")
	whyKey      = bind("!", "why: notes on this view, and doubts about the selection")
	aboutKey    = bind("i", "about this dataset")
	exportKey   = bind("E", "export a picture, a page or a table to a file")
	suspendKey  = bind("ctrl+z", "suspend")
	quitKey     = bind("q ctrl+c", "quit")
)

func actionGroups() []actionGroup {
	return []actionGroup{
		{"Move", moveActions()},
		{"Views", ofRuns(viewActions())},
		{"Change the view", editActions()},
		{"Correct the data", ofRuns(correctActions())},
		{"Understand", []action{
			on(whyKey, (*Model).hasView, (*Model).showReasons),
			on(aboutKey, (*Model).hasDataset, (*Model).showAbout).inFooter("about", 9),
			{Binding: bind("?", "help"), run: (*Model).showHelp, alwaysHinted: true},
		}},
		{"Take it along", shareActions()},
	}
}

// ofRuns keeps some actions from the live view, whose rows are servers.
func ofRuns(actions []action) []action {
	for i, a := range actions {
		actions[i].applies = func(m *Model) bool { return !m.showsLive() && a.appliesTo(m) }
	}
	return actions
}

func moving(binding key.Binding, down, right int) action {
	return on(binding, (*Model).hasView, func(m *Model) tea.Cmd {
		m.tab().move(down, right)
		return nil
	})
}

func paging(binding key.Binding, direction int) action {
	return on(binding, (*Model).hasView, func(m *Model) tea.Cmd {
		m.tab().move(direction*max(m.tab().top().viewport.Height-pageOverlap, 1), 0)
		return nil
	})
}

func moveActions() []action {
	enterKey := bind("enter", "go in: a cell's runs, a run's fields, or a column's corrections")
	enter := on(enterKey, (*Model).canEnter, (*Model).enter)
	enter.hint = func(m *Model) (string, int) {
		switch on := m.tab().selection(); {
		case on.Corrections != nil:
			return "bring back", 1
		case len(on.Runs) == 0:
			return "correct", 1
		case on.Opens != nil:
			return on.Opens.Hint, 2
		case on.Filter == nil:
			return "fields", 3
		}
		return "runs", 3
	}
	byNumber := action{Binding: bindAs("1-9", "1 2 3 4 5 6 7 8 9", "dataset by number"), applies: (*Model).hasTab}
	byNumber.runKey = func(m *Model, digit string) tea.Cmd {
		// The keys are all digits.
		number, _ := strconv.Atoi(digit)
		return m.activate(number - 1)
	}
	return []action{
		moving(upKey, -1, 0),
		moving(downKey, 1, 0),
		moving(bindAs("← h", "left h", "move left"), 0, -1),
		moving(bindAs("→ l", "right l", "move right"), 0, 1),
		paging(bind("pgup ctrl+b", "page up"), -1),
		paging(bind("pgdown ctrl+f", "page down"), 1),
		moving(bind("home", "first row"), -far, 0),
		moving(bind("end G", "last row"), far, 0),
		enter,
		on(bind("esc", "go back, or stop a load"), (*Model).canGoBack, (*Model).back).inFooter("back", 2),
		on(undoKey, (*Model).canUndo, (*Model).undo).inFooter("undo", 8),
		on(bind("tab", "next dataset"), (*Model).hasTab, func(m *Model) tea.Cmd { return m.stepTab(1) }),
		on(bind("shift+tab", "previous dataset"), (*Model).hasTab, func(m *Model) tea.Cmd { return m.stepTab(-1) }),
		byNumber,
	}
}

func viewActions() []action {
	actions := []action{on(viewKey, (*Model).hasTab, (*Model).pickView).inFooter("view", 2)}
	for _, d := range view.Definitions {
		if d.Key.Names != "" {
			actions = append(actions, opening(d))
		}
	}
	return actions
}

func editActions() []action {
	var own []action
	for _, k := range view.EditKeys() {
		own = append(own, editing(k))
	}
	filter := view.FilterKey
	return slices.Concat([]action{
		on(bind(filter.Names, filter.Help), (*Model).canFilter, (*Model).editFilter).inFooter(filter.Hint, filter.Rank),
		on(bind("f", "filter by ticking values"), (*Model).canFilter, (*Model).pickValues).inFooter("values", 10),
	}, own, []action{
		pickSeriesAction(),
		on(settingsKey, (*Model).hasTab, (*Model).pickSetting).inFooter("settings", 7),
	})
}

func shareActions() []action {
	canExport := func(m *Model) bool { return m.hasView() && m.Export != nil }
	canSave := func(m *Model) bool { return m.hasView() && m.Save != nil && !m.showsLive() }
	canTour := func(m *Model) bool { return len(m.savedViews()) > 0 }
	palette := bind(": ctrl+p", "palette: any action, dataset, metric or saved view")
	return []action{
		on(bind("y", "copy this view as a command"), (*Model).hasView, (*Model).copyCommand).inFooter("copy", 10),
		on(bind("Y", "copy this view as Markdown"), (*Model).hasView, (*Model).copyMarkdown),
		on(exportKey, canExport, (*Model).export),
		on(bind("w", "save this view under a name"), canSave, (*Model).saveView),
		on(bind("W", "play the saved views as a tour"), canTour, (*Model).playSavedViews),
		on(palette, nil, (*Model).showPalette).inFooter("palette", 8),
		on(suspendKey, nil, (*Model).suspend),
		{Binding: quitKey, run: func(*Model) tea.Cmd { return tea.Quit }, alwaysHinted: true},
	}
}
