package scrape

import (
	"maps"
	"slices"
	"strings"
)

// engines are tried in order. Those with no prefix come last.
var engines = []engine{
	dynamo, vllm, sglang, trtllm, tgi, llamaCpp,
	earlyTRTLLM, nim,
}

// names are the ways in which an engine's versions give one figure, of which the first that is there counts.
// Each is a metric without the engine's prefix, "metric label=value" for some of its series, or a sum
// of those with " + " between them.
type names []string

// quotient is the two counters of a mean.
type quotient struct{ sum, count string }

func meanOf(histogram string) quotient { return quotient{histogram + "_sum", histogram + "_count"} }

// engine is all that is known of one engine's metrics. What it leaves empty, the engine does not expose.
type engine struct {
	name     string
	prefixes []string
	// mark, if set, is a label without which the names are another engine's.
	mark string
	// path is where its page is, if not at /metrics.
	path     string
	remedies remedies

	// An engine gives running, or else streams, which includes those that wait.
	running, waiting, streams names
	kvUsage, paused           names
	// output moves with every step, and lateOutput only as a request ends.
	output, lateOutput names
	// ended includes failed.
	ended, failed, preempted names
	// served is the seconds for which the ended requests ran.
	served names

	promptLength, outputLength, cacheHits []quotient
	// latencies are histograms in seconds.
	latencies map[string]names
}

// symptom is something amiss with a page, which an engine's flags may mend.
type symptom uint8

const (
	// noPage, pageIsOff and badRequest are the statuses 404, 501 and 400.
	noPage symptom = iota
	pageIsOff
	badRequest
	pageOfJSON
	// emptyPage has no engine's metrics, and noLoad all but the gauges of its streams.
	emptyPage
	noLoad
)

// remedies say what mends each symptom. All but that for noLoad name their engine, which is not yet known.
type remedies map[symptom]string

// remediesFor words those of all the engines.
func remediesFor(s symptom) string {
	var all []string
	for _, e := range engines {
		if remedy := e.remedies[s]; remedy != "" && !slices.Contains(all, remedy) {
			all = append(all, remedy)
		}
	}
	return strings.Join(all, "; ")
}

// usualPaths gives where the engines have their pages, the shortest first.
func usualPaths() []string {
	paths := []string{"/metrics"}
	for _, e := range engines {
		if e.path != "" && !slices.Contains(paths, e.path) {
			paths = append(paths, e.path)
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return len(a) - len(b) })
	return paths
}

// metrics lists the names that the engine's table mentions, without a prefix.
func (e engine) metrics() []string {
	terms := slices.Concat(e.running, e.waiting, e.streams, e.kvUsage, e.paused,
		e.output, e.lateOutput, e.ended, e.failed, e.preempted, e.served)
	for _, q := range slices.Concat(e.promptLength, e.outputLength, e.cacheHits) {
		terms = append(terms, q.sum, q.count)
	}
	for _, histogram := range slices.Concat(slices.Collect(maps.Values(e.latencies))...) {
		terms = append(terms, histogram+bucketEnding, histogram+sumEnding, histogram+countEnding)
	}
	var all []string
	for term := range strings.SplitSeq(strings.Join(terms, " + "), " + ") {
		name, _, _ := strings.Cut(term, " ")
		all = append(all, name)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
