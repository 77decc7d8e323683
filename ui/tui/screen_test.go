package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/exp/golden"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// The goldens hold the layout still. Whether figures are right is tested apart from them.
func TestScreens(t *testing.T) {
	datasets := builtIn(t)
	for name, keys := range map[string]string{
		"pivot": "", "lines": "gll", "bars": "gg", "heat": "ggg", "table": "tlo", "run": "ll;enter;enter",
		"slo": "sD100;enter", "pareto": "P", "check": "d", "flash": "2", "sharing": "3", "compare": "4",
		"sharegpt": "5", "help": "?", "about": "i", "values": "f;enter", "palette": ":ttft",
		"fault": "/modle=a;enter", "columns": "5C", "files": "F", "overview": "Oll",
		"facets": "g|context;enter", "curves": "gcoutput_tps;enter", "pinned": "Ojj jj", "unswept": "2O", "views": "v",
		"effects": "Mjj", "confounded": "M;end",
	} {
		t.Run(name, func(t *testing.T) {
			var screens strings.Builder
			for _, size := range [][2]int{{40, 10}, {80, 24}, {160, 45}} {
				u := open(t, datasets, theme.Braille, size[0], size[1]).keys(keys)
				fmt.Fprintf(&screens, "-- %dx%d\n%s\n", size[0], size[1], u.sees())
			}
			fmt.Fprintf(&screens, "-- ASCII\n%s\n", open(t, datasets, theme.OnlyASCII, 80, 24).keys(keys).sees())
			golden.RequireEqual(t, screens.String())
		})
	}
}

func TestEverydayQuestionsTakeAFewKeys(t *testing.T) {
	for _, c := range []struct{ question, keys, answer string }{
		{"what qwen holds", "/qwen 120k cached;enter;sT;ctrl+u;ttft.p95<5s;enter", "olds 8 streams"},
		{"what the cache is worth", "/nex 120k c=8;enter;b", "383 tok/s against 14.6 tok/s"},
		{"what rests on doubtful runs", "3b", "Doubtful: nodus"},
		{"Dynamo or llm-d", "4", "+23.1%"},
		{"where it stops scaling", "/nex 120k cached;enter", "the knee is at 24 streams"},
		{"the fastest engine", "2/cold;enter", "Peak 148 tok/s: Strata serial"},
		{"what determinism costs", "5", "SGLang-Det"},
	} {
		t.Run(c.question, func(t *testing.T) {
			open(t, builtIn(t), theme.Braille, 80, 24).keys(c.keys).expect(t, c.answer)
		})
	}
}

func TestFilterKeepsTheLastGoodResult(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 100, 30)
	u.keys("/qwen cached ttft.p95<5s").expect(t, "10/79")
	u.keys(" modle=;enter").expect(t, "10/79", "✗")
	u.keys("esc").expect(t, "cache=cached")
	u.keys("/mod;tab;=qw;tab").expect(t, "model=qwen3.8-27b")
	u.keys("enter;/;ctrl+u;up;up").expect(t, "filter › cache=cached")
}

func TestTabsKeepTheirStateAndUndo(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 100, 30)
	opening := u.sees()
	changed := u.keys("/nex;enter;]x").sees()
	if u.keys("tab;t;shift+tab").sees() != changed || changed == opening {
		t.Errorf("the tab lost its state:\n%s", u.sees())
	}
	if got := u.keys("uuu").sees(); strings.Split(got, "\n")[1] != strings.Split(opening, "\n")[1] {
		t.Errorf("undo led to:\n%s", got)
	}
}

func TestOneKeySplitsAMixedRow(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 100, 30).keys("/qwen 120k cold;enter")
	u.change(question(t, "pivot", "where", "qwen 120k cold", "rows", "model"))
	u.expect(t, "host changes along a row", "S split")
	if screen := u.keys("S").sees(); strings.Contains(screen, "mixed") || !strings.Contains(screen, "rig") {
		t.Errorf("still mixed:\n%s", screen)
	}
}

func TestBarsAlwaysNameAModelThatDiffers(t *testing.T) {
	const long = "a host with a name that is far too long for a label"
	runs := "model,host,kv,output_tps\nsmall," + long + ",,300\nlarge,b,q8,80\nlarge,b,q4,70\n"
	bars := strings.SplitN(open(t, load(t, input.Stdin, runs), theme.Braille, 80, 24).sees(), "\n", 4)[3]
	if !strings.Contains(bars, "small") || !strings.Contains(bars, "large") {
		t.Errorf("the models are not named:\n%s", bars)
	}
}

func TestASparsePivotOpensOnAMeasuredCell(t *testing.T) {
	runs := load(t, input.Stdin, "model,conc,output_tps,ttft_ms\na,8,30,77\nb,1,10,1\nb,4,20,2\n")
	open(t, runs, theme.Braille, 80, 24).expect(t, "77 ms")
}

func TestALowScreenListsColumnsAndGivesTheirReasonsOnRequest(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 60, 10).keys("5C")
	u.expect(t, "output_tps", "tpot")
	u.keys("!").expect(t, "col6")
}

func TestAClickChoosesATab(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 100, 30)
	u.send(tea.MouseClickMsg{X: strings.Index(u.sees(), "gpu-sharing"), Button: tea.MouseLeft})
	u.expect(t, "native_mps_100")
}

func TestTheOverviewIsOneKeyFromAnyView(t *testing.T) {
	for keys := range strings.SplitSeq(" g ggg t s b P d C F enter;enter; gcoutput_tps;enter;", " ") {
		open(t, builtIn(t), theme.Braille, 80, 24).keys(keys+"O").expect(t, "overview", "TTFT p95", "per-stream")
	}
}

func TestPickersCountUnderTheFilterAndPutConstantsLast(t *testing.T) {
	const runs = "model,host,context,concurrency,output_tps\na,h,1000,1,1\na,h,2000,2,2\nb,g,3000,1,3\na,g,1000,4,3\n"
	u := open(t, load(t, input.Stdin, runs), theme.Braille, 80, 24).keys("/model=a;enter;c")
	u.expect(t, "2 of 3 values", "only a")
	if screen := u.sees(); strings.Index(screen, "only a") < strings.LastIndex(screen, "3 values") {
		t.Errorf("the constant is not last:\n%s", screen)
	}
}

func TestTheViewPickerAnswersForTheViewPointedAt(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 80, 24).keys("v;down;down;down;down;down;down;down")
	u.expect(t, "how much can it hold?", "Best holds 12 streams")
}

func TestAHistoryLeadsFromTheFirstScreenToItsChange(t *testing.T) {
	datasets := load(t, "../../testdata/examples/nightly.csv", "")
	u := open(t, datasets, theme.Braille, 80, 24)
	u.expect(t, "at 2026-03-09; see trend (H)")
	u.keys("H").expect(t, "last good 2026-03-08, first bad 2026-03-09", "┊", "enter before and after")
	u.keys("enter").expect(t, "after against before", "n=8+6")
	u.keys("esc").expect(t, "trend ·")
	var screens strings.Builder
	for _, size := range [][2]int{{40, 10}, {80, 24}, {160, 45}} {
		fmt.Fprintf(&screens, "-- %v\n%s\n", size, open(t, datasets, theme.Braille, size[0], size[1]).keys("H").sees())
	}
	fmt.Fprintf(&screens, "-- ASCII\n%s\n", open(t, datasets, theme.OnlyASCII, 80, 24).keys("H").sees())
	golden.RequireEqual(t, screens.String())
}

func TestATickIsFoundByItsName(t *testing.T) {
	u := open(t, builtIn(t), theme.Braille, 80, 24).keys("r")
	u.expect(t, "/ find", "[ ] cache")
	u.keys("/cac;enter;").expect(t, "[x] cache")
}

func TestAPickerTakesWordsInAnyOrderAndSpelling(t *testing.T) {
	const runs = "gpus,concurrency,output_tps\n2,1,100\n2,2,180\n"
	u := open(t, load(t, input.Stdin, runs), theme.Braille, 80, 24)
	u.keys("mgpu;space;output;enter;").expect(t, "Peak output per GPU 90")
}

func TestOneKeyComparesInSpiteOfWhatKeepsRunsApart(t *testing.T) {
	const runs = "quant,host,context,concurrency,output_tps\n" +
		"fp8,a,1000,1,100\nfp8,b,1000,1,100\nint4,c,1000,1,150\nint4,d,2000,1,150\n"
	u := open(t, load(t, input.Stdin, runs), theme.Braille, 80, 24).keys("bcquant;enter;")
	u.expect(t, "Nothing matches", "compare anyway, ignoring host")
	if count := strings.Count(u.sees(), "Nothing matches"); count != 1 {
		t.Errorf("the cause is given %d times", count)
	}
	u.keys("J").expect(t, "int4 against fp8", "+50.0%")
}
