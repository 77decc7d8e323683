package tui

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

// EagerTerminal is an output that shows the first frame as soon as there is one. Bubble Tea holds it
// back for a tick, which is a third of the start-up, and then draws the same again.
type EagerTerminal struct {
	term.File

	mutex sync.Mutex
	// isAhead is set while this has entered the alternate screen, and Bubble Tea has not.
	isAhead bool
}

// A failure to write shows in Bubble Tea's own writes, and so is not reported by these two.

func (t *EagerTerminal) show(frame string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.isAhead = true
	start := ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.CursorHomePosition + ansi.EraseEntireScreen
	_, _ = t.File.Write([]byte(start + strings.ReplaceAll(frame, "\n", "\r\n")))
}

// leave restores the terminal if the program ended before Bubble Tea drew anything.
func (t *EagerTerminal) leave() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.isAhead {
		_, _ = t.File.Write([]byte(ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor))
	}
}

// Write does not enter the alternate screen again, since some terminals would forget the shell's cursor.
func (t *EagerTerminal) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.isAhead {
		if before, after, found := bytes.Cut(data, []byte(ansi.SetModeAltScreenSaveCursor)); found {
			t.isAhead = false
			if _, err := t.File.Write(slices.Concat(before, after)); err != nil {
				return 0, err
			}
			return len(data), nil
		}
	}
	return t.File.Write(data)
}
