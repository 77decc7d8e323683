package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/sweepscope/sweepscope/data"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/ui/tui"
)

const (
	progressInterval = 100 * time.Millisecond
	// preparedRows is the size from which a dataset is worth preparing ahead of its first view.
	preparedRows = 50_000
)

var (
	errNoPaths = errors.New("this server shows only the datasets that it serves, and takes no PATH; see list")
	errStopped = errors.New("loading was stopped before any dataset was ready")
)

// session is the data behind one command: it loads the PATHs, and publishes what is ready.
type session struct {
	feed  *tui.Feed
	paths []string
	// stopLoading cancels the first load, and close everything.
	stopLoading, close func()

	options data.Options
	// merged puts the PATHs into one dataset, under the column input.
	merged, comparing, watching bool

	mutex   sync.Mutex
	sources []*source
}

// source is one PATH and what was last read of it.
type source struct {
	loader  *data.Loader
	studies []*analysis.Study
	loading bool
	err     error
}

// open starts to load the PATHs, or gives the built-in or the served datasets.
func (a *app) open(ctx context.Context, paths []string, comparing bool) (*session, error) {
	s := &session{feed: tui.NewFeed(), paths: paths, close: func() {}, merged: (comparing || a.merge) && len(paths) > 1, comparing: comparing, watching: a.watch}
	var err error
	switch s.options, err = a.readOptions(); {
	case err != nil:
		return nil, err
	case a.client != nil && len(paths) > 0:
		return nil, errNoPaths
	case a.client != nil:
		s.feed = a.served
		return s, nil
	case len(paths) == 0:
		return s, a.openBuiltins(s)
	}
	sources := data.Sources(paths)
	if err := a.checkSources(sources); err != nil {
		return nil, err
	}
	for _, one := range sources {
		s.sources = append(s.sources, &source{loader: &data.Loader{Source: one, Options: s.options, Remember: a.watch, Private: a.serving}, loading: true})
	}
	ctx, s.close = context.WithCancel(ctx)
	var loading context.Context
	loading, s.stopLoading = context.WithCancel(ctx)
	go s.run(ctx, loading)
	return s, nil
}

func (a *app) openBuiltins(s *session) error {
	if a.watch || len(a.reading()) > 0 {
		return errors.New("--watch, --as, --label, --decimal and --merge need a PATH")
	}
	if a.PipedStdin {
		a.tell("standard input is not read; give - as the PATH to read it")
	}
	datasets, err := data.Builtins()
	s.feed.Publish(tui.Snapshot{Studies: study(datasets), Ready: true})
	return err
}

func (a *app) checkSources(sources []data.Source) error {
	fromStdin := len(slices.DeleteFunc(slices.Clone(sources), func(s data.Source) bool { return s.Path != data.Stdin }))
	switch {
	case fromStdin > 1:
		return errors.New("standard input can be read only once")
	case fromStdin > 0 && a.watch:
		return errors.New("--watch takes files and folders, not standard input")
	}
	return nil
}

// loaded waits for the first load, and gives its error. If the context ends first, it gives what
// has been loaded so far.
func (s *session) loaded(ctx context.Context) (tui.Snapshot, error) {
	snapshot, err := s.feed.Await(ctx, func(s tui.Snapshot) bool { return s.Ready })
	return snapshot, cmp.Or(err, snapshot.Err)
}

func study(datasets []*model.Dataset) []*analysis.Study {
	studies := make([]*analysis.Study, len(datasets))
	for i, d := range datasets {
		if studies[i] = analysis.NewStudy(d); d.Rows > preparedRows {
			studies[i].Prepare()
		}
	}
	return studies
}

// run loads every source at once, reports progress meanwhile, and then watches if asked to.
func (s *session) run(ctx, loading context.Context) {
	var loads sync.WaitGroup
	for _, one := range s.sources {
		loads.Go(func() {
			if s.watching {
				// The watch begins before the first read, so that no change can fall between them.
				changes := one.loader.Watch(ctx)
				defer func() { go s.reload(ctx, one, changes) }()
			}
			s.load(loading, one)
		})
	}
	done := make(chan struct{})
	go func() { loads.Wait(); close(done) }()
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			s.update(func() {})
		case <-loading.Done():
			// A read of a pipe cannot be interrupted, so it is not waited for.
			s.update(func() {
				for _, one := range s.sources {
					one.loading = false
				}
			})
			return
		}
	}
}

func (s *session) reload(ctx context.Context, one *source, changes <-chan struct{}) {
	for range changes {
		s.load(ctx, one)
	}
}

func (s *session) load(ctx context.Context, one *source) {
	datasets, err := one.loader.Load(ctx)
	if ctx.Err() != nil {
		return
	}
	s.update(func() {
		// Under --watch a file may be half written, and what was last read of it stays.
		if one.loading, one.err = false, err; err == nil || errors.Is(err, data.ErrNoResults) {
			for _, d := range datasets {
				if len(s.sources) > 1 && len(datasets) > 1 && !s.merged {
					d.Name = one.loader.Name + "/" + d.Name
				}
			}
			one.studies = study(datasets)
			s.nameApart(one)
		}
	})
}

// nameApart numbers the datasets of a source whose names are taken.
func (s *session) nameApart(one *source) {
	taken := map[string]bool{}
	for _, other := range s.sources {
		for _, study := range other.studies {
			taken[study.Name] = taken[study.Name] || other != one
		}
	}
	for _, study := range one.studies {
		for n, name := 2, study.Name; taken[study.Name]; n++ {
			study.Name = fmt.Sprintf("%s-%d", name, n)
		}
		taken[study.Name] = true
	}
}

// update changes the sources, and publishes the snapshot that results.
func (s *session) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
	wasReady := s.feed.Latest().Ready
	snapshot := tui.Snapshot{Ready: true}
	var inputs []data.Input
	for _, one := range s.sources {
		progress := &one.loader.Progress
		switch {
		case one.loading:
			snapshot.Ready = false
			snapshot.Loading = append(snapshot.Loading, tui.Progress{
				Name: one.loader.Name, Done: progress.Done.Load(), Total: progress.Total.Load(), Files: progress.Files.Load(),
			})
		case one.err != nil && s.watching && (wasReady || !errors.Is(one.err, fs.ErrNotExist)):
			snapshot.Trouble = one.err.Error()
		case snapshot.Err == nil:
			snapshot.Err = one.err
		}
		input := data.Input{Name: one.loader.Name}
		for _, study := range one.studies {
			input.Datasets = append(input.Datasets, study.Dataset)
		}
		snapshot.Studies, inputs = append(snapshot.Studies, one.studies...), append(inputs, input)
	}
	if s.merged {
		if snapshot.Studies = nil; snapshot.Ready {
			snapshot.Studies = study(data.ByInput(inputs, s.comparing))
		}
	}
	if snapshot.Ready && snapshot.Err == nil && !s.watching {
		snapshot.Err = s.checkLoaded(snapshot.Studies)
	}
	snapshot.Ready = snapshot.Ready || snapshot.Err != nil
	s.feed.Publish(snapshot)
}

// checkLoaded makes sure that every --as found its column.
func (s *session) checkLoaded(studies []*analysis.Study) error {
	if len(studies) == 0 {
		return errStopped
	}
	for _, mapping := range s.options.Mappings {
		var headers []string
		for _, study := range studies {
			for _, c := range study.Columns {
				headers = append(append(headers, c.Sources...), c.Name)
			}
		}
		if !mapping.Names(headers...) {
			slices.Sort(headers)
			hint := "the columns are " + model.List(slices.Compact(headers))
			if nearest := model.Nearest(mapping.Header, headers); nearest != "" {
				hint = "did you mean " + nearest + "?"
			}
			return fmt.Errorf("--as: %w", &model.UnknownColumnError{Name: mapping.Header, Hint: hint})
		}
	}
	return nil
}
