// Package syntax turns bytes into raw tables: CSV, Markdown, HTML, aligned text, Excel and Parquet,
// with a fast path for large CSV and JSON Lines. It knows where cells are, not what they mean.
package syntax

import (
	"bytes"

	"github.com/sweepscope/sweepscope/data/layout"
)

const (
	// separatorSample is how much of a text is looked at to find its separator.
	separatorSample = 64 << 10
	// A separator scores the share of the lines that it splits alike, and must reach leastScore.
	leastScore = 0.25
	// Between equals, more cells win, up to widestRewarded.
	rewardPerCell, widestRewarded = 0.001, 20
	// proseHandicap is for commas and bars, which also come in decimals and prose.
	proseHandicap = 0.05
	// In a text of more than fewLines, one line is not enough to show a separator.
	fewLines = 3
)

// separatorHint starts the line with which a file tells Excel its separator.
const separatorHint = "sep="

// Separator finds the character that splits the first lines of text most evenly into cells.
func Separator(text []byte) (byte, bool) {
	text = text[:min(len(text), separatorSample)]
	if hinted, ok := hintedSeparator(text); ok {
		return hinted, true
	}
	best, bestScore := byte(0), 0.0
	for _, separator := range []byte{'\t', ';', ',', '|'} {
		widths, lines := splitWidths(text, separator)
		for width, count := range widths {
			score := float64(count)/float64(lines) + rewardPerCell*float64(min(width, widestRewarded))
			if separator == ',' || separator == '|' {
				score -= proseHandicap
			}
			if width > 1 && score > bestScore && (count > 1 || lines <= fewLines) {
				best, bestScore = separator, score
			}
		}
	}
	return best, bestScore >= leastScore
}

func hintedSeparator(text []byte) (byte, bool) {
	hint, ok := bytes.CutPrefix(text, []byte(separatorHint))
	if !ok || len(hint) < 2 || !isLineBreak(hint[1]) {
		return 0, false
	}
	return hint[0], hint[0] < 0x80 && !bytes.ContainsAny(hint[:1], "\"\r\n\x00")
}

// startsAsLogged reports whether a line's first cell is a logger's time and some message. The commas in a server's
// lines of statistics are as regular as a table's.
func startsAsLogged(line []byte, separator byte) bool {
	first, _, _ := bytes.Cut(line, []byte{separator})
	return bytes.IndexByte(first, ']') >= 0 && holdsClockTime(string(first)) && !bytes.HasSuffix(first, []byte("]"))
}

func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

// splitWidths counts how many of the first lines have each number of cells.
func splitWidths(text []byte, separator byte) (widths map[int]int, lines int) {
	widths = map[int]int{}
	width, length := 1, 0
	quoted, atCellStart := false, true
	for i := 0; i < len(text) && lines < 2*layout.HeaderWindow; i++ {
		c := text[i]
		switch {
		case c == '"' && (quoted || atCellStart || text[i-1] == '"'):
			quoted = !quoted
		case c == separator && !quoted:
			width++
		}
		atCellStart = c == separator || isLineBreak(c) || c == ' ' && atCellStart
		length++
		endsLine := isLineBreak(c) && !quoted || i == len(text)-1
		if !endsLine {
			continue
		}
		if length > 1 {
			if width > 1 && startsAsLogged(text[i+1-length:i], separator) {
				width = 1
			}
			widths[width]++
			lines++
		}
		width, length = 1, 0
	}
	return widths, lines
}
