package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
)

// listedPercentiles are the eleven numbers that either layout puts in one cell. There is no p50.
var listedPercentiles = strings.Fields("min p001 p01 p05 p10 p25 p75 p90 p95 p99 max")

// guidellmRow finds cells by their headers, compared without case, spaces or punctuation.
type guidellmRow struct{ headers, cells []string }

func (row guidellmRow) cell(header string) *doc.Node {
	if i := slices.Index(row.headers, model.Fold(header)); i >= 0 {
		return new(textNode(header, row.cells[i]))
	}
	return nil
}

func (row guidellmRow) json(header string) *doc.Node {
	return doc.Parse([]byte(row.cell(header).String()))
}

// summary gathers the columns of one metric into the object that the JSON would have.
func (row guidellmRow) summary(prefix string) *doc.Node {
	node := &doc.Node{Kind: doc.Object}
	for i, header := range row.headers {
		stat, ok := strings.CutPrefix(header, model.Fold(prefix))
		if !ok {
			continue
		}
		if numbers := doc.Parse([]byte(row.cells[i])).Numbers(); len(numbers) == len(listedPercentiles) {
			for j, value := range numbers {
				node.Items = append(node.Items, doc.Node{Key: listedPercentiles[j], Kind: doc.Number, Value: value})
			}
		} else {
			node.Items = append(node.Items, textNode(stat, row.cells[i]))
		}
	}
	return node
}

func (row guidellmRow) totals(header func(status string) string) *doc.Node {
	totals := &doc.Node{Kind: doc.Object}
	for _, status := range []string{"successful", "errored", "incomplete"} {
		totals.Items = append(totals.Items, textNode(status, row.cell(header(status)).String()))
	}
	return totals
}

// foldHeaders joins the header rows, column by column.
func foldHeaders(rows [][]string) []string {
	headers := make([]string, len(rows[0]))
	for _, row := range rows {
		for i := range min(len(row), len(headers)) {
			headers[i] += model.Fold(row[i])
		}
	}
	return headers
}

var guidellmCSV = format{name: "guidellm-csv", tool: guidellm, marks: []string{"type,run id,id,name"}, rows: func(f *File, rows [][]string) {
	headers := foldHeaders(rows[:1])
	f.Remark = "the file has a header, but no runs"
	for i, cells := range f.wholeRows(rows, 1) {
		f.line = i + 2
		r, row := f.newRun(), guidellmRow{headers, cells}
		strategy := row.json("Args").Get("strategy")
		if kind, load, _ := strings.Cut(row.cell("Name").String(), "@"); strategy == nil {
			strategy = rowRecord([]string{"type_", "rate", "streams"}, []string{kind, load, load})
		}
		r.model(row.json("Worker").Get("backend_model"))
		r.date(row.cell("Start Time"))
		readStrategy(r, strategy)
		readDataDescription(r, row.json("Request Loader").Get("data"))
		readGuideLLMMetrics(r, row.totals(func(status string) string { return status + " Requests" }), row.cell("Duration"),
			func(name string) *doc.Node { return row.summary("Successful " + name) })
	}
}}

// groupedColumns gives the first two header rows of each metric in the three-row layout.
var groupedColumns = map[string]string{
	"request_latency":          "Request Latency / Successful Sec",
	"time_to_first_token_ms":   "Time to First Token / Successful ms",
	"inter_token_latency_ms":   "Inter Token Latency / Successful ms",
	"requests_per_second":      "Server Throughput / Successful Requests/Sec",
	"request_concurrency":      "Server Throughput / Successful Concurrency",
	"prompt_token_count":       "Token Metrics / Successful Input Tokens",
	"output_token_count":       "Token Metrics / Successful Output Tokens",
	"output_tokens_per_second": "Token Throughput / Successful Output Tokens/Sec",
	"tokens_per_second":        "Token Throughput / Successful Total Tokens/Sec",
}

var guidellmGroupedCSV = format{name: "guidellm-csv", tool: guidellm, marks: []string{"run info,"}, rows: func(f *File, rows [][]string) {
	const headerRows = 3
	headers := foldHeaders(rows[:min(headerRows, len(rows))])
	f.Remark = "the file has a header, but no runs"
	// The header is that of the first benchmark. A later one with other statuses has other
	// columns, which cannot be named, so it is reported and not misread.
	for i, cells := range f.wholeRows(rows, headerRows) {
		f.line = i + headerRows + 1
		r, row := f.newRun(), guidellmRow{headers, cells}
		r.model(row.json("Run Info / Backend").Get("model"))
		r.date(row.cell("Timings / Start Time"))
		readStrategy(r, groupedStrategy(row, i))
		readDataDescription(r, row.json("Run Info / Requests").Get("data"))
		readGuideLLMMetrics(r, row.totals(func(status string) string { return "Request Counts / " + status }), row.cell("Timings / Duration / Sec"),
			func(name string) *doc.Node { return row.summary(groupedColumns[name]) })
	}
}}

// groupedStrategy finds a row's load in its profile, since the row itself has only the type.
func groupedStrategy(row guidellmRow, position int) *doc.Node {
	index, profile := row.cell("Run Info / Run Index").String(), row.json("Run Info / Profile")
	if index == "" {
		index = strconv.Itoa(position)
	}
	if strategy := profile.Get("completed_strategies", index); strategy != nil {
		return strategy
	}
	kind, load, _ := strings.Cut(row.cell("Benchmark / Strategy").String(), "@")
	if i, err := strconv.Atoi(index); err == nil && i >= 0 {
		if loads := profile.At("streams", "rate").Numbers(); i < len(loads) {
			load = strconv.FormatFloat(loads[i], 'f', -1, 64)
		}
	}
	return rowRecord([]string{"type_", "rate", "streams"}, []string{kind, load, load})
}
