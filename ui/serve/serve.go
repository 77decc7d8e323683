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
	"time"

	"charm.land/ssh"

	"github.com/sweepscope/sweepscope/model/guard"
)

const (
	handshakeTimeout = 20 * time.Second
	// grace is how long a client that is sent away gets to restore its terminal, before it is cut off.
	grace = 2 * time.Second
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
	stopping                          context.Context
	handshakes, connections, sessions seats
	// shares has a *share for the fingerprint of each key that has connected.
	shares sync.Map

	patrolInterval, grace, stallTimeout time.Duration
	turns, maxAnswers                   int
}

// Listen checks the keys, and opens the port.
func Listen(config Config) (*Server, error) {
	s := &Server{
		Config: config, patrolInterval: patrolInterval, grace: grace, stallTimeout: stallTimeout,
		turns: usualTurns(), maxAnswers: maxAnswers,
	}
	if err := s.checkAuthorizedKeys(); err != nil {
		return nil, err
	}
	var err error
	s.ssh, err = s.newSSHServer()
	if err != nil {
		return nil, fmt.Errorf("host key %s: %w", config.HostKey, err)
	}
	s.listener, err = net.Listen("tcp", config.Listen)
	return s, err
}

// checkAuthorizedKeys only warns of what the file holds, since it can be mended while the server runs.
func (s *Server) checkAuthorizedKeys() error {
	grants, refused, err := readAuthorizedKeys(s.AuthorizedKeys)
	if err != nil {
		return err
	}
	for _, why := range refused {
		s.Log.Warn("key refused", "why", why)
	}
	if len(grants) == 0 {
		s.Log.Warn("no usable key yet, so nobody can connect", "file", s.AuthorizedKeys)
	}
	return nil
}

// newSSHServer can fail only for its host key. The library recovers from a panic in any of its own
// goroutines, which are those that run accept and admit.
func (s *Server) newSSHServer() (*ssh.Server, error) {
	hostKey, err := loadHostKey(s.HostKey)
	if err != nil {
		return nil, err
	}
	server := &ssh.Server{Version: "sweepscope", Handler: s.handle}
	for _, option := range []ssh.Option{
		ssh.HostKeyPEM(hostKey), ssh.WrapConn(s.accept), ssh.PublicKeyAuth(s.admit), ssh.EmulatePty(),
	} {
		if err := server.SetOption(option); err != nil {
			return nil, err
		}
	}
	// Sessions are all there is: no forwarding of any kind, and no subsystem such as SFTP.
	server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.openChannel}
	server.RequestHandlers = map[string]ssh.RequestHandler{}
	server.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
	server.PtyHandler = followingWindows(server.PtyHandler)
	server.ServerConfigCallback = configure
	server.HandshakeTimeout = handshakeTimeout
	return server, nil
}

// Address is where the server listens.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Serve answers clients until the context ends, and then lets them leave cleanly.
func (s *Server) Serve(ctx context.Context) error {
	s.stopping = ctx
	failed := make(chan error, 1)
	go func() {
		failed <- guard.Do(func() error { return s.ssh.Serve(s.listener) })
	}()
	go s.patrol(ctx)
	s.Log.Info("listening", "address", s.Address())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.grace)
	defer cancel()
	if err := s.ssh.Shutdown(leaving); errors.Is(err, context.DeadlineExceeded) {
		_ = s.ssh.Close()
	}
	s.Log.Info("stopped")
	return nil
}
