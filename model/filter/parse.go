// Package filter parses the filter language and evaluates it over a dataset. SLO targets are
// written in the same language.
package filter

import (
	"fmt"
	"strings"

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
	// source is a term as it was typed.
	source string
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

// IsEmpty reports whether the filter has no term, and so passes every row.
func (f *Filter) IsEmpty() bool {
	root := f.root
	for root.kind == allOf && len(root.children) == 1 {
		root = root.children[0]
	}
	return root.kind == allOf && len(root.children) == 0
}

// Words lists the filter's terms if they are all bare words, and otherwise gives none.
func (f *Filter) Words() (words []string) {
	root := f.root
	for root.kind == allOf && len(root.children) == 1 && root.children[0].kind == allOf {
		root = root.children[0]
	}
	for _, n := range root.children {
		if root.kind != allOf || n.kind != bareWord {
			return nil
		}
		words = append(words, n.name.text)
	}
	return words
}

// AllWords lists the bare words, wherever they stand among other terms.
func (f *Filter) AllWords() []string { return f.names(bareWord) }

// Columns lists the column names that the filter mentions.
func (f *Filter) Columns() []string { return f.names(comparison) }

func (f *Filter) names(kind nodeKind) []string {
	var names []string
	var visit func(node)
	visit = func(n node) {
		if n.kind == kind {
			names = append(names, n.name.text)
		}
		for _, child := range n.children {
			visit(child)
		}
	}
	visit(f.root)
	return names
}

// alternatives reads lists of terms with "or" between them.
func (p *parser) alternatives(depth int) (node, error) {
	var sides []node
	for more := true; more; {
		start := p.at
		side, err := p.terms(depth)
		if err != nil {
			return node{}, err
		}
		more = p.keyword("or", "||")
		besideOr := more || len(sides) > 0
		if besideOr && len(side.children) == 0 {
			return node{}, p.fail(start, p.at, "or needs a term on each side")
		}
		sides = append(sides, side)
	}
	if len(sides) == 1 {
		return sides[0], nil
	}
	return node{kind: anyOf, children: sides}, nil
}

// terms reads terms that must all hold, with or without "and" between them.
func (p *parser) terms(depth int) (node, error) {
	all := node{kind: allOf}
	for !p.atEndOfTerms() {
		if len(all.children) > 0 {
			p.keyword("and", "&&")
		}
		start := p.at
		term, err := p.term(depth)
		if err != nil {
			return node{}, err
		}
		term.source = strings.TrimSuffix(strings.TrimSpace(p.text[start:p.at]), ",")
		all.children = append(all.children, term)
	}
	return all, nil
}

func (p *parser) atEndOfTerms() bool {
	ahead := *p
	return ahead.atEnd() || ahead.symbol(")") != "" || ahead.keyword("or", "||")
}

func (p *parser) term(depth int) (node, error) {
	p.skipSpaces()
	start := p.at
	if depth > maxDepth {
		return node{}, p.fail(start, start+1, fmt.Sprintf("nested more than %d deep", maxDepth))
	}
	if p.atOperator() {
		p.operator()
		return node{}, p.fail(start, p.at, "a column name is missing before "+p.text[start:p.at])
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
	return p.wordOrComparison()
}

func (p *parser) wordOrComparison() (node, error) {
	name, err := p.token(nameStops)
	if err != nil {
		return node{}, err
	}
	if name.isAbsent() {
		return node{}, p.fail(name.start, name.start+1, "a word or a comparison is missing here")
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
		if value.isAbsent() {
			return nil, p.fail(value.start, value.start+1, missingValue(operator))
		}
		values = append(values, p.withUnit(value))
		// "a<1s, b<2s" is two terms, not a list.
		if p.symbol(",") == "" || p.atComparison() {
			return values, nil
		}
	}
}

func (p *parser) atComparison() bool {
	ahead := *p
	_, err := ahead.token(nameStops)
	return err == nil && ahead.atOperator()
}

// withUnit joins a number and a unit that were typed with a space between them.
func (p *parser) withUnit(value token) token {
	q, isNumber := unit.Parse(value.text)
	if !isNumber || q.Unit != unit.None || value.quoted {
		return value
	}
	next, isWord := p.peekWord()
	_, isUnit := unit.Lookup(next.text)
	if !isWord || !isUnit {
		return value
	}
	p.at = next.end
	return token{text: value.text + next.text, start: value.start, end: next.end}
}

func missingValue(operator string) string {
	if operator == "=" {
		return `a value is missing after =; "" picks the runs that have none`
	}
	return "a value is missing after " + operator
}
