package analysis

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/perf/benchmath"
	"pgregory.net/rapid"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

func scoreOf(s *Study, name string) Score {
	m := s.Match(allRows(s), s.Column(metric.System), 0, nil)
	return s.Score(m.Matches, s.Column(name))
}

func TestAScoreComparesMediansInTheMetricsDirection(t *testing.T) {
	s := studyOf(`
		system concurrency output_tps preemptions
		old    1           90         10
		old    1           100        10
		old    1           500        10
		new    1           1600       15
		old    2           200        0
		new    2           100        5
		old    4           300        40
		new    4           300        10`)
	speed := scoreOf(s, metric.OutputTPS)
	for i, want := range []struct {
		ratio, loss float64
		outcome     int
	}{{16, 0, 1}, {0.5, 50, -1}, {1, 0, 0}} {
		p := speed.Pairs[i]
		expect(t, "ratio", p.Ratio, want.ratio)
		expect(t, "loss", p.Loss(), want.loss)
		expect(t, "outcome", p.Outcome, want.outcome)
	}
	expectNear(t, "the cube root of 16 x 0.5 x 1", speed.Geomean, 2)

	evicted := scoreOf(s, metric.Preemptions)
	expect(t, "fewer preemptions", evicted.Better, 1)
	expect(t, "more preemptions", evicted.Worse, 2)
	expect(t, "the loss from 10 to 15", evicted.Pairs[0].Loss(), 50)
	expectNear(t, "the ratio to zero", evicted.Pairs[1].Ratio, missing)
	expectNear(t, "the mean of the other two", evicted.Geomean, math.Sqrt(1.5*0.25))
}

func TestASideThatIsBlankOrVoidIsLost(t *testing.T) {
	s := studyOf(`
		system concurrency output_tps requests errors
		old    1           10         50       0
		new    1           -          50       0
		old    2           20         50       0
		new    2           0          0        50
		old    4           -          50       0
		new    4           40         50       0`)
	speed := scoreOf(s, metric.OutputTPS)
	expect(t, "pairs", len(speed.Pairs), 0)
	expect(t, "blank", speed.Blank, 3)
	expect(t, "lost", speed.Lost, 2)
	expectNear(t, "geomean", speed.Geomean, missing)
	expect(t, "pairs with more errors", scoreOf(s, metric.Errors).Worse, 1)
}

// sides gives a column, and a match of its first values with the rest.
func sides(base, other []float64) (Match, *model.Column) {
	c := model.NewNumbers(model.Info{Name: metric.OutputTPS}, slices.Concat(base, other))
	rows := model.Sequence(c.Len())
	return Match{Base: rows[:len(base)], Other: rows[len(base):]}, c
}

// U counts the pairs in which a base value is above another. By chance, each of the C(m+n, m)
// orders of the two sides is as likely as any other, and the orders that give U = 0, 1, 2 number
// 1, 1, 2. The p-value is twice the share of orders with a U as small as the one seen.
func TestSignificanceIsTheExactMannWhitneyValue(t *testing.T) {
	for _, c := range []struct {
		what        string
		base, other []float64
		want        float64
	}{
		{"4 and 4, U = 0", []float64{1, 2, 3, 4}, []float64{5, 6, 7, 8}, 2 * 1.0 / 70},
		{"4 and 4, U = 1", []float64{1, 2, 3, 5}, []float64{4, 6, 7, 8}, 2 * 2.0 / 70},
		{"5 and 5, U = 2", []float64{3, 1, 7, 2, 4}, []float64{900, 5, 8, 6, 9}, 2 * 4.0 / 252},
		{"4 and 5, U = 0", []float64{1, 2, missing, 3, 4}, []float64{5, 6, 7, 8, 9}, 2 * 1.0 / 126},
		{"4 and 4, U in the middle", []float64{1, 4, 5, 8}, []float64{2, 3, 6, 7}, 1},
		{"6 and 2, each side tied", []float64{9, 9, 9, 9, 9, 9}, []float64{5, 5}, 2 * 1.0 / 28},
		{"all equal", []float64{5, 5, 5, 5}, []float64{5, 5, 5, 5}, 1},
		{"one run", []float64{1, missing}, []float64{5, 6, 7, 8}, missing},
	} {
		expectNear(t, c.what, Significance(sides(c.base, c.other)), c.want)
		expectNear(t, c.what+", swapped", Significance(sides(c.other, c.base)), c.want)
	}
}

// doubledU counts a base value above another twice, and a tie once.
func doubledU(base, other []float64) (u int) {
	for _, a := range base {
		for _, b := range other {
			u += cmp.Compare(a, b) + 1
		}
	}
	return u
}

func TestSignificanceWithTiesIsTheShareOfSplitsThatLieAsFarOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 2, 3, 4, 5, 6, 7}), 2, 6)
		base, other := side.Draw(t, "base"), side.Draw(t, "other")
		all, seen, middle := slices.Concat(base, other), doubledU(base, other), len(base)*len(other)
		var splits, asFar float64
		for chosen := range uint(1) << len(all) {
			if bits.OnesCount(chosen) != len(base) {
				continue
			}
			var split [2][]float64
			for i, value := range all {
				split[chosen>>i&1] = append(split[chosen>>i&1], value)
			}
			splits++
			if u := doubledU(split[1], split[0]); seen == middle || (u-seen)*(seen-middle) >= 0 {
				asFar++
			}
		}
		if got, want := Significance(sides(base, other)), min(2*asFar/splits, 1); math.Abs(got-want) > 1e-12 {
			t.Fatalf("p is %v, want %v", got, want)
		}
	})
}

func TestSignificanceWithNoTiesIsBenchmaths(t *testing.T) {
	random, thresholds := rand.New(rand.NewPCG(1, 2)), &benchmath.DefaultThresholds
	draw := func(count int, mean float64) (values []float64) {
		for range count {
			values = append(values, mean+random.NormFloat64())
		}
		return values
	}
	for _, sizes := range [][2]int{{2, 50}, {13, 7}, {25, 26}, {50, 50}, {51, 4}} {
		base, other := draw(sizes[0], 0), draw(sizes[1], 0.5)
		got := Significance(sides(base, other))
		a, b := benchmath.NewSample(base, thresholds), benchmath.NewSample(other, thresholds)
		want := benchmath.AssumeNothing.Compare(a, b)
		expectNear(t, fmt.Sprint("p of ", sizes), got, want.P)
	}
}

func TestRepeatsAreTooFewWhereSidesThatLieApartAreNotSignificant(t *testing.T) {
	values := make([]float64, 24)
	for i := range values {
		values[i] = float64(i)
	}
	for n := 2; n <= 12; n++ {
		for m := 2; m <= 12; m++ {
			p := Significance(sides(values[:n], values[n:n+m]))
			expect(t, fmt.Sprint("too few in ", n, " and ", m), areTooFew(n, m), p >= SignificanceLevel)
		}
	}
	expect(t, "one fewer than needed is too few", areTooFew(RepeatsNeeded-1, RepeatsNeeded-1), true)
}

func TestRunsThatAreNoRepeatsHaveNoSignificance(t *testing.T) {
	match, c := sides([]float64{1, 2, 3, 4}, []float64{5, 6, 7, 8})
	match.Mixed = true
	expectNear(t, "p", Significance(match, c), missing)
}

func TestSpreadIsHalfTheRangeOverTheMedian(t *testing.T) {
	for _, c := range []struct {
		values []float64
		want   float64
	}{
		{[]float64{130, 90, 100}, 20},
		{[]float64{190, missing, 210}, 5},
		{[]float64{-130, -90, -100}, 20},
		{[]float64{0, 0}, 0},
		{[]float64{100, missing}, missing},
	} {
		match, column := sides(c.values, nil)
		expectNear(t, fmt.Sprint("the spread of ", c.values), Spread(column, match.Base), c.want)
	}
}
