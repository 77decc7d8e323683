package figure

// From this size on, a chart, a table and an inspector share a screen.
const (
	wideLetters = 120
	wideLines   = 26
)

// Figure is one of the types of this package that can be drawn. A device may keep its drawing of a
// *Table, *Listing, *Heat, *Plot or *Panels for as long as it is given the same pointer.
type Figure interface{ isFigure() }

// Medium is the kind of output that figures are for.
type Medium uint8

// The media.
const (
	// Screen has a cursor, and a limited height.
	Screen Medium = iota
	// Paper shows everything at once.
	Paper
	// Document is text for other programs to lay out. It shows only tables and paragraphs.
	Document
)

// Room is how much can be shown, counted in the letters and lines of plain text that would fit.
type Room struct {
	Medium Medium
	// Letters is the width for drawings. Lines is zero except on a screen.
	Letters, Lines int
	// Picture is set on paper that takes real charts, and not only letters.
	Picture bool
}

// MostSeries is how many series one plot can tell apart here.
func (r Room) MostSeries() int {
	if r.Picture {
		return SeriesPerPicture
	}
	return SeriesPerPlot
}

// Wide reports whether there is room for a side panel.
func (r Room) Wide() bool { return r.Letters >= wideLetters && r.Lines >= wideLines }

// Layout is all the figures that are shown together.
type Layout struct {
	Main Stack
	// Side, if there is one, stands to the right.
	Side Stack
	// Background fills what the side leaves free, from the bottom.
	Background Remarks
	// Scrolls makes the layout a page of any length to read through, in which nothing is selected.
	Scrolls bool
}

// Stack is figures one under another. The earlier ones get their room first.
type Stack []Pane

// Pane is a figure with its claim on the height of a stack, in lines.
type Pane struct {
	Figure Figure
	// Spaced puts an empty line above the figure.
	Spaced bool
	// Most bounds the figure's height. With none, the figure may take all that is left.
	Most int
	// Holds is a height that is kept even if the figure needs less, so that its neighbours stay still.
	Holds int
	// Needs is the height without which the figure is not worth showing. Otherwise then takes its
	// place or, if that is nil, the stack ends.
	Needs     int
	Otherwise Figure
	// Yields lets all the other panes have their room first. At most one pane of a stack does.
	Yields bool
	// Letters bounds the figure's width.
	Letters int
}

// Row is figures side by side, in equal shares of the width.
type Row []Figure

// Stacked stacks figures that make no special claims.
func Stacked(figures ...Figure) Stack {
	stack := make(Stack, len(figures))
	for i, f := range figures {
		stack[i].Figure = f
	}
	return stack
}

// Only is the layout of some figures, one under another.
func Only(figures ...Figure) Layout { return Layout{Main: Stacked(figures...)} }

// Flatten lists the figures of a stack in reading order, with those of the stacks and rows in it.
func (s Stack) Flatten() []Figure {
	var figures []Figure
	for _, pane := range s {
		switch inner := pane.Figure.(type) {
		case Stack:
			figures = append(figures, inner.Flatten()...)
		case Row:
			figures = append(figures, Stacked(inner...).Flatten()...)
		default:
			figures = append(figures, inner)
		}
	}
	return figures
}

func (Stack) isFigure() {}
func (Row) isFigure()   {}
