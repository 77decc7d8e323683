package render

import (
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/unit"
	"github.com/sweepscope/sweepscope/ui/chart"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	longestBar = 90
	// leastBarRoom is what labels leave for a bar, with the gutter and the gaps around it.
	leastBarRoom = 12
	// barGaps are the spaces on both sides of a bar, and the margin at the right.
	barGaps = 3
	// mostNamedBars is the most labels that are shortened with the others in view.
	mostNamedBars = 20_000
	// limitGlyph marks a limit across the bars.
	limitGlyph = "┊"
)

// bars draws those around the focus that fit between the title and the caption.
func (c *canvas) bars(f figure.Bars, width, height int) Block {
	var top, bottom Block
	if f.Title != "" {
		top = lines(Rule(f.Title+limitsText(f.Limits, " · "), width))
	}
	if f.Caption != "" {
		bottom = lines(theme.Text(theme.Dim, "  "+captionText(f)))
	}
	window := Window{End: f.Count}
	if !c.onPaper() {
		window = Scroll(0, f.Focus, f.Count, max(height-len(top.Lines)-len(bottom.Lines), 1))
	}
	list := c.newBarList(f, window, 0, width)
	for i := window.First; i < window.End; i++ {
		bar := f.Bar(i)
		top.add(bar.Place, width, list.line(c.th, bar, c.cursor))
	}
	return stacked(top, bottom)
}

func limitsText(limits []figure.Limit, separator string) string {
	text := ""
	for _, limit := range limits {
		text += separator + limitGlyph + " " + limit.Label
	}
	return text
}

func captionText(f figure.Bars) string {
	return figure.Scale{Log: f.Log}.Titled(f.Caption) + limitsText(f.Limits, "   ")
}

// ranking scrolls its bars, under the titles of their sections.
func (c *canvas) ranking(f figure.Ranking, width, height int) Block {
	window := c.scrollRanking(f, height)
	list := c.newBarList(f.Bars, window, theme.Text(theme.Plain, f.LongestLabel).Width(), width)
	var blocks []Block
	for i := window.First; i < window.End; i++ {
		blocks = append(blocks, c.rankedBar(f, list, i, window))
	}
	return stacked(append(blocks, lines(rankingFooter(f, list, window)))...)
}

// rankedBar draws a bar, under the title of its section if it starts one.
func (c *canvas) rankedBar(f figure.Ranking, list *barList, i int, window Window) (block Block) {
	if title, shown := sectionAt(f, i, window.First); shown {
		block = lines(Rule(title, list.width))
	}
	bar := f.Bar(i)
	block.add(bar.Place, list.width, list.line(c.th, bar, c.cursor))
	return block
}

func rankingFooter(f figure.Ranking, list *barList, window Window) theme.Line {
	caption := captionText(f.Bars)
	if window.End < f.Count {
		caption += "   ↓ " + model.Plural(f.Count-window.End, "more bar")
	}
	footer := theme.Text(theme.Dim, "  "+caption+" ")
	for _, item := range explained(list.marks) {
		footer = theme.Join(footer, theme.Gap(2), item)
	}
	return footer
}

// sectionAt gives the title above a bar. The first bar in view has one even within a section.
func sectionAt(f figure.Ranking, bar, firstInView int) (title string, shown bool) {
	if f.Section == nil {
		return "", false
	}
	title, starts := f.Section(bar)
	return title, starts || bar == firstInView
}

func (c *canvas) scrollRanking(f figure.Ranking, height int) Window {
	// Titles take lines too, so the list may scroll past where its last bar is at the bottom.
	first := Scroll(c.viewport.Top, c.cursor.Row, f.Count+height, height).First
	for rankingEnd(f, first, height-1) <= c.cursor.Row {
		first++
	}
	c.viewport.Top = first
	return Window{First: first, End: rankingEnd(f, first, height-1)}
}

// rankingEnd gives the end of the bars that fit in a height from a first one, which always does.
func rankingEnd(f figure.Ranking, first, height int) int {
	for bar := first; bar < f.Count; bar++ {
		height--
		if _, shown := sectionAt(f, bar, first); shown {
			height--
		}
		if height < 0 && bar > first {
			return bar
		}
	}
	return f.Count
}

// barList is some bars, with the scale and the widths that they share.
type barList struct {
	figure.Bars
	// names shortens the labels, if they need that and are few enough to be told apart.
	names    *figure.Names
	marks    figure.Marks
	decimals unit.Decimals
	scale    figure.Scale
	// zero is where the bars start on the scale.
	zero                                  float64
	width, labelWidth, length, valueWidth int
}

func (c *canvas) newBarList(f figure.Bars, window Window, labelWidth, width int) *barList {
	l := &barList{Bars: f, width: width, decimals: f.Decimals()}
	afterWidth := min(f.AfterLetters, width/5)
	lowest, highest := f.Low, f.High
	var labels []string
	for i := window.First; i < window.End && !c.isStopped(); i++ {
		bar := f.Bar(i)
		if window.End-window.First <= mostNamedBars {
			labels = append(labels, bar.Label)
		}
		labelWidth = max(labelWidth, theme.Text(theme.Plain, bar.Label).Width())
		afterWidth = max(afterWidth, afterBar(bar).Width())
		l.valueWidth = max(l.valueWidth, theme.Width(bar.Text(l.decimals)))
		l.marks |= bar.Marks
		if model.Known(bar.Value) && !f.Log {
			lowest, highest = min(lowest, bar.Value), max(highest, bar.Value)
		}
	}
	afterWidth = min(afterWidth, width/3)
	labelRoom := min(width/2, width-l.valueWidth-afterWidth-leastBarRoom)
	l.labelWidth = min(labelWidth, max(labelRoom, leastText))
	l.length = min(width-gutter-l.labelWidth-l.valueWidth-afterWidth-barGaps, longestBar)
	if l.labelWidth < labelWidth && labels != nil {
		l.names = figure.NewNames(labels, false)
	}
	l.setScale(lowest, highest)
	return l
}

// newBarColumn is bars with no labels, for a column of a table.
func newBarColumn(f figure.Bars, width int) *barList {
	// signRoom is kept for the marks of a value.
	const signRoom = 2
	l := &barList{Bars: f, width: width, decimals: f.Decimals()}
	for _, value := range []float64{f.Low, f.High, math.NaN()} {
		l.valueWidth = max(l.valueWidth, theme.Width(figure.Bar{Value: value, Marks: figure.Failed}.Text(l.decimals)))
	}
	l.length = width - 1 - l.valueWidth - signRoom
	l.setScale(f.Low, f.High)
	return l
}

// shortened gives some labels within a width, and still apart.
func shortened(labels []string, width int) []string {
	names := figure.NewNames(labels, false)
	short := make([]string, len(labels))
	for i, label := range labels {
		short[i] = names.Within(label, width)
	}
	return short
}

func afterBar(bar figure.Bar) theme.Line {
	return append(theme.Toned(bar.Marks.Signs()), theme.Toned(bar.After)...)
}

func (l *barList) setScale(lowest, highest float64) {
	// A scale that ends at zero would put zero in its middle.
	const leastHigh = 4 * math.SmallestNonzeroFloat64
	for _, limit := range l.Limits {
		highest = max(highest, limit.Value)
	}
	if l.Log {
		// The shortest bar must still have a length.
		l.scale = figure.Logarithmic(lowest/2, highest, 1)
		l.zero = l.scale.Low
		return
	}
	l.scale = figure.Scale{Low: min(lowest, 0), High: max(highest, leastHigh)}
}

func (l *barList) line(th *theme.Theme, bar figure.Bar, cursor figure.Place) theme.Line {
	lead, role := theme.Gap(gutter), theme.Plain
	if bar.Place.Has(cursor) {
		lead, role = pointer, theme.Selected
	}
	if l.names != nil {
		bar.Label = l.names.Within(bar.Label, l.labelWidth)
	}
	label := theme.Text(role, bar.Label).Squeeze(l.labelWidth)
	if l.Named {
		label = label.Left(l.labelWidth)
	}
	return theme.Join(lead, label.Right(l.labelWidth), theme.Gap(1), l.measure(th, bar, role)).Clip(l.width)
}

// measure draws a bar with its value at its end.
func (l *barList) measure(th *theme.Theme, bar figure.Bar, role theme.Role) theme.Line {
	if bar.Marks.AllFailed(bar.Value) {
		role = theme.Bad
	} else if !model.Known(bar.Value) {
		role = theme.Dim
	}
	picture, end := l.picture(th, bar)
	value := theme.Join(theme.Gap(min(end, 1)), theme.Text(role, bar.Text(l.decimals)), afterBar(bar))
	// A limit that lies past the value stays in view.
	rest := picture.Slice(end+value.Width(), l.length)
	if strings.TrimSpace(rest.String()) == "" {
		rest = nil
	}
	return theme.Join(picture.Slice(0, end), value, rest)
}

// picture draws a bar across the limits, and gives where it ends on the right.
func (l *barList) picture(th *theme.Theme, bar figure.Bar) (picture theme.Line, end int) {
	picture = chart.Span(th, theme.RoleOf(bar.Tone), l.scale, l.zero, bar.Value, max(l.length, 0))
	end = theme.Width(strings.TrimRight(picture.String(), " "))
	for _, limit := range l.Limits {
		fraction := l.scale.Fraction(limit.Value)
		if l.length > 1 && !math.IsNaN(fraction) {
			at := min(int(fraction*float64(l.length)), l.length-1)
			picture = chart.Overlay(picture, at, theme.Text(theme.Strong, limitGlyph))
		}
	}
	return picture, end
}
