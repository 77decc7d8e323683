package syntax

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
)

func TestTheSeparatorIsWhatSplitsTheLinesMostEvenly(t *testing.T) {
	for text, want := range map[string]byte{
		"a,b\n1,2\n":                       ',',
		"a,b":                              ',',
		"a|b\r1|2\r":                       '|',
		"a, in s\tb\n1,5\t2\n":             '\t',
		"a;b\n1,5;2,5\n3,5;4,5\n":          ';',
		"A title; of sorts\na,b\n1,2\n3,4": ',',
		`"a;x;""y""",b` + "\n\"1;2;3\",4":  ',',
		"sep=:\r\na,b:c\r\n1,2:3\r\n":      ':',
		"sep=\"\na,b\n1,2\n":               ',',
	} {
		if got, ok := Separator([]byte(text)); !ok || got != want {
			t.Errorf("%q gives %q (%v), want %q", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "one\ntwo\n", "Dear all,\nthe runs\nare done.\nBest\n"} {
		if got, ok := Separator([]byte(text)); ok {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestDelimitedRowsKeepTheirCellsAndTheirLines(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"quotes around separators, quotes and line breaks": {
			text: "model,c\n\"a,\"\"b\"\"\nc\",1\n\nd,2\n",
			want: []string{"model;c", "2: a,\"b\"\nc;1", "5: d;2"},
		},
		"carriage returns alone": {text: "model,c\ra,1\rb,2", want: []string{"model;c", "2: a;1", "3: b;2"}},
		"a hint for Excel":       {text: "sep=,\nmodel,c\na,1\n", want: []string{"model;c", "3: a;1"}},
		"stray quotes": {
			text: "model,c\n\"a,b\" ,1\n19\" rack,2\nc,3\n",
			want: []string{"model;c", "2: a,b;1", `3: 19" rack;2`, "4: c;3"},
		},
		"an open quote swallows no other row": {
			text: "model,c\n\n\"a,1\nb,2\n",
			want: []string{"model;c", "4: b;2", "line 3: a quote is not closed, so the row is left out"},
		},
		"cut off": {
			text: "model,c,ttft\na,1,5\nb,1",
			want: []string{
				"model;c;ttft", "2: a;1;5", "line 3: the file ends in the middle of a row, which is left out",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Delimited(nil, []byte(c.text), ',')
			must(t, err)
			expectTables(t, []*table.Table{got}, c.want...)
		})
	}
}

func TestOnlySemicolonsLeaveTheDecimalSignOpen(t *testing.T) {
	for separator, format := range map[string]string{",": "csv", ";": "csv", "\t": "tsv"} {
		got, err := Delimited(nil, []byte(strings.ReplaceAll("model c ttft\na  5\n", " ", separator)), separator[0])
		must(t, err)
		expectTables(t, []*table.Table{got}, "model;c;ttft", "2: a;;5")
		if got.Format != format || got.CommaMayBeDecimal != (separator == ";") {
			t.Errorf("%q gives %+v", separator, got)
		}
	}
}

func TestAnOverlongRowIsRefusedWithItsLine(t *testing.T) {
	_, err := Delimited(nil, []byte("a,b\n1,2\n"+strings.Repeat("x", 4<<20+1)), ',')
	expectError(t, err, "line 3: over the limit of 4 MiB a row")
}

func TestOnlyALongTableOfOneShapeIsStreamed(t *testing.T) {
	const rows = 30_000
	csv := "c,ttft\n" + strings.Repeat("16,250.5\n", rows)
	jsonl := strings.Repeat(`{"c":16,"ttft":250.5}`+"\n", rows)
	for name, c := range map[string]struct{ text, format string }{
		"CSV":                    {text: csv, format: "csv"},
		"TSV":                    {text: strings.ReplaceAll(csv, ",", "\t"), format: "tsv"},
		"JSON Lines":             {text: jsonl, format: "jsonl"},
		"a short table":          {text: "c,ttft\n1,5\n"},
		"semicolons":             {text: strings.ReplaceAll(csv, ",", ";")},
		"CSV in Markdown":        {text: "```csv\n" + csv + "```\n"},
		"a second, other header": {text: csv + "ttft,c\n5,1\n"},
		"a nested last record":   {text: jsonl + `{"runs":[{"ttft":5}]}` + "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			file, err := input.Drain(t.Context(), strings.NewReader(c.text), new(atomic.Int64))
			must(t, err)
			got, err := Stream(t.Context(), nil, file)
			must(t, err)
			if (got != nil) != (c.format != "") {
				t.Fatalf("streamed is %v", got != nil)
			}
			if got == nil {
				return
			}
			_, last := got.Fields[1].Cell(rows - 1)
			if got.Format != c.format || got.Rows != rows || last != 250.5 {
				t.Errorf("%d rows of %s, which end in %v", got.Rows, got.Format, last)
			}
		})
	}
}
