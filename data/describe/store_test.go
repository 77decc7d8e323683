package describe

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sweepscope/sweepscope/model"
)

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "views.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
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
	if description, text, err := Read(path); err != nil || len(description.Views) != 20 || !strings.Contains(string(text), "# Ask on call first.") {
		t.Errorf("%v in:\n%s", err, text)
	}
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for _, content := range []string{"version: 2\n", "version: 1\nviews: [", "views: {}\n", "version: 1\nveiws: {}\n", "- 1\n"} {
		path := fileWith(t, content)
		err := SaveView(path, model.Question{Name: "a", Command: "pivot"})
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(after) != content {
			t.Errorf("%q became %q, with %v", content, after, err)
		}
	}
}
