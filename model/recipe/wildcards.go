package recipe

import (
	"path"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// FileSet is a subject of Use, with the files that it names.
type FileSet struct {
	Subject string
	Paths   []string
}

// FilesNamed lists the paths that a subject of Use names.
func FilesNamed(subject string, paths []string) FileSet {
	use := model.Correction{Subject: subject}
	return FileSet{subject, model.Keep(paths, func(path string) bool { return NamesFile(use, path) })}
}

var (
	digits      = lazy.Compile(`\d+(?:[-_.:T]\d+)*`)
	wordInAName = lazy.Compile(`\pL{3,}`)
)

// SuggestFileSets lists the ways to name a file along with some of the others: by its name, by a folder
// above it, by a part of its name, or by its ending. No two name the same files.
func SuggestFileSets(file string, paths []string) (sets []FileSet) {
	folder, name := path.Split(file)
	ending := fileEnding.FindString(name)
	stem := strings.TrimSuffix(name, ending)
	subjects := []string{"*/" + name}
	for above := path.Clean(folder); above != "." && above != "/"; above = path.Dir(above) {
		subjects = append(subjects, above+"/*", "*/"+path.Base(above)+"/*")
	}
	numbered := digits.ReplaceAllString(stem, "*") + ending
	subjects = append(subjects, folder+numbered, "*/"+numbered)
	for _, word := range wordInAName.FindAllString(stem, -1) {
		subjects = append(subjects, "*"+word+"*"+ending, "*"+word+"*")
	}
	for _, subject := range append(subjects, "*"+ending) {
		set := FilesNamed(subject, paths)
		isKnown := slices.ContainsFunc(sets, func(other FileSet) bool { return slices.Equal(other.Paths, set.Paths) })
		if len(set.Paths) > 1 && len(set.Paths) < len(paths) && slices.Contains(set.Paths, file) && !isKnown {
			sets = append(sets, set)
		}
	}
	return sets
}
