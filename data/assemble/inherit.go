package assemble

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// inheritSettings gives each file that holds no result the settings that its name implies: those
// that all the runs named like it share.
func inheritSettings(p *part) []model.Decision {
	failed := p.resultlessRows()
	if len(failed) == 0 {
		return nil
	}
	for _, c := range p.WithRole(metric.Dimension) {
		// A failed run's name has had its say on what only names give.
		if !p.onlyNamesGive[c.Name()] {
			p.Replace(c, p.inherited(c, failed))
		}
	}
	return nil
}

func (p *part) resultlessRows() []int32 {
	return model.Keep(p.failedRows(), func(row int32) bool { return p.pieceOf(row).isResultless() })
}

func (one piece) isResultless() bool {
	return one.file.isResultless() || one.run != nil && one.run.Resultless
}

func (p *part) failedRows() []int32 {
	failure := p.Column(metric.Failure)
	if failure == nil {
		return nil
	}
	return model.Keep(p.allRows(), failure.Has)
}

// inherited fills a column's gaps in some failed runs, wherever the other runs show that one or two
// things known of them fix its value.
func (p *part) inherited(c *model.Column, failed []int32) *model.Column {
	if len(failed) == 0 {
		return c
	}
	from := p.allRows()
	open := model.Keep(failed, func(row int32) bool { return !c.States(row) })
	sound := allBut(p.soundRows(), open)
	for _, causes := range p.causes(c, open) {
		if len(open) == 0 {
			break
		}
		if splits(c, sound, causes) {
			continue
		}
		for rows := range model.Group(slices.Concat(sound, open), causes...).All {
			if !isAmong(rows[0], sound) {
				continue
			}
			for _, row := range among(rows, open) {
				from[row] = rows[0]
			}
		}
		open = model.Keep(open, func(row int32) bool { return from[row] == row })
	}
	return c.Take(from)
}

// causes lists the sets of columns that might fix another's value, the smallest first. The empty
// set fixes a constant; a model or a host that the name contradicts is not inherited even so.
func (p *part) causes(effect *model.Column, rows []int32) [][]*model.Column {
	known := model.Keep(p.WithRole(metric.Dimension), func(c *model.Column) bool {
		return c != effect && c.HasAny(rows) && c.Varies(p.allRows())
	})
	for _, s := range p.slots {
		if effect.Name() == metric.Model && s.Name() == metric.ModelName {
			return [][]*model.Column{{s.Column}}
		}
		if s.kind == wording {
			known = append(known, s.Column)
		}
	}
	sets := [][]*model.Column{nil}
	for _, c := range known {
		sets = append(sets, []*model.Column{c})
	}
	for i, a := range known[:min(len(known), mostPaired)] {
		for _, b := range known[:i] {
			sets = append(sets, []*model.Column{a, b})
		}
	}
	return sets
}
