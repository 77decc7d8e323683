package view_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

// longTable has a run of each of some series at four loads every day. Their speeds change every four days.
func longTable(series, days int) *model.Draft {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("date model host concurrency gpus output_tps ttft.p95 source\n")
	for day := range days {
		date := time.Date(2000, 1, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		for run := range 4 * series {
			speed := float64(100+run%7+20*(day/4%2)) * (1 + 0.01*random.NormFloat64())
			own, step := run/4, run%4
			fmt.Fprintf(&text, "%s m%d h%d %d 1 %.1f %d f%d\n", date, own/2, own%2, 1<<step, speed, 50+step, own)
		}
	}
	d := viewtest.Draft(text.String())
	d.Put(d.Column(metric.Date).With(model.Describe(metric.Date, "")))
	return d
}

// withMetrics adds measurements of no known meaning.
func withMetrics(d *model.Draft, count int) *model.Draft {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		values := make([]float64, d.Rows)
		for row := range values {
			values[row] = 1 + random.Float64()
		}
		d.Columns = append(d.Columns, model.NewNumbers(model.Describe(fmt.Sprint("gauge", i), metric.Measure), values))
	}
	return d
}

// growth is a way in which a table grows. It is measured from a size to ten times that.
type growth struct {
	name  string
	table func(size int) *model.Draft
	// tested is the size for tests, or zero, and timed that for benchmarks.
	tested, timed int
}

// No two timed sizes lie on both sides of the limits above which a view uses every core, or looks no further.
var growths = []growth{
	{"few series", func(size int) *model.Draft { return longTable(size, 8) }, 8, 60},
	{"many series", func(size int) *model.Draft { return longTable(size, 8) }, 0, 1600},
	{"days", func(size int) *model.Draft { return longTable(2, size) }, 30, 6400},
	{"metrics", func(size int) *model.Draft { return withMetrics(longTable(6, 8), size) }, 30, 199},
	{"settings of runs", func(size int) *model.Draft { return wideTable(size, 1) }, 0, 199},
	{"settings of series", func(size int) *model.Draft { return wideTable(size, 4) }, 0, 199},
	{"settings of pairs", func(size int) *model.Draft { return wideTable(size, 8) }, 40, 199},
}

// dataset gives the table its files, and as many runs that are left out, so that every view has something to show.
func (g growth) dataset(size int) *model.Dataset {
	d := g.table(size)
	if source := d.Column(metric.Source); source != nil {
		for _, row := range source.Levels().Firsts() {
			d.Files = append(d.Files, model.FileReport{Path: source.Text(row), Use: model.UsedForRuns})
		}
	}
	d.Excluded = model.NewExcluded(d.Freeze(), []model.Exclusion{{Rows: model.Sequence(d.Rows)}})
	return d.Freeze()
}

// everyQuestion has one for each view and each of its variants, by name.
func everyQuestion(t testing.TB) (names []string, specs []view.Spec) {
	options := map[view.Kind][]string{view.Trend: {"fail-on", "5%"}, view.SLO: {"price", "2", "demand", "100"}}
	for _, d := range view.Definitions {
		spec := viewtest.Spec(t, d.Name, options[d.Name]...)
		if len(d.Variants) == 0 {
			names, specs = append(names, string(d.Name)), append(specs, spec)
		}
		for _, variant := range d.Variants {
			names = append(names, string(d.Name)+" "+variant.Value)
			specs = append(specs, spec.With(d.Variety, variant.Value))
		}
	}
	return names, specs
}

// answerInFull builds a view with nothing known of its columns, and then its records, its summary, a screen,
// and every line of its printed tables.
func answerInFull(t testing.TB, d *model.Dataset, spec view.Spec) {
	t.Helper()
	fresh := d.Draft()
	for i, c := range fresh.Columns {
		fresh.Columns[i] = c.Named(c.Name())
	}
	r, err := view.Build(t.Context(), analysis.NewStudy(fresh.Freeze()), spec)
	if err != nil {
		t.Fatal(err)
	}
	r.Records()
	r.Summary()
	scene := r.Scene()
	scene.Arrange(wide, start)
	for _, f := range scene.Arrange(paper, start).Main.Flatten() {
		switch f := f.(type) {
		case *figure.Table:
			readTable(f)
		case *figure.Listing:
			readTable(&f.Table)
		}
	}
}

func readTable(table *figure.Table) {
	for _, column := range table.Columns {
		for row := range table.Rows {
			if column.Cell != nil {
				column.Cell(row)
			} else if column.Trend != nil {
				column.Trend(row)
			}
		}
	}
}

// cost is what some work has taken.
type cost struct{ seconds, bytes float64 }

func (c *cost) add(work func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := time.Now()
	work()
	c.seconds += time.Since(began).Seconds()
	runtime.ReadMemStats(&after)
	c.bytes += float64(after.TotalAlloc - before.TotalAlloc)
}

func TestWhatAViewAllocatesGrowsAsItsTableDoes(t *testing.T) {
	// Lists that grow allocate more for each item once they are long, and the square would be 100.
	const mostRatio = 16
	names, specs := everyQuestion(t)
	for _, g := range model.Keep(growths, func(g growth) bool { return g.tested > 0 }) {
		small, large := g.dataset(g.tested), g.dataset(10*g.tested)
		for i, spec := range specs {
			var few, many cost
			few.add(func() { answerInFull(t, small, spec) })
			many.add(func() { answerInFull(t, large, spec) })
			if ratio := many.bytes / few.bytes; ratio > mostRatio {
				t.Errorf("%s allocates %.0f times as much for ten times the %s", names[i], ratio, g.name)
			}
		}
	}
}

// BenchmarkTenTimes reports how many times as long each view takes, and as much it allocates, for a table
// of ten times the size.
func BenchmarkTenTimes(b *testing.B) {
	names, specs := everyQuestion(b)
	for _, g := range growths {
		b.Run(g.name, func(b *testing.B) {
			small, large := g.dataset(g.timed), g.dataset(10*g.timed)
			for i, spec := range specs {
				b.Run(names[i], func(b *testing.B) {
					// The small table is answered ten times, so that both bear a like share of the collections.
					var few, many cost
					for b.Loop() {
						for range 10 {
							few.add(func() { answerInFull(b, small, spec) })
						}
						many.add(func() { answerInFull(b, large, spec) })
					}
					b.ReportMetric(10*many.seconds/few.seconds, "time-ratio")
					b.ReportMetric(10*many.bytes/few.bytes, "bytes-ratio")
				})
			}
		})
	}
}

func TestALargeTableGivesTheSameAnswersOnOneCoreAndOnSeveral(t *testing.T) {
	d := longTable(650, 8)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, kind := range []view.Kind{view.Pivot, view.Compare, view.Effects, view.Trend, view.Check} {
		answer := func(cores int) string {
			runtime.GOMAXPROCS(cores)
			r := viewtest.Ask(t, d, kind)
			records := r.Records()
			return r.Headline + list(t, records, strings.Join(model.Names(records.Columns), " "))
		}
		if one, several := answer(1), answer(3); one != several || !strings.Contains(one, "m324") {
			t.Errorf("%s gives %.200s, and on several cores %.200s", kind, one, several)
		}
	}
}
