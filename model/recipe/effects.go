package recipe

import (
	"errors"
	"fmt"

	"github.com/sweepscope/sweepscope/model"
)

// NoMatch is the fault of a correction that is sound, but that nothing in the data answers to.
type NoMatch struct {
	// What says what was looked for, and Nearest what may have been meant.
	What, Nearest string
}

func (e *NoMatch) Error() string {
	if e.Nearest == "" {
		return e.What
	}
	return e.What + "; did you mean " + e.Nearest + "?"
}

func isNoMatch(err error) bool {
	_, is := errors.AsType[*NoMatch](err)
	return is
}

func isUnknownColumn(err error) bool {
	_, is := errors.AsType[*model.UnknownColumnError](err)
	return is
}

// MatchesNothing reports whether a fault could be mended by other data.
func MatchesNothing(err error) bool { return isNoMatch(err) || isUnknownColumn(err) }

// SaysMore orders what came of one correction in two places. To have worked says the most, and a
// missing column the least.
func SaysMore(err, other error) bool {
	weight := func(err error) int {
		switch {
		case isUnknownColumn(err):
			return 0
		case isNoMatch(err):
			return 1
		case err != nil:
			return 2
		}
		return 3
	}
	return weight(err) > weight(other)
}

// Outcome gives what came of a correction, wherever it was tried. It is nil if it worked anywhere.
func Outcome(c model.Correction, effects []model.Effect) error {
	var outcome error = &NoMatch{What: "no PATH is in " + c.For}
	tried := false
	for _, effect := range effects {
		if effect.Correction == c && (!tried || SaysMore(effect.Err, outcome)) {
			outcome, tried = effect.Err, true
		}
	}
	if !tried && c.For == "" {
		// A later correction has replaced it.
		return nil
	}
	return outcome
}

// Verify gives the fault of the first correction that worked nowhere. While more data may come,
// only values and files may be awaited, not columns.
func Verify(corrections []model.Correction, effects []model.Effect, moreMayCome bool) error {
	for _, c := range corrections {
		if err := Outcome(c, effects); err != nil && (!moreMayCome || !isNoMatch(err)) {
			return fmt.Errorf("--%s: %w", c.Flag, err)
		}
	}
	return nil
}

// CheckWithdrawal makes sure that a Without names one of the stored corrections.
func CheckWithdrawal(c model.Correction, stored []model.Correction) error {
	var texts []string
	for _, other := range stored {
		if Withdraws(c, other) {
			return nil
		}
		texts = append(texts, other.String())
	}
	return &NoMatch{What: fmt.Sprintf("%q is not stored", c.Subject), Nearest: model.Nearest(c.Subject, texts)}
}
