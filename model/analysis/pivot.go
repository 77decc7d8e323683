package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// The largest pivot that is built.
const (
	MaxPivotColumns = 2_000
	MaxPivotCells   = 5_000_000
)

// Axes say what a pivot shows.
type Axes struct {
	Rows []*model.Column
	// Across is the column dimension; nil gives a single column.
	Across    *model.Column
	Metric    *model.Column
	Aggregate Aggregate
	// Followers change along Across, as part of what was swept.
	Followers []*model.Column
}

// Dimensions lists the dimensions of both axes.
func (a Axes) Dimensions() []*model.Column {
	if a.Across == nil {
		return a.Rows
	}
	return append(slices.Clip(a.Rows), a.Across)
}

// Pivot aggregates a metric over the rows.
func (s *Study) Pivot(ctx context.Context, rows []int32, axes Axes) (*Grid, error) {
	measured, failed := s.Valued(axes.Metric, rows), s.FailedUnder(axes.Metric, rows)
	heads, err := axes.heads(rows, measured, failed)
	if err != nil {
		return nil, err
	}
	groups := model.Group(measured, axes.Dimensions()...)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cells := s.aggregate(axes, groups)
	g := &Grid{Axes: axes, Heads: heads, Cells: cells, Swept: axes.isSweep()}
	g.Blank = len(rows) - len(measured) - len(failed)
	g.Merged = len(measured) > len(cells)
	g.placeInColumns()
	g.breakIntoRows()
	g.placeFailures(failed)
	size := g.Len() * len(g.Heads)
	if size > MaxPivotCells {
		return nil, fmt.Errorf("this pivot has %d cells, over the limit of %d; filter, or use fewer dimensions",
			size, MaxPivotCells)
	}
	s.findMixes(g, s.Sound(rows))
	s.markBest(g)
	return g, ctx.Err()
}

// Restate gives a grid with the same rows and columns, which holds another metric of its runs.
func (s *Study) Restate(g *Grid, c *model.Column) *Grid {
	other := &Grid{Axes: g.Axes, Heads: g.Heads, Failed: g.Failed, Mixes: g.Mixes}
	other.Metric = c
	other.Swept = other.isSweep()
	var values []float64
	for row := range g.Len() {
		other.starts = append(other.starts, int32(len(other.Cells)))
		other.firsts = append(other.firsts, g.Run(row))
		for _, cell := range g.Row(row) {
			runs := s.Valued(c, cell.Runs)
			other.Blank += len(cell.Runs) - len(runs)
			if len(runs) > 0 {
				values = c.Values(values[:0], runs)
				cell.Value, cell.Runs, cell.Best = g.Aggregate.Of(values), runs, false
				other.Cells = append(other.Cells, cell)
				other.Merged = other.Merged || len(runs) > 1
			}
		}
	}
	other.starts = append(other.starts, int32(len(other.Cells)))
	s.markBest(other)
	return other
}

// heads gives a run for each column of the pivot. A step of a scale stays as a gap even if no run
// is shown at it.
func (a Axes) heads(rows, measured, failed []int32) ([]int32, error) {
	if a.Across == nil {
		return rows[:min(1, len(rows))], nil
	}
	heads := Distinct(a.Across, rows)
	if len(measured) < len(rows) && len(measured)+len(failed) > 0 {
		levels := a.Across.Levels()
		used := make([]bool, levels.Len())
		for _, row := range slices.Concat(Distinct(a.Across, measured), failed) {
			used[levels.Of(row)] = true
		}
		heads = model.Keep(heads, func(row int32) bool {
			return used[levels.Of(row)] || a.Across.IsScaled() && a.Across.States(row)
		})
	}
	if len(heads) > MaxPivotColumns {
		return nil, fmt.Errorf("%s has %d values, over the limit of %d pivot columns; put it in the rows, or filter",
			a.Across.Name(), len(heads), MaxPivotColumns)
	}
	return heads, nil
}

func (a Axes) isSweep() bool {
	return a.Across != nil && isLoad(a.Across) && metric.IsThroughput(a.Metric.Name()) && a.Aggregate != Count
}

// aggregate makes a cell of each group.
func (s *Study) aggregate(a Axes, groups model.Groups) []Cell {
	cells := make([]Cell, groups.Len())
	s.inBatches(len(cells), func(from, to int) {
		var values []float64
		for i := from; i < to; i++ {
			values = a.Metric.Values(values[:0], groups.At(i))
			cells[i] = Cell{Value: a.Aggregate.Of(values), Runs: groups.At(i)}
		}
	})
	return cells
}

// columnFinder gives the way to find the column of a run.
func (g *Grid) columnFinder() func(run int32) int32 {
	if g.Across == nil {
		return func(int32) int32 { return 0 }
	}
	levels := g.Across.Levels()
	columnOf := make([]int32, levels.Len())
	for column, head := range g.Heads {
		columnOf[levels.Of(head)] = int32(column)
	}
	return func(run int32) int32 { return columnOf[levels.Of(run)] }
}

func (g *Grid) placeInColumns() {
	columnOf := g.columnFinder()
	for i := range g.Cells {
		cell := &g.Cells[i]
		cell.Column = columnOf(cell.Runs[0])
	}
}

func (g *Grid) breakIntoRows() {
	for i := range g.Cells {
		if i == 0 || !model.Same(g.Rows, g.Cells[i].Runs[0], g.Cells[i-1].Runs[0]) {
			g.starts = append(g.starts, int32(i))
		}
	}
	g.starts = append(g.starts, int32(len(g.Cells)))
}

// Measured keeps the rows that have a value in a column, without copying when all do.
func Measured(c *model.Column, rows []int32) []int32 {
	if c.IsText() || slices.ContainsFunc(rows, func(row int32) bool { return !c.Has(row) }) {
		return model.Keep(rows, c.Has)
	}
	return rows
}

// markBest marks the best cell within each set of runs that may be ranked together.
func (s *Study) markBest(g *Grid) {
	if g.Metric.Better() == metric.Neither || g.Aggregate == Count || len(g.Cells) < 2 {
		return
	}
	apart := s.Apart()
	for rivals := range model.GroupIndexes(g.CellRuns(), apart...).All {
		var best *Cell
		for _, i := range rivals {
			cell := &g.Cells[i]
			leads := best == nil || g.Metric.Better().Beats(cell.Value, best.Value)
			if leads && s.rankableTogether(cell.Runs, g.Metric, apart) {
				best = cell
			}
		}
		if best != nil {
			best.Best = true
		}
	}
}

// rankableTogether reports whether every run may be ranked, and none must be kept from the others.
func (s *Study) rankableTogether(runs []int32, c *model.Column, apart []*model.Column) bool {
	for _, row := range runs {
		if !s.Rankable(row, c) || !model.Same(apart, row, runs[0]) {
			return false
		}
	}
	return true
}
