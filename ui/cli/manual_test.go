package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/metric"
)

var (
	shellBlock   = regexp.MustCompile("(?s)```sh\n(.*?)```")
	yamlBlock    = regexp.MustCompile("(?s)```yaml\n# (\\S+)\n(.*?)```")
	exampleURL   = regexp.MustCompile(`https?://\S+`)
	statedStatus = regexp.MustCompile(`# exits 1\b`)
)

// runExample runs a line of the manual. A command that serves, or needs a terminal, is stopped once it is up.
func runExample(t *testing.T, w workspace, line string) {
	t.Helper()
	line = onLoopback(t, line)
	switch words := strings.Fields(line); {
	case strings.HasPrefix(line, "sweepscope serve"):
		w.write(t, ".ssh/authorized_keys", "")
		u := w.terminal(t, line+" --listen 127.0.0.1:0")
		u.press("", "listening")
		u.finish("\x03", 0)
	case strings.HasSuffix(line, " -i") || strings.HasSuffix(line, " --watch"):
		u := w.terminal(t, line)
		u.press("", "q quit")
		u.finish("q", 0)
	case words[0] == "ssh":
		s := startServer(t, "")
		s.run(t, 0, strings.Replace(line, "ssh -p 2222 box", s.ssh("listed", "-T"), 1))
	case statedStatus.MatchString(line):
		w.run(t, statusGateFailed, line)
	default:
		need(t, words[0])
		w.run(t, 0, line)
	}
}

// onLoopback puts servers of the test's own in the place of those that an example names.
func onLoopback(t *testing.T, line string) string {
	return exampleURL.ReplaceAllStringFunc(line, func(url string) string {
		if strings.Contains(url, "prometheus") {
			return fakePrometheus(t)
		}
		return startEngine(t, exampleModel, 3).URL
	})
}

func readPages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(projectRoot, "docs/*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(projectRoot, "README.md")) {
		text, err := os.ReadFile(path)
		must(t, err)
		pages[filepath.Base(path)] = string(text)
	}
	return pages
}

// Commands that build or test the project itself are left to .ci/run, which runs each of them.
func TestCommandsInTheManualRun(t *testing.T) {
	ci, err := os.ReadFile(filepath.Join(projectRoot, ".ci/run"))
	must(t, err)
	ran := 0
	for name, text := range readPages(t) {
		w := newWorkspace(t)
		for _, description := range yamlBlock.FindAllStringSubmatch(text, -1) {
			w.write(t, description[1], description[2])
		}
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			for line := range strings.SplitSeq(strings.TrimSpace(block[1]), "\n") {
				ran++
				if strings.HasPrefix(line, "go ") || strings.HasPrefix(line, "scripts/") {
					command, _, _ := strings.Cut(line, " #")
					contains(t, string(ci), strings.TrimSpace(command))
				} else {
					t.Run(name, func(t *testing.T) { runExample(t, w, line) })
				}
			}
		}
	}
	if ran == 0 {
		t.Error("no commands were found")
	}
}

func TestExamplesInTheHelpRun(t *testing.T) {
	w, root := newWorkspace(t), (&app{}).commands()
	man := w.run(t, 0, "sweepscope man")
	for _, cmd := range append(root.Commands(), root) {
		contains(t, man, cmd.Name())
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Example) {
			t.Run(cmd.Name(), func(t *testing.T) { runExample(t, w, strings.TrimSpace(line)) })
		}
	}
}

func TestTheManualDefinesEveryColumn(t *testing.T) {
	page := readPages(t)["metrics.md"]
	for _, definition := range metric.Vocabulary {
		contains(t, page, "`"+definition.Name+"`")
	}
}

func TestShellsAcceptTheCompletions(t *testing.T) {
	need(t, "zsh", "fish")
	w := newWorkspace(t)
	w.run(t, 0, "bash -n <(sweepscope completion bash) && zsh -n <(sweepscope completion zsh)")
	offered := w.run(t, 0, `fish -c 'sweepscope completion fish | source; complete -C "sweepscope pivot -d gp"'`)
	contains(t, offered, "gpu-sharing")
}

func TestHelpListsEachFlagOnceUnderItsHeading(t *testing.T) {
	w := newWorkspace(t)
	help := w.run(t, 0, "sweepscope help slo")
	inOrder := regexp.MustCompile(`(?s)\nFlags:.*--require .*\nShared flags:.*--output .*\nCorrections.*--as `)
	if !inOrder.MatchString(help) || strings.Count(help, " --output ") != 1 {
		t.Error(help)
	}
}
