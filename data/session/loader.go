package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sweepscope/sweepscope/data/assemble"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/source"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
)

const progressInterval = 100 * time.Millisecond

// loader owns the state of a session. Each source is read in a goroutine of its own, and only the
// goroutine of run changes anything here.
type loader struct {
	Options
	feed    *Feed
	merged  bool
	members []*member
	studies studyCache
	// wasReady is set once the first load has ended well, and isVerified once every correction has
	// been held against some data.
	wasReady, isVerified bool
}

// member is one source and what was last read of it.
type member struct {
	source source.Source
	reading
	loading bool
}

// reading is the outcome of one read.
type reading struct {
	input *assemble.Input
	// datasets is nil for an input that may yet be merged or joined with others.
	datasets []*model.Dataset
	joinKey  string
	err      error
}

type arrival struct {
	member *member
	reading
}

// run publishes a snapshot after each change, and reports progress until the first load has ended.
func (l *loader) run(ctx, firstLoad context.Context) {
	arrivals := make(chan arrival, len(l.members))
	for _, m := range l.members {
		go l.follow(ctx, firstLoad, m, arrivals)
	}
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for l.isLoading() {
		select {
		case a := <-arrivals:
			l.receive(a, arrivals)
		case <-ticker.C:
		case <-firstLoad.Done():
			// A read of a pipe cannot be interrupted, so it is not waited for.
			for _, m := range l.members {
				m.loading = false
			}
		}
		l.publish(ctx)
	}
	for l.Watch {
		select {
		case a := <-arrivals:
			l.receive(a, arrivals)
			l.publish(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (l *loader) isLoading() bool {
	return slices.ContainsFunc(l.members, func(m *member) bool { return m.loading })
}

// follow reads a source once or, under --watch, after each change too.
func (l *loader) follow(ctx, firstLoad context.Context, m *member, arrivals chan<- arrival) {
	var changes <-chan struct{}
	if l.Watch {
		// The watch begins before the first read, so that no change can fall between them.
		changes = m.source.Changes(ctx)
	}
	deliver := func(work context.Context) {
		r := l.read(work, m.source)
		if work.Err() != nil {
			return
		}
		select {
		case arrivals <- arrival{m, r}:
		case <-ctx.Done():
		}
	}
	deliver(firstLoad)
	if changes == nil {
		return
	}
	for range changes {
		deliver(ctx)
	}
}

func (l *loader) read(ctx context.Context, s source.Source) (r reading) {
	ctx, release := input.LimitMemory(ctx, input.MemoryLimit())
	defer release()
	err := guard.Do(func() error {
		in, err := s.Read(ctx)
		if err == nil {
			r, err = l.prepare(ctx, s, in)
		}
		return err
	})
	r.err = naming(s.Name(), err)
	return r
}

// prepare makes the datasets of an input, unless it may yet be merged or joined with others.
func (l *loader) prepare(ctx context.Context, s source.Source, in *assemble.Input) (r reading, err error) {
	r.input = in
	if len(l.members) >= assemble.FewestJoined {
		r.joinKey = source.JoinKey(s, in)
	}
	if !l.merged && r.joinKey == "" {
		r.datasets, err = l.assemble(ctx, in)
	}
	return r, err
}

// naming makes sure that the error of a panic says what was being loaded.
func naming(name string, err error) error {
	_, isPanic := errors.AsType[*guard.Panic](err)
	_, isNamed := errors.AsType[*input.FileError](err)
	if isPanic && !isNamed {
		return &input.FileError{Path: name, Cause: err}
	}
	return err
}

func (l *loader) assemble(ctx context.Context, inputs ...*assemble.Input) ([]*model.Dataset, error) {
	ctx, release := input.LimitMemory(ctx, input.MemoryLimit())
	defer release()
	datasets, err := assemble.Run(ctx, inputs, assemble.Options{Comparing: l.Compare})
	if err != nil || !l.Strict {
		return datasets, naming(inputs[0].Path, err)
	}
	for _, d := range datasets {
		for _, note := range d.Notes() {
			if note.Code == assemble.Unreadable || note.Code == model.BadRow || note.Code == assemble.Unapplied {
				return nil, errors.New(note.Message)
			}
		}
	}
	return datasets, nil
}

// receive takes in an arrival, and any others that are waiting.
func (l *loader) receive(first arrival, more <-chan arrival) {
	first.member.take(first.reading)
	for range len(more) {
		next := <-more
		next.member.take(next.reading)
	}
}

// take keeps what was last read of a source that has become unreadable: it may be half written.
func (m *member) take(r reading) {
	m.loading = false
	switch {
	case r.err == nil:
		m.reading = r
	case errors.Is(r.err, input.ErrNoResults):
		m.reading = reading{err: r.err}
	default:
		m.err = r.err
	}
}
