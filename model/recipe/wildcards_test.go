package recipe

import (
	"slices"
	"testing"
)

func TestSuggestedFileSets(t *testing.T) {
	paths := []string{
		"a/raw_20260101.csv", "a/raw_20260102.csv", "a/best.csv", "a/trace.jsonl",
		"b/raw_20260103.csv", "b/best.csv", "b/deep/trace2.jsonl", "best_of_all.md",
	}
	for file, want := range map[string][]string{
		"a/raw_20260101.csv":  {"a/*", "a/raw_*.csv", "*/raw_*.csv", "*.csv"},
		"b/best.csv":          {"*/best.csv", "b/*", "*best*", "*.csv"},
		"b/deep/trace2.jsonl": {"b/*", "*/trace*.jsonl"},
	} {
		var got []string
		for _, set := range SuggestFileSets(file, paths) {
			got = append(got, set.Subject)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
