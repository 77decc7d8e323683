package analysis

import (
	"math"
	"slices"
)

// kneeShare is how near to its peak a series must come to have reached its knee.
const kneeShare = 0.95

// Cell is the runs that have a value at one place of a pivot.
type Cell struct {
	Value  float64
	Runs   []int32
	Column int32
	// Mixed is set when the runs are not repeats, or differ from the row's first in a hidden dimension.
	Mixed bool
	Best  bool
}

// Grid is a pivot. Only cells with data are kept, row by row.
type Grid struct {
	Axes
	// Heads gives a run for each column, to read its label from.
	Heads []int32
	Cells []Cell
	// starts gives each row's first cell, and the end.
	starts []int32
	// Failed holds the runs that gave no result, in the order of their places. A row may have only these.
	Failed []FailedCell
	// firsts has a run of each row, if a row may have no cell.
	firsts []int32
	Mixes  []Mix
	// Blank counts the selected runs that lack the metric, and are not shown as failed.
	Blank int
	// Merged is set when a cell has more than one run.
	Merged bool
	// Swept is set when a row is throughput over load, and so has a knee.
	Swept bool
}

// Len is the number of rows.
func (g *Grid) Len() int { return len(g.starts) - 1 }

// Row gives the cells of one row, left to right.
func (g *Grid) Row(i int) []Cell { return g.Cells[g.starts[i]:g.starts[i+1]] }

// Run gives a run of a row, to read its labels from.
func (g *Grid) Run(i int) int32 {
	if g.firsts != nil {
		return g.firsts[i]
	}
	return g.Row(i)[0].Runs[0]
}

// CellRuns gives a run of each cell.
func (g *Grid) CellRuns() []int32 {
	runs := make([]int32, len(g.Cells))
	for i, cell := range g.Cells {
		runs[i] = cell.Runs[0]
	}
	return runs
}

// At gives a cell, or nil for a gap.
func (g *Grid) At(row, column int) *Cell {
	cells := g.Row(row)
	i, found := slices.BinarySearchFunc(cells, column, func(c Cell, column int) int { return int(c.Column) - column })
	if !found {
		return nil
	}
	return &cells[i]
}

// Values gives a row's values by column, with NaN in the gaps.
func (g *Grid) Values(row int) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(g.Heads))
	for _, cell := range g.Row(row) {
		values[cell.Column] = cell.Value
	}
	return values
}

// Knee gives the column of the first load within 95% of a row's peak, and whether that is the
// last load measured. The column is -1 where a knee would mean nothing.
func (g *Grid) Knee(row int) (column int, stillRising bool) {
	cells := g.Row(row)
	offCurve := func(c Cell) bool { return c.Mixed || math.IsNaN(g.Across.Number(c.Runs[0])) }
	if !g.Swept || len(cells) < 2 || slices.ContainsFunc(cells, offCurve) {
		return -1, false
	}
	peak := 0.0
	for _, cell := range cells {
		peak = max(peak, cell.Value)
	}
	if peak == 0 {
		return -1, false
	}
	i := slices.IndexFunc(cells, func(c Cell) bool { return c.Value >= kneeShare*peak })
	return int(cells[i].Column), i == len(cells)-1
}
