package source

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweepscope/sweepscope/data/assemble"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
)

// deepestName is how many parts of its path a name may take in to differ from the others.
const deepestName = 8

// Argument is one PATH of a command line.
type Argument struct {
	Name, Path string
	// Named is set for NAME=PATH. Any other name is made from the path.
	Named bool
}

// Parse reads the PATH arguments. A name takes in more of its path until it differs from the others.
func Parse(args []string) []Argument {
	parsed := make([]Argument, len(args))
	for i, arg := range args {
		parsed[i] = parseOne(arg)
	}
	for depth := range deepestName {
		paths := pathsByName(parsed, depth)
		for i, a := range parsed {
			name := pathName(a.Path, depth)
			if a.Name == "" && (len(paths[name]) == 1 || depth == deepestName-1) {
				parsed[i].Name = name
			}
		}
	}
	return parsed
}

func parseOne(arg string) Argument {
	name, path, _ := strings.Cut(arg, "=")
	if name == "" || path == "" || strings.ContainsAny(name, `/\`) {
		return Argument{Path: arg}
	}
	if _, err := os.Lstat(arg); err == nil {
		return Argument{Path: arg}
	}
	return Argument{Name: model.Printable(name), Path: path, Named: true}
}

// pathsByName gives the distinct paths that would have each name.
func pathsByName(args []Argument, depth int) map[string]model.WordSet {
	paths := map[string]model.WordSet{}
	for _, a := range args {
		if a.Named {
			continue
		}
		name := pathName(a.Path, depth)
		if paths[name] == nil {
			paths[name] = model.WordSet{}
		}
		paths[name][a.Path] = true
	}
	return paths
}

// pathName is a path's last part: without its endings at depth 0, with them at 1, and with a
// further folder for each step after that.
func pathName(path string, depth int) string {
	if path == input.Stdin {
		return "stdin"
	}
	if base := filepath.Base(path); base == "." || base == ".." {
		path = absolute(path)
	}
	parts := splitPath(path)
	if depth == 0 {
		return model.Printable(cmp.Or(input.Stem(parts[len(parts)-1]), path))
	}
	return model.Printable(strings.Join(last(parts, depth), "/"))
}

// absolute gives the path as it is if the current folder has gone.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

func splitPath(path string) []string {
	return strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
}

func last(parts []string, count int) []string { return parts[max(len(parts)-count, 0):] }

// namesOf gives the last parts of a file's path, in which settings may stand.
func namesOf(path string, count int) []string {
	return last(assemble.NamesOf(filepath.ToSlash(filepath.Clean(path))), count)
}
