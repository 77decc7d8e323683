package serve

import (
	"cmp"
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
	// end asks the holder to leave, for a reason. It does not wait.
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

// seats are those of one kind that are taken. One owner may take them all while nobody else wants one.
type seats struct {
	mutex sync.Mutex
	taken []*seat
}

// The lead is by how many seats an owner must be ahead of a newcomer's to give one up.
const (
	// fairLead moves a seat only where that makes the shares more even.
	fairLead = 2
	// noLead always makes room, if need be among the seats of the newcomer's own owner.
	noLead = 0
)

// take seats a newcomer, and reports whether it could. At the limit, the owner with the most seats
// loses its idlest, if it has the lead.
func (s *seats) take(newcomer *seat, limit, lead int) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.taken) < limit {
		s.taken = append(s.taken, newcomer)
		return true
	}
	held := map[string]int{}
	for _, taken := range s.taken {
		held[taken.owner]++
	}
	loser := slices.MinFunc(s.taken, func(a, b *seat) int {
		return cmp.Or(held[b.owner]-held[a.owner], a.lastActive().Compare(b.lastActive()))
	})
	if held[loser.owner]-held[newcomer.owner] < lead {
		return false
	}
	s.taken[slices.Index(s.taken, loser)] = newcomer
	loser.end(errDisplaced)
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
