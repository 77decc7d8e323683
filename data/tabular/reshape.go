package tabular

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// reshape turns the ways in which people lay out results into one run a row.
func (b *block) reshape() {
	if len(b.rows) == 0 || len(b.header) < 2 {
		return
	}
	b.forgetLostHeaders()
	b.splitGlued()
	b.splitPhases()
	b.transpose()
	b.unfold()
}

func (b *block) column(i int) []string {
	cells := make([]string, len(b.rows))
	for row := range b.rows {
		cells[row] = b.rows[row].cells[i]
	}
	return cells
}

// holdsNumbers reports whether a column has a number, and no words.
func (b *block) holdsNumbers(i int) bool {
	cells := b.column(i)
	return slices.ContainsFunc(cells, isNumber) && !slices.ContainsFunc(cells, func(cell string) bool { return !isNumber(cell) && readCell(cell, false).kind == wordCell })
}

func (b *block) markSetting(name string) {
	if b.settings == nil {
		b.settings = map[string]bool{}
	}
	b.settings[name] = name != metric.Date
}

// insert adds a column before the one at an index.
func (b *block) insert(at int, name string, cells []string) {
	b.header = slices.Insert(b.header, at, name)
	for row := range b.rows {
		b.rows[row].cells = slices.Insert(b.rows[row].cells, at, cells[row])
	}
}

// forgetLostHeaders deals with a table pasted from a web page, where most headers were pictures or
// buttons. One that is left over a column of numbers belongs somewhere else.
func (b *block) forgetLostHeaders() {
	if 2*(line{cells: b.header}).filled() >= len(b.header) {
		return
	}
	for i, text := range b.header {
		if !isKnownHeader(text) && b.holdsNumbers(i) {
			b.header[i] = ""
		}
	}
}

var (
	gluedDate = regexp.MustCompile(`(19|20)\d\d[.-](0[1-9]|1[0-2])([.-][0-3]\d)?$`)
	lastWord  = regexp.MustCompile(`[A-Z]+[a-z ]*$`)
)

// splitGlued parts first cells such as "NameQPS=12, Size=22026.01": a name, settings and a date,
// whose spaces were lost in pasting.
func (b *block) splitGlued() {
	cells := b.column(0)
	glued := 0
	for _, cell := range cells {
		if name, _, ok := strings.Cut(cell, "="); ok && gluedKeyAt(name) > 0 && gluedDate.MatchString(cell) {
			glued++
		}
	}
	if 2*glued <= len(cells) {
		return
	}
	names, columns := []string{}, map[string][]string{}
	set := func(name string, row int, value string) {
		if columns[name] == nil && len(names) < maxListed*4 {
			names, columns[name] = append(names, name), make([]string, len(cells))
		}
		if columns[name] != nil {
			columns[name][row] = value
		}
	}
	for row, cell := range cells {
		date := gluedDate.FindString(cell)
		set(metric.Date, row, date)
		cell = strings.TrimSuffix(cell, date)
		at := len(cell)
		if head, _, ok := strings.Cut(cell, "="); ok {
			at = gluedKeyAt(head)
		}
		b.rows[row].cells[0] = strings.TrimSpace(cell[:at])
		for pair := range strings.SplitSeq(cell[at:], ", ") {
			if key, value, ok := strings.Cut(pair, "="); ok {
				set(strings.TrimSpace(key), row, value)
			}
		}
	}
	for i, name := range names {
		b.insert(1+i, name, columns[name])
		b.markSetting(name)
	}
}

// gluedKeyAt finds where a key starts in "NameKey": at the longest ending that is a known header,
// or else at the last capitalised word.
func gluedKeyAt(text string) int {
	for at := max(1, len(text)-40); at < len(text)-1; at++ {
		if text[at] >= 'A' && text[at] <= 'Z' && isKnownHeader(text[at:]) {
			return at
		}
	}
	if at := lastWord.FindStringIndex(text); at != nil {
		return at[0]
	}
	return 0
}

var phaseLabel = regexp.MustCompile(`^(?:ctx_)?(pp|tg) ?\d*(?: |$)`)

// splitPhases parts a speed that is prefill on rows labelled pp512 and decode on rows labelled tg128.
func (b *block) splitPhases() {
	speed := slices.IndexFunc(b.header, func(text string) bool {
		h := parseHeader(text)
		return h.unit == unit.TokensPerS && h.meaning().bare
	})
	for i := 0; speed >= 0 && i < len(b.header); i++ {
		labels, speeds := b.column(i), b.column(speed)
		if slices.ContainsFunc(labels, func(label string) bool { return !phaseLabel.MatchString(label) }) {
			continue
		}
		decode := make([]string, len(labels))
		for row, label := range labels {
			if phaseLabel.FindStringSubmatch(label)[1] == "tg" {
				decode[row], b.rows[row].cells[speed] = speeds[row], ""
			}
		}
		b.markSetting(b.header[i])
		b.header[speed] = metric.PrefillTPS
		b.insert(speed, metric.DecodeTPS, decode)
		return
	}
}

// transpose turns round a table that has a metric on each row. Its columns are then statistics of
// one run, or runs of their own.
func (b *block) transpose() {
	names := b.column(0)
	if slices.ContainsFunc(b.header, NamesResult) || 3*len(model.Keep(names, NamesResult)) < len(names) || len(names) > 500 {
		return
	}
	turned := block{captions: b.captions, titles: b.titles, format: b.format, settings: map[string]bool{}}
	if !slices.ContainsFunc(b.header[1:], func(text string) bool {
		_, isStat := metric.Stat(text)
		return !isStat && !strings.EqualFold(text, "value")
	}) {
		turned.rows = []line{{number: b.rows[0].number}}
		for _, row := range b.rows {
			for i, stat := range b.header[1:] {
				if stat = strings.TrimPrefix(strings.ToLower(stat), "value"); row.cells[i+1] != "" {
					turned.header, turned.rows[0].cells = append(turned.header, strings.TrimSpace(stat+" "+row.cells[0])), append(turned.rows[0].cells, row.cells[i+1])
				}
			}
		}
	} else {
		label := turned.labelName(b.header[1:])
		turned.header = append([]string{label}, names...)
		for i := 1; i < len(b.header); i++ {
			if !parseHeader(b.header[i]).mentions(comparisonWords) {
				turned.rows = append(turned.rows, line{b.rows[0].number, append([]string{labelValue(b.header[i], label)}, b.column(i)...)})
			}
		}
	}
	if len(turned.rows) > 0 && len(turned.header) > 1 {
		*b = turned
	}
}

var comparisonWords = wordSet("ratio speedup delta diff difference change gain improvement degradation winner vs notes note unit")

// labelName gives the dimension that some column headers are values of.
func (b *block) labelName(labels []string) string {
	name := metric.System
	if settings, _ := FindSettings(labels[0]); len(settings) == 1 {
		name = settings[0].Name
	} else {
		b.guess = "the table's column headers are taken to name systems"
	}
	b.markSetting(name)
	return name
}

func labelValue(label, name string) string {
	if settings, _ := FindSettings(label); len(settings) == 1 && settings[0].Name == name {
		return settings[0].Value
	}
	return label
}

// matrixColumn is a column whose header is a value of a dimension, and may name a metric too.
type matrixColumn struct {
	index         int
	value, metric string
}

// matrixColumns finds headers such as C=8, "c16 tok/s", or 8 under a corner that names the axis.
func (b *block) matrixColumns() (dimension string, columns []matrixColumn) {
	_, dimension = splitCorner(b.header[0])
	for _, caption := range b.captions {
		if parts := captionAxis.FindStringSubmatch(caption); parts != nil && dimension == "" && settingName(parts[1]) != settingName(b.header[0]) {
			dimension = settingName(parts[1])
		}
	}
	for i, text := range b.header {
		settings, rest := FindSettings(text)
		switch {
		case len(settings) == 1 && isNumber(settings[0].Value) && (len(columns) == 0 || settings[0].Name == dimension):
			dimension, columns = settings[0].Name, append(columns, matrixColumn{i, settings[0].Value, strings.Trim(strings.ReplaceAll(rest, "( )", ""), " @_-,:")})
		case i > 0 && dimension != "" && isNumber(text):
			columns = append(columns, matrixColumn{index: i, value: text})
		}
	}
	return dimension, columns
}

var captionAxis = regexp.MustCompile(`(?i)\b(?:by|vs\.?|versus|across|and|x|×) (concurrency|context|rate|qps|batch size)\b`)

// unfold makes a run of each cell of a matrix.
func (b *block) unfold() {
	dimension, columns := b.matrixColumns()
	named, rest := b.captionMetric()
	if len(columns) < 2 {
		if dimension, columns = metric.System, b.unnamedColumns(named); len(columns) == 1 {
			b.header[columns[0].index], b.captions = named, rest
			b.markSetting("")
		}
		if len(columns) < 2 {
			return
		}
		b.guess = "the table's column headers are taken to name systems"
	}
	var values, metrics []string
	for i := range columns {
		c := &columns[i]
		if h := parseHeader(c.metric); named != "" && (!NamesResult(c.metric) || len(h.words) == 0) {
			c.metric = strings.TrimSpace(h.stat + " " + named)
		}
		c.metric = cmp.Or(c.metric, "value")
		values, metrics = appendNew(values, c.value), appendNew(metrics, c.metric)
	}
	lead := slices.Clone(b.header[:columns[0].index])
	if len(lead) > 0 {
		lead[0], _ = splitCorner(lead[0])
	}
	var rows []line
	for _, row := range b.rows {
		for _, value := range values {
			cells := slices.Concat(row.cells[:len(lead)], []string{value}, make([]string, len(metrics)))
			for _, c := range columns {
				if c.value == value && !isBlank(row.cells[c.index]) {
					cells[len(lead)+1+slices.Index(metrics, c.metric)] = row.cells[c.index]
				}
			}
			if (line{cells: cells}).width() > len(lead)+1 {
				rows = append(rows, line{row.number, cells})
			}
		}
	}
	b.header, b.rows, b.captions, b.unfolded = slices.Concat(lead, []string{dimension}, metrics), rows, rest, true
	for _, name := range b.header[:len(lead)+1] {
		b.markSetting(name)
	}
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// unnamedColumns gives the columns of numbers that can only be the metric that the caption names.
func (b *block) unnamedColumns(named string) (columns []matrixColumn) {
	if named == "" || slices.ContainsFunc(b.header, NamesResult) {
		return nil
	}
	for i := 1; i < len(b.header); i++ {
		h := parseHeader(b.header[i])
		if len(h.words) == 0 && h.stat != "" {
			// Columns of statistics need only the metric's name put before them.
			b.header[i] += " " + named
			b.markSetting("")
		} else if b.holdsNumbers(i) && !isKnownHeader(b.header[i]) && !h.mentions(comparisonWords) && !h.mentions(settingWords) {
			columns = append(columns, matrixColumn{index: i, value: b.header[i]})
		}
	}
	return columns
}

var (
	captionBreak = regexp.MustCompile(`(?i)\s+(?:[—–-]|at|by|for|vs\.?|on|with|across|in)\s+|[:;,]\s+`)
	anyBracket   = regexp.MustCompile(`\s*\(([^()]*)\)`)
)

// captionMetric finds the metric that the innermost heading names, and gives the headings without it.
func (b *block) captionMetric() (named string, rest []string) {
	rest = slices.Clone(b.captions)
	for level, caption := range slices.Backward(b.captions) {
		symbol := ""
		caption = anyBracket.ReplaceAllStringFunc(caption, func(bracket string) string {
			inside, _, _ := strings.Cut(strings.Trim(bracket, " ()"), ",")
			if _, isUnit := unit.Lookup(inside); !isUnit {
				return bracket
			}
			symbol = " (" + inside + ")"
			return ""
		})
		for _, part := range captionBreak.Split(anyBracket.ReplaceAllString(caption, ","), 8) {
			for words := strings.Fields(strings.Trim(part, ",:")); len(words) > 0 && len(words) < 12; words = words[1:] {
				if phrase := strings.Join(words, " "); metric.IsPerformance(parseHeader(phrase + symbol).meaning().name) {
					rest[level] = strings.TrimPrefix(strings.TrimSpace(strings.Replace(caption, phrase, "", 1)), "at ")
					return phrase + symbol, rest
				}
			}
		}
	}
	return "", rest
}

// joinMatrices puts side by side the matrices that give different metrics of the same runs.
func joinMatrices(blocks []*block) []*block {
	var joined []*block
	for _, b := range blocks {
		at := slices.IndexFunc(joined, func(other *block) bool { return other.sameRuns(b) })
		if at < 0 {
			joined = append(joined, b)
			continue
		}
		for i, name := range b.header {
			if !b.settings[name] {
				joined[at].insert(len(joined[at].header), name, b.column(i))
			}
		}
	}
	return joined
}

func (b *block) sameRuns(other *block) bool {
	if !b.unfolded || !other.unfolded || len(b.rows) != len(other.rows) {
		return false
	}
	settings, rests := b.captionSettings()
	otherSettings, otherRests := other.captionSettings()
	for i, name := range other.header {
		if other.settings[name] != (i < len(b.header) && b.header[i] == name && slices.Equal(b.column(i), other.column(i))) ||
			!other.settings[name] && slices.Contains(b.header, name) {
			return false
		}
	}
	return slices.Equal(settings, otherSettings) && slices.Equal(rests, otherRests)
}
