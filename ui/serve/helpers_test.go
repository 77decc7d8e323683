package serve

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sweepscope/sweepscope/model/guard"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newKey(t *testing.T) gossh.Signer {
	t.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	signer, err := gossh.NewSignerFromKey(private)
	must(t, err)
	return signer
}

// keyLine is a line of an authorized_keys file.
func keyLine(options string, key gossh.Signer) string {
	return options + " " + string(gossh.MarshalAuthorizedKey(key.PublicKey()))
}

// statusStopped is what a command that waits gives once its session is ended.
const statusStopped = 130

// obey is the server's command: it does what its first argument says. Those that wait print a
// line first.
func obey(ctx context.Context, c *Client) int {
	switch c.Args[0] {
	case "describe":
		_, _ = fmt.Fprintf(c.Stdout, "%q %s %dx%d", c.Args[1:], c.Environ, c.Width, c.Height)
		return 0
	case "dial":
		_, _ = fmt.Fprint(c.Stdout, c.Dial(false), c.Dial(true))
		return 0
	case "echo":
		_, _ = io.Copy(c.Stdout, c.Stdin)
		return 0
	case "answer", "answer-flood":
		if c.StartAnswer() != nil {
			return statusStopped
		}
		if c.Args[0] == "answer-flood" {
			return flood(c)
		}
		_, _ = fmt.Fprint(c.Stdout, "answered")
		return 0
	case "flood":
		return flood(c)
	case "draw-flood":
		c.attach(func(size tea.Msg) { _, _ = fmt.Fprintln(c.Stdout, size) })
		return flood(c)
	case "draw":
		c.attach(func(size tea.Msg) { _, _ = fmt.Fprintln(c.Stdout, size) })
		defer func() { _, _ = fmt.Fprint(c.Stdout, "restored") }()
		go func() { _, _ = io.Copy(c.Stdout, c.Stdin) }()
	case "panic":
		panic(guard.ErrDrill)
	case "panic-in-background":
		c.session.background(func() { panic(guard.ErrDrill) })
	case "panic-on-resize":
		c.attach(func(tea.Msg) { panic(guard.ErrDrill) })
	}
	_, _ = fmt.Fprintln(c.Stdout, "waiting")
	<-ctx.Done()
	return statusStopped
}

// flood prints until it cannot.
func flood(c *Client) int {
	for {
		if _, err := c.Stdout.Write(make([]byte, 1<<16)); err != nil {
			return statusStopped
		}
	}
}

// logBook keeps a server's log for a test to read.
type logBook struct {
	mutex sync.Mutex
	text  strings.Builder
	// grown is closed at the next line, if anybody waits for it.
	grown chan struct{}
}

func (b *logBook) Write(line []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.grown != nil {
		close(b.grown)
		b.grown = nil
	}
	return b.text.Write(line)
}

// patience only ends a test that would otherwise hang.
const patience = time.Minute

// await waits until some text is in the log.
func (b *logBook) await(t *testing.T, text string) {
	t.Helper()
	for {
		grown := make(chan struct{})
		b.mutex.Lock()
		b.grown = grown
		b.mutex.Unlock()
		if b.has(text) {
			return
		}
		select {
		case <-grown:
		case <-time.After(patience):
			t.Fatalf("%q was not logged", text)
		}
	}
}

func (b *logBook) has(text string) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return strings.Contains(b.text.String(), text)
}

// fixture is a server on loopback, and the one key that it admits.
type fixture struct {
	*Server
	t    *testing.T
	key  gossh.Signer
	log  *logBook
	stop func()
	// stopped gives what Serve returned.
	stopped chan error
}

// configFor admits one key, from files in a folder of the test's own.
func configFor(t *testing.T, key gossh.Signer, log *logBook) Config {
	t.Helper()
	keys := filepath.Join(t.TempDir(), "keys")
	must(t, os.WriteFile(keys, []byte(keyLine("", key)), 0o600))
	return Config{
		Listen:         "127.0.0.1:0",
		AuthorizedKeys: keys,
		HostKey:        keys + ".host",
		MaxConnections: 8,
		IdleTimeout:    time.Hour,
		Log:            slog.New(slog.NewTextHandler(log, nil)),
		Run:            obey,
	}
}

func start(t *testing.T, changes ...func(*Server)) fixture {
	t.Helper()
	f := fixture{t: t, key: newKey(t), log: &logBook{}, stopped: make(chan error, 1)}
	server, err := Listen(configFor(t, f.key, f.log))
	must(t, err)
	// Nothing comes of time passing, unless a test asks for it.
	server.patrolInterval, server.grace = time.Hour, time.Hour
	for _, change := range changes {
		change(server)
	}
	ctx, stop := context.WithCancel(t.Context())
	go func() { f.stopped <- server.Serve(ctx) }()
	f.Server = server
	f.stop = stop
	return f
}

func (f fixture) authorize(lines string) {
	f.t.Helper()
	must(f.t, os.WriteFile(f.AuthorizedKeys, []byte(lines), 0o600))
}

func (f fixture) socket() net.Conn {
	f.t.Helper()
	conn, err := net.Dial("tcp", f.Address())
	must(f.t, err)
	f.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (f fixture) dial(key gossh.Signer) (*gossh.Client, error) { return f.dialOver(f.socket(), key) }

// dialOver also checks that the server shows the key in its file.
func (f fixture) dialOver(socket net.Conn, key gossh.Signer) (*gossh.Client, error) {
	f.t.Helper()
	stored, err := os.ReadFile(f.HostKey)
	must(f.t, err)
	host, err := gossh.ParsePrivateKey(stored)
	must(f.t, err)
	var banner error
	conn, channels, requests, err := gossh.NewClientConn(socket, f.Address(), &gossh.ClientConfig{
		Auth:            []gossh.AuthMethod{gossh.PublicKeys(key)},
		HostKeyCallback: gossh.FixedHostKey(host.PublicKey()),
		BannerCallback:  func(text string) error { banner = errors.New(text); return nil },
	})
	if err != nil {
		return nil, errors.Join(banner, err)
	}
	return gossh.NewClient(conn, channels, requests), nil
}

func (f fixture) connect() *gossh.Client {
	f.t.Helper()
	client, err := f.dial(f.key)
	must(f.t, err)
	return client
}

func (f fixture) sessionOn(client *gossh.Client) *gossh.Session {
	f.t.Helper()
	session, err := client.NewSession()
	must(f.t, err)
	return session
}

// session opens a session on a new connection.
func (f fixture) session() *gossh.Session { return f.sessionOn(f.connect()) }

func (f fixture) terminal(width, height int) *gossh.Session {
	f.t.Helper()
	session := f.session()
	must(f.t, session.RequestPty("xterm", height, width, nil))
	return session
}

// begin starts a command, and gives the rest of its output once it has printed something.
func begin(t *testing.T, session *gossh.Session, command string) *bufio.Reader {
	t.Helper()
	pipe, err := session.StdoutPipe()
	must(t, err)
	must(t, session.Start(command))
	output := bufio.NewReader(pipe)
	_, err = output.Peek(1)
	must(t, err)
	return output
}

func expectStatus(t *testing.T, err error, want int) {
	t.Helper()
	exit, ok := errors.AsType[*gossh.ExitError](err)
	if !ok || exit.ExitStatus() != want {
		t.Errorf("got %v, want status %d", err, want)
	}
}

func expectOutput(t *testing.T, session *gossh.Session, command, want string) {
	t.Helper()
	output, err := session.Output(command)
	if err != nil || string(output) != want {
		t.Errorf("%s printed %q, %v; want %q", command, output, err, want)
	}
}

func expectRefusal(t *testing.T, session *gossh.Session, command, why string) {
	t.Helper()
	output, err := session.CombinedOutput(command)
	expectStatus(t, err, statusRefused)
	if !strings.Contains(string(output), why) {
		t.Errorf("the client was told %q, want %q", output, why)
	}
}
