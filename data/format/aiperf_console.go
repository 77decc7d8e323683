package format

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// aiperfConsole is the table that AIPerf and GenAI-Perf print.
var aiperfConsole = format{
	name: "aiperf-console", tool: aiperf, marks: []string{"AIPerf | ", "GenAI-Perf | "}, lines: readAIPerfConsole,
}

const aiperfErrorsTitle = "AIPerf | Error Summary"

var (
	// aiperfTitle is that of a run's own table. Those of its other groups of metrics go on after a colon.
	aiperfTitle = lazy.Compile(`(?:AI|GenAI-)Perf \| [\w ]+ Metrics(?:[^:]|$)`)
	// A log gives the load and the model only in the command that it repeats.
	printedStreams    = lazy.Compile(`--concurrency(?:-range)?[ =](\d+)(?:\s|'|$)`)
	printedRate       = lazy.Compile(`--request-rate(?:-range)?[ =]([\d.]+)(?:\s|'|$)`)
	printedArrivals   = lazy.Compile(`--(?:arrival-pattern|request-rate-mode)[ =]'?(\w+)`)
	printedSmoothness = lazy.Compile(`--arrival-smoothness[ =]([\d.]+)`)
	printedModel      = lazy.Compile(
		`(?:Profiling these models: |aiperf profile .*?(?:--model|-m)[ =]'?)([^\s',]+)`)
)

func readAIPerfConsole(f *File, lines []string) {
	start := 0
	for i, line := range lines {
		if i < start || !strings.Contains(line, "Perf | ") || !aiperfTitle.MatchString(line) {
			continue
		}
		f.line = i + 1
		header, rows, length := aiperfPrinted(lines[i+1:])
		if length == 0 {
			f.warn(f.line, cutOffResult)
			continue
		}
		metrics := object()
		for _, row := range rows {
			metrics.Items = append(metrics.Items, aiperfMetricRow(header, row))
		}
		before, end := lines[start:i], i+1+length
		start = end
		if !hasAIPerfResult(metrics) {
			continue
		}
		r, command := f.newRun(), before
		if strings.Contains(line, "GenAI") {
			r.Format, r.Tool = "genai-perf-console", genaiPerf
		} else {
			command = aiperfCommand(lines[end:])
		}
		r.model(lastMatch(printedModel, "model", command))
		r.loads(lastMatch(printedStreams, "concurrency", command), lastMatch(printedRate, "request_rate", command))
		readAIPerfArrivals(r,
			lastMatch(printedArrivals, "arrival_pattern", command), lastMatch(printedSmoothness, "smoothness", command))
		readAIPerfMetrics(r, metrics)
		r.value(metric.Errors, "Error Summary", aiperfPrintedErrors(before), unit.None)
	}
}

func hasAIPerfResult(metrics *doc.Node) bool {
	return slices.ContainsFunc(metrics.Items, func(one doc.Node) bool {
		return aiperfLatencies[one.Key] != "" || strings.HasSuffix(one.Key, "_throughput")
	})
}

// aiperfCommand gives the command that AIPerf repeats under its table as one line, however it was wrapped.
func aiperfCommand(after []string) []string {
	const commandLines = 8
	after = after[:min(len(after), commandLines)]
	if next := slices.IndexFunc(after, aiperfTitle.MatchString); next >= 0 {
		after = after[:next]
	}
	after = after[:lineWith(after, "Duration:")]
	return []string{strings.Join(strings.Fields(strings.Join(after, " ")), " ")}
}

// aiperfPrintedErrors adds up the table of errors that comes before a run's own. Without one it gives
// NaN, since a log may have been cut down.
func aiperfPrintedErrors(before []string) float64 {
	for i, line := range slices.Backward(before) {
		if strings.Contains(line, "CLI Command:") {
			// What is above belongs to a run in which nothing completed.
			break
		}
		if !strings.Contains(line, aiperfErrorsTitle) {
			continue
		}
		_, rows, length := aiperfPrinted(before[i+1:])
		if length == 0 {
			break
		}
		failed := 0.0
		for _, row := range rows {
			if count := row[len(row)-1]; count != "" {
				failed += new(aiperfNumber("", count)).Number()
			}
		}
		return failed
	}
	return math.NaN()
}

// aiperfPrinted reads a table boxed with lines or with ASCII, whose labels may run over several lines.
// The length is zero unless it has rows, and is closed.
func aiperfPrinted(lines []string) (header []string, rows [][]string, length int) {
	for i, line := range upToABlock(lines) {
		cells := boxCells(line)
		switch {
		case rows != nil && (strings.Contains(line, "└") || strings.Contains(line, "+--") && cells == nil):
			return header, rows, i + 1
		case aiperfTitle.MatchString(line):
			return nil, nil, 0
		case len(cells) < 2:
		case header == nil || rows == nil && strings.Contains(line, "┃"):
			header = cells
		case len(cells) != len(header):
		case cells[1] == "" && rows != nil:
			rows[len(rows)-1][0] += " " + cells[0]
		default:
			rows = append(rows, cells)
		}
	}
	return nil, nil, 0
}
