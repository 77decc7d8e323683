package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// sequelWord matches what people add to the name of a file in which a sweep goes on.
var sequelWord = lazy.Compile(
	`(?i)^(?:part\d|more|extra|ext|extended|extension|cont|continued|rest|remaining|high|higher|hi|low|lower|lo)$`)

// withoutSequels takes such words out of a slot, unless they tell apart runs that all else leaves alike.
func (j *slotJudge) withoutSequels(s slot) slot {
	if s.kind != wording {
		return s
	}
	isSequel := func(t pathname.Token) bool { return sequelWord.MatchString(t.Text) }
	hasOne := false
	for _, value := range s.Words {
		hasOne = hasOne || slices.ContainsFunc(pathname.Split(value), isSequel)
	}
	if !hasOne {
		return s
	}
	// The load's own word goes with it, as in high_qps.
	rest := s.without(func(t pathname.Token) bool { return isSequel(t) || namesALoad(t.Text+"1") })
	design := slices.Concat(j.settings, j.loads, model.Without(j.wordings(), s.Column), []*model.Column{rest.Column})
	if splits(s.Column, j.rows, design) {
		return s
	}
	return rest
}
