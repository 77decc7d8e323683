package figure_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

func labels(ticks []figure.Tick) string {
	var all []string
	for _, tick := range ticks {
		all = append(all, tick.Label)
	}
	return strings.Join(all, "|")
}

func TestAValueHasItsShareOfAScale(t *testing.T) {
	linear, log := figure.Scale{Low: -10, High: 30}, figure.Scale{Low: 1, High: 16, Log: true}
	same(t, "zero", linear.Fraction(0), 0.25)
	same(t, "beyond the ends", [2]float64{linear.Fraction(-99), linear.Fraction(99)}, [2]float64{0, 1})
	same(t, "the geometric mean", log.Fraction(4), 0.5)
	same(t, "a lone value", figure.Scale{Low: 7, High: 7}.Fraction(7), 0.5)
	same(t, "the widest range", figure.Scale{Low: -math.MaxFloat64, High: math.MaxFloat64}.Fraction(0), 0.5)
	for _, fraction := range []float64{linear.Fraction(math.NaN()), log.Fraction(0), log.Fraction(-1)} {
		same(t, "no place", math.IsNaN(fraction), true)
	}
}

func isOneTwoOrFive(value float64) bool {
	lead := value / math.Pow10(int(math.Floor(math.Log10(value)+1e-9)))
	return math.Abs(lead-1) < 1e-6 || math.Abs(lead-2) < 1e-6 || math.Abs(lead-5) < 1e-6
}

func TestLinearScalesStartAtZeroWithRoundTicksOnWholeSteps(t *testing.T) {
	const gap = 2
	for _, highest := range []float64{0.037, 1, 4.4, 99, 514, 1119028} {
		for steps := 8; steps < 60; steps++ {
			s := figure.FromZero(highest/2, highest, steps, gap)
			if s.Low != 0 || s.High < highest*(1-1e-9) || len(s.Ticks) < 2 || !isOneTwoOrFive(s.Ticks[1].Value) {
				t.Fatalf("up to %v in %d steps: %+v", highest, steps, s)
			}
			apart := s.Fraction(s.Ticks[1].Value) * float64(steps)
			if math.Abs(apart-math.Round(apart)) > 1e-6 || math.Round(apart) < gap {
				t.Errorf("up to %v in %d steps, ticks are %v steps apart", highest, steps, apart)
			}
		}
	}
	same(t, "below zero", labels(figure.FromZero(-8, 20, 30, 10).Ticks), "-10|0|10|20")
	same(t, "nothing but zero", figure.FromZero(0, 0, 10, 5).High, 1)
}

func TestLogTicksThinOutToPowersOfTen(t *testing.T) {
	same(t, "with room", labels(figure.Logarithmic(3, 80, 12).Ticks), "2|5|10|20|50|100")
	same(t, "without", labels(figure.Logarithmic(1, 1000, 4).Ticks), "1|10|100|1000")
	same(t, "title", figure.Logarithmic(1, 10, 4).Titled("ms"), "ms, log scale")
}

func TestCountsHaveWholeTicks(t *testing.T) {
	for count := range 12 {
		ticks := labels(figure.Axis{High: float64(count + 1), Whole: true}.Scale(40, 2).Ticks)
		if !strings.HasPrefix(ticks, "0|") || strings.Contains(ticks, ".") {
			t.Errorf("up to %d, the ticks are %s", count+1, ticks)
		}
	}
}

func TestAValueAxisTakesInItsLimits(t *testing.T) {
	ends := func(a figure.Axis) [2]float64 { return [2]float64{a.Low, a.High} }
	values, limits := []float64{-1, 5, math.NaN(), 20}, []figure.Limit{{Value: 50}}
	same(t, "linear", ends(figure.ValueAxis("", values, limits, false)), [2]float64{-1, 50})
	same(t, "log", ends(figure.ValueAxis("", values, limits, true)), [2]float64{5, 50})
	same(t, "nothing positive", figure.ValueAxis("", []float64{0}, nil, true).Log, false)
}

func seconds(t *testing.T, moment string) float64 {
	t.Helper()
	parsed, err := time.Parse(time.DateTime, moment)
	if err != nil {
		t.Fatal(err)
	}
	return float64(parsed.Unix())
}

func TestSweepsKeepTheirDistances(t *testing.T) {
	sweep := func(cells string) (figure.Axis, []float64) {
		d := viewtest.Draft(strings.ReplaceAll(cells, " ", "\n"))
		return figure.SweepAxis(d.Columns[0], model.Sequence(d.Rows))
	}
	axis, positions := sweep("concurrency 2 6 10 max")
	same(t, "max is a mean step further", positions, []float64{2, 6, 10, 14})
	same(t, "labels", labels(axis.Ticks), "2|6|10|max")
	axis, positions = sweep("concurrency 1 8 64 max")
	same(t, "a wide sweep", axis.Log, true)
	same(t, "max is a mean ratio further", positions[3], 512)
	_, positions = sweep("model a b c")
	same(t, "words", positions, []float64{0, 1, 2})
	_, positions = sweep("date 2026-01-01 2026-01-01T12:00:00+02:00")
	same(t, "times", positions, []float64{seconds(t, "2026-01-01 00:00:00"), seconds(t, "2026-01-01 10:00:00")})
}

func TestTicksOfTimeFallOnTheCalendar(t *testing.T) {
	for _, c := range []struct{ first, last, want, zone string }{
		{"2026-01-15 00:00:00", "2026-04-10 00:00:00", "2026-02|2026-03|2026-04", ""},
		// The fifth of January 2026 is a Monday.
		{"2026-01-01 00:00:00", "2026-01-21 00:00:00", "2026-01-05|2026-01-12|2026-01-19", ""},
		{"2026-01-01 00:00:00", "2026-01-02 00:00:00", "2026-01-01|2026-01-02", ""},
		{"2026-01-01 09:20:00", "2026-01-01 12:10:00", "Jan 1 10:00|Jan 1 11:00|Jan 1 12:00", "UTC"},
	} {
		s := figure.OverTime(seconds(t, c.first), seconds(t, c.last), 4)
		same(t, c.first+" to "+c.last, [2]string{labels(s.Ticks), s.Zone}, [2]string{c.want, c.zone})
	}
}

func TestAnAxisThatDoublesIsSpacedEvenly(t *testing.T) {
	for values, even := range map[string]bool{
		"1 2 4": true, "1 2 4 8 16": true, "0 1 2 4 8": true, "8 16 32 max": true, "1 2 4 8 16 32 64 128 256": true,
		"1 2 3 4": true, "0 25 50 75 100": true, "10 20 30 40 50 60 70 80 90 100": true, "1 2 3 10": false,
	} {
		d := viewtest.Draft("concurrency\n" + strings.ReplaceAll(values, " ", "\n"))
		axis, positions := figure.SweepAxis(d.Columns[0], model.Sequence(d.Rows))
		isEven := true
		for i, position := range positions {
			share := float64(i) / float64(len(positions)-1)
			isEven = isEven && math.Abs(axis.Scale(1, 1).Fraction(position)-share) < 1e-9
		}
		same(t, values, isEven, even)
	}
}

func TestAMonthInLittleRoomStillHasTwoTicks(t *testing.T) {
	march := func(day int) float64 { return float64(time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC).Unix()) }
	if ticks := figure.OverTime(march(1), march(30), 2).Ticks; len(ticks) < 2 {
		t.Errorf("the ticks are %v", ticks)
	}
}

func TestALogScaleTakesValuesBeyondItsTicks(t *testing.T) {
	for _, value := range []float64{1e305, 1e-305} {
		if scale := figure.Logarithmic(value, value, 5); len(scale.Ticks) < 2 || scale.Low >= scale.High {
			t.Errorf("%g gives %+v", value, scale)
		}
	}
}
