package unit

import (
	"flag"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestParse(t *testing.T) {
	for text, want := range map[string]Quantity{
		"5s": {Value: 5, Unit: Second}, "12 ms": {Value: 12, Unit: Millisecond}, "85%": {Value: 85, Unit: Percent}, "128k": {Value: 128_000, Binary: 131_072},
	} {
		if got, ok := Parse(text); !ok || got != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"", "NaN", "inf", "5 parsecs", "s"} {
		if got, ok := Parse(text); ok {
			t.Errorf("%q is %v, want no quantity", text, got)
		}
	}
}

func TestSecondsBecomeTheMillisecondsThatOneWouldWrite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ms := float64(rapid.IntRange(0, 10_000_000).Draw(t, "ms"))
		if got := Convert(ms/1000, Second, Millisecond); got != ms {
			t.Fatalf("%v s is %v ms", ms/1000, got)
		}
	})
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
