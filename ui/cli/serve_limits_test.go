package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const lastLongRun = "the-last-run"

// longTable writes runs that print as more than an SSH window and a pipe hold, and gives their path.
func longTable(t *testing.T) string {
	t.Helper()
	var table strings.Builder
	table.WriteString("model,conc,output_tok_s\n")
	for i := range 20_000 {
		fmt.Fprintf(&table, "%s%d,%d,%d\n", strings.Repeat("m", 200), i/100, i%100+1, i+1)
	}
	table.WriteString(lastLongRun + ",1,1\n")
	path := filepath.Join(t.TempDir(), "long.csv")
	must(t, os.WriteFile(path, []byte(table.String()), 0o600))
	return path
}

// stalled is an ssh whose output is no longer read.
type stalled struct {
	cmd    *exec.Cmd
	output *bufio.Reader
}

func (s served) stall(t *testing.T, flags string) stalled {
	t.Helper()
	cmd := s.shell(t, s.ssh("listed", "-o ServerAliveInterval=1 "+flags)+"table -o csv")
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	output := bufio.NewReader(pipe)
	_, err = output.Peek(1)
	must(t, err)
	return stalled{cmd, output}
}

// resume gives the exit status, and whether the output was whole.
func (s stalled) resume(t *testing.T) (status int, whole bool) {
	t.Helper()
	output, err := io.ReadAll(s.output)
	must(t, err)
	_ = s.cmd.Wait()
	return s.cmd.ProcessState.ExitCode(), strings.Contains(string(output), lastLongRun)
}

func TestServeCutsOffClientsThatStopReading(t *testing.T) {
	for name, flags := range map[string]string{"idle": " --idle-timeout 3s", "removed": ""} {
		t.Run(name, func(t *testing.T) {
			s := startServer(t, longTable(t)+" --max-connections 3"+flags)
			clients := []stalled{s.stall(t, ""), s.stall(t, ""), s.stall(t, "-tt")}
			if name == "removed" {
				s.write(t, "keys", "")
			}
			for range clients {
				s.awaitLog(t, "msg=disconnected")
			}
			s.write(t, "keys", s.read(t, "listed.pub"))
			contains(t, s.run(t, 0, s.ssh("listed", "")+"list"), "long")
			for _, client := range clients {
				if status, whole := client.resume(t); status == 0 || whole {
					t.Errorf("a client resumed, with status %d; it got all its output: %v", status, whole)
				}
			}
		})
	}
}

func TestServeRestoresTheTerminalOfARemovedKey(t *testing.T) {
	s := startServer(t, "")
	u := s.terminal(t, s.ssh("listed", ""))
	u.press("", "nex-n2.5-mini")
	s.write(t, "keys", "")
	u.finish("", statusInterrupted)
	u.press("", "sweepscope: this key is no longer authorized")
}

func TestServeAnswersAKeyWhoseOtherReadersHaveStalled(t *testing.T) {
	s := startServerOf(t, "GOMAXPROCS=2 sweepscope", longTable(t))
	const answers = 8
	var clients []stalled
	for range answers {
		clients = append(clients, s.stall(t, ""))
	}
	u := s.terminal(t, s.ssh("listed", "-t")+"table -i --exclude concurrency=1")
	u.press("", "excluded")
	u.finish("q", 0)
	contains(t, s.run(t, 0, s.ssh("listed", "")+"list"), "long")
	ended := 0
	for _, client := range clients {
		if status, whole := client.resume(t); status != 0 || !whole {
			ended++
		}
	}
	if ended != 1 {
		t.Errorf("%d stalled readers were ended, to make room for one command", ended)
	}
}
