package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/export"
	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// maxCopiedRows keeps a copy within what terminals accept through OSC 52.
const maxCopiedRows = 500

// toClipboard sends text through OSC 52, and shows it for terminals that ignore that.
func (m *Model) toClipboard(what, text string) tea.Cmd {
	m.push(&panel{
		title:      what + " copied; if the clipboard stays empty, select it here",
		selectable: true,
		compose:    func(width int) []string { return paintRows(m.Theme, folded(text, width), width) },
	})
	return tea.SetClipboard(text)
}

// folded breaks text at the width itself, so that no space is lost.
func folded(text string, width int) []theme.Line {
	var lines []theme.Line
	for line := range strings.Lines(text) {
		whole := theme.Text(theme.Plain, strings.TrimSuffix(line, "\n"))
		for start := 0; start == 0 || start < whole.Width(); start += max(width, 1) {
			lines = append(lines, whole.Slice(start, start+width))
		}
	}
	return lines
}

func (m *Model) copyCommand() tea.Cmd {
	return m.toClipboard("command", m.Command(m.asked(false)))
}

// forFile is how output looks that leaves the terminal.
func (m *Model) forFile() export.Options {
	return export.Options{Theme: theme.New(colorprofile.NoTTY, m.Theme.Glyphs), Width: render.Unlimited}
}

func (m *Model) copyMarkdown() tea.Cmd {
	t := m.tab()
	if t.scene.Rows > maxCopiedRows {
		return m.complain(fmt.Errorf("%d rows are too many to copy; filter down to %d", t.scene.Rows, maxCopiedRows))
	}
	var text strings.Builder
	if err := export.Markdown.Write(context.Background(), &text, t.result, m.forFile()); err != nil {
		return m.complain(err)
	}
	return m.toClipboard("Markdown", text.String())
}

func (m *Model) export() tea.Cmd {
	r, options := m.tab().result, m.forFile()
	name := filepath.Base(r.Study.Name())
	suggestion := fmt.Sprintf("%s-%s.csv", strings.TrimSuffix(name, filepath.Ext(name)), r.Spec.Kind)
	return m.push(&prompt{
		label: "export to",
		help:  "the ending chooses the format: " + export.Extensions(),
		input: newInput(suggestion),
		accept: func(m *Model, path string) tea.Cmd {
			format, err := export.ForPath(path)
			if err != nil {
				return m.complain(err)
			}
			return m.writeFile(path, r.Count(), func(w io.Writer) error { return format.Write(context.Background(), w, r, options) })
		},
	})
}

// writeFile writes in a job, and asks first if the file exists. A CSV file has no place to say how
// many runs are excluded, so the message gives the count.
func (m *Model) writeFile(path, count string, write func(io.Writer) error) tea.Cmd {
	store := m.Export
	attempt := func(overwrite bool) statusMsg {
		return statusMsg{text: "wrote " + path + view.Separator + count, err: store(path, overwrite, write)}
	}
	ask := &confirmation{question: path + " exists. Overwrite it?", yes: m.job(func() tea.Msg { return attempt(true) })}
	return m.job(func() tea.Msg {
		outcome := attempt(false)
		if errors.Is(outcome.err, fs.ErrExist) {
			return followUp(func(m *Model) tea.Cmd { return m.push(ask) })
		}
		return outcome
	})
}

func isNamed(name string) func(model.Question) bool {
	return func(q model.Question) bool { return q.Name == name }
}

// savedViews lists the views of the open datasets' descriptions, then the user's own.
func (m *Model) savedViews() []model.Question {
	var views []model.Question
	add := func(more []model.Question) {
		for _, q := range more {
			if !slices.ContainsFunc(views, isNamed(q.Name)) {
				views = append(views, q)
			}
		}
	}
	for _, t := range m.tabs {
		described := t.study.Views()
		for i, q := range described {
			described[i].Reading = recipe.CarriedBy(q)
		}
		add(described)
	}
	add(m.Views)
	return views
}

func (m *Model) saveView() tea.Cmd {
	q := m.tab().spec().Question()
	q.Dataset = m.tab().study.Name()
	return m.push(&prompt{
		label: "save view as",
		help:  "a name for --view, the palette and the tour",
		input: newInput(""),
		accept: func(m *Model, name string) tea.Cmd {
			q.Name = name
			switch {
			case name == "":
				return nil
			case slices.ContainsFunc(m.Views, isNamed(name)):
				return m.push(&confirmation{question: "A view named " + name + " exists. Replace it?", yes: m.store(q)})
			}
			return m.store(q)
		},
	})
}

func (m *Model) store(q model.Question) tea.Cmd {
	save, own := m.Save, m.own
	return m.job(func() tea.Msg {
		if err := save(q, own); err != nil {
			return statusMsg{err: err}
		}
		return followUp(func(m *Model) tea.Cmd {
			q.Reading = recipe.Flags(own)
			m.Views = append(slices.DeleteFunc(slices.Clone(m.Views), isNamed(q.Name)), q)
			m.report(statusMsg{text: "saved; open it with --view " + q.Name})
			return nil
		})
	})
}
