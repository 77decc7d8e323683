package format

import (
	"path/filepath"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const mlperfStart = "MLPerf Results Summary\nResult is : VALID\nScenario : "

func TestMLPerfServer(t *testing.T) {
	const run = "mlperf/closed/Acme/results/box-1/tiny-7b-99.9/Interactive/performance/run_1/"
	f := readFixture(t, run+"mlperf_log_summary.txt")
	expectRuns(t, f, `@tool=mlperf; valid=INVALID; rate=10; concurrency=max; rps=9.5; output_tps=2850.5
		ttft.mean=150; tpot.p99.9=45; tpot.max=60
		submitter=Acme; host=box-1; model=tiny-7b; accuracy_target=99.9; scenario=Interactive`)
	isFromPath := func(c *cell) bool { return c.origin == model.FromPath }
	expectCells(t, f.Runs[0], "from the path", isFromPath, metric.Host, metric.Model, "submitter")
	expectCells(t, f.Runs[0], "provenance", isProvenance, "accuracy_target", metric.Valid)
}

func TestMLPerfsOtherScenarios(t *testing.T) {
	f := readAs(t, "/run.txt", mlperfStart+"Offline\nTokens per second (inferred): 690\ntarget_qps : 10\n"+
		mlperfStart+"SingleStream\n90.00 percentile latency (ns) : 2000000\n"+
		"MLPerf Results Summary\nScenario : Server\n")
	expectRuns(t, f,
		"@line=1; rate=max; concurrency=max; assumed_tps=690; output_tps=-",
		"@line=6; concurrency=1; e2e.p90=2")
	expectWarning(t, f, 10, "ends before its result")
}

func TestMLPerfsFolders(t *testing.T) {
	for folder, want := range map[string]string{
		"/Acme/compliance/box/tiny/Offline/TEST01/performance": "submitter=Acme; host=box; compliance_test=TEST01",
		"/mine/box/tiny/Offline/performance":                   "submitter=-; host=box; model=tiny; accuracy_target=-",
		"/Acme/results/box/tiny/Offline/accuracy":              "submitter=-; host=-; model=-",
		"/Offline/performance":                                 "host=-; model=-",
	} {
		path := filepath.FromSlash(folder + "/run_1/mlperf_log_summary.txt")
		expectRuns(t, readAs(t, path, mlperfStart+"Offline\n"), want)
	}
}

func TestMLPerfsLimitsAndEstimatesAreNoLatencies(t *testing.T) {
	f := readAs(t, "/run.txt", mlperfStart+`SingleStream
		QPS w/ loadgen overhead : 2
		TPS w/ loadgen overhead : 200
		Min latency (ns) : 1000000
		Early stopping 90th percentile estimate: 7000000
		target_latency (ns): 8000000
		Mean queue latency (ns) : 9000000`)
	expectRuns(t, f, "rps=2; output_tps=200; e2e.min=1")
	for _, c := range f.Runs[0].cells {
		if c.unit().Kind == unit.Time && c.name != "e2e.min" {
			t.Errorf("%s was read from %q", c.name, c.source)
		}
	}
}
