package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file works out what a summary would hold for the runs that seem to be repeats. The names have not been
// read yet, so it tries the runs that state the same settings, and those of them that are also named alike.

// repeatsKey is the same for one figure of some repeats.
type repeatsKey struct{ figure, settings, name string }

// withAverages adds the mean and the median of each figure over such repeats.
func (pool figurePool) withAverages() figurePool {
	settings, names := map[*part][]string{}, map[*file]string{}
	groups, order := map[repeatsKey]figurePool{}, []repeatsKey(nil)
	for _, f := range pool {
		source := f.part.pieceOf(f.row).file
		if settings[f.part] == nil {
			settings[f.part] = f.part.statedSettings()
		}
		if names[source] == "" {
			names[source] = source.nameOfRepeats()
		}
		stated := repeatsKey{figure: f.name, settings: settings[f.part][f.row]}
		named := repeatsKey{f.name, stated.settings, names[source]}
		if source.runCount() == 1 {
			// One record does not show which of its numbers are settings.
			named.settings = ""
		}
		for _, key := range []repeatsKey{stated, named} {
			if groups[key] == nil {
				order = append(order, key)
			}
			groups[key] = append(groups[key], f)
		}
	}
	all := slices.Clone(pool)
	for _, key := range order {
		all = append(all, groups[key].averages()...)
	}
	all.sort()
	return all
}

// averages leaves out an average that is one of the figures, as it is of copies.
func (pool figurePool) averages() (averages figurePool) {
	if len(pool) < 2 {
		return nil
	}
	values := make([]float64, len(pool))
	for i, f := range pool {
		values[i] = f.value
	}
	for _, value := range []float64{analysis.Mean.Of(values), analysis.Median.Of(values)} {
		if len(pool.within(value, savedSlack*value)) == 0 {
			average := pool[0]
			average.value, average.isSource = value, true
			averages = append(averages, average)
		}
	}
	return averages
}

// statedSettings writes out the form and the settings of each row that is in a pool.
func (p *part) statedSettings() []string {
	settings := model.Names(model.Keep(p.Columns, func(c *model.Column) bool {
		isLabel := c.IsText() && 2*c.WordCount() <= p.Rows
		return isLabel || presumedRole(c) == metric.Dimension && !countsRepeats(c)
	}))
	form, keys := p.form(), make([]string, min(p.Rows, sampledRows))
	for row := range keys {
		keys[row] = form + p.rowKey(settings, int32(row))
	}
	return keys
}

// nameOfRepeats is a file's path without its times, its hashes and the number of its repeat.
func (f *file) nameOfRepeats() string {
	return "/" + withoutRepeatMarks(f.Path)
}

func withoutRepeatMarks(name string) string {
	return repeatMark.ReplaceAllString(pathname.WithoutStamps(name), " ")
}

var repeatMark = lazy.Compile(`\b(?:r|` + metric.RepeatWords + `) ?\d+\b`)
