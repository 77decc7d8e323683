package filter

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

func TestEqualPicksExactlyItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		awkward := rapid.StringMatching(`[aA][aA*,"'\\ ()=.~é]{0,4}[b\\"*]`)
		names := rapid.SliceOfN(awkward, 5, 5).Draw(t, "names")
		d := runs(names)
		text := Equal(d.Column(metric.Model), 0)
		want := model.Keep(model.Sequence(5), func(row int32) bool { return names[row] == names[0] })
		rows, err := Select(d, text)
		if err != nil || !slices.Equal(rows, want) {
			t.Fatalf("%s selects %v, %v; want %v", text, rows, err, want)
		}
	})
}

func TestEqualWritesWhatOneWouldType(t *testing.T) {
	warmUp := model.Info{Name: "warm up", Role: metric.Dimension, Unit: unit.Second}
	for want, c := range map[string]*model.Column{
		"concurrency=4,max":     numbers(metric.Concurrency, 4, model.Uncapped),
		`context=120k,""`:       numbers(metric.Context, 120_000, math.NaN()),
		"context=128000,131072": numbers(metric.Context, 128_000, 131_072),
		`"warm up"=5s,30s`:      model.NewNumbers(warmUp, []float64{5, 30}),
		`model="a b",c`:         words(metric.Model, "a b", "c"),
	} {
		if got := Equal(c, 0, 1); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		expectRows(t, dataset(c), map[string]string{want: "0 1"})
	}
}

func TestEqualNeverWritesAControlCharacter(t *testing.T) {
	c := words(metric.Model, "a\x1bb", "ab")
	text := Equal(c, 0)
	if strings.ContainsFunc(text, model.Unprintable) {
		t.Errorf("%q is not safe to show", text)
	}
	expectRows(t, dataset(c), map[string]string{text: "0"})
}

func TestAndBracketsOnlyWhatNeedsIt(t *testing.T) {
	for want, filters := range map[string][]string{
		"a or b":       {" ", "a or b "},
		"(a or b) c=1": {"a or b", "", " c=1"},
		"(a or b) c":   {"(a or b)", "c"},
	} {
		if got := And(filters...); got != want {
			t.Errorf("%q are joined as %q, want %q", filters, got, want)
		}
	}
}

func TestDropRemovesOnlyTopLevelChoicesOfItsColumn(t *testing.T) {
	d := runs(models)
	for text, want := range map[string]string{
		"c=1,4 nex concurrency!=8": "nex",
		"model=nex c~^1":           "model=nex",
		"c<8":                      "c<8",
		"c=1 or nex":               "c=1 or nex",
		"not c=1":                  "not c=1",
		"nex and c=1":              "nex",
		"c=1 and nex":              "nex",
		"nex and c=1 && 4k":        "nex 4k",
		"ctx>1, c=1, (a or b)":     "ctx>1, c=1, (a or b)",
		"ctx>1, c=1 (a or b)":      "ctx>1 (a or b)",
		"c=1, model='a, b'":        "model='a, b'",
		"c=1 (":                    "c=1 (",
	} {
		if got := Drop(d, text, d.Column(metric.Concurrency)); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func TestComplete(t *testing.T) {
	for text, want := range map[string]string{
		"":             "model; context; concurrency; ttft.p95",
		"nex CON":      "nex context; nex concurrency",
		"(q":           `("Qwen 3"; (qwen-b`,
		"model='qwen-": "model=qwen-b",
		"c=4,1":        "c=4,1; c=4,16",
		"c!=m":         "c!=max",
		"ttft.p95<":    "",
		"unknown=":     "",
	} {
		start, endings := Complete(runs(models), text)
		for i, ending := range endings {
			endings[i] = text[:start] + ending
		}
		if got := strings.Join(endings, "; "); got != want {
			t.Errorf("%q is completed as %q, want %q", text, got, want)
		}
	}
}

func TestCompletionsAreFewAndDistinct(t *testing.T) {
	var names []string
	for i := range 2 * maxCompletions {
		names = append(names, fmt.Sprint("box-", i))
	}
	if _, got := Complete(dataset(words(metric.Host, names...)), "box"); !slices.Equal(got, names[:maxCompletions]) {
		t.Errorf("many hosts give %q", got)
	}
	twice := dataset(words(metric.Host, "box"), words(metric.System, "box"))
	if _, got := Complete(twice, "b"); !slices.Equal(got, []string{"box"}) {
		t.Errorf("a value of two columns gives %q", got)
	}
}
