package serve

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

func noGrace(s *Server) { s.grace = 0 }

// dismissals bring about, at once, each reason for which the patrol sends a client away.
var dismissals = map[dismissal]func(fixture){
	errIdle: func(f fixture) { f.endIdle(time.Now().Add(2 * f.IdleTimeout)) },
	errUnlisted: func(f fixture) {
		f.authorize("")
		f.endUnlisted(f.endUnlisted(nil))
		f.authorize(keyLine("", f.key))
	},
}

// deafSocket stops reading when it is told to, as a client does whose process is stopped.
type deafSocket struct {
	net.Conn
	deaf    atomic.Bool
	resumed chan struct{}
}

func (d *deafSocket) Read(buffer []byte) (int, error) {
	if d.deaf.Load() {
		<-d.resumed
	}
	return d.Conn.Read(buffer)
}

// fillWindow has a command print all that its client lets it, which is the client's window, before it goes on.
func fillWindow(filled chan<- struct{}) func(*Server) {
	const window = 2 << 20
	return func(s *Server) {
		s.Run = func(ctx context.Context, c *Client) int {
			if strings.HasSuffix(c.Args[0], "flood") {
				_, _ = c.Stdout.Write(make([]byte, window))
				filled <- struct{}{}
			}
			return obey(ctx, c)
		}
	}
}

// narrowListener gives sockets that hold little, so that a client that does not read soon blocks a write.
type narrowListener struct{ net.Listener }

func (l narrowListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return conn, conn.(*net.TCPConn).SetWriteBuffer(1 << 10)
}

func TestAClientThatStopsReadingIsCutOff(t *testing.T) {
	for why, dismiss := range dismissals {
		for _, command := range []string{"flood", "draw-flood"} {
			for _, level := range []string{"window", "socket"} {
				t.Run(fmt.Sprint(why, "/", command, "/", level), func(t *testing.T) {
					expectCutOff(t, command, level == "socket", why, dismiss)
				})
			}
		}
	}
}

func expectCutOff(t *testing.T, command string, atSocket bool, why dismissal, dismiss func(fixture)) {
	filled := make(chan struct{}, 1)
	stall := fillWindow(filled)
	if atSocket {
		stall = func(s *Server) { s.listener = narrowListener{s.listener} }
	}
	f := start(t, noGrace, stall, func(s *Server) { s.MaxConnections = 1 })
	socket := &deafSocket{Conn: f.socket(), resumed: make(chan struct{})}
	client, err := f.dialOver(socket, f.key)
	must(t, err)
	session := f.sessionOn(client)
	if command == "draw-flood" {
		must(t, session.RequestPty("xterm", 24, 80, nil))
	}
	begin(t, session, command)
	if atSocket {
		socket.deaf.Store(true)
	} else {
		<-filled
	}
	dismiss(f)
	f.log.await(t, fmt.Sprintf("msg=disconnected from=%s why=%q", socket.LocalAddr(), why))
	f.log.await(t, "session ended")
	expectOutput(t, f.session(), "describe", "[] [] 0x0")
	close(socket.resumed)
	if client.Wait() == nil || session.Wait() == nil {
		t.Error("the client resumed as if nothing had happened")
	}
}

func TestAConnectionWithoutACommandIsClosed(t *testing.T) {
	for why, dismiss := range dismissals {
		f := start(t, noGrace)
		bare, opened := f.connect(), f.connect()
		f.sessionOn(opened)
		dismiss(f)
		for _, client := range []*gossh.Client{bare, opened} {
			f.log.await(t, fmt.Sprintf("msg=disconnected from=%s why=%q", client.LocalAddr(), why))
		}
	}
}

func TestKeepAlivesAreNoActivity(t *testing.T) {
	f := start(t, noGrace)
	client := f.connect()
	since := time.Now()
	_, _, err := client.SendRequest("keepalive@openssh.com", true, nil)
	must(t, err)
	f.endIdle(since.Add(f.IdleTimeout))
	f.log.await(t, "msg=disconnected")
}

func TestAClientThatReadsGetsItsTerminalBackWithAReasonAndAStatus(t *testing.T) {
	for why, dismiss := range dismissals {
		f := start(t)
		session := f.terminal(80, 24)
		var told strings.Builder
		session.Stderr = &told
		output := begin(t, session, "draw")
		dismiss(f)
		drawn, err := io.ReadAll(output)
		must(t, err)
		expectStatus(t, session.Wait(), statusStopped)
		if !strings.HasSuffix(string(drawn), "restored") || !strings.Contains(told.String(), string(why)) {
			t.Errorf("%s: the client got %q and %q", why, drawn, told.String())
		}
	}
}

// typist is an explorer that echoes its keys.
type typist struct {
	*gossh.Session
	keys   io.Writer
	screen *bufio.Reader
}

func (f fixture) typistOn(client *gossh.Client) typist {
	f.t.Helper()
	session := f.sessionOn(client)
	must(f.t, session.RequestPty("xterm", 24, 80, nil))
	keys, err := session.StdinPipe()
	must(f.t, err)
	return typist{session, keys, begin(f.t, session, "draw")}
}

// press fails unless the session answers a key.
func (u typist) press(t *testing.T) {
	t.Helper()
	_, err := io.WriteString(u.keys, "#")
	must(t, err)
	_, err = u.screen.ReadString('#')
	must(t, err)
}

func TestAnIdleSessionLeavesABusyOneOnItsConnectionAlone(t *testing.T) {
	filled := make(chan struct{}, 1)
	f := start(t, noGrace, fillWindow(filled))
	client := f.connect()
	idle, stalled, busy := f.typistOn(client), f.sessionOn(client), f.typistOn(client)
	must(t, stalled.RequestPty("xterm", 24, 80, nil))
	begin(t, stalled, "draw-flood")
	<-filled
	// The stalled session takes no sizes, and they must not hold up the others.
	for width := range 40 {
		must(t, stalled.WindowChange(24, 81+width))
	}
	since := time.Now()
	busy.press(t)
	f.endIdle(since.Add(f.IdleTimeout))
	expectStatus(t, idle.Wait(), statusStopped)
	expectStatus(t, stalled.Wait(), statusStopped)
	busy.press(t)
	expectOutput(t, f.sessionOn(client), "describe", "[] [] 0x0")
}

func TestReadingIsActivityOnlyForAPrintedCommand(t *testing.T) {
	f := start(t)
	printed, drawn := f.session(), f.terminal(80, 24)
	outputs := []io.Reader{begin(t, printed, "flood"), begin(t, drawn, "draw-flood")}
	read := func(output io.Reader) {
		const moreThanAWindow = 4 << 20
		_, err := io.CopyN(io.Discard, output, moreThanAWindow)
		must(t, err)
	}
	since := time.Now()
	read(outputs[0])
	read(outputs[1])
	f.endIdle(since.Add(f.IdleTimeout))
	read(outputs[0])
	for _, held := range f.sessions.all()[1:] {
		if held.lastActive().After(since) {
			t.Error("drawing kept an explorer from being idle")
		}
	}
}

func TestAKeysFileThatIsEmptyForAMomentEndsNothing(t *testing.T) {
	f := start(t, noGrace)
	client := f.connect()
	f.authorize("")
	missing := f.endUnlisted(nil)
	f.authorize(keyLine("", f.key))
	f.endUnlisted(missing)
	f.typistOn(client).press(t)
}

func TestACommandEndsWhenItsClientLeaves(t *testing.T) {
	for _, whole := range []bool{false, true} {
		f := start(t)
		client := f.connect()
		session := f.sessionOn(client)
		begin(t, session, "wait")
		if whole {
			must(t, client.Close())
		} else {
			must(t, session.Close())
		}
		f.log.await(t, fmt.Sprint("status=", statusStopped))
	}
}
