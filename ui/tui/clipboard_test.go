package tui

import (
	"fmt"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/ui/theme"
)

// tableOf opens the table of some runs, each of a model with a name so long.
func tableOf(t *testing.T, runs, nameLength int) user {
	var text strings.Builder
	text.WriteString("model,conc,output_tok_s\n")
	for i := range runs {
		fmt.Fprintf(&text, "%s%d,1,%d\n", strings.Repeat("m", nameLength), i, 100+i)
	}
	return open(t, load(t, "-", text.String()), theme.GlyphNames["braille"], 100, 30).keys("t")
}

// outcomeOf presses a key, and gives what its command returns, as text.
func (u user) outcomeOf(key tea.KeyPressMsg) string {
	if _, cmd := u.Update(key); cmd != nil {
		return fmt.Sprint(cmd())
	}
	return ""
}

var copyMarkdownKey = tea.KeyPressMsg{Code: 'Y', Text: "Y"}

// keepExports has an explorer's files go to a map.
func (u user) keepExports() map[string]string {
	files := map[string]string{}
	u.Export = func(path string, _ bool, write func(io.Writer) error) error {
		var text strings.Builder
		err := write(&text)
		files[path] = text.String()
		return err
	}
	return files
}

func TestTheLongestCopyFitsItsSequence(t *testing.T) {
	if got := len(ansi.SetSystemClipboard(strings.Repeat("x", maxCopied))); got > 100_000 {
		t.Errorf("the sequence has %d bytes", got)
	}
}

func TestManyShortRowsAreCopied(t *testing.T) {
	u := tableOf(t, 900, 1)
	if copied := u.outcomeOf(copyMarkdownKey); strings.Count(copied, "| m") < 900 {
		t.Errorf("copied only %.200q", copied)
	}
	u.expect(t, "Markdown copied")
}

func TestAFewLongRowsAreOfferedAsAFile(t *testing.T) {
	u := tableOf(t, 450, 180)
	files := u.keepExports()
	if copied := u.outcomeOf(copyMarkdownKey); copied != "" {
		t.Errorf("%d bytes were copied", len(copied))
	}
	u.expect(t, "too long to copy; write to", "stdin-table.md")
	u.outcomeOf(namedKeys["enter"])
	if got := strings.Count(files["stdin-table.md"], "| mmm"); got != 450 {
		t.Errorf("the file has %d runs", got)
	}
}

func TestAClientIsGivenTheCommandThatWritesTheFile(t *testing.T) {
	u := tableOf(t, 450, 180)
	if copied := u.outcomeOf(copyMarkdownKey); copied != "" {
		t.Errorf("%d bytes were copied", len(copied))
	}
	u.expect(t, "too long to copy", "-o md > stdin-table.md")
}

func TestALongCommandIsOfferedAsAFile(t *testing.T) {
	u, command := tableOf(t, 3, 1), strings.Repeat("x", maxCopied+1)
	u.Command = func(Asked) string { return command }
	files := u.keepExports()
	u.keys("y").expect(t, "too long to copy; write to")
	u.outcomeOf(namedKeys["enter"])
	if got := files["stdin-table.sh"]; got != command+"\n" {
		t.Errorf("the file has %d bytes", len(got))
	}
}
