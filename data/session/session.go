// Package session is the data behind one command: it loads the PATHs, names their datasets,
// publishes them as they become ready, and reloads them when they change.
package session

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweepscope/sweepscope/data/describe"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/source"
	"github.com/sweepscope/sweepscope/model"
)

// Options say how to read the PATHs.
type Options struct {
	Corrections []model.Correction
	// Config is the user's own folder, or empty. Correctable is set where Snapshot.Correct may be used.
	Config      string
	Correctable bool
	// Strict makes an error of any file or row that cannot be read.
	Strict bool
	Watch  bool
	// Merge puts the PATHs into one dataset, under the column input. Compare does so for a comparison.
	Merge, Compare bool
	// Private keeps the folders above a PATH out of what its datasets say.
	Private bool
	Stdin   io.Reader
}

// Session loads some PATHs in the background.
type Session struct {
	feed               *Feed
	arguments          []source.Argument
	merged             bool
	stopLoading, close context.CancelFunc
}

// Open starts to load the PATHs. With none, it gives the built-in datasets.
func Open(ctx context.Context, paths []string, o Options) (*Session, error) {
	if o.Private {
		o.Corrections = asServers(o.Corrections)
	}
	if len(paths) == 0 {
		s := start(ctx, source.BuiltIns(o.Corrections), Options{Corrections: o.Corrections})
		// They are quick to load, and the first screen should have all their tabs.
		_, err := s.feed.Loaded(ctx)
		return s, err
	}
	arguments := source.Parse(paths)
	if err := checkStdin(arguments, o.Watch); err != nil {
		return nil, err
	}
	reading := source.Options{
		Corrections: o.Corrections, Config: o.Config, Correctable: o.Correctable,
		Watched: o.Watch, Private: o.Private, Stdin: o.Stdin,
	}
	sources := make([]source.Source, len(arguments))
	for i, a := range arguments {
		sources[i] = source.NewPath(a, reading)
	}
	s := start(ctx, sources, o)
	s.arguments = arguments
	return s, nil
}

func checkStdin(arguments []source.Argument, watching bool) error {
	count := 0
	for _, a := range arguments {
		if a.Path == input.Stdin {
			count++
		}
	}
	switch {
	case count > 1:
		return errors.New("standard input can be read only once")
	case count > 0 && watching:
		return errors.New("--watch takes files and folders, not standard input")
	}
	return nil
}

func start(ctx context.Context, sources []source.Source, o Options) *Session {
	s := &Session{feed: NewFeed(), merged: (o.Merge || o.Compare) && len(sources) > 1}
	ctx, s.close = context.WithCancel(ctx)
	firstLoad, stopLoading := context.WithCancel(ctx)
	s.stopLoading = stopLoading
	l := &loader{Options: o, feed: s.feed, merged: s.merged}
	for _, one := range sources {
		l.members = append(l.members, &member{source: one, loading: true})
	}
	go l.run(ctx, firstLoad)
	return s
}

// Feed gives what has been loaded.
func (s *Session) Feed() *Feed { return s.feed }

// Merged reports whether the PATHs are put into one dataset, under the column input.
func (s *Session) Merged() bool { return s.merged }

// StopLoading cancels the first load. What is ready stays.
func (s *Session) StopLoading() { s.stopLoading() }

// Close ends all loading and watching.
func (s *Session) Close() { s.close() }

// AbsolutePaths gives the PATHs so that they can be opened from any folder.
func AbsolutePaths(typed []string) ([]string, error) {
	var paths []string
	for _, a := range source.Parse(typed) {
		path, err := filepath.Abs(a.Path)
		if err != nil {
			return nil, err
		}
		if a.Path == input.Stdin {
			path = input.Stdin
		}
		if a.Named {
			path = a.Name + "=" + path
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// ViewsBeside lists the views in the descriptions of some PATHs. Faults are left to loading.
func ViewsBeside(paths []string) (views []model.Question) {
	for _, a := range source.Parse(paths) {
		if shelf, ok := source.NewPath(a, source.Options{}).Shelf(); ok {
			description, _, _ := describe.Read(shelf.Shared)
			views = append(views, cmp.Or(description, &describe.Description{}).Views...)
		}
	}
	return views
}

// Reads reports whether a file is one of the inputs.
func (s *Session) Reads(file os.FileInfo) bool {
	isFile := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, file)
	}
	for _, study := range s.feed.Latest().Studies {
		// Merged inputs report their files by whole paths.
		root := study.Path()
		if s.merged {
			root = ""
		}
		isRead := func(f model.FileReport) bool {
			// A result that the user has set aside is still theirs.
			return (f.Use != model.Skipped || f.By == model.ByUser) && isFile(filepath.Join(root, f.Path))
		}
		if slices.ContainsFunc(study.Files(), isRead) {
			return true
		}
	}
	return slices.ContainsFunc(s.arguments, func(a source.Argument) bool { return isFile(a.Path) })
}

// Tour gives the steps of the tour of the built-in datasets.
func Tour() ([]model.Question, error) { return source.Tour() }
