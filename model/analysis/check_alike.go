package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// The codes of the findings about runs that are less alike than their settings say.
const (
	RepeatsCode = "repeats"
	LengthsCode = "lengths"
)

const (
	// repeatRatio is that of the highest figure to the lowest, beyond which runs are hardly repeats.
	repeatRatio = 1.25
	// lengthRatio is that of two token lengths, beyond which they are different work. Models count
	// the same text differently, and stop at different places.
	lengthRatio = 1.25
	// markedRepeats is the most runs among which every view looks at the repeats.
	markedRepeats = 50_000
)

// scatteredRepeats finds supposed repeats among the rows whose main figure differs widely.
func (s *Study) scatteredRepeats(rows []int32) []Finding {
	figures := s.steadyFigures()
	if s.Kind() != model.Runs || len(figures) == 0 {
		return nil
	}
	why := s.newReasons()
	var values []float64
	for runs := range model.Group(s.Sound(rows), s.WithRole(metric.Dimension)...).All {
		if len(runs) < 2 || !s.AreRepeats(runs) {
			continue
		}
		for _, c := range figures {
			if values = c.Values(values[:0], runs); len(values) < 2 {
				continue
			}
			if low, high := slices.Min(values), slices.Max(values); high > repeatRatio*low {
				count := len(values)
				why.give(func() string {
					return fmt.Sprintf("%s goes from %s to %s over %d runs with the same settings",
						c.Name(), unit.Format(low, c.Unit()), unit.Format(high, c.Unit()), count)
				}, Measured(c, runs)...)
			}
			break
		}
	}
	f := why.finding(RepeatsCode)
	f.Marks = true
	return s.grouped(f, "supposed repeats differ by over a quarter, so a setting may be missing")
}

// steadyFigures lists the metrics that true repeats agree in, the most telling first. Tails are
// left out, since they differ by chance.
func (s *Study) steadyFigures() []*model.Column {
	var figures []*model.Column
	for _, name := range []string{
		metric.OutputTPS, metric.TotalTPS, metric.DecodeTPS, metric.PrefillTPS, metric.RPS, metric.UserTPS,
	} {
		figures = append(figures, s.Column(name))
	}
	for _, family := range []string{metric.E2E, metric.TPOT, metric.ITL, metric.TTFT} {
		figures = append(figures, cmp.Or(s.Column(family+".p50"), s.Column(family+".mean"), s.Column(family)))
	}
	return model.Keep(figures, (*model.Column).HasNumber)
}

// lengths are the measured lengths that a comparison by some columns is not about.
type lengths struct{ input, output *model.Column }

func (s *Study) lengthsBesides(compared ...*model.Column) lengths {
	l := lengths{s.Sensed(model.MeasuredInput), s.Sensed(model.MeasuredOutput)}
	for _, c := range compared {
		if c.Name() == metric.Context || c.Name() == metric.Workload {
			l.input = nil
		}
		if c.Name() == metric.OutputLen || c.Name() == metric.Workload {
			l.output = nil
		}
	}
	return l
}

func (l lengths) known() bool { return l.input != nil || l.output != nil }

func (l lengths) differ(a, b []int32) bool {
	apart := func(c *model.Column) bool {
		x, y := MedianOf(c, a), MedianOf(c, b)
		return max(x, y) > lengthRatio*min(x, y)
	}
	return apart(l.input) || apart(l.output)
}

// against words the lengths of two sides: "2093 in and 61 out against 4096 in and 128 out".
func (l lengths) against(a, b []int32) string {
	word := func(runs []int32) string {
		var parts []string
		for i, c := range []*model.Column{l.input, l.output} {
			if length := MedianOf(c, runs); model.Known(length) {
				parts = append(parts, fmt.Sprintf("%.0f %s", length, [...]string{"in", "out"}[i]))
			}
		}
		return strings.Join(parts, " and ")
	}
	return word(a) + " against " + word(b)
}

// UnequalWork says, for each pair of a comparison, how the measured token lengths of its sides
// differ. The text is empty where they are alike, or are not known.
func (s *Study) UnequalWork(by *model.Column, pairs []Pair) []string {
	l := s.lengthsBesides(by)
	if !l.known() {
		return nil
	}
	texts := make([]string, len(pairs))
	for i, p := range pairs {
		if l.differ(p.Other, p.Base) {
			texts[i] = l.against(p.Other, p.Base)
		}
	}
	return texts
}

// unequalPartners finds runs that a comparison would pair although their token lengths differ.
func (s *Study) unequalPartners(ctx context.Context, runs partnered) []Finding {
	why := s.newReasons()
	for _, c := range model.Without(model.Varying(s.shape().Dimensions, runs.firsts), s.Workload()...) {
		l := s.lengthsBesides(c)
		if !l.known() || isLoad(c) || ctx.Err() != nil {
			continue
		}
		for partners := range runs.by(c).All {
			if !c.Varies(partners) {
				continue
			}
			sides := model.Group(runs.withRepeats(partners), c)
			for i := 1; i < sides.Len(); i++ {
				if base, side := sides.At(0), sides.At(i); l.differ(side, base) {
					word := func() string { return l.against(side, base) + " for " + c.Phrase(base[0]) }
					why.give(word, model.Keep(side, why.lacks)...)
				}
			}
		}
	}
	const problem = "measured token lengths differ from a partner's by over a quarter"
	return s.grouped(why.finding(LengthsCode), problem)
}
