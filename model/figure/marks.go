package figure

import "math"

// Marks are the signs that follow a value, as a set.
type Marks uint8

// The marks, in the order in which they are written.
const (
	Best Marks = 1 << iota
	Knee
	Fails
	Doubtful
	Mixed
	Guessed
	Failed
)

// FailedWord stands in place of the value of a run that gave none.
const FailedWord = "fail"

// The signs of a verdict.
const (
	PassSign    = "✓"
	FailSign    = "✗"
	UnknownSign = "?"
)

var allMarks = []struct {
	mark    Marks
	sign    Span
	meaning string
}{
	{Best, Span{"★", Good}, "best"},
	{Knee, Span{"◂", Accent}, "knee: first within 95% of the peak"},
	{Fails, Span{FailSign, Bad}, "misses the target"},
	{Doubtful, Span{"!", Warn}, "doubtful"},
	{Mixed, Span{"≠", Warn}, "mixes unlike runs"},
	{Guessed, Span{UnknownSign, Warn}, "a guess"},
	{Failed, Span{"⊘", Bad}, "a run failed"},
}

// If gives the marks if they apply, and otherwise none.
func (m Marks) If(applies bool) Marks {
	if applies {
		return m
	}
	return 0
}

// Signs writes the marks, each in its tone.
func (m Marks) Signs() Text {
	var signs Text
	for _, one := range allMarks {
		if m&one.mark != 0 {
			signs = append(signs, one.sign)
		}
	}
	return signs
}

// Explained gives each mark's sign with its meaning.
func (m Marks) Explained() []Text {
	var items []Text
	for _, one := range allMarks {
		if m&one.mark != 0 {
			items = append(items, Text{one.sign, {" " + one.meaning, Dim}})
		}
	}
	return items
}

// AllFailed reports whether a value with these marks is missing because all its runs failed.
func (m Marks) AllFailed(value float64) bool { return m&Failed != 0 && math.IsNaN(value) }
