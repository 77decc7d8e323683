// Package format reads the files that benchmark tools write, each tool in a file of its own.
// Formats are told apart by content, and mapped onto the vocabulary by meaning.
package format

import (
	"github.com/sweepscope/sweepscope/data/doc"
)

// format is one thing that a tool writes. It sets one of the three ways to be read.
type format struct {
	name, tool string
	// record reads a value of JSON or YAML, or a row of CSV, for which matches holds.
	matches func(*doc.Node) bool
	record  func(*File, *doc.Node)
	// nextTable is the title of one that follows the runs in a CSV file, if any does.
	nextTable string
	// rows reads a CSV file whose first row, in lower case and with commas, starts with header.
	header string
	rows   func(*File, [][]string)
	// lines reads any text that holds one of the marks.
	marks []string
	lines func(*File, []string)
	// readsHeadings is set where lines itself names its runs by the headings above them.
	readsHeadings bool
	// tellingKeys let a large file be known for the tool's without reading it whole.
	tellingKeys []string
	habits      habits
}

// formats are tried in order. SGLang comes before vLLM, with which it shares many keys.
var formats = []format{
	sglangJSON, sglangBatch, sglangStaticBatch, sglangStaticConsole, sglangOffline,
	vllmServe, vllmThroughput, vllmLatency, servingConsole, vllmThroughputConsole, vllmLatencyConsole,
	llamaBench, llamaBatched, llamaSweep, llamaTables, llamaLoggedCSV, llamaReply, llamaTimings, llamaBenchy,
	mlxConsole,
	aiperfJSON, aiperfRequests, aiperfCSV, aiperfConsole, genaiPerfAnalyze,
	aiperfSweepCSV, aiperfSweepRows, aiperfSweepJSON,
	guidellmReport, guidellmCSV, guidellmGroupedCSV, guidellmSavedRow, guidellmConsole,
	inferencePerf, inferencePerfServer, llmdReport,
	llmperfSummary, llmperfConsole, llmperfRequests,
	genaiBench, evalscope, evalscopePercentiles, evalscopeConsole, inferenceBenchmarker,
	trtllmBench, trtllmConsole, inferenceX, mlperf,
	locustStats, locustOthers, locustConsole, k6Summary, k6Console, heyConsole, abConsole,
}
