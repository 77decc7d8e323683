package assemble

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/guard"
)

// Unreadable is the code of the note about a file that should have been a result.
const Unreadable = "unreadable"

// runGuarded runs the stages. If one panics, it finds the files of a folder that make it do so on
// their own, reports those as unreadable, and goes on with the rest.
func runGuarded(ctx context.Context, inputs []*Input, options Options, list []stage) ([]*model.Dataset, error) {
	try := func(inputs ...*Input) ([]*model.Dataset, error) {
		datasets, err := input.Run(ctx, func(job *input.Job) ([]*model.Dataset, error) {
			return runStages(job, inputs, options, list)
		})
		if _, isPlaced := errors.AsType[*input.FileError](err); !isPlaced && input.IsOverLimit(err) {
			return nil, &input.FileError{Path: pathOf(inputs), Cause: fmt.Errorf("putting the runs together: %w", err)}
		}
		return datasets, err
	}
	datasets, err := try(inputs...)
	if !isPanic(err) {
		return datasets, err
	}
	sound := make([]*Input, len(inputs))
	for i, in := range inputs {
		sound[i], err = in.withoutFaults(func(f *File) error {
			alone := *in
			alone.Files = []*File{f}
			_, err := try(&alone)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return try(sound...)
}

func isPanic(err error) bool {
	_, ok := errors.AsType[*guard.Panic](err)
	return ok
}

// withoutFaults gives the input without the files on which a trial panics. If none is left, that is
// an error.
func (in *Input) withoutFaults(trial func(*File) error) (*Input, error) {
	sound := *in
	sound.Files = nil
	var last error
	for _, f := range in.Files {
		err := trial(f)
		if !isPanic(err) {
			sound.Files = append(sound.Files, f)
			continue
		}
		last = &input.FileError{Path: in.shown(f.Path), Cause: err}
		report := model.FileReport{Path: f.Path, Use: model.Unreadable, Ground: byFormat(err.Error())}
		sound.Passed = append(slices.Clip(sound.Passed), report)
		sound.Notes = append(slices.Clip(sound.Notes), model.Note{Code: Unreadable, Message: last.Error()})
	}
	if len(sound.Files) == 0 {
		return nil, last
	}
	return &sound, nil
}

// shown gives one of the input's files as a message names it.
func (in *Input) shown(file string) string {
	if in.IsFolder {
		return filepath.Join(in.Path, file)
	}
	return in.Path
}
