package filter

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var (
	models  = []string{"Qwen 3", "qwen-b", "nex", "", "nex"}
	streams = []float64{1, 4, 8, 16, model.Uncapped}
	ttft    = []float64{100, 5000, math.NaN(), 5001, 40}
)

func numbers(name string, values ...float64) *model.Column {
	return model.NewNumbers(model.Describe(name, metric.Measure), values)
}

func words(name string, values ...string) *model.Column {
	return model.NewText(model.Describe(name, metric.Dimension), values)
}

func dataset(columns ...*model.Column) *model.Dataset {
	draft := model.Draft{Name: "runs", Rows: columns[0].Len(), Columns: columns}
	return draft.Freeze()
}

func runs(models []string) *model.Dataset {
	return dataset(
		words(metric.Model, models...),
		numbers(metric.Context, 1000, 120_000, 131_072, 128_000, 200_000),
		numbers(metric.Concurrency, streams...),
		numbers("ttft.p95", ttft...),
	)
}

// expectRows checks what each filter selects, given as row numbers with spaces between them.
func expectRows(t *testing.T, d *model.Dataset, wanted map[string]string) {
	t.Helper()
	for text, want := range wanted {
		rows, err := Select(d, text)
		if err != nil || fmt.Sprint(rows) != "["+want+"]" {
			t.Errorf("%q selects %v, %v; want [%s]", text, rows, err, want)
		}
	}
}

func TestBareWordsAreFoundInAnyDimension(t *testing.T) {
	expectRows(t, runs(models), map[string]string{
		"qwen 120k": "1",
		"WEN":       "0 1",
		"q*3":       "0",
		"max":       "4",
		"128k":      "2 3",
		"5001":      "",
		"—":         "",
	})
}

func TestSynonymsNameTheSameValue(t *testing.T) {
	expectRows(t, dataset(words(metric.Cache, metric.Cold, metric.Cached)), map[string]string{
		"warm":       "1",
		"cache=miss": "0",
		"cache!=hot": "0",
	})
}

func TestTextComparisons(t *testing.T) {
	expectRows(t, runs(models), map[string]string{
		"model=QWEN*":      "0 1",
		"model=qwen":       "",
		"model=*e*-b":      "1",
		"model=ne*ex":      "",
		"model='qwen 3'":   "0",
		"model=nex,qwen-b": "1 2 4",
		"model!=nex":       "0 1",
		`model=""`:         "3",
		"model~'^N.x'":     "2 4",
		"model!~x":         "0 1",
	})
	expectRows(t, dataset(words("id", "M9", "M21", "m100", "")), map[string]string{
		"id<m21":  "0",
		"id<=m21": "0 1",
		"id>M21":  "2",
		"id>=M21": "1 2",
	})
}

func TestNumericComparisons(t *testing.T) {
	expectRows(t, runs(models), map[string]string{
		"c=1,8":            "0 2",
		"c==4":             "1",
		"c≥8":              "2 3",
		"c≤4":              "0 1",
		"c=4..16":          "1 2 3",
		"c=..4":            "0 1",
		"c=8..":            "2 3",
		"c=max":            "4",
		`c=""`:             "",
		"c~^1":             "0 3",
		"ttft.p95<=5s":     "0 1 4",
		"ttft.p95 < 5 s":   "0 4",
		"ttft.p95<5000ms":  "0 4",
		"ttft.p95>0":       "0 1 3 4",
		"ttft.p95=0.1..5s": "0 1",
		"ttft.p95!=100ms":  "1 3 4",
		`ttft.p95=""`:      "2",
	})
}

func TestALengthInKIsBothDecimalAndBinary(t *testing.T) {
	expectRows(t, runs(models), map[string]string{
		"ctx=128k":     "2 3",
		"ctx=128000":   "3",
		"ctx<128k":     "0 1",
		"ctx<=128k":    "0 1 2 3",
		"ctx>128k":     "4",
		"ctx=2k..128k": "1 2 3",
	})
}

func TestLogic(t *testing.T) {
	expectRows(t, runs(models), map[string]string{
		"":                     "0 1 2 3 4",
		"()":                   "0 1 2 3 4",
		"nex or c=1":           "0 2 4",
		"c=1 or nex and c=8":   "0 2",
		"c=1 || nex && c=8":    "0 2",
		"not (c=1 or c=4) nex": "2 4",
		"!nex":                 "0 1 3",
		"c<16, ttft.p95<1s":    "0",
	})
}

func TestAKeywordOrAUnitCanNameAColumn(t *testing.T) {
	d := dataset(words("or", "a", "or"), words("s", "x", "y"), numbers("n", 5, 5))
	expectRows(t, d, map[string]string{"or=a": "0", "'or'": "1", "n=5 s=y": "1"})
}

func TestTimesCompareAsMoments(t *testing.T) {
	dates := words(metric.Date,
		"2025-03-01T01:00:00+02:00", // 23:00 on the last of February, in UTC
		"2025-02-28T23:00:00Z",
		"2025-02-28T20:00:00-05:00", // 01:00 on the first of March
		"2025-04-02",
		"",
	)
	d := dataset(dates.AsTimes())
	expectRows(t, d, map[string]string{
		"date<2025-03-01":                "0 1",
		"date>=2025-03-01":               "2 3",
		"date='2025-02-28 23:00'":        "0 1",
		"date!='2025-02-28 23:00'":       "2 3",
		"date>2025-03-01T00:00:00+01:00": "2 3",
		"date<=2025-03-01T01:00:00Z":     "0 1 2",
		`date=""`:                        "4",
	})
	t.Run("a partial date is compared with the text", func(t *testing.T) {
		expectRows(t, d, map[string]string{"date=2025-02*": "1 2", "date>=2025-03": "0 3", "date~Z$": "1"})
	})
}

func TestErrorsPointAtTheFault(t *testing.T) {
	for _, c := range []struct{ text, place, says string }{
		{"nex modle=a", "modle", "did you mean model?"},
		{"ttft.p95<5", "5", "write 5ms or 5s"},
		{"ttft.p95<5%", "5%", "is in ms"},
		{"c<5 s", "5 s", "no known unit"},
		{"c=many", "many", "holds numbers"},
		{"c=none", "none", `"" picks the runs that have none`},
		{"(model=)", ")", `"" picks the runs that have none`},
		{"c<1,2", "2", "takes one value"},
		{"c=16..4", "16..4", "range is empty"},
		{"c=..", "..", "at least one end"},
		{"model~'['", "'['", "bad regular expression: missing closing ]: `[`"},
		{"model='nex", "'nex", "quote is not closed"},
		{"nex (c=1", "(", "not closed"},
		{"nex) c=1", ")", "closes nothing"},
		{"or nex", "or", "a term on each side"},
		{"≤4", "≤", "column name is missing"},
		{"(c=)", ")", "value is missing after ="},
		{"(not )", ")", "a word or a comparison is missing"},
		{strings.Repeat("(", maxDepth+1) + "x", "x", "nested more than"},
	} {
		_, err := Select(runs(models), c.text)
		fault, ok := errors.AsType[*Error](err)
		if !ok || c.text[fault.Start:fault.End] != c.place || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q gives %#v (%v), want %q at %s", c.text, err, err, c.says, c.place)
		}
	}
}

func TestColumnsListsTheNamesCompared(t *testing.T) {
	f, err := Parse("nex not (c=1 or 'ttft p95'<5s)")
	if err != nil {
		t.Fatal(err)
	}
	if got := f.Columns(); !slices.Equal(got, []string{"c", "ttft p95"}) {
		t.Errorf("the columns are %q", got)
	}
}

// drawFilter gives a filter, and a plain function that should agree with it.
func drawFilter(t *rapid.T, depth int) (string, func(row int32) bool) {
	bound := rapid.IntRange(0, 20).Draw(t, "bound")
	switch rapid.IntRange(0, min(2+2*depth, 4)).Draw(t, "shape") {
	case 0:
		return fmt.Sprintf("c<=%d", bound), func(row int32) bool { return streams[row] <= float64(bound) }
	case 1:
		return fmt.Sprintf("ttft.p95>%ds", bound), func(row int32) bool { return ttft[row] > 1000*float64(bound) }
	case 2:
		return "model=q*", func(row int32) bool { return strings.HasPrefix(strings.ToLower(models[row]), "q") }
	case 3:
		a, first := drawFilter(t, depth-1)
		b, second := drawFilter(t, depth-1)
		return a + " or " + b, func(row int32) bool { return first(row) || second(row) }
	}
	a, first := drawFilter(t, depth-1)
	b, second := drawFilter(t, depth-1)
	return And(a, b), func(row int32) bool { return first(row) && second(row) }
}

func TestLogicAgreesWithPlainCode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, passes := drawFilter(t, 3)
		want := model.Keep(model.Sequence(len(models)), passes)
		rows, err := Select(runs(models), text)
		if err != nil || !slices.Equal(rows, want) {
			t.Fatalf("%s selects %v, %v; want %v", text, rows, err, want)
		}
	})
}

func FuzzFilter(f *testing.F) {
	seeds := []string{"qwen 120k", "not (c=1,4 or ctx=4k..16k)", `model~'^n' model!="a\"*"`, "ttft.p95<=5s"}
	for _, seed := range seeds {
		f.Add(seed)
	}
	d := runs(models)
	f.Fuzz(func(t *testing.T, text string) {
		start, _ := Complete(d, text)
		if start < 0 || start > len(text) {
			t.Errorf("completion starts at %d", start)
		}
		Drop(d, text, d.Columns()[0])
		_, _ = Limits(d, text)
		_, err := Select(d, text)
		if err == nil {
			return
		}
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.Start < 0 || fault.Start > fault.End || fault.End > len(fault.Text) {
			t.Errorf("%#v has no place", err)
		}
	})
}

func BenchmarkSelect(b *testing.B) {
	rows := make([]int32, 1_000_000)
	for i := range rows {
		rows[i] = int32(i * i % 7 % len(models))
	}
	d := runs(models).Draft().Take(rows).Freeze()
	for b.Loop() {
		if _, err := Select(d, `qwen c=1..8 or not (model!=nex ttft.p95<=5s) or ctx=""`); err != nil {
			b.Fatal(err)
		}
	}
}

func TestBareWordsAreFoundAmongOtherTerms(t *testing.T) {
	f, err := Parse("(qwen or nex) c=8 and cached")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := f.AllWords(), []string{"qwen", "nex", "cached"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
