package format

import (
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
)

// AddTo writes the run as a new row of a table.
func (r *Run) AddTo(t *table.Table) error {
	row, err := t.AddRow(r.Line)
	for i := range r.cells {
		c := &r.cells[i]
		f := t.Field(c.name)
		if c.role != "" {
			c.describe(f)
		}
		if c.text != "" {
			f.SetText(row, c.text)
		} else if !math.IsNaN(c.number) {
			f.SetNumber(row, c.number)
		}
	}
	return err
}

// describe tells a field what the reader knows of it.
func (c *cell) describe(f *table.Field) {
	if f.Known == nil {
		f.Known = &model.Info{Name: c.name, Role: c.role, Unit: c.unit(), Better: c.better, Sense: c.sense}
		f.Known.Written = c.written
	}
	if c.source != "" && !slices.Contains(f.Known.Sources, c.source) {
		f.Known.Sources = append(f.Known.Sources, model.Printable(c.source))
	}
	switch c.origin {
	case model.FromPath:
		f.Known.Origin, f.Known.Reason = c.origin, "taken from the path"
	case model.Derived:
		f.Known.Origin, f.Known.Reason = c.origin, "derived as "+c.source
	default:
	}
}
