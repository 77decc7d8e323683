package cell

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/unit"
)

func TestNumbersAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]float64{
		"0":               0,
		"-1.5e3":          -1500,
		".5":              0.5,
		"−3":              -3,
		"1,145.46":        1145.46,
		"12,34,567":       1_234_567,
		"1 234 567":       1_234_567,
		"1\u202f234.5":    1234.5,
		"1’234":           1234,
		"1_000":           1000,
		"128k":            128_000,
		"1.5M":            1_500_000,
		"**147**":         147,
		"`147`":           147,
		"~40":             40,
		"$2.50":           2.5,
		"32.99 🚀":         32.99,
		"8521.08 ± 69.61": 8521.08,
		"12 +/- 3%":       12,
		"0.95 (-55.2%)":   0.95,
		"310 [290, 330]":  310,
		"2400†":           2400,
		"1,200.5 ± 3.1 🏆": 1200.5,
	} {
		if got := Read(text, false); got != (Reading{Kind: Number, Value: want}) {
			t.Errorf("%q gives %+v, want %v", text, got, want)
		}
	}
}

func TestACellKeepsItsOwnUnit(t *testing.T) {
	for text, want := range map[string]Reading{
		"12 ms":         {Value: 12, Unit: unit.Millisecond},
		"1.25s (+150%)": {Value: 1.25, Unit: unit.Second},
		"40µs":          {Value: 40, Unit: unit.Microsecond},
		"85%":           {Value: 85, Unit: unit.Percent},
		"2.4k tok/s":    {Value: 2400, Unit: unit.TokensPerS},
		"1.8×":          {Value: 1.8, Unit: unit.Times},
	} {
		want.Kind = Number
		if got := Read(text, false); got != want {
			t.Errorf("%q gives %+v, want %+v", text, got, want)
		}
	}
}

func TestTheDecimalSignDecidesWhatSeparatorsMean(t *testing.T) {
	for _, c := range []struct{ text, withPoint, withComma string }{
		{text: "1,234", withPoint: "1234", withComma: "1.234"},
		{text: "2.400", withPoint: "2.4", withComma: "2400"},
		{text: "0,5", withPoint: "NaN", withComma: "0.5"},
		{text: "1.200,5 ms", withPoint: "NaN", withComma: "1200.5"},
		{text: "1 200,5", withPoint: "NaN", withComma: "1200.5"},
		{text: "0.125", withPoint: "0.125", withComma: "0.125"},
		{text: "1,200.5", withPoint: "1200.5", withComma: "1200.5"},
	} {
		point, comma := fmt.Sprint(Read(c.text, false).Value), fmt.Sprint(Read(c.text, true).Value)
		if point != c.withPoint || comma != c.withComma || !IsNumber(c.text) {
			t.Errorf("%+v gives %s and %s", c, point, comma)
		}
	}
}

func TestWhatIsNoNumberHasNoValue(t *testing.T) {
	for kind, texts := range map[Kind][]string{
		Blank:     {"", "-", "—", "N/A", "NaN", "null", "#DIV/0!", "None", "tbd", "?", "**-**"},
		Unbounded: {"inf", "-Infinity", "∞", "max", "Unlimited"},
		Failed:    {"OOM", "**OOM**", "timeout", "Out of memory", "timed out", "failed (2)"},
		Word: {
			"fast", "h100", "Q4_0", "7B", "1.2.3", "1,2,3", "2026-01-05", "10-20", "0x10", "1e999",
			"512 1024", "1024 256", "1024_256", "1.5 200", "8 1000 ms",
			"1 (" + strings.Repeat("very ", 20) + "long)",
		},
	} {
		for _, text := range texts {
			got := Read(text, false)
			if got.Kind != kind || !math.IsNaN(got.Value) || IsNumber(text) || IsWord(text) != (kind == Word) {
				t.Errorf("%q gives %+v, want kind %d", text, got, kind)
			}
		}
	}
}

func TestWordsThatCanBeASettingAreBlankOnlyAmongNumbers(t *testing.T) {
	for text, want := range map[string]bool{"N/A": true, "--": true, "#VALUE!": true, "none": false, "x": false} {
		if IsBlank(text) != want {
			t.Errorf("%q: blank is %v", text, !want)
		}
	}
}

func TestAPlainNumberIsDecimalAndFinite(t *testing.T) {
	if value, ok := PlainNumber("+1.5E-2"); !ok || value != 0.015 {
		t.Errorf("+1.5E-2 gives %v", value)
	}
	for _, text := range []string{"", "e", "1-2", " 1", "1_0", "0x1p2", "Inf", "NaN", "1e999"} {
		if value, ok := PlainNumber(text); ok {
			t.Errorf("%q gives %v", text, value)
		}
	}
}

func TestCleanTakesOffSpaceAndTheQuoteThatGuardsAFormula(t *testing.T) {
	for text, want := range map[string]string{"a b": "a b", "'=A1": "=A1", "''-x": "'-x", "'tis": "'tis", "'": "'"} {
		if got := Clean(" " + text + "\t"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCellsShowTheirDecimalSignOrLeaveItOpen(t *testing.T) {
	for cells, want := range map[string]DecimalEvidence{
		"12|1.5":         {Point: true},
		"0.125":          {Point: true},
		"1,200.5 ms":     {Point: true},
		"1,234,567":      {Point: true},
		"0,125":          {Comma: true},
		"~1,5 s":         {Comma: true},
		"1.234.567":      {Comma: true},
		"1.5|1,5":        {Point: true, Comma: true},
		"1,234|2,345":    {Open: "1,234"},
		"1,234|1,5":      {Comma: true, Open: "1,234"},
		"2.400":          {},
		"|v1.5|1,5 or 2": {},
	} {
		var got DecimalEvidence
		for text := range strings.SplitSeq(cells, "|") {
			got.Add(text)
		}
		if got != want {
			t.Errorf("%s gives %+v, want %+v", cells, got, want)
		}
	}
}
