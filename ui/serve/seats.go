package serve

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// seat is what one handshake, connection or session holds of a limit.
type seat struct {
	// owner is a key's fingerprint, or an address while the key is not known.
	owner string
	// end asks the holder to leave, for a reason.
	end    context.CancelCauseFunc
	active atomic.Pointer[time.Time]
}

func newSeat(owner string, end context.CancelCauseFunc) *seat {
	s := &seat{owner: owner, end: end}
	s.touch()
	return s
}

// touch records that the holder is not idle.
func (s *seat) touch() { s.active.Store(new(time.Now())) }

func (s *seat) lastActive() time.Time { return *s.active.Load() }

// seats are those of one kind that are taken.
type seats struct {
	mutex sync.Mutex
	taken []*seat
}

// take reports whether there was room for a newcomer.
func (s *seats) take(newcomer *seat, limit int) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.taken) >= limit {
		return false
	}
	s.taken = append(s.taken, newcomer)
	return true
}

// leave frees a seat, if it is taken.
func (s *seats) leave(left *seat) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.taken = slices.DeleteFunc(s.taken, func(other *seat) bool { return other == left })
}

func (s *seats) all() []*seat {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.taken)
}
