package filter

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

func oneRun() *model.Dataset {
	duration := model.NewNumbers(model.Info{Name: "duration", Role: metric.Measure, Unit: unit.Second}, []float64{10})
	return dataset(
		words("model", "m"), numbers("gpus", 2), numbers("context", 1000), numbers("output_len", 100),
		numbers("concurrency", model.Uncapped), numbers("output_tps", 800), numbers("rps", 8), numbers("requests", 80),
		numbers("errors", 0), numbers("attainment", 50), numbers("ttft.p50", 250), numbers("tpot.p50", 20),
		numbers("e2e.p50", 2250), numbers("power_w", 400), numbers("odd name", 3), duration)
}

func compute(text string) (Computed, error) {
	formula, err := ParseFormula(text)
	if err != nil {
		return Computed{}, err
	}
	return formula.Compute(oneRun())
}

func TestAFormulaCarriesItsUnits(t *testing.T) {
	for text, want := range map[string]string{
		"1 + 2*3 - -4 / (1+1)":             "9",
		"8-2-1":                            "5",
		"8/2/2":                            "2",
		`"odd name" * 1k`:                  "3000",
		"output_tps/power_w":               "2",
		"output_tps/gpus":                  "400 tok/s",
		"output_tps - 50tok/s - 50":        "700 tok/s",
		"output_tps*60":                    "48000 tok/min",
		"output_tps*3600":                  "2880000",
		"output_tps*attainment":            "400 tok/s",
		"output_tps*attainment/100":        "400 tok/s",
		"output_tps*duration":              "8000 tokens",
		"output_tps/rps":                   "100 tokens",
		"rps*output_len":                   "800 tok/s",
		"rps*e2e.p50":                      "18",
		"rps*e2e.p50/1000":                 "18",
		"rps/2":                            "4 req/s",
		"requests/duration":                "8",
		"context/ttft.p50":                 "4000 tok/s",
		"context/ttft.p50*1000":            "4000 tok/s",
		"context/(ttft.p50/1000)":          "4000 tok/s",
		"1000/tpot.p50":                    "50 tok/s",
		"1s/tpot.p50":                      "50 tokens",
		"e2e.p50 - ttft.p50":               "2000 ms",
		"ttft.p50 + 1 s":                   "1250 ms",
		"duration + ttft.p50":              "10.25 s",
		"ttft.p50/1000":                    "0.25 s",
		"ttft.p50/1000 + duration":         "10.25 s",
		"ttft.p50 + tpot.p50*output_len":   "2250 ms",
		"ttft.p50 + 100*tpot.p50":          "2250 ms",
		"100*tpot.p50 + 1000*ttft.p50":     "252000 ms",
		"(e2e.p50-ttft.p50)/output_len":    "20 ms",
		"e2e.p50/ttft.p50":                 "9",
		"ttft.p50/duration":                "0.025",
		"100*ttft.p50/duration":            "2.5",
		"100*(errors+8)/requests":          "10 %",
		"100-attainment":                   "50 %",
		"ttft.p50+power_w":                 "650",
		"output_tps/errors":                "NaN tok/s",
		"1/(1/errors)":                     "NaN",
		"1/concurrency":                    "NaN",
		"output_tps*ttft.p50/1000/power_w": "0.5",
	} {
		got, err := compute(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		rounded := unit.Exact(math.Round(got.Values[0]*1e6) / 1e6)
		if said := strings.TrimSpace(rounded + " " + got.Unit.Symbol); said != want {
			t.Errorf("%s is %s, want %s", text, said, want)
		}
	}
}

func TestAFormulasFaultHasItsPlace(t *testing.T) {
	for _, c := range []struct{ text, place, says string }{
		{"2*(ttft.p50 + context)", "ttft.p50 + context", "ttft.p50 is in ms and context is in tokens"},
		{"gpus - output_tps", "gpus - output_tps", "gpus is a plain number and output_tps is in tok/s"},
		{"ttft.p50 + 5", "5", "5 needs a unit"},
		{"output_tp/2", "output_tp", "did you mean output_tps?"},
		{"model*2", "model", "holds text"},
		{"2 gpus", "2 gpus", "no number"},
		{"gpus gpus", "gpus", "is missing here"},
		{"(gpus", "(", "not closed"},
		{"gpus)", ")", "closes nothing"},
		{"gpus*", "", "a column or a number is missing"},
		{strings.Repeat("(", 100), "(", "nested"},
	} {
		_, err := compute(c.text)
		fault, placed := errors.AsType[*Error](err)
		if !placed || c.text[fault.Start:fault.End] != c.place || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gives %+v, want %q at %q", c.text, fault, c.says, c.place)
		}
	}
}

func TestAFormulaCompletesColumnsOfNumbers(t *testing.T) {
	start, offered := CompleteFormula(oneRun(), "x=2*o")
	slices.Sort(offered)
	if start != 4 || !slices.Equal(offered, []string{`"odd name"`, "output_len", "output_tps"}) {
		t.Errorf("from %d: %v", start, offered)
	}
	if _, offered := CompleteFormula(oneRun(), "mod"); offered != nil {
		t.Errorf("text is offered: %v", offered)
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"output_tps/power_w", "-(1s + ttft.p50)*1e3", `"odd name"/0`, "5%*2k tok/s"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := compute(text)
		if fault, placed := errors.AsType[*Error](err); placed {
			if fault.Start > fault.End || fault.End > len(text) {
				t.Errorf("the fault is at %d to %d", fault.Start, fault.End)
			}
		} else if err != nil || math.IsInf(got.Values[0], 0) {
			t.Errorf("got %v, %v", got.Values, err)
		}
	})
}
