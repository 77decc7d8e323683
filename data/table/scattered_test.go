package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestCellsFarApartReadAsTheyWereSet(t *testing.T) {
	const rows = 500
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		f, want := &Field{}, make([]string, rows)
		for row := random.IntN(40); row < rows; row += random.IntN(2 + int(seed)) {
			want[row] = fmt.Sprint(random.IntN(5))
			if random.IntN(2) == 0 {
				f.SetNumber(row, float64(want[row][0]-'0'))
			} else {
				want[row] += "x"
				f.SetText(row, want[row])
			}
		}
		for row := range rows {
			got, number := f.Cell(row)
			if !math.IsNaN(number) {
				got = fmt.Sprint(number)
			}
			if got != want[row] {
				t.Fatalf("seed %d: row %d has %q, want %q", seed, row, got, want[row])
			}
		}
	}
}

func TestBlanksTakeNoMemoryUntilTheyAreRead(t *testing.T) {
	const rows = 1000
	numbers, texts := &Field{}, &Field{}
	numbers.SetNumber(rows-1, 5)
	texts.SetText(rows-1, "a")
	whole := &Table{Rows: rows, Fields: []*Field{numbers, texts}}
	if got := whole.Unfilled(); got != 8*rows+4*rows {
		t.Errorf("%d bytes are still to be taken", got)
	}
	if numbers.NumberRows() != rows || texts.TextRows() != rows || whole.Unfilled() != 0 {
		t.Errorf("once read, %d bytes are still to be taken", whole.Unfilled())
	}
}
