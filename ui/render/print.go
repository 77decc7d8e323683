package render

import (
	"context"
	"iter"
	"slices"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// Lines are drawn one at a time, as they are asked for, so a long figure takes no more memory than a short one.
type Lines = iter.Seq[theme.Line]

// Print draws a whole scene within a width. Once the context ends, the lines stop short.
func Print(ctx context.Context, scene *figure.Scene, th *theme.Theme, width int) Lines {
	layout := scene.Arrange(figure.Room{Medium: figure.Paper, Letters: finite(width)}, figure.Place{})
	if layout.Scrolls {
		width = finite(width)
	}
	return PrintFigure(ctx, layout.Main, th, width)
}

// PrintFigure is Print for one figure.
func PrintFigure(ctx context.Context, f figure.Figure, th *theme.Theme, width int) Lines {
	c := newPaper(th)
	c.done = ctx.Done()
	return c.print(f, width, 0)
}

func (c *canvas) print(f figure.Figure, width, height int) Lines {
	if long := c.printLong(f, width); long != nil {
		return long
	}
	return slices.Values(c.draw(f, width, height).Lines)
}

// printLong prints the figures whose length grows with the data, and gives nil for the others.
func (c *canvas) printLong(f figure.Figure, width int) Lines {
	switch f := f.(type) {
	case figure.Stack:
		return c.printStack(f, width)
	case *figure.Table:
		return c.measured(c.tableSheet(f)).print(width)
	case *figure.Listing:
		return c.measured(c.listingSheet(f)).printWrapped(width)
	case *figure.Heat:
		return chain(c.measured(c.heatSheet(f)).print(width), slices.Values([]theme.Line{c.heatKey(f)}))
	case figure.Ranking:
		return c.printRanking(f, finite(width))
	}
	return nil
}

func chain(parts ...Lines) Lines {
	return func(yield func(theme.Line) bool) {
		for _, part := range parts {
			for line := range part {
				if !yield(line) {
					return
				}
			}
		}
	}
}

func yieldAll(yield func(theme.Line) bool, all []theme.Line) bool {
	return !slices.ContainsFunc(all, func(line theme.Line) bool { return !yield(line) })
}

func (c *canvas) isStopped() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// measured sizes a sheet by all its rows. One that was stopped is left with none.
func (c *canvas) measured(s *sheet) *sheet {
	const cellsBetweenChecks = 50_000
	step := max(cellsBetweenChecks/max(len(s.columns), 1), 1)
	s.measure(0, 0)
	for from := 0; from < s.rows; from += step {
		if c.isStopped() {
			s.rows = 0
		}
		s.measure(from, from+step)
	}
	return s
}

// printStack draws each pane only when the one above it is done, whose measuring a key may rely on.
func (c *canvas) printStack(panes figure.Stack, width int) Lines {
	return func(yield func(theme.Line) bool) {
		for _, pane := range panes {
			if pane.Figure == nil || pane.Spaced && !yield(nil) {
				return
			}
			for line := range c.print(pane.Figure, paneWidth(pane, width), pane.Most) {
				if !yield(line) {
					return
				}
			}
		}
	}
}

// print shows every row and column. What does not fit goes into further tables below.
func (s *sheet) print(width int) Lines {
	return func(yield func(theme.Line) bool) {
		for i, part := range s.parts(width) {
			part.shorten(width, leastPrintedText)
			part.stretch(min(width, max(part.width()+printedStretch, printedWidth)))
			if i > 0 && !yield(nil) || !yieldAll(yield, part.header(figure.Any, width)[:s.headerHeight()]) {
				return
			}
			for row := range s.rows {
				if !yield(part.line(theme.Gap(gutter), row, figure.Nowhere)) {
					return
				}
			}
		}
	}
}

// printWrapped shows every row on as many lines as it needs.
func (s *sheet) printWrapped(width int) Lines {
	l := s.shared(width, paperFitting)
	for i := range l.columns {
		// Names are wrapped here, and never shortened.
		l.columns[i].Names = nil
	}
	further := s.leftOutOf(l)
	return func(yield func(theme.Line) bool) {
		more := yieldAll(yield, l.header(figure.Any, width)[:s.headerHeight()])
		for row := 0; more && row < s.rows; row++ {
			more = yieldAll(yield, s.wrappedRow(l, further, row, figure.Nowhere, width).Lines)
		}
	}
}

func (c *canvas) printRanking(f figure.Ranking, width int) Lines {
	window := Window{End: f.Count}
	list := c.newBarList(f.Bars, window, theme.Text(theme.Plain, f.LongestLabel).Width(), width)
	return func(yield func(theme.Line) bool) {
		for i := range f.Count {
			if !yieldAll(yield, c.rankedBar(f, list, i, window).Lines) {
				return
			}
		}
		yield(rankingFooter(f, list, window))
	}
}
