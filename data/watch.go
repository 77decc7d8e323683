package data

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime lets a burst of writes end before they are looked at.
	settleTime = 80 * time.Millisecond
	// pollInterval is for file systems that send no notifications, such as NFS. Polling always
	// runs, since there is no telling in advance whether they will come.
	pollInterval = time.Second
	// pollShare keeps polling a large tree to this fraction of the time.
	pollShare = 20
)

// Watch reports each change to the source's files, until the context ends. Changes that come
// while one is being dealt with are reported as one.
func (l *Loader) Watch(ctx context.Context) <-chan struct{} {
	w := &watcher{path: l.Path}
	var events <-chan fsnotify.Event
	var faults <-chan error
	if notifier, err := fsnotify.NewWatcher(); err == nil {
		w.follow, events, faults = notifier.Add, notifier.Events, notifier.Errors
		context.AfterFunc(ctx, func() { _ = notifier.Close() })
	}
	w.changed(ctx)
	changes := make(chan struct{}, 1)
	go func() {
		defer close(changes)
		timer, settling := time.NewTimer(pollInterval), false
		defer timer.Stop()
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-faults: //nolint:errcheck // Whatever the notifier missed, the next poll finds.
			case <-events:
				if !settling {
					settling = true
					timer.Reset(settleTime)
				}
			case <-timer.C:
				began := time.Now()
				if w.changed(ctx) && len(changes) == 0 {
					changes <- struct{}{}
				}
				settling = false
				timer.Reset(max(pollInterval, pollShare*time.Since(began)))
			}
		}
	}()
	return changes
}

// watcher compares the files under a path with how they last were.
type watcher struct {
	path string
	// follow asks for notifications about a folder; it is nil where there are none.
	follow func(folder string) error
	stamps map[string]stamp
}

func (w *watcher) changed(ctx context.Context) bool {
	info, err := os.Stat(w.path)
	isFolder := err == nil && info.IsDir()
	// A file's folder is followed, and not the file, so that replacing it by a rename is seen.
	files, folders := []string{w.path}, []string{filepath.Dir(w.path)}
	if isFolder {
		files, folders = nil, nil
		// A folder that cannot be listed has no files, and loading it reports why.
		listed, _ := walk(ctx, w.path)
		for _, name := range listed.files {
			files = append(files, filepath.Join(w.path, name))
		}
		for _, name := range listed.folders {
			folders = append(folders, filepath.Join(w.path, name))
		}
	}
	for i := 0; w.follow != nil && i < len(folders); i++ {
		// Polling covers a folder that cannot be followed.
		_ = w.follow(folders[i])
	}
	stamps := map[string]stamp{}
	for _, file := range append(files, descriptionPath(w.path, isFolder)) {
		stamps[file] = stampOf(file)
	}
	changed := !maps.Equal(stamps, w.stamps)
	w.stamps = stamps
	return changed
}
