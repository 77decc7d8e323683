package analysis

import (
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
)

func TestTwinsDifferOnlyByCaseSeparatorsOwnerOrFolder(t *testing.T) {
	c := model.NewText(model.Info{Name: "model"}, []string{
		"/workspace/qwen3-32b/", "Qwen/Qwen3-32B", "/hub/models--Qwen--qwen3_32b/snapshots/9f3a", "./qwen3-32b.gguf",
		"Qwen/Qwen3-32B-FP8", "Qwen/Qwen3-3.2B", "Qwen/Qwen3-3-2B", "a/llama", "b/llama", "",
	})
	var got []string
	for _, runs := range Twins(c) {
		owners := "one owner"
		if !(Twinned{c, runs}).HaveOneOwner() {
			owners = "several"
		}
		got = append(got, BestSpelling(c, runs)+" in "+model.Plural(len(runs), "spelling")+", "+owners)
	}
	if want := "Qwen3-32B in 4 spellings, one owner; llama in 2 spellings, several"; strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}
