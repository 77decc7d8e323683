package serve

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// spareHandshakes are allowed beyond the limit of connections, since only a handshake tells whose one is.
const spareHandshakes = 64

// connection is one client's socket. Closing it is the only way to be rid of a client that does not read.
type connection struct {
	net.Conn
	server *Server
	// ctx ends the connection's sessions. The socket is closed a grace after it.
	ctx context.Context
	end context.CancelCauseFunc
	// handshake is held until the client has proved its key, and seat from then on.
	handshake *seat
	mutex     sync.Mutex
	seat      *seat
	closed    bool
}

// connectionKey finds the connection in the library's context.
type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// accept lets a connection start its handshake, so that sockets which prove no key keep nobody out.
func (s *Server) accept(ctx ssh.Context, conn net.Conn) net.Conn {
	c := &connection{Conn: conn, server: s}
	from := conn.RemoteAddr().String()
	host, _, _ := net.SplitHostPort(from)
	c.handshake = newSeat(host, func(error) { _ = conn.Close() })
	s.handshakes.take(c.handshake, s.MaxConnections+spareHandshakes, noLead)
	s.Log.Info("connected", "from", from)
	c.ctx, c.end = context.WithCancelCause(s.stopping)
	context.AfterFunc(c.ctx, func() { time.AfterFunc(s.grace, c.cutOff) })
	ctx.SetValue(connectionKey{}, c)
	return c
}

// configure has a connection seated once its client has proved that it holds a listed key.
func configure(ctx ssh.Context) *gossh.ServerConfig {
	c := connectionOf(ctx)
	var client gossh.ServerPreAuthConn
	verified := func(
		_ gossh.ConnMetadata, key gossh.PublicKey, permissions *gossh.Permissions, _ string,
	) (*gossh.Permissions, error) {
		if c.sitDown(key) {
			return permissions, nil
		}
		c.server.Log.Warn("connection refused", "from", c.RemoteAddr().String(), "why", "too many connections")
		// Left open, the client would report a fault of its key.
		_ = client.SendAuthBanner("sweepscope: " + errFull.Error() + "\n")
		return nil, errors.Join(errFull, c.Close())
	}
	return &gossh.ServerConfig{
		PreAuthConnCallback:       func(conn gossh.ServerPreAuthConn) { client = conn },
		VerifiedPublicKeyCallback: verified,
	}
}

func (c *connection) sitDown(key ssh.PublicKey) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.server.handshakes.leave(c.handshake)
	c.seat = newSeat(gossh.FingerprintSHA256(key), c.end)
	return !c.closed && c.server.connections.take(c.seat, c.server.MaxConnections, fairLead)
}

// cutOff also drops the output that the kernel still holds, which a client could otherwise come back for.
func (c *connection) cutOff() {
	if socket, ok := c.Conn.(*net.TCPConn); ok {
		_ = socket.SetLinger(0)
	}
	_ = c.Close()
}

// Close frees the connection's seat before the client can see that it has gone.
func (c *connection) Close() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		return nil
	}
	c.closed = true
	c.end(nil)
	c.server.handshakes.leave(c.handshake)
	c.server.connections.leave(c.seat)
	facts := []any{"from", c.RemoteAddr().String()}
	if why := dismissalOf(c.ctx); why != "" {
		facts = append(facts, "why", why)
	}
	c.server.Log.Info("disconnected", facts...)
	return c.Conn.Close()
}
