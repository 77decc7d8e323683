package theme

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// longestNumber is how far Clip goes back to spare a number.
	longestNumber = 16
	// leastSqueezed is the least width that shows both ends of a name.
	leastSqueezed = 5
	// leastSpread is the room that the left of two spread lines keeps before the right is dropped.
	leastSpread = 8
	// leastHanging is the width that text keeps beside the longest lead.
	leastHanging = 10
)

// Span is text in one style. Make spans with Text, which is what keeps a file's control
// characters from the terminal.
type Span struct {
	Text  string
	Role  Role
	width int
}

// Line is one line of a screen.
type Line []Span

// Text makes a line of one span.
func Text(role Role, text string) Line {
	text = model.Printable(text)
	// A leading combining mark would join the last character of the span before.
	if text != "" && text[0] >= utf8.RuneSelf {
		if cluster, _ := firstCluster(" " + text); len(cluster) > 1 {
			text = " " + text
		}
	}
	return Line{{text, role, Width(text)}}
}

// Cells makes a span of glyphs that are known to be printable, and one cell wide each.
func Cells(role Role, glyphs []rune) Span { return Span{string(glyphs), role, len(glyphs)} }

// Toned makes a line of a figure's text.
func Toned(text figure.Text) Line {
	var line Line
	for _, span := range text {
		line = append(line, Text(RoleOf(span.Tone), span.Text)...)
	}
	return line
}

// Gap makes blank space.
func Gap(width int) Line {
	if width <= 0 {
		return nil
	}
	return Line{{strings.Repeat(" ", width), Plain, width}}
}

// Repeat fills a width with a glyph that is one cell wide.
func Repeat(role Role, glyph string, width int) Line {
	width = max(width, 0)
	return Line{{strings.Repeat(glyph, width), role, width}}
}

// Join puts lines end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Width is the number of cells that printable text takes.
func Width(text string) int {
	if isASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

func firstCluster(text string) (string, int) {
	return ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
}

// Width is the number of cells that the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += span.width
	}
	return width
}

// String is the line without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

func (l Line) trimmed() Line {
	for len(l) > 0 && l[len(l)-1].Role == Plain && strings.TrimRight(l[len(l)-1].Text, " ") == "" {
		l = l[:len(l)-1]
	}
	return l
}

// Slice gives the cells from start up to end. Half of a wide character becomes a space.
func (l Line) Slice(start, end int) Line {
	var out Line
	at := 0
	for _, span := range l {
		from, to := max(start-at, 0), min(end-at, span.width)
		at += span.width
		switch {
		case from >= to:
		case from == 0 && to == span.width:
			out = append(out, span)
		default:
			out = append(out, Span{cells(span.Text, from, to), span.Role, to - from})
		}
	}
	return out
}

func cells(text string, from, to int) string {
	if isASCII(text) {
		return text[from:to]
	}
	var out strings.Builder
	for at := 0; text != "" && at < to; {
		cluster, width := firstCluster(text)
		if at >= from && at+width <= to {
			out.WriteString(cluster)
		} else {
			out.WriteString(strings.Repeat(" ", max(0, min(at+width, to)-max(at, from))))
		}
		text = text[len(cluster):]
		at += width
	}
	return out.String()
}

// Clip shortens a line to a width, ending it with an ellipsis. It never cuts through a number.
func (l Line) Clip(width int) Line {
	if l.Width() <= width {
		return l
	}
	if width <= 0 {
		return nil
	}
	inNumber := func(at int) bool { return strings.ContainsAny(l.Slice(at, at+1).String(), "0123456789.") }
	end := width - 1
	for end > 0 && end > width-longestNumber && inNumber(end) && inNumber(end-1) {
		end--
	}
	return append(l.Slice(0, end), Span{"…", Dim, 1})
}

// Squeeze shortens a label in its middle, since names often differ only at their ends.
func (l Line) Squeeze(width int) Line { return l.SqueezeAfter((width-1)/2, width) }

// SqueezeAfter is Squeeze with a given width of the start kept.
func (l Line) SqueezeAfter(head, width int) Line {
	full := l.Width()
	if full <= width || width < leastSqueezed {
		return l.Clip(width)
	}
	return Join(l.Slice(0, head), Text(Dim, "…"), l.Slice(full-(width-1-head), full))
}

// Left pads or clips a line to a width.
func (l Line) Left(width int) Line {
	l = l.Clip(width)
	return Join(l, Gap(width-l.Width()))
}

// Right pads a line on its left to a width.
func (l Line) Right(width int) Line { return Join(Gap(width-l.Width()), l) }

// Spread puts one line at each end of a width; the left one gives way.
func Spread(left, right Line, width int) Line {
	if right.Width()+leastSpread > width {
		return left.Clip(width)
	}
	return Join(left.Left(width-right.Width()-1), Gap(1), right)
}

// Wrap breaks text into lines at spaces, and inside a word only if it is longer than a line.
func Wrap(role Role, text string, width int) (lines []Line) {
	rest := Text(role, text)[0]
	for rest.width > width && width > 1 && rest.Text != "" {
		line, skipped := headOf(rest.Text, width), ""
		if space := strings.LastIndexByte(headOf(rest.Text, width+1), ' '); space > 0 {
			line = rest.Text[:space]
			skipped, _ = firstCluster(rest.Text[space:])
		}
		lines = append(lines, Line{{line, role, Width(line)}})
		rest.Text = rest.Text[len(line)+len(skipped):]
		rest.width -= Width(line) + Width(skipped)
	}
	return append(lines, Line{rest})
}

// headOf gives as much of the start of some text as fits a width, and at least one character.
func headOf(text string, width int) string {
	end := 0
	for end < len(text) {
		cluster, cells := firstCluster(text[end:])
		if width -= cells; width < 0 && end > 0 {
			break
		}
		end += len(cluster)
	}
	return text[:end]
}

// Hang wraps text beside a lead, indenting the lines after the first.
func Hang(lead Line, role Role, text string, width int) []Line {
	lines := Wrap(role, text, max(width-lead.Width(), leastHanging))
	for i := range lines {
		lines[i] = Join(lead, lines[i])
		lead = Gap(lead.Width())
	}
	return lines
}

// Flow packs items into as few lines as a width allows.
func Flow(items []Line, gap, width int) []Line {
	var lines []Line
	for _, item := range items {
		last := len(lines) - 1
		if last >= 0 && lines[last].Width()+gap+item.Width() <= width {
			lines[last] = Join(lines[last], Gap(gap), item)
		} else {
			lines = append(lines, item.Squeeze(width))
		}
	}
	return lines
}
