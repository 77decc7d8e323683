package layout

import (
	"unicode"
	"unicode/utf8"

	"github.com/sweepscope/sweepscope/model"
)

// nameSet finds a text among the names of a header, as quickly among thousands as among a few.
type nameSet struct {
	exact, folded model.WordSet
	// scratch spares an allocation for each text.
	scratch []byte
}

func newNameSet(names []string) nameSet {
	s := nameSet{exact: model.WordSet{}, folded: model.WordSet{}}
	for _, name := range names {
		s.exact[name], s.folded[string(s.fold(name))] = true, true
	}
	return s
}

// hasInAnyCase compares as strings.EqualFold does.
func (s *nameSet) hasInAnyCase(text string) bool { return s.folded[string(s.fold(text))] }

// fold puts the lowest of its cases for each letter. The result holds until the next call.
func (s *nameSet) fold(text string) []byte {
	s.scratch = s.scratch[:0]
	for _, r := range text {
		lowest := unicode.ToUpper(r)
		if r >= utf8.RuneSelf {
			lowest = r
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				lowest = min(lowest, other)
			}
		}
		s.scratch = utf8.AppendRune(s.scratch, lowest)
	}
	return s.scratch
}
