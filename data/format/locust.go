package format

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const locust, locustPooled = "locust", "Aggregated"

// locustStats has a row for each kind of request, and then one that pools them.
var locustStats = format{
	name: locust, tool: locust, header: "type,name,", rows: readLocust,
	habits: habits{companions: []companion{
		{"*_stats_history.csv", "slices of a run that has a summary"},
		{"*_failures.csv", "the errors of a run"},
		{"*_exceptions.csv", "the errors of a script"},
	}},
}

var locustOthers = format{
	name: locust,
	matches: func(n *doc.Node) bool {
		return n.Has("Timestamp", "User Count", "Requests/s", "Total Request Count") ||
			n.Has("Method", "Name", "Error", "Occurrences") || n.Has("Count", "Message", "Traceback", "Nodes")
	},
	record: remark("it goes with a run of Locust, which is in the _stats.csv file"),
}

// locustKeys gives a key for each of the tool's headers, in lower case. Percentiles go by their sign.
var locustKeys = map[string]string{
	"type":                  "type",
	"name":                  "name",
	"request count":         locustCount,
	"# requests":            locustCount,
	"failure count":         locustFailed,
	"# failures":            locustFailed,
	"requests/s":            locustRate,
	"median response time":  "median",
	"average response time": "avg",
	"min response time":     "min",
	"max response time":     "max",
	// These are left out. The last is the maximum again, rounded.
	"average content size": "",
	"failures/s":           "",
	"requests failed/s":    "",
	"99.999":               "",
	"100%":                 "",
}

const locustCount, locustFailed, locustRate = "Request Count", "Failure Count", "Requests/s"

var (
	httpMethods = model.NewWordSet("get post put patch delete head options")
	// locustMeasureWords mark a row that a script has used for a measurement.
	locustMeasureWords = model.NewWordSet("metric metrics custom token tokens tok tps latency time duration throughput")
)

func readLocust(f *File, rows [][]string) {
	// The user's own columns are in added, and the tool's in keys.
	keys, added := make([]string, len(rows[0])), make([]string, len(rows[0]))
	for i, name := range rows[0] {
		key, isToolsOwn := locustKeys[strings.ToLower(strings.TrimSpace(name))]
		percentile, isPercentile := strings.CutSuffix(name, "%")
		switch {
		case isToolsOwn:
			keys[i] = key
		case isPercentile:
			keys[i] = "p" + percentile
		default:
			added[i] = name
		}
	}
	if !rowRecord(keys, keys).Has(locustCount, locustFailed, "avg") {
		return
	}
	f.Remark = headerOnly
	var above []*doc.Node
	for i, cells := range f.wholeRows(rows) {
		f.line = i + 2
		row := rowRecord(keys, cells)
		if row.Get("name").String() != locustPooled {
			above = append(above, row)
			continue
		}
		r := f.newRun()
		readLocustRun(r, above, row)
		r.extras(rowRecord(added, cells))
		above = nil
	}
	if above != nil {
		f.warn(f.line, "the rows up to here have no Aggregated row, and are left out")
	}
}

// readLocustRun takes the pooled row only where all the others are requests. A script's measurements
// are logged as if they were requests too, and then spoil its counts and times.
func readLocustRun(r *Run, rows []*doc.Node, pooled *doc.Node) {
	isHTTP := func(row *doc.Node) bool { return httpMethods[strings.ToLower(row.Get("type").String())] }
	hasHTTP := slices.ContainsFunc(rows, isHTTP)
	var requests []*doc.Node
	var measures []scripted
	var endToEnd *doc.Node
	for _, row := range rows {
		name, isMeasure := locustMeasure(row)
		if !isMeasure && (isHTTP(row) || !hasHTTP) {
			requests = append(requests, row)
			continue
		}
		if scriptedLatency(name) == metric.E2E {
			endToEnd = row
		}
		if row.Get(locustCount).Number() > 0 {
			measures = append(measures, scripted{name: name, stats: locustTimes(row, namedUnit(name))})
		}
	}
	if len(requests) < len(rows) {
		pooled = poolLocustRows(requests)
	}
	counted := cmp.Or(pooled, endToEnd)
	readAttempts(r, counted.Get(locustCount), counted.Get(locustRate), locustFailed, counted.Get(locustFailed).Number())
	readScripted(r, measures, pooled.Get("avg").Number())
	readRequestTime(r, pooled, "Response Time", true)
}

// locustMeasure gives a row's name, and whether that is of a measurement. Scripts say so in either cell.
func locustMeasure(row *doc.Node) (name string, isMeasure bool) {
	kind, name := row.Get("type").String(), row.Get("name").String()
	if scriptedLatency(kind) != "" {
		return kind, true
	}
	hasWord := func(text string) bool { return locustMeasureWords.HasAny(input.Words(text)) }
	if strings.Contains(name, "/") && !strings.ContainsAny(name, " (") && header.Parse(name).Unit == unit.None {
		// A path may have any word in it.
		return name, hasWord(kind) || slices.Contains(input.Words(name), metric.TTFT)
	}
	return name, scriptedLatency(name) != "" || hasWord(kind) || hasWord(name)
}

// locustTimes leaves out the percentiles of a figure in seconds, which the tool rounds to whole ones.
func locustTimes(row *doc.Node, u unit.Unit) *doc.Node {
	if u != unit.Second {
		return row
	}
	return object(model.Drop(row.Items, func(one doc.Node) bool {
		return one.Key == "median" || strings.HasPrefix(one.Key, "p")
	})...)
}

// poolLocustRows adds some rows up, and is nil for none. Percentiles cannot be pooled.
func poolLocustRows(rows []*doc.Node) *doc.Node {
	switch len(rows) {
	case 0:
		return nil
	case 1:
		return rows[0]
	}
	var count, failed, rate, total, longest float64
	shortest := math.Inf(1)
	for _, row := range rows {
		made := row.Get(locustCount).Number()
		if made == 0 {
			continue
		}
		count += made
		failed += row.Get(locustFailed).Number()
		rate += row.Get(locustRate).Number()
		total += made * row.Get("avg").Number()
		shortest, longest = min(shortest, row.Get("min").Number()), max(longest, row.Get("max").Number())
	}
	return object(*numberNode(locustCount, count), *numberNode(locustFailed, failed), *numberNode(locustRate, rate),
		*numberNode("avg", total/count), *numberNode("min", shortest), *numberNode("max", longest))
}
