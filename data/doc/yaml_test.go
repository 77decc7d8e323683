package doc

import (
	"fmt"
	"strings"
	"testing"
)

func TestYAMLGivesTheSameKindOfTree(t *testing.T) {
	for text, want := range map[string]string{
		"b: 1\na: [2, x, ~]":                      "{b:1 a:[2 'x' null]}",
		"a: '1'\nb: true\nc: .inf\nd: 0x10":       "{a:'1' b:'true' c:+Inf d:16}",
		"a: 1\n---\n- 2":                          "{a:1} [2]",
		"a: &base {x: 1}\nb: *base":               "{a:{x:1} b:{x:1}}",
		"a: &base {x: 1}\nb: {<<: *base, y: 2}\n": "{a:{x:1} b:{x:1 y:2}}",
		"# nothing":                               "",
	} {
		documents, err := YAML(nil, []byte(text))
		var sketches []string
		for _, document := range documents {
			sketches = append(sketches, sketch(document))
		}
		if err != nil || strings.Join(sketches, " ") != want {
			t.Errorf("%q gives %s, %v; want %s", text, sketches, err, want)
		}
	}
}

func TestAYAMLNumberKeepsItsLineAndSpelling(t *testing.T) {
	documents, err := YAML(nil, []byte("# a comment\nserver:\n  version: 1.10\n"))
	if err != nil {
		t.Fatal(err)
	}
	version := documents[0].At("server.version")
	if version.Line != 3 || version.String() != "1.10" || version.Number() != 1.1 {
		t.Errorf("got %+v", *version)
	}
}

func TestBrokenYAMLIsPlacedAndEarlierDocumentsAreKept(t *testing.T) {
	documents, err := YAML(nil, []byte("a: 1\n---\nb: c: d\n"))
	if len(documents) != 1 || err == nil || !strings.HasPrefix(err.Error(), "line 3: not valid YAML: mapping") {
		t.Errorf("got %d documents, and %v", len(documents), err)
	}
}

func TestAliasesCannotMultiplyWithoutEnd(t *testing.T) {
	text := []byte("a0: &a0 [1, 1]\n")
	for i := 1; i < 20; i++ {
		text = fmt.Appendf(text, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	if _, err := YAML(nil, text); !isOverLimit(err) {
		t.Errorf("a million values from %d bytes give %v", len(text), err)
	}
}

func TestAMergeGivesOnlyTheKeysThatAnObjectLacks(t *testing.T) {
	const bases = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nrun: "
	for text, want := range map[string]string{
		"{x: 8, <<: *a}":       "{x:8 y:1}",
		"{<<: *a, x: 8}":       "{y:1 x:8}",
		"{<<: [*a, *b], z: 8}": "{x:1 y:1 z:8}",
		"{<<: [*b, *a]}":       "{y:2 z:2 x:1}",
	} {
		documents, err := YAML(nil, []byte(bases+text))
		if err != nil {
			t.Fatal(err)
		}
		if got := sketch(documents[0].Get("run")); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}
