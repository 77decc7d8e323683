package layout

import (
	"strings"
	"testing"
)

func TestNamesMatchAsEqualFoldHasIt(t *testing.T) {
	// Among them are the Kelvin sign, the long s, both signs for micro and the dotless i.
	names := []string{
		"k", "K", "\u212a", "s", "\u017f", "\u00b5s", "\u03bcS", "i", "\u0131", "é", "É", "并发", "\xff", "",
	}
	for _, name := range names {
		set := newNameSet([]string{name})
		for _, text := range names {
			if got := set.hasInAnyCase(text); got != strings.EqualFold(name, text) {
				t.Errorf("%q matches %q: %t", text, name, got)
			}
		}
	}
}
