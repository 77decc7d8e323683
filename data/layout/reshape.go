package layout

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// mostTransposedRows is more metrics than anyone lists down the side of a table.
const mostTransposedRows = 500

const headersNameSystems = "the table's column headers are taken to name systems"

var comparisonWords = model.NewWordSet(
	"ratio speedup delta diff difference change gain improvement degradation winner vs notes note unit")

// reshape turns the ways in which people lay out results into one run a row.
func (b *block) reshape() {
	if len(b.rows) == 0 || len(b.header) < 2 {
		return
	}
	b.forgetLostHeaders()
	b.splitGlued()
	b.splitPhases()
	b.widen()
	b.nameValueUnits()
	b.liftMetric()
	b.sharpenSpeeds()
	b.transpose()
	b.splitPairs()
	b.readTaggedCells()
	b.unfold()
}

// liftMetric makes a caption of a metric that is named again at the start of every row.
func (b *block) liftMetric() {
	names := slices.Compact(b.column(0))
	isRepeated := len(names) == 1 && (len(b.rows) > 1 || slices.ContainsFunc(b.header[1:], namesALoad))
	if isRepeated && len(b.header) > 2 && header.NamesResult(names[0]) && !b.hasResults() {
		if len(b.captions) == 0 {
			b.captions = []string{""}
		}
		innermost := &b.captions[len(b.captions)-1]
		*innermost = strings.TrimSuffix(names[0]+", "+*innermost, ", ")
		b.remove(0)
		b.reshaped = true
	}
}

// sharpenSpeeds gives a caption's word for a speed, such as prefill, to headers that have only its unit.
func (b *block) sharpenSpeeds() {
	named, captions := b.captionMetric()
	if m := header.MeaningOf(named); m.Vague || !slices.Contains(sharpSpeeds, m.Column) {
		return
	}
	for i, text := range b.header {
		if namesAnySpeed(text) && len(header.Parse(text).Words) == 0 {
			b.header[i] = header.Parse(named).Own + " " + text
			b.captions, b.reshaped = captions, true
		}
	}
}

var sharpSpeeds = []string{metric.PrefillTPS, metric.DecodeTPS, metric.UserTPS}

// transpose turns round a table that has a metric on each row. Its columns are then statistics of
// one run, or runs of their own.
func (b *block) transpose() {
	if len(b.rows) > mostTransposedRows {
		return
	}
	b.handDownUnit()
	if b.hasResults() {
		return
	}
	results := len(model.Keep(b.column(0), header.NamesResult))
	listsResults := 3*results >= len(b.rows) || results > 1 && isMetricWord(b.header[0])
	if !listsResults || slices.ContainsFunc(b.header[1:], namesALoad) {
		return
	}
	b.foldUnits(0)
	turned := &block{job: b.job, captions: b.captions, titles: b.titles, format: b.format, reshaped: true}
	if slices.ContainsFunc(b.header[1:], namesARun) {
		turned.takeRuns(b)
	} else {
		turned.takeStatistics(b)
	}
	if len(turned.rows) > 0 && len(turned.header) > 1 {
		*b = *turned
	}
}

// handDownUnit moves the unit of a corner such as "Latency (ms)" to the kinds of latency under it, beside statistics.
func (b *block) handDownUnit() {
	u := header.Parse(b.header[0]).Unit
	bracket := " (" + u.Symbol + ")"
	if u.Kind != unit.Time || slices.ContainsFunc(b.header[1:], namesARun) {
		return
	}
	kinds := model.Keep(b.column(0), func(name string) bool { return header.NamesResult(name + bracket) })
	if 2*len(kinds) <= len(b.rows) {
		return
	}
	b.header[0] = "Metric"
	for _, row := range b.rows {
		row.Cells[0] += bracket
	}
}

// namesALoad reports whether a header stands over loads or lengths, which are no figures of a run.
func namesALoad(text string) bool {
	name := setting.ColumnOf(text)
	found, _ := setting.Find(text)
	return len(found) == 0 && (name == metric.BatchSize || slices.Contains(sweptSettings, name))
}

// isProse reports whether each of some cells has several words, and none is a figure.
func isProse(cells []string) bool {
	return !slices.ContainsFunc(cells, func(text string) bool {
		return cell.IsNumber(text) || strings.Count(text, " ") < 2
	})
}

func namesARun(text string) bool {
	_, isStat := metric.Stat(text)
	return !isStat && !isValueWord(text) && !header.Parse(text).Mentions(comparisonWords)
}

// takeStatistics makes one run of a table with a statistic in each column.
func (b *block) takeStatistics(from *block) {
	run := Row{Line: from.rows[0].Line}
	for _, row := range from.rows {
		for i := 1; i < len(from.header); i++ {
			stat, isStat := metric.Stat(from.header[i])
			if row.Cells[i] == "" || !isStat && !isValueWord(from.header[i]) {
				continue
			}
			if isStat {
				stat = strings.ToLower(from.header[i])
			}
			b.header = append(b.header, strings.TrimSpace(stat+" "+row.Cells[0]))
			run.Cells = append(run.Cells, row.Cells[i])
		}
	}
	b.rows, b.isOfStatistics = []Row{run}, true
}

// takeRuns makes a run of each column, labelled by the setting in its header or else as a system.
func (b *block) takeRuns(from *block) {
	b.header = from.column(0)
	corner, _ := metric.Lookup(header.Column(from.header[0]))
	settings, _ := setting.Find(from.header[1])
	var dimension string
	switch {
	case corner.Role == metric.Dimension && (corner.Text || cell.IsNumber(from.header[1])):
		dimension = from.header[0]
	case len(settings) == 1:
		dimension = settings[0].Name
	default:
		dimension, b.guess = b.dimensionOf(model.Keep(from.header[1:], namesARun))
		b.guessed = dimension
	}
	b.markSetting(dimension)
	b.header = append([]string{dimension}, b.header...)
	for i := 1; i < len(from.header); i++ {
		label := from.header[i]
		if header.Parse(label).Mentions(comparisonWords) || isProse(from.column(i)) {
			continue
		}
		if settings, _ := setting.Find(label); len(settings) == 1 && settings[0].Name == dimension {
			label = settings[0].Value
		}
		b.rows = append(b.rows, Row{from.rows[0].Line, append([]string{label}, from.column(i)...)})
	}
}
