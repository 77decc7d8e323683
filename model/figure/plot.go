package figure

import (
	"iter"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model/unit"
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

// Panels is small plots with one legend and one cursor. Series with the same key are the same series.
type Panels struct {
	Plots []*Plot
	// Reading, if set, words what the cursor is on in a panel.
	Reading func(panel int, cursor Place) Text
	// Remarks follow the legend, before those of the plots.
	Remarks []string
	// More says how to bring in the panels for which a screen has no room.
	More Text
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
func (p Point) HasFailed() bool { return p.Marks&Failed != 0 && math.IsNaN(p.Y) }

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

// Legend lists the series of all the panels that are in a legend, each key once, in order.
func (p *Panels) Legend() (legend []Series) {
	seen := map[string]bool{}
	for _, plot := range p.Plots {
		for _, series := range plot.Series {
			if series.InLegend() && !seen[series.Key] {
				seen[series.Key] = true
				legend = append(legend, series)
			}
		}
	}
	return legend
}

// FillsRow reports whether the panels of a short last row should widen. Facets keep one size, so that
// their slopes can be compared.
func (p *Panels) FillsRow(count int) bool { return count > 1 && p.Plots[0].Title == "" }

// SlotsIn gives the plot's series the slots that their keys have in a legend.
func (p *Plot) SlotsIn(legend []Series, slots []int) []int {
	own := make([]int, len(p.Series))
	for i, series := range p.Series {
		if series.InLegend() {
			own[i] = slots[slices.IndexFunc(legend, func(s Series) bool { return s.Key == series.Key })]
		}
	}
	return own
}

// AllRemarks lists those of the whole and of the plots, each once.
func (p *Panels) AllRemarks() []string {
	remarks := slices.Clone(p.Remarks)
	for _, plot := range p.Plots {
		for _, remark := range plot.Remarks {
			if !slices.Contains(remarks, remark) {
				remarks = append(remarks, remark)
			}
		}
	}
	return remarks
}

// Bars is labelled horizontal bars on one scale, which starts at zero unless it is logarithmic.
type Bars struct {
	// Title stands above the bars, and Caption below. Either also explains the limits.
	Title, Caption string
	// Low and High are a range that the scale takes in, besides the bars shown and the limits.
	Low, High float64
	Log       bool
	Limits    []Limit
	Count     int
	Bar       func(i int) Bar
	// Focus is the bar to keep in view if not all of them fit.
	Focus int
	// Named is set where the labels are words, and not numbers.
	Named bool
	// AfterLetters is room kept after the values, so that the bars stay still as the cursor moves.
	AfterLetters int
}

// Decimals suit the bars' values, whichever of them are in view.
func (b Bars) Decimals() (decimals unit.Decimals) {
	const sampled = 200
	for i := range min(b.Count, sampled) {
		decimals.Include(b.Bar(i).Value)
	}
	return decimals
}

// Bar is one bar of a list.
type Bar struct {
	Label string
	Value float64
	Tone  Tone
	Marks Marks
	After Text
	Place Place
}

// Text writes the bar's value, or says that its runs failed.
func (b Bar) Text(decimals unit.Decimals) string {
	if math.IsNaN(b.Value) && b.Marks&Failed != 0 {
		return FailedWord
	}
	return decimals.Number(b.Value)
}

// Ranking is bars that are the rows of the scene, in sections.
type Ranking struct {
	Bars
	// LongestLabel has room kept for it, so that scrolling does not move the bars.
	LongestLabel string
	// Section gives the title of a bar's section, and whether the bar is its first. It may be nil.
	Section func(i int) (title string, first bool)
}

func (*Plot) isFigure()   {}
func (*Panels) isFigure() {}
func (Bars) isFigure()    {}
func (Ranking) isFigure() {}
