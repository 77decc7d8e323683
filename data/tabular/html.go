package tabular

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
)

// htmlScan reads tokens instead of a tree, so that no depth of nesting costs anything.
type htmlScan struct {
	*document
	line int
	rows []line
	// headerRows counts the leading rows that have only header cells.
	headerRows int
	allHeaders bool
	// hanging holds, by column, the cells that span down into later rows.
	hanging map[int]spanning
	cell    *spanning
	text    strings.Builder
	cells   int
}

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
		switch token := tokenizer.Token(); {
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
		// Spans can make a few bytes into many cells.
		if s.cells > 100_000+4*len(content) {
			return &input.Fault{Line: s.line, Cause: "spanning cells expand past the limit of 4 cells for each byte of the file", OverLimit: true}
		}
	}
}

// script keeps a script that is JSON, or that starts by assigning JSON to a name.
func (s *htmlScan) script(code string) {
	if _, value, ok := strings.Cut(code, "="); ok && !doc.LooksLikeJSON([]byte(code)) {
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
		s.rows, s.allHeaders = append(s.rows, line{number: s.line}), true
	case "td", "th":
		if s.endCell(); len(s.rows) == 0 {
			s.rows = append(s.rows, line{number: s.line})
		}
		s.cell, s.allHeaders = &spanning{rows: 1, cols: 1}, s.allHeaders && token.Data == "th"
		s.text.Reset()
		for _, attribute := range token.Attr {
			if count, err := strconv.Atoi(attribute.Val); err == nil && attribute.Key == "rowspan" {
				s.cell.rows = count
			} else if err == nil && attribute.Key == "colspan" {
				s.cell.cols = min(max(count, 1), input.MaxColumns)
			}
		}
	case "h1", "h2", "h3", "h4", "h5", "h6", "caption":
		s.text.Reset()
	case "br", "p", "div":
		s.text.WriteByte(' ')
	}
}

func (s *htmlScan) end(tag string) {
	switch tag {
	case "table":
		s.endTable()
	case "td", "th":
		s.endCell()
	case "caption":
		s.heading(7, s.takeText())
	case "h1", "h2", "h3", "h4", "h5", "h6":
		s.heading(int(tag[1]-'0'), s.takeText())
	}
}

// fillHanging adds the cells that reach down from above, at the end of the current row.
func (s *htmlScan) fillHanging() {
	for row := &s.rows[len(s.rows)-1]; s.hanging[len(row.cells)].rows > 0; s.cells++ {
		above := s.hanging[len(row.cells)]
		above.rows--
		s.hanging[len(row.cells)], row.cells = above, append(row.cells, above.text)
	}
}

func (s *htmlScan) endCell() {
	if s.cell == nil {
		return
	}
	s.fillHanging()
	row, text := &s.rows[len(s.rows)-1], s.takeText()
	for range s.cell.cols {
		s.hanging[len(row.cells)], row.cells = spanning{text: text, rows: s.cell.rows - 1}, append(row.cells, text)
		// One value across several columns is not a value of each.
		if s.cells++; !s.allHeaders {
			text = ""
		}
	}
	s.cell = nil
}

func (s *htmlScan) endRow() {
	if s.endCell(); len(s.rows) == 0 {
		return
	}
	if s.fillHanging(); s.allHeaders && s.headerRows == len(s.rows)-1 {
		s.headerRows++
	}
}

// endTable joins several header rows into one: "TTFT (ms)" over "p95" is "p95 TTFT (ms)".
func (s *htmlScan) endTable() {
	s.endRow()
	for ; s.headerRows > 1; s.headerRows-- {
		upper, lower := s.rows[0].cells, s.rows[1].cells
		for i := range min(len(upper), len(lower)) {
			if upper[i] != lower[i] && slices.ContainsFunc(upper, func(other string) bool { return other != upper[0] }) {
				lower[i] = strings.TrimSpace(lower[i] + " " + upper[i])
			}
		}
		s.rows = s.rows[1:]
	}
	if len(s.rows) > 0 {
		s.add("html", s.rows)
	}
	s.rows, s.headerRows = nil, 0
	clear(s.hanging)
}
