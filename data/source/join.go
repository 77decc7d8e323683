package source

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/assemble"
)

// JoinKey is equal for sources that are single runs of one tool, read under the same description,
// as a shell makes of results/*.json. It is empty for any other, and for one that the user named.
func JoinKey(s Source, in *assemble.Input) string {
	p, isPath := s.(*Path)
	if !isPath || p.Argument.Named || in.IsFolder || in.RunCount() != 1 || in.Files[0].Names == nil {
		return ""
	}
	return in.Files[0].Runs[0].Tool + "\x00" + in.DescriptionText + fmt.Sprint(in.Recipe.Corrections)
}

// Join makes one input of sources with the same key, as if their files were all of a folder.
func Join(sources []Source, inputs []*assemble.Input) *assemble.Input {
	paths := make([]string, len(sources))
	for i, s := range sources {
		paths[i] = s.(*Path).Argument.Path
	}
	root := commonFolder(paths)
	first := sources[0].(*Path)
	joined := *inputs[0]
	joined.IsFolder, joined.IsJoined, joined.Files, joined.Homes = true, true, nil, nil
	joined.Name = pathName(root, 0)
	joined.Path = NewPath(Argument{Path: root}, first.options).shown()
	for i, in := range inputs {
		f := *in.Files[0]
		// Both paths are absolute, and the root lies above the file.
		relative, _ := filepath.Rel(absolute(root), absolute(paths[i]))
		f.Path = filepath.ToSlash(relative)
		f.Names = namesOf(absolute(paths[i]), max(strings.Count(f.Path, "/")+1, len(f.Names)))
		joined.Files = append(joined.Files, &f)
		joined.Homes = append(joined.Homes, in.Homes...)
	}
	joined.Homes = slices.Compact(slices.Sorted(slices.Values(joined.Homes)))
	return &joined
}

// commonFolder is the deepest folder that holds all the files, written as they are if it can be.
func commonFolder(paths []string) string {
	root := filepath.Dir(paths[0])
	isOutside := func(path string) bool {
		relative, err := filepath.Rel(absolute(root), absolute(path))
		return err == nil && !filepath.IsLocal(relative)
	}
	for slices.ContainsFunc(paths, isOutside) {
		root = filepath.Join(root, "..")
	}
	return root
}
