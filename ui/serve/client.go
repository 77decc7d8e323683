package serve

import (
	"io"
	"net"
	"os"

	tea "charm.land/bubbletea/v2"
)

// Client is one SSH session, as a command sees it.
type Client struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Environ        []string
	// Width and Height are zero if the client has no terminal.
	Width, Height int

	session *session
}

// Attach makes the session an explorer's, and has its program told when the client's window changes.
func (c *Client) Attach(program *tea.Program) { c.attach(program.Send) }

func (c *Client) attach(notify func(tea.Msg)) {
	c.session.interactive.Store(true)
	t := c.session.terminal
	c.session.background(func() {
		for range t.resized {
			notify(t.latest())
		}
	})
}

// Dial gives the words of an ssh command that reaches this server, with a terminal or without.
func (c *Client) Dial(terminal bool) []string {
	host, port, _ := net.SplitHostPort(c.session.LocalAddr().String())
	name, err := os.Hostname()
	if err == nil && !net.ParseIP(host).IsLoopback() {
		host = name
	}
	if terminal {
		return []string{"ssh", "-t", "-p", port, host}
	}
	return []string{"ssh", "-p", port, host}
}
