package filter

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

// missingLiteral is the value that picks the rows which have none.
const missingLiteral = `""`

var wildcardEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`)

// Escape writes text so that Wildcard matches nothing else.
func Escape(text string) string { return wildcardEscaper.Replace(text) }

func quote(text string) string {
	if text != "" && !strings.ContainsFunc(text, needsQuotes) {
		return text
	}
	return inQuotes(text)
}

func inQuotes(text string) string { return `"` + strings.ReplaceAll(text, `"`, `\"`) + `"` }

func needsQuotes(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(nameStops+`"'|&\`, r)
}

// name writes a column's name so that it parses back.
func name(c *model.Column) string {
	if strings.Contains(c.Name(), `\`) {
		return model.Fold(c.Name())
	}
	return quote(c.Name())
}

// literal writes a row's value so that comparing with it picks that value.
func literal(c *model.Column, row int32) string {
	switch {
	case c.Number(row) == model.Uncapped:
		return "max"
	case !c.Has(row):
		return missingLiteral
	case c.IsText():
		return quote(Escape(c.Text(row)))
	case isShortLength(c, row):
		return c.Label(row)
	case c.Unit().Kind == unit.Time:
		return c.Text(row) + c.Unit().Symbol
	}
	return c.Text(row)
}

// isShortLength reports whether a row's value is a round length that is shown with a k or an M.
func isShortLength(c *model.Column, row int32) bool {
	label := c.Label(row)
	if c.Unit().Kind != unit.Length || label != unit.Setting(c.Number(row), c.Unit()) {
		return false
	}
	q, ok := unit.Parse(label)
	return ok && q.Binary != 0
}

// Equal writes the term that picks exactly the values that the given rows have in a column.
func Equal(c *model.Column, rows ...int32) string {
	if slices.ContainsFunc(rows, func(row int32) bool { return needsPattern(c, row) }) {
		return equalByPattern(c, rows)
	}
	return name(c) + "=" + Values(c, rows...)
}

// Bound writes the term that compares a column of numbers or times with a row's value.
func Bound(c *model.Column, operator string, row int32) string {
	return name(c) + operator + Values(c, row)
}

func equalByPattern(c *model.Column, rows []int32) string {
	patterns := make([]string, len(rows))
	for i, row := range rows {
		patterns[i] = printablePattern(c.Text(row))
	}
	return name(c) + "~" + quote("(?-i)^("+strings.Join(patterns, "|")+")$")
}

// needsPattern reports whether = cannot name a value: it holds control characters, or another
// value differs from it only in case.
func needsPattern(c *model.Column, row int32) bool {
	text := c.Text(row)
	for _, other := range c.Words {
		if other != text && strings.EqualFold(other, text) {
			return true
		}
	}
	return strings.ContainsFunc(text, model.Unprintable)
}

func printablePattern(text string) string {
	var pattern strings.Builder
	for _, r := range regexp.QuoteMeta(text) {
		if model.Unprintable(r) {
			pattern.WriteString(`[\p{C}\p{Z}]`)
		} else {
			pattern.WriteRune(r)
		}
	}
	return pattern.String()
}

func isStated(text string) bool { return strings.TrimSpace(text) != "" }

// And joins filters so that a row must pass them all.
func And(filters ...string) string {
	filters = model.Keep(filters, isStated)
	for i, text := range filters {
		filters[i] = strings.TrimSpace(text)
		if len(filters) > 1 && hasTopLevelOr(text) {
			filters[i] = "(" + filters[i] + ")"
		}
	}
	return strings.Join(filters, " ")
}

// Or joins filters so that a row must pass one of them.
func Or(filters ...string) string { return strings.Join(model.Keep(filters, isStated), " or ") }

func hasTopLevelOr(text string) bool {
	f, err := Parse(text)
	return err == nil && f.root.kind == anyOf
}

// Drop removes the top-level =, != and ~ terms about one column, which a checklist is about to
// replace. A filter that has none, or would not parse without them, is left as it is.
func Drop(d *model.Dataset, text string, c *model.Column) string {
	f, err := Parse(text)
	if err != nil || f.root.kind != allOf {
		return text
	}
	var kept []string
	for _, n := range f.root.children {
		if !n.picksValuesOf(d, c) {
			kept = append(kept, n.source)
		}
	}
	rest := strings.Join(kept, " ")
	if _, err := Parse(rest); err != nil || len(kept) == len(f.root.children) {
		return strings.TrimSpace(text)
	}
	return rest
}

func (n node) picksValuesOf(d *model.Dataset, c *model.Column) bool {
	if n.kind != comparison || !slices.Contains([]string{"=", "!=", "~"}, n.operator) {
		return false
	}
	named, _ := d.Find(n.name.text)
	return named == c
}
