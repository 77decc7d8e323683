package live_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/metric"
)

func withOutput(second, streams, tokens float64) live.Reading {
	r := reading(second, streams)
	r.Output = tokens
	return r
}

func TestRatesAreOverTheWindowAlone(t *testing.T) {
	var readings []live.Reading
	// 1,000 tokens a second for 100 s, and then 10 a second.
	for second := 0.0; second <= 130; second += 2 {
		readings = append(readings, withOutput(second, 4, 1000*min(second, 100)+10*max(second-100, 0)))
	}
	if m := serverOf(20*time.Second, readings...).Last(); m.OutputRate != 10 || m.Span != 20*time.Second {
		t.Errorf("%v tok/s over %s", m.OutputRate, m.Span)
	}
	if m := momentOf(readings[0]); !math.IsNaN(m.OutputRate) || m.Streams != 4 {
		t.Errorf("one reading gives %v tok/s and %v streams", m.OutputRate, m.Streams)
	}
}

func TestLatenciesAreOfTheWindowAlone(t *testing.T) {
	before, after := reading(0, 1), reading(2, 1)
	before.Latencies, after.Latencies = ttfts(4000, 4000, 4000), ttfts(4000, 4000, 4000, 200)
	m := momentOf(before, after)
	if m.Value("ttft.p95") != (live.Range{Low: 100, High: 250}) || m.Value("ttft.mean") != live.Exactly(200) {
		t.Errorf("p95 is %v, and the mean %v", m.Value("ttft.p95"), m.Value("ttft.mean"))
	}
	after.Latencies = before.Latencies
	if m = momentOf(before, after); m.Value("ttft.p95").IsKnown() || m.Value("itl.mean").IsKnown() {
		t.Errorf("a window with no request has %v", m.Value("ttft.p95"))
	}
}

func TestARestartIsNoRate(t *testing.T) {
	for name, restart := range map[string]func(*live.Reading){
		"a counter falls": func(r *live.Reading) { r.Output = 50 },
		"another process": func(r *live.Reading) { r.Started = 2 },
		"fewer latencies": func(r *live.Reading) { r.Latencies = ttfts(1) },
		"another engine":  func(r *live.Reading) { r.Engine = "sglang" },
		"different bounds": func(r *live.Reading) {
			r.Latencies = map[string]live.Histogram{metric.TTFT: {Quotient: live.Quotient{Count: 9}}}
		},
	} {
		before, after := withOutput(0, 1, 9000), withOutput(2, 1, 9500)
		before.Started, before.Latencies = 1, ttfts(1, 1)
		after.Started, after.Latencies = 1, ttfts(1, 1, 1)
		restart(&after)
		if s := serverOf(time.Minute, before, after); !math.IsNaN(s.Last().OutputRate) || !s.Restarted.Equal(after.At) {
			t.Errorf("%s: %v tok/s, restarted at %v", name, s.Last().OutputRate, s.Restarted)
		}
		next := after
		next.At, next.Output = after.At.Add(2*time.Second), after.Output+60
		if got := momentOf(before, after, next).OutputRate; got != 30 {
			t.Errorf("%s: then %v tok/s, want 30", name, got)
		}
	}
}

func TestCountersThatVanishUntilTheirFirstUseShowARestart(t *testing.T) {
	s := serverOf(time.Minute, withOutput(0, 1, 9000), reading(2, 0), withOutput(4, 1, 60))
	if got := s.Last().OutputRate; got != 30 || !s.Restarted.Equal(start.Add(2*time.Second)) {
		t.Errorf("%v tok/s, restarted at %v", got, s.Restarted)
	}
	before, after := reading(0, 1), reading(4, 1)
	before.Latencies, after.Latencies = ttfts(10, 10, 10), ttfts(4000)
	if got := momentOf(before, reading(2, 0), after).Value("ttft.mean"); got != live.Exactly(4000) {
		t.Errorf("the mean is %v", got)
	}
}

func TestNoRateIsTakenAcrossAnOutageOrABackwardClock(t *testing.T) {
	for _, second := range []float64{3600, -5, 0} {
		if m := momentOf(withOutput(0, 1, 0), withOutput(second, 1, 100)); !math.IsNaN(m.OutputRate) {
			t.Errorf("after %v s: %v tok/s", second, m.OutputRate)
		}
	}
}

func TestACounterThatAppearsAtFirstUseStartsFromZero(t *testing.T) {
	if got := momentOf(reading(0, 0), withOutput(2, 0, 80)).OutputRate; got != 40 {
		t.Errorf("%v tok/s, want 40", got)
	}
}

func TestTokensCountedAtTheEndGiveARateOnlyIfTheyStandForTheWindow(t *testing.T) {
	for _, c := range []struct {
		name                          string
		streams, tokens, served, want float64
	}{
		{"none has ended", 4, 0, 0, math.NaN()},
		{"a long batch has just ended", 4, 2800, 98, math.NaN()},
		{"one short request ended among long ones", 4, 50, 1, math.NaN()},
		{"they come and go steadily", 4, 1200, 38, 120},
		{"the engine does not say how long they ran", 4, 1200, math.NaN(), 120},
		{"it is idle", 0, 0, 0, 0},
	} {
		before, after := withOutput(0, c.streams, 500), withOutput(10, c.streams, 500+c.tokens)
		before.OutputComesLate, after.OutputComesLate = true, true
		before.Served, after.Served = c.served, 2*c.served
		if m := momentOf(before, after); !same(m.OutputRate, c.want) || m.OutputIsPending != math.IsNaN(c.want) {
			t.Errorf("%s: %v tok/s, want %v", c.name, m.OutputRate, c.want)
		}
	}
}

func TestTheTimeOfTheEndedRequestsIsTheirLatencyWhereThereIsOne(t *testing.T) {
	// Six streams, of which two wait, spend 60 s in a window of 10.
	for seconds, want := range map[float64]float64{110: 120, 130: math.NaN(), 25: math.NaN()} {
		before, after := withOutput(0, 6, 0), withOutput(10, 6, 1200)
		before.OutputComesLate, after.OutputComesLate, before.Running, after.Running = true, true, 4, 4
		after.Latencies = map[string]live.Histogram{metric.E2E: histogramOf(1000 * seconds)}
		if got := momentOf(before, after).OutputRate; !same(got, want) {
			t.Errorf("after requests of %v s: %v tok/s, want %v", seconds, got, want)
		}
	}
}

func TestAnotherCounterOfOutputIsNeitherARateNorARestart(t *testing.T) {
	before, after := withOutput(0, 1, 9000), withOutput(2, 1, 40)
	before.OutputComesLate = true
	if s := serverOf(time.Minute, before, after); !math.IsNaN(s.Last().OutputRate) || !s.Restarted.IsZero() {
		t.Errorf("%v tok/s, restarted at %v", s.Last().OutputRate, s.Restarted)
	}
}

func TestThePeakSurvivesTheThinningOfAWindow(t *testing.T) {
	var readings []live.Reading
	for tenth := range 300 {
		readings = append(readings, reading(float64(tenth)/10, 2))
	}
	readings[123].Streams = 40
	if got := momentOf(readings...).Peak; got != 40 {
		t.Errorf("the peak is %v", got)
	}
}

func TestAWeekTakesNoMoreMemoryThanAnHour(t *testing.T) {
	heapAfter := func(length time.Duration) int64 {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		// A window as long as the run leaves only the thinning to bound it.
		track := live.NewTrack(length)
		for second := 0.0; second < length.Seconds(); second += 20 {
			r := withOutput(second, 3, second)
			r.Latencies = ttfts()
			track.Add(r)
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(track)
		return int64(after.HeapAlloc) - int64(before.HeapAlloc)
	}
	if hour, week := heapAfter(time.Hour), heapAfter(7*24*time.Hour); week > hour*3/2 {
		t.Errorf("an hour keeps %d bytes, and a week %d", hour, week)
	}
}
