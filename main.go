// Command sweepscope is a terminal explorer for LLM serving benchmark results.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/sweepscope/sweepscope/ui/cli"
)

func main() {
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
