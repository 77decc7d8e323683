package cli

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages of ui, each of which may import only those after it.
var layers = []string{"ui/cli", "ui/serve", "ui/tui", "ui/export", "ui/render", "ui/chart", "ui/theme", "ui/picture"}

// outsideTheModel is what would give it I/O, or knowledge of a terminal.
var outsideTheModel = []string{"os", "net", "io/fs", "syscall", "data", "ui", "charm.land", "github.com/charmbracelet"}

// drawingOnly are the packages that see figures, and so cannot tell one view from another.
var drawingOnly = []string{"model/figure", "ui/render", "ui/chart", "ui/theme", "ui/picture"}

func within(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }

func mayImport(from, to string) bool {
	switch {
	case to == "model/view" && slices.Contains(drawingOnly, from):
		return false
	case within(from, "model"):
		return !slices.ContainsFunc(outsideTheModel, func(root string) bool { return within(to, root) })
	case within(from, "data"):
		return !within(to, "ui")
	case within(to, "data"):
		return from == "ui/cli" || from == "ui/tui" && to == "data/session"
	}
	return !within(to, "ui") || slices.Index(layers, to) > slices.Index(layers, from)
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/sweepscope/sweepscope/"
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	listing, err := exec.Command("go", "list", "-buildvcs=false", "-f", format, module+"...").Output()
	must(t, err)
	contains(t, string(listing), layers...)
	for line := range strings.Lines(strings.ReplaceAll(string(listing), module, "")) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if !mayImport(paths[0], imported) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
