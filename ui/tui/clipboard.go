package tui

import (
	"errors"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/export"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// maxCopied is how many bytes fit, as base64, in an OSC 52 sequence of 100,000. Some terminals drop a
// longer one without a word.
const maxCopied = 74_994

var errTooLong = errors.New("too long to copy")

// clipping takes text for as long as all of it can be copied.
type clipping struct{ text []byte }

func (c *clipping) Write(more []byte) (int, error) {
	if len(c.text)+len(more) > maxCopied {
		return 0, errTooLong
	}
	c.text = append(c.text, more...)
	return len(more), nil
}

// toClipboard sends text through OSC 52, and shows it for terminals that ignore that.
func (m *Model) toClipboard(what, text string) tea.Cmd {
	m.showText(what+" copied; if the clipboard stays empty, select it here", text)
	return tea.SetClipboard(text)
}

func (m *Model) showText(title, text string) tea.Cmd {
	return m.push(&panel{
		title:      title,
		selectable: true,
		compose:    func(width int) []string { return paintRows(m.Theme, folded(text, width), width) },
	})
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
	command := m.Command(m.asked(false))
	switch {
	case len(command) <= maxCopied:
		return m.toClipboard("command", command)
	case m.Export == nil:
		return m.showText("too long to copy; select it here", command)
	}
	write := func(w io.Writer) (string, error) {
		_, err := io.WriteString(w, command+"\n")
		return "the command", err
	}
	return m.push(&prompt{
		label:  offerOfFile,
		help:   "the command, as a script",
		input:  newInput(fileName(m.tab().result, ".sh")),
		accept: func(m *Model, path string) tea.Cmd { return m.writeFile(path, write) },
	})
}

const offerOfFile = "too long to copy; write to"

func (m *Model) copyMarkdown() tea.Cmd {
	ctx, r, options := m.ctx, m.tab().result, m.forFile()
	return m.inBackground(func() followUp {
		var copied clipping
		err := export.Markdown.Write(ctx, &copied, r, options)
		return func(m *Model) tea.Cmd {
			switch {
			case !m.hasView() || m.tab().result != r:
				return m.complain(errors.New("not copied, since the view has changed"))
			case errors.Is(err, errTooLong):
				return m.offerMarkdownFile()
			case err != nil:
				return m.complain(err)
			}
			return m.toClipboard("Markdown", string(copied.text))
		}
	})
}

// offerMarkdownFile gives a client of a server, which writes nothing there, a command for its own machine.
func (m *Model) offerMarkdownFile() tea.Cmd {
	if m.Export != nil {
		return m.exportAs(offerOfFile, ".md")
	}
	file := view.ShellWords([]string{fileName(m.tab().result, ".md")})
	return m.showText("too long to copy; this command writes a file", m.Command(m.asked(false))+" -o md > "+file)
}
