package doc

import (
	"reflect"
	"strings"
	"testing"
)

func TestAListInPiecesGivesWhatTheLibraryMakesOfTheWhole(t *testing.T) {
	for text, isCut := range map[string]bool{
		"- 1\n- 2\n- 3":                                        true,
		"- 1\n- a\n-\n  - 2\n":                                 true,
		"- a: 1\r\n  b: 2\r\n- a: 3\r\n":                       true,
		"m: x\nruns:\n- a: 1\n\n# remark\n- a: 2\nafter: 3\n":  true,
		"a:\n  b:\n    - 1\n    - 2\n  c:\n    - x\n    - y\n": true,
		"- 1\n- 2\n---\n- 3\n- 4\n":                            true,
		"- |+\n  kept\n\n- >\n  - folded\n  text\n- last\n":    true,
		"- a: &x 1\n  b: *x\n- a: 2\n":                         true,
		"- &x {a: 1}\n- *x\n":                                  false,
		"m: &m x\nruns:\n- *m\n- *m\n":                         false,
		"a: &list\n- 1\n- 2\nb: *list\n":                       false,
		"m: &m old\nruns:\n- &m new\n- 2\nafter: *m\n":         false,
		"note: |\n  - one\n  - two\n":                          false,
		"- \"one\n- two\"\n- three\n":                          false,
		"- 1\n- [2\n- 3\n":                                     false,
		"- 1\r- 2\n- 3\n":                                      false,
		"%TAG !e! tag:example.com,2000:\n---\n- !e!a 1\n- 2\n": false,
	} {
		// With a size of one byte, each item is a piece.
		got, isRead, err := readInPieces(nil, []byte(text), 1)
		if isRead != isCut || err != nil {
			t.Errorf("%q: read in pieces: %t, %v", text, isRead, err)
		}
		want, _ := newConverter(nil, []byte(text)).documents([]byte(text))
		if isRead && !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, want %+v", text, *got[0], *want[0])
		}
	}
}

func TestACrowdedDocumentIsFoundWithoutParsingIt(t *testing.T) {
	const most = 10
	for text, want := range map[string]int{
		strings.Repeat("- 1\n", 20):                        11,
		strings.Repeat("a: 1\n", 20):                       6,
		"a: [\n" + strings.Repeat("1,2,3,\n", 20):          4,
		strings.Repeat("---\na: 1\nb: 2\n", 20):            0,
		"a: |\n" + strings.Repeat(" so, it goes on\n", 20): 0,
	} {
		if got := crowdedLine([]byte(text), most); got != want {
			t.Errorf("%q is crowded at line %d, want %d", text, got, want)
		}
	}
}
