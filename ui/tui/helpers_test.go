package tui

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

func builtIn(t testing.TB) []*model.Dataset {
	t.Helper()
	return loadPaths(t, nil, "")
}

func load(t testing.TB, path, piped string) []*model.Dataset {
	t.Helper()
	return loadPaths(t, []string{path}, piped)
}

func loadPaths(t testing.TB, paths []string, piped string) []*model.Dataset {
	t.Helper()
	s, err := session.Open(t.Context(), paths, session.Options{Stdin: strings.NewReader(piped)})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	snapshot, err := s.Feed().Loaded(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var datasets []*model.Dataset
	for _, study := range snapshot.Studies {
		datasets = append(datasets, study.Dataset)
	}
	return datasets
}

// question makes a Spec of a command, and of flags that are each followed by a value.
func question(t testing.TB, command string, options ...string) view.Spec {
	t.Helper()
	q := model.Question{Command: command}
	for pair := range slices.Chunk(options, 2) {
		q.Options = append(q.Options, model.Fact{Name: pair[0], Value: pair[1]})
	}
	spec, err := view.FromQuestion(q)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

// user drives an explorer without a terminal.
type user struct{ *Model }

func open(t testing.TB, datasets []*model.Dataset, glyphs theme.Glyphs, width, height int) user {
	snapshot := session.Snapshot{Ready: true}
	for _, d := range datasets {
		snapshot.Studies = append(snapshot.Studies, analysis.NewStudy(d))
	}
	feed := session.NewFeed()
	feed.Publish(snapshot)
	return openFeed(t, feed, glyphs, width, height)
}

func openFeed(t testing.TB, feed *session.Feed, glyphs theme.Glyphs, width, height int) user {
	u := user{New(t.Context(), Config{
		Feed: feed, Theme: theme.New(colorprofile.TrueColor, glyphs), Width: width, Height: height, CanStore: true,
		Start: func(studies []*analysis.Study) (*analysis.Study, view.Spec, error) {
			return studies[0], view.Opening(studies[0].Dataset), nil
		},
		Command: func(asked Asked) string {
			return view.ShellWords(asked.Spec.Flags()) + wordsOf(asked.Corrections)
		},
	})}
	// Where the first view needs a job, it comes before the wait for the next snapshot.
	if first := u.Init(); u.tab().pending != nil {
		u.Update(first().(tea.BatchMsg)[0]())
	}
	return u
}

func wordsOf(corrections []model.Correction) string {
	var texts []string
	for _, c := range corrections {
		texts = append(texts, c.String())
	}
	return strings.Join(texts, "; ")
}

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape},
	"tab": {Code: tea.KeyTab}, "shift+tab": {Code: tea.KeyTab, Mod: tea.ModShift},
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"pgdown": {Code: tea.KeyPgDown}, "end": {Code: tea.KeyEnd}, "backspace": {Code: tea.KeyBackspace},
	"pgup": {Code: tea.KeyPgUp}, "home": {Code: tea.KeyHome}, "ctrl+z": {Code: 'z', Mod: tea.ModCtrl},
	"space": {Code: tea.KeySpace, Text: " "}, "ctrl+u": {Code: 'u', Mod: tea.ModCtrl},
}

// keys presses the keys of a script, in which semicolons part named keys from typed text.
func (u user) keys(script string) user {
	for part := range strings.SplitSeq(script, ";") {
		if key, named := namedKeys[part]; named {
			u.send(key)
			continue
		}
		for _, r := range part {
			u.send(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
	return u
}

func (u user) send(msg tea.Msg) {
	_, job := u.Update(msg)
	u.finish(job)
}

// finish runs the jobs that a view or a correction waits for.
func (u user) finish(job tea.Cmd) {
	if job == nil || u.working == nil && u.tab().pending == nil {
		return
	}
	msg := job()
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, one := range batch {
			u.finish(one)
		}
		return
	}
	u.send(msg)
}

func (u user) sees() string { return ansi.Strip(u.View().Content) }

func (u user) expect(t *testing.T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if screen := u.sees(); !strings.Contains(screen, part) {
			t.Errorf("%q is not on:\n%s", part, screen)
		}
	}
}
