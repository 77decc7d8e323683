package describe

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/sweepscope/sweepscope/model"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "views.yaml")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	path := fileWith(t, "# Ask on call first.\nversion: 1\n")
	var writers sync.WaitGroup
	for i := range 20 {
		writers.Go(func() {
			if err := SaveView(path, model.Question{Name: fmt.Sprint("view: ", i), Command: "pivot"}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	description, text, err := Read(path)
	if err != nil || len(description.Views) != 20 || !strings.Contains(string(text), "# Ask on call first.") {
		t.Errorf("%v in:\n%s", err, text)
	}
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	unreadable := []string{"version: 3\n", "version: 1\nviews: [", "views: {}\n", "version: 1\nveiws: {}\n", "- 1\n"}
	for _, content := range unreadable {
		path := fileWith(t, content)
		err := SaveView(path, model.Question{Name: "a", Command: "pivot"})
		after := contentOf(t, path)
		if err == nil || !strings.Contains(err.Error(), path) || after != content {
			t.Errorf("%q became %q, with %v", content, after, err)
		}
	}
}

func viewsIn(t *testing.T, path string) []model.Question {
	t.Helper()
	description, _, err := Read(path)
	must(t, err)
	return description.Views
}

func TestAnAbsentOrBlankFileDescribesNothing(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), FileName), fileWith(t, " \n")} {
		description, text, err := Read(path)
		if err != nil || text != nil || !reflect.DeepEqual(description, &Description{}) {
			t.Errorf("%s gives %+v, %q, %v", path, description, text, err)
		}
	}
}

func TestAFolderOrAHugeFileIsNoDescription(t *testing.T) {
	huge := fileWith(t, "version: 1\n")
	must(t, os.Truncate(huge, maxSize+1))
	for path, says := range map[string]string{t.TempDir(): "not a regular file", huge: "over the limit of 8 MiB"} {
		_, _, err := Read(path)
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestASavedViewReadsBackTheSame(t *testing.T) {
	q := model.Question{
		Name: "no: 1", Caption: "null", Dataset: "007", Command: "pivot",
		Paths:   []string{"a, b.csv", "results/"},
		Reading: []model.Fact{{Name: "as", Value: "lat=ttft.p95:s"}, {Name: "as", Value: "n=concurrency"}},
		Options: []model.Fact{{Name: "where", Value: `model="a #b"`}},
	}
	for _, path := range []string{
		filepath.Join(t.TempDir(), "new", "folder", "views.yaml"),
		fileWith(t, "version: 1\nviews:\n"),
		fileWith(t, "version: 1\nviews: {}\n"),
	} {
		must(t, SaveView(path, q))
		if got := viewsIn(t, path); !reflect.DeepEqual(got, []model.Question{q}) {
			t.Errorf("read back %+v from:\n%s", got, contentOf(t, path))
		}
	}
}

func TestSavingAgainReplacesAllButTheCaption(t *testing.T) {
	path := fileWith(t, `version: 1
views:
  mine: {command: pivot, rows: model, caption: Written by hand}
  other: {command: table}
`)
	must(t, SaveView(path, model.Question{Name: "mine", Command: "check"}))
	want := []model.Question{
		{Name: "mine", Command: "check", Caption: "Written by hand"},
		{Name: "other", Command: "table"},
	}
	if got := viewsIn(t, path); !reflect.DeepEqual(got, want) {
		t.Errorf("the views are %+v", got)
	}
}

func TestAViewThatWouldNotReadBackIsNotSaved(t *testing.T) {
	const content = "version: 1\n"
	path := fileWith(t, content)
	err := SaveView(path, model.Question{Name: "a", Command: "dance"})
	if err == nil || contentOf(t, path) != content {
		t.Errorf("got %v, and the file is now:\n%s", err, contentOf(t, path))
	}
}

func TestReplaceFollowsALinkAndKeepsTheMode(t *testing.T) {
	target := fileWith(t, "old")
	must(t, os.Chmod(target, 0o640))
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(target, link))
	must(t, Replace(link, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}))
	info, err := os.Stat(target)
	must(t, err)
	if contentOf(t, target) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("the target holds %q, with mode %v", contentOf(t, target), info.Mode())
	}
}

func TestAWriteThatFailsLeavesOnlyTheOldFile(t *testing.T) {
	path := fileWith(t, "old")
	err := Replace(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrShortWrite
	})
	left, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, io.ErrShortWrite) || contentOf(t, path) != "old" || len(left) != 1 {
		t.Errorf("got %v, and the folder has %v", err, left)
	}
}

func TestAViewThatTheFirstReleaseLacksRaisesTheVersion(t *testing.T) {
	for _, c := range []struct {
		q       model.Question
		version string
	}{
		{model.Question{Command: "chart"}, "version: 1"},
		{model.Question{Command: "overview"}, "version: 2"},
		{model.Question{Command: "chart", Options: []model.Fact{{Name: "facet", Value: "host"}}}, "version: 2"},
		{model.Question{Command: "pivot", Options: []model.Fact{{Name: "pin", Value: "a or b"}}}, "version: 2"},
	} {
		path := fileWith(t, "version: 1\n")
		c.q.Name = "mine"
		must(t, SaveView(path, c.q))
		if !strings.HasPrefix(contentOf(t, path), c.version) || !reflect.DeepEqual(viewsIn(t, path)[0], c.q) {
			t.Errorf("want %s:\n%s", c.version, contentOf(t, path))
		}
	}
}
