package input

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// What a file costs depends on its shape as much as on its size, so the memory itself has a limit too.

const (
	// watchInterval is how often the memory is looked at during a load.
	watchInterval = 50 * time.Millisecond
	// smallShare is the part of the limit below which an allocation is left to that watch.
	smallShare = 256
	// garbageShare is the part of the limit that garbage may add to it.
	garbageShare = 16
)

// MemoryLimit is MaxMemory, unless the user has set GOMEMLIMIT higher, or ulimit -v leaves less.
func MemoryLimit() int {
	chosen := 0
	if isPacedByUser() {
		chosen = int(debug.SetMemoryLimit(-1))
	}
	return memoryLimit(chosen, addressSpace())
}

func isPacedByUser() bool { return os.Getenv("GOMEMLIMIT") != "" }

func memoryLimit(chosen, addressSpace int) int {
	const (
		// reserved is the address space that the runtime takes besides the heap.
		reserved = 1280 * mebibyte
		least    = 256 * mebibyte
	)
	// Holes in the heap take address space too.
	usable := max((addressSpace-reserved)/3*2, least)
	return min(max(MaxMemory, chosen), usable) / mebibyte * mebibyte
}

// errMemory is the cause with which LimitMemory ends a context.
var errMemory = errors.New("out of memory")

type limitKey struct{}

// LimitMemory gives a context that ends once the process has more than some bytes in use, and in which
// Job.Need refuses what would make it so. A limit that the context already has stays.
func LimitMemory(ctx context.Context, bytes int) (context.Context, context.CancelFunc) {
	if ctx.Value(limitKey{}) != nil {
		return ctx, func() {}
	}
	// Collections up to this one may have counted what an earlier load held.
	stale := readHeap().collections + 1
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, limitKey{}, bytes))
	var watch func()
	watch = func() {
		if ctx.Err() != nil {
			return
		}
		now := readHeap()
		now.pace()
		if now.live > bytes && now.collections > stale {
			cancel(errMemory)
		}
		time.AfterFunc(watchInterval, watch)
	}
	time.AfterFunc(watchInterval, watch)
	return ctx, func() { cancel(nil) }
}

// IsOutOfMemory reports whether a context has ended for its limit on memory.
func IsOutOfMemory(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errMemory) }

// OutOfMemory is the refusal, placed at a line, for a context's limit on memory.
func OutOfMemory(ctx context.Context, line int) *Fault {
	limit, _ := ctx.Value(limitKey{}).(int)
	return TooMany(line, limit, "of memory to load")
}

// hasRoom collects the garbage before it says no.
func hasRoom(ctx context.Context, bytes int) bool {
	limit, isLimited := ctx.Value(limitKey{}).(int)
	switch {
	case !isLimited || bytes < limit/smallShare:
		return true
	case bytes > limit:
		return false
	case readHeap().allocated+bytes <= limit:
		return true
	}
	debug.FreeOSMemory()
	return readHeap().live+bytes <= limit
}

// heap has the bytes that the last collection found in use, and those allocated now, with the garbage.
type heap struct{ live, allocated, collections int }

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/cycles/total:gc-cycles"},
	}
	metrics.Read(samples)
	return heap{int(samples[0].Value.Uint64()), int(samples[1].Value.Uint64()), int(samples[2].Value.Uint64())}
}

var pacing sync.Once

// pace keeps garbage from doubling a large heap, as it would by default. From then on the ceiling
// follows each collection, so that it rises for the views of a large dataset.
func (h heap) pace() {
	if h.allocated < MemoryLimit()/4 || isPacedByUser() {
		return
	}
	h.setCeiling()
	pacing.Do(func() { afterEachCollection(heap.setCeiling) })
}

func (h heap) setCeiling() {
	held := max(MemoryLimit(), h.live)
	debug.SetMemoryLimit(int64(held + held/garbageShare))
}
