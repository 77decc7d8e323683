package session

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
)

// Opening is a view that a dataset is to open on.
type Opening struct {
	Study *analysis.Study
	View  model.Question
}

// CanOpenOn reports whether a dataset has a description of its own, in which to store its opening view.
func (s Snapshot) CanOpenOn(study *analysis.Study) bool {
	return s.CanCorrect() && !s.loader.merged && slices.ContainsFunc(s.loader.members, func(m *member) bool {
		_, hasShelf := shelfOf(m.source)
		return hasShelf && m.holds(study)
	})
}

func (m *member) holds(study *analysis.Study) bool {
	return m.input != nil && slices.Equal(study.Homes(), m.input.Homes[:1])
}

// openingOf gives the view to store for a PATH, or nil. It names its dataset where the home has several.
func (s Snapshot) openingOf(m *member, opening *Opening) *model.Question {
	if opening == nil || !m.holds(opening.Study) {
		return nil
	}
	q := opening.View
	isOther := func(other *analysis.Study) bool { return other != opening.Study && m.holds(other) }
	if slices.ContainsFunc(s.Studies, isOther) {
		q.Dataset = strings.TrimPrefix(opening.Study.Name(), m.input.Name+"/")
	}
	return &q
}

// opened gives the place of the dataset that the family's opening view names, or -1. That view is then
// for no other.
func (f family) opened(names []string) int {
	for i, d := range f.datasets {
		own := []string{names[i], strings.TrimPrefix(names[i], f.prefix), d.Name()}
		if q := d.Opening(); q != nil && q.Dataset != "" && slices.Contains(own, q.Dataset) {
			return i
		}
	}
	return -1
}
