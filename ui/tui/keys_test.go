package tui

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// keysPage writes the manual's page of keys.
func keysPage() string {
	var page strings.Builder
	page.WriteString("# Keys\n\n" +
		"<!-- Generated from ui/tui/actions.go and the views' definitions by: go test ./ui/tui -update -->\n\n" +
		"The footer shows the keys that apply now. A click selects, a second click goes in, and the wheel scrolls.\n" +
		"In the filter, `tab` completes, `up` and `down` recall earlier filters, and `ctrl+u` clears.\n" +
		"In a list of ticks, `/` finds an item by its name.\n")
	for _, group := range actionGroups() {
		page.WriteString("\n## " + group.title + "\n\n| Keys | Action |\n|---|---|\n")
		for _, a := range group.actions {
			page.WriteString("| `" + strings.Join(a.Keys(), "` `") + "` | " + a.Help().Desc + " |\n")
		}
	}
	return page.String()
}

func TestKeysPageIsCurrent(t *testing.T) {
	const path = "../../docs/keys.md"
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(keysPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil || string(page) != keysPage() {
		t.Error("docs/keys.md is out of date; run go test ./ui/tui -update")
	}
}

func TestNoKeyHasTwoMeaningsInOneView(t *testing.T) {
	for _, definition := range view.Definitions {
		if definition.Key.Names == "" {
			continue
		}
		u := open(t, builtIn(t), theme.Braille, 80, 24).keys(definition.Key.Names)
		meanings := map[string]string{}
		for _, a := range u.available() {
			for _, name := range a.Keys() {
				if other, isTaken := meanings[name]; isTaken {
					t.Errorf("in %s, %s means both %q and %q", definition.Name, name, other, a.Help().Desc)
				}
				meanings[name] = a.Help().Desc
			}
		}
	}
}
