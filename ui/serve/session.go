package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"github.com/anmitsu/go-shlex"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
)

const (
	maxCommand = 16 << 10

	statusRefused = 2
	statusBroken  = 255
)

var errFull = errors.New("the server is full")

// passedVariables are all that a client's environment can affect: colours and glyphs.
var passedVariables = []string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR", "SWEEPSCOPE_GLYPHS"}

// session is one command of one client, while it runs.
type session struct {
	ssh.Session
	server *Server
	log    *slog.Logger
	// ctx is the command's, and seat.end cancels it. cutOff is closed a grace later.
	ctx            context.Context
	cutOff         chan struct{}
	seat           *seat
	connection     *connection
	share          *share
	answer         answer
	terminal       *terminal
	stdout, stderr output
	// interactive is set for an explorer.
	interactive atomic.Bool
}

// handle runs one session. Whatever happens in it, including a panic, ends that session only.
func (s *Server) handle(opened ssh.Session) {
	current := s.newSession(opened)
	status := statusBroken
	current.guarded(func() { status = current.run() })
	current.seat.end(nil)
	if why := dismissalOf(current.ctx); why != "" && status != statusRefused {
		current.log.Info("session ended", "status", status, "why", why)
		current.tell(why)
	} else {
		current.log.Info("session ended", "status", status)
	}
	_ = opened.Exit(status)
}

func (s *Server) newSession(opened ssh.Session) *session {
	ch := opened.Context().(*channel)
	key := gossh.FingerprintSHA256(opened.PublicKey())
	current := &session{
		Session: opened, server: s, connection: connectionOf(ch), share: s.shareOf(key), terminal: ch.terminal,
		log: s.Log.With("from", opened.RemoteAddr().String(), "user", model.Excerpt(opened.User()), "key", key),
		ctx: ch.ctx, cutOff: make(chan struct{}), seat: newSeat(key, ch.end),
	}
	current.stdout, current.stderr = newOutput(current, opened), newOutput(current, opened.Stderr())
	context.AfterFunc(ch.ctx, func() { time.AfterFunc(s.grace, func() { close(current.cutOff) }) })
	return current
}

// touch records that the client is there.
func (s *session) touch() {
	s.seat.touch()
	s.connection.seat.touch()
}

// guarded runs some work, and ends the session if it panics.
func (s *session) guarded(work func()) {
	err := guard.Do(func() error {
		work()
		return nil
	})
	if err != nil {
		s.log.Error("panic", "cause", err.Error())
		s.seat.end(nil)
	}
}

// background is how a session starts every goroutine.
func (s *session) background(work func()) { go s.guarded(work) }

// run gives the session's exit status.
func (s *session) run() int {
	client, err := s.newClient()
	if err != nil {
		return s.refuse(err)
	}
	if !s.server.sessions.take(s.seat, s.server.MaxConnections, fairLead) {
		return s.refuse(errFull)
	}
	defer s.server.sessions.leave(s.seat)
	defer client.EndAnswer()
	s.touch()
	s.log.Info("session started", "command", model.Excerpt(s.RawCommand()))
	return s.server.Run(s.ctx, client)
}

func (s *session) refuse(why error) int {
	s.log.Warn("session refused", "why", why.Error())
	s.seat.end(nil)
	s.tell(why)
	return statusRefused
}

// tell gives the client a last word, if it takes it within the grace.
func (s *session) tell(why error) { _ = s.stderr.send(fmt.Appendln(nil, "sweepscope:", why)) }

func (s *session) newClient() (*Client, error) {
	switch grant, authorized := s.server.grantFor(s.PublicKey()); {
	case !authorized:
		return nil, errUnlisted
	case s.terminal != nil && !grant.terminal:
		return nil, errors.New("this key may not have a terminal; connect with ssh -T")
	}
	args, err := splitCommand(s.RawCommand())
	if err != nil {
		return nil, err
	}
	c := &Client{
		Args: args, Stdin: input{s}, Stdout: s.stdout, Stderr: s.stderr,
		Environ: model.Keep(s.Environ(), isPassed), session: s,
	}
	if s.terminal != nil {
		size := s.terminal.latest()
		c.Width, c.Height = size.Width, size.Height
		c.Environ = append(c.Environ, "TERM="+s.terminal.name, "SSH_TTY=client")
	}
	return c, nil
}

// splitCommand gives the arguments as a shell would split them, but nothing is expanded or run.
func splitCommand(command string) ([]string, error) {
	if len(command) > maxCommand {
		return nil, errors.New("the command is too long")
	}
	args, err := shlex.Split(command, true)
	if err != nil {
		return nil, fmt.Errorf("the command cannot be split into words: %w", err)
	}
	if len(args) > 0 && args[0] == "sweepscope" {
		args = args[1:]
	}
	return args, nil
}

func isPassed(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains(passedVariables, name)
}
