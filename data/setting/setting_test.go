package setting

import (
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
)

func describe(settings []Setting) string {
	var parts []string
	for _, s := range settings {
		parts = append(parts, s.Name+"="+s.Value)
	}
	return strings.Join(parts, " ")
}

func TestSettingsAreFoundBesideTheWordForThem(t *testing.T) {
	for text, want := range map[string]string{
		"conc128":                    "concurrency=128",
		"max_concurrency_8":          "concurrency=8",
		"2-GPUs-45%":                 "gpus=2",
		"concurrent requests 8000":   "concurrency=8000",
		"8_concurrent_users":         "concurrency=8",
		"16users":                    "concurrency=16",
		"in128_out2048":              "context=128 output_len=2048",
		"8k1k":                       "context=8192 output_len=1024",
		"tp4dp2":                     "tp=4 dp=2",
		"qps0.5":                     "rate=0.5",
		"qps0p5":                     "rate=0.5",
		"rate_0_25_c8":               "rate=0.25 concurrency=8",
		"rate_2_5":                   "rate=2",
		"rate8p4d":                   "rate=8",
		"short-rateinf":              "rate=inf",
		"llminf":                     "",
		"kv=fp8-max_concurrency=4":   "kv=fp8 concurrency=4",
		"c = 8, dtype = bf16":        "concurrency=8 dtype=bf16",
		"in=512_out=128_c4":          "in=512 out=128 concurrency=4",
		"llama3 8b":                  "",
		"run_20260105120000":         "",
		"a title with 12 words here": "",
	} {
		if found, _ := Find(text); describe(found) != want {
			t.Errorf("%q gives %q, want %q", text, describe(found), want)
		}
	}
}

func TestWhatIsNoSettingIsLeft(t *testing.T) {
	_, rest := Find("eager conc8 kv=fp8 tuned")
	if got := strings.Join(strings.Fields(rest), " "); got != "eager tuned" {
		t.Errorf("what is left is %q", got)
	}
}

func TestANumberHasBothReadingsOfK(t *testing.T) {
	if decimal, binary, ok := (Setting{Value: "8k"}).Number(); !ok || decimal != 8000 || binary != 8192 {
		t.Errorf("8k is %v or %v", decimal, binary)
	}
	if value, _, ok := (Setting{Value: "inf"}).Number(); !ok || value != model.Uncapped {
		t.Errorf("inf is %v", value)
	}
	if _, _, ok := (Setting{Value: "fast"}).Number(); ok {
		t.Error("a word is a number")
	}
}

func TestWhatIsConcurrentGoesWithItsNumber(t *testing.T) {
	for name, want := range map[string]string{
		"tuned 800 concurrent requests": "tuned",
		"8 concurrent runs":             "runs",
		"8 concurrent requests 100":     "requests 100",
	} {
		if _, rest := Find(name); strings.TrimSpace(rest) != want {
			t.Errorf("%q leaves %q, want %q", name, rest, want)
		}
	}
}
