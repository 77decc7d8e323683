package describe

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// said reads flags, each given as its name, a space and its value.
func said(t *testing.T, flags ...string) []model.Correction {
	t.Helper()
	var facts []model.Fact
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, " ")
		facts = append(facts, model.Fact{Name: name, Value: value})
	}
	corrections, err := recipe.FromFlags(facts)
	must(t, err)
	return corrections
}

func expectEdit(t *testing.T, before, want string, flags ...string) {
	t.Helper()
	var text []byte
	if before != "" {
		text = []byte(before)
	}
	got, err := withCorrections(text, said(t, flags...), false)
	if err != nil || string(got) != want {
		t.Errorf("%q gives %v and\n%s\nwant\n%s", flags, err, got, want)
	}
}

func TestAFileStaysAtVersion1UntilItGetsANewKey(t *testing.T) {
	expectEdit(t, "", "version: 1\ncolumns:\n  lat: ttft:s\nlabels:\n  gpus: 2\ndecimal: comma\n",
		"as lat=ttft:s", "label gpus=2", "decimal comma")
	expectEdit(t, "version: 1 # ours\n", "version: 2 # ours\nhide:\n  - seed\n", "hide seed")
	_, err := Parse([]byte("version: 1\nhide: seed\n"))
	if err == nil || !strings.Contains(err.Error(), `"version: 2"`) {
		t.Errorf("a new key under version 1 gives %v", err)
	}
}

func TestSavingKeepsEveryOtherLineAsItWas(t *testing.T) {
	const before = `# The lab's runs.

title:   Ours      # aligned
version: 2

# Columns.
columns:
  # the tail
  lat: ttft.p95:ms # checked
  conc: {name: rate, blank: unknown, inferred: perhaps}
  # more to come

caveats:
    - One seed.
# The end.
`
	want := strings.NewReplacer(
		"ttft.p95:ms", "ttft.p95:s",
		"{name: rate, blank: unknown, inferred: perhaps}", "{name: concurrency, blank: unknown}\n  n: requests",
	).Replace(before) + "price: 2.50\n"
	flags := []string{"as lat=ttft.p95:s", "as conc=concurrency", "as n=requests", "price 2.50"}
	expectEdit(t, before, want, flags...)
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	expectEdit(t, crlf(before), crlf(want), flags...)
}

func TestEachFormOfAKeyCanBeEdited(t *testing.T) {
	const v2 = "version: 2\n"
	expectEdit(t, v2+"hide: a\n", v2+"hide:\n  - a\n  - b\n", "hide b")
	expectEdit(t, v2+"hide: [a, b]\n", v2+"hide: [b]\n", "without hide a")
	expectEdit(t, v2+"hide: a\ntitle: t\n", v2+"title: t\n", "without hide a")
	expectEdit(t, v2+"hide:\n", v2+"hide:\n  - a\n", "hide a", "hide a")
	expectEdit(t, v2+"role: [a=load, b=metric]\n", v2+"role: [b=metric, c=load]\n", "role c=load")
	expectEdit(t, v2+"price: 2\n", v2+"price: 3\n", "price 3")
	expectEdit(t, v2+"price: 2\n", v2+"price:\n  - 2\n  - x=3\n", "price x=3")
	expectEdit(t, v2+"price: {x: 3}\n", v2+"price:\n  - x=3\n  - 2\n", "price 2")
	expectEdit(t, v2+"price: x=1,y=2\n", v2+"price:\n  - y=2\n", "without price x=1")
	expectEdit(t, v2+"exclude:\n  - {where: c=1, reason: cold}\n", v2, "without exclude c=1")
	expectEdit(t, "{version: 1, title: t}\n", "{version: 2, title: t, hide: [a]}\n", "hide a")
}

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	corrections := said(t,
		"as a: #b=ttft:s", "as 007=x", "label cuda=12.10", "label note=null", "role true=load", "better 1e3=lower",
		"hide - [x]", "same model:*a*,\"b c\"=0x1F", "exclude a='{b}' or c~\"^\\d\"", "reason it's: #1\nover two lines",
		"use ~/&a=skipped", "path {a}/*_{b}", "define x=-1*y", "price *=1e1")
	text, err := withCorrections(nil, corrections, false)
	must(t, err)
	description, err := Parse(text)
	must(t, err)
	got := description.Recipe("").Corrections
	if len(got) != len(corrections) {
		t.Fatalf("%d corrections came back from\n%s", len(got), text)
	}
	for i, c := range corrections {
		if got[i] != c {
			t.Errorf("%+v came back as %+v", c, got[i])
		}
	}
}

func always(string) bool { return true }

func TestAFileThatIsCorruptNewerOrChangedIsNotOverwritten(t *testing.T) {
	for _, content := range []string{"version: 3\n", "version: 1\ncolumns: [", "version: 1\ntitel: a\n"} {
		path := fileWith(t, content)
		_, err := Shelf{Shared: path}.Plan(said(t, "hide a"), nil, always)
		if err == nil || contentOf(t, path) != content {
			t.Errorf("%q gives %v", content, err)
		}
	}
	path := fileWith(t, "version: 1\n")
	change, err := Shelf{Shared: path}.Plan(said(t, "hide a"), nil, always)
	must(t, err)
	const theirs = "version: 1\ntitle: theirs\n"
	must(t, os.WriteFile(path, []byte(theirs), 0o600))
	if err := change.Write(); err == nil || !strings.Contains(err.Error(), "changed meanwhile") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); contentOf(t, path) != theirs || len(left) != 1 {
		t.Errorf("the folder has %v, and the file %q", left, contentOf(t, path))
	}
}

func TestAReadOnlyFoldersCorrectionsGoToTheConfigFolder(t *testing.T) {
	folder, config := t.TempDir(), t.TempDir()
	shelf := ShelfOf(folder, config)
	must(t, os.WriteFile(shelf.Shared, []byte("version: 2\nhide: a\n"), 0o600))
	must(t, os.Chmod(folder, 0o555))
	t.Cleanup(func() { _ = os.Chmod(folder, 0o755) })
	change, err := shelf.Plan(said(t, "without hide a", "hide b"), nil, CanWrite)
	must(t, err)
	must(t, change.Write())
	const want = "version: 2\nwithout:\n  - hide a\nhide:\n  - b\n"
	if !strings.HasPrefix(shelf.Personal, config) || contentOf(t, shelf.Personal) != want {
		t.Errorf("%s has %q", shelf.Personal, contentOf(t, shelf.Personal))
	}
	if other := ShelfOf(t.TempDir(), config); other.Personal == shelf.Personal {
		t.Error("two folders share a file")
	}
}

func TestAViewRaisesTheVersionOnlyForANewCorrection(t *testing.T) {
	path := fileWith(t, "version: 1\n")
	q := model.Question{Name: "a", Command: "pivot", Reading: []model.Fact{{Name: recipe.As, Value: "x=ttft"}}}
	must(t, SaveView(path, q))
	if !strings.HasPrefix(contentOf(t, path), "version: 1\n") {
		t.Errorf("got %s", contentOf(t, path))
	}
	q.Reading = append(q.Reading, recipe.Flags(said(t, "for /lab", "exclude c=1", "reason cold", "for ", "hide b"))...)
	must(t, SaveView(path, q))
	got := viewsIn(t, path)[0].Reading
	if !strings.HasPrefix(contentOf(t, path), "version: 2\n") || !slices.Equal(got, q.Reading) {
		t.Errorf("%v came back from %s", got, contentOf(t, path))
	}
}
