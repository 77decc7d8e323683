package data

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
)

// tree writes files, given as pairs of a path and its content, into a new folder.
func tree(t testing.TB, files ...string) string {
	t.Helper()
	root := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		write(t, filepath.Join(root, files[i]), files[i+1])
	}
	return root
}

func write(t testing.TB, path, content string) {
	t.Helper()
	must(t, tryWrite(path, content))
}

func tryWrite(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

func buildEveryView(t testing.TB, d *model.Dataset) {
	for _, kind := range append(view.Kinds, "") {
		// A view may not suit the data.
		if r, err := view.Build(t.Context(), analysis.NewStudy(d), view.Spec{Kind: kind}); err == nil {
			r.Records()
			r.Summary()
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open loads some PATHs as a command would.
func open(t testing.TB, options session.Options, paths ...string) ([]*model.Dataset, error) {
	t.Helper()
	s, err := session.Open(t.Context(), paths, options)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	snapshot, err := s.Feed().Loaded(t.Context())
	var datasets []*model.Dataset
	for _, study := range snapshot.Studies {
		datasets = append(datasets, study.Dataset)
	}
	return datasets, err
}

func tryLoad(t testing.TB, path string) ([]*model.Dataset, error) {
	t.Helper()
	return open(t, session.Options{}, path)
}

func loadAll(t testing.TB, path string) []*model.Dataset {
	t.Helper()
	datasets, err := tryLoad(t, path)
	if err != nil {
		t.Fatal(err)
	}
	return datasets
}

func loadOne(t testing.TB, path string) *model.Dataset {
	t.Helper()
	datasets := loadAll(t, path)
	if len(datasets) != 1 {
		t.Fatalf("%d datasets, want 1", len(datasets))
	}
	return datasets[0]
}

func loadText(t testing.TB, name, content string) *model.Dataset {
	t.Helper()
	return loadOne(t, filepath.Join(tree(t, name, content), name))
}

// expect checks a dataset's rows, each given as "column=value; ...". A value of - is missing, and
// max is uncapped.
func expect(t testing.TB, d *model.Dataset, rows ...string) {
	t.Helper()
	if d.Rows() != len(rows) {
		t.Fatalf("%d rows, want %d", d.Rows(), len(rows))
	}
	for row, wanted := range rows {
		for pair := range strings.SplitSeq(wanted, "; ") {
			name, want, _ := strings.Cut(pair, "=")
			c, got := d.Column(name), "-"
			if c.Has(int32(row)) {
				got = c.Text(int32(row))
			} else if c.Number(int32(row)) == model.Uncapped {
				got = "max"
			}
			number, err := strconv.ParseFloat(want, 64)
			if got != want && (err != nil || !(math.Abs(c.Number(int32(row))-number) <= 1e-9*number)) {
				t.Errorf("row %d: %s is %s, want %s (columns: %v)", row, name, got, want, model.Names(d.Columns()))
			}
		}
	}
}

func expectNote(t testing.TB, d *model.Dataset, parts ...string) {
	t.Helper()
	hasAll := func(n model.Note) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(n.Message, part) })
	}
	if !slices.ContainsFunc(d.Notes(), hasAll) {
		t.Errorf("no note has %q: %v", parts, d.Notes())
	}
}

func seriesCount(d *model.Dataset) int {
	return len(analysis.NewStudy(d).Series(model.Sequence(d.Rows())))
}

// everything gives all the text that a dataset could ever show.
func everything(d *model.Dataset) string {
	var all []string
	for _, c := range d.Columns() {
		for _, word := range c.Words {
			all = append(all, word)
		}
		all = slices.Concat(all, c.Sources(), []string{c.Name()})
	}
	for _, fact := range d.About().Facts {
		all = append(all, fact.Name, fact.Value)
	}
	for _, note := range d.Notes() {
		all = append(all, note.Message)
	}
	for row := range int32(d.Rows()) {
		if requests := d.Requests(row); requests != nil {
			all = append(all, everything(requests))
		}
	}
	return strings.Join(all, "\n")
}

// tryCorrected loads a PATH under some flags, each given as its name, a space and its value.
func tryCorrected(t testing.TB, path string, flags ...string) ([]*model.Dataset, error) {
	t.Helper()
	var facts []model.Fact
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, " ")
		facts = append(facts, model.Fact{Name: name, Value: value})
	}
	corrections, err := recipe.FromFlags(facts)
	if err != nil {
		return nil, err
	}
	return open(t, session.Options{Corrections: corrections}, path)
}

// corrected gives the first dataset of a PATH under some flags.
func corrected(t testing.TB, path string, flags ...string) *model.Dataset {
	t.Helper()
	datasets, err := tryCorrected(t, path, flags...)
	must(t, err)
	return datasets[0]
}
