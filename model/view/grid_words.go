package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// headlinedErrors is the percentage of failed requests from which a headline gives it.
const headlinedErrors = 5

func (g *grid) headline() string {
	if len(g.Cells) == 0 {
		return g.r.Study.WordFailures(g.failedRuns())
	}
	return joinClauses(g.finding(), g.wordScatter())
}

// finding words the best cell, with some other values that it has.
func (g *grid) finding(others ...string) string {
	if g.Aggregate != analysis.Count && !slices.ContainsFunc(g.Cells, g.measures) {
		return g.wordUnmeasured()
	}
	var best []analysis.Cell
	for _, cell := range g.Cells {
		if g.isBest(cell) {
			best = append(best, cell)
		}
	}
	if len(best) > 1 {
		apart := listNames(g.r.Study.Apart())
		return fmt.Sprintf("Not ranked: these runs differ in %s, and each has its own best", apart)
	}
	if len(best) == 0 {
		return g.wordRange()
	}
	finding := g.wordBest(best[0])
	if len(others) > 0 {
		finding += ", with " + strings.Join(others, " and ")
	}
	finding = labelled(finding, g.nameCell(best[0].Runs[0]))
	knee, rising := g.Knee(0)
	switch {
	case g.Len() > 1 || knee < 0:
		return finding
	case rising:
		return finding + ", and still rising"
	}
	return finding + "; the knee is at " + g.Across.Phrase(g.Heads[knee])
}

// isBest also holds for a lone cell, which has no mark.
func (g *grid) isBest(cell analysis.Cell) bool { return cell.Best || len(g.Cells) == 1 }

// bestPlace finds the one best cell, if there is just one.
func (g *grid) bestPlace() (row, col int, found bool) {
	count := 0
	for at := range g.Len() {
		for _, cell := range g.Row(at) {
			if g.isBest(cell) {
				row, col, count = at, int(cell.Column), count+1
			}
		}
	}
	return row, col, count == 1
}

// nameCell words a cell for a headline. A series with no label is named by the one that it lacks,
// unless that is a standard one, which is only unknown.
func (g *grid) nameCell(run int32) string {
	rows := model.Varying(g.Rows, g.r.Rows)
	name := nameRun(g.namingDimensions(rows, run), run)
	if isTooLong(name, longestName) {
		brief := newBriefPhrases(rows, g.Len(), g.Run)
		for _, c := range model.Keep(rows, func(c *model.Column) bool { return c.Meaning() == "" && c.Has(run) }) {
			name = strings.Replace(name, phrase(c, run), model.Excerpt(brief.phrase(c, run)), 1)
		}
	}
	if len(rows) > 0 && rows[0].Meaning() == "" && labelOf(rows, run) == "" {
		return strings.TrimSuffix(g.wordLack(rows[0], run)+", "+name, ", ")
	}
	return name
}

// wordLack names a run by the one word that the others have in a column, or else by the column.
func (g *grid) wordLack(c *model.Column, run int32) string {
	others := model.Keep(model.Group(g.r.Rows, c).Firsts(), c.Has)
	if len(others) == 1 && c.Phrase(others[0]) == c.Label(others[0]) {
		return "without " + model.Excerpt(c.Phrase(others[0]))
	}
	return c.Phrase(run)
}

// namingDimensions are those that name a cell: all that vary, as the given rows do, unless that takes too many words.
func (g *grid) namingDimensions(rows []*model.Column, run int32) []*model.Column {
	if isTooLong(nameRun(rows, run), longestName) {
		rows = essentialLabels(rows, g.Len(), g.Run)
	}
	if g.facet != nil && slices.Contains(rows, g.facet) {
		rows = append(model.Without(rows, g.facet), g.facet)
	}
	return slices.Concat(rows, model.Varying(g.Dimensions()[len(g.Rows):], g.r.Rows))
}

// measures reports whether a cell's value rests on measurements. Among many runs, a few zeros move
// no median.
func (g *grid) measures(cell analysis.Cell) bool {
	measuring := len(g.r.Study.Measuring(g.Metric, cell.Runs))
	return measuring == len(cell.Runs) || measuring > 0 && cell.Value > 0
}

func (g *grid) wordUnmeasured() string {
	cell, why := g.Cells[0], "the answers were not streamed"
	if family, _ := metric.Split(g.Metric.Name()); metric.IsLatency(family) && cell.Value <= 0 {
		why = "it is zero or less"
	} else if cell.Value < 0 {
		why = "it is below zero"
	}
	return g.Metric.Title() + " was not measured: " + why
}

func (g *grid) wordRange() string {
	low, high := math.Inf(1), math.Inf(-1)
	for _, cell := range g.Cells {
		if g.Aggregate == analysis.Count || g.measures(cell) {
			low, high = min(low, cell.Value), max(high, cell.Value)
		}
	}
	lowest, highest := unit.Format(low, g.stored), unit.Format(high, g.stored)
	text := fmt.Sprintf("%s runs from %s to %s", g.Metric.Title(), lowest, highest)
	switch {
	case g.Aggregate == analysis.Count:
	case len(g.Mixes) > 0:
		text += " (mixed)"
	case g.Merged:
		text += fmt.Sprintf(" (%s of each cell's %ss)", g.Aggregate, g.r.Study.Noun())
	}
	return text
}

// wordBest words the value of the best cell: "Peak 514 tok/s (median of 3)".
func (g *grid) wordBest(cell analysis.Cell) string {
	var words, remarks []string
	switch {
	case len(g.Cells) == 1:
	case g.Metric.Better() == metric.Higher:
		words = append(words, "Peak")
	default:
		words = append(words, "Lowest")
	}
	if g.Metric.Name() != metric.OutputTPS || len(words) == 0 {
		words = append(words, g.Metric.Title())
	}
	words = append(words, unit.Format(cell.Value, g.stored))
	if len(cell.Runs) > 1 {
		remarks = append(remarks, fmt.Sprintf("%s of %d %ss", g.Aggregate, len(cell.Runs), g.r.Study.Noun()))
	}
	if cell.Mixed {
		remarks = append(remarks, "mixed")
	} else if g.r.isDoubted(cell.Runs, g.Metric) {
		remarks = append(remarks, g.wordDoubt(cell))
	}
	if len(remarks) > 0 {
		words = append(words, "("+strings.Join(remarks, ", ")+")")
	}
	return strings.Join(words, " ")
}

// wordDoubt says how many of a cell's requests failed, where that is too many to leave to a note.
func (g *grid) wordDoubt(cell analysis.Cell) string {
	if share := g.r.Study.ErrorsOf(cell.Runs).Share; share >= headlinedErrors {
		return "doubtful: " + unit.Format(share, unit.Percent) + " of requests failed"
	}
	return "doubtful"
}

// wordScatter counts the cells whose repeats disagree, if there are any.
func (g *grid) wordScatter() string {
	if !g.Merged || !slices.ContainsFunc(g.r.Marks, isAboutRepeats) {
		return ""
	}
	count := 0
	for _, cell := range g.Cells {
		if len(cell.Runs) > 1 && g.r.hasScatter(cell.Runs) {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("%s in %d of %s", scatterWords, count, model.Plural(len(g.Cells), "cell"))
}

// followers are the settings that change along the rows, besides the one that heads the columns.
func (g *grid) followers() []*model.Column {
	if len(g.Followers) == 0 {
		return nil
	}
	runs := g.CellRuns()
	return model.Keep(g.Followers, func(c *model.Column) bool { return c.Varies(runs) })
}

// noteFollowers gives each follower's first change, unless it only repeats the heads of the columns.
func (g *grid) noteFollowers() {
	for _, c := range g.followers() {
		if from, to, found := g.firstChange(c); found && (!g.echoes(c, from) || !g.echoes(c, to)) {
			g.r.Note("follows", fmt.Sprintf("%s changes with %s: %s at %s, %s at %s", c.Name(), g.Across.Name(),
				model.Excerpt(c.Label(from)), g.Across.Label(from), model.Excerpt(c.Label(to)), g.Across.Label(to)))
		}
	}
}

func (g *grid) echoes(c *model.Column, run int32) bool { return c.Number(run) == g.Across.Number(run) }

func (g *grid) firstChange(c *model.Column) (from, to int32, found bool) {
	for row := range g.Len() {
		for _, cell := range g.Row(row) {
			if from, to = g.Run(row), cell.Runs[0]; c.Varies([]int32{from, to}) {
				return from, to, true
			}
		}
	}
	return 0, 0, false
}
