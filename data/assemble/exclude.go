package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// exclude takes out the runs that the user's filters pass, and keeps them where they can be listed.
// Each filter sees all the runs, so that their order does not matter.
func exclude(e *experiment) []decision {
	for i, p := range e.parts {
		exclusions := e.findExclusions(p)
		var out []int32
		for _, one := range exclusions {
			out = append(out, one.Rows...)
		}
		if len(out) == 0 {
			continue
		}
		slices.Sort(out)
		out = slices.Compact(out)
		for _, one := range exclusions {
			for j, row := range one.Rows {
				at, _ := slices.BinarySearch(out, row)
				one.Rows[j] = int32(at)
			}
		}
		for _, row := range out {
			p.pieceOf(row).file.excluded++
		}
		p.Arrange()
		e.parts[i] = p.take(allBut(p.allRows(), out))
		e.parts[i].Excluded = model.NewExcluded(p.Take(out).Freeze(), exclusions)
	}
	return nil
}

func (e *experiment) findExclusions(p *part) (exclusions []model.Exclusion) {
	corrections := p.corrections(recipe.Exclude)
	if len(corrections) == 0 {
		return nil
	}
	d := p.withOrigins()
	for _, c := range corrections {
		rows, err := filter.Select(d, c.Subject)
		rows = model.Keep(rows, func(row int32) bool { return p.pieceOf(row).file.input.has(c) })
		if len(rows) > 0 {
			exclusions = append(exclusions, model.Exclusion{Correction: c, Rows: rows})
		}
		if err == nil {
			err = &recipe.NoMatch{What: "no run passes " + c.Subject, Nearest: filter.Suggest(d, c.Subject)}
		}
		for _, in := range p.inputs() {
			isFrom := func(row int32) bool { return p.pieceOf(row).file.input == in }
			if slices.ContainsFunc(rows, isFrom) {
				e.note(in, c, nil)
			} else {
				e.note(in, c, err)
			}
		}
	}
	return exclusions
}

// withOrigins gives the part with the columns that say where a run is from, so that a stored filter
// means the same whether its file is opened alone, in its folder or merged with others.
func (p *part) withOrigins() *model.Dataset {
	d := p.Clone()
	if d.Column(metric.Source) == nil {
		info := model.Info{Name: metric.Source, Role: metric.Provenance}
		d.Put(p.byFile(info, func(one piece) string { return one.file.Path }))
	}
	if d.Column(metric.Input) == nil {
		info := model.Info{Name: metric.Input, Role: metric.Provenance}
		d.Put(p.byFile(info, func(one piece) string { return one.file.input.Name }))
	}
	return d.Freeze()
}
