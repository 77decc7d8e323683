package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// awaitEnd waits until every process that holds the other end of a pipe has gone.
func awaitEnd(t *testing.T, pipe *os.File) {
	t.Helper()
	must(t, pipe.SetReadDeadline(time.Now().Add(patience)))
	_, err := io.Copy(io.Discard, pipe)
	must(t, err)
}

// As under ssh -t, the program is its terminal's only process, or the child of a shell without job control.
func TestSuspendingWithNoShellToReturnToSaysSo(t *testing.T) {
	for _, line := range []string{"exec sweepscope", "sweepscope; true"} {
		u := newWorkspace(t).terminal(t, line)
		u.press("", "nex-n2.5-mini")
		u.press("\x1a", "no shell to return to")
		u.press("/qwen cached ttft.p95<5s\r", "10/79")
		u.finish("q", 0)
	}
}

// Under setsid, and below a shell that ignores it, no hangup signal reaches the program.
func TestTheProgramEndsWithItsTerminal(t *testing.T) {
	for _, line := range []string{
		"exec sweepscope results.csv",
		"trap '' HUP; sweepscope results.csv",
		"trap '' HUP; sweepscope table results.csv --watch",
	} {
		alive, held, err := os.Pipe()
		must(t, err)
		cmd := newWorkspace(t).shell(t, line+"; true")
		cmd.ExtraFiles = []*os.File{held}
		window, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 100, Rows: 30})
		must(t, errors.Join(err, held.Close()))
		readUntil(t, window, "tiny-7b")
		must(t, window.Close())
		awaitEnd(t, alive)
		must(t, alive.Close())
		_ = cmd.Wait()
	}
}

func readUntil(t *testing.T, from io.Reader, wanted string) {
	t.Helper()
	var seen strings.Builder
	for !strings.Contains(seen.String(), wanted) {
		if _, err := io.CopyN(&seen, from, 1); err != nil {
			t.Fatalf("%v before %q in %q", err, wanted, &seen)
		}
	}
}

func TestAHangupThatIsIgnoredStaysIgnored(t *testing.T) {
	w := newWorkspace(t)
	cmd := w.shell(t, "exec nohup sweepscope table results.csv --watch -o csv")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	readUntil(t, stdout, "tiny-7b")
	must(t, cmd.Process.Signal(syscall.SIGHUP))
	w.write(t, "results.csv", "model,conc,output_tok_s\nlater,1,11\n")
	readUntil(t, stdout, "later")
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	must(t, cmd.Wait())
}

// stalledReader takes nothing. It stops the command that first writes to it, and holds it until the test ends.
type stalledReader struct {
	stop context.CancelFunc
	test context.Context
}

func (r stalledReader) Write([]byte) (int, error) {
	r.stop()
	<-r.test.Done()
	return 0, io.ErrClosedPipe
}

func TestACommandWhoseReaderHasStalledCanBeStopped(t *testing.T) {
	for _, command := range []string{"table", "list"} {
		ctx, stop := context.WithCancel(t.Context())
		status := make(chan int, 1)
		go func() {
			status <- Run(ctx, []string{command}, Env{Stdout: stalledReader{stop, t.Context()}, Stderr: io.Discard})
		}()
		select {
		case got := <-status:
			if got != statusInterrupted {
				t.Errorf("%s: status %d, want %d", command, got, statusInterrupted)
			}
		case <-time.After(patience):
			t.Fatalf("%s did not stop", command)
		}
	}
}
