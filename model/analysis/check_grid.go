package analysis

import (
	"slices"
	"sync"

	"github.com/sweepscope/sweepscope/model"
)

const (
	gapCode = "gap"
	// A grid that lacks more than one in this many of its configurations was never meant to be full.
	fullerThan = 4
	// mostNamedGaps is how many missing configurations are a finding each.
	mostNamedGaps = 20
)

// missingConfigurations finds the combinations of settings that an otherwise full grid lacks. One that
// failed, or that only the filter leaves out, is not missing.
func (s *Study) missingConfigurations(rows []int32) (findings []Finding) {
	if s.Kind() != model.Runs {
		return nil
	}
	dimensions := model.Keep(s.Shape(rows).Dimensions, func(c *model.Column) bool { return !isLoad(c) && !c.IsTime() })
	apart := s.Apart()
	all := sync.OnceValue(func() []int32 { return model.Group(s.All(), dimensions...).Firsts() })
	for part := range model.Group(s.Sound(rows), apart...).All {
		configurations := model.Group(part, dimensions...).Firsts()
		knobs := gridKnobs(model.Varying(dimensions, configurations), configurations)
		if knobs == nil {
			continue
		}
		known := model.Keep(all(), func(row int32) bool { return s.Failed(row) || model.Same(apart, row, part[0]) })
		for _, runs := range missingCells(knobs, configurations, known) {
			names := make([]string, len(knobs))
			for i, c := range knobs {
				names[i] = c.Phrase(runs[i])
			}
			message := "no run has " + model.List(names) + ", in a grid that is otherwise full"
			findings = append(findings, Finding{Code: gapCode, Message: message})
		}
	}
	return findings
}

// gridKnobs keeps one column for each thing that was varied, if the configurations nearly fill their grid.
func gridKnobs(varying []*model.Column, configurations []int32) (knobs []*model.Column) {
	cells := 1
	for _, c := range varying {
		if slices.ContainsFunc(knobs, func(knob *model.Column) bool { return determines(knob, c, configurations) }) {
			continue
		}
		cells *= len(Distinct(c, configurations))
		isUnstated := len(model.Keep(configurations, c.States)) < len(configurations)
		if isUnstated || fullerThan*(cells-len(configurations)) > cells {
			return nil
		}
		knobs = append(knobs, c)
	}
	if cells == len(configurations) {
		return nil
	}
	return knobs
}

// missingCells gives, for each combination of the configurations' values that none of the known runs has,
// a run with each of its values. A known run that lacks a value may have had any.
func missingCells(knobs []*model.Column, configurations, known []int32) (missing [][]int32) {
	values := make([][]int32, len(knobs))
	for i, c := range knobs {
		values[i] = Distinct(c, configurations)
	}
	var search func(chosen, fitting []int32)
	search = func(chosen, fitting []int32) {
		if len(chosen) == len(knobs) {
			if len(fitting) == 0 {
				missing = append(missing, slices.Clone(chosen))
			}
			return
		}
		c := knobs[len(chosen)]
		byLevel, unstated := map[uint32][]int32{}, model.Keep(fitting, func(row int32) bool { return !c.States(row) })
		for _, row := range fitting {
			byLevel[c.Levels().Of(row)] = append(byLevel[c.Levels().Of(row)], row)
		}
		for _, value := range values[len(chosen)] {
			if len(missing) < mostNamedGaps {
				search(append(chosen, value), append(byLevel[c.Levels().Of(value)], unstated...))
			}
		}
	}
	search(nil, known)
	return missing
}
