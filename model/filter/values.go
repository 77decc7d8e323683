package filter

import (
	"strings"

	"github.com/sweepscope/sweepscope/model"
)

// Matching gives the rows that COLUMN=VALUES would pass. Text that is no list is taken as one
// value, so that its spaces need no quotes.
func Matching(c *model.Column, values string) ([]int32, error) {
	p := parser{text: values}
	listed, err := p.values("=")
	if err != nil || !p.atEnd() {
		listed = []token{{text: values}}
	}
	result := make(mask, c.Len())
	for _, value := range listed {
		if err := markValue(result, c, "=", value.text); err != nil {
			return nil, err
		}
	}
	return result.rows(), nil
}

// Values writes the list that Matching takes for the values that some rows have.
func Values(c *model.Column, rows ...int32) string {
	values := make([]string, len(rows))
	for i, row := range rows {
		values[i] = literal(c, row)
	}
	return strings.Join(values, ",")
}

// Suggest gives the value nearest to the first one that a filter names and no row has, as "model=qwen3".
func Suggest(d *model.Dataset, text string) string {
	f, err := Parse(text)
	if err != nil {
		return ""
	}
	for _, n := range f.root.children {
		if passed, err := f.evaluate(d, n); err != nil || len(passed.rows()) > 0 {
			continue
		}
		if n.kind == bareWord {
			return nearestWord(d, n.name.text)
		}
		if c, err := d.Find(n.name.text); err == nil && n.operator == "=" {
			if nearest := NearestValue(c, n.values[0].text); nearest != "" {
				return name(c) + "=" + nearest
			}
		}
	}
	return ""
}

func nearestWord(d *model.Dataset, word string) string {
	var words []string
	for _, c := range d.Columns() {
		if c.IsText() {
			words = append(words, literals(c)...)
		}
	}
	return model.Nearest(word, words)
}

// NearestValue gives the value of a column that was most likely meant, as a filter would name it.
func NearestValue(c *model.Column, typed string) string {
	return model.Nearest(strings.Trim(typed, `*"'`), literals(c))
}
