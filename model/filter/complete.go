package filter

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

const (
	maxCompletions = 50
	// maxListedWords keeps completion away from columns such as run ids, which are slow to sort.
	maxListedWords = 10_000
)

var (
	lastComparison = lazy.Compile(`([^\s()=<>~!,]+)\s*(?:!=|==|<=|>=|[=<>])(?:[^\s(),]*,)*([^\s(),]*)$`)
	lastWord       = lazy.Compile(`[^\s()=<>~!,]*$`)
)

// Complete offers endings for a half-typed filter: values after an operator, otherwise column
// names and dimension values. Each replaces the text from start on.
func Complete(d *model.Dataset, text string) (start int, completions []string) {
	at := lastComparison.FindStringSubmatchIndex(text)
	if at != nil {
		column, valueStart := text[at[2]:at[3]], at[4]
		return valueStart, startingWith(text[valueStart:], valuesOf(d, column))
	}
	start = lastWord.FindStringIndex(text)[0]
	var candidates []string
	for _, c := range d.Columns() {
		candidates = append(candidates, name(c))
	}
	if start < len(text) {
		for _, c := range d.WithRole(metric.Dimension) {
			candidates = append(candidates, literals(c)...)
		}
	}
	return start, startingWith(text[start:], candidates)
}

// startingWith keeps the first distinct candidates that start as typed, case and quotes aside.
func startingWith(typed string, candidates []string) []string {
	typed = strings.ToLower(strings.TrimLeft(typed, `"'`))
	var kept []string
	for _, candidate := range candidates {
		bare := strings.ToLower(strings.TrimPrefix(candidate, `"`))
		if strings.HasPrefix(bare, typed) && !slices.Contains(kept, candidate) {
			kept = append(kept, candidate)
		}
		if len(kept) == maxCompletions {
			break
		}
	}
	return kept
}

func valuesOf(d *model.Dataset, column string) []string {
	c, err := d.Find(column)
	if err != nil || c.Role() == metric.Measure {
		return nil
	}
	return literals(c)
}

// literals lists a column's values as a filter would name them, if they are few enough to offer.
func literals(c *model.Column) []string {
	listable := c.IsText() || c.Role() == metric.Dimension
	if !listable || c.WordCount() > maxListedWords {
		return nil
	}
	var values []string
	for _, row := range c.Levels().Firsts() {
		value := literal(c, row)
		if value != missingLiteral && !strings.ContainsFunc(value, model.Unprintable) {
			values = append(values, value)
		}
	}
	return values
}
