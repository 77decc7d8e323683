package analysis

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// matched words each match as its base runs and its other runs.
func matched(m Matching) []string {
	var pairs []string
	for _, match := range m.Matches {
		pairs = append(pairs, fmt.Sprint(match.Base, match.Other))
	}
	return pairs
}

func TestTheBaseIsMatchedWithEveryOtherValue(t *testing.T) {
	s := studyOf(`
		system concurrency
		b      1
		a      1
		c      1
		b      1
		b      2
		a      4
		c      4
		c      8
		b      8`)
	m := s.Match(allRows(s), s.Column(metric.System), 0, nil)
	expectList(t, "shared", model.Names(m.Shared), metric.Concurrency)
	expectList(t, "matches", matched(m), "[0 3] [1]", "[0 3] [2]", "[8] [7]")
	expectList(t, "unmatched", m.Unmatched, 4, 5, 6)
	expectList(t, "mixes", m.Mixes)
	expectList(t, "matches of no runs", matched(s.Match(nil, s.Column(metric.System), 0, nil)))
}

func TestPartnersNeedNotShareTheLoadThatTheyAreComparedBy(t *testing.T) {
	s := studyOf(`
		host concurrency label
		x    1           c1
		x    2           c2`)
	for by, want := range map[string]string{"concurrency": "host", "label": "host", "host": "concurrency"} {
		expectList(t, "shared when by "+by, model.Names(s.MatchOn(allRows(s), s.Column(by))), want)
	}
}

func TestIgnoringADimensionThatVariesWithinASideIsAMix(t *testing.T) {
	s := studyOf(`
		system host concurrency
		a      x    1
		a      y    1
		b      z    1
		a      x    2
		b      z    2
		a      x    4
		b      y    4
		b      z    4`)
	m := s.Match(allRows(s), s.Column(metric.System), 0, columns(s, metric.Host))
	expectList(t, "matches", matched(m), "[0 1] [2]", "[3] [4]", "[5] [6 7]")
	for i, match := range m.Matches {
		expect(t, fmt.Sprint("match ", i, " is mixed"), match.Mixed, i != 1)
	}
	expectList(t, "mixes", m.Mixes, Mix{Column: s.Column(metric.Host), A: 0, B: 1})
}

func TestObstaclesAreWhatMustBeIgnoredForAPair(t *testing.T) {
	for want, table := range map[string]string{
		"host quant": `
			system host quant context concurrency
			a      x    fp8   1000    1
			a      x    fp8   2000    2
			b      y    int4  1000    1`,
		// Ignoring either would do, and the load is the one to keep.
		"host": `
			system host concurrency
			a      x    1
			b      y    1
			b      x    2`,
		"concurrency": `
			system concurrency
			a      1
			b      2`,
	} {
		s := studyOf(table)
		system := s.Column(metric.System)
		m := s.Match(allRows(s), system, 0, nil)
		obstacles := s.Obstacles(t.Context(), allRows(s), m)
		expectList(t, "obstacles", model.Names(obstacles), strings.Fields(want)...)
		expect(t, "matches with "+want, len(m.Matches), 0)
		expect(t, "matches without "+want, len(s.Match(allRows(s), system, 0, obstacles).Matches), 1)
	}
}
