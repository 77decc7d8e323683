package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/metric"
)

var llamaBenchyTable = format{
	name: llamaBenchy.name, tool: llamaBenchy.tool, marks: []string{"est_ppt (ms)"}, lines: readLlamaBenchyTables,
}

// llamaBenchyKeys gives the JSON key of each header. One that starts with _ follows pp or tg.
var llamaBenchyKeys = map[string]string{
	"model": "model", "test": "test",
	"t/s": "_throughput", "t/s (total)": "_throughput", "t/s (req)": "_req_throughput",
	"peak t/s": "peak_throughput", "peak t/s (req)": "peak_req_throughput",
	"ttfr (ms)": "ttfr", "est_ppt (ms)": "est_ppt", "e2e_ttft (ms)": "e2e_ttft",
}

var llamaBenchyTestName = regexp.MustCompile(`^(ctx_)?(pp|tg)(\d*)(?: @ d(\d+))?(?: \(c(\d+)\))?$`)

// benchyRow is half of a test: its prompt processing, or its generation.
type benchyRow struct {
	line                                    int
	model, half, tokens, depth, concurrency string
	isContext                               bool
	figures                                 []doc.Node
}

// readLlamaBenchyTables makes one run of a pp row and the tg row under it, which does not say how
// long its prompt was. A table with a header of the user's own is left to the general reader.
func readLlamaBenchyTables(f *File, lines []string) {
	var above llamaPreamble
	var header []string
	var waiting []benchyRow
	flush := func() {
		if len(waiting) > 0 {
			readLlamaBenchyRows(f, waiting).section(above.heading)
		}
		waiting = nil
	}
	for i, line := range lines {
		cells := pipeCells(line)
		row, isRow := llamaBenchyRow(header, cells)
		if !isRow || len(waiting) != 1 || !row.continues(waiting[0]) {
			flush()
		}
		switch {
		case isRow:
			row.line = i + 1
			waiting = append(waiting, row)
		case slices.Contains(cells, "test"):
			header = cells
		case isLlamaBenchyHeader(header) && i == len(lines)-1 && startsRow(line) && len(cells) < len(header):
			f.warn(i+1, "the file ends in the middle of a row, which is left out")
		default:
			above.add(line)
		}
	}
	flush()
}

func isLlamaBenchyHeader(header []string) bool {
	isOthers := func(name string) bool { return llamaBenchyKeys[name] == "" }
	return slices.Contains(header, "est_ppt (ms)") && !slices.ContainsFunc(header, isOthers)
}

func llamaBenchyRow(header, cells []string) (row benchyRow, ok bool) {
	if len(cells) != len(header) || !isLlamaBenchyHeader(header) {
		return row, false
	}
	test := llamaBenchyTestName.FindStringSubmatch(cells[slices.Index(header, "test")])
	if test == nil {
		return row, false
	}
	row = benchyRow{isContext: test[1] != "", half: test[2], tokens: test[3], depth: cmp.Or(test[4], "0")}
	// The tool names no concurrency where it has only one stream.
	row.concurrency = cmp.Or(test[5], "1")
	for i, name := range header {
		key := llamaBenchyKeys[name]
		if strings.HasPrefix(key, "_") {
			key = row.half + key
		}
		mean, deviation, _ := strings.Cut(cells[i], "±")
		if key == "model" {
			row.model = cells[i]
		} else if key != "test" && mean != "" {
			figure := object(textNode("mean", mean), textNode("std", deviation))
			figure.Key = key
			row.figures = append(row.figures, *figure)
		}
	}
	return row, true
}

func (row benchyRow) continues(first benchyRow) bool {
	return first.half == "pp" && row.half == "tg" && row.model == first.model && row.isContext == first.isContext &&
		row.depth == first.depth && row.concurrency == first.concurrency
}

func readLlamaBenchyRows(f *File, rows []benchyRow) *Run {
	first, test := rows[0], object()
	f.line = first.line
	r := f.newRun()
	r.model(new(textNode("model", first.model)))
	r.setting(metric.Concurrency, new(textNode("concurrency", first.concurrency)))
	r.depth(new(textNode("context_size", first.depth)))
	if first.isContext {
		r.word("phase", "test", "context")
	}
	for _, row := range rows {
		if row.half == "pp" {
			r.setting(metric.Context, new(textNode("prompt_size", row.tokens)))
		} else {
			r.setting(metric.OutputLen, new(textNode("response_size", row.tokens)))
		}
		test.Items = append(test.Items, row.figures...)
	}
	readLlamaBenchyResults(r, test)
	return r
}
