package layout

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file mends tables that were pasted from a web page, and lost their headers or their spaces.

const (
	mostGluedKeys   = 64
	longestGluedKey = 40
)

var (
	gluedDate = lazy.Compile(`(19|20)\d\d[.-](0[1-9]|1[0-2])([.-][0-3]\d)?$`)
	lastWord  = lazy.Compile(`[A-Z]+[a-z ]*$`)
)

// forgetLostHeaders deals with a table in which most headers were pictures or buttons. One that is
// left over a column of numbers belongs somewhere else.
func (b *block) forgetLostHeaders() {
	if 2*(Row{Cells: b.header}).filled() >= len(b.header) {
		return
	}
	for i, text := range b.header {
		if !header.IsKnown(text) && b.holdsNumbers(i) {
			b.header[i] = ""
		}
	}
}

// splitGlued parts first cells such as "NameQPS=12, Size=22026.01": a name, settings and a date.
func (b *block) splitGlued() {
	cells := b.column(0)
	if 2*(Row{Cells: cells}).Count(isGlued) <= len(cells) {
		return
	}
	var keys []string
	columns := map[string][]string{}
	set := func(key string, row int, value string) {
		if columns[key] == nil && len(keys) < mostGluedKeys {
			keys = append(keys, key)
			columns[key] = make([]string, len(cells))
		}
		if columns[key] != nil {
			columns[key][row] = value
		}
	}
	for row, text := range cells {
		name, pairs, date := unglue(text)
		b.rows[row].Cells[0] = name
		set(metric.Date, row, date)
		for pair := range strings.SplitSeq(pairs, ", ") {
			if key, value, ok := strings.Cut(pair, "="); ok {
				set(strings.TrimSpace(key), row, value)
			}
		}
	}
	for i, key := range keys {
		b.insert(1+i, key, columns[key])
		b.markSetting(key)
	}
}

func isGlued(text string) bool {
	head, _, hasKey := strings.Cut(text, "=")
	return hasKey && gluedKeyAt(head) > 0 && gluedDate.MatchString(text)
}

func unglue(text string) (name, pairs, date string) {
	date = gluedDate.FindString(text)
	text = strings.TrimSuffix(text, date)
	at := len(text)
	if head, _, hasKey := strings.Cut(text, "="); hasKey {
		at = gluedKeyAt(head)
	}
	return strings.TrimSpace(text[:at]), text[at:], date
}

// gluedKeyAt finds where a key starts in "NameKey": at the longest ending that is a known header,
// or else at the last capitalised word.
func gluedKeyAt(text string) int {
	for at := max(1, len(text)-longestGluedKey); at < len(text)-1; at++ {
		if text[at] >= 'A' && text[at] <= 'Z' && header.IsKnown(text[at:]) {
			return at
		}
	}
	if at := lastWord.FindStringIndex(text); at != nil {
		return at[0]
	}
	return 0
}
