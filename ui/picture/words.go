package picture

import (
	"math"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	// baselineDrop is how far below the middle of a line its baseline is, in the text's size.
	baselineDrop = 0.35
	signRadius   = 0.34
	flowGap      = 22
	fieldColumns = 3
)

// write draws text from a point in the middle of its line, and gives where it ends.
func (c *canvas) write(text string, s style, at point) float64 {
	text = c.drawable(text)
	start := 0
	flush := func(end int) {
		run := text[start:end]
		trimmed := strings.TrimLeft(run, " ")
		at.x += c.width(run[:len(run)-len(trimmed)], s)
		if shown := strings.TrimRight(trimmed, " "); shown != "" {
			c.add(words{s, point{at.x, at.y + baselineDrop*s.size}, shown, c.width(shown, s)})
		}
		at.x += c.width(trimmed, s)
	}
	for i, r := range text {
		if draw := signs[r]; draw != nil {
			flush(i)
			draw(c, point{at.x + signWidth*s.size/2, at.y}, signRadius*s.size, s.ink)
			at.x, start = at.x+signWidth*s.size, i+len(string(r))
		}
	}
	flush(len(text))
	return at.x
}

func (c *canvas) writeBefore(text string, s style, at point) {
	c.write(text, s, point{at.x - c.width(text, s), at.y})
}

func (c *canvas) writeCentred(text string, s style, at point) {
	c.write(text, s, point{at.x - c.width(text, s)/2, at.y})
}

// writeToned is write for spans.
func (c *canvas) writeToned(text figure.Text, s style, at point) float64 {
	for _, span := range text {
		at.x = c.write(span.Text, s.toned(span.Tone), at)
	}
	return at.x
}

func (c *canvas) paragraph(text string, s style, b box) float64 {
	if text == "" {
		return 0
	}
	return c.writeLines(c.wrap(text, s, b.w, math.MaxInt), s, b)
}

func (c *canvas) writeLines(lines []string, s style, b box) float64 {
	for i, line := range lines {
		c.write(line, s, point{b.x, b.y + (float64(i)+0.5)*s.lineHeight()})
	}
	return float64(len(lines)) * s.lineHeight()
}

// flow runs some items together, on as few lines as the width allows.
func (c *canvas) flow(items []figure.Text, s style, b box) (height float64) {
	x := math.Inf(1)
	for _, item := range items {
		if x+c.widthOf(item, s) > b.right() {
			x, height = b.x, height+s.lineHeight()
		}
		if c.widthOf(item, s) > b.w {
			item = figure.Say(item[0].Tone, c.clip(item.String(), s, b.w))
		}
		x = c.writeToned(item, s, point{x, b.y + height - s.lineHeight()/2}) + flowGap
	}
	return height
}

// fields sets the values of each section in columns, without their definitions.
func (c *canvas) fields(sections figure.Fields, b box) (height float64) {
	s := smallText
	for _, section := range sections {
		if len(section.Fields) == 0 {
			continue
		}
		height += c.paragraph(section.Title, headingText, box{b.x, b.y + height, b.w, 0})
		shown := section.Fields[:min(len(section.Fields), fieldColumns*mostRows)]
		rows := (len(shown) + fieldColumns - 1) / fieldColumns
		for i, field := range shown {
			cell := b.column(i/rows, fieldColumns)
			y := b.y + height + (float64(i%rows)+0.5)*s.lineHeight()
			name := c.clip(field.Name, s, max(cell.w/2, cell.w-c.width(field.Value, s)-paneGap))
			end := c.write(name, s, point{cell.x, y})
			c.writeBefore(c.clip(field.Value, s, cell.right()-end-paneGap), s.in(textInk), point{cell.right(), y})
		}
		height += float64(rows) * s.lineHeight()
		height += c.leftOut(box{b.x, b.y + height, b.w, 0}, more(len(section.Fields)-len(shown), "field")) + paneGap
	}
	return height
}

// more words a count of things for which there was no room. It is empty for none.
func more(count int, noun string) string {
	if count <= 0 {
		return ""
	}
	return model.Plural(count, "more "+noun)
}

// leftOut says what a figure had no room for, if anything.
func (c *canvas) leftOut(b box, counts ...string) float64 {
	counts = model.Keep(counts, func(count string) bool { return count != "" })
	if len(counts) == 0 {
		return 0
	}
	const margin = 6
	b.y += margin
	return margin + c.paragraph("Not shown: "+strings.Join(counts, " and ")+".", smallText.in(warnInk), b)
}
