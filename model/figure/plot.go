package figure

import (
	"iter"
)

// The most series that can be told apart in one plot: in a terminal, and in a picture.
const (
	SeriesPerPlot    = 10
	SeriesPerPicture = 20
)

// RowsPerPicture is the most bars, or rows of a table or a heat map, in one picture.
const RowsPerPicture = 30

// Plot is series of points between two axes.
type Plot struct {
	// Title says what sets a panel apart from the others, where they all show one metric.
	Title string
	// Name is the metric without its unit, to stand before a reading.
	Name  string
	Style Style
	X, Y  Axis
	// Series are drawn in order, the later ones on top.
	Series []Series
	// Remarks follow the legend, the weightiest first.
	Remarks []string
}

// Style is how the points of a plot are drawn.
type Style uint8

// The styles. In the last two, every series has a point for each tick of x.
const (
	// Markers are joined by lines where their series asks for it.
	Markers Style = iota
	// Columns are upright bars, in an evenly spaced group for each tick.
	Columns
	// Bins are upright bars from each tick to the next, and from the last to the end of the axis.
	Bins
)

// Series is points in one colour.
type Series struct {
	// Label puts the series in the legend. Key then keeps it in its colour from one plot to the next.
	Label, Key string
	// Backdrop is set on points that only give the others their setting.
	Backdrop bool
	// Pinned series do not recede behind the selected one.
	Pinned bool
	Joined bool
	// Sparse has the line pass over the points with no value, which are otherwise gaps in it.
	Sparse bool
	Points []Point
}

// Point is one measurement, or NaN where there is none.
type Point struct {
	X, Y float64
	// Low and High are the range of the repeats behind Y, if they differ.
	Low, High float64
	// Place counts only in a series of the legend.
	Place Place
	// Label and Marks are written beside the point if there is room.
	Label string
	Marks Marks
	// About names the point for a device that can show more on demand.
	About string
	Shape Shape
	// Apart keeps the point from being joined to the one before.
	Apart bool
}

// HasSpread reports whether the point stands for repeats that differ.
func (p Point) HasSpread() bool { return p.Low < p.High }

// HasFailed reports whether every run at the point failed. It is drawn on the x axis, and not as a zero.
func (p Point) HasFailed() bool { return p.Marks.AllFailed(p.Y) }

// Shape sets a point off from the others of its series.
type Shape uint8

// The shapes.
const (
	Usual Shape = iota
	// LevelsOff is the knee of a series.
	LevelsOff
	// StillRising is the end of a series that has not reached its knee.
	StillRising
	// Lesser is a point that counts for less than the others, such as a dominated one.
	Lesser
	// Unmarked is a point that only the line passes through.
	Unmarked
)

// Sign is the glyph of a shape. It is empty for those that have none of their own.
func (s Shape) Sign() string {
	return [...]string{LevelsOff: "◎", StillRising: "→", Lesser: "◦", Unmarked: ""}[s]
}

// What a remark starts with, to explain the line that spans a point's repeats, or that of a backdrop.
const (
	SpreadSign   = "│"
	FrontierSign = "┄"
)

// Segments iterates over the pairs of points that the series' line joins, among those that have a place.
func (s Series) Segments(isPlaced func(point int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		previous := -1
		for i := 0; s.Joined && i < len(s.Points); i++ {
			if !isPlaced(i) {
				continue
			}
			follows := previous >= 0 && (previous == i-1 || s.Sparse)
			if follows && !s.Points[i].Apart && !yield(previous, i) {
				return
			}
			previous = i
		}
	}
}

// InLegend reports whether the series has a colour of its own, and points that can be selected.
func (s Series) InLegend() bool { return s.Label != "" }

// Locate finds the point that the cursor is on. Both are negative if there is none.
func (p *Plot) Locate(cursor Place) (series, point int) {
	for s, one := range p.Series {
		if !one.InLegend() {
			continue
		}
		for i := range one.Points {
			if one.Points[i].Place.Has(cursor) {
				return s, i
			}
		}
	}
	return -1, -1
}

func (*Plot) isFigure() {}
