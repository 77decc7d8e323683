package serve

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// misbehave panics, floods its client or waits when told to, and otherwise prints the window's size.
func misbehave(ctx context.Context, c *Client) int {
	switch c.Args[0] {
	case "panic":
		panic("as asked")
	case "flood":
		for block := make([]byte, 1<<16); ; {
			if _, err := c.Stdout.Write(block); err != nil {
				return 1
			}
		}
	case "wait":
		<-ctx.Done()
	}
	_, _ = fmt.Fprint(c.Stdout, c.Width, "x", c.Height)
	return 0
}

// start serves on loopback, and gives a function that opens a session on a new connection.
func start(t *testing.T) (connect func() *gossh.Session, stop func()) {
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	signer, err := gossh.NewSignerFromKey(private)
	must(t, err)
	keys := filepath.Join(t.TempDir(), "keys")
	must(t, os.WriteFile(keys, gossh.MarshalAuthorizedKey(signer.PublicKey()), 0o600))
	server, err := Listen(Config{
		Listen: "127.0.0.1:0", AuthorizedKeys: keys, HostKey: keys + ".host", MaxConnections: 8, IdleTimeout: time.Hour,
		Log: slog.New(slog.DiscardHandler), Run: misbehave,
	})
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	go func() { _ = server.Serve(ctx) }()
	return func() *gossh.Session {
		client, err := gossh.Dial("tcp", server.Address(), &gossh.ClientConfig{Auth: []gossh.AuthMethod{gossh.PublicKeys(signer)}, HostKeyCallback: gossh.InsecureIgnoreHostKey()})
		must(t, err)
		t.Cleanup(func() { _ = client.Close() })
		session, err := client.NewSession()
		must(t, err)
		return session
	}, stop
}

func TestOneClientsTroubleLeavesTheOthersAlone(t *testing.T) {
	connect, stop := start(t)
	waiting, stalled := connect(), connect()
	must(t, waiting.Start("wait"))
	flood, err := stalled.StdoutPipe()
	must(t, err)
	must(t, stalled.Start("flood"))
	_, err = io.ReadFull(flood, make([]byte, 1))
	must(t, err)
	if connect().Run("panic") == nil {
		t.Error("a panic ended with status 0")
	}
	must(t, connect().Run("size"))
	stop()
	must(t, waiting.Wait())
}

func TestAWindowIsLimited(t *testing.T) {
	connect, _ := start(t)
	session := connect()
	must(t, session.RequestPty("xterm", 60_000, 60_000, nil))
	if size, err := session.Output("size"); err != nil || string(size) != "500x200" {
		t.Errorf("the window is %s, %v", size, err)
	}
}
