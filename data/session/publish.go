package session

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/guard"
	"github.com/sweepscope/sweepscope/model/recipe"
)

var errStopped = errors.New("loading was stopped before any dataset was ready")

func (l *loader) publish(ctx context.Context) {
	snapshot := Snapshot{Ready: !l.isLoading()}
	for _, m := range l.members {
		if m.loading {
			snapshot.Loading = append(snapshot.Loading, progressOf(m))
		} else {
			l.report(&snapshot, m.err)
		}
	}
	l.report(&snapshot, guard.Do(func() error { return l.addStudies(ctx, &snapshot) }))
	if snapshot.Ready && snapshot.Err == nil {
		snapshot.Err = l.checkLoaded(snapshot.Studies)
	}
	snapshot.Ready = snapshot.Ready || snapshot.Err != nil
	if snapshot.Ready {
		snapshot.loader = l.copied()
	}
	l.feed.Publish(snapshot)
}

func progressOf(m *member) Progress {
	p := m.source.Progress()
	return Progress{Name: m.source.Name(), Done: p.Done.Load(), Total: p.Total.Load(), Files: p.Files.Load()}
}

// report ends the session on an error. Under --watch it may pass, and is only trouble, unless a PATH
// was not there to begin with.
func (l *loader) report(snapshot *Snapshot, err error) {
	wasNeverThere := errors.Is(err, fs.ErrNotExist) && !l.wasReady
	switch {
	case err == nil:
	case l.Watch && !wasNeverThere:
		snapshot.Trouble = err.Error()
	default:
		snapshot.Err = cmp.Or(snapshot.Err, err)
	}
}

// checkLoaded makes sure that every flag corrects something, as soon as there is data to look in.
func (l *loader) checkLoaded(studies []*analysis.Study) error {
	l.wasReady = true
	switch {
	case len(studies) == 0 && !l.Watch:
		return errStopped
	case len(studies) == 0 || l.isVerified:
		return nil
	}
	l.isVerified = true
	return recipe.Verify(l.Corrections, effectsOf(studies), l.Watch)
}
