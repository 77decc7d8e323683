package assemble

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
)

// respell gives one spelling to the values that a Same names.
func respell(p *part, said model.Correction, rows []int32) error {
	name, values, _ := strings.Cut(said.Subject, ":")
	c, err := p.own(strings.TrimSpace(name))
	if err != nil {
		return err
	}
	if c.Role() == metric.Measure {
		return fmt.Errorf("%s is a metric, and what was measured is not changed", c.Name())
	}
	matched, err := matching(c, values, rows)
	if err != nil {
		return err
	}
	info := c.Info()
	info.Why.Meaning.Reason += fmt.Sprintf("; %s is one value by %s", said.Choice, said.Sayer())
	info.Why.Meaning.Reason = strings.TrimPrefix(info.Why.Meaning.Reason, "; ")
	if c.IsText() {
		// A filter cannot tell the new spelling from the same in another case.
		alike := model.Keep(rows, func(row int32) bool { return strings.EqualFold(c.Text(row), said.Choice) })
		spelling := input.Redact(metric.Canonical(c.Name(), said.Choice))
		p.Replace(c, c.Respelled(append(matched, alike...), spelling).With(info))
		return nil
	}
	number, err := numberFor(c, said.Choice)
	if err != nil {
		return err
	}
	numbers := c.CopyNumbers()
	for _, row := range matched {
		numbers[row] = number
	}
	p.Replace(c, model.NewNumbers(info, numbers))
	return nil
}

// matching keeps the rows that have one of some values, and suggests another if none has.
func matching(c *model.Column, values string, rows []int32) ([]int32, error) {
	matched, err := filter.Matching(c, values)
	if err != nil {
		return nil, err
	}
	if matched = among(rows, matched); len(matched) > 0 {
		return matched, nil
	}
	fault := &recipe.NoMatch{What: "no " + c.Name() + " is " + values, Nearest: filter.NearestValue(c, values)}
	if fault.Nearest == "" && c.HasAny(rows) {
		var labels []string
		for _, row := range model.Keep(c.Levels().Firsts(), c.States) {
			labels = append(labels, c.Label(row))
		}
		fault.What += "; the values are " + model.List(labels)
	}
	return nil, fault
}

// among keeps those of some rows that are in a list in ascending order.
func among(sorted, rows []int32) []int32 {
	return model.Keep(rows, func(row int32) bool {
		_, found := slices.BinarySearch(sorted, row)
		return found
	})
}

// numberFor reads a new value of a column of numbers. 1k is 1,024 only where that is the value shown as 1k.
func numberFor(c *model.Column, text string) (float64, error) {
	value, binary, isNumber := setting.Setting{Value: text}.Number()
	if !isNumber || value == model.Uncapped && !c.IsLoad() {
		return 0, fmt.Errorf("%s holds numbers, and %q is not one", c.Name(), model.Excerpt(text))
	}
	has := func(number float64) bool {
		return slices.ContainsFunc(c.Levels().Firsts(), func(row int32) bool { return c.Number(row) == number })
	}
	if binary > 0 && has(binary) && !has(value) {
		return binary, nil
	}
	q, _ := unit.Parse(text)
	return unit.Convert(value, q.Unit, c.Unit()), nil
}
