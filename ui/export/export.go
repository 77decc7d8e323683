// Package export writes the answer of any view in the output formats: text, Markdown, pictures and
// pages from its figures, CSV and JSON from its records.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// Options say how output for people looks.
type Options struct {
	Theme *theme.Theme
	// Width is render.Unlimited for a file or a pipe.
	Width int
	// Origin says which dataset answers. In JSON it goes before the other notes.
	Origin []model.Note
	// Command, if set, is the one that gives the answer again.
	Command string
	// Warn, if set, is told of what a format could not write as it is.
	Warn func(message string)
}

// Format is one value of --output.
type Format struct {
	Name, Extension string
	// Binary formats are never for a terminal.
	Binary  bool
	result  func(out *output, r *view.Result, o Options)
	records func(out *output, records view.Records, o Options)
	// heading is nil for a format that cannot hold several answers.
	heading func(out *output, title, caption string, o Options)
	// report is nil for a format that no report is written in.
	report func(out *output, r Report, o Options)
	// untold gives the notes that a person who sees only stderr would miss; nil is only the warnings.
	untold func(r *view.Result) []model.Note
}

// Formats lists the output formats, the default first.
var Formats = []Format{textFormat, Markdown, csvFormat, jsonFormat, svgFormat, pngFormat, HTML}

// Names lists the values of --output.
func Names() []string {
	names := make([]string, len(Formats))
	for i, f := range Formats {
		names[i] = f.Name
	}
	return names
}

// Named finds a format, or else gives the default.
func Named(name string) Format { return Formats[max(slices.Index(Names(), name), 0)] }

// Extensions words the endings that choose a format: ".csv, .json or .md".
func Extensions() string {
	var endings []string
	for _, f := range Formats {
		endings = append(endings, f.Extension)
	}
	slices.Sort(endings)
	last := len(endings) - 1
	return strings.Join(endings[:last], ", ") + " or " + endings[last]
}

// ForPath finds the format that a file's ending asks for.
func ForPath(path string) (Format, error) {
	for _, f := range Formats {
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("%q does not end in %s", path, Extensions())
}

// Write writes an answer as it goes, and stops at the first error or when the context ends. A panic in
// its body or in drawing it becomes an error that names the view.
func (f Format) Write(ctx context.Context, w io.Writer, r *view.Result, o Options) error {
	return view.Guard(r.Spec.Kind, func() error {
		return writeTo(ctx, w, func(out *output) { f.result(out, r, o) })
	})
}

// WriteRecords writes records that are no view's.
func (f Format) WriteRecords(ctx context.Context, w io.Writer, records view.Records, o Options) error {
	return writeTo(ctx, w, func(out *output) { f.records(out, records, o) })
}

// HoldsSteps reports whether WriteStep can be used.
func (f Format) HoldsSteps() bool { return f.heading != nil }

// WriteStep writes an answer as one of several, under a title and a caption whose figures it fills in.
func (f Format) WriteStep(ctx context.Context, w io.Writer, title, caption string, r *view.Result, o Options) error {
	return view.Guard(r.Spec.Kind, func() error {
		return writeTo(ctx, w, func(out *output) {
			f.heading(out, title, r.Fill(caption), o)
			out.put("\n")
			f.result(out, r, o)
			out.put("\n")
		})
	})
}

// Untold gives the notes of an answer that should go to stderr beside this format.
func (f Format) Untold(r *view.Result) []model.Note {
	if f.untold == nil {
		return r.Warnings()
	}
	return f.untold(r)
}
