package data

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func mustRead(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestABadRowCostsOnlyItself(t *testing.T) {
	const first, last = `{"c": 1, "output_tok_s": 10}`, `{"c": 4, "output_tok_s": 40}`
	cutOff := func(between string) string { return first + between + last + between + `{"c": 8, "output_tok_s": 8` }
	for _, c := range []struct{ name, content, warning string }{
		{name: "too many cells", content: "c,output_tok_s\n1,10\n2,2,0\n4,40\n", warning: "line 3: 3 cells"},
		{name: "an open quote", content: "c,output_tok_s\n1,10\n2,\"20\n4,40\n", warning: "line 3: a quote"},
		{name: "cut off CSV", content: "c,output_tok_s,ttft_ms\n1,10,5\n4,40,5\n8,8", warning: "line 4: the file ends"},
		{name: "a broken line", content: first + "\n{\"c\": 2, oops\n" + last, warning: "line 2"},
		{name: "a half line", content: first + "\n{\"c\": 2,\n" + last, warning: "line 2"},
		{name: "a cut off list", content: "[" + cutOff(",\n"), warning: "line 3: the file ends"},
		{name: "a cut off object", content: `{"runs": [` + cutOff(", "), warning: "the file ends"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := loadText(t, "results", c.content)
			expect(t, d, "concurrency=1; output_tps=10", "concurrency=4; output_tps=40")
			expectNote(t, d, "results: ", c.warning)
		})
	}
}

func TestABadCellCostsOnlyItself(t *testing.T) {
	d := loadText(t, "t.csv", "c,output_tok_s\n1,10\n2,fast\n4,40\n")
	expect(t, d, "output_tps=10", "concurrency=2; output_tps=-", "output_tps=40")
	expectNote(t, d, "line 3", `"fast" is not a number`)
}

// nestedAliases is twelve lines of YAML, each of which holds the one before it eight times.
func nestedAliases() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		previous := fmt.Sprintf("*a%d, ", i-1)
		text += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(previous, 8))
	}
	return text
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	// Gzip streams may follow one another, so a huge file can be made of a small one.
	millionRows, fourMiB := gzipped(strings.Repeat("1,2\n", 1<<20)), gzipped(strings.Repeat("a", 4<<20))
	for _, c := range []struct{ file, content, cause string }{
		{file: "empty.csv", content: " \n", cause: "empty"},
		{file: "binary", content: "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00", cause: "binary"},
		{file: "prose.txt", content: "Dear all, the runs are done.\nBest, the lab\n", cause: "no benchmark results"},
		{file: "broken.json", content: "{\n\"a\": tru }", cause: "line 2: not valid JSON"},
		{file: "broken.yaml", content: "a: [1\nb: 2\n", cause: "not valid YAML"},
		{file: "broken.gz", content: "\x1f\x8bnot gzip at all", cause: "decompress"},
		{file: "broken.xlsx", content: "PK\x03\x04 not a zip", cause: "workbook"},
		{file: "cut.parquet", content: "PAR1 and nothing", cause: "Parquet"},
		{file: "comma.csv", content: "c;output_tok_s\n1;1,234\n2;2,345\n", cause: "line 2: output_tok_s: the comma"},
		{file: "deep.json", content: strings.Repeat("[", 5000), cause: "levels of nesting"},
		{file: "wide.csv", content: strings.Repeat(strings.Repeat("1,", 3000)+"1\n", 3), cause: "2000 columns"},
		{file: "aliases.yaml", content: nestedAliases(), cause: "aliases expand"},
		{file: "rows.csv.gz", content: strings.Repeat(millionRows, 12), cause: "10000000 rows"},
		{file: "line.csv.gz", content: strings.Repeat(fourMiB, 40), cause: "MiB a line"},
	} {
		t.Run(c.file, func(t *testing.T) {
			_, err := tryLoad(t, filepath.Join(tree(t, c.file, c.content), c.file))
			if err == nil || !strings.Contains(err.Error(), c.file+": ") || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got %v, want %q", err, c.cause)
			}
		})
	}
}

func TestCredentialsAndPromptsAreNotKept(t *testing.T) {
	d := loadText(t, "t.jsonl", `{"c": 1, "output_tok_s": 5, "max_tokens": 9, "hf_token": "s3cret", `+
		`"config": {"apiKey": "s3cret", "headers": {"x": "s3cret"}},`+
		`"cmd": "bench --api-key s3cret -H 'Authorization: Bearer s3cret' HF_TOKEN=s3cret --port 80", `+
		`"url": "https://me:s3cret@host/v1?key=s3cret",`+
		`"prompt": "s3cret plans, at such a length that this is clearly a prompt"}`)
	expectWithheld(t, d, "s3cret")
	expect(t, d, "output_len=9")
	if !strings.Contains(everything(d), "--port 80") {
		t.Errorf("the rest of the command was lost:\n%s", everything(d))
	}
}

func TestARunWhoseRequestsAllFailedLoadsWithItsFolder(t *testing.T) {
	failed := `{"was_cancelled": false, "input_config": {"loadgen": {"concurrency": 8}},
		"error_request_count": {"unit": "requests", "avg": 40}}`
	d := loadOne(t, tree(t, "a.json", run(1, 10), "b.json", failed))
	expect(t, d, "output_tps=10", "concurrency=8; errors=40; requests=0; ttft.p99=-")
}
