package input

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/sweepscope/sweepscope/model/guard"
)

// Job is work that Run has started. Long loops call Pass, and large allocations Need. Either may end
// the job's goroutine, so only that goroutine may call them. A Job that is nil, or has
// ended, stops nothing.
type Job struct {
	ctx context.Context
	// line is how far into its file the work has come, or zero.
	line atomic.Int64
	// refusal is set where the job ended for want of memory.
	refusal error
}

// Run does some work under guard, in a goroutine of its own. It returns as soon as the context ends,
// even from a call into a library, and so the work must change nothing that its caller then uses.
func Run[T any](ctx context.Context, work func(*Job) (T, error)) (T, error) {
	var result, none T
	var err error
	job, ended := &Job{ctx: ctx}, make(chan struct{})
	go func() {
		growStack()
		defer close(ended)
		// What the work made may still point to the job.
		defer func() { job.ctx = context.Background() }()
		err = guard.Do(func() (err error) {
			job.Pass(0)
			result, err = work(job)
			return err
		})
	}()
	select {
	case <-ended:
	case <-ctx.Done():
	}
	switch {
	case IsOutOfMemory(ctx):
		return none, OutOfMemory(ctx, int(job.line.Load()))
	case ctx.Err() != nil:
		return none, ctx.Err()
	case job.refusal != nil:
		return none, job.refusal
	}
	return result, err
}

// growStack takes at once the stack that reading a file needs. Left to itself, each of a folder's
// thousands of goroutines would copy its stack three times on the way there.
//
//go:noinline
func growStack() {
	var room [16 << 10]byte
	runtime.KeepAlive(&room)
}

// Pass notes that the work has come to a line, and ends the job if its context has ended.
func (j *Job) Pass(line int) {
	if j != nil {
		j.line.Store(int64(line))
		j.Check()
	}
}

// Check is Pass for work that has no line, or stays on one.
func (j *Job) Check() {
	if j != nil && j.ctx.Err() != nil {
		runtime.Goexit()
	}
}

// Need comes before an allocation, and ends the job with a fault if so many bytes would pass the
// limit on memory.
func (j *Job) Need(bytes int) {
	j.Check()
	if j != nil && !hasRoom(j.ctx, bytes) {
		j.refusal = OutOfMemory(j.ctx, int(j.line.Load()))
		runtime.Goexit()
	}
}

// Grow is slices.Grow, for a slice that may become large.
func Grow[T any](j *Job, values []T, more int) []T {
	if cap(values)-len(values) >= more {
		return values
	}
	var one T
	// A large slice grows by a quarter.
	j.Need(max(len(values)+more, cap(values)+cap(values)/4) * int(unsafe.Sizeof(one)))
	return slices.Grow(values, more)
}
