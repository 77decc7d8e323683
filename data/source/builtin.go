package source

import (
	"bytes"
	"context"

	"github.com/sweepscope/sweepscope/data/assemble"
	"github.com/sweepscope/sweepscope/data/builtin"
	"github.com/sweepscope/sweepscope/data/describe"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/read"
	"github.com/sweepscope/sweepscope/model"
)

// BuiltIns gives the embedded datasets, which are read as a user's described files are.
func BuiltIns(corrections []model.Correction) []Source {
	var sources []Source
	for _, name := range builtin.Names {
		sources = append(sources, &builtIn{name: name, corrections: corrections})
	}
	return sources
}

// Tour gives the steps of the tour of the built-in datasets.
func Tour() ([]model.Question, error) {
	description, err := builtInDescription("tour")
	if err != nil {
		return nil, err
	}
	return description.Views, nil
}

type builtIn struct {
	name        string
	corrections []model.Correction
	progress    Progress
}

func (b *builtIn) Name() string                            { return b.name }
func (b *builtIn) Changes(context.Context) <-chan struct{} { return nil }
func (b *builtIn) Progress() *Progress                     { return &b.progress }

func (b *builtIn) Read(ctx context.Context) (*assemble.Input, error) {
	return b.read(ctx, b.corrections, nil)
}

// read gives the earlier input, if there is one and the corrections come to the same.
func (b *builtIn) read(ctx context.Context, own []model.Correction, earlier *assemble.Input) (*assemble.Input, error) {
	description, err := builtInDescription(b.name)
	if err != nil {
		return nil, err
	}
	name := b.name + ".csv"
	in := &assemble.Input{Name: b.name, Path: name, BuiltIn: true, Homes: []string{b.name}}
	onlyShared(description).apply(in, own, func(home string) bool { return home == b.name })
	if earlier != nil && earlier.Recipe.Equal(in.Recipe) {
		return earlier, nil
	}
	in.Again = func(ctx context.Context, own []model.Correction) (*assemble.Input, error) {
		return b.read(ctx, own, in)
	}
	text, err := builtin.Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := input.Drain(ctx, bytes.NewReader(text), &b.progress.Done)
	if err != nil {
		return nil, err
	}
	content, err := read.Alone(ctx, file, name, in.Recipe)
	if err != nil {
		return nil, err
	}
	in.Files = []*assemble.File{{Content: content, Path: name}}
	return in, nil
}

func builtInDescription(name string) (*describe.Description, error) {
	text, err := builtin.Files.ReadFile(name + ".yaml")
	if err != nil {
		return nil, err
	}
	return describe.Parse(text)
}
