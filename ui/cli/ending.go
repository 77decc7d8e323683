package cli

import (
	"context"
	"os"
	"time"

	"github.com/charmbracelet/x/term"

	"github.com/sweepscope/sweepscope/model/guard"
)

// terminalInterval is how often a command that stays on a terminal looks whether it is still there.
const terminalInterval = 250 * time.Millisecond

// whileOnTerminal gives a context that also ends with this process's terminal, if it has one. The hangup
// signal is not enough: it goes to the shell, which may not pass it on.
func (a *app) whileOnTerminal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	file, isFile := a.Stdout.(*os.File)
	if !isFile || a.Width == 0 {
		return ctx, cancel
	}
	var look func()
	look = func() {
		if !term.IsTerminal(file.Fd()) {
			cancel()
		}
		if ctx.Err() == nil {
			time.AfterFunc(terminalInterval, look)
		}
	}
	look()
	return ctx, cancel
}

// untilStopped does some printing, but returns as soon as the context ends, even from a write that nobody
// reads. The process then exits. A server goes on, so it waits for the work, whose writes it can end.
func (a *app) untilStopped(ctx context.Context, work func() error) error {
	if a.client != nil {
		return work()
	}
	done := make(chan error, 1)
	go func() { done <- guard.Do(work) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
