package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/crash"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
)

// This file finds the runs of a long log that were announced as the others were, and crashed.

// passage is the lines from a heading on.
type passage struct {
	start              int
	style, text, label string
}

func passagesOf(f *File, lines []string) (passages []passage) {
	var announced headings
	for i, line := range lines {
		f.Job.Check()
		before := announced.entered
		if announced.notice(line); announced.entered == before {
			continue
		}
		last := len(announced.styles) - 1
		passages = append(passages, passage{i, announced.styles[last], announced.texts[last], announced.label()})
	}
	return passages
}

// addLostRuns adds a failed run for each such heading, among the runs from some index on.
func (f *File) addLostRuns(first int, lines []string) {
	runs := slices.Clone(f.Runs[first:])
	if len(runs) < 2 || runs[0].Label == runs[len(runs)-1].Label {
		return
	}
	labels := model.WordSet{}
	for _, r := range runs {
		labels[r.Label] = true
	}
	passages := passagesOf(f, lines)
	sound := model.Keep(passages, func(p passage) bool { return labels[p.label] })
	if len(sound) < 2 {
		return
	}
	// A tool's own banners part a run's lines too.
	passages = model.Keep(passages, func(p passage) bool { return p.style == sound[0].style })
	for i, p := range passages {
		end := len(lines)
		if i+1 < len(passages) {
			end = passages[i+1].start
		}
		at, _ := slices.BinarySearchFunc(runs, p.start+1, func(r *Run, line int) int { return r.Line - line })
		hasRun := at < len(runs) && runs[at].Line <= end
		if hasRun || !p.isNamedLike(sound[0], sound[len(sound)-1]) {
			continue
		}
		if reason := crash.In([]byte(strings.Join(lines[p.start+1:end], "\n"))); reason != "" {
			f.line = p.start + 1
			r := f.newRun()
			r.Format, r.Tool, r.Label, r.Resultless = runs[0].Format, runs[0].Tool, p.label, true
			r.failure(reason)
		}
	}
	slices.SortStableFunc(f.Runs[first:], func(a, b *Run) int { return cmp.Compare(a.Line, b.Line) })
}

// isNamedLike reports whether a heading has the settings that two others have or, if they have none, starts as both do.
func (p passage) isNamedLike(a, b passage) bool {
	const shortestStart = 6
	names := func(p passage) (names []string) {
		found, _ := setting.Find(p.text)
		for _, s := range found {
			names = append(names, s.Name)
		}
		return names
	}
	if len(names(a)) > 0 {
		return slices.Equal(names(p), names(a))
	}
	start := a.text[:min(len(a.text), shortestStart)]
	return strings.HasPrefix(b.text, start) && strings.HasPrefix(p.text, start)
}
