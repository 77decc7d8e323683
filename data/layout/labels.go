package layout

import (
	"maps"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file takes the load and the lengths out of labels such as "baseline_c8".

const longestLabel = 60

// sweptSettings are those that a label may hold. Without them, its runs would make no curve.
var sweptSettings = []string{metric.Concurrency, metric.Rate, metric.Context, metric.OutputLen}

// labels is a field of text, with the settings in each of its different texts.
type labels struct {
	*table.Field
	table *table.Table
	found [][]setting.Setting
	// stating remembers the answers of fieldFor, for all the labels of the table.
	stating map[string]*table.Field
}

// partLabels gives a field to each setting that is swept in a table's labels, and one to what is left.
func partLabels(t *table.Table) {
	stating := map[string]*table.Field{}
	for _, f := range t.Fields {
		t.Job.Check()
		if !mayLabelRuns(f) {
			continue
		}
		l := labels{Field: f, table: t, stating: stating}
		for _, text := range f.Texts() {
			found, _ := setting.Find(text)
			l.found = append(l.found, found)
		}
		swept := model.Keep(sweptSettings, l.sweeps)
		if len(swept) > 0 && l.makesCurves(swept) {
			l.part(swept)
			// Parting adds fields, and may rename this one.
			maps.DeleteFunc(stating, func(_ string, stated *table.Field) bool { return stated == nil || stated == f })
		}
	}
}

func mayLabelRuns(f *table.Field) bool {
	texts := f.Texts()
	if len(texts) < 2 || len(texts) >= table.VerbatimRows || f.Parted || f.Known != nil || !cell.IsWord(texts[0]) {
		return false
	}
	isMore := func(text string) bool {
		return len(text) > longestLabel || fileName.MatchString(text) || testName.MatchString(text)
	}
	isOpen := !header.IsKnown(f.Header) || f.Guess != ""
	return isOpen && !header.NamesResult(f.Header) && !slices.ContainsFunc(texts, isMore)
}

var fileName = lazy.Compile(`\.(?:jsonl?|csv|log|txt|md|yaml|gguf)$`)

// valueIn gives the value that a row's label has for a setting, or nothing.
func (l labels) valueIn(row int, name string) string {
	if l.Code(row) == 0 {
		return ""
	}
	for _, s := range l.found[l.Code(row)-1] {
		if s.Name == name {
			return s.Value
		}
	}
	return ""
}

// sweeps reports whether most rows have a setting in their label, with values that differ, and that
// neither number the rows nor contradict the table.
func (l labels) sweeps(name string) bool {
	stated := l.stated(name)
	distinct, tagged := model.WordSet{}, 0
	for row := range l.table.Rows {
		value := l.valueIn(row, name)
		if value == "" {
			continue
		}
		if stated != nil && !hasValue(stated, row, value) {
			return false
		}
		distinct[value] = true
		tagged++
	}
	isMost := 2*tagged > l.table.Rows
	values := slices.Sorted(maps.Keys(distinct))
	return isMost && len(values) > 1 && (stated != nil || !countUp(values) && !cell.HaveLeadingZeros(values))
}

// makesCurves reports whether some labels differ only in the swept settings, and parting them tells
// more than the table does.
func (l labels) makesCurves(swept []string) bool {
	tagged, kinds := map[uint32]bool{}, model.WordSet{}
	for row := range l.table.Rows {
		if !tagged[l.Code(row)] && l.valueIn(row, swept[0]) != "" {
			tagged[l.Code(row)], kinds[l.rest(row, swept)] = true, true
		}
	}
	isNew := func(name string) bool { return l.stated(name) == nil }
	return len(kinds) < len(tagged) && (len(kinds) > 1 || slices.ContainsFunc(swept, isNew))
}

func hasValue(f *table.Field, row int, value string) bool {
	text, number := f.Cell(row)
	if text != "" {
		number, _, _ = setting.Setting{Value: text}.Number()
	}
	decimal, binary, _ := setting.Setting{Value: value}.Number()
	return number == decimal || binary > 0 && number == binary
}

func (l labels) stated(column string) *table.Field {
	if _, isKnown := l.stating[column]; !isKnown {
		l.stating[column] = fieldFor(l.table, column)
	}
	return l.stating[column]
}

// fieldFor finds the field in which a table's own rows state a column.
func fieldFor(t *table.Table, column string) *table.Field {
	for _, f := range t.Fields {
		if !f.Inherited && (f.Header == column || header.Column(f.Header) == column) {
			return f
		}
	}
	return nil
}

func (l labels) part(swept []string) {
	for _, name := range swept {
		if l.stated(name) != nil {
			continue
		}
		field := SettingField(l.table, name)
		for row := range l.table.Rows {
			field.SetText(row, l.valueIn(row, name))
		}
	}
	kinds := &table.Field{Header: l.Header + model.KindSuffix, Setting: true}
	rests := map[uint32]string{}
	for row := range l.table.Rows {
		rest, isKnown := rests[l.Code(row)]
		if !isKnown {
			rest = l.rest(row, swept)
			rests[l.Code(row)] = rest
		}
		kinds.SetText(row, rest)
	}
	if !kinds.IsEmpty() {
		l.table.Fields = append(l.table.Fields, kinds)
	}
	if l.Guess != "" {
		// The label had no name of its own, so what is left of it takes the one that was guessed.
		kinds.Header, kinds.Guess = l.Header, l.Guess
		l.Header, l.Guess = "label", ""
	}
	l.Parted = true
}

// rest is a row's label without the swept settings and the number of a repeat.
func (l labels) rest(row int, swept []string) string {
	const separators = " _-/,;:@|·"
	text, _ := l.Cell(row)
	if text == "" {
		return ""
	}
	for _, s := range l.found[l.Code(row)-1] {
		before, after, has := strings.Cut(text, s.Text)
		if has && (s.Name == metric.Repeat || slices.Contains(swept, s.Name)) {
			text = strings.TrimRight(before, separators) + after
		}
	}
	text = strings.Trim(strings.ReplaceAll(text, "()", ""), separators)
	if paddedRepeat.MatchString(text) {
		return ""
	}
	return text
}

// paddedRepeat is no rate or rank, since nobody writes those with a leading zero.
var paddedRepeat = lazy.Compile(`^[rR]0\d+$`)
