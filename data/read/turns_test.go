package read

import (
	"context"
	"testing"
)

func TestALargeFileHasItsTurnAloneAndSmallOnesNeverWait(t *testing.T) {
	expectSeats := func(want int) {
		t.Helper()
		if len(seats) != want {
			t.Errorf("%d seats are taken, want %d", len(seats), want)
		}
	}
	leave := takeTurn(t.Context(), 1<<30)
	expectSeats(allSeats)
	takeTurn(t.Context(), 1<<20)()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	takeTurn(cancelled, 1<<30)()
	expectSeats(allSeats)
	leave()
	first, second := takeTurn(t.Context(), 3*seatSize), takeTurn(t.Context(), seatSize)
	expectSeats(4)
	first()
	second()
	expectSeats(0)
}
