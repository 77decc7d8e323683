package pathname

import (
	"slices"
	"strings"
	"testing"
)

// describe writes what a name gave, with what is left after a bar.
func describe(n Name) string {
	var parts []string
	for _, s := range n.Settings {
		parts = append(parts, s.Name+"="+s.Value)
	}
	for _, part := range [][2]string{{"model", n.Model}, {"time", n.Time}, {"hash", n.Hash}} {
		if part[1] != "" {
			parts = append(parts, part[0]+"="+part[1])
		}
	}
	return strings.TrimSpace(strings.Join(parts, " ") + " | " + Join(n.Rest))
}

func TestANameIsTakenApart(t *testing.T) {
	for name, want := range map[string]string{
		"rtx5090_x_2_tuned":              "host=rtx5090 gpus=2 | tuned",
		"8xH100SXM5":                     "host=h100 gpus=8 | SXM5",
		"pro6000-2x":                     "host=pro6000 gpus=2 |",
		"8xH100x2":                       "host=h100 gpus=16 |",
		"4Mi355x-a":                      "host=mi355x gpus=4 | a",
		"job_123090":                     "hash=123090 | job",
		"output_4182317":                 "hash=4182317 | output",
		"sess=320_20260301_090000":       "sess=320 time=20260301_090000 |",
		"nvidia-4090":                    "host=rtx4090 |",
		"2xTesla-P40":                    "host=teslap40 gpus=2 |",
		"GLM-4.6V":                       "model=GLM-4.6V |",
		"Raspberry Pi 5":                 "host=raspberrypi5 |",
		"RTX-PRO-6000":                   "host=pro6000 |",
		"b128_l2048":                     "| b128-l2048",
		"l40s_h100_h200":                 "| l40s-h100-h200",
		"zai-org_GLM-4.6_c8":             "concurrency=8 model=GLM-4.6 | zai-org",
		"gpu.2x.h100":                    "host=h100 gpus=2 | gpu",
		"sweep_2nd":                      "repeat=2 | sweep",
		"gpt-4o.ptu.maxtok-1024":         "model=gpt-4o | ptu-maxtok-1024",
		"Qwen_Qwen3.5-9B_tp2":            "tp=2 model=Qwen3.5-9B | Qwen",
		"meta-llama_Meta-Llama-3.1-8B":   "model=Meta-Llama-3.1-8B | meta-llama",
		"acme-7b-4-fast":                 "model=acme-7b | 4-fast",
		"tiny-3B-Q4_K_M-00001-of-00002":  "quant=Q4_K_M model=tiny-3B-Q4_K_M |",
		"llama-bench_sgl":                "system=sglang | llama-bench",
		"x_20260105-101500_3168fa":       "time=20260105-101500 hash=3168fa | x",
		"bench_25_07_26_17_45_x":         "time=25_07_26_17_45 | bench-x",
		"a-07.25.2026":                   "time=07.25.2026 | a",
		"a_25-07-2026_174501":            "time=25-07-2026_174501 | a",
		"a_10_20_30_1024":                "| a-10_20_30_1024",
		"a_16_32_24":                     "| a-16_32_24",
		"result_2048_1024_1500":          "| result-2048_1024_1500",
		"job_780637_131072":              "hash=780637 | job-131072",
		"fp16-fp8-x":                     "| fp16-fp8-x",
		"sd-32b-k4":                      "model=sd-32b | k4",
		"C2_c2":                          "| C2-c2",
		"m__rocm6_4_4__fa1__longctx4096": "| m-rocm6_4_4-fa1-longctx4096",
	} {
		if got := describe(Parse(name, nil)); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

func TestAModelThatFilesStateIsFoundHoweverItIsPunctuated(t *testing.T) {
	models := []string{"acme/House-Cat.v2"}
	for name, want := range map[string]string{
		"acme_house_cat_v2_eager": "model=acme/House-Cat.v2 | eager",
		"eager-HouseCatV2":        "model=acme/House-Cat.v2 | eager",
		"house-cat-v22":           "| house-cat-v22",
		"acme":                    "|",
	} {
		if got := describe(Parse(name, models)); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

func TestOnlyATimeWithAYearIsAMoment(t *testing.T) {
	for name, want := range map[string]string{
		"a_2026-01-05T10-15-00Z": "2026-01-05 10:15:00", "20260105": "2026-01-05", "0105_1200": "", "20260231": "",
	} {
		if got := Parse(name, nil).Moment(); got != want {
			t.Errorf("%s is of %q, want %q", name, got, want)
		}
	}
}

func TestSiblingsAreAlignedIntoSlots(t *testing.T) {
	for names, want := range map[string]string{
		"x_a_y x_b_y": "a,b",
		"m__rocm6_4__fa0 m__rocm7_2__fa0 m__vk__fa1 m__vk__fa0": "rocm6_4,rocm7_2,vk,vk fa0,fa0,fa1,fa0",
		"base_1 base_8 fast_path_1 fast_path_8":                 "base,base,fast-path,fast-path 1,8,1,8",
		"a_x a_y_z b_c_x b_c_y_z":                               "a,a,b-c,b-c x,y-z,x,y-z",
		"A_base B_big_pool C_base":                              "A,B,C base,big-pool,base",
		"hip-7__lt0__one hip-7__two vk__two hip-6-w__lt0__two":  "hip-7,hip-7,vk,hip-6-w lt0,,,lt0 one,two,two,two",
		"98 99_fast 100 101_fast 102":                           "98,99,100,101,102 ,fast,,fast,",
		"01 02_no_IB 03_IB 04_IB":                               "01,02-no-IB,03-IB,04-IB",
		"one two_three":                                         "one,two-three",
		"same same":                                             "",
	} {
		var tokens [][]Token
		for name := range strings.FieldsSeq(names) {
			tokens = append(tokens, Split(name))
		}
		var slots []string
		for _, slot := range Align(tokens) {
			slots = append(slots, strings.Join(slot, ","))
		}
		if got := strings.Join(slots, " "); got != want {
			t.Errorf("%s gives %q, want %q", names, got, want)
		}
	}
}

func TestATokenIsANumberWithAWordOnOneSideAtMost(t *testing.T) {
	for text, want := range map[string]Number{
		"8":      {Digits: "8", Value: 8},
		"fa1":    {Word: "fa", Digits: "1", Value: 1},
		"4conn":  {Word: "conn", Digits: "4", Value: 4},
		"ctx32k": {Word: "ctx", Digits: "32k", Value: 32000, Binary: 32768},
		"u0.85":  {Word: "u", Digits: "0.85", Value: 0.85},
		"1p3d":   {}, "w8a": {}, "eager": {}, "\x1b1": {},
	} {
		if got, _ := (Token{Text: text}).Number(); got != want {
			t.Errorf("%s is %+v, want %+v", text, got, want)
		}
	}
}

func TestCountsAndIDsAreToldFromSettings(t *testing.T) {
	for numbers, want := range map[string]bool{
		"0 1 2": true, "01 02": true, "481516 481523": true, "1 2 4": false, "32768 65536": false, "20000 50000": false,
	} {
		if CountsUp(strings.Fields(numbers)) != want {
			t.Errorf("that %s count up is %v", numbers, !want)
		}
	}
}

func TestAQuantisationIsCutFromTheEndOfAModel(t *testing.T) {
	for name, want := range map[string][]string{
		"tiny-8B-UD-Q4_K_XL": {"tiny-8B", "UD-Q4_K_XL"}, "tiny-AWQ-INT4": {"tiny", "AWQ-INT4"}, "fp8": {"fp8", ""},
	} {
		if base, quant := CutQuant(name); !slices.Equal([]string{base, quant}, want) {
			t.Errorf("%s is %s and %s", name, base, quant)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add("rtx5090_x_2_GLM-4.6_c8", "a__rocm6_4__fa1_20260105-101500", "x=1-y=2 Q4_K_M")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		var rests [][]Token
		for _, name := range []string{a, b, c} {
			rests = append(rests, Parse(name, []string{c}).Rest)
		}
		same := !slices.ContainsFunc(Align(rests), func(s Slot) bool { return s[0] != s[1] })
		// Aligning may lose where a separator stood, but no word.
		letters := func(tokens []Token) string { return strings.NewReplacer("-", "", "_", "").Replace(Join(tokens)) }
		if same && letters(rests[0]) != letters(rests[1]) {
			t.Errorf("%q and %q are alike in every slot", a, b)
		}
	})
}

func TestADigitAfterAWholeVersionIsNoPartOfTheModel(t *testing.T) {
	if n := Parse("GLM-4.6-1", nil); n.Model != "GLM-4.6" || Join(n.Rest) != "1" {
		t.Errorf("the model is %q, and %q is left", n.Model, Join(n.Rest))
	}
}
