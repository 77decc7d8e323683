package layout

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	slugWords = 4
	// A caption is searched for a metric's name in so many clauses, each of under so many words.
	mostClauses, longestClause = 8, 12
)

var (
	clauseBreak = lazy.Compile(`(?i)\s+(?:[—–-]|at|by|for|vs\.?|on|with|across|in)\s+|[:;,]\s+`)
	anyBracket  = lazy.Compile(`\s*\(([^()]*)\)`)
)

// commonTitle is the innermost heading that the blocks share, or else the metric that they hold.
func commonTitle(blocks []*block) string {
	for level, caption := range slices.Backward(blocks[0].titles) {
		differs := func(other *block) bool { return other.titles[level] != caption }
		if caption != "" && !slices.ContainsFunc(blocks, differs) {
			return slug(caption)
		}
	}
	results := model.Keep(blocks[0].header, header.NamesResult)
	if len(blocks) == 1 || len(results) == 0 {
		return ""
	}
	return slug(results[0])
}

// slug makes a name that is easy to type after -d.
func slug(title string) string {
	words := input.Words(strings.ToLower(anyBracket.ReplaceAllString(title, "")))
	words = model.Keep(words, func(word string) bool { return model.Fold(word) != "" })
	return strings.Join(words[:min(len(words), slugWords)], "-")
}

// captionSettings gives the settings in the headings, inner ones last, and the rest of each heading.
func (b *block) captionSettings() (settings []setting.Setting, rests []string) {
	for _, caption := range b.captions {
		if s, ok := labelledSetting(caption); ok {
			settings = append(settings, s)
			caption = ""
		}
		found, _ := setting.Find(caption)
		for _, s := range found {
			d, _ := metric.Lookup(s.Name)
			// A heading with two values of one setting gives a range, or names something else.
			isDisputed := slices.ContainsFunc(found, func(other setting.Setting) bool {
				return other.Name == s.Name && other.Value != s.Value
			})
			if !isDisputed && (d.Role == metric.Dimension || strings.Contains(s.Text, "=")) {
				settings = append(settings, s)
				caption = strings.Replace(caption, s.Text, "", 1)
			}
		}
		words := strings.Fields(strings.ReplaceAll(caption, "()", ""))
		rests = append(rests, strings.Trim(strings.Join(words, " "), " ,;:—–-"))
	}
	return settings, rests
}

// labelledSetting reads a heading such as "Model: tiny".
func labelledSetting(caption string) (setting.Setting, bool) {
	key, value, ok := strings.Cut(caption, ": ")
	if !ok || strings.Contains(value, "=") {
		return setting.Setting{}, false
	}
	d, _ := metric.Lookup(setting.ColumnOf(key))
	return setting.Setting{Name: d.Name, Value: value}, d.Role == metric.Dimension && (d.Text || cell.IsNumber(value))
}

// sectionNames names each block by as few of its headings as tell it from the others, from the
// innermost outwards.
func sectionNames(blocks []*block) []string {
	rests := make([][]string, len(blocks))
	for i, b := range blocks {
		_, rests[i] = b.captionSettings()
	}
	names, distinct := make([]string, len(blocks)), 1
	for level := len(rests[0]) - 1; level >= 0; level-- {
		longer := make([]string, len(blocks))
		for i := range blocks {
			longer[i] = strings.Trim(rests[i][level]+" / "+names[i], " /")
		}
		count := len(slices.Compact(slices.Sorted(slices.Values(longer))))
		if count > distinct {
			names, distinct = longer, count
		}
	}
	return names
}

// captionMetric finds the metric that the innermost heading names, and gives the headings without it.
func (b *block) captionMetric() (named string, rest []string) {
	rest = slices.Clone(b.captions)
	if b.isHistogram() {
		return "", rest
	}
	for level, caption := range slices.Backward(b.captions) {
		caption, bracket := takeUnit(innermostName(caption))
		if phrase := metricIn(caption, bracket); phrase != "" {
			left := strings.Trim(strings.Replace(caption, phrase, "", 1), " ,.")
			rest[level] = strings.TrimPrefix(strings.ReplaceAll(left, " ,", ""), "at ")
			return phrase + bracket, rest
		}
	}
	return "", rest
}

// isHistogram reports whether a table has a row for each bucket. Its cells then count what its heading names.
func (b *block) isHistogram() bool {
	words := input.Words(b.header[0])
	saysSo := func(caption string) bool { return strings.Contains(strings.ToLower(caption), "histogram") }
	return slices.Contains(words, "le") || bucketWords.HasAny(words) && slices.ContainsFunc(b.captions, saysSo)
}

var bucketWords = model.NewWordSet("bucket buckets bin bins range")

// glossed matches a caption that is named again in brackets, with a unit: "Speed (output (tok/s))".
var glossed = lazy.Compile(`^[^()]*\(([^()]+\([^()]+\))\s*\)\s*$`)

var wideBrackets = strings.NewReplacer("（", " (", "）", ")")

func innermostName(caption string) string {
	return glossed.ReplaceAllString(wideBrackets.Replace(caption), "$1")
}

// adoptSentences makes a caption of the prose above a table, where it names the table's metric with
// a unit, or is all that tells the table from another.
func adoptSentences(blocks []*block) {
	keys, twins := make([]string, len(blocks)), map[string]int{}
	for i, b := range blocks {
		keys[i] = b.headerKey() + strings.Join(b.captions, "\n")
		twins[keys[i]]++
	}
	for i, b := range blocks {
		sentence, bracket := takeUnit(b.sentence)
		hasUnit := bracket != "" || isTokenRate(sentence)
		namesMetric := hasUnit && !b.hasResults() && metricIn(sentence, bracket) != ""
		if b.captions[Caption-1] == "" && (namesMetric || twins[keys[i]] > 1) {
			b.captions[Caption-1] = strings.TrimSuffix(b.sentence, ".")
		}
	}
}

// takeUnit takes a bracket that starts with a unit out of a caption, and gives it as " (ms)".
func takeUnit(caption string) (rest, bracket string) {
	rest = anyBracket.ReplaceAllStringFunc(caption, func(found string) string {
		symbol, _, _ := strings.Cut(strings.Trim(found, " ()"), ",")
		if _, isUnit := unit.Lookup(symbol); !isUnit {
			return found
		}
		bracket = " (" + symbol + ")"
		return ","
	})
	return rest, bracket
}

// metricIn finds the longest ending of a clause that names a speed or a latency, less idle words.
func metricIn(caption, bracket string) string {
	for _, clause := range clauseBreak.Split(anyBracket.ReplaceAllString(caption, ","), mostClauses) {
		if namesSeveral(clause, bracket) {
			return ""
		}
		words := strings.Fields(strings.Trim(clause, ",:"))
		var best header.Meaning
		found := ""
		for ; len(words) > 0 && len(words) < longestClause; words = words[1:] {
			phrase := strings.Join(words, " ")
			m := header.MeaningOf(phrase + bracket)
			isPlainer := m.Column == best.Column && m.Vague == best.Vague && m.Rank < best.Rank
			if metric.IsPerformance(m.Column) && m.Label == "" && (found == "" || isPlainer) {
				best, found = m, phrase
			}
		}
		if found != "" {
			return found
		}
	}
	return ""
}

var listJoint = lazy.Compile(`(?i) (?:/|&|\+|and) `)

// namesSeveral reports whether a clause lists results of which a table could hold any, as in "Prefill / TTFT".
func namesSeveral(clause, bracket string) bool {
	items := listJoint.Split(clause, -1)
	namesAResult := func(item string) bool {
		words := strings.Fields(item)
		if len(words) == 0 {
			return false
		}
		last := words[len(words)-1]
		return header.NamesResult(last+bracket) || bracket == "" && phaseOf(last) != ""
	}
	return len(model.Keep(items, namesAResult)) > 1
}

// NamesMetric reports whether a caption says which speed or latency its table holds.
func NamesMetric(caption string) bool { return metricIn(takeUnit(caption)) != "" }
