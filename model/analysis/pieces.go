package analysis

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

const (
	// mostPiecedRows is the largest pivot in which pieces are looked for.
	mostPiecedRows = 500
	// pieceSlack is by how much pieces of one sweep may differ at a step that they share.
	pieceSlack = 0.2
)

// Pieces are rows of a pivot that may be one sweep, run in parts under several names.
type Pieces struct {
	// By are the columns that tell the pieces apart.
	By []*model.Column
	// Runs has a run of each piece of one such sweep.
	Runs []int32
	// Always is set when By tells apart nothing but such pieces.
	Always bool
}

// Pieces finds rows that differ only in a free label, fill each other's gaps, and agree where they
// meet. Only the author knows whether they are one sweep, so nothing is merged by this.
func (g *Grid) Pieces() (found Pieces, ok bool) {
	if g.Across == nil || !g.Across.IsScaled() || g.Len() > mostPiecedRows {
		return found, false
	}
	labels := model.Keep(g.Rows, isFreeLabel)
	for _, c := range labels {
		pieces, has := g.piecesBy(c)
		if has && pieces.Always {
			return pieces, true
		}
		if has && !ok {
			found, ok = pieces, true
		}
	}
	if len(labels) > 1 {
		if pieces, has := g.piecesBy(labels...); has && pieces.Always {
			return pieces, true
		}
	}
	return found, ok
}

// isFreeLabel reports whether a dimension holds only what is left of a name or a heading, and the user
// has not ruled on it.
func isFreeLabel(c *model.Column) bool {
	kind, _, _ := strings.Cut(c.Name(), "_")
	isOfAName := slices.Contains([]string{metric.Folder, metric.Variant, metric.Section}, kind)
	return isOfAName && c.Why().Role.By != model.ByUser && c.Why().Meaning.By != model.ByUser
}

func (g *Grid) piecesBy(labels ...*model.Column) (found Pieces, ok bool) {
	rowOf := map[int32]int{}
	var runs []int32
	for row := range g.Len() {
		if len(g.Row(row)) > 0 {
			rowOf[g.Run(row)] = row
			runs = append(runs, g.Run(row))
		}
	}
	var apart, joined [][]int32
	for group := range model.Group(runs, model.Without(g.Rows, labels...)...).All {
		rows := make([]int, len(group))
		for i, run := range group {
			rows[i] = rowOf[run]
		}
		agree, addUp := g.fitTogether(rows)
		switch {
		case !agree:
			apart = append(apart, group)
		case addUp:
			joined = append(joined, group)
		}
	}
	for _, group := range joined {
		if !slices.ContainsFunc(apart, func(other []int32) bool { return sharedLabels(labels, group, other) > 1 }) {
			return Pieces{By: labels, Runs: group, Always: len(apart) == 0}, true
		}
	}
	return found, false
}

// sharedLabels counts the runs of a group whose labels a run of another has too.
func sharedLabels(labels []*model.Column, group, other []int32) int {
	return len(model.Keep(group, func(run int32) bool {
		return slices.ContainsFunc(other, func(rival int32) bool { return model.Same(labels, run, rival) })
	}))
}

// fitTogether reports whether some rows agree wherever they share a step, and whether they add up: to
// a longer sweep, of which each has at most half, or which has at most half of its steps twice.
func (g *Grid) fitTogether(rows []int) (agree, addUp bool) {
	steps := map[int32][]float64{}
	longest := 0
	for _, row := range rows {
		longest = max(longest, len(g.Row(row)))
		for _, cell := range g.Row(row) {
			if !g.Across.States(cell.Runs[0]) {
				// A run that is off the axis fills no gap.
				return len(rows) == 1, false
			}
			steps[cell.Column] = append(steps[cell.Column], cell.Value)
		}
	}
	shared := 0
	for _, values := range steps {
		low, high := slices.Min(values), slices.Max(values)
		if high-low > pieceSlack*math.Abs(high) {
			return false, false
		}
		if len(values) > 1 {
			shared++
		}
	}
	isPatchy := 2*min(shared, longest) <= len(steps)
	return true, isPatchy && len(steps) > longest
}
