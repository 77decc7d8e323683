// Package setting finds the settings in a name, a key or a heading, such as concurrency 8 in "c=8".
package setting

import (
	"cmp"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Setting is a value that was found in some text.
type Setting struct {
	// Name is a column of the vocabulary, or the key as it was written.
	Name, Value string
	// Text is the setting as it was written.
	Text string
}

// Number is the value as a number, where 8k may be 8,000 or 8,192; both are given.
func (s Setting) Number() (decimal, binary float64, ok bool) {
	if cell.IsUnbounded(s.Value) {
		return model.Uncapped, 0, true
	}
	q, ok := unit.Parse(s.Value)
	return q.Value, q.Binary, ok
}

var chineseLoad = lazy.Compile(`(\d+) ?[路个]?并发|并发数? ?[:：]? ?(\d+)`)

// Find takes the settings out of some text, and gives what is left of it, with spaces in their place.
// Credentials are hidden first, since the parts of one would no longer be known.
func Find(text string) (settings []Setting, rest string) {
	settings, text = findAssignments(input.Redact(text))
	for _, match := range chineseLoad.FindAllStringSubmatch(text, -1) {
		settings = append(settings, Setting{Name: metric.Concurrency, Value: match[1] + match[2], Text: match[0]})
		text = strings.Replace(text, match[0], " ", 1)
	}
	scan := splitAtoms(text)
	return append(settings, scan.settings()...), scan.unused()
}

// Assignments finds only the settings that are written as key=value.
func Assignments(text string) []Setting {
	settings, _ := findAssignments(text)
	return settings
}

// Tags finds only the numbers that stand next to the word for what they mean.
func Tags(text string) []Setting { return splitAtoms(text).settings() }

// findAssignments takes out each key=value, also from a chain such as a=1-b=2.
func findAssignments(text string) (settings []Setting, rest string) {
	for {
		head, tail, found := strings.Cut(text, "=")
		if !found {
			return settings, rest + text
		}
		head = strings.TrimRight(head, " ")
		tail = strings.TrimLeft(tail, " ")
		sign := text[len(head) : len(text)-len(tail)]
		start := keyStart(head)
		key := strings.Trim(strings.ToValidUTF8(head[start:], ""), "_")
		end := valueLength(tail)
		if number := numberBeforeWord.FindStringSubmatch(tail[:end]); number != nil &&
			(takesNumbers(key) || len(Tags(tail[len(number[1]):end])) > 0) {
			end = len(number[1])
		} else if number := numberBeforeStamp.FindStringSubmatch(tail[:end]); number != nil {
			end = len(number[1])
		}
		value := tail[:end]
		if key != "" && value != "" {
			settings = append(settings, Setting{Name: ColumnOf(key), Value: value, Text: key + sign + value})
		}
		rest += head[:start] + " "
		text = tail[end:]
	}
}

var (
	// numberedPart matches the words of a name up to the last that starts with a digit, as a time or 8b does.
	numberedPart     = lazy.Compile(`^(?:\w*_)?\d[^_]*_`)
	numberBeforeWord = lazy.Compile(`^([\d.]+k?)[_-][A-Za-z]`)
	// numberBeforeStamp matches a short number that a date or a job's number follows.
	numberBeforeStamp = lazy.Compile(`^([\d.]{1,5}k?)[_-](?:\d{7}|20\d\d-\d\d-\d\d)`)
)

// keyStart finds the start of the key that ends a text.
func keyStart(text string) int {
	start := strings.LastIndexFunc(text, endsKey) + 1
	return start + len(numberedPart.FindString(strings.TrimRight(text[start:], "_")))
}

func takesNumbers(key string) bool {
	name := ColumnOf(key)
	d, isStandard := metric.Lookup(name)
	return isStandard && !d.Text || metric.Parallelism(name) != "" || name == metric.BatchSize
}

func endsKey(r rune) bool {
	return r > 0x7f || !model.IsLetter(byte(r)) && !model.IsDigit(byte(r)) && r != '_'
}

// valueLength finds the end of the value that starts text. In a chain, the next key ends it.
func valueLength(text string) int {
	end := strings.IndexAny(text+" ", " ,;/=()[]")
	if end == len(text) || text[end] != '=' {
		return end
	}
	if dash := strings.LastIndexByte(text[:end], '-'); dash >= 0 {
		return dash
	}
	return max(strings.IndexByte(text[:end], '_'), 0)
}

// ColumnOf gives the column that the key of a setting stands for, or the key.
func ColumnOf(key string) string {
	name := header.MeaningOf(key).Column
	if name == metric.RPS {
		return metric.Rate
	}
	if tagged := cmp.Or(metric.NamedBefore(model.Fold(header.InEnglish(key))), metric.Parallelism(key)); tagged != "" {
		return tagged
	}
	d, _ := metric.Lookup(name)
	isMeasured := d.Role == metric.Measure && name != metric.Requests
	// Only the values can show that a mode or a state is that of the cache.
	mayNotBeCache := name == metric.Cache && !strings.HasPrefix(key, "cache")
	if name == "" || isMeasured || mayNotBeCache {
		return key
	}
	return name
}
