package tabular

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model/metric"
)

// nameKeys makes dimensions of the object keys above the records. A key that is the same for all
// of them is structure: it titles the table and, like "rates", may name the keys below it.
func (t *keyedTable) nameKeys() {
	parent := ""
	for depth, keys := range t.keys {
		first := keys.texts()
		if len(first) == 0 || t.addSettings(keys) {
			parent = ""
			continue
		}
		word := strings.ToLower(first[0])
		if len(first) == 1 && parent == "" && (depth == 0 || wrappers[word] || singular(word) != word) {
			if !wrappers[word] {
				parent = singular(word)
			}
			t.Title = first[0]
			continue
		}
		switch keys.Header = parent; {
		case parent != "":
		case keys.holdsCacheStates():
			keys.Header = metric.Cache
		case !isNumber(first[0]) && !t.has(metric.System):
			keys.Header, keys.Guess = metric.System, "the object keys above the records are taken to name systems"
		default:
			keys.Header = "key"
		}
		if name := parseHeader(keys.Header).meaning().name; name == "" || !t.has(name) {
			t.Fields = append(t.Fields, keys)
		}
		parent = ""
	}
}

func singular(word string) string {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "by_"), "per_")
	if name := parseHeader(word).meaning().name; name != "" {
		return word
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// has reports whether the records themselves have a column of the vocabulary.
func (t *Table) has(name string) bool {
	return slices.ContainsFunc(t.Fields, func(f *Field) bool { return !f.Inherited && parseHeader(f.Header).meaning().name == name })
}

// addSettings adds a field for each setting in labels such as "ISL1024/OSL8192", and reports
// whether the labels held nothing else. If they did, it adds none.
func (t *Table) addSettings(labels *Field) bool {
	found := make([][]Setting, len(labels.words))
	for code := 1; code < len(found); code++ {
		settings, rest := FindSettings(labels.words[code])
		if found[code] = settings; len(settings) == 0 || strings.Trim(rest, " _-/,;") != "" {
			return false
		}
	}
	stated := map[string]bool{}
	for _, f := range t.Fields {
		stated[f.Header], stated[parseHeader(f.Header).meaning().name] = !f.Inherited, !f.Inherited
	}
	for row, code := range labels.codes {
		for _, setting := range found[code] {
			if !stated[setting.Name] {
				t.setting(setting.Name).SetText(row, setting.Value)
			}
		}
	}
	return true
}

// setting gives the field for a setting that was found outside the cells.
func (t *Table) setting(name string) *Field {
	f := t.Keyed("\x00"+name, name)
	f.Setting, f.sparse = name != metric.Repeat && name != metric.Requests && name != metric.Date, true
	return f
}
