package layout

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/doc"
)

func nestedOf(t *testing.T, json string) *Nested {
	t.Helper()
	n := &Nested{Format: "json"}
	faults, err := doc.Stream(nil, []byte(json), n.Add)
	if err != nil || len(faults) > 0 {
		t.Fatal(err, faults)
	}
	return n
}

// nestedCases are JSON documents by name, each with its tables as drawn.
type nestedCases map[string]struct {
	json string
	want []string
}

func (cases nestedCases) run(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { expectTables(t, nestedOf(t, c.json).Tables(), c.want...) })
	}
}

func TestARecordIsFlattenedIntoOneRow(t *testing.T) {
	nestedCases{
		"objects get dotted names": {
			json: `{"c": 1, "metrics": {"ttft_ms": {"p50": 5, "p99": 9}}}`,
			want: []string{"c|metrics.ttft_ms.p50|metrics.ttft_ms.p99", "1|5|9"},
		},
		"keys come and go": {
			json: `[{"c": 1, "ttft": 5}, {"ttft": null, "c": 2, "eager": true}]`,
			want: []string{"c|ttft|eager", "1|5|", "2||true"},
		},
		"a list of words is kept, and samples are not": {
			json: `{"flags": ["-a", "-b"], "ttft_mean": 5, "ttft": [4, 6]}`,
			want: []string{"flags|ttft_mean", "-a -b|5"},
		},
		"a list of numbers does not read as one number": {
			json: `{"lengths": ["128", "256"], "loads": ["1", "2", "4"], "ttft": 5}`,
			want: []string{"lengths|loads|ttft", "128, 256|1 2 4|5"},
		},
		"a long id keeps its digits": {
			json: `{"id": 9007199254740999, "ttft": 5}`,
			want: []string{"id|ttft", "9007199254740999|5"},
		},
		"a list with no known metric is still a table": {
			json: `{"rows": [{"a": 1}, {"a": 2}]}`,
			want: []string{"a", "1", "2"},
		},
	}.run(t)
}

func TestKeysAboveRecordsBecomeDimensions(t *testing.T) {
	nestedCases{
		"named by the key above them": {
			json: `{"results": {"policies": {"fcfs": {"ttft": 5}, "lpm": {"ttft": 6}}}}`,
			want: []string{"ttft|policy*", "5|fcfs", "6|lpm"},
		},
		"a wrapper is no value of the key above it": {
			json: `{"models": [{"name": "a", "runs": [{"ttft": 5}]}, {"name": "b", "runs": [{"ttft": 6}]}]}`,
			want: []string{"name|ttft", "a|5", "b|6"},
		},
		"named by a key that says by what": {
			json: `{"by_gpus": {"1": {"ttft": 5}, "2": {"ttft": 6}}}`,
			want: []string{"ttft|gpus*", "5|1", "6|2"},
		},
		"settings": {
			json: `{"ISL1024/OSL8": {"ttft": 5}, "ISL2048/OSL8": {"ttft": 6}}`,
			want: []string{"ttft|context*|output_len*", "5|1024|8", "6|2048|8"},
		},
		"states of the cache, under systems": {
			json: `{"a": {"cold": [{"ttft": 5}], "warm": [{"ttft": 1}]}, "b": {"cold": [{"ttft": 6}]}}`,
			want: []string{"ttft|system*|cache*", "5|a|cold", "1|a|warm", "6|b|cold"},
		},
		"no systems, where the records name one": {
			json: `{"a": {"engine": "x", "ttft": 5}, "b": {"engine": "x", "ttft": 6}}`,
			want: []string{"engine|ttft|key*", "x|5|a", "x|6|b"},
		},
		"nothing, where the records state the setting": {
			json: `{"c=1": {"conc": 1, "ttft": 5}, "c=8": {"conc": 8, "ttft": 6}}`,
			want: []string{"conc|ttft", "1|5", "8|6"},
		},
	}.run(t)
}

func TestRecordsInheritTheSettingsBesideThem(t *testing.T) {
	tables := nestedOf(t, `{"tp": 2, "config": {"gpu": "a100", "auth": {"user": "me"}},
		"runs": [{"ttft": 5}, {"ttft": 6, "tp": 4}]}`).Tables()
	expectTables(t, tables, "tp|gpu|ttft", "2|a100|5", "4|a100|6")
	got := tables[0]
	if !got.Field("gpu").Inherited || got.Field("ttft").Inherited {
		t.Error("the GPU is inherited, and the latency is not")
	}
}

func TestListsOfOtherShapesAreTablesOfTheirOwn(t *testing.T) {
	tables := nestedOf(t, `{"sweep": [{"c": 1, "tok_s": 10}], "single": [{"engine": "x", "ttft": 5}]}`).Tables()
	expectTables(t, tables, "c|tok_s", "1|10", "", "engine|ttft", "x|5")
	if tables[0].Title != "sweep" || tables[1].Title != "single" {
		t.Errorf("titles %q and %q", tables[0].Title, tables[1].Title)
	}
}

func TestJSONByColumnsGivesTheSameRows(t *testing.T) {
	for name, json := range map[string]string{
		"lists":             `{"model": "m", "c": [1, 8], "ttft (ms)": [5, 9]}`,
		"objects by row":    `{"model": "m", "c": {"0": 1, "1": 8}, "ttft (ms)": {"0": 5, "1": 9}}`,
		"names beside rows": `{"columns": ["model", "c", "ttft (ms)"], "data": [["m", 1, 5], ["m", 8, 9]]}`,
		"our own export": `{"columns": [{"name": "ttft", "role": "metric", "unit": "ms"}],
			"rows": [{"model": "m", "c": 1, "ttft": 5}, {"model": "m", "c": 8, "ttft": 9}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			expectTables(t, nestedOf(t, json).Tables(), "model|c|ttft (ms)", "m|1|5", "m|8|9")
		})
	}
}

func TestOnlyRecordsAtTheTopAreFlat(t *testing.T) {
	flat := nestedOf(t, `{"ttft": 5}`+"\n\n"+`{"ttft": 6}`).Flat()
	if flat == nil || flat.Rows != 2 || flat.Line(1) != 3 || flat.Format != "json" {
		t.Errorf("records on lines 1 and 3 give %+v", flat)
	}
	if nestedOf(t, `{"runs": [{"ttft": 5}]}`).Flat() != nil {
		t.Error("records under a key are flat")
	}
}

func TestJSONPastALimitIsRefused(t *testing.T) {
	for member, want := range map[string]string{`"k%d": 1,`: "2000 columns", `"k%d": [{"k%[1]d": 1}],`: "1000 tables"} {
		var members strings.Builder
		for i := range 2001 {
			fmt.Fprintf(&members, member, i)
		}
		node := doc.Parse([]byte("{" + members.String() + `"last": 0}`))
		expectError(t, new(Nested).Add(node), want)
	}
}
