package recipe

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

func TestAPatternTakesAsLittleAsItCanFromTheEndOfAPath(t *testing.T) {
	for _, c := range []struct{ pattern, path, want string }{
		{"{host}_x_{gpus}_*", "a/b/rtx_5090_x_2_m_x_3_z.txt", "rtx_5090 2"},
		{"{a}_{b}", "x_y_z.json.gz", "x y_z"},
		{"{a}_{b}.json", "x_y.json", "x y"},
		{"{model}", "GLM-4.6", "GLM-4.6"},
		{"{model}/c{c}", "top/GLM-4.6/C8.log", "GLM-4.6 8"},
		{"{host}/", "top/h100/a.json", "h100"},
		{"{host}/*/*", "h100/a.json", ""},
		{"{a}*c", "x/y/c", ""},
		{"c{c}", "abc8.json", ""},
		{"c{c}", "cold.json", ""},
		{"r{rate}_{ctx}", "rinf_8k.json", "inf 8k"},
		{"tp{tp}?c{c}", "tp2-c8.json", "2 8"},
		{"tp{tp}?c{c}", "tp2_c8.json", "2 8"},
		{"({a})+", "(x)+.csv", "x"},
	} {
		pattern, err := ParsePattern(c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if m, _ := pattern.Match(c.path); strings.Join(m.Values, " ") != c.want {
			t.Errorf("%s takes %q from %s, want %q", c.pattern, m.Values, c.path, c.want)
		}
	}
}

func TestTheFoldersOwnNameCountsOnlyIfNothingMatchesWithoutIt(t *testing.T) {
	pattern, _ := ParsePattern("{host}/*")
	if got := pattern.MatchAll("lab", []string{"h100/a.json", "b.json"}); got[0].Values[0] != "h100" || got[1] != nil {
		t.Errorf("got %v and %v", got[0], got[1])
	}
	if got := pattern.MatchAll("top/b200", []string{"b.json"}); got[0].Values[0] != "b200" {
		t.Errorf("got %v", got[0])
	}
}

func TestAMistakenPatternSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"*.json": "names no column", "{a}}": "no partner", "{}": "between the braces", "{c}_{conc}": "named twice",
		"{output_tps}": "cannot be taken from a path",
	} {
		if _, err := ParsePattern(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestTheSuggestedPatternPutsEachSettingInItsOwnPlace(t *testing.T) {
	var paths, hosts []string
	var widths, loads []float64
	for i := range 8 {
		host, width, load := []string{"h100", "b200"}[i/4], 1+i/2%2, 1+i%2
		paths = append(paths, fmt.Sprintf("%s/run_1_tp%d_c%d_%c.json", host, width, load, 'p'+i))
		hosts, widths, loads = append(hosts, host), append(widths, float64(width)), append(loads, float64(load))
	}
	d := model.Draft{Rows: len(paths), Columns: []*model.Column{
		model.NewText(model.Describe(metric.Host, ""), hosts),
		model.NewNumbers(model.Describe(metric.Concurrency, ""), loads),
		model.NewNumbers(model.Describe("tp", metric.Dimension), widths),
		model.NewText(model.Describe(metric.Source, ""), paths),
	}}
	if got, want := SuggestPattern(d.Freeze()), "{host}/run_1_tp{tp}_c{concurrency}_*"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFlagsComeBackTheSame(t *testing.T) {
	flags := []string{Price, "2", For, "old", Exclude, "c=1", Reason, "cold", Same, "a:b=c=d", For, "", Hide, "x"}
	var got []string
	for _, flag := range Flags(mustSay(t, flags...)) {
		got = append(got, flag.Name, flag.Value)
	}
	if strings.Join(got, "|") != strings.Join(flags, "|") {
		t.Errorf("got %q", got)
	}
}

func TestARevisionWithdrawsWhatIsStoredAndReplacesWhatIsNot(t *testing.T) {
	stored := model.Correction{Flag: Hide, Subject: "x", Place: "a file"}
	own := Revision{Add: mustSay(t, Role, "a=metric"),
		Remove: []model.Correction{stored}}.Apply(mustSay(t, Role, "a=load"))
	if got := words(own); got != "without hide x; role a=metric" {
		t.Errorf("got %s", got)
	}
	if got := words(Revision{Add: []model.Correction{stored}}.Apply(own)); got != "role a=metric" {
		t.Errorf("once it is wanted again, got %s", got)
	}
}
