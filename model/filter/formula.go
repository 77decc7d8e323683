package filter

import (
	"fmt"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Formula is the arithmetic of a computed column, not yet tied to a dataset.
type Formula struct {
	text string
	root *expression
}

// expression is a column, a quantity, or an operator between two others.
type expression struct {
	// token is the name, the quantity or the operator, and start and end the place of the whole.
	token       token
	start, end  int
	quantity    *unit.Quantity
	left, right *expression
}

var (
	leadingNumber = lazy.Compile(`^(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)
	leadingSuffix = lazy.Compile(`^( ?(?:%|\pL+))(/\pL+\b)?`)
	leadingName   = lazy.Compile(`^[\pL_][\pL\pN_.]*`)
	trailingName  = lazy.Compile(`[\pL\pN_.]*$`)
)

// ParseFormula reads columns, numbers and quantities with + - * / and brackets.
func ParseFormula(text string) (*Formula, error) {
	p := &parser{text: text}
	root, err := p.sum(0)
	switch {
	case err != nil:
		return nil, err
	case p.atEnd():
		return &Formula{text: text, root: root}, nil
	case p.text[p.at] == ')':
		return nil, p.fail(p.at, p.at+1, "this ) closes nothing")
	}
	return nil, p.fail(p.at, len(text), "one of + - * / is missing here")
}

func (p *parser) sum(depth int) (*expression, error) {
	return p.chain(func() (*expression, error) { return p.product(depth) }, "+", "-")
}

func (p *parser) product(depth int) (*expression, error) {
	return p.chain(func() (*expression, error) { return p.factor(depth) }, "*", "/")
}

// chain reads operands with some operators between them, which group from the left.
func (p *parser) chain(operand func() (*expression, error), operators ...string) (*expression, error) {
	left, err := operand()
	for err == nil {
		operator := p.symbol(operators...)
		if operator == "" {
			return left, nil
		}
		joined := &expression{token: token{text: operator, start: p.at - 1, end: p.at}, start: left.start, left: left}
		joined.right, err = operand()
		joined.end = p.at
		left = joined
	}
	return nil, err
}

func (p *parser) factor(depth int) (*expression, error) {
	p.skipSpaces()
	start := p.at
	switch {
	case depth > maxDepth:
		return nil, p.fail(start, start+1, fmt.Sprintf("nested more than %d deep", maxDepth))
	case p.symbol("-") != "":
		inner, err := p.factor(depth + 1)
		minusOne := &expression{quantity: &unit.Quantity{Value: -1}}
		return &expression{token: token{text: "*"}, start: start, end: p.at, left: minusOne, right: inner}, err
	case p.symbol("(") != "":
		inner, err := p.sum(depth + 1)
		if err == nil && p.symbol(")") == "" {
			err = p.fail(start, start+1, "this ( is not closed")
		}
		return inner, err
	case leadingNumber.MatchString(p.text[start:]):
		return p.quantity()
	}
	return p.columnName()
}

// quantity takes the longest unit that follows a number, so that 20tok/s is one, and 1s/tpot is two.
func (p *parser) quantity() (*expression, error) {
	start := p.at
	number := leadingNumber.FindString(p.text[start:])
	candidates := []string{number}
	if suffix := leadingSuffix.FindStringSubmatch(p.text[start+len(number):]); suffix != nil {
		candidates = []string{number + suffix[0], number + suffix[1]}
	}
	for _, text := range candidates {
		if q, ok := unit.Parse(text); ok {
			p.at = start + len(text)
			return &expression{start: start, end: p.at, quantity: &q}, nil
		}
	}
	last := candidates[len(candidates)-1]
	return nil, p.fail(start, start+len(last), fmt.Sprintf("%q is no number, or has an unknown unit", last))
}

func (p *parser) columnName() (*expression, error) {
	start, rest := p.at, p.text[p.at:]
	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		name, err := p.quotedToken()
		return &expression{token: name, start: start, end: p.at}, err
	}
	name := leadingName.FindString(rest)
	if name == "" {
		return nil, p.fail(start, start+1, "a column or a number is missing here")
	}
	p.at += len(name)
	return &expression{token: token{text: name, start: start, end: p.at}, start: start, end: p.at}, nil
}

// CompleteFormula offers the columns of numbers that could end a half-typed formula.
func CompleteFormula(d *model.Dataset, text string) (start int, completions []string) {
	start = trailingName.FindStringIndex(text)[0]
	var candidates []string
	for _, c := range append(d.Metrics(), model.Without(d.Columns(), d.Metrics()...)...) {
		switch {
		case c.IsText() || c.IsHidden():
		case IsPlainName(c.Name()):
			candidates = append(candidates, c.Name())
		default:
			candidates = append(candidates, inQuotes(c.Name()))
		}
	}
	return start, startingWith(text[start:], candidates)
}

// IsPlainName reports whether a column's name needs no quotes in a formula or a filter.
func IsPlainName(name string) bool { return name != "" && leadingName.FindString(name) == name }
