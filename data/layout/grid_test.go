package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
)

func gridOf(t *testing.T, lines ...string) *Grid {
	t.Helper()
	g := &Grid{Table: &table.Table{}}
	for i, cells := range lines {
		must(t, g.Add(rowAt(i+1, cells)))
	}
	return g
}

// expectGrid finishes a grid, and checks its table.
func expectGrid(t *testing.T, g *Grid, want ...string) *table.Table {
	t.Helper()
	finished, err := g.Finish()
	must(t, err)
	expectTables(t, []*table.Table{finished}, want...)
	return finished
}

func TestTheHeaderIsFoundAndEveryColumnNamed(t *testing.T) {
	for name, c := range map[string]struct{ lines, want []string }{
		"under a row of group titles": {
			lines: []string{"Setup|Load|Speed", "model|c|tok/s", "m|1|10"},
			want:  []string{"model|c|tok/s", "m|1|10"},
		},
		"with a row of units": {
			lines: []string{"c|ttft|output", "-|[s]|tok/s", "1|0.5|10"},
			want:  []string{"c|ttft (s)|output (tok/s)", "1|0.5|10"},
		},
		"behind a comment sign, with spaces": {
			lines: []string{"# c | tok/s ", " 1 | 10 "},
			want:  []string{"c|tok/s", "1|10"},
		},
		"with a name twice": {
			lines: []string{"c|ttft|TTFT", "1|2|3"},
			want:  []string{"c|ttft|TTFT", "1|2|3"},
		},
		"missing": {
			lines: []string{"a|1|10", "b|2|20"},
			want:  []string{"col1|col2|col3", "a|1|10", "b|2|20"},
		},
		"with a row index and an empty column": {
			lines: []string{"|c|tok/s|", "0|1|10|", "1|2|20|"},
			want:  []string{"c|tok/s", "1|10", "2|20"},
		},
		"with a nameless column that is no index": {
			lines: []string{"|c|tok/s", "0|1|10", "5|2|20"},
			want:  []string{"col1|c|tok/s", "0|1|10", "5|2|20"},
		},
		"repeated in another order, with a new column": {
			lines: []string{"c|tok/s", "1|10", "TOK/S|ttft|c", "20|5|2"},
			want:  []string{"c|tok/s|ttft", "1|10|", "2|20|5"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			expectWarnings(t, expectGrid(t, gridOf(t, c.lines...), c.want...))
		})
	}
}

func TestTitlesBecomeFactsWithoutTheirCredentials(t *testing.T) {
	g := gridOf(t, "# Tuesday||", "", "bench --api-key s3cret", "model|c|tok/s", "m|1|10", "m|2|20")
	got := expectGrid(t, g, "model|c|tok/s", "m|1|10", "m|2|20")
	want := []model.Fact{{Name: "line 1", Value: "Tuesday"}, {Name: "line 3", Value: "bench --api-key [redacted]"}}
	if !slices.Equal(got.Facts, want) || got.Line(0) != 5 {
		t.Errorf("facts %v, and the first run at line %d", got.Facts, got.Line(0))
	}
}

func TestARowThatIsNoRunIsLeftOut(t *testing.T) {
	for row, warnings := range map[string][]string{
		"||":           nil,
		"# a comment":  nil,
		"c|tok/s|note": nil,
		"then it hung": {`line 3: "then it hung" is not a row`},
		"2|2|0|b":      {"line 3: 4 cells under 3 headers, so the row is left out"},
		"Average|25|b": {`line 3: "Average" sums up`},
	} {
		t.Run(row, func(t *testing.T) {
			g := gridOf(t, "c|tok/s|note", "1|10|a", row, "4|40|c")
			expectWarnings(t, expectGrid(t, g, "c|tok/s|note", "1|10|a", "4|40|c"), warnings...)
		})
	}
}

func TestMeanHeadsAnOrdinaryRowInATableOfStatistics(t *testing.T) {
	g := gridOf(t, "stat|ttft|tpot", "p99|9|4", "mean|5|2", "Total||6")
	expectWarnings(t, expectGrid(t, g, "stat|ttft|tpot", "p99|9|4", "mean|5|2"), `line 4: "Total" sums up`)
}

func TestAShortRowIsKeptAndReported(t *testing.T) {
	g := gridOf(t, "c|tok/s|ttft", "1|10", "2|20|5")
	got := expectGrid(t, g, "c|tok/s|ttft", "1|10|", "2|20|5")
	expectWarnings(t, got, "line 2: 2 cells under 3 headers; the rest are missing")
}

func TestInASheetRowsMayBeShorterOrWiderThanTheHeader(t *testing.T) {
	g := gridOf(t, "c|tok/s|ttft", "1|10", "2|20|5|rerun")
	g.BlanksAreCut = true
	expectWarnings(t, expectGrid(t, g, "c|tok/s|ttft|col1", "1|10||", "2|20|5|rerun"))
}

func TestAnUnendedLastRowCountsOnlyIfItIsWhole(t *testing.T) {
	whole, cut := gridOf(t, "c|tok/s|ttft", "1|10|5"), gridOf(t, "c|tok/s|ttft", "1|10|5")
	must(t, whole.AddLast(rowAt(3, "2|20|6")))
	must(t, cut.AddLast(rowAt(3, "2|2")))
	expectWarnings(t, expectGrid(t, whole, "c|tok/s|ttft", "1|10|5", "2|20|6"))
	expectWarnings(t, expectGrid(t, cut, "c|tok/s|ttft", "1|10|5"), "line 3: the file ends")
}

func TestAGridOfBlanksIsNoTable(t *testing.T) {
	got, err := gridOf(t, "", " | ").Finish()
	if got != nil || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyCellsThatHoldSomethingCountTowardsTheLimitOnColumns(t *testing.T) {
	g := gridOf(t, "c|tok/s"+strings.Repeat("|", 3000))
	expectError(t, g.Add(rowAt(2, strings.Repeat("1|", 2001))), "line 2: over the limit of 2000 columns")
}

func TestALongTableStoresNumbersButKeepsVersionsAsWritten(t *testing.T) {
	lines := []string{"version|tok/s"}
	for row := range table.VerbatimRows + 2 {
		lines = append(lines, fmt.Sprintf("1.10|%d.5", row))
	}
	got := expectGrid(t, gridOf(t, lines...), lines...)
	if got.Fields[0].Storage() == table.AsNumbers || got.Fields[1].Storage() != table.AsNumbers {
		t.Error("only the speed is to be stored as numbers")
	}
}

func TestAMatrixInAGridTakesItsMetricFromTheTitleAndKeepsItsWarnings(t *testing.T) {
	g := gridOf(t, "TTFT p95 (ms)", `ctx \ conc|1|8`, "4k|10|20", "8k|3|0|40", "16k|50|60")
	g.Table.Title, g.Table.CommaMayBeDecimal = "Sheet1", true
	got := expectGrid(t, g, "ctx*|concurrency*|TTFT p95 (ms)", "4k|1|10", "4k|8|20", "16k|1|50", "16k|8|60")
	expectWarnings(t, got, "line 4: 4 cells")
	if got.Title != "Sheet1" || !got.CommaMayBeDecimal || len(got.Facts) != 1 || got.Line(3) != 5 {
		t.Errorf("something was lost in reshaping: %+v", got)
	}
}
