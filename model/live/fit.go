package live

import (
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model/metric"
)

// Fit is how well a series describes a server.
type Fit string

// The fits.
const (
	Close Fit = "close"
	Rough Fit = "rough"
	// Unchecked is for a series that nothing speaks against, where a side does not give its model or lengths.
	Unchecked Fit = "unchecked"
	// Poor is for a series that only the user's filter chose.
	Poor Fit = "poor"
)

var fitsFromBest = []Fit{Close, Unchecked, Rough, Poor}

// note adds a thing that was compared. The whole fits as well as its worst part.
func (m *Match) note(fit Fit, evidence string) {
	if slices.Index(fitsFromBest, fit) > slices.Index(fitsFromBest, m.Fit) {
		m.Fit = fit
	}
	m.Evidence = append(m.Evidence, evidence)
}

func matchOf(s *Series, now Moment) Match {
	m := Match{Series: s, Fit: Close}
	switch {
	case now.Model == "":
		m.note(Unchecked, "the server names no model")
	case s.Model == "":
		m.note(Unchecked, "the benchmark names no model")
	case !s.Serves(now.Model):
		m.note(Poor, "another model than "+now.Model)
	}
	m.compareLengths(now.Workload())
	if metric.ColumnOf(s.System) == metric.System && s.System != now.Engine {
		m.note(Rough, "measured on "+s.System)
	}
	if cache := now.cache(); cache != "" && metric.IsValueOf(metric.Cache, s.Cache) && cache != s.Cache {
		m.note(Rough, "the server's prompts are "+cache)
	}
	return m
}

func (m *Match) compareLengths(w Workload) {
	compare := func(what string, live, measured float64) {
		if !(live > 0 && measured > 0) {
			return
		}
		fit := Close
		if factor := apart(live, measured); factor > roughFactor {
			fit = Poor
		} else if factor > closeFactor {
			fit = Rough
		}
		m.note(fit, fmt.Sprintf("%s %s against %s", what, Tokens(live), Tokens(measured)))
	}
	before := len(m.Evidence)
	compare("prompts", w.Prompt, m.Series.Prompt)
	compare("outputs", w.Output, m.Series.Output)
	switch {
	case len(m.Evidence) > before && !w.IsRecent:
		m.Evidence[len(m.Evidence)-1] += " since its start"
	case len(m.Evidence) > before:
	case w.String() == "":
		m.note(Unchecked, "the server gives no lengths")
	default:
		m.note(Unchecked, "the benchmark states no lengths")
	}
}
