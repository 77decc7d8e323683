package doc

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/lazy"
)

const whitespace = " \t\r\n"

// LooksLikeJSON reports whether text starts as an object or a list of values does. A log line
// such as "[INFO] ..." or "[12:00:01]" does not.
func LooksLikeJSON(text []byte) bool {
	text = bytes.TrimLeft(text, whitespace)
	if len(text) == 0 || text[0] != '{' && text[0] != '[' {
		return false
	}
	rest := bytes.TrimLeft(text[1:], whitespace)
	if text[0] == '{' || len(rest) == 0 || bytes.ContainsAny(rest[:1], `{["]`) {
		return true
	}
	return jsontext.Value(text).IsValid()
}

var (
	leadingComments = lazy.Compile(`\A(?:[ \t]*(?:(?://|#).*)?\r?\n)+`)
	// recordsAfterNotes matches JSON Lines under a few lines that a script printed first.
	recordsAfterNotes = lazy.Compile(`\A(?:.*\n){1,10}?(?:\{".*\}\r?(?:\n|\z)){2}`)
)

// UnderPreamble gives the JSON that follows some comments or notes, with its line numbers kept, or
// nil. Comments are dropped; notes stay, for Stream to report.
func UnderPreamble(job *input.Job, text []byte) []byte {
	if LooksLikeJSON(text) {
		return nil
	}
	head := text[:min(len(text), input.HeadSize)]
	comments := leadingComments.Find(head)
	rest := text[len(comments):]
	if LooksLikeJSON(rest) {
		blankLines := bytes.Repeat([]byte("\n"), bytes.Count(comments, []byte("\n")))
		return append(input.Grow(job, blankLines, len(rest)), rest...)
	}
	if bytes.Contains(head, []byte("\n{\"")) && recordsAfterNotes.Match(head) {
		return text
	}
	return nil
}
