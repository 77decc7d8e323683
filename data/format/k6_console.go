package format

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// k6Console is the summary that k6 prints as a test ends.
var k6Console = format{
	name: "k6-console", tool: "k6", marks: []string{"http_reqs.."}, lines: readK6Console,
	habits: habits{incidental: true},
}

var (
	// k6Line has a metric's name, or the tag of a part of the one above, and its figures.
	k6Line    = lazy.Compile(`^\s*(?:[✓✗]\s+)?(\w+|\{ .* \})\.{2,}: +(\S.*)$`)
	k6Counter = lazy.Compile(`^([\d.]+)\s+([\d.]+)/s`)
	k6Share   = lazy.Compile(`^[\d.]+%\s+(?:✓ )?(\d+)`)
	// k6Scenario has what follows a scenario's name, in the list that is printed as a test starts.
	k6Scenario = lazy.Compile(`^\s+\* [\w-]+: (.+ \((?:maxVUs|maxDuration|exec|gracefulStop|gracefulRampDown).*)$`)
	k6Arrivals = lazy.Compile(`^([\d.]+) iterations/s for `)
)

// k6Report is what one test printed.
type k6Report struct {
	line      int
	metrics   doc.Node
	scenarios []string
	// above is the last metric that is no part of another.
	above string
}

func readK6Console(f *File, lines []string) {
	var report k6Report
	for i, line := range lines {
		f.Job.Check()
		scenario, figures := k6Scenario.FindStringSubmatch(line), k6Line.FindStringSubmatch(line)
		isAgain := figures != nil && report.metrics.Has(figures[1]) || report.metrics.Len() > longestBlock
		if isAgain || scenario != nil && report.line > 0 {
			report.read(f)
			report = k6Report{}
		}
		switch {
		case scenario != nil:
			report.scenarios = append(report.scenarios, scenario[1])
		case figures != nil:
			report.add(i+1, figures[1], figures[2])
		}
	}
	report.read(f)
}

func (k *k6Report) add(line int, name, figures string) {
	if k.line == 0 {
		k.line, k.metrics = line, doc.Node{Key: "metrics", Kind: doc.Object}
	}
	if name[0] == '{' {
		name = k.above + strings.ReplaceAll(name, " ", "")
	} else {
		k.above = name
	}
	one := k6Printed(figures)
	one.Key = strings.Clone(name)
	k.metrics.Items = append(k.metrics.Items, *one)
}

// k6Printed gives a metric's figures under the keys that the JSON has for them.
func k6Printed(figures string) *doc.Node {
	number := func(key, text string) doc.Node { return *numberNode(key, new(textNode(key, text)).Number()) }
	if found := k6Counter.FindStringSubmatch(figures); found != nil {
		return object(number("count", found[1]), number("rate", found[2]))
	}
	if found := k6Share.FindStringSubmatch(figures); found != nil {
		return object(number("passes", found[1]))
	}
	one, isTime := object(), false
	for _, pair := range strings.Fields(figures) {
		key, text, isPair := strings.Cut(pair, "=")
		if !isPair {
			continue
		}
		stat := number(strings.Clone(key), text)
		if elapsed, err := time.ParseDuration(text); err == nil && text != "0" {
			stat.Value, isTime = float64(elapsed)/float64(time.Millisecond), true
		}
		one.Items = append(one.Items, stat)
	}
	if isTime {
		one.Items = append(one.Items, textNode("contains", "time"))
	}
	return one
}

func (k *k6Report) read(f *File) {
	summary := object(k.metrics)
	if k.line == 0 || !isK6(summary) {
		return
	}
	f.line = k.line
	readK6(f, summary)
	count := func(name string) float64 { return k.metrics.Get(name).Get("count").Number() }
	// An iteration that makes several requests leaves their rate open.
	isOneEach := math.Abs(count("http_reqs")/count("iterations")-1) < 0.1
	if rate := lastMatch(k6Arrivals, "iterations/s", k.scenarios); rate != nil && len(k.scenarios) == 1 && isOneEach {
		r := f.Runs[len(f.Runs)-1]
		r.number(metric.Rate, rate, unit.RequestsPerS)
		// Under an arrival rate the users are only a pool.
		countsUsers := func(c cell) bool { return c.name == metric.Concurrency || c.name == "vus_max" }
		r.cells = slices.DeleteFunc(r.cells, countsUsers)
	}
}
