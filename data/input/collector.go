package input

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Go first collects garbage at 4 MB, and then whenever the heap has doubled. Reading a folder of logs
// keeps little, and so would collect dozens of times.
const (
	// leastHeadroom is how much may be allocated between two collections, however little is in use.
	leastHeadroom = 32 << 20
	// Go sets its goal as for a heap of at least leastHeap, and by default adds usualPercent to it.
	leastHeap    = 4 << 20
	usualPercent = 100
)

// SpaceCollections keeps a small heap from being collected too often, unless the user has set GOGC.
func SpaceCollections() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(percentFor(0))
	afterEachCollection(func(h heap) { debug.SetGCPercent(percentFor(h.live)) })
}

func percentFor(live int) int { return max(usualPercent, 100*leastHeadroom/max(live, leastHeap)) }

func afterEachCollection(do func(heap)) {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		do(readHeap())
		afterEachCollection(do)
	}, struct{}{})
}
