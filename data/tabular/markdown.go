package tabular

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/sweepscope/sweepscope/data/doc"
)

const (
	longestCaption = 120
	// longestMarkedUp bounds the text given to the Markdown parser, which a long run of brackets slows.
	longestMarkedUp = 1000
)

var (
	atxHeading = regexp.MustCompile(`^(#{1,6})\s+(.*?)[\s#]*$`)
	ruleLine   = regexp.MustCompile(`^[\s|+:=~_\-─━═┌┐└┘├┤┬┴┼┏┓┗┛┡┩┳╇┻╭╮╰╯╞╡╪╒╕╘╛╤╧]*$`)
	drawnBars  = strings.NewReplacer("│", "|", "┃", "|", "║", "|")
)

// scanText finds tables line by line. Markdown's own grammar would refuse many that people paste:
// those inside code blocks, or whose header and rule differ in width.
func (d *document) scanText(content string) {
	lines := strings.Split(drawnBars.Replace(strings.ReplaceAll(content, "\r\n", "\n")), "\n")
	fenced := false
	for i := 0; i < len(lines); i++ {
		trimmed := strings.TrimSpace(lines[i])
		switch heading := atxHeading.FindStringSubmatch(trimmed); {
		case strings.HasPrefix(trimmed, "```"):
			end := i + 1 + slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") })
			if fenced = !fenced; fenced && end > i && d.takeCode(strings.Join(lines[i+1:end], "\n"), trimmed, i+1) {
				i, fenced = end, false
			}
		case heading != nil && !fenced:
			d.heading(len(heading[1]), plainText(heading[2]))
		case ruleLine.MatchString(trimmed):
		default:
			if used := d.pipeTable(lines, i); used > 0 {
				i += used - 1
			} else if used := d.alignedTable(lines, i); used > 0 {
				i += used - 1
			} else if isCaption(trimmed, i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != "") {
				d.heading(7, strings.Trim(plainText(trimmed), " :=-"))
			}
		}
	}
}

// isCaption reports whether a line reads as a title: bold, ending in a colon, or short and with
// no blank line under it.
func isCaption(line string, touchesNext bool) bool {
	return len(line) <= longestCaption && !strings.HasPrefix(line, "<") &&
		(strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimRight(line, ":"), "**") || strings.HasSuffix(line, ":") ||
			touchesNext && !strings.HasSuffix(line, ".") || strings.HasPrefix(line, "=="))
}

// takeCode takes a code block that is JSON or CSV.
func (d *document) takeCode(code, fence string, firstLine int) bool {
	if doc.LooksLikeJSON([]byte(code)) {
		d.embedded = append(d.embedded, []byte(code))
		return true
	}
	separator, ok := Separator([]byte(code))
	if !ok || !strings.HasSuffix(fence, "csv") && !strings.HasSuffix(fence, "tsv") {
		return false
	}
	records, _ := newCSVReader([]byte(code), separator, true).ReadAll()
	var rows []line
	for i, cells := range records {
		rows = append(rows, line{firstLine + 1 + i, cells})
	}
	d.add("markdown", rows)
	return true
}

// pipeTable takes the table that starts at a line, and gives how many lines it has.
func (d *document) pipeTable(lines []string, start int) int {
	underlined := start+1 < len(lines) && strings.ContainsAny(lines[start+1], "|+") && strings.Contains(lines[start+1], "-") && ruleLine.MatchString(lines[start+1])
	if !strings.Contains(lines[start], "|") || !underlined && !strings.HasPrefix(strings.TrimSpace(lines[start]), "|") {
		return 0
	}
	var rows []line
	end := start
	for ; end < len(lines) && strings.TrimSpace(lines[end]) != ""; end++ {
		if ruleLine.MatchString(lines[end]) && strings.ContainsAny(lines[end], "-─━═=") && !strings.Contains(lines[end], "| - ") {
			continue
		}
		if !strings.Contains(lines[end], "|") {
			break
		}
		rows = append(rows, line{end + 1, pipeCells(lines[end])})
	}
	if len(rows) > 1 || underlined {
		d.add("markdown", rows)
	}
	return end - start
}

func pipeCells(row string) []string {
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, "\x00")
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = plainText(strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|"))
	}
	return cells
}

// inlineParser knows only paragraphs, so that a cell such as "1." or "- 5" is not taken for a list.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
})

// plainText gives what a reader sees of inline Markdown.
func plainText(markdown string) string {
	if !strings.ContainsAny(markdown, "*_`[<\\&") || len(markdown) > longestMarkedUp {
		return markdown
	}
	source := []byte(markdown)
	var out strings.Builder
	// The walker below never fails.
	_ = ast.Walk(inlineParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Text:
			if entering && node.IsRaw() {
				out.Write(node.Value(source))
			} else if entering {
				out.WriteString(html.UnescapeString(string(util.UnescapePunctuations(node.Value(source)))))
			}
		case *ast.RawHTML:
			out.WriteString(" ")
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(strings.Fields(out.String()), " ")
}
