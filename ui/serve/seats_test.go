package serve

import (
	"io"
	"net"
	"strings"
	"testing"
)

// startFull gives a server whose seats one key may fill, and a second key that it admits.
func startFull(t *testing.T, seats int, changes ...func(*Server)) (f, other fixture) {
	t.Helper()
	f = start(t, append(changes, func(s *Server) { s.MaxConnections = seats })...)
	other = f
	other.key = newKey(t)
	f.authorize(keyLine("", f.key) + keyLine("", other.key))
	return f, other
}

func TestAKeyWithAllTheConnectionsGivesItsIdlestToAnother(t *testing.T) {
	f, other := startFull(t, 3)
	first, idlest, last := f.typistOn(f.connect()), f.typistOn(f.connect()), f.typistOn(f.connect())
	first.press(t)
	if _, err := f.dial(f.key); !isFull(err) {
		t.Errorf("a fourth connection of the same key gives %v", err)
	}
	newcomer := other.typistOn(other.connect())
	expectStatus(t, idlest.Wait(), statusStopped)
	// Two against one is as even as three can be shared.
	for _, key := range []fixture{f, other} {
		if _, err := f.dial(key.key); !isFull(err) {
			t.Errorf("a further connection gives %v", err)
		}
	}
	for _, u := range []typist{first, last, newcomer} {
		u.press(t)
	}
}

func TestAKeyWithAllTheSessionsGivesItsIdlestToAnother(t *testing.T) {
	f, other := startFull(t, 3)
	client := f.connect()
	first, idlest, last := f.typistOn(client), f.typistOn(client), f.typistOn(client)
	first.press(t)
	expectRefusal(t, f.sessionOn(client), "describe", errFull.Error())
	expectOutput(t, other.session(), "describe", "[] [] 0x0")
	expectStatus(t, idlest.Wait(), statusStopped)
	first.press(t)
	last.press(t)
}

func TestSocketsThatProveNoKeyKeepNobodyOut(t *testing.T) {
	f, _ := startFull(t, 1)
	var silent []net.Conn
	for range f.MaxConnections + spareHandshakes {
		socket := f.socket()
		// The greeting shows that the socket has been counted.
		_, err := socket.Read(make([]byte, 1))
		must(t, err)
		silent = append(silent, socket)
	}
	expectOutput(t, f.session(), "describe", "[] [] 0x0")
	if held := len(f.handshakes.all()); held != len(silent)-1 {
		t.Errorf("%d of %d silent sockets are left, where one should have made way", held, len(silent))
	}
	if rest, _ := io.ReadAll(silent[0]); !strings.Contains(string(rest), "sweepscope") {
		t.Errorf("the oldest was closed after %q", rest)
	}
}
