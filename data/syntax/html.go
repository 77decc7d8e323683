package syntax

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/layout"
)

// htmlScan reads tokens instead of a tree, so that no depth of nesting costs anything.
type htmlScan struct {
	*document
	line int
	rows []layout.Row
	// headerRows counts the leading rows that have only header cells.
	headerRows int
	allHeaders bool
	// hanging holds, by column, the cells that span down into later rows.
	hanging map[int]spanning
	cell    *spanning
	text    strings.Builder
	// cells counts those made so far, which spans can make many of.
	cells int
}

// A file may make so many cells, and so many more for each of its bytes.
const freeCells, cellsPerByte = 100_000, 4

type spanning struct {
	text       string
	rows, cols int
}

func (d *document) scanHTML(content []byte) error {
	s := &htmlScan{document: d, line: 1, hanging: map[int]spanning{}}
	inScript := false
	for tokenizer := html.NewTokenizer(bytes.NewReader(content)); ; {
		kind := tokenizer.Next()
		s.line += bytes.Count(tokenizer.Raw(), []byte("\n"))
		s.Job.Pass(s.line)
		token := tokenizer.Token()
		switch {
		case kind == html.ErrorToken:
			s.endTable()
			return nil
		case kind == html.TextToken && inScript:
			s.script(token.Data)
		case kind == html.TextToken:
			s.text.WriteString(token.Data)
		case kind == html.EndTagToken:
			inScript = false
			s.end(token.Data)
		default:
			inScript = token.Data == "script" || token.Data == "style"
			s.start(token)
		}
		if s.cells > freeCells+cellsPerByte*len(content) {
			cause := fmt.Sprintf("spanning cells expand past the limit of %d cells for each byte of the file",
				cellsPerByte)
			return &input.Fault{Line: s.line, Cause: cause, OverLimit: true}
		}
	}
}

// script keeps a script that is JSON, or that starts by assigning JSON to a name.
func (s *htmlScan) script(code string) {
	_, value, assigns := strings.Cut(code, "=")
	if assigns && !doc.LooksLikeJSON([]byte(code)) {
		code = value
	}
	if doc.LooksLikeJSON([]byte(code)) {
		s.embedded = append(s.embedded, []byte(code))
	}
}

func (s *htmlScan) takeText() string {
	text := strings.Join(strings.Fields(s.text.String()), " ")
	s.text.Reset()
	return text
}

func (s *htmlScan) start(token html.Token) {
	switch token.Data {
	case "table":
		s.endTable()
	case "tr":
		s.endRow()
		s.rows = append(input.Grow(s.Job, s.rows, 1), layout.Row{Line: s.line})
		s.allHeaders = true
	case "td", "th":
		s.startCell(token)
	case "h1", "h2", "h3", "h4", "h5", "h6", "caption":
		s.text.Reset()
	case "br", "p", "div":
		s.text.WriteByte(' ')
	}
}

func (s *htmlScan) startCell(token html.Token) {
	s.endCell()
	if len(s.rows) == 0 {
		s.rows = append(s.rows, layout.Row{Line: s.line})
	}
	s.cell = &spanning{rows: 1, cols: 1}
	s.allHeaders = s.allHeaders && token.Data == "th"
	s.text.Reset()
	for _, attribute := range token.Attr {
		count, err := strconv.Atoi(attribute.Val)
		switch {
		case err != nil:
		case attribute.Key == "rowspan":
			s.cell.rows = count
		case attribute.Key == "colspan":
			s.cell.cols = min(max(count, 1), input.MaxColumns)
		}
	}
}

func (s *htmlScan) end(tag string) {
	switch tag {
	case "table":
		s.endTable()
	case "td", "th":
		s.endCell()
	case "caption":
		s.Heading(layout.Caption, s.takeText())
	case "h1", "h2", "h3", "h4", "h5", "h6":
		s.Heading(int(tag[1]-'0'), s.takeText())
	}
}

// fillHanging adds the cells that reach down from above, at the end of the current row.
func (s *htmlScan) fillHanging() {
	for row := &s.rows[len(s.rows)-1]; s.hanging[len(row.Cells)].rows > 0; s.cells++ {
		above := s.hanging[len(row.Cells)]
		above.rows--
		s.hanging[len(row.Cells)] = above
		row.Cells = append(row.Cells, above.text)
	}
}

func (s *htmlScan) endCell() {
	if s.cell == nil {
		return
	}
	s.fillHanging()
	row, text := &s.rows[len(s.rows)-1], s.takeText()
	for range s.cell.cols {
		s.hanging[len(row.Cells)] = spanning{text: text, rows: s.cell.rows - 1}
		row.Cells = append(row.Cells, text)
		s.cells++
		// One value across several columns is not a value of each.
		if !s.allHeaders {
			text = ""
		}
	}
	s.cell = nil
}

func (s *htmlScan) endRow() {
	s.endCell()
	if len(s.rows) == 0 {
		return
	}
	s.fillHanging()
	if s.allHeaders && s.headerRows == len(s.rows)-1 {
		s.headerRows++
	}
}

// endTable joins several header rows into one: "TTFT (ms)" over "p95" is "p95 TTFT (ms)".
func (s *htmlScan) endTable() {
	s.endRow()
	for ; s.headerRows > 1; s.headerRows-- {
		s.Job.Check()
		upper, lower := s.rows[0].Cells, s.rows[1].Cells
		isTitle := !slices.ContainsFunc(upper, func(other string) bool { return other != upper[0] })
		for i := range min(len(upper), len(lower)) {
			if upper[i] != lower[i] && !isTitle {
				lower[i] = strings.TrimSpace(lower[i] + " " + upper[i])
			}
		}
		s.rows = s.rows[1:]
	}
	if len(s.rows) > 0 {
		s.Add("html", s.rows)
	}
	s.rows, s.headerRows = nil, 0
	clear(s.hanging)
}
