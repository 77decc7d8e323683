package serve

import (
	"context"
	"errors"
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// patrolInterval is how often idle clients and removed keys are looked for.
const patrolInterval = time.Second

// dismissal is why the server ends a session or a connection, in words for its client.
type dismissal string

func (d dismissal) Error() string { return string(d) }

const (
	errIdle      dismissal = "idle for too long"
	errUnlisted  dismissal = "this key is no longer authorized"
	errDisplaced dismissal = "the server is full, and this key had more than its share"
	errStalled   dismissal = "the output was not being read, and other commands of this key were waiting"
)

// dismissalOf is empty for a context that lasts, or that ended for any other cause.
func dismissalOf(ctx context.Context) dismissal {
	why, _ := errors.AsType[dismissal](context.Cause(ctx))
	return why
}

// endIdle ends each session that is idle, and each connection on which all is idle. Keep-alives count for nothing.
func (s *Server) endIdle(now time.Time) {
	for _, held := range slices.Concat(s.sessions.all(), s.connections.all()) {
		if now.Sub(held.lastActive()) >= s.IdleTimeout {
			held.end(errIdle)
		}
	}
}

// endUnlisted ends the connections whose key is missing for the second time running, since an editor
// may leave the file empty for a moment. It takes and gives those whose key was missing.
func (s *Server) endUnlisted(before []*seat) []*seat {
	open := s.connections.all()
	if len(open) == 0 {
		return nil
	}
	listed := map[string]bool{}
	for _, g := range s.grants() {
		listed[gossh.FingerprintSHA256(g.key)] = true
	}
	missing := slices.DeleteFunc(open, func(held *seat) bool { return listed[held.owner] })
	for _, held := range missing {
		if slices.Contains(before, held) {
			held.end(errUnlisted)
		}
	}
	return missing
}

// patrol runs until the context ends.
func (s *Server) patrol(ctx context.Context) {
	ticker := time.NewTicker(s.patrolInterval)
	defer ticker.Stop()
	var missing []*seat
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			s.endIdle(now)
			missing = s.endUnlisted(missing)
		}
	}
}
