package export_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/model/view/viewtest"
	"github.com/sweepscope/sweepscope/ui/export"
)

func longTable(t *testing.T, rows int) *view.Result {
	t.Helper()
	var text strings.Builder
	text.WriteString("model concurrency output_tps ttft.p95\n")
	for i := range rows {
		fmt.Fprintf(&text, "a-model-with-a-long-name-%d %d %d.5 %d.25\n", i%7, 1+i%16, 100+i%900, 20+i%300)
	}
	return viewtest.Ask(t, viewtest.Draft(text.String()), view.Table)
}

// watcher is a writer that calls a function before each write, and counts the bytes.
type watcher struct {
	before func()
	bytes  int
}

func (w *watcher) Write(data []byte) (int, error) {
	w.before()
	w.bytes += len(data)
	return len(data), nil
}

func liveHeap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// isPicture reports whether a format has only the rows that fit in one picture.
func isPicture(format export.Format) bool { return format.Name == "svg" || format.Name == "png" }

func TestNoFormatKeepsTheRowsThatItWrites(t *testing.T) {
	r := longTable(t, 40_000)
	for _, format := range export.Formats {
		if isPicture(format) {
			continue
		}
		start, most := liveHeap(), 0
		out := &watcher{before: func() { most = max(most, liveHeap()) }}
		must(t, format.Write(t.Context(), out, r, options))
		if grown := most - start; grown > out.bytes/2 {
			t.Errorf("%s held %d bytes to write %d", format.Name, grown, out.bytes)
		}
	}
}

func TestEveryFormatStopsWithItsContext(t *testing.T) {
	const twoBuffers = 128 << 10
	r := longTable(t, 40_000)
	for _, format := range export.Formats {
		ctx, cancel := context.WithCancel(t.Context())
		if isPicture(format) {
			// A picture is written in one go.
			cancel()
		}
		out := &watcher{before: cancel}
		if err := format.Write(ctx, out, r, options); !errors.Is(err, context.Canceled) || out.bytes > twoBuffers {
			t.Errorf("%s wrote %d bytes, and ended with %v", format.Name, out.bytes, err)
		}
		cancel()
	}
}
