package lazy_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/sweepscope/sweepscope/model/lazy"
)

func TestABadPatternFailsEveryTestEvenIfNoneUsesIt(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was not compiled")
		}
	}()
	lazy.Compile("(")
}

// FuzzRegexp checks that looking for a pattern's literals first never turns a match away.
func FuzzRegexp(f *testing.F) {
	for _, pattern := range []string{
		`(?i)out of memory|\bOOM\b`, `(?i:seconds?)|K`, `(?i)µs|σ`, `a(?:b|)c`, `x{0,2}y{2}z*`, `[:=]\s*(\d+)?`,
		`[*†\x{1F300}-\x{1FAFF}]+`, `[^\x00-\x7f]`, `\x{FFFD}`, `^$`, `(?:ab)?|c`,
	} {
		for _, text := range []string{
			"", "Out Of Memory", "oom", "ſECOND", "\u212a", "K", "μS", "ς", "ac", "yy", "a=", "🔥", "†", "\xff",
		} {
			f.Add(pattern, text)
		}
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		plain, err := regexp.Compile(pattern)
		if err != nil {
			t.Skip()
		}
		got, want := lazy.Compile(pattern).FindStringSubmatchIndex(text), plain.FindStringSubmatchIndex(text)
		if !slices.Equal(got, want) {
			t.Errorf("%q in %q: got %v, want %v", pattern, text, got, want)
		}
	})
}
