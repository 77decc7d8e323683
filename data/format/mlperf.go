package format

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	mlperfBanner = "MLPerf Results Summary"
	// mlperfMostFields is more than any summary has.
	mlperfMostFields = 120
)

var mlperf = format{
	name: "mlperf", tool: "mlperf",
	habits: habits{companions: []companion{
		{"mlperf_log_detail.txt", rawRecords},
		{"mlperf_log_accuracy.json", rawRecords},
	}},
	marks: []string{mlperfBanner}, lines: readMLPerfLog,
}

func readMLPerfLog(f *File, lines []string) {
	for _, summary := range mlperfSummaries(lines) {
		f.line = int(summary.Line)
		if summary.Has("scenario", "result is") {
			readMLPerf(f.newRun(), summary, f.Path)
		} else if summary.Has("scenario") {
			f.warn(f.line, "the summary ends before its result")
		}
	}
}

// mlperfSummaries makes an object of the "label: value" lines under each banner, with the labels in
// lower case.
func mlperfSummaries(lines []string) (summaries []*doc.Node) {
	var current *doc.Node
	for i, line := range lines {
		if strings.Contains(line, mlperfBanner) {
			current = &doc.Node{Kind: doc.Object, Line: int32(i + 1)}
			summaries = append(summaries, current)
			continue
		}
		label, value, isField := strings.Cut(line, ":")
		if isField && current != nil && current.Len() < mlperfMostFields {
			key := strings.Clone(strings.ToLower(strings.TrimSpace(label)))
			current.Items = append(current.Items, textNode(key, value))
		}
	}
	return summaries
}

func readMLPerf(r *Run, n *doc.Node, path string) {
	r.settings(n, "scenario")
	r.provenance("mode", n.Get("mode"))
	r.provenance(metric.Valid, n.Get("result is"))
	switch n.Get("scenario").String() {
	case "Server":
		r.loads(nil, n.Get("target_qps"))
	case "Offline":
		r.loads(nil, noLimit("scenario"))
	case "SingleStream":
		r.loads(numberNode("scenario", 1), nil)
	}
	for field := range n.Children {
		readMLPerfRate(r, field)
		readMLPerfLatency(r, field)
	}
	readMLPerfPath(r, path)
}

func readMLPerfRate(r *Run, field *doc.Node) {
	switch field.Key {
	case "tokens per second", "completed tokens per second", "tps w/ loadgen overhead":
		r.number(metric.OutputTPS, field, unit.TokensPerS)
	case "samples per second", "completed samples per second", "qps w/ loadgen overhead":
		r.number(metric.RPS, field, unit.RequestsPerS)
	}
	if strings.HasSuffix(field.Key, "tokens per second (inferred)") {
		// The sample rate times a constant: no tokens were counted.
		r.number("assumed_tps", field, unit.TokensPerS)
	}
}

// mlperfLatency does not match the limits among the test parameters, or early-stopping estimates.
var mlperfLatency = lazy.Compile(`^(min|max|mean|[\d.]+ percentile) (.+) \(ns\)$`)

var mlperfFamilies = map[string]string{
	"latency":               metric.E2E,
	"first token latency":   metric.TTFT,
	"time to output token":  metric.TPOT,
	"time per output token": metric.TPOT,
}

func readMLPerfLatency(r *Run, field *doc.Node) {
	parts := mlperfLatency.FindStringSubmatch(field.Key)
	if parts == nil {
		return
	}
	spelling, what := parts[1], parts[2]
	if number, ok := strings.CutSuffix(spelling, " percentile"); ok {
		spelling = "p" + number
	}
	if family, ok := mlperfFamilies[what]; ok {
		r.stat(family, spelling, field, unit.Nanosecond)
	}
}

// mlperfPlace is what the folders of a submission say. They are
// SUBMITTER/results/SYSTEM/MODEL/SCENARIO/performance/run_N, where a compliance test has a folder
// of its own before performance.
type mlperfPlace struct{ submitter, system, model, scenario, test string }

func parseMLPerfPath(path string) (place mlperfPlace, ok bool) {
	// The model, the system and the scenario are above; performance, run_N and the file are below.
	const above, below = 3, 3
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	parts := strings.Split(filepath.ToSlash(path), "/")
	if len(parts) < above+below || parts[len(parts)-below] != "performance" {
		return place, false
	}
	// From here on, the nearest folder comes first.
	folders := parts[:len(parts)-below]
	slices.Reverse(folders)
	if strings.HasPrefix(folders[0], "TEST") && len(folders) > above {
		place.test = folders[0]
		folders = folders[1:]
	}
	place.scenario, place.model, place.system = folders[0], folders[1], folders[2]
	outer := folders[above:]
	if len(outer) >= 2 && (outer[0] == "results" || outer[0] == "compliance") {
		place.submitter = outer[1]
	}
	return place, true
}

func readMLPerfPath(r *Run, path string) {
	place, ok := parseMLPerfPath(path)
	if !ok {
		return
	}
	fromPath := func(name, value string) *cell {
		c := r.word(name, "", value)
		c.origin = model.FromPath
		return c
	}
	if place.test != "" {
		fromPath("compliance_test", place.test)
	}
	// The -99 and -99.9 folders are accuracy targets of one model, and often hold the same run.
	name, decimals, hasTarget := strings.Cut(place.model, "-99")
	fromPath(metric.Model, name)
	if hasTarget {
		fromPath("accuracy_target", "99"+decimals).role = metric.Provenance
	}
	fromPath(metric.Host, place.system)
	if strings.EqualFold(place.scenario, "interactive") {
		fromPath("scenario", "Interactive")
	}
	if place.submitter != "" {
		fromPath("submitter", place.submitter)
	}
}
