package unit

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestNumber(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 4.4: "4.4", 4.444: "4.44", -12.34: "-12.3", 0.01234: "0.0123", 0.0001234: "0.000123",
		9.996: "10.0", 513.8: "514", 12_345.6: "12346",
		99_999.4: "99999", 99_999.5: "100k", 999_499: "999k", 1_234_000: "1.23M", 2.5e9: "2.5G", 3e12: "3e+12",
		math.NaN(): Missing, math.Inf(1): Missing,
	} {
		if got := Number(value); got != want {
			t.Errorf("%v is shown as %s, want %s", value, got, want)
		}
	}
}

func TestNumbersStayTrueWhenWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Float64Range(1e-9, 9999).Draw(t, "value")
		if exact, _ := strconv.ParseFloat(Exact(value), 64); exact != value {
			t.Fatalf("%v is written exactly as %s", value, Exact(value))
		}
		if shown, _ := strconv.ParseFloat(Number(value), 64); math.Abs(shown/value-1) > 0.05 {
			t.Fatalf("%v is shown as %s", value, Number(value))
		}
	})
}

func TestSetting(t *testing.T) {
	for _, c := range []struct {
		value float64
		unit  Unit
		want  string
	}{
		{120_000, Tokens, "120k"},
		{131_072, Tokens, "128k"},
		{128_000, Tokens, "128k"},
		{1 << 20, Tokens, "1M"},
		{2e6, Tokens, "2M"},
		{1500, Tokens, "1500"},
		{0, Tokens, "0"},
		{4000, None, "4000"},
		{12_345_678, None, "12345678"},
		{0.12345, None, "0.12345"},
		{1.0 / 3, RequestsPerS, "0.333"},
		{90, Percent, "90%"},
		{30, Second, "30s"},
	} {
		if got := Setting(c.value, c.unit); got != c.want {
			t.Errorf("%v %s is shown as %s, want %s", c.value, c.unit.Symbol, got, c.want)
		}
	}
}

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		value float64
		unit  Unit
		want  string
	}{
		{999, Millisecond, "999 ms"},
		{1774, Millisecond, "1.77 s"},
		{-2000, Millisecond, "-2 s"},
		{1774, TokensPerS, "1774 tok/s"},
		{85, Percent, "85%"},
		{2.5, Times, "2.5×"},
		{3, Count, "3"},
		{512, Tokens, "512"},
		{math.NaN(), Millisecond, Missing},
	} {
		if got := Format(c.value, c.unit); got != c.want {
			t.Errorf("%v %s is shown as %s, want %s", c.value, c.unit.Symbol, got, c.want)
		}
	}
}

func TestChange(t *testing.T) {
	for ratio, want := range map[float64]string{
		1: "0%", 1.25: "+25.0%", 0.5: "-50.0%", 0: "-100.0%", 1.999: "+99.9%", 2: "2×", 12.34: "12.3×",
		math.NaN(): Missing, math.Inf(1): Missing,
	} {
		if got := Change(ratio); got != want {
			t.Errorf("a ratio of %v is shown as %s, want %s", ratio, got, want)
		}
	}
}

func TestDigitsLeavesOutZerosAndTheExponent(t *testing.T) {
	for value, want := range map[float64]int{0: 0, 1200: 2, -0.0105: 3, 2e-7: 1, 1.25e-10: 3, 1e21: 1} {
		if got := Digits(value); got != want {
			t.Errorf("%v has %d digits, want %d", value, got, want)
		}
	}
}
