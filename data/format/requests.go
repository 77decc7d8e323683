package format

import (
	"math"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// request is one request's numbers. Times are in ms, and start in seconds from any fixed moment.
// What is not known is NaN; no text is ever kept.
type request struct {
	ttft, tpot, e2e      float64
	input, output, start float64
	failed               bool
}

func unknownRequest() request {
	nan := math.NaN()
	return request{ttft: nan, tpot: nan, e2e: nan, input: nan, output: nan, start: nan}
}

func milliseconds(value float64, u unit.Unit) float64 {
	return unit.Convert(value, u, unit.Millisecond)
}

// withTPOT works out the time per output token, which a request of one token does not have.
func (q request) withTPOT() request {
	if q.output > 1 {
		q.tpot = (q.e2e - q.ttft) / (q.output - 1)
	}
	return q
}

type requestLog []request

func (f *File) addRequest(q request) {
	f.Job.Check()
	f.requests = append(input.Grow(f.Job, f.requests, 1), q)
}

// requestLatencies lists the latencies of which a request has one value. It has many of ITL.
func requestLatencies() []string {
	return model.Keep(metric.Latencies(), func(family string) bool { return family != metric.ITL })
}

// dataset leaves out the columns that no request has, apart from TTFT.
func (log requestLog) dataset() *model.Draft {
	if len(log) == 0 {
		return nil
	}
	d := &model.Draft{Name: "requests", Kind: model.Requests, Rows: len(log)}
	add := func(info model.Info, value func(request) float64) {
		c := log.column(info, value)
		if c.HasNumber() || info.Name == metric.TTFT {
			d.Put(c)
		}
	}
	known := func(name string) model.Info { return model.Describe(name, metric.Measure) }
	measured := func(name string, u unit.Unit, sense model.Sense) model.Info {
		return model.Info{Name: name, Role: metric.Measure, Unit: u, Sense: sense}
	}
	first := log.firstStart()
	add(known(metric.TTFT), func(q request) float64 { return q.ttft })
	add(known(metric.TPOT), func(q request) float64 { return q.tpot })
	add(known(metric.E2E), func(q request) float64 { return q.e2e })
	add(known(metric.Errors), func(q request) float64 { return oneIf(q.failed) })
	add(measured("input_tokens", unit.Tokens, model.MeasuredInput), func(q request) float64 { return q.input })
	add(measured("output_tokens", unit.Tokens, model.MeasuredOutput), func(q request) float64 { return q.output })
	add(measured("start", unit.Second, model.StartTime), func(q request) float64 { return q.startAfter(first) })
	d.Put(numbering(len(log)))
	return d
}

// column leaves the latencies of failed requests missing, so that no statistic can take them in.
func (log requestLog) column(info model.Info, value func(request) float64) *model.Column {
	isLatency := metric.IsLatency(info.Name)
	values := make([]float64, len(log))
	for i, q := range log {
		values[i] = value(q)
		if q.failed && isLatency || math.IsInf(values[i], 0) {
			values[i] = math.NaN()
		}
	}
	return model.NewNumbers(info, values)
}

// hasStart is false for a start of zero too, which tools write for a request that was never sent.
func (q request) hasStart() bool { return q.start > 0 }

func (q request) startAfter(first float64) float64 {
	if !q.hasStart() {
		return math.NaN()
	}
	return q.start - first
}

func (log requestLog) firstStart() float64 {
	first := math.Inf(1)
	for _, q := range log {
		if q.hasStart() {
			first = min(first, q.start)
		}
	}
	return first
}

// numbering is the column that counts the requests from 1.
func numbering(count int) *model.Column {
	numbers := make([]float64, count)
	for i := range numbers {
		numbers[i] = float64(i + 1)
	}
	return model.NewNumbers(model.Info{Name: "request", Role: metric.Provenance}, numbers)
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
