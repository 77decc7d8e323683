package tui

import (
	"context"
	"sync"

	"github.com/sweepscope/sweepscope/model/analysis"
)

// Progress is how far the loading of one PATH has come.
type Progress struct {
	Name string
	// Total is zero where it is not known, as for a pipe.
	Done, Total int64
	// Files is set when Done counts files, not bytes.
	Files bool
}

// Snapshot is the data at one moment.
type Snapshot struct {
	Studies []*analysis.Study
	Loading []Progress
	// Ready is set once the first load has ended, with Err if it failed.
	Ready bool
	Err   error
	// Trouble says why a watched PATH could not be read again; its last good data stays.
	Trouble string
	// Version counts the snapshots of a feed, from 1.
	Version int
}

// Feed hands the latest snapshot to any number of explorers. A slow one skips snapshots, and
// never holds up the rest.
type Feed struct {
	mutex   sync.Mutex
	latest  Snapshot
	changed chan struct{}
}

// NewFeed makes a feed with no snapshot yet.
func NewFeed() *Feed { return &Feed{changed: make(chan struct{})} }

// Publish replaces the snapshot.
func (f *Feed) Publish(s Snapshot) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	s.Version = f.latest.Version + 1
	f.latest = s
	close(f.changed)
	f.changed = make(chan struct{})
}

// Latest gives the current snapshot.
func (f *Feed) Latest() Snapshot {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.latest
}

// Await waits for a snapshot that is accepted. If the context ends first, it gives the latest.
func (f *Feed) Await(ctx context.Context, accept func(Snapshot) bool) (Snapshot, error) {
	for {
		f.mutex.Lock()
		latest, changed := f.latest, f.changed
		f.mutex.Unlock()
		if accept(latest) {
			return latest, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return latest, ctx.Err()
		}
	}
}
