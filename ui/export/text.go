package export

import (
	"slices"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

var textFormat = Format{
	Name:      "text",
	Extension: ".txt",
	result:    writeText,
	records: func(out *output, records view.Records, o Options) {
		o.print(out, render.PrintFigure(out.ctx, records.Table(), o.Theme, o.Width))
	},
	heading: func(out *output, title, caption string, o Options) {
		o.paint(out, theme.Text(theme.Selected, title))
		o.paint(out, theme.Wrap(theme.Accent, caption, o.Width)...)
	},
}

// writeText prints the context, what was found and the headline, the figures, and the notes, with a line between.
func writeText(out *output, r *view.Result, o Options) {
	o.paint(out, theme.Wrap(theme.Dim, r.FullContext(), o.Width)...)
	if r.Found != nil {
		o.paint(out, theme.Wrap(theme.Dim, r.Found.Line(render.Unlimited).String(), o.Width)...)
	}
	o.paint(out, theme.Wrap(theme.Strong, r.Headline, o.Width)...)
	o.print(out, spaced(render.Print(out.ctx, r.Scene(), o.Theme, o.Width)))
	var notes []theme.Line
	for _, note := range r.Footnotes() {
		notes = append(notes, render.Note(note, o.Width)...)
	}
	o.print(out, spaced(slices.Values(notes)))
}

// spaced puts an empty line before some lines, if there are any.
func spaced(lines render.Lines) render.Lines {
	return func(yield func(theme.Line) bool) {
		isFirst := true
		for line := range lines {
			if isFirst && !yield(nil) || !yield(line) {
				return
			}
			isFirst = false
		}
	}
}

func (o Options) paint(out *output, lines ...theme.Line) { o.print(out, slices.Values(lines)) }

func (o Options) print(out *output, lines render.Lines) {
	for line := range lines {
		if !out.isOpen() {
			return
		}
		out.put(o.Theme.Paint(line.Clip(o.Width)), "\n")
	}
}
