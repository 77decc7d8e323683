package view_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
)

// wideTable has 200 runs, of which so many in a row share the values of some random settings. Its last
// setting changes after every four.
func wideTable(settings, alike int) *model.Draft {
	random := rand.New(rand.NewPCG(1, 2))
	var text, values strings.Builder
	for i := range settings {
		fmt.Fprintf(&text, "knob%d ", i)
	}
	text.WriteString("last concurrency output_tps\n")
	for run := range 200 {
		if run%alike == 0 {
			values.Reset()
			for range settings {
				fmt.Fprintf(&values, "v%d ", random.IntN(3))
			}
		}
		side, load := run/4%2, 1<<(run%4)
		fmt.Fprintf(&text, "%s side%d %d %d\n", &values, side, load, 100*load*(1+side))
	}
	return viewtest.Draft(text.String())
}

func build(t testing.TB, study *analysis.Study, kind view.Kind) *view.Result {
	t.Helper()
	r, err := view.Build(t.Context(), study, viewtest.Spec(t, kind))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheOneSettingThatPairsRunsIsFoundBehindManyOthers(t *testing.T) {
	r := build(t, analysis.NewStudy(wideTable(100, 8).Freeze()), view.Compare)
	contains(t, r.Subject, "by last")
	same(t, "pairs", len(r.Records().Rows), 100)
	contains(t, r.Headline, "2.00×")
}

// impatient is a context that ends once it has been asked some number of times whether it has.
type impatient struct {
	context.Context
	left atomic.Int64
}

func (c *impatient) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestAViewOfManySettingsStopsMidwayAndSpoilsNoLaterOne(t *testing.T) {
	d := wideTable(100, 1).Freeze()
	for _, kind := range []view.Kind{view.Check, view.Compare, view.Pivot, view.Effects} {
		study, ctx := analysis.NewStudy(d), &impatient{Context: t.Context()}
		ctx.left.Store(20)
		if _, err := view.Build(ctx, study, viewtest.Spec(t, kind)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", kind, err)
		}
		// No two runs differ in just one of the 101 settings.
		same(t, "findings after "+string(kind), summarized(t, build(t, study, view.Check), "findings"), "101")
	}
}
