package tui

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestTheAlternateScreenIsEnteredOnceAndAlwaysLeft(t *testing.T) {
	const (
		enter, leave = "\x1b[?1049h", "\x1b[?1049l"
		early        = enter + "\x1b[?25l\x1b[H\x1b[2Ja\r\nb"
	)
	for _, c := range []struct {
		name   string
		writes []string
		want   string
	}{
		{"ended before a tick", []string{"query"}, early + "query" + leave + "\x1b[?25h"},
		{"suspended", []string{"<" + enter + ">", leave, enter, leave}, early + "<>" + leave + enter + leave},
	} {
		file, err := os.Create(filepath.Join(t.TempDir(), "terminal"))
		if err != nil {
			t.Fatal(err)
		}
		terminal := &EagerTerminal{File: file}
		terminal.show("a\nb")
		for _, text := range c.writes {
			if count, err := terminal.Write([]byte(text)); count != len(text) || err != nil {
				t.Errorf("%s: wrote %d of %q: %v", c.name, count, text, err)
			}
		}
		terminal.leave()
		got, err := os.ReadFile(file.Name())
		if err := errors.Join(err, terminal.Close()); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, want %q: %v", c.name, got, c.want, err)
		}
	}
}
