package input

import "testing"

func TestOnlyASmallHeapIsGivenMoreRoomThanGoGivesIt(t *testing.T) {
	for live, want := range map[int]int{0: 800, 8 * mebibyte: 400, 32 * mebibyte: 100, 1000 * mebibyte: 100} {
		if got := percentFor(live); got != want {
			t.Errorf("%d bytes in use may grow by %d%%, want %d%%", live, got, want)
		}
	}
}
