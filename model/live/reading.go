// Package live holds what running servers report, and sets it against a benchmark: rates and latencies
// over a window, the series that describes a server, and the verdict. Nothing here enters a dataset.
package live

import (
	"math"
	"slices"
	"time"
)

// Reading is what one model on one server reported at one time. What the engine does not expose is NaN.
type Reading struct {
	At            time.Time
	Engine, Model string
	// Started is when the process started, in any unit. Only a change of it counts.
	Started float64

	Streams, Running, Waiting float64
	// Paused counts the requests that are preempted now.
	Paused float64
	// KVUsage is in percent, of the fullest rank.
	KVUsage float64

	Totals
	// OutputComesLate is set where Output moves only as requests end.
	OutputComesLate bool
	// Advice, if set, says how to have the engine give the streams that it does not.
	Advice string
}

// Totals are counted from the start of a server or, as the difference of two, over a window.
type Totals struct {
	// Output is in tokens. Ended, Failed and Preempted count requests.
	Output, Ended, Failed, Preempted float64
	// Served is the seconds for which the ended requests ran, where the engine gives no latency.
	Served float64
	// The lengths are tokens over requests, and CacheHits cached tokens over prompt tokens.
	PromptLength, OutputLength, CacheHits Quotient
	// Latencies are in milliseconds, by family, such as ttft.
	Latencies map[string]Histogram
}

// Quotient is two counters whose quotient is a mean.
type Quotient struct{ Sum, Count float64 }

// Mean is NaN if nothing was counted.
func (q Quotient) Mean() float64 {
	if !(q.Count > 0) {
		return math.NaN()
	}
	return q.Sum / q.Count
}

func (q Quotient) since(earlier Quotient) Quotient {
	return Quotient{increase(earlier.Sum, q.Sum), increase(earlier.Count, q.Count)}
}

// increase takes a counter that was not there before to have been zero, since many appear at first use.
func increase(earlier, now float64) float64 {
	if math.IsNaN(earlier) {
		return now
	}
	return now - earlier
}

func (t Totals) since(earlier Totals) Totals {
	change := Totals{
		Output:       increase(earlier.Output, t.Output),
		Ended:        increase(earlier.Ended, t.Ended),
		Failed:       increase(earlier.Failed, t.Failed),
		Preempted:    increase(earlier.Preempted, t.Preempted),
		Served:       increase(earlier.Served, t.Served),
		PromptLength: t.PromptLength.since(earlier.PromptLength),
		OutputLength: t.OutputLength.since(earlier.OutputLength),
		CacheHits:    t.CacheHits.since(earlier.CacheHits),
		Latencies:    map[string]Histogram{},
	}
	for family, histogram := range t.Latencies {
		change.Latencies[family] = histogram.since(earlier.Latencies[family])
	}
	return change
}

// unknownTotals are those of a window that has no start yet.
func unknownTotals() Totals {
	none := math.NaN()
	unknown := Quotient{none, none}
	return Totals{
		Output: none, Ended: none, Failed: none, Preempted: none, Served: none,
		PromptLength: unknown, OutputLength: unknown, CacheHits: unknown,
	}
}

// followsRestart reports whether the server has started again since an earlier reading.
func (r Reading) followsRestart(earlier Reading) bool {
	if math.Abs(r.Started-earlier.Started) > 0 || r.Engine != earlier.Engine {
		return true
	}
	for family, before := range earlier.Latencies {
		now, isThere := r.Latencies[family]
		if !isThere || now.Count < before.Count || !slices.Equal(now.Bounds, before.Bounds) {
			return true
		}
	}
	// Another counter of output, such as one that appears at first use, has another zero.
	if r.OutputComesLate != earlier.OutputComesLate {
		return false
	}
	now := r.counters()
	for i, before := range earlier.counters() {
		// A counter that appears at first use is gone after a restart.
		if !math.IsNaN(before) && (now[i] < before || math.IsNaN(now[i])) {
			return true
		}
	}
	return false
}

// counters lists those that only grow while a server runs.
func (t Totals) counters() []float64 {
	return []float64{
		t.Output, t.Ended, t.Failed, t.Preempted, t.Served,
		t.PromptLength.Sum, t.OutputLength.Sum, t.CacheHits.Sum, t.CacheHits.Count,
	}
}
