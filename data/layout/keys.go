package layout

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// nameKeys makes dimensions of the object keys above the records. A key that is the same for all
// of them is structure: it titles the table and, like "rates", may name the keys below it.
func (t *keyedTable) nameKeys() {
	parent := ""
	for depth, keys := range t.keys {
		texts := keys.Texts()
		if len(texts) == 0 || t.addSettings(keys) {
			parent = ""
			continue
		}
		word := strings.ToLower(texts[0])
		if len(texts) == 1 && phaseOf(word) != "" {
			t.namePhase(word)
		}
		isStructure := depth == 0 || header.IsWrapper(word) || singular(word) != word
		isValueOfParent := parent != "" && !header.IsWrapper(word)
		if len(texts) > 1 || isValueOfParent || !isStructure {
			t.addKeys(keys, parent)
			parent = ""
			continue
		}
		t.Title, parent = texts[0], ""
		if !header.IsWrapper(word) {
			parent = singular(word)
		}
	}
}

// namePhase puts the key of a phase before each speed under it that does not say which it is.
func (t *keyedTable) namePhase(key string) {
	for _, f := range t.Fields {
		if namesAnySpeed(f.Header) && header.NamesResult(key+"."+f.Header) {
			f.Header = key + "." + f.Header
		}
	}
}

// holdsRequests reports whether records that stand within a run's own are its requests: they have
// single times, and no setting of their own.
func (t *keyedTable) holdsRequests() bool {
	var hasTime, hasPlainTime, hasAnswer bool
	for _, f := range t.Fields {
		if f.Inherited || f.Setting {
			continue
		}
		h := header.Parse(f.Header)
		meaning := header.MeaningOf(f.Header)
		column := meaning.Column
		countsRequests := column == metric.Requests && f.HasNumber()
		sumsUpARun := metric.SumsUpARun(column) || countsRequests
		isLoad := column == metric.Concurrency && !h.NamesOneClient()
		if sumsUpARun || isLoad || column == "" && h.Mentions(sweptWords) {
			return false
		}
		hasTime = hasTime || metric.IsLatency(column)
		hasPlainTime = hasPlainTime || h.Stat == "" && h.IsWallTime()
		hasAnswer = hasAnswer || meaning.Sense == model.MeasuredOutput
	}
	return t.inRun && (hasTime || hasPlainTime && hasAnswer)
}

var sweptWords = model.NewWordSet("batch bs depth threads")

// addKeys makes a column of one level of keys, unless the records state it themselves.
func (t *keyedTable) addKeys(keys *table.Field, parent string) {
	switch {
	case parent != "":
		keys.Header = parent
	case t.listerOf(keys) != "":
		keys.Header = t.listerOf(keys)
	case cell.AreValuesOf(metric.Cache, keys.Texts()):
		keys.Header = metric.Cache
	case commonKind(keys.Texts()) != "" && !t.states(commonKind(keys.Texts())):
		keys.Header = commonKind(keys.Texts())
	case !cell.IsNumber(keys.Texts()[0]) && !t.states(metric.System):
		keys.Header = metric.System
		keys.Guess = "the object keys above the records are taken to name systems"
	default:
		keys.Header = "key"
	}
	column := header.Column(keys.Header)
	if column == "" || !t.states(column) {
		t.Fields = append(t.Fields, keys)
	}
}

// listerOf names some keys after a list beside the records that has them all, such as "concurrencies".
func (t *keyedTable) listerOf(keys *table.Field) string {
	for _, f := range t.Fields {
		if !f.Inherited || len(f.Texts()) != 1 || singular(f.Header) == f.Header {
			continue
		}
		items := strings.Fields(f.Texts()[0])
		if !slices.ContainsFunc(keys.Texts(), func(key string) bool { return !slices.Contains(items, key) }) {
			return singular(f.Header)
		}
	}
	return ""
}

func singular(word string) string {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "by_"), "per_")
	if header.IsKnown(word) || header.Parse(word).Unit.Symbol != "" {
		return word
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	if strings.HasSuffix(word, "sis") || strings.HasSuffix(word, "ss") {
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// states reports whether the records themselves have a column.
func (t *keyedTable) states(column string) bool { return fieldFor(t.Table, column) != nil }

// addSettings adds a field for each setting in labels such as "ISL1024/OSL8192", and reports
// whether the labels held nothing else. If they did, it adds none.
func (t *keyedTable) addSettings(labels *table.Field) bool {
	found := map[string][]setting.Setting{}
	for _, label := range labels.Texts() {
		settings, rest := setting.Find(label)
		if len(settings) == 0 || strings.Trim(rest, " _-/,;") != "" {
			return false
		}
		found[label] = slices.DeleteFunc(settings, func(s setting.Setting) bool { return t.states(s.Name) })
	}
	for row := range labels.TextRows() {
		label, _ := labels.Cell(row)
		for _, s := range found[label] {
			SettingField(t.Table, s.Name).SetText(row, s.Value)
		}
	}
	return true
}
