package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/assemble"
	"github.com/sweepscope/sweepscope/data/source"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
	"github.com/sweepscope/sweepscope/model/recipe"
)

const table = "c,output_tok_s\n1,11\n2,21\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolder makes the current folder a new one, with pairs of a path and its content.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		write(t, files[i], files[i+1])
	}
}

// write replaces a file at once, so that a watcher never sees half of it.
func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path+".tmp", []byte(content), 0o644))
	must(t, os.Rename(path+".tmp", path))
}

func served(concurrency int) string {
	return fmt.Sprintf(`{"model_id": "m", "tokenizer_id": "m", "num_prompts": 9, "max_concurrency": %d,
		"output_throughput": %d.5}`, concurrency, 10*concurrency)
}

func open(t *testing.T, options Options, paths ...string) *Session {
	t.Helper()
	s, err := Open(t.Context(), paths, options)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

// contents gives each dataset of the first load as its name and its number of rows.
func contents(t *testing.T, feed *Feed) string {
	t.Helper()
	snapshot, err := feed.Loaded(t.Context())
	must(t, err)
	var all []string
	for _, study := range snapshot.Studies {
		all = append(all, fmt.Sprintf("%s:%d", study.Name(), study.Rows()))
	}
	return strings.Join(all, " ")
}

func expectContents(t *testing.T, feed *Feed, want string) {
	t.Helper()
	if got := contents(t, feed); got != want {
		t.Errorf("loaded %s, want %s", got, want)
	}
}

func TestANameOnTheCommandLineBeatsTheDescriptions(t *testing.T) {
	inFolder(t, "lab/a.csv", table, "lab/sweepscope.yaml", "version: 1\nname: described\n")
	expectContents(t, open(t, Options{}, "mine=lab", "lab").Feed(), "mine:2 described:2")
}

// gated is a source that does something before it is read.
type gated struct {
	source.Source
	before func()
}

func (g gated) Read(ctx context.Context) (*assemble.Input, error) {
	g.before()
	return g.Source.Read(ctx)
}

func pathSource(argument string) source.Source {
	return source.NewPath(source.Parse([]string{argument})[0], source.Options{})
}

func TestNamesDoNotDependOnWhichPathLoadsFirst(t *testing.T) {
	inFolder(t, "slow.csv", table+"4,41\n", "quick.csv", table)
	release := make(chan struct{})
	slow := gated{pathSource("x=slow.csv"), func() { <-release }}
	s := start(t.Context(), []source.Source{slow, pathSource("x=quick.csv")}, Options{})
	defer s.Close()
	early, err := s.Feed().Await(t.Context(), func(s Snapshot) bool { return len(s.Studies) == 1 })
	must(t, err)
	if early.Ready || early.Studies[0].Name() != "x-2" || early.Loading[0].Name != "x" {
		t.Errorf("while the first loads: %+v, with %v", early, Names(early.Studies))
	}
	close(release)
	expectContents(t, s.Feed(), "x:3 x-2:2")
	if s.Feed().Latest().Studies[1] != early.Studies[0] {
		t.Error("the dataset that did not change has a new study")
	}
}

func TestASourceThatPanicsIsAnErrorThatNamesIt(t *testing.T) {
	odd := gated{pathSource("odd.csv"), func() { panic(guard.ErrDrill) }}
	s := start(t.Context(), []source.Source{odd}, Options{})
	defer s.Close()
	_, err := s.Feed().Loaded(t.Context())
	if _, isPanic := errors.AsType[*guard.Panic](err); !isPanic || !strings.HasPrefix(err.Error(), "odd: ") {
		t.Errorf("got %v", err)
	}
}

func TestSingleRunsOfOneToolOpenAsOneDataset(t *testing.T) {
	inFolder(t, "t.csv", table,
		"results/c1.json", served(1), "results/c2.json", served(2), "results/c4.json", served(4))
	all := []string{"results/c1.json", "t.csv", "results/c2.json", "results/c4.json"}
	feed := open(t, Options{}, all...).Feed()
	expectContents(t, feed, "results:3 t:2")
	expectContents(t, feed.For("results"), "results:3 t:2")
	for _, name := range []string{"c2", "c2.json", "results/c2.json"} {
		study, err := Find(feed.For(name).Latest().Studies, name)
		if err != nil || study.Rows() != 1 || study.Column("output_tps").Number(0) != 20.5 {
			t.Errorf("-d %s gave %v", name, err)
		}
	}
	expectContents(t, open(t, Options{}, all[:3]...).Feed(), "c1:1 t:2 c2:1")
	expectContents(t, open(t, Options{}, "a="+all[0], all[2], all[3]).Feed(), "a:1 c2:1 c4:1")
	expectContents(t, open(t, Options{Compare: true}, all[0], all[2], all[3]).Feed(), "c1+c2+c4:3")
}

func mapping(t *testing.T, as string) []model.Correction {
	t.Helper()
	r, err := recipe.FromFlags([]model.Fact{{Name: recipe.As, Value: as}})
	must(t, err)
	return r
}

func TestAMistypedMappingIsAnErrorUnderWatchToo(t *testing.T) {
	inFolder(t, "lab/a.csv", table, "empty/notes.txt", "soon\n")
	options := Options{Watch: true, Corrections: mapping(t, "output_tok_z=total_tps")}
	_, err := open(t, options, "lab").Feed().Loaded(t.Context())
	if err == nil || !strings.Contains(err.Error(), "did you mean output_tok_s?") {
		t.Errorf("got %v", err)
	}
	feed := open(t, options, "empty").Feed()
	expectContents(t, feed, "")
	write(t, "empty/a.csv", table)
	snapshot, err := feed.Await(t.Context(), func(s Snapshot) bool { return len(s.Studies) > 0 })
	must(t, err)
	if _, ok := errors.AsType[*model.UnknownColumnError](snapshot.Err); !ok {
		t.Errorf("once there was data: %v", snapshot.Err)
	}
}

func TestARunKeepsItsIdentityAcrossReloads(t *testing.T) {
	inFolder(t, "lab/m.csv", table)
	feed := open(t, Options{Watch: true}, "lab").Feed()
	before, err := feed.Loaded(t.Context())
	must(t, err)
	id := before.Studies[0].RunID(1)
	write(t, "lab/m.csv", "c,output_tok_s\n4,41\n2,22\n1,11\n")
	write(t, "lab/h100/a.csv", table)
	now, err := feed.Await(t.Context(), func(s Snapshot) bool { return s.Studies[0].Rows() == 5 })
	must(t, err)
	row, found := now.Studies[0].RowOf(id)
	if !found || now.Studies[0].Column("output_tps").Number(row) != 22 {
		t.Errorf("the run at 2 streams is now row %d, found %t", row, found)
	}
}

func TestAWatchedFileThatBreaksKeepsItsLastData(t *testing.T) {
	inFolder(t, "a.json", served(1))
	feed := open(t, Options{Watch: true}, "a.json").Feed()
	expectContents(t, feed, "a:1")
	write(t, "a.json", `{"model_id": "m", "tok`)
	snapshot, err := feed.Await(t.Context(), func(s Snapshot) bool { return s.Trouble != "" })
	must(t, err)
	if snapshot.Err != nil || len(snapshot.Studies) != 1 || !strings.HasPrefix(snapshot.Trouble, "a.json") {
		t.Errorf("got %+v", snapshot)
	}
}

func TestTheInputsAreKnownSoThatNoExportReplacesOne(t *testing.T) {
	inFolder(t, "old/a.csv", table, "new/a.csv", table, "new/notes.txt", "hello\n")
	for _, options := range []Options{{}, {Merge: true}} {
		s := open(t, options, "old", "new")
		contents(t, s.Feed())
		for path, want := range map[string]bool{"new/a.csv": true, "new/notes.txt": false} {
			info, err := os.Stat(path)
			must(t, err)
			if s.Reads(info) != want {
				t.Errorf("with %+v, reading %s is %t", options, path, !want)
			}
		}
	}
}

func TestFindSuggestsTheNearestName(t *testing.T) {
	studies := open(t, Options{}).Feed().Latest().Studies
	if study, err := Find(studies, "Dyn"); err != nil || study.Name() != "dynamo-llmd" {
		t.Errorf("the start of a name gave %v", err)
	}
	if _, err := Find(studies, "flsh"); err == nil || !strings.Contains(err.Error(), "did you mean flash?") {
		t.Errorf("a slip gave %v", err)
	}
}
