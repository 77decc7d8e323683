package format

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

const (
	evalscopeBanner            = "Benchmarking summary:"
	evalscopePercentilesBanner = "Percentile results:"
)

// evalscopeConsole is the two tables that EvalScope prints after each run.
var evalscopeConsole = format{
	name: "evalscope-console", tool: "evalscope", habits: evalscope.habits,
	marks: []string{evalscopeBanner}, lines: readEvalScopeConsole,
}

// The arguments are printed as JSON before the first run.
var (
	evalscopePrintedModel   = lazy.Compile(`^\s*"model": "([^"]+)"`)
	evalscopePrintedDataset = lazy.Compile(`^\s*"dataset": "([^"]+)"`)
)

func readEvalScopeConsole(f *File, lines []string) {
	args := object()
	start := 0
	for i, line := range lines {
		if !strings.Contains(line, evalscopeBanner) {
			continue
		}
		if name := lastMatch(evalscopePrintedModel, "model", lines[start:i]); name != nil {
			dataset := lastMatch(evalscopePrintedDataset, "dataset", lines[start:i])
			args = object(*name, textNode("dataset", dataset.String()))
		}
		start, f.line = i, i+1
		rest := upToABlock(lines[i+1:])
		rest = rest[:lineWith(rest, evalscopeBanner)]
		at := lineWith(rest, evalscopePercentilesBanner)
		summary := evalscopeSummary(boxedRows(rest[:at]))
		switch {
		case !isEvalScope(summary):
		case summary.At("Avg Latency (s)", "Average latency (s)", "Average QPS") == nil:
			f.warn(f.line, cutOffResult)
		default:
			percentiles := evalscopePrintedPercentiles(boxedRows(rest[min(at+1, len(rest)):]))
			readEvalScopeRun(f.newRun(), summary, args, percentiles)
		}
	}
}

// boxedRows gives the cells of the first table in some lines. A row that was cut off is left out.
func boxedRows(lines []string) (rows [][]string) {
	for _, line := range lines {
		cells := boxCells(line)
		isRule := strings.Contains(line, "--") || strings.Contains(line, "==") || strings.Contains(line, "──")
		switch {
		case len(cells) >= 2 && (rows == nil || len(cells) == len(rows[0])):
			rows = append(rows, cells)
		case rows != nil && !isRule:
			return rows
		}
	}
	return rows
}

// evalscopeSummary gives the object that the JSON would have.
func evalscopeSummary(rows [][]string) *doc.Node {
	summary := object()
	for _, row := range rows {
		counts := strings.Split(row[1], "/")
		if model.Fold(row[0]) == "totalsuccessfailed" && len(counts) == 3 {
			summary.Items = append(summary.Items,
				textNode("Success Requests", counts[1]), textNode("Failed Requests", counts[2]))
		} else {
			summary.Items = append(summary.Items, textNode(strings.Clone(row[0]), row[1]))
		}
	}
	return summary
}

// evalscopePrintedPercentiles gives an object for each percentile, which older builds print as a row
// and newer ones as a column.
func evalscopePrintedPercentiles(rows [][]string) *doc.Node {
	list := &doc.Node{Kind: doc.List}
	if len(rows) == 0 {
		return list
	}
	column := func(i int) (cells []string) {
		for _, row := range rows {
			cells = append(cells, row[i])
		}
		return cells
	}
	if rows[0][0] != "Metric" {
		for _, row := range rows[1:] {
			list.Items = append(list.Items, *rowRecord(rows[0], row))
		}
		return list
	}
	labels := column(0)
	labels[0] = "Percentiles"
	for i := 1; i < len(rows[0]); i++ {
		list.Items = append(list.Items, *rowRecord(labels, column(i)))
	}
	return list
}
