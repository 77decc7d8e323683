package unit_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweepscope/sweepscope/model/unit"
)

func TestAColumnHasOneCountOfDecimals(t *testing.T) {
	for want, values := range map[string][]float64{
		"0.540 0.626 7.500":     {0.54, 0.626, 7.5},
		"27.0 27.4 128.2":       {27, 27.4, 128.24},
		"28 1372":               {28.2, 1372.4},
		"1 2 16":                {1, 2, 16},
		"0.0 4.4 —":             {0, 4.4, math.NaN()},
		"0.54 212.30":           {0.543, 212.3},
		"0.0 1.5":               {math.Copysign(0, -1), 1.5},
		"-1.50 2.25":            {-1.5, 2.25},
		"1.5 250k 1e-05":        {1.5, 250_000, 0.00001},
		"0.0123 9000.00 512.50": {0.0123, 9000, 512.5},
	} {
		var got []string
		for _, value := range values {
			got = append(got, unit.DecimalsOf(values...).Number(value))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v: got %q, want %q", values, got, want)
		}
	}
}

func TestSharedDecimalsKeepTwoDigitsOfEveryNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-99_000, 99_000), 1, 6).Draw(t, "values")
		decimals := unit.DecimalsOf(values...)
		for _, value := range values {
			read, err := strconv.ParseFloat(decimals.Number(value), 64)
			if err != nil || math.Abs(read-value) > 0.053*math.Abs(value) {
				t.Fatalf("%v is written %s", value, decimals.Number(value))
			}
		}
	})
}
