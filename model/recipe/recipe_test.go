package recipe

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

// said reads flags, given as pairs of a name and a value.
func said(flags ...string) ([]model.Correction, error) {
	var facts []model.Fact
	for pair := range slices.Chunk(flags, 2) {
		facts = append(facts, model.Fact{Name: pair[0], Value: pair[1]})
	}
	return FromFlags(facts)
}

func mustSay(t *testing.T, flags ...string) []model.Correction {
	t.Helper()
	corrections, err := said(flags...)
	if err != nil {
		t.Fatal(err)
	}
	return corrections
}

func words(corrections []model.Correction) string {
	var texts []string
	for _, c := range corrections {
		texts = append(texts, c.String())
	}
	return strings.Join(texts, "; ")
}

func TestAsNamesAColumnInItsStandardSpelling(t *testing.T) {
	for flag, want := range map[string]Mapping{
		"lat=ttft.p95:s":       {Header: "lat", Name: "ttft.p95", Unit: unit.Second},
		"lat = e2e.median: MS": {Header: "lat", Name: "e2e.p50", Unit: unit.Millisecond},
		"n=c":                  {Header: "n", Name: "concurrency"},
		"bs=1=user_tps":        {Header: "bs=1", Name: "user_tps"},
		"q=queue.wait:us":      {Header: "q", Name: "queue.wait", Unit: unit.Microsecond},
		"x=a\x1bb":             {Header: "x", Name: `a\x1bb`},
	} {
		r := New(mustSay(t, As, flag)...)
		want.Place, want.Said = "--as", r.Corrections[0]
		if len(r.Mappings) != 1 || r.Mappings[0] != want {
			t.Errorf("%q gives %+v; want %+v", flag, r.Mappings, want)
		}
	}
}

func TestAMistakenAsSaysWhatIsWrong(t *testing.T) {
	for flag, want := range map[string]string{
		"lat":              "--as takes HEADER=COLUMN[:UNIT]",
		"=ttft":            "--as takes HEADER=COLUMN[:UNIT]",
		"lat=":             "--as takes HEADER=COLUMN[:UNIT]",
		"lat=ttft.tail":    `"tail" is no statistic`,
		"lat=ttft:jiffies": `unknown unit "jiffies"`,
		"lat=ttft:tok/s":   "ttft cannot be in tok/s",
	} {
		_, err := said(As, flag)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), flag) {
			t.Errorf("%q gives %v, want %q", flag, err, want)
		}
	}
}

func TestALabelIsSplitAtItsFirstEqualsSign(t *testing.T) {
	want := model.Correction{Flag: Label, Subject: "flags", Choice: "tp=2"}
	if got := mustSay(t, Label, "flags=tp=2"); got[0] != want {
		t.Errorf("got %+v", got)
	}
	for _, label := range []string{"host", "host=", "=h100"} {
		_, err := said(Label, label)
		if err == nil || !strings.Contains(err.Error(), "--label takes COLUMN=VALUE") {
			t.Errorf("%q gives %v", label, err)
		}
	}
}

func TestFlagsWinOverADescription(t *testing.T) {
	flags := New(mustSay(t, As, "a=flag", Label, "host=flag", Decimal, "comma", Role, "n=load", Without, "hide x")...)
	file := New(mustSay(t, As, "a=file", As, "b=file", Label, "host=file", Decimal, "point",
		Role, "m=load", Hide, "x", Hide, "y")...)
	file.Mappings[0].BlankIsUnknown = true
	got := flags.Over(file)
	const want = "as b=file; hide y; as a=flag; label host=flag; decimal comma; role n=load; without hide x"
	if words(got.Corrections) != want || got.Decimal != "comma" {
		t.Errorf("got %s, decimal %s", words(got.Corrections), got.Decimal)
	}
	if m := got.Mappings; len(m) != 2 || m[0].Name != "flag" || !m[0].BlankIsUnknown || m[1].Header != "b" {
		t.Errorf("the mappings are %+v", m)
	}
	if got := (Recipe{}).Over(file); !reflect.DeepEqual(got, file) {
		t.Errorf("with no flags, got %+v", got)
	}
}

func TestAMappingNamesAHeaderLoosely(t *testing.T) {
	for _, c := range []struct {
		typed, header string
		names         bool
	}{
		{typed: "LAT", header: "lat", names: true},
		{typed: "p95 lat", header: "P95_Lat", names: true},
		{typed: "lat", header: "Lat (ms)", names: true},
		{typed: "2", header: "col2", names: true},
		{typed: "%", header: "%", names: true},
		{typed: "%", header: "#"},
		{typed: "lat", header: "lat (cold)"},
		{typed: "lat", header: "latency"},
	} {
		if got := (Mapping{Header: c.typed}).Names("other", c.header); got != c.names {
			t.Errorf("%q names %q: %v", c.typed, c.header, got)
		}
	}
}

func TestAMappingThatNamesNothingIsAnErrorWithAHint(t *testing.T) {
	headers := []string{"users", "latency", "users"}
	if err := (Mapping{Header: "Latency"}).Check(headers); err != nil {
		t.Error(err)
	}
	for typed, want := range map[string]string{
		"latncy": `unknown column "latncy"; did you mean latency?`,
		"joules": `unknown column "joules"; the columns are latency and users`,
	} {
		err := Mapping{Header: typed, Place: "--as"}.Check(headers)
		if _, ok := errors.AsType[*model.UnknownColumnError](err); !ok || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
