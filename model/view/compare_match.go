package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
)

// mostTried is how many dimensions are tried in full, where none is named. Of the later ones, only
// those are tried that pair runs by themselves.
const mostTried = 32

// oftenCompared lists dimensions from the least often compared to the most.
var oftenCompared = []string{metric.Quant, metric.Host, metric.Model, metric.Cache, metric.System, metric.Input}

// baselineWords are the values that are evidently a base.
var baselineWords = []string{metric.Cold, "base", "baseline", "before", "old", "off"}

// match pairs the runs by the dimension asked for, or by the first that gives pairs.
func (r *Result) match(ctx context.Context) (analysis.Matching, error) {
	ignored, err := r.Columns(ignoreOption)
	if err != nil {
		return analysis.Matching{}, err
	}
	candidates, err := r.Columns(byOption)
	if err != nil || len(r.Rows) == 0 {
		return analysis.Matching{}, err
	}
	if len(candidates) == 0 {
		candidates = model.Without(r.comparableDimensions(), ignored...)
	}
	if len(candidates) > mostTried {
		pairable := r.Study.Pairable(ctx, r.Rows, candidates[mostTried:], ignored)
		candidates = slices.Concat(candidates[:mostTried], pairable[:min(len(pairable), mostTried)])
	}
	// Where the choice is ours, a dimension that pairs runs by itself comes before a knob of several.
	if r.Spec.Get(byOption) == "" {
		m, err := r.firstMatch(ctx, candidates, ignored, r.Study.Match)
		if err != nil || m.By == nil || len(m.Matches) > 0 || m.By.Name() == metric.Input {
			return m, err
		}
	}
	return r.firstMatch(ctx, candidates, ignored, r.Study.MatchKnob)
}

// matcher is Study.Match, or Study.MatchKnob.
type matcher func(rows []int32, by *model.Column, base int32, ignored []*model.Column) analysis.Matching

func (r *Result) firstMatch(
	ctx context.Context, candidates, ignored []*model.Column, match matcher,
) (analysis.Matching, error) {
	var first analysis.Matching
	for _, by := range candidates {
		if err := ctx.Err(); err != nil {
			return first, err
		}
		base, found := findBase(by, r.baseCandidates(by), r.Spec.Get(baseOption))
		if !found {
			continue
		}
		m := r.acrossInputs(ctx, match(r.Rows, by, base, ignored), ignored)
		if len(m.Matches) > 0 || by.Name() == metric.Input {
			return m, nil
		}
		if first.By == nil {
			first = m
		}
	}
	if first.By == nil && len(candidates) > 0 {
		return first, r.unknownBase(candidates[0])
	}
	return first, nil
}

// baseCandidates keeps a value whose every run failed from being the base by default. The first
// input is the base whatever became of it.
func (r *Result) baseCandidates(by *model.Column) []int32 {
	sound := r.Study.Sound(r.Rows)
	if len(sound) == 0 || r.Spec.Get(baseOption) != "" || by.Name() == metric.Input {
		return r.Rows
	}
	return sound
}

func (r *Result) unknownBase(by *model.Column) error {
	var values []string
	for _, row := range analysis.Distinct(by, r.Rows) {
		values = append(values, by.Label(row))
	}
	const format = "--base %q is no single value of %s; the selected runs have %s"
	return fmt.Errorf(format, r.Spec.Get(baseOption), by.Name(), model.List(values))
}

// comparableDimensions lists those that vary, the ones that people most often compare first.
func (r *Result) comparableDimensions() []*model.Column {
	shape := r.Study.Shape(r.Rows)
	dimensions := model.Without(append(slices.Clip(shape.Dimensions), shape.Load), nil)
	varying := model.Varying(model.Without(dimensions, r.Study.Apart()...), r.Rows)
	slices.SortStableFunc(varying, func(a, b *model.Column) int {
		return slices.Index(oftenCompared, b.Name()) - slices.Index(oftenCompared, a.Name())
	})
	return varying
}

// acrossInputs keeps the names of inputs, folders, files and builds from blocking every match.
func (r *Result) acrossInputs(ctx context.Context, m analysis.Matching, ignored []*model.Column) analysis.Matching {
	if len(m.Matches) > 0 || r.Study.Column(metric.Input) == nil {
		return m
	}
	obstacles := r.Study.Obstacles(ctx, r.Rows, m)
	if len(obstacles) == 0 || len(model.Keep(obstacles, isOnlyAName)) < len(obstacles) {
		return m
	}
	r.Note("ignored", "partners differ in "+listNames(obstacles)+", which is taken as part of what is compared")
	return r.Study.Match(r.Rows, m.By, m.Base, append(obstacles, ignored...))
}

func isOnlyAName(c *model.Column) bool {
	family, _, _ := strings.Cut(c.Name(), "_")
	namesAPath := c.Origin() == model.FromPath && (family == metric.Folder || family == metric.Variant)
	return namesAPath || c.Name() == metric.Input || c.Sense() == model.Version
}

// findBase gives a run with the base value: the one named in full or by a unique part or, by
// default, a baseline if one is evident and otherwise the first.
func findBase(by *model.Column, rows []int32, name string) (run int32, found bool) {
	values := analysis.Distinct(by, rows)
	if name == "" {
		baseline := slices.IndexFunc(values, func(row int32) bool {
			return by.Name() != metric.Input && slices.Contains(baselineWords, strings.ToLower(by.Label(row)))
		})
		return values[max(baseline, 0)], true
	}
	name = metric.Canonical(by.Name(), name)
	number, part := parseNumber(name), strings.ToLower(strings.Trim(name, "*/"))
	exactly := func(row int32) bool { return by.Text(row) == name }
	asShown := func(row int32) bool { return strings.EqualFold(by.Label(row), name) || by.Number(row) == number }
	byAPart := func(row int32) bool { return by.IsText() && strings.Contains(strings.ToLower(by.Text(row)), part) }
	for _, matches := range []func(int32) bool{exactly, asShown, byAPart} {
		matching := model.Keep(values, matches)
		if len(matching) == 1 {
			return matching[0], true
		}
	}
	// It may be a spelling that the user has since made one with another.
	if formerly, _ := filter.Matching(by, filter.Escape(name)); len(analysis.Distinct(by, formerly)) == 1 {
		at := slices.IndexFunc(values, func(row int32) bool { return by.Text(row) == by.Text(formerly[0]) })
		return values[max(at, 0)], at >= 0
	}
	return 0, false
}
