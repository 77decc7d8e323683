package syntax

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/layout"
	"github.com/sweepscope/sweepscope/model/lazy"
)

const (
	longestCaption = 120
	mostSideBySide = 8
	fence          = "```"
	// stringSize is the bytes that a line or a cell takes, besides its text.
	stringSize = 16
)

var (
	atxHeading = lazy.Compile(`^(#{1,6})\s+(.*?)[\s#]*$`)
	ruleLine   = lazy.Compile(`^[\s|+:=~_\-─━═┌┐└┘├┤┬┴┼┏┓┗┛┡┩┳╇┻╭╮╰╯╞╡╪╒╕╘╛╤╧]*$`)
	drawnBars  = strings.NewReplacer("│", "|", "┃", "|", "║", "|")
)

// scanText finds tables line by line. Markdown's own grammar would refuse many that people paste:
// those inside code blocks, or whose header and rule differ in width.
func (d *document) scanText(content string) {
	d.Job.Need(stringSize * strings.Count(content, "\n"))
	lines := strings.Split(drawnBars.Replace(strings.ReplaceAll(content, "\r\n", "\n")), "\n")
	for range mostSideBySide {
		beside := peelBeside(lines)
		d.scanLines(lines)
		if beside == nil {
			return
		}
		d.Job.Need(stringSize * len(beside))
		// The headings that were met last stand below these tables.
		d.Heading(1, "")
		lines = beside
	}
	d.scanLines(lines)
}

func (d *document) scanLines(lines []string) {
	fenced := false
	for i := 0; i < len(lines); {
		d.Job.Pass(i + 1)
		line := strings.TrimSpace(lines[i])
		heading := atxHeading.FindStringSubmatch(line)
		used := 0
		switch {
		case isFence(line) && fenced:
			fenced = false
		case isFence(line):
			used = d.codeBlock(lines, i)
			fenced = used == 0
		case heading != nil && !fenced:
			d.Heading(len(heading[1]), plainText(heading[2]))
		case !ruleLine.MatchString(line):
			used = d.tableOrCaption(lines, i)
		}
		i += max(used, 1)
	}
}

func isFence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), fence) }

// tableOrCaption takes what starts at a line, and gives how many lines a table there has.
func (d *document) tableOrCaption(lines []string, start int) int {
	if used := d.pipeTable(lines, start); used > 0 {
		return used
	}
	if used := d.alignedTable(lines, start); used > 0 {
		return used
	}
	line := strings.TrimSpace(lines[start])
	touchesNext := start+1 < len(lines) && strings.TrimSpace(lines[start+1]) != ""
	isPair := d.pairs(line, start+1)
	if start > 0 && endsParagraph(strings.TrimSpace(lines[start-1]), line) {
		d.EndParagraph()
	}
	switch {
	case isPair && start+1 < len(lines) && onePair.MatchString(lines[start+1]):
		// A line of a summary is no caption of the next.
	case len(line) <= longestCaption && (ruledTitle.MatchString(line) || isBetweenRules(lines, start)):
		// A ruled title holds for all the tables up to the next, as the innermost heading does.
		d.Heading(layout.Caption-1, strings.Trim(plainText(line), " :=->."))
	case isCaption(line, touchesNext):
		d.Heading(layout.Caption, strings.Trim(plainText(line), " :=-"))
		d.CaptionIsPair = isPair || strings.Contains(line, " = ") || hasFigure.MatchString(line)
	case line != "" && len(line) <= longestCaption && !holdsClockTime(line):
		d.Sentence(plainText(line))
	case line != "":
		d.Sentence("")
	}
	return 0
}

var (
	ruledTitle = lazy.Compile(`^(?:==|>>> |--- .* ---$)`)
	// hasFigure matches a line of results whose key is too wordy for a pair's, or that says how long a run took.
	hasFigure = lazy.Compile(`: \d+\.\d+ ?[a-z/]*$| in \d+\.\d+ ?s`)
)

func isBetweenRules(lines []string, at int) bool {
	return at > 0 && at+1 < len(lines) && strings.HasPrefix(lines[at-1], "=====") && lines[at-1] == lines[at+1]
}

// isCaption reports whether a line reads as a title: bold, ending in a colon, or short and with
// no blank line under it.
func isCaption(line string, touchesNext bool) bool {
	if len(line) > longestCaption || strings.HasPrefix(line, "<") {
		return false
	}
	isBold := strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimRight(line, ":"), "**")
	isMarked := isBold || strings.HasSuffix(line, ":")
	return isMarked || touchesNext && !strings.HasSuffix(line, ".")
}

// endsParagraph reports whether a full stop shows the line before it to be wrapped prose, and no title.
func endsParagraph(before, line string) bool {
	return before != "" && strings.HasSuffix(line, ".") && !isCaption(before, false)
}

// codeBlock takes a block of JSON or CSV that opens at a line, and gives how many lines it has.
func (d *document) codeBlock(lines []string, start int) int {
	length := slices.IndexFunc(lines[start+1:], isFence)
	if length < 0 {
		return 0
	}
	code := []byte(strings.Join(lines[start+1:start+1+length], "\n"))
	withFences := length + 2
	if doc.LooksLikeJSON(code) {
		d.embedded = append(d.embedded, code)
		return withFences
	}
	opening := strings.TrimSpace(lines[start])
	separator, isDelimited := Separator(code)
	if !isDelimited || !strings.HasSuffix(opening, "csv") && !strings.HasSuffix(opening, "tsv") {
		return 0
	}
	var rows []layout.Row
	for reader := lenientReader(code, separator); ; {
		// With lazy quotes and any number of fields, only the end of the text is an error.
		cells, err := reader.Read()
		if err != nil {
			break
		}
		line := start + 2 + len(rows)
		d.Job.Pass(line)
		rows = append(input.Grow(d.Job, rows, 1), layout.Row{Line: line, Cells: slices.Clone(cells)})
	}
	d.Add("markdown", rows)
	return withFences
}

// pipeTable takes the table that starts at a line, and gives how many lines it has.
func (d *document) pipeTable(lines []string, start int) int {
	underlined := start+1 < len(lines) && isUnderline(lines[start+1])
	startsWithBar := strings.HasPrefix(strings.TrimSpace(lines[start]), "|")
	if !strings.Contains(lines[start], "|") || !underlined && !startsWithBar {
		return 0
	}
	var rows []layout.Row
	end := start
	for ; end < len(lines) && strings.TrimSpace(lines[end]) != ""; end++ {
		d.Job.Pass(end + 1)
		if isRuleInTable(lines[end]) {
			continue
		}
		if !strings.Contains(lines[end], "|") {
			break
		}
		d.Job.Need(stringSize * strings.Count(lines[end], "|"))
		rows = append(input.Grow(d.Job, rows, 1), layout.Row{Line: end + 1, Cells: pipeCells(lines[end])})
	}
	if len(rows) > 1 || underlined {
		d.Add("markdown", rows)
	}
	return end - start
}

func isUnderline(line string) bool {
	return strings.ContainsAny(line, "|+") && strings.Contains(line, "-") && ruleLine.MatchString(line)
}

// isRuleInTable tells a rule from a row whose cells are all dashes.
func isRuleInTable(line string) bool {
	return ruleLine.MatchString(line) && strings.ContainsAny(line, "-─━═=") && !strings.Contains(line, "| - ")
}

func pipeCells(row string) []string {
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, "\x00")
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = plainText(strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|"))
	}
	return cells
}
