package format

import (
	"testing"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// runOf gives a file with the one run that some calls make.
func runOf(build func(r *Run)) *File {
	r := &Run{}
	build(r)
	return &File{Runs: []*Run{r}}
}

func parsed(text string) *doc.Node { return doc.Parse([]byte(text)) }

func TestAValueIsKeptInTheVocabularysUnit(t *testing.T) {
	f := runOf(func(r *Run) {
		r.value("ttft.p50", "first", 0.25, unit.Second)
		r.value("wait", "wait", 0.25, unit.Second)
		r.value("speed", "speed", 5, unit.TokensPerS)
	})
	expectRuns(t, f, "ttft.p50=250; wait=0.25")
	for name, want := range map[string]model.Info{
		"ttft.p50": {Unit: unit.Millisecond, Better: metric.Lower},
		"wait":     {Unit: unit.Second, Better: metric.Neither},
		"speed":    {Unit: unit.TokensPerS, Better: metric.Higher},
	} {
		c := f.Runs[0].find(name)
		if c.role != metric.Measure || c.unit() != want.Unit || c.better != want.Better {
			t.Errorf("%s is %+v", name, c)
		}
	}
}

func TestALaterValueReplacesAnEarlierUnlessItIsMissing(t *testing.T) {
	expectRuns(t, runOf(func(r *Run) {
		for _, text := range []string{"1", "2", "null"} {
			r.number(metric.RPS, parsed(text), unit.None)
		}
		r.word(metric.Quant, "", "fp8")
		r.word(metric.Quant, "", "None")
	}), "rps=2; quant=fp8")
}

func TestASettingIsANumberIfItCanBe(t *testing.T) {
	f := runOf(func(r *Run) {
		n := parsed(`{"tp": "4", "dtype": "auto", "model": 70, "none": null, "list": [1], "url": "https://a:b@host"}`)
		r.settings(n, "tp", "dtype", "model", "none", "list", "url", "absent")
	})
	r := f.Runs[0]
	expectRuns(t, f, "dtype=auto; url=https://[redacted]@host")
	expectCells(t, r, "a dimension", isDimension, "tp", "dtype", "model")
	if r.get("tp") != 4 || r.find("model").text != "70" || len(r.cells) != 4 {
		t.Errorf("the cells are %+v", r.cells)
	}
}

func TestOneKnownLoadLeavesTheOtherUncapped(t *testing.T) {
	for loads, want := range map[string]string{
		`{"c": 8}`:                 "concurrency=8; rate=max",
		`{"r": 2.5}`:               "concurrency=max; rate=2.5",
		`{"c": 8, "r": 2.5}`:       "concurrency=8; rate=2.5",
		`{"c": null, "r": "inf"}`:  "concurrency=max; rate=max",
		`{"c": "Not set", "r": 1}`: "concurrency=max; rate=1",
		`{"r": -1}`:                "concurrency=max; rate=max",
		`{"c": "some"}`:            "concurrency=-; rate=-",
	} {
		n := parsed(loads)
		expectRuns(t, runOf(func(r *Run) { r.loads(n.Get("c"), n.Get("r")) }), want)
	}
}

func TestModelsAndDatesAreTidied(t *testing.T) {
	for text, want := range map[string]string{
		`{"m": "/models--acme--tiny--v2/snapshots/0a/"}`: "model=acme/tiny--v2",
		`{"d": 1000000000.5}`:                            "date=2001-09-09 01:46:40",
		`{"m": "/data/snapshots/tiny/", "d": 20260105}`:  "model=/data/snapshots/tiny; date=20260105",
		`{"m": "unknown", "d": null}`:                    "model=-; date=-",
	} {
		n := parsed(text)
		expectRuns(t, runOf(func(r *Run) {
			r.model(n.Get("m"))
			r.date(n.Get("d"))
		}), want)
	}
}
