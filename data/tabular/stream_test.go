package tabular

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweepscope/sweepscope/data/input"
)

// contents gives each row's line and cells, with numbers in one spelling however they are held.
func contents(t *Table) []string {
	lines := []string{fmt.Sprint(t.notes())}
	for row := range t.Rows {
		line := strconv.Itoa(t.Line(row))
		for _, f := range t.Fields {
			text, number := f.cell(row)
			if parsed, err := strconv.ParseFloat(text, 64); err == nil {
				text, number = "", parsed
			}
			line += fmt.Sprintf(" %s=%q/%v", f.Header, text, number)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestChunksAgreeWithTheGeneralReader(t *testing.T) {
	for name, c := range map[string]struct {
		header, usual string
		odd           []string
		general       func(text []byte) (*Table, error)
	}{
		"csv": {"model,conc,output_tps\n", "m%d,%d,%.3f\n", []string{
			"\"a\nb\",1,2\n", "\"a,\"\"b\"\"\n\nc\",1,2\n", "é,1,\n", "a,1,2\r\n", "\n", "a,1\n", "a,1,2,3\n", " a , 1 , 2 \n", "a,1,N/A\n",
			"a,1,-1e3\n", "a,1,\"1,145.46\"\n", "model,conc,output_tps\n", "a\"b,1,2\n", "a,01,12345678901234567890\n", ",,\n", "Total,,9\n", "a,1,.5\n",
		}, func(text []byte) (*Table, error) { return Delimited(text, ',') }},
		"jsonl": {"", `{"model":"m%d","conc":%d,"output_tps":%.3f}` + "\n", []string{
			`{"model":"a\n\"b\u00e9","conc":1,"output_tps":null}` + "\n", `{"conc":1,"model":"é","output_tps":-1e3}` + "\r\n", "\n",
			`{"model": "a", "conc": 1}` + "\n", `{"model":"a","conc":1,"output_tps":"OOM"}` + "\n", `{"model":7,"conc":1,"output_tps":NaN}` + "\n",
			`{"model":"a","conc":1,"output_tps":2,"ttft_ms":3}` + "\n", `{"model":"a","conc":1,"output_tps":01}` + "\n",
		}, func(text []byte) (*Table, error) { j := &jsonLines{}; err := j.general(text, 0); return j.table(), err }},
	} {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 1))
			text := []byte(c.header)
			for row := range 2 * verbatimRows {
				if text = fmt.Appendf(text, c.usual, random.IntN(9), random.IntN(300), random.ExpFloat64()*5000); row > verbatimRows && random.IntN(20) == 0 {
					text = append(text, c.odd[(int(seed)+random.IntN(1+int(seed)/20))%len(c.odd)]...)
				}
			}
			file, _ := input.Drain(t.Context(), bytes.NewReader(text), new(atomic.Int64))
			fast, err := stream(t.Context(), file, 128+random.IntN(1000))
			slow, slowErr := c.general(text)
			if fast == nil || err != nil || slowErr != nil {
				t.Fatalf("%s, seed %d: chunks gave %v, and the general reader %v", name, seed, err, slowErr)
			}
			if got, want := contents(fast), contents(slow); !slices.Equal(got, want) {
				for len(got) > 1 && len(want) > 1 && got[0] == want[0] {
					got, want = got[1:], want[1:]
				}
				t.Errorf("%s, seed %d:\n got %.300s\nwant %.300s", name, seed, got[0], want[0])
			}
		}
	}
}

func TestShortNumberAgreesWithStrconv(t *testing.T) {
	random, number := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(`^\d+(\.\d*)?`)
	const alphabet = "01234567890123456789012345678901234567899..,,\n/:e-\xff"
	for range 200_000 {
		text := make([]byte, random.IntN(20))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		digits := string(number.Find(text))
		if len(digits) > 15 || strings.HasSuffix(digits, ".") {
			digits = ""
		}
		want, _ := strconv.ParseFloat(digits, 64)
		if got, length := shortNumber(text); got != want || length != len(digits) {
			t.Fatalf("%q gives %v in %d bytes, want %s", text, got, length, digits)
		}
	}
}
