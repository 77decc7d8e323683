package describe

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// FuzzDescription holds that a correction which is stored in a sound description is there when it is read.
func FuzzDescription(f *testing.F) {
	stored, _ := filepath.Glob("../../testdata/stored/*.yaml")
	for i, path := range stored {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text, uint8(i), "lat=ttft.p95:s")
	}
	for i, value := range []string{"a=b", "c=1", "point", "a=load", "a=lower", "a", "a:b=c"} {
		f.Add([]byte("version: 2 # ours\nhide: &h [x]\nsettled: *h\nrole: {a: metric}\nprice: 2\n"), uint8(i), value)
	}
	f.Fuzz(func(t *testing.T, text []byte, which uint8, value string) {
		if _, err := Parse(text); err != nil {
			return
		}
		kind := recipe.Kinds[int(which)%len(recipe.Kinds)]
		corrections, err := kind.Parse(value)
		if err != nil || kind.Flag == recipe.Without {
			return
		}
		edited, err := withCorrections(text, corrections, false)
		if err != nil {
			return
		}
		after, err := Parse(edited)
		if err != nil {
			t.Fatalf("%v in:\n%s", err, edited)
		}
		last := corrections[len(corrections)-1]
		isKept := func(c model.Correction) bool {
			return c.Says(last) || c.Flag == recipe.As && c.Subject == last.Subject && recipe.FilterOf(last) == ""
		}
		if !slices.ContainsFunc(after.Recipe("").Corrections, isKept) {
			t.Errorf("%q is not in:\n%s", last, edited)
		}
	})
}
