// Command sweepscope is a terminal explorer for LLM serving benchmark results.
package main

import (
	"context"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/sweepscope/sweepscope/ui/cli"
)

func main() {
	delayFirstCollection()
	stopSignals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	// To ask for a signal that is ignored would undo nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		stopSignals = append(stopSignals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	// The first signal asks for a clean stop, and a second one is left to end the program.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Local()))
}

// delayFirstCollection lets the heap grow to about what a million rows take before garbage is
// first collected. Nearly all that a load allocates is kept, so earlier collections only cost time.
func delayFirstCollection() {
	const firstHeap = 184 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(firstHeap)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, debug.SetGCPercent(-1))
}
