package serve

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"

	"github.com/sweepscope/sweepscope/model/guard"
)

func TestOneClientsTroubleLeavesTheOthersAlone(t *testing.T) {
	f := start(t)
	waiting, stalled := f.session(), f.session()
	begin(t, waiting, "wait")
	begin(t, stalled, "flood")
	expectStatus(t, f.session().Run("panic"), statusBroken)
	expectOutput(t, f.session(), "describe", "[] [] 0x0")
	f.stop()
	expectStatus(t, waiting.Wait(), statusStopped)
}

func TestAPanicInAnyGoroutineEndsOnlyItsSessionAndIsLogged(t *testing.T) {
	for command, status := range map[string]int{
		"panic": statusBroken, "panic-in-background": statusStopped, "panic-on-resize": statusStopped,
	} {
		t.Run(command, func(t *testing.T) {
			f := start(t)
			session := f.terminal(80, 24)
			if command == "panic-on-resize" {
				begin(t, session, command)
				must(t, session.WindowChange(30, 100))
			} else {
				must(t, session.Start(command))
			}
			expectStatus(t, session.Wait(), status)
			if !f.log.has(guard.ErrDrill.Error()) || len(f.sessions.all()) != 0 {
				t.Errorf("the panic was not logged, or %d sessions are still counted", len(f.sessions.all()))
			}
			expectOutput(t, f.session(), "describe", "[] [] 0x0")
		})
	}
}

func TestServeReturnsOnceItsClientsHaveLeft(t *testing.T) {
	f := start(t)
	client := f.connect()
	session := f.sessionOn(client)
	begin(t, session, "wait")
	f.stop()
	expectStatus(t, session.Wait(), statusStopped)
	must(t, client.Close())
	must(t, <-f.stopped)
}

func TestACommandIsSplitButNotExpanded(t *testing.T) {
	f := start(t)
	expectOutput(t, f.session(), `sweepscope describe -w 'a b' $HOME *`, `["-w" "a b" "$HOME" "*"] [] 0x0`)
	expectRefusal(t, f.session(), "describe 'a", "cannot be split")
	expectRefusal(t, f.session(), "describe "+strings.Repeat("a", maxCommand), "too long")
}

func TestACommandReadsTheClientsInput(t *testing.T) {
	session := start(t).session()
	session.Stdin = strings.NewReader("keys")
	expectOutput(t, session, "echo", "keys")
}

func TestOnlyVariablesAboutTheDisplayArePassed(t *testing.T) {
	session := start(t).terminal(100, 30)
	for _, name := range []string{"HOME", "NO_COLOR", "LANGUAGE"} {
		must(t, session.Setenv(name, "1"))
	}
	expectOutput(t, session, "describe", "[] [NO_COLOR=1 TERM=xterm SSH_TTY=client] 100x30")
}

func TestAWindowIsLimited(t *testing.T) {
	expectOutput(t, start(t).terminal(60_000, 60_000), "describe", "[] [TERM=xterm SSH_TTY=client] 500x200")
	if got := fitted(ssh.Window{Width: -1}); got != (tea.WindowSizeMsg{Width: 80, Height: 24}) {
		t.Errorf("a window of no size is %v", got)
	}
}

func TestAProgramIsToldOfANewWindow(t *testing.T) {
	session := start(t).terminal(80, 24)
	lines := bufio.NewScanner(begin(t, session, "draw"))
	must(t, session.WindowChange(45, 160))
	for lines.Scan() {
		if lines.Text() == "{160 45}" {
			return
		}
	}
	t.Error("the session ended without the new size")
}

func TestAWindowMayChangeBeforeTheCommandStarts(t *testing.T) {
	session := start(t).terminal(80, 24)
	for width := range 40 {
		must(t, session.WindowChange(45, 121+width))
	}
	for lines := bufio.NewScanner(begin(t, session, "draw")); lines.Scan(); {
		if lines.Text() == "{160 45}" {
			return
		}
	}
	t.Error("the session ended without the last size")
}

func TestDialNamesThePortThatWasReached(t *testing.T) {
	f := start(t)
	_, port, err := net.SplitHostPort(f.Address())
	must(t, err)
	expectOutput(t, f.session(), "dial", fmt.Sprintf("[ssh -p %s 127.0.0.1] [ssh -t -p %[1]s 127.0.0.1]", port))
}

func TestConnectionsAndTheirSessionsAreLimited(t *testing.T) {
	f := start(t, func(s *Server) { s.MaxConnections = 1 })
	client := f.connect()
	expectOutput(t, f.sessionOn(client), "describe", "[] [] 0x0")
	begin(t, f.sessionOn(client), "wait")
	expectRefusal(t, f.sessionOn(client), "describe", "the server is full")
	if _, err := f.dial(f.key); !isFull(err) || !f.log.has("too many connections") {
		t.Errorf("a second connection gives %v", err)
	}
}

func isFull(err error) bool { return err != nil && strings.Contains(err.Error(), errFull.Error()) }
