package assemble

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file looks again at the texts whose role went by their header: a key that is only a line of prose,
// a heading that only counts the runs, and a run's id that spells out its settings.

// setProseApart takes for provenance the sentences that a few of many printed summaries have under some
// key. Those are lines of a model's answer, or of its author's remarks.
func setProseApart(p *part) (decisions []model.Decision) {
	const fewestFiles, fewestWords = 8, 4
	files := p.files()
	if len(files) < fewestFiles {
		return nil
	}
	for _, c := range p.WithRole(metric.Dimension) {
		if !c.IsText() || c.Meaning() != "" || c.Why().Role.By != model.ByEvidence || c.Origin() != model.Stated {
			continue
		}
		stating := model.Keep(files, func(one piece) bool { return c.Has(one.start) })
		isOther := func(one piece) bool {
			return !one.isPrinted() || len(strings.Fields(c.Header()+" "+c.Text(one.start))) < fewestWords
		}
		if len(stating) > 0 && 4*len(stating) <= len(files) && !slices.ContainsFunc(stating, isOther) {
			why := byEvidence("provenance, since it is a line of prose that few of the files have")
			decisions = append(decisions, roleOf(c.Name(), metric.Provenance, why))
		}
	}
	return decisions
}

// setStampedSectionsApart takes for provenance the headings of a tool's runs, where some differ only in a time or the
// number of a repeat. The rest of each is read as a name is, and can still part runs.
func setStampedSectionsApart(p *part) []model.Decision {
	c := p.Column(metric.Section)
	if c == nil || c.Why().Role.By == model.ByUser {
		return nil
	}
	labelled := p.labelledFiles()
	if slices.ContainsFunc(p.pieces, func(one piece) bool { return c.Has(one.start) && !labelled[one.file] }) {
		return nil
	}
	wholes, rests := model.WordSet{}, model.WordSet{}
	for _, heading := range c.Words {
		wholes[model.Fold(heading)], rests[model.Fold(withoutRepeatMarks(heading))] = true, true
	}
	if len(rests) >= len(wholes) {
		return nil
	}
	why := byEvidence("provenance, since its headings have times or the numbers of repeats")
	return []model.Decision{roleOf(c.Name(), metric.Provenance, why)}
}

// findWordedIDs makes a dimension of an id such as gpu-batch64, where nothing else parts its rows.
func findWordedIDs(p *part) (decisions []model.Decision) {
	if p.Rows > sampledRows {
		return nil
	}
	for _, c := range p.WithRole(metric.Provenance) {
		isID := c.IsText() && c.Why().Role.By == model.ByFormat && runIDs[model.Fold(model.OwnKey(c.Header()))]
		if !isID || !areWorded(c) || !p.keepsTogether(c) {
			continue
		}
		if splits(c, p.soundRows(), p.WithRole(metric.Dimension)) {
			why := byGuess("a dimension, since its values are made of words, and nothing else parts their runs")
			decisions = append(decisions, roleOf(c.Name(), metric.Dimension, why))
		}
	}
	return decisions
}

var runIDs = model.NewWordSet("runid experimentid expid testid configid caseid scenarioid benchmarkid")

// areWorded reports whether some ids are of several words, of which more than the numbers differ, with no time,
// hash or number of a repeat.
func areWorded(c *model.Column) bool {
	patterns := model.WordSet{}
	for _, id := range c.Words {
		name := pathname.Parse(id, nil)
		if name.Time != "" || name.Hash != "" || repeatEnding.MatchString(id) {
			return false
		}
		if len(pathname.Split(id)) > 1 {
			patterns[pathname.Pattern(id)] = true
		}
	}
	return len(patterns) > 1
}

// keepsTogether reports whether the rows of each value follow each other, as those of a run do. A
// prompt's id comes round again.
func (p *part) keepsTogether(c *model.Column) bool {
	stretches := 1
	for row := int32(1); row < int32(p.Rows); row++ {
		if c.Text(row) != c.Text(row-1) {
			stretches++
		}
	}
	return stretches == c.Levels().Len()
}
