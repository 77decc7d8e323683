package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// expectCells takes cells with spaces between them: text in quotes, numbers bare, and - for missing.
func expectCells(t *testing.T, f *Field, want string) {
	t.Helper()
	var cells []string
	for row := range strings.Fields(want) {
		text, number := f.Cell(row)
		switch {
		case text != "":
			cells = append(cells, "'"+text+"'")
		case math.IsNaN(number):
			cells = append(cells, "-")
		default:
			cells = append(cells, fmt.Sprint(number))
		}
	}
	if got := strings.Join(cells, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func fieldOf(cells ...string) *Field {
	f := &Field{}
	for row, text := range cells {
		f.SetCell(row, text)
	}
	return f
}

func TestSkippedRowsAreMissingAndNeverZero(t *testing.T) {
	f := &Field{}
	f.SetText(0, "")
	if !f.IsEmpty() || len(f.Texts()) > 0 {
		t.Error("empty text was stored")
	}
	f.SetNumber(1, 0)
	f.SetText(3, "OOM")
	expectCells(t, f, "- 0 - 'OOM' -")
	if got := fmt.Sprint(f.TakeNumbers(5)); got != "[NaN 0 NaN NaN NaN]" {
		t.Errorf("the numbers are %s", got)
	}
}

func TestTheLastValueSetInACellStands(t *testing.T) {
	f := fieldOf("a")
	f.SetNumber(0, 1)
	f.SetNumber(1, 2)
	f.SetText(1, "b")
	expectCells(t, f, "1 'b'")
}

func TestEachTextIsKeptOnce(t *testing.T) {
	f := fieldOf("b", "a", "", "b")
	codes := []uint32{f.Code(0), f.Code(1), f.Code(2), f.Code(3), f.Code(4)}
	if !slices.Equal(f.Texts(), []string{"b", "a"}) || !slices.Equal(codes, []uint32{1, 2, 0, 1, 0}) {
		t.Errorf("texts %q, codes %v", f.Texts(), codes)
	}
}

func TestAFieldOfPlainNumbersAndBlanksSwitchesToNumbers(t *testing.T) {
	f := fieldOf("1.50", "N/A", "", "2e3")
	f.StoreNumbers()
	f.SetCell(4, "7")
	f.SetCell(5, "OOM")
	expectCells(t, f, "1.5 - - 2000 7 'OOM'")
	if f.Storage() != AsNumbers || !f.HasNumber() {
		t.Error("the field does not say that it stores numbers")
	}
}

func TestOneCellThatNeedsReadingKeepsAFieldVerbatim(t *testing.T) {
	f := fieldOf("1.50", "1,200")
	f.StoreNumbers()
	f.SetCell(2, "7")
	expectCells(t, f, "'1.50' '1,200' '7'")
	if f.Storage() == AsNumbers || f.HasNumber() {
		t.Error("the field says that it stores numbers")
	}
}

func takeTexts(f *Field, rows int) []string {
	codes, words := f.TakeText(rows)
	texts := make([]string, len(codes))
	for row, code := range codes {
		texts[row] = words[code]
	}
	return texts
}

func TestNumbersAreSpelledOutWhenAFieldIsTakenAsText(t *testing.T) {
	f := fieldOf("a")
	f.SetNumber(2, 1234567.5)
	f.SetNumber(3, 9)
	f.SetText(3, "b")
	if got := takeTexts(f, 5); !slices.Equal(got, []string{"a", "", "1234567.5", "b", ""}) {
		t.Errorf("got %q", got)
	}
	if got := takeTexts(&Field{}, 2); !slices.Equal(got, []string{"", ""}) {
		t.Errorf("an empty field gives %q", got)
	}
}

func TestALongColumnOfSerialNumbersIsSpelledOutWhole(t *testing.T) {
	f := &Field{}
	want := make([]string, 2*VerbatimRows)
	for row := range want {
		f.SetNumber(row, float64(row))
		want[row] = strconv.Itoa(row)
	}
	if !slices.Equal(takeTexts(f, len(want)), want) {
		t.Error("some rows lost their number")
	}
}
