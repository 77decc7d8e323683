package format

import (
	"cmp"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// k6Summary is what --summary-export writes, or the object that a script's handleSummary is given.
var k6Summary = format{
	name: "k6", tool: "k6", tellingKeys: []string{"http_req_duration", "iteration_duration"},
	matches: isK6, record: readK6,
}

func isK6(n *doc.Node) bool {
	metrics := n.Get("metrics")
	return k6Values(metrics.At("http_reqs", "iterations")).Has("count", "rate") &&
		(metrics.Has("http_req_duration") || metrics.Has("iteration_duration"))
}

// k6Values gives a metric's figures, which handleSummary has one level down.
func k6Values(one *doc.Node) *doc.Node { return cmp.Or(one.Get("values"), one) }

// k6Stats gives a trend's statistics, with p(95) spelled as p95. It is nil if the trend is.
func k6Stats(trend *doc.Node) *doc.Node {
	if trend == nil {
		return nil
	}
	stats := object()
	for child := range k6Values(trend).Children {
		stat := *child
		stat.Key = strings.TrimSuffix(strings.Replace(stat.Key, "(", "", 1), ")")
		stats.Items = append(stats.Items, stat)
	}
	return stats
}

var (
	// k6Own matches the tool's metrics, and the parts of any metric that have a tag.
	k6Own = lazy.Compile(`^(?:http_req|iteration|vus|data_|checks|group_dur|ws_|grpc_|browser_|dropped_)|\{`)
	// k6OutputCounter matches the folded names that leave no doubt of which tokens they count.
	k6OutputCounter = lazy.Compile(`^(?:total|llm)?` +
		`(?:(?:output|completion|generated)tokens|tokensgenerated)(?:total)?$`)
)

func readK6(f *File, n *doc.Node) {
	r, metrics := f.newRun(), n.Get("metrics")
	figure := func(name, key string) *doc.Node {
		if value := k6Values(metrics.Get(name)).Get(key); value != nil {
			return numberNode(name+"."+key, value.Number())
		}
		return nil
	}
	// A request "passes" this metric by failing.
	failed := figure("http_req_failed", "passes").Number()
	readAttempts(r, figure("http_reqs", "count"), figure("http_reqs", "rate"), "http_req_failed", failed)
	readScripted(r, readK6Scripted(r, metrics), figure("http_req_duration", "avg").Number())
	successful := metrics.Get("http_req_duration{expected_response:true}")
	times := cmp.Or(successful, metrics.Get("http_req_duration"))
	readRequestTime(r, k6Stats(times), keyOf(times), successful == nil)
	// The first byte of a streamed answer may come long before its first token.
	if waiting := figure("http_req_waiting", "avg"); waiting != nil {
		r.value("http_req_waiting", waiting.Key, waiting.Number(), unit.Millisecond).better = metric.Lower
	}
	if elapsed := n.At("state.testRunDurationMs"); elapsed != nil {
		r.value(durationColumn, elapsed.Key, unit.Convert(elapsed.Number(), unit.Millisecond, unit.Second), unit.Second)
	}
	r.number("dropped_iterations", figure("dropped_iterations", "count"), unit.Count)
	rate := cmp.Or(figure("iterations", "rate"), figure("http_reqs", "rate"))
	duration := cmp.Or(figure("iteration_duration", "avg"), figure("http_req_duration", "avg"))
	readK6Users(r, figure("vus_max", "max"), rate.Number()*duration.Number()/1000)
	r.extras(n)
}

// readK6Scripted reads a script's counter of output tokens, and gives its trends.
func readK6Scripted(r *Run, metrics *doc.Node) (trends []scripted) {
	for one := range metrics.Children {
		values := k6Values(one)
		switch {
		case k6Own.MatchString(one.Key):
		case values.At("avg", "med", "p(95)") != nil:
			trend := scripted{name: one.Key, stats: k6Stats(one)}
			if one.Get("contains").String() == "time" {
				trend.unit = unit.Millisecond
			}
			trends = append(trends, trend)
		case values.Has("count", "rate") && k6OutputCounter.MatchString(model.Fold(one.Key)):
			r.value(metric.OutputTPS, one.Key+".rate", values.Get("rate").Number(), unit.TokensPerS)
		}
	}
	return trends
}

// readK6Users takes the virtual users for the load if they were kept busy. A summary does not name its
// executor, and under a ramp or an arrival rate their number is only a ceiling.
func readK6Users(r *Run, users *doc.Node, busy float64) {
	// leastBusy allows for the wait for the last answers.
	const leastBusy = 0.7
	if busy >= leastBusy*users.Number() && r.find("dropped_iterations") == nil {
		r.derived(metric.Concurrency, "vus_max, all kept busy", users.Number(), unit.None)
	} else {
		r.setting("vus_max", users)
	}
}
