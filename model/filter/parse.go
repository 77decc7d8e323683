// Package filter parses the filter language and evaluates it over a dataset. SLO targets are
// written in the same language.
package filter

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweepscope/sweepscope/model/unit"
)

// maxDepth bounds nesting, and with it the recursion of parsing and evaluating.
const maxDepth = 64

// Error is a fault at a place in a filter.
type Error struct {
	Text string
	// Start and End are byte offsets into Text.
	Start, End int
	Cause      error
}

func (e *Error) Error() string { return e.Cause.Error() }

// Unwrap gives the cause.
func (e *Error) Unwrap() error { return e.Cause }

// token is a word or a quoted string, with its place.
type token struct {
	text       string
	quoted     bool
	start, end int
}

type nodeKind uint8

const (
	allOf nodeKind = iota
	anyOf
	negation
	bareWord
	comparison
)

type node struct {
	kind     nodeKind
	children []node
	// name is the column of a comparison, or the bare word.
	name     token
	operator string
	values   []token
}

// Filter is a parsed filter, not yet tied to a dataset.
type Filter struct {
	text string
	root node
}

// Parse reads a filter. The empty filter passes every row.
func Parse(text string) (*Filter, error) {
	p := parser{text: text}
	root, err := p.alternatives(0)
	if err != nil {
		return nil, err
	}
	if !p.atEnd() {
		return nil, p.fail(p.at, p.at+1, "this ) closes nothing")
	}
	return &Filter{text: text, root: root}, nil
}

// Columns lists the column names that the filter mentions.
func (f *Filter) Columns() []string {
	var names []string
	var visit func(node)
	visit = func(n node) {
		if n.kind == comparison {
			names = append(names, n.name.text)
		}
		for _, child := range n.children {
			visit(child)
		}
	}
	visit(f.root)
	return names
}

type parser struct {
	text string
	at   int
}

func (p *parser) fail(start, end int, message string) error {
	return &Error{Text: p.text, Start: start, End: min(end, len(p.text)), Cause: errors.New(message)}
}

// atEnd skips spaces and reports whether nothing is left.
func (p *parser) atEnd() bool {
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace))
	return p.at == len(p.text)
}

// symbol takes the first of the symbols that comes next.
func (p *parser) symbol(symbols ...string) string {
	p.atEnd()
	for _, s := range symbols {
		if strings.HasPrefix(p.text[p.at:], s) {
			p.at += len(s)
			return s
		}
	}
	return ""
}

func (p *parser) operator() string {
	found := p.symbol("<=", ">=", "!=", "==", "!~", "≤", "≥", "=", "<", ">", "~")
	if plain, ok := map[string]string{"==": "=", "≤": "<=", "≥": ">="}[found]; ok {
		return plain
	}
	return found
}

// keyword takes a word such as "or", unless it is used as a column's name.
func (p *parser) keyword(word, symbol string) bool {
	ahead := *p
	if t, err := ahead.token(nameStops); err == nil && !t.quoted && strings.EqualFold(t.text, word) {
		if after := ahead; after.operator() == "" {
			*p = ahead
			return true
		}
	}
	return p.symbol(symbol) != ""
}

func (p *parser) alternatives(depth int) (node, error) {
	either := node{kind: anyOf}
	for {
		start := p.at
		terms, err := p.terms(depth)
		if err != nil {
			return node{}, err
		}
		more := p.keyword("or", "||")
		if len(terms.children) == 0 && (more || len(either.children) > 0) {
			return node{}, p.fail(start, p.at, "or needs a term on each side")
		}
		if either.children = append(either.children, terms); more {
			continue
		}
		if len(either.children) == 1 {
			return terms, nil
		}
		return either, nil
	}
}

func (p *parser) terms(depth int) (node, error) {
	all := node{kind: allOf}
	for {
		if ahead := *p; ahead.atEnd() || ahead.symbol(")") != "" || ahead.keyword("or", "||") {
			return all, nil
		}
		if len(all.children) > 0 {
			p.keyword("and", "&&")
		}
		term, err := p.term(depth)
		if err != nil {
			return node{}, err
		}
		all.children = append(all.children, term)
	}
}

func (p *parser) term(depth int) (node, error) {
	p.atEnd()
	start := p.at
	if depth > maxDepth {
		return node{}, p.fail(start, start+1, fmt.Sprintf("nested more than %d deep", maxDepth))
	}
	if ahead := *p; ahead.operator() != "" {
		return node{}, p.fail(start, ahead.at, "a column name is missing before "+p.text[start:ahead.at])
	}
	if p.keyword("not", "!") {
		inner, err := p.term(depth + 1)
		return node{kind: negation, children: []node{inner}}, err
	}
	if p.symbol("(") != "" {
		inner, err := p.alternatives(depth + 1)
		if err == nil && p.symbol(")") == "" {
			err = p.fail(start, start+1, "this ( is not closed")
		}
		return inner, err
	}
	name, err := p.token(nameStops)
	if err != nil {
		return node{}, err
	}
	if name.start == name.end {
		return node{}, p.fail(start, start+1, "a word or a comparison is missing here")
	}
	operator := p.operator()
	if operator == "" {
		return node{kind: bareWord, name: name}, nil
	}
	values, err := p.values(operator)
	return node{kind: comparison, name: name, operator: operator, values: values}, err
}

func (p *parser) values(operator string) ([]token, error) {
	var values []token
	for {
		value, err := p.token(valueStops)
		if err != nil {
			return nil, err
		}
		if value.start == value.end {
			return nil, p.fail(value.start, value.start+1, "a value is missing after "+operator)
		}
		values = append(values, p.withUnit(value))
		if p.symbol(",") == "" {
			return values, nil
		}
		// "a<1s, b<2s" is two terms, not a list.
		ahead := *p
		if _, err := ahead.token(nameStops); err == nil && ahead.operator() != "" {
			return values, nil
		}
	}
}

// withUnit joins a number and a unit that were typed with a space between them.
func (p *parser) withUnit(value token) token {
	if q, ok := unit.Parse(value.text); !ok || q.Unit != unit.None || value.quoted {
		return value
	}
	ahead := *p
	next, err := ahead.token(nameStops)
	if _, isUnit := unit.Lookup(next.text); err != nil || next.quoted || !isUnit || ahead.operator() != "" {
		return value
	}
	p.at = next.end
	return token{text: value.text + next.text, start: value.start, end: next.end}
}

// The characters, besides spaces, that end an unquoted name or value.
const (
	nameStops  = "()=<>~!,≤≥"
	valueStops = "(),=<>"
)

// token reads a word or a quoted string. Inside quotes a backslash is kept, for patterns to
// interpret, unless it escapes the quote.
func (p *parser) token(stops string) (token, error) {
	if p.atEnd() {
		return token{start: p.at, end: p.at}, nil
	}
	start, quote := p.at, p.text[p.at]
	if quote != '"' && quote != '\'' {
		for p.at < len(p.text) {
			r, size := utf8.DecodeRuneInString(p.text[p.at:])
			if unicode.IsSpace(r) || strings.ContainsRune(stops, r) {
				break
			}
			p.at += size
		}
		return token{text: p.text[start:p.at], start: start, end: p.at}, nil
	}
	var text strings.Builder
	for p.at++; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == quote:
			p.at++
			return token{text: text.String(), quoted: true, start: start, end: p.at}, nil
		case c == '\\' && p.at+1 < len(p.text):
			if p.at++; p.text[p.at] != quote {
				text.WriteByte(c)
			}
			text.WriteByte(p.text[p.at])
		default:
			text.WriteByte(c)
		}
	}
	return token{}, p.fail(start, len(p.text), "this quote is not closed")
}
