package model

import (
	"fmt"
	"slices"
	"testing"
)

func TestGroupsFollowTheOrderOfTheirValues(t *testing.T) {
	system := texts("system", "b", "a", "b", "", "a", "a")
	load := numbers("concurrency", 8, 16, 8, 1, 2, 16)
	host := texts("host", "x", "x", "x", "x", "x", "x")
	for _, c := range []struct {
		name string
		rows []int32
		by   []*Column
		want string
	}{
		{name: "one column", rows: Sequence(6), by: []*Column{system}, want: "[[1 4 5] [0 2] [3]]"},
		{name: "two columns", rows: Sequence(6), by: []*Column{system, host, load}, want: "[[4] [1 5] [0 2] [3]]"},
		{name: "the other way round", rows: Sequence(6), by: []*Column{load, system}, want: "[[3] [4] [0 2] [1 5]]"},
		{name: "rows keep their order", rows: []int32{5, 2, 1}, by: []*Column{system}, want: "[[5 1] [2]]"},
		{name: "no columns", rows: []int32{2, 0}, want: "[[2 0]]"},
		{name: "no rows", by: []*Column{system}, want: "[]"},
	} {
		if got := fmt.Sprint(slices.Collect(Group(c.rows, c.by...).All)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	expectList(t, "indexes", GroupIndexes([]int32{5, 2, 1}, system).At(0), 0, 2)
	expectList(t, "first rows", Group(Sequence(6), system).Firsts(), 1, 0, 3)
}

func TestGroupingByColumnsWithMoreCombinationsThanAKeyCanCount(t *testing.T) {
	// Rows i and i+100 agree, and the values fall. Six such columns allow 100^6 combinations.
	values := make([]float64, 200)
	for row := range values {
		values[row] = float64(-(row % 100))
	}
	groups := Group(Sequence(200), slices.Repeat([]*Column{numbers("n", values...)}, 6)...)
	if groups.Len() != 100 {
		t.Fatalf("%d groups, want 100", groups.Len())
	}
	for i := range int32(100) {
		expectList(t, "a group", groups.At(int(i)), 99-i, 199-i)
	}
}

func TestAppendingToAGroupSparesTheNext(t *testing.T) {
	groups := Group(Sequence(2), numbers("n", 1, 2))
	expectList(t, "the longer group", append(groups.At(0), 9), 0, 9)
	expectList(t, "the next group", groups.At(1), 1)
}

func TestRowsAreTheSameWhereEveryColumnAgrees(t *testing.T) {
	columns := []*Column{texts("model", "a", "a", "a"), numbers("tp", missing, missing, 2)}
	expectList(t, "rows 0 and 1, and 0 and 2", []bool{Same(columns, 0, 1), Same(columns, 0, 2)}, true, false)
}

func TestNarrowingAListOfColumnsLeavesItWhole(t *testing.T) {
	columns := []*Column{texts("model", "a", "a", "b"), numbers("tp", 1, 2, 2)}
	expectList(t, "varying", Names(Varying(columns, []int32{0, 1})), "tp")
	expectList(t, "without", Names(Without(columns, columns[0], nil)), "tp")
	expectList(t, "the list", Names(columns), "model", "tp")
}

func TestJoinedSetsAreKnownByTheirLowestMember(t *testing.T) {
	p := NewPartition(7)
	for _, pair := range [][2]int{{5, 6}, {4, 3}, {6, 4}, {2, 0}, {5, 1}, {3, 5}} {
		p.Join(pair[0], pair[1])
	}
	for member, want := range []int{0, 1, 0, 1, 1, 1, 1} {
		if got := p.First(member); got != want {
			t.Errorf("%d is in the set of %d, want %d", member, got, want)
		}
	}
}
