// Package serve runs commands and the explorer for SSH clients. It owns who gets in and within
// which limits; what a client can ask for is up to the function that it is given.
package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
)

const (
	handshakeTimeout = 20 * time.Second
	// stopTimeout is how long clients get to restore their terminals before they are cut off.
	stopTimeout = 2 * time.Second
)

// Config says how to serve.
type Config struct {
	Listen, AuthorizedKeys, HostKey string
	// MaxConnections also bounds the sessions, of which one connection may hold several.
	MaxConnections int
	IdleTimeout    time.Duration
	Log            *slog.Logger
	// Run carries out one client's command, and gives its exit status.
	Run func(context.Context, *Client) int
}

// Server is a listening SSH server.
type Server struct {
	Config
	ssh      *ssh.Server
	listener net.Listener
	// stopping ends every session.
	stopping              context.Context
	connections, sessions atomic.Int64
}

// Listen checks the keys, and opens the port.
func Listen(config Config) (*Server, error) {
	s := &Server{Config: config}
	keys, refused, err := readAuthorizedKeys(config.AuthorizedKeys)
	if err != nil {
		return nil, err
	}
	for _, why := range refused {
		s.Log.Warn("key refused", "why", why)
	}
	if len(keys) == 0 {
		s.Log.Warn("no usable key yet, so nobody can connect", "file", config.AuthorizedKeys)
	}
	hostKey, err := loadHostKey(config.HostKey)
	if err != nil {
		return nil, fmt.Errorf("host key %s: %w", config.HostKey, err)
	}
	s.ssh, err = wish.NewServer(
		wish.WithHostKeyPEM(hostKey), wish.WithPublicKeyAuth(s.admit), wish.WithIdleTimeout(config.IdleTimeout), wish.WithVersion("sweepscope"),
		wish.WithMiddleware(func(ssh.Handler) ssh.Handler { return s.handle }), ssh.EmulatePty(), ssh.WrapConn(s.accept))
	if err != nil {
		return nil, fmt.Errorf("host key %s: %w", config.HostKey, err)
	}
	// Sessions are all there is: no forwarding of any kind, and no subsystem such as SFTP.
	s.ssh.ChannelHandlers = map[string]ssh.ChannelHandler{"session": ssh.DefaultSessionHandler}
	s.ssh.RequestHandlers, s.ssh.SubsystemHandlers = map[string]ssh.RequestHandler{}, map[string]ssh.SubsystemHandler{}
	s.ssh.HandshakeTimeout = handshakeTimeout
	s.listener, err = net.Listen("tcp", config.Listen)
	return s, err
}

// Address is where the server listens.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Serve answers clients until the context ends, and then lets them leave cleanly.
func (s *Server) Serve(ctx context.Context) error {
	s.stopping = ctx
	failed := make(chan error, 1)
	go func() { failed <- s.ssh.Serve(s.listener) }()
	s.Log.Info("listening", "address", s.Address())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := s.ssh.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
		_ = s.ssh.Close()
	}
	s.Log.Info("stopped")
	return nil
}

// accept counts a connection, or turns it away.
func (s *Server) accept(_ ssh.Context, conn net.Conn) net.Conn {
	if s.connections.Add(1) > int64(s.MaxConnections) {
		s.connections.Add(-1)
		s.Log.Warn("connection refused", "from", conn.RemoteAddr().String(), "why", "too many connections")
		return nil
	}
	s.Log.Info("connected", "from", conn.RemoteAddr().String())
	return &countedConn{Conn: conn, release: sync.OnceFunc(func() {
		s.connections.Add(-1)
		s.Log.Info("disconnected", "from", conn.RemoteAddr().String())
	})}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
