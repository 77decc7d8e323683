package render

import (
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const (
	// inspectorMargins is the title and the footnote.
	inspectorMargins = 2
	// A field's definition stands beside a value up to widestValue, if it then has leastDefinition.
	widestValue     = 16
	leastDefinition = 24
)

// Note draws a note under its code.
func Note(note model.Note, width int) []theme.Line {
	return theme.Hang(theme.Text(theme.Warn, note.Code+": "), theme.Plain, note.Message, width)
}

func paragraphs(width int, all ...figure.Paragraph) Block {
	var b Block
	for _, p := range all {
		room := width - 1
		if p.FullWidth {
			room = width
		}
		b.Lines = append(b.Lines, theme.Hang(theme.Toned(p.Lead), theme.RoleOf(p.Tone), p.Text, room)...)
	}
	return b
}

// remarks keeps an empty line above its title.
func remarks(f figure.Remarks, width, height int) Block {
	b := lines(Rule(f.Title, width))
	for _, p := range f.Paragraphs {
		paragraph := paragraphs(width, p)
		if len(b.Lines)+len(paragraph.Lines) < height {
			b.Lines = append(b.Lines, paragraph.Lines...)
		}
	}
	if len(b.Lines) == 1 {
		return Block{}
	}
	return b
}

func readout(f figure.Readout) Block {
	value := theme.Text(theme.Selected, theme.Pointer+" "+f.Value)
	return lines(theme.Join(value, theme.Toned(f.Marks.Signs()), theme.Text(theme.Plain, "  "+f.Label)))
}

func (c *canvas) inspector(f figure.Inspector, width, height int) Block {
	doubts := paragraphs(width, f.Doubts...)
	room := height - inspectorMargins - len(doubts.Lines)
	if c.onPaper() {
		room = Unlimited
	}
	b := lines(Rule(f.Title, width))
	for _, reading := range f.Readings(room) {
		name, value := theme.Text(theme.Dim, "  "+reading.Name), theme.Text(theme.Plain, reading.Value)
		b.Lines = append(b.Lines, theme.Spread(name, value, width-1))
	}
	if f.Footnote != "" {
		b.Lines = append(b.Lines, theme.Text(theme.Dim, "  "+f.Footnote))
	}
	return stacked(b, doubts)
}

func flow(f figure.Flow, width int) Block {
	var items []theme.Line
	for _, item := range f.Items() {
		items = append(items, theme.Toned(item))
	}
	if f.Tight {
		return indented(theme.Flow(items, 2, width-gutter))
	}
	return indented(theme.Flow(items, 3, width-gutter-1))
}

// choices keeps the chosen one in view as long as they take up to two lines each.
func (c *canvas) choices(f figure.Choices, width, height int) Block {
	if c.onPaper() {
		height = Unlimited
	}
	var b Block
	first := Scroll(0, c.cursor.Col, f.Count, max(height/2, 1)).First
	for i := first; i < f.Count && len(b.Lines) < height; i++ {
		lead := theme.Text(theme.Dim, "  · ")
		if i == c.cursor.Col {
			lead = theme.Join(theme.Gap(gutter), pointer)
		}
		b.add(figure.InCol(i), width, theme.Hang(lead, theme.Plain, f.Text(i), width-1)...)
	}
	return b
}

func fields(sections figure.Fields, width int) Block {
	nameWidth, valueWidth := 0, 0
	for _, section := range sections {
		for _, field := range section.Fields {
			nameWidth = min(max(nameWidth, theme.Width(field.Name)), width/3)
			valueWidth = min(max(valueWidth, theme.Width(field.Value)), widestValue)
		}
	}
	var b Block
	for _, section := range sections {
		if len(section.Fields) > 0 {
			b.Lines = append(b.Lines, Rule(section.Title, width))
		}
		for _, field := range section.Fields {
			b.Lines = append(b.Lines, fieldLines(field, nameWidth, valueWidth, width)...)
		}
	}
	return b
}

// fieldLines sets the definition beside the value if there is room, and otherwise under it.
func fieldLines(field figure.Field, nameWidth, valueWidth, width int) []theme.Line {
	name := theme.Join(theme.Gap(gutter), theme.Text(theme.Plain, field.Name).Squeeze(nameWidth).Left(nameWidth+1))
	value := theme.Text(theme.Accent, field.Value)
	lead := theme.Join(name, value.Left(valueWidth+2))
	if value.Width() <= valueWidth && width-lead.Width() >= leastDefinition {
		return theme.Hang(lead, theme.Dim, field.Definition, width-1)
	}
	all := theme.Hang(name, theme.Accent, field.Value, width-1)
	if field.Definition != "" {
		all = append(all, theme.Hang(theme.Gap(name.Width()), theme.Dim, field.Definition, width-1)...)
	}
	return all
}
