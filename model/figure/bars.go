package figure

import (
	"github.com/sweepscope/sweepscope/model/unit"
)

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
	if b.Marks.AllFailed(b.Value) {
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

func (Bars) isFigure()    {}
func (Ranking) isFigure() {}
