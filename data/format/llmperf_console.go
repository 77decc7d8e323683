package format

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

const llmperfBanner = "Results for token benchmark for "

// llmperfConsole is what token_benchmark_ray.py prints. It does not state the load.
var llmperfConsole = format{
	name: "llmperf-console", tool: "llmperf",
	marks: []string{llmperfBanner}, lines: readLLMPerfConsole,
}

var (
	llmperfHeading   = lazy.Compile(`^[a-z_]+$`)
	llmperfStatistic = lazy.Compile(`^(p\d+|mean|min|max|stddev) = (\S+)$`)
	// llmperfTotals gives the summary's key for each line that ends the printed result.
	llmperfTotals = map[string]string{
		"Number Of Errored Requests":    "results_number_errors",
		"Overall Output Throughput":     llmperfOutputRate,
		"Number Of Completed Requests":  "results_num_completed_requests",
		"Completed Requests Per Minute": "results_num_completed_requests_per_min",
	}
)

func readLLMPerfConsole(f *File, lines []string) {
	for i, line := range lines {
		_, rest, isBanner := strings.Cut(line, llmperfBanner)
		if !isBanner {
			continue
		}
		f.line = i + 1
		summary := llmperfPrinted(upToABlock(lines[i+1:]))
		if !summary.Has("results_num_completed_requests_per_min") {
			f.warn(f.line, cutOffResult)
			continue
		}
		name, _, _ := strings.Cut(rest, " queried with ")
		summary.Items = append(summary.Items, textNode(metric.Model, name))
		readLLMPerfSummary(f, summary)
	}
}

// llmperfPrinted makes the summary's JSON of the lines under a banner.
func llmperfPrinted(lines []string) *doc.Node {
	summary := object()
	heading := ""
	for _, line := range lines {
		line = strings.TrimSpace(line)
		label, value, _ := strings.Cut(line, ": ")
		statistic := llmperfStatistic.FindStringSubmatch(line)
		switch {
		case strings.Contains(line, llmperfBanner):
			return summary
		case llmperfTotals[label] != "":
			summary.Items = append(summary.Items, textNode(llmperfTotals[label], value))
		case llmperfHeading.MatchString(line):
			heading = line
		case statistic != nil && statistic[1][0] == 'p':
			summary.Items = append(summary.Items, textNode("results_"+heading+"_quantiles_"+statistic[1], statistic[2]))
		case statistic != nil:
			summary.Items = append(summary.Items, textNode("results_"+heading+"_"+statistic[1], statistic[2]))
		}
	}
	return summary
}
