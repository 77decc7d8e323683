package serve

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const (
	// A window costs memory by its area, and a client can claim any size.
	maxWidth, maxHeight = 500, 200
	// The default size is for a client that states none.
	defaultWidth, defaultHeight = 80, 24
	// spareChannels are allowed to a key beyond the limit of sessions, for those that have no command yet or any more.
	spareChannels = 64
)

// channel is a session from the moment it is opened, before it has a command. The library hands it
// back as the session's context.
type channel struct {
	ssh.Context
	// ctx ends when the client closes the channel, even if its connection stays.
	ctx context.Context
	end context.CancelCauseFunc
	// terminal is nil unless the client has asked for one.
	terminal *terminal
}

// openChannel returns once the client has closed the channel, or the connection is gone.
func (s *Server) openChannel(server *ssh.Server, conn *gossh.ServerConn, asked gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	open := &s.shareOf(c.seat.owner).channels
	defer open.Add(-1)
	if open.Add(1) > int64(s.MaxConnections+spareChannels) {
		_ = asked.Reject(gossh.ResourceShortage, errFull.Error())
		return
	}
	ch := &channel{Context: ctx}
	ch.ctx, ch.end = context.WithCancelCause(c.ctx)
	defer ch.end(nil)
	ssh.DefaultSessionHandler(server, conn, asked, ch)
}

// terminal is a client's window.
type terminal struct {
	name string
	// resized is signalled after a change of size, and closed with the channel.
	resized chan struct{}
	mutex   sync.Mutex
	size    tea.WindowSizeMsg
}

// followingWindows adds to a handler of terminals the reading of their sizes. The whole connection waits
// until a new size is read, so that must depend on no command.
func followingWindows(handler ssh.PtyHandler) ssh.PtyHandler {
	return func(ctx ssh.Context, opened ssh.Session, pty ssh.Pty) (func() error, error) {
		closer, err := handler(ctx, opened, pty)
		_, windows, _ := opened.Pty()
		// The first size is there already.
		t := &terminal{name: pty.Term, resized: make(chan struct{}, 1), size: fitted(<-windows)}
		ctx.(*channel).terminal = t
		go t.follow(windows)
		return closer, err
	}
}

func (t *terminal) follow(windows <-chan ssh.Window) {
	defer close(t.resized)
	for window := range windows {
		t.mutex.Lock()
		t.size = fitted(window)
		t.mutex.Unlock()
		select {
		case t.resized <- struct{}{}:
		default:
		}
	}
}

func (t *terminal) latest() tea.WindowSizeMsg {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.size
}

func fitted(window ssh.Window) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{
		Width:  fit(window.Width, defaultWidth, maxWidth),
		Height: fit(window.Height, defaultHeight, maxHeight),
	}
}

func fit(claimed, usual, most int) int {
	if claimed <= 0 {
		return usual
	}
	return min(claimed, most)
}
