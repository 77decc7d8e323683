package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
)

const (
	cardWidth  = 1100
	cardMargin = 40
	// The most lines of the title, the context and one caveat, and the most caveats.
	mostTitleLines  = 4
	mostCaveatLines = 3
	mostCaveats     = 6
)

// Card is a picture that stands alone.
type Card struct {
	// Title is the finding, and Context what it is of.
	Title, Context string
	Figures        figure.Stack
	Caveats        []string
	Source         string
}

// card lays a card out, and gives its height.
func (c *canvas) card(card Card) float64 {
	b := box{cardMargin, cardMargin * 0.8, cardWidth - 2*cardMargin, 0}
	write := func(text string, s style, indent float64, most int) {
		b.y += c.writeLines(c.wrap(text, s, b.w-indent, most), s, box{b.x + indent, b.y, b.w, 0})
	}
	write(card.Title, titleText, 0, mostTitleLines)
	write(card.Context, bodyText.in(dimInk), 0, mostCaveatLines)
	b.y += 1.3 * paneGap
	b.y += c.draw(figure.Stacked(card.Figures, figure.MarkKey{}), b) + paneGap
	c.rule(gridInk, b.x, b.y, b.w)
	b.y += paneGap * 0.7

	caveats := card.Caveats
	if hidden := len(caveats) - mostCaveats; hidden > 1 {
		caveats = append(slices.Clone(caveats[:mostCaveats]), "And "+more(hidden, "caveat")+"; -o html has them all.")
	}
	const bulletWidth = 14
	for _, caveat := range caveats {
		c.add(disc{pen{fill: warnInk}, point{b.x + 3, b.y + smallText.lineHeight()/2}, 2.5})
		write(caveat, smallText, bulletWidth, mostCaveatLines)
	}
	if len(caveats) > 0 {
		b.y += labelGap
	}
	write(card.Source, smallText, 0, mostCaveatLines)
	if note := c.lackNote(); note != "" {
		write(capitalized(note), smallText.in(warnInk), 0, mostCaveatLines)
	}
	return b.y + cardMargin*0.6
}

func capitalized(note string) string { return strings.ToUpper(note[:1]) + note[1:] + "." }

// lackNote says which characters were spelled out, if any were.
func (t *typesetter) lackNote() string {
	if len(t.lacking) == 0 {
		return ""
	}
	const format = "the built-in font lacks %s, written here as code points such as [%U]; SVG and HTML keep them"
	return fmt.Sprintf(format, model.Plural(len(t.lacking), "character"), t.lacking[0])
}
