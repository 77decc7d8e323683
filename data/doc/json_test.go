package doc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/input"
)

// streamed gives each record of a text after its line number, and each fault.
func streamed(t *testing.T, text string) (records string, faults []*input.Fault) {
	t.Helper()
	var all []string
	faults, err := Stream(nil, []byte(text), func(n *Node) error {
		all = append(all, fmt.Sprintf("%d=%s", n.Line, sketch(n)))
		return nil
	})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return strings.Join(all, " "), faults
}

func TestRecordsOfSoundJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{"b": {"d": 1, "c": false}, "a": [[], {}]}`: "1={b:{d:1 c:'false'} a:[[] {}]}",
		"{\"a\": 1}\r\n\r\n{\"a\": 2}{\"a\": 3}":     "1={a:1} 3={a:2} 3={a:3}",
		"[\n {\"a\": 1},\n [2]\n]\n[{\"a\": 3}]":     "2={a:1} 3=[2] 5={a:3}",
		`{"\u00b5s": "a\"b", "\\u00b5s": 1}`:         `1={µs:'a"b' \u00b5s:1}`,
		`{"a": NaN, "b": [Infinity, -Infinity]}`:     "1={a:null b:[+Inf -Inf]}",
		`{"NaN": "\" NaN", "b": "\\", "c": NaN}`:     `1={NaN:'" NaN' b:'\' c:null}`,
		" \n":                                        "",
	} {
		records, faults := streamed(t, text)
		if records != want || len(faults) > 0 {
			t.Errorf("%q gives %s, %v; want %s", text, records, faults, want)
		}
	}
}

func TestWholeRecordsOutliveABreak(t *testing.T) {
	const cutOff = "the file ends in the middle of a record"
	for _, c := range []struct{ text, records, fault string }{
		{"{\"a\": 1}\n{\"a\": 2, \"b\"\n\n", "1={a:1}", "line 2: " + cutOff},
		{"[\n{\"a\": 1},\n {\"a\": ", "2={a:1}", "line 3: " + cutOff},
		{`{"x": 0, "runs": [{"a": 1}, {"a": 2`, "1={x:0 runs:[{a:1}]}", "line 1: " + cutOff},
		{`{"x": 0, "times": [1, 2`, "", "line 1: " + cutOff},
		{"{\"a\": 1,\n{\"a\": 2}", "2={a:2}", "line 1: this record is not finished"},
		{"{\"a\": 1}\nKilled\n{\"a\": 3}", "1={a:1} 3={a:3}", "line 2: not valid JSON: "},
		{"{\"a\": \"cut\n{\"a\": NaN}", "2={a:null}", "line 1: not valid JSON: "},
		{"{\n \"a\": 1,\n \"b\": oops\n}", "", "line 3: not valid JSON: "},
	} {
		records, faults := streamed(t, c.text)
		if records != c.records || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), c.fault) {
			t.Errorf("%q gives %s, %v; want %s, %s", c.text, records, faults, c.records, c.fault)
		}
	}
}

func ignore(*Node) error { return nil }

func TestAFileOfBrokenRecordsIsGivenUpOn(t *testing.T) {
	const broken = "{oops}\n"
	if _, faults := streamed(t, strings.Repeat(broken, maxFaults)); len(faults) != maxFaults {
		t.Errorf("%d faults, want %d", len(faults), maxFaults)
	}
	_, err := Stream(nil, []byte(strings.Repeat(broken, maxFaults+1)), ignore)
	if err == nil || !strings.HasPrefix(err.Error(), "line 1: ") {
		t.Errorf("got %v, want the first fault", err)
	}
}

func TestTheVisitorCanStopAStream(t *testing.T) {
	visits := 0
	_, err := Stream(nil, []byte("{}\n{}"), func(*Node) error {
		visits++
		return context.Canceled
	})
	if !errors.Is(err, context.Canceled) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

func isOverLimit(err error) bool {
	fault, ok := errors.AsType[*input.Fault](err)
	return ok && fault.OverLimit
}

func TestNestingIsLimited(t *testing.T) {
	for depth, refused := range map[int]bool{input.MaxDepth: false, input.MaxDepth + 1: true} {
		text := []byte(strings.Repeat(`{"a": `, depth) + "1" + strings.Repeat("}", depth))
		_, asJSON := Stream(nil, text, ignore)
		_, asYAML := YAML(nil, text)
		if isOverLimit(asJSON) != refused || isOverLimit(asYAML) != refused {
			t.Errorf("%d levels give %v as JSON and %v as YAML", depth, asJSON, asYAML)
		}
	}
}

func TestLongTextIsCutBetweenCharacters(t *testing.T) {
	long := strings.Repeat("é", maxText)
	got := Parse([]byte(`"` + long + `"`)).String()
	if got != long[:maxText-2] {
		t.Errorf("%d bytes were kept, ending in %q", len(got), got[max(0, len(got)-4):])
	}
}

func TestLooksLikeJSON(t *testing.T) {
	for text, want := range map[string]bool{
		"\n {": true, "[\n {": true, `["a",`: true, "[]": true, "[": true, "[1, 2]": true,
		"": false, "a,b": false, "12": false, "[INFO] started": false, "[12:00:01] started": false,
	} {
		if got := LooksLikeJSON([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestUnderPreamble(t *testing.T) {
	const records = "{\"a\":1}\n{\"a\":2}\n"
	for text, want := range map[string]string{
		"# one\n\n  // two\r\n" + records:     "\n\n\n" + records,
		"Warming up\n" + records:              "Warming up\n" + records,
		records:                               "",
		"Warming up\n{\"a\":1}\ndone\n":       "",
		strings.Repeat("log\n", 11) + records: "",
		"# one\na,b\n":                        "",
	} {
		if got := string(UnderPreamble(nil, []byte(text))); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func BenchmarkStream(b *testing.B) {
	const record = `{"model": "tiny", "load": {"streams": 8, "rate": %s}, "ok": true, "gaps": [0.01, 0.02, 0.03]}`
	for _, rate := range []string{"2.5", "Infinity"} {
		text := bytes.Repeat(fmt.Appendf(nil, record+"\n", rate), 20_000)
		b.Run(rate, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if faults, err := Stream(nil, text, ignore); err != nil || len(faults) > 0 {
					b.Fatal(faults, err)
				}
			}
		})
	}
}
