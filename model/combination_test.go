package model

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func drawColumns(t *rapid.T, rows int) []*Column {
	columns := make([]*Column, rapid.IntRange(1, 40).Draw(t, "columns"))
	for i := range columns {
		values := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 1, 1, 2, 3, missing}), rows, rows).Draw(t, "values")
		columns[i] = numbers(fmt.Sprint("knob", i), values...)
	}
	return columns
}

// alikeRows parts rows by comparing each with the first of every group so far.
func alikeRows(rows []int32, columns []*Column) (groups [][]int32) {
	for _, row := range rows {
		at := slices.IndexFunc(groups, func(group []int32) bool { return Same(columns, group[0], row) })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], row)
	}
	return groups
}

func TestCombinationsPartRowsAsTheirColumnsDoAfterAnyChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.Permutation(Sequence(30)).Draw(t, "rows")[:rapid.IntRange(0, 30).Draw(t, "kept")]
		all := drawColumns(t, 30)
		var columns []*Column
		combinations, some := Combine(rows), rapid.SliceOfN(rapid.SampledFrom(all), 0, 6)
		for range 4 {
			added, dropped := some.Draw(t, "added"), some.Draw(t, "dropped")
			combinations = combinations.With(added...).Without(dropped...)
			columns = Without(append(columns, added...), dropped...)
			got, want := slices.Collect(combinations.Groups().All), alikeRows(rows, columns)
			if !slices.EqualFunc(got, want, slices.Equal) || combinations.Len() != len(want) {
				t.Fatalf("got %v (%d), want %v", got, combinations.Len(), want)
			}
		}
	})
}

func TestGroupsOfManyColumnsAreInTheOrderOfTheirValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := drawColumns(t, 30)
		want := alikeRows(Sequence(30), columns)
		slices.SortFunc(want, func(a, b []int32) int {
			for _, c := range columns {
				if order := compareNumbers(c.Number(a[0]), c.Number(b[0])); order != 0 {
					return order
				}
			}
			return 0
		})
		if got := slices.Collect(Group(Sequence(30), columns...).All); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSeveralLeavesOutTheRowsThatStandAlone(t *testing.T) {
	groups := Group(Sequence(6), numbers("n", 3, 1, 2, 3, 1, 4)).Several()
	expectList(t, "the groups", []string{fmt.Sprint(slices.Collect(groups.All))}, "[[1 4] [0 3]]")
}
