package assemble

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/data/describe"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/view"
)

// applyDescriptions gives a part what its first input's description says of the whole, and each
// input's doubts. It comes last, since these name columns that the other stages make. What names a
// column that the part lacks is skipped, with a warning.
func applyDescriptions(p *part) []model.Decision {
	p.Arrange()
	d, inputs := p.Freeze(), p.inputs()
	if len(inputs) == 0 {
		return nil
	}
	p.applyDescription(d, inputs[0].Description)
	if len(inputs) == 1 {
		p.applyOpening(inputs[0].Description.Opening)
	}
	for _, in := range inputs {
		for _, doubt := range in.Description.Doubts {
			p.applyDoubt(d, in, doubt)
		}
	}
	return nil
}

func (p *part) skip(what string, err error) {
	name := cmp.Or(p.Name, p.firstFile().input.Name)
	p.warn("description", fmt.Sprintf("%s: %s is not applied to %s: %v", describe.FileName, what, name, err))
}

func (p *part) applyDescription(d *model.Dataset, description *describe.Description) {
	facts := slices.Concat(description.About.Facts, p.About.Facts)
	p.About = description.About
	p.About.Facts = facts
	p.Views = description.Views
	if separate, err := d.FindAll(description.Separate); err != nil {
		p.skip("separate", err)
	} else {
		p.Separate = model.Names(separate)
	}
	if _, err := filter.Limits(d, description.Target); err != nil {
		p.skip("the target", err)
	} else {
		p.Target = cmp.Or(description.Target, p.Target)
	}
}

func (p *part) applyOpening(opening *model.Question) {
	p.Opening = opening
	if d := p.Freeze(); view.Opening(d).Fits(d) {
		return
	}
	p.Opening = nil
	// One that names another dataset need not fit this one.
	if opening.Dataset == "" || opening.Dataset == p.Name {
		names := model.List(model.Names(p.Columns))
		p.skip("the opening view", fmt.Errorf("it names a column that is not among %s", names))
	}
}

func (p *part) applyDoubt(d *model.Dataset, in *Input, doubt describe.Doubt) {
	rows, filterErr := filter.Select(d, doubt.Where)
	columns, columnErr := d.FindAll(doubt.Columns)
	if err := cmp.Or(filterErr, columnErr); err != nil {
		p.skip("a doubt", err)
		return
	}
	stated := model.Doubt{Message: doubt.Message}
	stated.Rows = model.Keep(rows, func(row int32) bool { return p.pieceOf(row).file.input == in })
	if len(columns) > 0 {
		stated.Columns = model.Names(columns)
	}
	p.Doubts = append(p.Doubts, stated)
}
