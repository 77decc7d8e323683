package figure

import "strings"

// Heading is a title with a rule across the width.
type Heading string

// Paragraph is text that wraps, hanging beside a lead.
type Paragraph struct {
	Lead Text
	Tone Tone
	Text string
	// FullWidth does without the margin at the right.
	FullWidth bool
}

// Indented makes a paragraph that lines up with the rows of a table.
func Indented(tone Tone, text string) Paragraph {
	return Paragraph{Lead: Say(Plain, "  "), Tone: tone, Text: text}
}

// Remarks are paragraphs under a title. Those that do not fit whole are left out.
type Remarks struct {
	Title      string
	Paragraphs []Paragraph
}

// Readout words the value under the cursor, on one line.
type Readout struct {
	Value string
	Marks Marks
	Label string
}

// Reading is a named value.
type Reading struct{ Name, Value string }

// Inspector lists what was measured of the selection, a line each.
type Inspector struct {
	Title string
	// Readings gives no more than a count of them, leaving out the lesser ones first.
	Readings func(most int) []Reading
	// Footnote says what the readings are of, and Doubts what is wrong with them.
	Footnote string
	Doubts   []Paragraph
}

// Flow is readings run together on as few lines as possible.
type Flow struct {
	// Intro, if there is one, comes first.
	Intro    string
	Readings []Reading
	// Tight sets them closer, for a narrow place.
	Tight bool
}

// Choices is the columns of the cursor's row, as a list of sentences.
type Choices struct {
	Count int
	Text  func(i int) string
}

// Fields is sections of named values, lined up across all of them.
type Fields []FieldSection

// FieldSection is fields under a title.
type FieldSection struct {
	Title  string
	Fields []Field
}

// Field is a value with what it means.
type Field struct{ Name, Value, Definition string }

func (Heading) isFigure()   {}
func (Paragraph) isFigure() {}
func (Readout) isFigure()   {}
func (Inspector) isFigure() {}
func (Flow) isFigure()      {}
func (Choices) isFigure()   {}
func (Fields) isFigure()    {}

// String is the paragraph on one line, without its indent.
func (p Paragraph) String() string { return strings.TrimSpace(p.Lead.String() + p.Text) }

// Items gives the intro and each reading as a text.
func (f Flow) Items() (items []Text) {
	if f.Intro != "" {
		items = append(items, Say(Dim, f.Intro))
	}
	for _, reading := range f.Readings {
		items = append(items, Say(Dim, reading.Name+" ").Then(Plain, reading.Value))
	}
	return items
}
