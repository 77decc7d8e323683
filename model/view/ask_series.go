package view

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file asks about a design that shows a sign of having been misjudged.

const (
	// fewestOddValues is how many values of a number must be odd ones for it to look measured.
	fewestOddValues = 3
	// fullGrid is the fill from which a number crosses the other settings, as only a setting does.
	fullGrid = 0.75
	// sparseGrid is the fill under which an axis may be the wrong one.
	sparseGrid = 0.5
)

// isOpen reports whether a dimension's role was only inferred. A length in a home-made file may have been
// counted, though a tool's is the one that was asked for.
func (d *design) isOpen(c *model.Column) bool {
	by := c.Why().Role.By
	if c.Unit().Kind == unit.Length && c.Origin() != model.FromPath && by != model.ByUser {
		tool := d.study.Column(metric.Tool)
		return slices.ContainsFunc(d.rows, func(row int32) bool { return c.Has(row) && !tool.Has(row) })
	}
	return (by == model.ByEvidence || by == model.ByGuess) && c.Why().Meaning.By != model.ByUser && !c.IsLoad()
}

// isRound reports whether a number is one that people choose: small, of few digits, or near a power of two.
func isRound(value float64) bool {
	if value != math.Trunc(value) {
		return math.Abs(value*20-math.Round(value*20)) < 1e-6
	}
	whole := int64(math.Abs(value))
	switch {
	case whole <= 12:
		return true
	case whole < 100:
		return whole%5 == 0 || whole%8 == 0
	}
	return whole%25 == 0 || whole%16 == 0
}

// looksMeasured reports whether a dimension's values are mostly odd numbers, which differ from series to series.
func (d *design) looksMeasured(c *model.Column) bool {
	if c.IsText() || c.IsTime() || c.Origin() == model.FromPath || !d.isOpen(c) {
		return false
	}
	values := model.Keep(analysis.Distinct(c, d.rows), c.Has)
	odd := len(model.Keep(values, func(row int32) bool { return !isRound(c.Number(row)) }))
	return odd >= fewestOddValues && 2*odd > len(values) && d.along(c).fill() < fullGrid
}

// askMeasured asks about numbers that pass for settings, on the axis or beside it.
func (d *design) askMeasured() *Ask {
	suspects := model.Keep(model.Without(append([]*model.Column{d.axis}, d.weighed()...), nil), d.looksMeasured)
	if len(suspects) == 0 {
		return nil
	}
	j := d.without(suspects...)
	if j.series == d.series && suspects[0] != d.axis {
		return nil
	}
	ask := &Ask{Text: listNames(suspects) + " looks measured, not set. Is it a setting?", Column: suspects[0]}
	if len(suspects) > 1 {
		ask.Text = listNames(suspects) + " look measured. Are they settings?"
	}
	ask.Answers = append(ask.Answers, Answer{"no, measured", d.outcome(j), j.corrections()})
	ask.Answers = append(ask.Answers, d.eachAlone(suspects)...)
	values := valueRange(suspects[0], model.Keep(d.rows, suspects[0].Has))
	ask.Answers = append(ask.Answers, Answer{"yes, set", values, giving(string(metric.Dimension), suspects...)})
	return ask
}

// eachAlone offers to join by only one of some columns, if there are several.
func (d *design) eachAlone(columns []*model.Column) (answers []Answer) {
	if len(columns) < 2 {
		return nil
	}
	for _, c := range columns {
		alone := d.without(c)
		answers = append(answers, Answer{"only " + c.Name() + " is none", d.outcome(alone), alone.corrections()})
	}
	return answers
}

// strays finds the inferred numbers that change along the axis, and so cut sweeps into pieces.
func (d *design) strays() (strays []*model.Column) {
	candidates := model.Keep(d.weighed(), func(c *model.Column) bool {
		values := analysis.Distinct(c, d.rows)
		numbers := model.Keep(values, func(row int32) bool { return !c.IsText() || model.AllDigits(c.Text(row)) })
		return d.isOpen(c) && c.Name() != metric.Batch && len(numbers) > 2 && 2*len(numbers) > len(values)
	})
	for _, c := range slices.Backward(fewestValuesFirst(candidates)) {
		if more := append(slices.Clip(strays), c); d.without(more...).fillsGaps() {
			strays = more
		}
	}
	series := d.without(strays...).series
	for _, c := range slices.Backward(slices.Clone(strays)) {
		if fewer := model.Without(strays, c); d.without(fewer...).series == series {
			strays = fewer
		}
	}
	return strays
}

// askStray asks about dimensions without which many short series would be fewer long ones.
func (d *design) askStray() *Ask {
	if d.axis == nil || d.axis.IsText() || d.looksMeasured(d.axis) || d.along(d.axis).fill() >= fullGrid {
		return nil
	}
	j := d.without(d.strays()...)
	if joined := d.series - j.series; joined < 2 || 4*joined < d.series {
		return nil
	}
	return &Ask{
		Text:   fmt.Sprintf("Sweeps are cut into pieces by %s. A setting?", listNames(j.columns)),
		Column: j.columns[0],
		Answers: slices.Concat(
			[]Answer{{"no, join them", d.outcome(j), j.corrections()}},
			d.eachAlone(j.columns),
			[]Answer{{"yes", "the series stay apart", giving(string(metric.Dimension), j.columns...)}},
		),
	}
}

// serial matches the number of a repeat, or the time of a session, in a name.
var serial = lazy.Compile(`(?i)(?:^|[-_ ./])(?:(?:run|rep|repeat|trial|try|take|iter|round|attempt|rerun|r)[-_ ]?\d+` +
	`|20\d\d[-_]?[01]\d[-_]?[0-3]\d(?:[-_T]?\d\d[-_:]?\d\d(?:[-_:]?\d\d)?)?|rerun|retry|repeat|again)\b`)

// askSerial asks about series whose names differ only in such a number.
func (d *design) askSerial() *Ask {
	for _, c := range model.Keep(d.shown, func(c *model.Column) bool { return c.IsText() && d.isOpen(c) }) {
		stems, groups := d.stemsOf(c)
		if len(stems) == c.Levels().Len() {
			continue
		}
		j, yes := d.without(c), Answer{Label: "yes, repeats"}
		var names []string
		for i, runs := range groups {
			if len(runs) > 1 && d.areRivals(c, runs) {
				stem := cmp.Or(stems[i], analysis.ShortestSpelling(c, runs))
				yes.Corrections = append(yes.Corrections, recipe.Joining(c, runs, stem))
				names = append(names, valueRange(c, model.Keep(runs, c.States)))
			}
		}
		if len(names) == 0 {
			continue
		}
		if yes.About = "joins " + names[0]; len(stems) == 1 {
			yes.About, yes.Corrections = d.outcome(j), j.corrections()
		}
		return &Ask{
			Text: fmt.Sprintf("Some series differ only by a date or count in %s. Repeats?", c.Name()), Column: c,
			Answers: []Answer{yes, {"no", "they stay apart", giving(string(metric.Dimension), c)}},
		}
	}
	return nil
}

// stemsOf gives a column's values without their serial numbers, and for each a run of every value that has it.
func (d *design) stemsOf(c *model.Column) (stems []string, groups [][]int32) {
	places := map[string]int{}
	for _, row := range c.Levels().Firsts() {
		stem := strings.Trim(serial.ReplaceAllString(strings.ReplaceAll(c.Text(row), "_", "-"), ""), "-./ ")
		if _, seen := places[stem]; !seen {
			places[stem], stems, groups = len(stems), append(stems, stem), append(groups, nil)
		}
		groups[places[stem]] = append(groups[places[stem]], row)
	}
	return stems, groups
}

// areRivals reports whether some series differ in nothing but the values that a few runs have of a column.
func (d *design) areRivals(c *model.Column, runs []int32) bool {
	levels := c.Levels()
	rows := model.Keep(d.rows, func(row int32) bool {
		return slices.ContainsFunc(runs, func(run int32) bool { return levels.Of(run) == levels.Of(row) })
	})
	return c.VariesWithin(model.Combine(rows, model.Without(d.shown, c)...).Groups())
}

// askAxis asks about an axis that leaves most of its pivot empty, where another number was swept as well.
func (d *design) askAxis() *Ask {
	if d.axis == nil || d.axis.IsLoad() || d.axis.IsChosenLoad() || d.study.Opening() != nil {
		return nil
	}
	own := d.along(d.axis)
	if own.fill() >= sparseGrid {
		return nil
	}
	ask := &Ask{Text: fmt.Sprintf("Was %s what was swept? Its grid has many gaps.", d.axis.Name()), Topic: "axis"}
	for _, s := range d.sweeps(d.weighed()) {
		if !s.column.IsText() && s.steps > 2 && s.length()-1 >= (own.length()-1)/2 && s.length() > 1 {
			answer := d.asAxis(s)
			answer.Label = "no, " + answer.Label
			ask.Answers = append(ask.Answers, answer)
		}
	}
	if len(ask.Answers) == 0 {
		return nil
	}
	ask.Answers = append(ask.Answers, Answer{Label: "yes", About: "it stays the axis"})
	return ask
}

// totalWords name a row that sums up others.
var totalWords = model.NewWordSet("total totals subtotal sum overall average avg mean aggregate aggregated " +
	"combined summary all")

// askTotals asks about rows that are named like a total, among the other rows of their files.
func (d *design) askTotals() *Ask {
	labels := slices.Concat(d.study.WithRole(metric.Dimension), d.study.WithRole(metric.Provenance))
	for _, c := range model.Keep(labels, (*model.Column).IsText) {
		if c.Origin() == model.FromPath || c.Origin() == model.Labelled {
			continue
		}
		named := model.Keep(analysis.Distinct(c, d.rows), func(row int32) bool {
			return totalWords[strings.ToLower(strings.Trim(c.Text(row), "*_() "))]
		})
		if len(named) == 0 || !d.sumsUp(c, named) {
			continue
		}
		where := filter.Equal(c, named...)
		totals, _ := filter.Select(d.study.Dataset, where)
		text := fmt.Sprintf("%d rows have %s. Do they sum up the others?", len(totals), where)
		if len(totals) == 1 {
			text = fmt.Sprintf("1 row has %s. Does it sum up the others?", where)
		}
		exclude := func(where, reason string) []model.Correction {
			return []model.Correction{{Flag: recipe.Exclude, Subject: where, Reason: reason}}
		}
		parts := strings.Replace(where, "=", "!=", 1)
		return &Ask{Text: text, Topic: "totals in " + c.Name(), Answers: []Answer{
			{"yes, leave them out", "the totals are excluded", exclude(where, "it sums up other rows")},
			{"yes, keep only them", "their parts are excluded", exclude(parts, "it is a part of a total")},
			{Label: "no", About: "they are runs like the others"},
		}}
	}
	return nil
}

// sumsUp reports whether the rows with some values have a figure that the others in their file could give:
// one within their range, or their sum. A word such as "all" among numbers, or "aggregated" beside
// "disaggregated", is a setting's value.
func (d *design) sumsUp(c *model.Column, named []int32) bool {
	word := strings.ToLower(c.Text(named[0]))
	for _, other := range c.Words {
		other = strings.ToLower(other)
		if other != word && strings.HasSuffix(other, word) || word == "all" && model.AllDigits(other) {
			return false
		}
	}
	isTotal := func(row int32) bool {
		return slices.ContainsFunc(named, func(run int32) bool { return c.Text(run) == c.Text(row) })
	}
	fitting, all := 0, 0
	source := model.Without([]*model.Column{d.study.Column(metric.Source)}, nil)
	for file := range model.Group(model.Keep(d.rows, c.Has), source...).All {
		others := model.Keep(file, func(row int32) bool { return !isTotal(row) })
		parts := d.metric.Values(nil, others)
		low, sum := analysis.Min.Of(parts), analysis.Mean.Of(parts)*float64(len(parts))
		for _, row := range model.Keep(file, isTotal) {
			all++
			if value := d.metric.Number(row); c.Varies(others) && value >= low && value <= sum*1.01 {
				fitting++
			}
		}
	}
	return 2*fitting > all
}

// staleWords name a folder of results that are no longer meant.
var staleWords = model.NewWordSet("bak backup backups old archive archived deprecated obsolete superseded " +
	"discarded invalid scratch trash")

// askStale asks about a minority of runs that lie in such a folder.
func (d *design) askStale() *Ask {
	counts, first := map[string]int{}, ""
	for _, f := range d.study.Files() {
		if folder := staleFolder(f.Within()); folder != "" && f.Use == model.UsedForRuns && f.By != model.ByUser {
			counts[folder] += f.Runs
			first = cmp.Or(first, folder)
		}
	}
	if counts[first] == 0 || 2*counts[first] > d.study.Rows() {
		return nil
	}
	skip := []model.Correction{{Flag: recipe.Use, Subject: first, Choice: string(model.Skipped)}}
	return &Ask{
		Text:    fmt.Sprintf("%s/ holds %s. Is it out of date?", path.Base(first), model.Plural(counts[first], "run")),
		Topic:   "folder " + first,
		Answers: []Answer{{"yes, skip it", first, skip}, {Label: "no", About: "its runs stay"}},
	}
}

// staleFolder gives the path of the first folder above a file that has such a word in its name, if any.
func staleFolder(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for i, name := range folders {
		words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
		if staleWords.HasAny(words) {
			return path.Join(folders[:i+1]...)
		}
	}
	return ""
}
