package source

import (
	"context"
	"errors"

	"github.com/sweepscope/sweepscope/data/assemble"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/read"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// This file reads the files of an input again, under other corrections.

// filling gives an input its files. The earlier input is nil on a first read. It also gives the way
// to do the same again, with what it has read by then.
type filling func(ctx context.Context, in, earlier *assemble.Input) (filling, error)

// complete fills an input that has its recipe, and lets it be made again under another.
func (p *Path) complete(ctx context.Context, in, earlier *assemble.Input, kept stored, fill filling) error {
	refill, err := fill(ctx, in, earlier)
	in.Again = func(ctx context.Context, own []model.Correction) (next *assemble.Input, err error) {
		err = guard.Do(func() (err error) {
			next, err = p.again(ctx, in, kept, own, refill)
			return err
		})
		return next, p.placed(ctx, err)
	}
	return err
}

func (p *Path) again(
	ctx context.Context, in *assemble.Input, kept stored, own []model.Correction, fill filling,
) (next *assemble.Input, err error) {
	// A client of a server sees the description that the server has read, and no later one.
	if !p.options.Private {
		if kept, err = p.readStored(); err != nil {
			return nil, err
		}
	}
	next = &assemble.Input{Name: in.Name, Path: in.Path, IsFolder: in.IsFolder, Homes: in.Homes}
	kept.apply(next, own, p.isHome)
	if next.Recipe.Equal(in.Recipe) && next.DescriptionText == in.DescriptionText {
		return in, nil
	}
	return next, p.complete(ctx, next, in, kept, fill)
}

// loneFile fills an input from one file, which open gives anew each time.
func (p *Path) loneFile(open func() (*input.File, error)) filling {
	var fill filling
	fill = func(ctx context.Context, in, earlier *assemble.Input) (filling, error) {
		if earlier != nil && in.Recipe.ReadsAlike(earlier.Recipe) {
			in.Files = earlier.Files
			return fill, nil
		}
		file, err := open()
		if err != nil {
			return nil, err
		}
		return fill, p.addLoneFile(ctx, in, file)
	}
	return fill
}

// stream is loneFile for what can be drained only once. Its bytes are kept only if they may be needed.
func (p *Path) stream(drained *input.File) filling {
	return p.loneFile(func() (*input.File, error) {
		if drained == nil {
			return nil, errors.New("it cannot be read again")
		}
		file := *drained
		if !p.options.Correctable {
			drained = nil
		}
		return &file, nil
	})
}

// filling fills an input from a listing of the folder. Later fillings keep to the same files.
func (f *folder) filling(listed *listing, isPrivate bool) filling {
	return func(ctx context.Context, in, earlier *assemble.Input) (filling, error) {
		reader := *f
		if earlier != nil {
			reader.progress = &Progress{}
			reader.isCurrent = func(o *outcome) bool { return o.holdsUnder(in.Recipe, earlier.Recipe) }
		}
		err := reader.addFiles(ctx, in, listed)
		reader.isCurrent = nil
		if earlier == nil && isPrivate {
			reader.seal(in.Recipe)
		}
		if earlier == nil && f.isWatched {
			f.remembered = reader.remembered
		}
		return reader.filling(listed, isPrivate), err
	}
}

// seal keeps a server's clients from the files that it does not serve, which may be anything.
func (f *folder) seal(r recipe.Recipe) {
	for name, o := range f.remembered {
		if _, isSkipped := skipping(r, name); isSkipped {
			f.remembered[name] = &outcome{name: name, err: &read.NoResults{Why: "it is not served"}, isSealed: true}
		} else {
			o.isSealed = o.content == nil
		}
	}
}

// holdsUnder reports whether a file would give the same under a new recipe.
func (o *outcome) holdsUnder(r, earlier recipe.Recipe) bool {
	switch {
	case o.isSealed:
		return true
	case o.stamps == nil || o.isForced != isForced(r, o.name) && (o.isForced || o.content == nil):
		return false
	}
	isToolsOwn := o.content != nil && len(o.content.Tables) == 0
	return r.ReadsAlike(earlier) || isToolsOwn && r.Decimal == earlier.Decimal
}

// isForced reports whether the user says that a file has results, whatever its headers are.
func isForced(r recipe.Recipe, name string) bool {
	use, said := r.UseOf(name)
	return said && recipe.NeedsResults(use)
}

// markSkipped gives the user's word as the reason, for each file that they say to skip.
func markSkipped(in *assemble.Input) {
	for i, report := range in.Passed {
		if use, isSkipped := skipping(in.Recipe, report.Path); isSkipped {
			in.Passed[i].Use, in.Passed[i].Ground = model.Skipped, recipe.UseGround(use)
		}
	}
}

func skipping(r recipe.Recipe, name string) (model.Correction, bool) {
	use, said := r.UseOf(name)
	return use, said && model.Use(use.Choice) == model.Skipped
}
