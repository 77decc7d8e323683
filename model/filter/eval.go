package filter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Select parses a filter and gives the rows of the dataset that pass it, in order.
func Select(d *model.Dataset, text string) ([]int32, error) {
	f, err := Parse(text)
	if err != nil {
		return nil, err
	}
	if f.IsEmpty() {
		return model.Sequence(d.Rows()), nil
	}
	passed, err := f.evaluate(d, f.root)
	if err != nil {
		return nil, err
	}
	return passed.rows(), nil
}

func (f *Filter) fail(at token, cause error) error {
	return &Error{Text: f.text, Start: at.start, End: at.end, Cause: cause}
}

func (f *Filter) evaluate(d *model.Dataset, n node) (mask, error) {
	switch n.kind {
	case bareWord:
		return matchWord(d, n.name.text), nil
	case comparison:
		return f.compare(d, n)
	case negation:
		passed, err := f.evaluate(d, n.children[0])
		passed.invert()
		return passed, err
	case anyOf:
		return f.combine(d, n.children, mask.or)
	default:
		return f.combine(d, n.children, mask.and)
	}
}

// combine joins the rows that pass each term. With no terms, every row passes.
func (f *Filter) combine(d *model.Dataset, terms []node, join func(result, other mask)) (mask, error) {
	if len(terms) == 0 {
		return slices.Repeat(mask{1}, d.Rows()), nil
	}
	result, err := f.evaluate(d, terms[0])
	if err != nil {
		return nil, err
	}
	for _, term := range terms[1:] {
		passed, err := f.evaluate(d, term)
		if err != nil {
			return nil, err
		}
		join(result, passed)
	}
	return result, nil
}

func (f *Filter) compare(d *model.Dataset, n node) (mask, error) {
	c, err := d.Find(n.name.text)
	if err != nil {
		return nil, f.fail(n.name, err)
	}
	if len(n.values) > 1 && strings.ContainsAny(n.operator, "<>") {
		return nil, f.fail(n.values[1], fmt.Errorf("%s takes one value; a list goes with = or !=", n.operator))
	}
	operator, negated := strings.CutPrefix(n.operator, "!")
	result := make(mask, d.Rows())
	for _, value := range n.values {
		if err := markValue(result, c, operator, value.text); err != nil {
			return nil, f.fail(value, err)
		}
	}
	if negated {
		// A missing value is no more unequal than it is equal.
		for row := range result {
			result[row] = bit(result[row] == 0 && c.Has(int32(row)))
		}
	}
	return result, nil
}

// markValue adds to result the rows that pass one comparison with one value.
func markValue(result mask, c *model.Column, operator, value string) error {
	switch {
	case value == "" && operator == "=":
		for row := range result {
			result[row] |= bit(!c.States(int32(row)))
		}
	case operator == "~":
		return markPattern(result, c, value)
	case c.IsTime():
		markTimes(result, c, operator, value)
	case c.IsText():
		markWords(result, c, textTest(c, operator, value))
	default:
		return markNumbers(result, c, operator, value)
	}
	return nil
}

// markTimes compares moments, so that zones count. Any other value, such as 2025-03 or 2025-*, is
// compared with the text as it was written.
func markTimes(result mask, c *model.Column, operator, value string) {
	moment, ok := unit.ParseMoment(value)
	if !ok {
		markWords(result, c, textTest(c, operator, value))
		return
	}
	span := exactly(unit.Seconds(moment)).interval(operator)
	for row := range result {
		result[row] |= span.holds(c.Position(int32(row)))
	}
}
