package assemble

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/format"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file finds the names that runs have of their own, within their files.

// namedPieces gives the rows that share a name: those of a file, unless its runs have their own.
func (p *part) namedPieces(areTagged bool) (pieces []piece) {
	if areTagged {
		return p.pieces
	}
	return p.joined(func(a, b piece) bool {
		// A file can hold both a tool's runs and a table.
		return a.file == b.file && (a.run == nil || b.run == nil || a.run.Label == b.run.Label)
	})
}

// labelledFiles has the files for which hasLabels holds.
func (p *part) labelledFiles() map[*file]bool {
	labelled := map[*file]bool{}
	for _, one := range p.files() {
		labelled[one.file] = one.file.hasLabels()
	}
	return labelled
}

// hasLabels reports whether a log announced its runs in different words.
func (f *file) hasLabels() bool {
	differs := func(r *format.Run) bool { return r.Label != f.Runs[0].Label }
	return len(f.Tables) == 0 && slices.ContainsFunc(f.Runs, differs)
}

var idKey = lazy.Compile(`(?i)\b(?:tag|name|label|id|run)=`)

// withoutIDKeys leaves the value of tag=a-r1 to be read as the rest of a name is.
func withoutIDKeys(label string) string { return idKey.ReplaceAllString(label, " ") }

// runTag finds a column in which the author gave each run a name, which is read as the file's is.
func (p *part) runTag() *model.Column {
	const longestTag = 80
	for _, c := range p.WithRole(metric.Provenance) {
		if c.Meaning() != "" || c.Why().Role.By != model.ByEvidence || len(p.pieces) < p.Rows {
			continue
		}
		if !p.differsByRun(c) && !p.namesRuns(c) {
			continue
		}
		if text := c.Text(0); len(text) <= longestTag && !strings.ContainsAny(text, "/ :") {
			return c
		}
	}
	return nil
}
