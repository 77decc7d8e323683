package tabular

import (
	"regexp"
	"slices"
	"strings"
)

// longestAligned is wider than any table that someone lined up with spaces.
const longestAligned = 2000

var (
	wideGap = regexp.MustCompile(`\S+(?: \S+)*`)
	anyGap  = regexp.MustCompile(`\S+`)
)

// alignedTable takes a table lined up with spaces, if its header is at a line, and gives how many
// lines it has. Cells go under the header that they overlap, so a blank one shifts nothing.
func (d *document) alignedTable(lines []string, start int) int {
	if len(lines[start]) > longestAligned {
		return 0
	}
	for _, splitter := range []*regexp.Regexp{wideGap, anyGap} {
		header := spansOf(splitter, lines[start])
		names := line{start + 1, cellsOf(header)}
		if len(header) < 2 || names.count(isKnownHeader) == 0 && !isMatrixHeader(names.cells) || splitter == anyGap && 2*names.count(isKnownHeader) < len(header) {
			continue
		}
		rows, end := []line{names}, start+1
		for ; end < len(lines) && strings.TrimSpace(lines[end]) != "" && len(lines[end]) <= longestAligned; end++ {
			if ruleLine.MatchString(lines[end]) {
				continue
			}
			row := line{end + 1, underHeaders(header, lines[end])}
			if row.count(isNumber) == 0 {
				break
			}
			rows = append(rows, row)
		}
		if len(rows) > 1 {
			d.add("text", rows)
			return end - start
		}
	}
	return 0
}

// span is a cell and the columns of the line that it covers.
type span struct {
	text       string
	start, end int
}

func spansOf(splitter *regexp.Regexp, row string) []span {
	var spans []span
	row = strings.ReplaceAll(row, "\t", "  ")
	for _, at := range splitter.FindAllStringIndex(row, -1) {
		start := len([]rune(row[:at[0]]))
		spans = append(spans, span{row[at[0]:at[1]], start, start + len([]rune(row[at[0]:at[1]]))})
	}
	return spans
}

func cellsOf(spans []span) []string {
	cells := make([]string, len(spans))
	for i, s := range spans {
		cells[i] = s.text
	}
	return cells
}

// underHeaders splits a row into a cell for each header, or gives nil if it does not line up.
func underHeaders(header []span, row string) []string {
	spans := spansOf(wideGap, row)
	if len(spans) == len(header) {
		return cellsOf(spans)
	}
	cells := make([]string, len(header))
	for _, s := range spans {
		overlaps := func(h span) bool { return s.start < h.end && h.start < s.end }
		at := slices.IndexFunc(header, overlaps)
		if at < 0 || cells[at] != "" || slices.ContainsFunc(header[at+1:], overlaps) {
			if words := strings.Fields(row); len(words) == len(header) {
				return words
			}
			return nil
		}
		cells[at] = s.text
	}
	return cells
}
