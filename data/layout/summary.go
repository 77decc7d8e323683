package layout

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file makes runs of summaries that are printed as "key: value".

const (
	// mostPairs is more lines than the summary of a run has.
	mostPairs = 150
	// One in leastKnown of a summary's keys has a standard meaning.
	leastKnown = 8
)

// Pair is one key with its value.
type Pair struct{ Key, Value string }

// summary is the pairs of one run.
type summary struct {
	pairs []Pair
	line  int
	// again are the pairs since its last whose keys it has already. They are the next run's, if one starts now.
	again []Pair
	// captions are the headings above its first result; nil until it has one.
	captions []string
}

func (s *summary) has(key string) bool {
	return slices.ContainsFunc(s.pairs, func(p Pair) bool { return strings.EqualFold(p.Key, key) })
}

func isSetting(p Pair) bool {
	d, _ := metric.Lookup(header.Column(p.Key))
	return d.Role == metric.Dimension
}

// isResult asks for a unit beside a bare word such as latency, which any report on hardware has.
func isResult(p Pair) bool {
	reading := cell.Read(p.Value, false)
	if reading.Kind != cell.Number {
		return false
	}
	name := strings.TrimSpace(p.Key + " " + reading.Unit.Symbol)
	h, m := header.Parse(name), header.MeaningOf(name)
	family, _ := metric.Split(m.Column)
	isBare := h.Unit == unit.None && (m.Vague || family == metric.E2E || m.Label != "")
	return !isBare && (metric.IsPerformance(m.Column) || h.Unit.Kind == unit.TokenRate)
}

// AddPair takes a line of a summary. A setting or a result that comes again starts the next run, and so
// does a setting that has stood above the results of an earlier one.
func (d *Document) AddPair(line int, p Pair) {
	if len(d.summaries) == 0 {
		d.summaries, d.leading = []*summary{{line: line}}, model.WordSet{}
	}
	last := d.summaries[len(d.summaries)-1]
	isAgain := last.has(p.Key)
	startsRun := isAgain && (isSetting(p) || isResult(p)) || d.leading[p.Key]
	switch {
	case startsRun && last.captions != nil && len(d.summaries) <= input.MaxTables:
		last = &summary{line: line, pairs: last.again}
		d.summaries = append(d.summaries, last)
	case isAgain:
		last.again = append(model.Keep(last.again, func(other Pair) bool { return other.Key != p.Key }), p)
		return
	case len(last.pairs) == mostPairs:
		return
	}
	last.pairs, last.again = append(last.pairs, p), nil
	switch {
	case last.captions != nil:
	case isResult(p):
		last.captions = d.summaryCaptions()
	case isSetting(p):
		d.leading[p.Key] = true
	}
}

func (d *Document) summaryCaptions() []string {
	captions := slices.Clone(d.headings[:])
	if d.CaptionIsPair {
		captions[Caption-1] = ""
	}
	return captions
}

// AddRun takes a line that has all the pairs of a run.
func (d *Document) AddRun(line int, pairs []Pair) {
	if slices.ContainsFunc(pairs, isResult) && len(d.lineRuns) <= input.MaxTables {
		d.lineRuns = append(d.lineRuns, &summary{pairs: pairs, line: line, captions: slices.Clone(d.headings[:])})
	}
}

// hasARunALine tells lines that each are a run from those that together sum one up.
func (d *Document) hasARunALine() bool {
	if len(d.lineRuns) == 0 {
		return false
	}
	first, last := d.lineRuns[0], d.lineRuns[len(d.lineRuns)-1]
	sameKey := func(a, b Pair) bool { return a.Key == b.Key }
	areAlike := first != last && slices.EqualFunc(first.pairs, last.pairs, sameKey)
	return areAlike || slices.ContainsFunc(first.pairs, isSetting)
}

// summaryBlocks gives a block for each run, all with the same headers. One figure alone is no run.
func (d *Document) summaryBlocks() (blocks []*block) {
	runs := d.summaries
	if d.hasARunALine() {
		runs = d.lineRuns
		forgetChatter(runs)
	}
	var keys []string
	runs = slices.DeleteFunc(runs, func(s *summary) bool { return s.captions == nil })
	for _, s := range runs {
		for _, p := range s.pairs[:min(len(s.pairs), max(mostPairs-len(keys), 0))] {
			keys = appendNew(keys, p.Key)
		}
	}
	if known := (Row{Cells: keys}).Count(isOfABenchmark); known < 2 || leastKnown*known < len(keys) {
		return nil
	}
	common := statedOnce(runs)
	for _, s := range runs {
		for _, p := range s.pairs {
			if at := slices.IndexFunc(common, func(c Pair) bool { return c.Key == p.Key }); at >= 0 {
				common[at] = p
			}
		}
		cells := make([]string, len(keys))
		for _, p := range slices.Concat(common, s.pairs) {
			if at := slices.Index(keys, p.Key); at >= 0 {
				cells[at] = p.Value
			}
		}
		b := &block{job: d.Job, captions: s.captions, titles: s.captions, header: keys, format: "text"}
		b.rows = []Row{{s.line, cells}}
		b.splitPairs()
		blocks = append(blocks, b)
	}
	return blocks
}

// forgetChatter drops the captions of runs that state their settings, where most have another line above them.
func forgetChatter(runs []*summary) {
	changes := 0
	for i, s := range runs[1:] {
		if s.captions[Caption-1] != runs[i].captions[Caption-1] {
			changes++
		}
	}
	if 2*changes <= len(runs) || !statesSeveralLoads(runs) {
		return
	}
	for _, s := range runs {
		s.captions[Caption-1] = ""
	}
}

// statesSeveralLoads reports whether some runs differ in their first pair, which is a number.
func statesSeveralLoads(runs []*summary) bool {
	first := runs[0].pairs[0]
	return cell.IsNumber(first.Value) && !isResult(first) && runs[1].pairs[0] != first
}

// joinReports makes whole runs of reports whose figures are in tables of metrics. One report's first table takes its
// other tables, and each report's table the pairs around it.
func (d *Document) joinReports() {
	tables := model.Keep(d.blocks, (*block).hasResults)
	if slices.ContainsFunc(tables, func(b *block) bool { return !b.isOfStatistics || len(b.rows) != 1 }) {
		return
	}
	if len(d.summaries) <= 1 && shareNoHeader(tables) {
		for _, other := range tables[1:] {
			for i, name := range other.header {
				tables[0].addPair(Pair{name, other.rows[0].Cells[i]})
			}
		}
		tables = tables[:1]
	}
	if len(tables) != len(d.summaries) {
		return
	}
	for i, b := range tables {
		for _, p := range slices.Concat(d.summaries[i].pairs, statedOnce(d.summaries)) {
			// In a write-up, most lines with a colon are prose.
			if b.format == "text" || len(tables) == 1 && isSetting(p) {
				b.addPair(p)
			}
		}
	}
}

func shareNoHeader(blocks []*block) bool {
	var all []string
	for _, b := range blocks {
		all = append(all, b.header...)
	}
	return !hasTwins(all)
}

// addPair adds a cell to a block of one row, unless it has that header.
func (b *block) addPair(p Pair) {
	if !slices.Contains(b.header, p.Key) {
		b.insert(len(b.header), p.Key, []string{p.Value})
	}
}

// isOfABenchmark reports whether a key has a standard meaning, or speaks of the tokens that were generated.
func isOfABenchmark(key string) bool {
	return header.IsKnown(key) || header.NamesResult(key) ||
		strings.HasSuffix(header.Parse(key).Phrase(), "generated tokens")
}

// statedOnce gives the settings and words of the first run that the second does not state again. They hold
// until some run does.
func statedOnce(runs []*summary) []Pair {
	return model.Drop(runs[0].pairs, func(p Pair) bool {
		isVariable := strings.Contains(p.Key, "_") && p.Key == strings.ToUpper(p.Key) && !isResult(p)
		return !isSetting(p) && !isVariable && !cell.IsWord(p.Value) || len(runs) > 1 && runs[1].has(p.Key)
	})
}
