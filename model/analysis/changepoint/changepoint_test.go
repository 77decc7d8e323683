package changepoint

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const leastChange = 0.05

// noisy gives a point for each level, with a share of normal noise.
func noisy(random *rand.Rand, share float64, levels ...[]float64) []float64 {
	values := slices.Concat(levels...)
	for i := range values {
		values[i] *= 1 + share*random.NormFloat64()
	}
	return values
}

// finder is shared, so that the tests also show that one series leaves nothing behind for the next.
var finder Finder

func level(value float64, count int) []float64 { return slices.Repeat([]float64{value}, count) }

func starts(found Found) (at []int) {
	for _, change := range found.Changes {
		at = append(at, change.At)
	}
	return at
}

func TestATenthsStepIsPlacedAndNoiseIsNotReported(t *testing.T) {
	const trials, points = 2000, 30
	random := rand.New(rand.NewPCG(1, 2))
	placed, exactly, invented := 0, 0, 0
	for trial := range trials {
		at, after := LeastLevel+random.IntN(points-Fewest+1), []float64{900, 1100}[trial%2]
		got := starts(finder.Find(noisy(random, 0.01, level(1000, at), level(after, points-at)), leastChange))
		if len(got) == 1 && math.Abs(float64(got[0]-at)) <= 1 {
			placed++
		}
		if slices.Equal(got, []int{at}) {
			exactly++
		}
		flat := finder.Find(noisy(random, 0.01, level(1000, points)), leastChange)
		if flat.Changes != nil || flat.Early != nil {
			invented++
		}
	}
	t.Logf("of %d: %d placed within a point, %d exactly; %d invented", trials, placed, exactly, invented)
	if 100*placed < 95*trials || 100*invented > trials {
		t.Error("want 95 in 100 placed, and at most 1 in 100 invented")
	}
}

func TestLoudNoiseIsSeldomTakenForAChange(t *testing.T) {
	const trials = 2000
	random := rand.New(rand.NewPCG(3, 4))
	for _, share := range []float64{0.03, 0.1} {
		invented := 0
		for range trials {
			if finder.Find(noisy(random, share, level(1000, 30)), leastChange).Changes != nil {
				invented++
			}
		}
		t.Logf("with %v of noise, %d of %d invented", share, invented, trials)
		if 100*invented > 5*trials {
			t.Error("want at most 5 in 100")
		}
	}
}

func TestShapesOfHistory(t *testing.T) {
	for name, c := range map[string]struct {
		levels [][]float64
		want   []int
		early  int
	}{
		"a lone outlier":            {levels: [][]float64{level(100, 12), {50}, level(100, 17)}},
		"an outlier first":          {levels: [][]float64{{50}, level(100, 20)}},
		"a blip of two":             {levels: [][]float64{level(100, 12), {80, 80}, level(100, 16)}},
		"an outlier before the end": {levels: [][]float64{level(100, 20), {80, 100}}},
		"a small step":              {levels: [][]float64{level(100, 15), level(97, 15)}},
		"the newest point":          {levels: [][]float64{level(100, 29), {85}}, early: 29},
		"the newest two":            {levels: [][]float64{level(100, 28), {85, 85}}, early: 28},
		"the newest three":          {levels: [][]float64{level(100, 27), level(85, 3)}, want: []int{27}},
		"a drop that is mended": {
			levels: [][]float64{level(100, 10), level(85, 5), level(100, 15)}, want: []int{10, 15},
		},
		"a step beside an outlier": {
			levels: [][]float64{level(100, 5), {10}, level(100, 9), level(90, 9)}, want: []int{15},
		},
		"a step that overshoots": {levels: [][]float64{level(100, 15), {40}, level(88, 14)}, want: []int{15}},
		"a step, and then a drop": {
			levels: [][]float64{level(100, 9), level(120, 9), {100}}, want: []int{9}, early: 18,
		},
		"a step from nothing": {levels: [][]float64{level(0, 9), level(4, 9)}, want: []int{9}},
		"small and large":     {levels: [][]float64{level(100, 9), level(97, 9), level(80, 9)}, want: []int{18}},
		"a slide of three":    {levels: [][]float64{level(100, 27), {80, 50, 20}}, want: []int{27}},
		"a slide of four":     {levels: [][]float64{level(100, 26), {80, 60, 40, 20}}, want: []int{26}},
		"several windows": {
			levels: [][]float64{level(100, 49), level(110, 101), level(90, 25), level(100, 200)},
			want:   []int{49, 150, 175},
		},
	} {
		for _, share := range []float64{0, 0.005} {
			found := finder.Find(noisy(rand.New(rand.NewPCG(5, 6)), share, c.levels...), leastChange)
			early := 0
			if found.Early != nil {
				early = found.Early.At
			}
			if !slices.Equal(starts(found), c.want) || early != c.early {
				t.Errorf("%s, noise %v: %v and early %d, want %v and %d",
					name, share, starts(found), early, c.want, c.early)
			}
		}
	}
}

func TestAChangeHasItsLevelsAndTheirBounds(t *testing.T) {
	found := finder.Find([]float64{99, 100, 101, 100, 79, 80, 81, 10, 80, 80, 119, 120, 121, 60}, leastChange)
	want := []Change{
		{From: 0, At: 4, To: 10, Before: 100, After: 80},
		{From: 4, At: 10, To: 13, Before: 80, After: 120},
	}
	if !slices.Equal(found.Changes, want) {
		t.Errorf("got %+v, want %+v", found.Changes, want)
	}
	early := Change{From: 10, At: 13, To: 14, Before: 120, After: 60}
	if found.Early == nil || *found.Early != early {
		t.Errorf("the early change is %+v, want %+v", found.Early, early)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, points := range []int{10_000, 100_000} {
		values := noisy(rand.New(rand.NewPCG(1, 2)), 0.03, level(100, points))
		b.Run(fmt.Sprint(points), func(b *testing.B) {
			for b.Loop() {
				finder.Find(values, leastChange)
			}
		})
	}
}

func TestTheMedianOfFiveIsTheMiddleInAnyOrder(t *testing.T) {
	for digits := range 5 * 5 * 5 * 5 * 5 {
		var values []float64
		for rest := digits; len(values) < 5; rest /= 5 {
			values = append(values, float64(rest%5))
		}
		if got, want := median(values), slices.Sorted(slices.Values(values))[2]; got != want {
			t.Fatalf("the median of %v is %v, want %v", values, got, want)
		}
	}
}
