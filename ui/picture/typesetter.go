package picture

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/lazy"
)

const (
	// lineSpacing is the height of a line of text, in its size.
	lineSpacing = 1.4
	// foreignLetter is the width, in the text's size, for each letter's room that a character which
	// the font lacks takes in a terminal.
	foreignLetter = 0.52
	ellipsis      = "…"
	// longestText is the most characters of one text that are measured. No picture has room for more.
	longestText = 2000
)

var endingNumber = lazy.Compile(` [+-]?[\d.]+$`)

// style is how some text looks.
type style struct {
	size float64
	bold bool
	ink  ink
}

var (
	titleText   = style{size: 25, bold: true, ink: textInk}
	headingText = style{size: 16, bold: true, ink: textInk}
	bodyText    = style{size: 15, ink: textInk}
	smallText   = style{size: 13.5, ink: dimInk}
)

func (s style) in(other ink) style {
	s.ink = other
	return s
}

func (s style) toned(tone figure.Tone) style {
	s.ink, s.bold = inkOf(tone), s.bold || tone == figure.Strong
	return s
}

func (s style) lineHeight() float64 { return s.size * lineSpacing }

// The fonts are parsed only when a picture is asked for, so that no other command waits for them.
var (
	regularFont = sync.OnceValue(func() *sfnt.Font { return mustParse(goregular.TTF) })
	boldFont    = sync.OnceValue(func() *sfnt.Font { return mustParse(gobold.TTF) })
)

func mustParse(data []byte) *sfnt.Font {
	parsed, err := sfnt.Parse(data)
	if err != nil {
		panic(err)
	}
	return parsed
}

func (s style) font() *sfnt.Font {
	if s.bold {
		return boldFont()
	}
	return regularFont()
}

// typesetter measures text.
type typesetter struct {
	// spellsOut has characters that the font lacks written as their code points. Otherwise they are
	// left to the fonts of whoever looks at the picture.
	spellsOut bool
	// lacking lists the characters that were spelled out.
	lacking []rune
	buffer  sfnt.Buffer
}

// advance gives a character's width in its size, and whether the font has it.
func (t *typesetter) advance(r rune, s style) (float64, bool) {
	const unitsPerSize = 1 << 10
	if signs[r] != nil {
		return signWidth, true
	}
	index, err := s.font().GlyphIndex(&t.buffer, r)
	if err == nil && index != 0 {
		advance, err := s.font().GlyphAdvance(&t.buffer, index, fixed.I(unitsPerSize), font.HintingNone)
		if err == nil {
			return float64(advance) / float64(fixed.I(unitsPerSize)), true
		}
	}
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0, false
	}
	return foreignLetter * float64(figure.Length(string(r))), false
}

// drawable gives text as it will be drawn. Doing so twice changes nothing.
func (t *typesetter) drawable(text string) string {
	var out strings.Builder
	count := 0
	for _, r := range norm.NFC.String(model.Printable(text)) {
		if count++; count > longestText {
			return out.String() + ellipsis
		}
		if _, has := t.advance(r, bodyText); has || !t.spellsOut {
			out.WriteRune(r)
			continue
		}
		fmt.Fprintf(&out, "[%U]", r)
		if !slices.Contains(t.lacking, r) {
			t.lacking = append(t.lacking, r)
		}
	}
	return out.String()
}

func (t *typesetter) width(text string, s style) (width float64) {
	for _, r := range t.drawable(text) {
		advance, _ := t.advance(r, s)
		width += advance * s.size
	}
	return width
}

func (t *typesetter) widthOf(text figure.Text, s style) (width float64) {
	for _, span := range text {
		width += t.width(span.Text, s.toned(span.Tone))
	}
	return width
}

func (t *typesetter) widest(texts []string, s style) (width float64) {
	for _, text := range texts {
		width = max(width, t.width(text, s))
	}
	return width
}

// fitting gives how many bytes of some drawable text fit in a width.
func (t *typesetter) fitting(text string, s style, width float64) int {
	// slack keeps text within the width that was measured for it.
	const slack = 0.01
	for at, r := range text {
		advance, _ := t.advance(r, s)
		if width -= advance * s.size; width < -slack {
			return at
		}
	}
	return len(text)
}

func (t *typesetter) clip(text string, s style, width float64) string {
	text = t.drawable(text)
	if t.fitting(text, s, width) == len(text) {
		return text
	}
	return strings.TrimRight(text[:t.fitting(text, s, width-t.width(ellipsis, s))], " ") + ellipsis
}

// shorten brings some names within a width, by whole words where it can, and keeps them apart.
func (t *typesetter) shorten(names []string, s style, width float64) []string {
	const leastLetters = 4
	all, short := figure.NewNames(names, false), slices.Clone(names)
	// No letter is narrower than a quarter of its size.
	most := min(all.Full, int(4*width/s.size))
	for letters := most; letters >= leastLetters && t.widest(short, s) > width; letters-- {
		for i, name := range names {
			short[i] = all.Within(name, letters)
		}
	}
	for i, name := range short {
		short[i] = t.clip(name, s, width)
	}
	return short
}

// wrap breaks text into up to some lines: at spaces, or else after a separator, or else anywhere.
func (t *typesetter) wrap(text string, s style, width float64, most int) (lines []string) {
	rest := strings.TrimSpace(t.drawable(text))
	for len(lines) < most-1 {
		end := t.fitting(rest, s, width)
		if end == len(rest) || end == 0 {
			break
		}
		if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
			end = space
			if number := endingNumber.FindStringIndex(rest[:end]); number != nil && number[0] > 0 {
				// A number stays with the unit that follows it.
				end = number[0]
			}
		} else if separator := strings.LastIndexAny(rest[:end], "/-_,"); separator > end/2 {
			end = separator + 1
		}
		lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
	}
	return append(lines, t.clip(rest, s, width))
}
