package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model/guard"
)

// contents gives each row's line and cells, with numbers in one spelling however they are held.
func contents(t *table.Table) []string {
	lines := []string{fmt.Sprint(t.Notes())}
	for row := range t.Rows {
		line := strconv.Itoa(t.Line(row))
		for _, f := range t.Fields {
			text, number := f.Cell(row)
			if parsed, err := strconv.ParseFloat(text, 64); err == nil {
				text, number = "", parsed
			}
			line += fmt.Sprintf(" %s=%q/%v", f.Header, text, number)
		}
		lines = append(lines, line)
	}
	return lines
}

// oddities are a dialect's usual row, and rows that its fast path may have to give up on.
type oddities struct {
	header, usual string
	odd           []string
	dialect       func() dialect
}

var oddCSV = oddities{
	header: "model,conc,output_tps\n", usual: "m%d,%d,%.3f\n",
	odd: []string{
		"\"a\nb\",1,2\n", "\"a,\"\"b\"\"\n\nc\",1,2\n", "é,1,\n", "a,1,2\r\n", "\n", "a,1\n", "a,1,2,3\n",
		" a , 1 , 2 \n", "a,1,N/A\n", "a,1,-1e3\n", "a,1,\"1,145.46\"\n", "model,conc,output_tps\n", "a\"b,1,2\n",
		"a,01,12345678901234567890\n", ",,\n", "Total,,9\n", "a,1,.5\n",
	},
	dialect: func() dialect { return newDelimited(nil, ',') },
}

var oddJSON = oddities{
	usual: `{"model":"m%d","conc":%d,"output_tps":%.3f}` + "\n",
	odd: []string{
		`{"model":"a\n\"b\u00e9","conc":1,"output_tps":null}` + "\n",
		`{"conc":1,"model":"é","output_tps":-1e3}` + "\r\n",
		"\n",
		`{"model": "a", "conc": 1}` + "\n",
		`{"model":"a","conc":1,"output_tps":"OOM"}` + "\n",
		`{"model":7,"conc":1,"output_tps":NaN}` + "\n",
		`{"model":"a","conc":1,"output_tps":2,"ttft_ms":3}` + "\n",
		`{"model":"a","conc":1,"output_tps":01}` + "\n",
	},
	dialect: func() dialect { return newJSONLines(nil) },
}

// text writes a long table. Low seeds give it one kind of odd row, and higher ones a few.
func (o oddities) text(seed int, random *rand.Rand) []byte {
	text := []byte(o.header)
	for row := range 2 * table.VerbatimRows {
		text = fmt.Appendf(text, o.usual, random.IntN(9), random.IntN(300), random.ExpFloat64()*5000)
		if row > table.VerbatimRows && random.IntN(20) == 0 {
			text = append(text, o.odd[(seed+random.IntN(1+seed/20))%len(o.odd)]...)
		}
	}
	return text
}

func inChunks(t *testing.T, text []byte, d dialect, size int) (*table.Table, error) {
	t.Helper()
	file, err := input.Drain(t.Context(), bytes.NewReader(text), new(atomic.Int64))
	must(t, err)
	return stream(t.Context(), file, d, size)
}

func TestChunksAgreeWithTheGeneralReader(t *testing.T) {
	for _, o := range []oddities{oddCSV, oddJSON} {
		for seed := range 40 {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			text := o.text(seed, random)
			fast, err := inChunks(t, text, o.dialect(), 128+random.IntN(1000))
			must(t, err)
			general := o.dialect()
			must(t, general.read(text, 0))
			slow, err := general.finish()
			must(t, err)
			got, want := contents(fast), contents(slow)
			for len(got) > 1 && len(want) > 1 && got[0] == want[0] {
				got, want = got[1:], want[1:]
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, seed %d:\n got %.300s\nwant %.300s", slow.Format, seed, got[0], want[0])
			}
		}
	}
}

type panicking struct{ dialect }

func (panicking) parse([]byte, *table.Chunk) bool { panic(guard.ErrDrill) }

func TestAPanicInAChunkBecomesAnError(t *testing.T) {
	text := oddCSV.text(0, rand.New(rand.NewPCG(1, 1)))
	_, err := inChunks(t, text, panicking{oddCSV.dialect()}, 512)
	if _, ok := errors.AsType[*guard.Panic](err); !ok {
		t.Errorf("got %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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

func TestIDsComeBackAsTheyWereWritten(t *testing.T) {
	odd := []string{"0", "007", "1.0", "1.50", "-3", "+4", "1e3", "12345678901234567890", "run-9"}
	var want []string
	text := []byte("run_id,output_tps\n")
	for row := range 3 * table.VerbatimRows {
		id := strconv.Itoa(row + 1)
		if row > 2*table.VerbatimRows && row%7 == 0 {
			id = odd[row/7%len(odd)]
		}
		want = append(want, id)
		text = fmt.Appendf(text, "%s,1.5\n", id)
	}
	got, err := inChunks(t, text, newDelimited(nil, ','), 512)
	must(t, err)
	ids := got.Fields[0]
	if ids.Storage() != table.AsSerials || ids.HoldsSerials(got.Rows) {
		t.Fatalf("storage is %d, and all are serials: %v", ids.Storage(), ids.HoldsSerials(got.Rows))
	}
	codes, words := ids.TakeText(got.Rows)
	for row, id := range want {
		if words[codes[row]] != id {
			t.Fatalf("row %d has %q, want %q", row, words[codes[row]], id)
		}
	}
}
