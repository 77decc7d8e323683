package read

import "context"

// A file that is parsed whole takes many times its size. So the large files of a folder take turns,
// and memory does not grow with the number of cores.

const (
	// A file takes a seat for each seatSize bytes, or all of them.
	seatSize = 4 << 20
	allSeats = 32
)

var (
	seats = make(chan struct{}, allSeats)
	// queue lets one file at a time gather its seats, so that two cannot each wait with half of them.
	queue = make(chan struct{}, 1)
)

// takeTurn waits until a file of some size may be parsed, or the context ends. It gives the way to end
// the turn.
func takeTurn(ctx context.Context, size int64) (leave func()) {
	taken := int64(0)
	leave = func() {
		for range taken {
			<-seats
		}
	}
	if size < seatSize || !enter(ctx, queue) {
		return leave
	}
	defer func() { <-queue }()
	for taken < min(size/seatSize, allSeats) && enter(ctx, seats) {
		taken++
	}
	return leave
}

func enter(ctx context.Context, room chan<- struct{}) bool {
	select {
	case room <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}
