package cli

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// served is a server on loopback, for the real OpenSSH client.
type served struct {
	workspace
	cmd  *exec.Cmd
	port string
	// log gives all that was logged, once the server has ended.
	log chan string
	// lines gives each line as it is logged, as far as it has room.
	lines chan string
}

// startServer makes the keys listed, unlisted and limited; the last has an option that is not honoured.
func startServer(t *testing.T, args string) served {
	t.Helper()
	return startServerOf(t, "sweepscope", args)
}

func startServerOf(t *testing.T, program, args string) served {
	t.Helper()
	need(t, "ssh", "ssh-keygen")
	s := served{workspace: newWorkspace(t), log: make(chan string, 1), lines: make(chan string, 4096)}
	s.run(t, 0, "for key in listed unlisted limited; do ssh-keygen -q -t ed25519 -N '' -f $key; done")
	s.write(t, "keys", s.read(t, "listed.pub")+`command="list" `+s.read(t, "limited.pub"))
	s.cmd = s.shell(t, program+" serve --listen 127.0.0.1:0 --authorized-keys keys --host-key host "+args)
	stderr, err := s.cmd.StderrPipe()
	must(t, err)
	must(t, s.cmd.Start())
	lines, log := bufio.NewScanner(stderr), ""
	for s.port == "" && lines.Scan() {
		log += lines.Text() + "\n"
		_, address, _ := strings.Cut(lines.Text(), "msg=listening address=")
		_, s.port, _ = net.SplitHostPort(address)
	}
	if s.port == "" {
		t.Fatalf("the server did not start: %s", log)
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		for lines.Scan() {
			log += lines.Text() + "\n"
			select {
			case s.lines <- lines.Text():
			default:
			}
		}
		if hasPanicked(log) {
			t.Errorf("the server panicked:\n%s", log)
		}
		s.log <- log
	})
	// The end of the test's context has stopped the server by then.
	t.Cleanup(reading.Wait)
	return s
}

// awaitLog passes over lines of the log until one has some text.
func (s served) awaitLog(t *testing.T, text string) {
	t.Helper()
	for line := ""; !strings.Contains(line, text); {
		select {
		case line = <-s.lines:
		case <-time.After(patience):
			t.Fatalf("the server has not logged %q", text)
		}
	}
}

func (s served) ssh(key, flags string) string {
	return "ssh -F /dev/null -i " + key + " -p " + s.port +
		" -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes -o LogLevel=ERROR" +
		" -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null " + flags + " 127.0.0.1 "
}

func TestServeAnswersListedKeysOnly(t *testing.T) {
	s := startServer(t, "")
	ssh := s.ssh("listed", "")
	if got := s.ask(t, ssh+`slo -w "'nex cached'" --target "'ttft.p95<5s'"`).list("safe_load"); got != "12; 8; 4" {
		t.Errorf("safe loads: %s", got)
	}
	s.run(t, statusGateFailed, ssh+`slo -d moe-vs-dense --target "'ttft.p95<5s'" --require 8`)
	for _, key := range []string{"unlisted", "limited"} {
		contains(t, s.run(t, 255, s.ssh(key, "")+"list 2>&1"), "Permission denied (publickey)")
	}
	s.write(t, "keys", s.read(t, "unlisted.pub"))
	s.run(t, 255, ssh+"list")
	s.run(t, 0, s.ssh("unlisted", "")+"list")
	if info, err := os.Stat(s.path("host")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the host key is %v, %v", info, err)
	}
}

func TestServeShowsNoFiles(t *testing.T) {
	s := startServer(t, `"$PWD/results"`)
	for _, command := range []string{
		"table results.csv", "results.csv", "table -", "sh -c id", "serve", "list --watch", "table --as a=b",
	} {
		if output := s.run(t, statusBadInput, s.ssh("listed", "")+command); output != "" {
			t.Errorf("%s printed %s", command, output)
		}
	}
	for _, command := range []string{"list", "table", "show --run 1", "check", "columns", "files"} {
		output := s.run(t, 0, s.ssh("listed", "")+command+" -o json 2>&1")
		if strings.Contains(output, string(s.workspace)) {
			t.Errorf("%s shows the server's folder: %s", command, output)
		}
	}
	contains(t, s.run(t, 255, s.ssh("listed", "-s")+"sftp 2>&1"), "subsystem request failed")
	s.run(t, 255, s.ssh("listed", "-W 127.0.0.1:"+s.port))
	s.run(t, 255, s.ssh("listed", "-o ExitOnForwardFailure=yes -R 127.0.0.1:0:127.0.0.1:"+s.port)+"list")
}

func TestServeGivesEachClientItsOwnExplorer(t *testing.T) {
	s := startServer(t, "")
	first, second := s.terminal(t, s.ssh("listed", "")), s.terminal(t, s.ssh("listed", ""))
	first.press("", "nex-n2.5-mini")
	first.press("/qwen cached ttft.p95<5s\r", "10/79")
	second.press("", "nex-n2.5-mini")
	second.screen.Resize(160, 45)
	must(t, pty.Setsize(second.pty, &pty.Winsize{Cols: 160, Rows: 45}))
	second.press("", `(?m)^.{140,}quit`)
	first.finish("q", 0)
	must(t, s.cmd.Process.Signal(syscall.SIGTERM))
	second.finish("", statusInterrupted)
	contains(t, <-s.log, "line 2: the option command cannot be honoured", "session started", "msg=stopped")
	must(t, s.cmd.Wait())
}

func TestServeFiftyClientsAtOnce(t *testing.T) {
	s := startServer(t, "--max-connections 50")
	clients := make([]*terminal, 50)
	for i := range clients {
		clients[i] = s.terminal(t, s.ssh("listed", ""))
	}
	for _, client := range clients {
		client.press("", "nex-n2.5-mini")
	}
	s.run(t, 255, s.ssh("listed", "")+"list")
	var leaving sync.WaitGroup
	for _, client := range clients {
		leaving.Go(func() { client.finish("q", 0) })
	}
	leaving.Wait()
}

func TestServeFollowsWatchedFiles(t *testing.T) {
	s := startServer(t, "results.csv --watch")
	u := s.terminal(t, s.ssh("listed", ""))
	u.press("", "500")
	s.write(t, "results.csv", s.read(t, "results.csv")+"tiny-7b,16,777,0.9\n")
	u.press("", "777")
	u.finish("q", 0)
}

// allFailed is an AIPerf export with its settings and its errors, and no metric of any request.
const allFailed = `{
 "was_cancelled": false,
 "error_request_count": {"unit": "requests", "avg": 40},
 "error_summary": [{"error_details": {"code": 503, "message": "no healthy upstream"}, "count": 40}],
 "input_config": {"endpoint": {"model_names": ["acme/tiny-7b"]}, "loadgen": {"concurrency": 32}}
}`

func TestServeOutlivesARunWhoseRequestsAllFailed(t *testing.T) {
	s := startServer(t, "results --watch")
	u := s.terminal(t, s.ssh("listed", ""))
	u.press("", "4 runs")
	s.write(t, "next.json", allFailed)
	must(t, os.Rename(s.path("next.json"), s.path("results/profile_export_aiperf.json")))
	u.press("", "5 runs")
	u.finish("q", 0)
	failed := s.ask(t, s.ssh("listed", "")+"table -w concurrency=32")
	if got := failed.list("errors", "output_tps"); got != "40 null" {
		t.Errorf("the failed run has the errors and the throughput %s", got)
	}
	must(t, s.cmd.Process.Signal(syscall.SIGTERM))
	contains(t, <-s.log, "msg=stopped")
	must(t, s.cmd.Wait())
}
