package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// The states of a server that has no verdict.
const (
	upState         = "up"
	connectingState = "connecting"
)

// states lists those that a server can be in, the gravest first.
var states = []string{
	string(live.Over), unreadCode, string(live.Untested), string(live.Unknown), string(live.Within),
	upState, connectingState,
}

// nameOf adds the model where one address has several.
func (w *watching) nameOf(s live.Server) string {
	isNeighbour := func(other live.Server) bool {
		return other.Address == s.Address && other.Last().Model != s.Last().Model
	}
	if slices.ContainsFunc(w.Board.Servers, isNeighbour) {
		return s.Address + " " + figure.BaseName(s.Last().Model)
	}
	return s.Address
}

// subject names a lone server, and counts several.
func (w *watching) subject() string {
	if len(w.servers) != 1 {
		addresses := model.WordSet{}
		for _, s := range w.servers {
			addresses[s.Address] = true
		}
		if len(addresses) < len(w.servers) {
			return model.Plural(len(w.servers), "model") + " on " + model.Plural(len(addresses), "server")
		}
		return model.Plural(len(addresses), "server")
	}
	s := w.servers[0]
	parts := []string{s.Address, s.now.Engine}
	if w.Board.Simulated {
		parts = []string{"SIMULATED"}
	} else if w.benchmark == nil {
		// A series would name the model, and the line needs its room for the target.
		parts = append(parts, figure.BaseName(s.now.Model))
	}
	return strings.Join(nonEmpty(parts), Separator)
}

// period says what the rates are over.
func (w *watching) period() string {
	var longest time.Duration
	for _, s := range w.servers {
		if s.IsCurrent() {
			longest = max(longest, s.now.Span)
		}
	}
	switch {
	case longest > 0:
		return "last " + live.Age(longest)
	case slices.ContainsFunc(w.servers, func(s watched) bool { return s.IsCurrent() }):
		return "one reading"
	}
	return "no reading"
}

// gravity orders the servers for the headline.
func (w *watching) gravity(s watched) int {
	grave := []bool{
		s.Verdict == live.Unknown, s.Verdict == live.Untested, w.isAiling(s), s.Trouble != "", s.Verdict == live.Over,
	}
	for i, is := range slices.Backward(grave) {
		if is {
			return i + 1
		}
	}
	return 0
}

// gravest gives the place of the server that most needs a look: of equals, the busiest.
func (w *watching) gravest() (at int) {
	for i, s := range w.servers {
		other := w.servers[at]
		if cmp.Or(w.gravity(s)-w.gravity(other), cmp.Compare(s.now.Streams, other.now.Streams)) > 0 {
			at = i
		}
	}
	return at
}

func (w *watching) headline() string {
	s := w.servers[w.first]
	if len(w.servers) == 1 {
		sentence := w.sentence(s)
		if w.Board.Simulated {
			sentence += " (simulated)"
		}
		return strings.ToUpper(sentence[:1]) + sentence[1:]
	}
	if s.IsCurrent() && w.benchmark != nil {
		return w.tally() + ". " + s.name + " is " + w.sentence(s)
	}
	return w.tally() + ". " + s.name + ": " + w.sentence(s)
}

// tally counts the servers by their state, the gravest first.
func (w *watching) tally() string {
	counts := map[string]int{}
	for _, s := range w.servers {
		counts[w.state(s)]++
	}
	var parts []string
	for _, state := range states {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	return strings.Join(parts, ", ")
}

// state is a server in one word.
func (w *watching) state(s watched) string {
	switch {
	case s.Trouble != "":
		return unreadCode
	case len(s.Trail) == 0:
		return connectingState
	case w.benchmark == nil:
		return upState
	}
	return string(s.Verdict)
}

// sentence is the verdict on one server: "untested: 14 streams now; measured safe to 12, and failed at 16".
func (w *watching) sentence(s watched) string {
	switch {
	case len(s.Trail) == 0 && s.Trouble == "":
		return "waiting for the first reading"
	case len(s.Trail) == 0:
		return "no figures: " + s.Trouble
	case s.Trouble != "":
		return "no current figures; these are " + live.Age(s.Age) + " old"
	case w.benchmark == nil:
		return joinClauses(s.wordLoad()+s.wordQueue(), s.wordOutput(), model.List(w.faults(s)), w.wordMiss(s))
	case s.Verdict == live.Unknown:
		return "unknown: " + joinClauses(s.wordLoad(), model.List(w.faults(s)), s.Why)
	}
	lead := string(s.Verdict)
	if ailments := w.ailments(s); len(ailments) > 0 && s.Verdict != live.Over {
		lead += ", but " + model.List(ailments)
	}
	sentence := lead + ": " + joinClauses(s.wordLoad(), s.wordMeasured())
	if s.Fit != live.Close {
		sentence += fmt.Sprintf(" (the series' fit is %s)", s.Fit)
	}
	return sentence
}

// ailments are what is wrong with a server apart from its load, in a few words each.
func (w *watching) ailments(s watched) []string {
	found := w.faults(s)
	if w.wordMiss(s) != "" {
		found = append(found, "missing the target")
	}
	if s.Slow != nil {
		found = append(found, "slower than measured")
	}
	return found
}

// faults are those that take no benchmark to see.
func (w *watching) faults(s watched) (found []string) {
	if s.now.IsSilent() {
		found = append(found, "no token came in "+live.Age(s.now.Span))
	}
	if w.isFailing(s) {
		found = append(found, unit.Format(s.now.FailedShare(), unit.Percent)+" of its requests fail")
	}
	return found
}

func (w *watching) isAiling(s watched) bool { return s.IsCurrent() && len(w.ailments(s)) > 0 }

func (s watched) wordLoad() string {
	switch {
	case s.Series != nil && s.Series.SweepsRate() && !math.IsNaN(s.Load):
		return unit.Format(s.Load, unit.RequestsPerS) + " now, in " + model.Plural(int(s.now.Streams), "stream")
	case math.IsNaN(s.now.Streams):
		return "its streams are not exposed"
	case s.now.Streams == 1:
		return "1 stream now"
	}
	return unit.Exact(s.now.Streams) + " streams now"
}

func (s watched) wordQueue() string {
	if math.IsNaN(s.now.Running + s.now.Waiting) {
		return ""
	}
	return fmt.Sprintf(", %s running and %s waiting", unit.Exact(s.now.Running), unit.Exact(s.now.Waiting))
}

func (s watched) wordOutput() string {
	if !model.Known(s.now.OutputRate) {
		return ""
	}
	return unit.Format(s.now.OutputRate, unit.TokensPerS) + " out"
}

// wordMeasured says what the series held, and where it did not.
func (s watched) wordMeasured() string {
	held := "no load was measured safe"
	if !math.IsNaN(s.Safe) {
		held = "measured safe to " + unit.Exact(s.Safe)
	}
	switch blocker := s.Series.Blocker(); {
	case !math.IsNaN(s.Failed) && math.IsNaN(s.Safe):
		return held + ", and " + unit.Exact(s.Failed) + " failed"
	case !math.IsNaN(s.Failed):
		return held + ", and failed at " + unit.Exact(s.Failed)
	case blocker != nil:
		return held + "; " + whatStops(s.Series.Capacity)
	}
	return held + ", the highest tested"
}

// wordStanding words the worst live value against the target. It is empty if the target is met, or is none.
func (w *watching) wordStanding(s watched) string {
	standing, limit := w.standing(s)
	if standing == live.Met {
		return ""
	}
	name, u := limit.Column.Name(), limit.Column.Unit()
	value, bound := s.now.Value(name).Format(u), limit.Operator+unit.Format(limit.Value, u)
	switch standing {
	case live.Missed:
		return fmt.Sprintf("%s is %s, which misses %s", name, value, bound)
	case live.Undecided:
		return fmt.Sprintf("%s is %s, so %s is undecided", name, value, bound)
	default:
		return name + " is " + s.whyMissing(name)
	}
}

func (w *watching) wordMiss(s watched) string {
	if standing, _ := w.standing(s); standing == live.Missed {
		return w.wordStanding(s)
	}
	return ""
}

// whyMissing says why a column has no live value.
func (s watched) whyMissing(column string) string {
	family, _ := metric.Split(column)
	_, isCounted := s.now.Latencies[family]
	switch {
	case column == metric.OutputTPS && s.now.OutputIsPending:
		return "counted only as requests end"
	case !isCounted && (column != metric.OutputTPS || math.IsNaN(s.now.Output)):
		return "not exposed"
	case s.now.Span == 0:
		return "not known before a second reading"
	}
	return "not seen in the window"
}
