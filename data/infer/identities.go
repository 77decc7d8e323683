package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file finds the columns that only an identity names.

// The streams in flight stay a little under those that were set, as a run starts and ends.
const leastBusy, mostBusy = 0.7, 1.1

// mostUneven is how far that share may lie from its median.
const mostUneven = 1.25

// batchWords name a setting of its own, though it may equal the streams.
var batchWords = model.NewWordSet("batch bs")

// findLoad takes for the concurrency a column of no known name that equals the streams in flight. It takes the name
// from a column that is only called c, and is far from them.
func findLoad(d *model.Draft) (isFound bool) {
	stated := d.Column(metric.Concurrency)
	isOpen := stated == nil || len(stated.Header()) == 1 && stated.Why().By() != model.ByUser
	if d.Kind != model.Runs || !isOpen || d.Column(metric.Rate) != nil {
		return false
	}
	e := evidence{d}
	candidates := model.Keep(d.Columns, mayBeLoad)
	if len(candidates) == 0 {
		return false
	}
	for _, streams := range e.inFlight() {
		at := slices.IndexFunc(candidates, func(c *model.Column) bool { return e.keepsBusy(c, streams) })
		if at < 0 || stated != nil && !(offBy(e.typical(streams.value.over(stated.Number))) > wideSweep) {
			continue
		}
		c := candidates[at]
		if stated != nil {
			info := model.Info{Name: stated.Header(), Sources: stated.Sources()}
			info.Why.Meaning = byEvidence(fmt.Sprintf("it is far from the streams, which %q fits", c.Header()))
			d.Replace(stated, stated.With(info))
		}
		info := model.Describe(metric.Concurrency, "")
		info.Sources, info.Why = c.Sources(), model.Grounds{Role: StatedRole(info)}
		markInferred(&info, fmt.Sprintf("%q is taken for the streams, since it fits %s", c.Header(), streams.from))
		info.Why.Meaning = byEvidence(info.Reason)
		d.Replace(c, c.With(info))
		return true
	}
	return false
}

// inFlight lists the ways to work out the streams in flight.
func (e evidence) inFlight() []expectation {
	output := e.of(metric.OutputTPS)
	ways := []expectation{
		expect("requests a second times end-to-end time", e.streams()),
		expect("output over stream speed", output.over(e.of(metric.UserTPS))),
	}
	if open := e.unitless(metric.E2E); len(open) > 0 {
		inSeconds := e.of(metric.RPS).times(e.probe(metric.E2E, open).Number)
		ways = append(ways, expect("requests a second times end-to-end time, in seconds", inSeconds))
	}
	for _, c := range model.Keep(e.Columns, isUnnamed) {
		if c.Unit() == unit.TokensPerS {
			ways = append(ways, expect(fmt.Sprintf("output over %q", c.Header()), output.over(c.Number)))
		}
	}
	decoding := output.times(e.tokenTime()).over(constant(millisecondsPerSecond))
	return append(ways, expect("output times token time", decoding))
}

// keepsBusy reports whether a column is a little over the streams in flight, alike in three runs of four.
func (e evidence) keepsBusy(c *model.Column, streams expectation) bool {
	share := streams.value.over(c.Number)
	typical := e.typical(share)
	if !(typical > leastBusy && typical < mostBusy) {
		return false
	}
	known := model.Keep(model.Sequence(min(e.Rows, evidenceRows)), func(row int32) bool { return share(row) > 0 })
	alike := model.Keep(known, func(row int32) bool { return offBy(share(row)/typical) <= mostUneven })
	return 4*len(alike) >= 3*len(known) && c.Varies(alike)
}

func mayBeLoad(c *model.Column) bool {
	if !isUnnamed(c) || c.Unit() != unit.None || c.Role() == metric.Measure {
		return false
	}
	h, values := parseHeader(c.Header()), sampleOf(c)
	isSweep := len(values.distinct) > 1 && values.distinct[len(values.distinct)-1] >= wideSweep*values.distinct[0]
	isSomethingElse := h.Mentions(batchWords) || h.Mentions(measuredWords)
	return isSweep && values.isWhole() && values.looksConfigured() && !isSomethingElse
}

// isUnnamed reports whether a column of numbers has no standard name, and nothing said by the user.
func isUnnamed(c *model.Column) bool {
	return !c.IsText() && c.Meaning() == "" && c.Why().By() != model.ByUser
}

// fastestStream is more tokens a second than one stream is likely to get.
const fastestStream = 400

var plainTimes = []string{
	"time", "total time", "duration", "total duration", "elapsed", "elapsed time", "total", "time taken",
	"total time taken",
}

func (f *field) isPlainTime() bool { return slices.Contains(plainTimes, f.header.Phrase()) }

// findRequestTime takes a plain time for the request's, where each row is one request: it has no
// load, and its speed is a few tokens over that time.
func findRequestTime(d *model.Draft) {
	if len(d.Family(metric.E2E)) > 0 {
		return
	}
	e := evidence{d}
	speed := quantity(cmp.Or(d.Column(metric.OutputTPS), d.Column(metric.UserTPS)).Number)
	isOfOneStream := e.typical(speed) < fastestStream && !slices.ContainsFunc(d.Columns, e.countsSeveral)
	if !isOfOneStream {
		return
	}
	for _, c := range model.Keep(d.Columns, isUnnamed) {
		h := parseHeader(c.Header())
		isTime := c.Unit().Kind == unit.Time || c.Unit() == unit.None
		if !isTime || !slices.Contains(plainTimes, h.Phrase()) {
			continue
		}
		count := e.countOf(speed.times(seconds(c)))
		if count == nil {
			continue
		}
		info := model.Describe(metric.Join(metric.E2E, h.Stat), "")
		info.Sources, info.Why = c.Sources(), c.Why()
		info.Why.Role = StatedRole(info)
		const reason = "%q is taken for one request's time, since the speed is %q over it"
		markInferred(&info, fmt.Sprintf(reason, c.Header(), count.Header()))
		info.Why.Meaning = byGuess(info.Reason)
		if c.Unit() == unit.None {
			info.Why.Unit = byEvidence(readAs(unit.Second) + " which fits " + count.Header() + " over the speed")
		}
		d.Replace(c, model.NewNumbers(info, inMilliseconds(c, cmp.Or(c.Unit(), unit.Second))))
		return
	}
}

// countsSeveral reports whether a column shows that some row had more than one request.
func (e evidence) countsSeveral(c *model.Column) bool {
	isCount := c.IsLoad() || c.Name() == metric.Requests || parseHeader(c.Header()).Mentions(batchWords)
	return isCount && (e.typical(c.Number) > 1 || e.spread(c.Number) > 1)
}

// countOf finds the column that has some numbers of tokens, if they could be one answer's.
func (e evidence) countOf(tokens quantity) *model.Column {
	if isOneAnswer := e.typical(tokens) < longestAnswer; !isOneAnswer {
		return nil
	}
	for _, c := range e.Columns {
		if parseHeader(c.Header()).Mentions(tokenWords) && offBy(e.typical(tokens.over(c.Number))) < sumFit {
			return c
		}
	}
	return nil
}
