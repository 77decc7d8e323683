package syntax

import (
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/sweepscope/sweepscope/model"
)

// longestMarkedUp bounds the text given to the Markdown parser, which a long run of brackets slows.
const longestMarkedUp = 1000

// inlineParser knows only paragraphs, so that a cell such as "1." or "- 5" is not taken for a list.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...))
})

// mayBeMarkedUp spares the parser the lines of a log, whose underscores stand within names and whose
// brackets make no link.
func mayBeMarkedUp(line string) bool {
	for i := range len(line) {
		opensEmphasis := line[i] == '_' && (i == 0 || !model.IsLetter(line[i-1]) && !model.IsDigit(line[i-1]))
		if opensEmphasis {
			return true
		}
	}
	return strings.ContainsAny(line, "*`<\\&") || strings.Contains(line, "](")
}

// plainText gives what a reader sees of inline Markdown.
func plainText(markdown string) string {
	if !strings.ContainsAny(markdown, "*_`[<\\&") || len(markdown) > longestMarkedUp {
		return markdown
	}
	if !mayBeMarkedUp(markdown) {
		return strings.Join(strings.Fields(markdown), " ")
	}
	source := []byte(markdown)
	tree := inlineParser().Parse(text.NewReader(source))
	var out strings.Builder
	// The walker below never fails.
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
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
