package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/anmitsu/go-shlex"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sweepscope/sweepscope/model"
)

const (
	// A window costs memory by its area, and a client can claim any size.
	maxWidth, maxHeight = 500, 200
	maxCommand          = 16 << 10
	// recheckInterval is how soon a removed key loses the sessions that it has open.
	recheckInterval = 5 * time.Second

	statusRefused = 2
	statusBroken  = 255
)

// passedVariables are all that a client's environment can affect: colours and glyphs.
var passedVariables = []string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR", "SWEEPSCOPE_GLYPHS"}

// Client is one SSH session, as a command sees it.
type Client struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Environ        []string
	// Width and Height are zero if the client has no terminal.
	Width, Height int

	address net.Addr
	mutex   sync.Mutex
	program *tea.Program
	size    tea.WindowSizeMsg
}

// Attach has a program told when the client's window changes.
func (c *Client) Attach(program *tea.Program) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.program = program; c.size.Width != c.Width || c.size.Height != c.Height {
		go program.Send(c.size)
	}
}

func (c *Client) resize(window ssh.Window) {
	size := fitted(window)
	c.mutex.Lock()
	program := c.program
	c.size = size
	c.mutex.Unlock()
	if program != nil {
		program.Send(size)
	}
}

func fitted(window ssh.Window) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{Width: min(cmp.Or(max(window.Width, 0), 80), maxWidth), Height: min(cmp.Or(max(window.Height, 0), 24), maxHeight)}
}

// Dial gives the words of an ssh command that reaches this server, with a terminal or without.
func (c *Client) Dial(terminal bool) []string {
	host, port, _ := net.SplitHostPort(c.address.String())
	if name, err := os.Hostname(); err == nil && !net.ParseIP(host).IsLoopback() {
		host = name
	}
	if terminal {
		return []string{"ssh", "-t", "-p", port, host}
	}
	return []string{"ssh", "-p", port, host}
}

// handle runs one session. Whatever happens in it, including a panic, ends that session only.
func (s *Server) handle(session ssh.Session) {
	log := s.Log.With("from", session.RemoteAddr().String(), "user", model.Excerpt(session.User()), "key", gossh.FingerprintSHA256(session.PublicKey()))
	status := statusBroken
	defer func() {
		if cause := recover(); cause != nil {
			log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
		log.Info("session ended", "status", status)
		_ = session.Exit(status)
	}()
	defer s.sessions.Add(-1)
	client, err := s.newClient(session, s.sessions.Add(1))
	if err != nil {
		log.Warn("session refused", "why", err.Error())
		_, _ = fmt.Fprintln(session.Stderr(), "sweepscope:", err)
		status = statusRefused
		return
	}
	log.Info("session started", "command", model.Excerpt(session.RawCommand()))
	ctx, cancel := context.WithCancel(s.stopping)
	defer cancel()
	idle := time.NewTimer(s.IdleTimeout)
	client.Stdin = activityReader{session, func() { idle.Reset(s.IdleTimeout) }}
	go func() {
		defer cancel()
		s.supervise(ctx, session, idle.C)
	}()
	if _, windows, ok := session.Pty(); ok {
		go func() {
			// The channel closes when the client does.
			defer cancel()
			for window := range windows {
				client.resize(window)
			}
		}()
	}
	status = s.Run(ctx, client)
}

func (s *Server) newClient(session ssh.Session, open int64) (*Client, error) {
	grant, authorized := s.grantFor(session.PublicKey())
	terminal, _, hasTerminal := session.Pty()
	switch {
	case !authorized:
		return nil, errors.New("this key is no longer authorized")
	case open > int64(s.MaxConnections):
		return nil, errors.New("the server is full")
	case hasTerminal && !grant.terminal:
		return nil, errors.New("this key may not have a terminal; connect with ssh -T")
	case len(session.RawCommand()) > maxCommand:
		return nil, errors.New("the command is too long")
	}
	// The words are split as a shell would, but nothing is expanded or run.
	args, err := shlex.Split(session.RawCommand(), true)
	if err != nil {
		return nil, fmt.Errorf("the command cannot be split into words: %w", err)
	}
	if len(args) > 0 && args[0] == "sweepscope" {
		args = args[1:]
	}
	c := &Client{Args: args, Stdout: session, Stderr: session.Stderr(), address: session.LocalAddr()}
	for _, entry := range session.Environ() {
		if name, _, _ := strings.Cut(entry, "="); slices.Contains(passedVariables, name) {
			c.Environ = append(c.Environ, entry)
		}
	}
	if hasTerminal {
		c.size = fitted(terminal.Window)
		c.Width, c.Height, c.Environ = c.size.Width, c.size.Height, append(c.Environ, "TERM="+terminal.Term, "SSH_TTY=client")
	}
	return c, nil
}

// supervise returns when a session should end: its client has gone or is idle, or its key was removed.
func (s *Server) supervise(ctx context.Context, session ssh.Session, idle <-chan time.Time) {
	recheck := time.NewTicker(recheckInterval)
	defer recheck.Stop()
	for authorized := true; authorized; {
		select {
		case <-ctx.Done():
			return
		case <-session.Context().Done():
			return
		case <-idle:
			return
		case <-recheck.C:
			_, authorized = s.grantFor(session.PublicKey())
		}
	}
}

// activityReader reports each key press, since keep-alives would hide idleness from the connection.
type activityReader struct {
	io.Reader
	active func()
}

func (r activityReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.active()
	return n, err
}
