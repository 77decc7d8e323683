package model

import (
	"errors"
	"strings"
	"testing"
)

func readFrom(header, name string) *Column {
	return NewNumbers(Info{Name: name, Sources: []string{header}}, nil)
}

func TestAColumnAnswersToItsNameItsAliasesAndItsHeader(t *testing.T) {
	d := draftOf(
		readFrom("Users", "concurrency"), readFrom("context_tokens", "context"),
		readFrom("p50 wait", "ttft.p50"), readFrom("Lat (s)", "ttft.p95"),
	)
	for typed, want := range map[string]string{
		"ttft.p95":    "ttft.p95",
		"TTFT p95":    "ttft.p95",
		"Lat (s)":     "ttft.p95",
		"lat_s":       "ttft.p95",
		"ttft.median": "ttft.p50",
		"c":           "concurrency",
		"Conc":        "concurrency",
		"users":       "concurrency",
		"ctx":         "context",
	} {
		c, err := d.Find(typed)
		if err != nil || c != d.Column(want) {
			t.Errorf("%q does not find %s: %v", typed, want, err)
		}
	}
}

func TestTheCloserClaimToATypedNameWins(t *testing.T) {
	for _, c := range []struct {
		name, typed   string
		loser, winner *Column
	}{
		{name: "a name over a header", typed: "x", loser: readFrom("x", "e2e"), winner: numbers("x")},
		{name: "a header over a loose name", typed: "A b", loser: numbers("ab"), winner: readFrom("A b", "e2e")},
		{name: "a loose name over an alias", typed: "c", loser: numbers("concurrency"), winner: numbers("C")},
		{name: "an alias over a loose header", typed: "c", loser: readFrom("C", "e2e"), winner: numbers("concurrency")},
	} {
		found, err := draftOf(c.loser, c.winner).Find(c.typed)
		if err != nil || found != c.winner {
			t.Errorf("%s: %q does not find %s: %v", c.name, c.typed, c.winner.Name(), err)
		}
	}
}

func TestAnUnknownColumnComesWithAHint(t *testing.T) {
	d := draftOf(numbers("concurrency"), numbers("%"), numbers("itl.p50"), numbers("itl.p99"))
	for typed, want := range map[string]string{
		"itl.p95":    "lab has itl.p50 and itl.p99",
		"tpot.p99":   "lab has no tpot, only itl.p99, which is a different measure",
		"tpot":       "lab has no tpot, only itl.p50 and itl.p99,",
		"concurency": "did you mean concurrency?",
		"watts":      "lab has concurrency, %, itl.p50 and itl.p99",
		"#####":      "lab has concurrency",
	} {
		_, err := d.Find(typed)
		unknown, ok := errors.AsType[*UnknownColumnError](err)
		if !ok || !strings.HasPrefix(unknown.Hint, want) || !strings.Contains(err.Error(), `"`+typed+`"`) {
			t.Errorf("%q gave %v, want the hint %q", typed, err, want)
		}
	}
}

func TestFindAllDropsRepeatsAndFailsOnAnyUnknownName(t *testing.T) {
	d := draftOf(numbers("concurrency"), numbers("rps")).Freeze()
	columns, err := d.FindAll([]string{"rps", "c", "concurrency"})
	if err != nil {
		t.Fatal(err)
	}
	expectList(t, "columns", Names(columns), "rps", "concurrency")
	if _, err := d.FindAll([]string{"rps", "watts"}); err == nil {
		t.Error("watts was found")
	}
}

func TestAPhraseIsClearWithoutItsHeader(t *testing.T) {
	for want, c := range map[string]*Column{
		"1 stream":        numbers("concurrency", 1),
		"8 streams":       numbers("concurrency", 8),
		"max concurrency": numbers("concurrency", Uncapped),
		"no concurrency":  numbers("concurrency", missing),
		"2.5 req/s":       numbers("rate", 2.5),
		"120k context":    numbers("context", 120_000),
		"256 out":         numbers("output_len", 256),
		"4 GPU":           numbers("gpus", 4),
		"tp=2":            numbers("tp", 2),
		"eager=On":        texts("eager", "On"),
		"build=580":       texts("build", "580"),
		"vllm":            texts("system", "vllm"),
	} {
		if got := c.Phrase(0); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPhrasesLeaveOutWhatARowDoesNotState(t *testing.T) {
	columns := []*Column{texts("system", "vllm"), numbers("tp", missing), numbers("rate", Uncapped)}
	if got := Phrases(columns, 0, ", "); got != "vllm, max rate" {
		t.Errorf("got %q", got)
	}
}

func TestAHintNamesADatasetThatHasNoNameYet(t *testing.T) {
	d := &Draft{Columns: []*Column{numbers("concurrency", 1)}}
	if _, err := d.Find("nosuch"); err == nil || !strings.HasSuffix(err.Error(), "; the data has concurrency") {
		t.Errorf("got %v", err)
	}
}
