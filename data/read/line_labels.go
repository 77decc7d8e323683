package read

import (
	"bytes"
	"cmp"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// This file reads the logs in which something else wrote at the start of every line.

// lineLabel matches what ts, kubectl, Docker, Slurm, Ray, a CI service or a logger puts there.
var lineLabel = lazy.Compile(`^(?:(?:` +
	`\[?(?:\d{4}-\d\d-\d\d[T ]|[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?` +
	`(?:(?: - [\w.]+)?[ |-]+\[?(?:INFO|DEBUG|WARNING|ERROR)\]?(?: +[|-]|:| +[a-z_.]+:)?)?` +
	`|[\w.]+[\w.-]*[-_]\d+ +\||\([^()]*pid=\d+[^()]*\)|\[pod/[^\]]+\]| *\d{1,3}:` +
	`)(?: |$))+`)

// withoutLineLabels gives nil unless every line has a label, but for blank ones and nohup's.
// It reports whether they differ.
func withoutLineLabels(job *input.Job, text []byte) (bare []byte, differ bool) {
	const longestLabel = 200
	first := ""
	for line := range bytes.Lines(text) {
		job.Check()
		line = bytes.TrimRight(line, "\r\n")
		if bytes.IndexByte(line, ansi.ESC) >= 0 {
			line = []byte(ansi.Strip(string(line)))
		}
		label := lineLabel.FindString(string(line[:min(len(line), longestLabel)]))
		if label == "" && len(bytes.TrimSpace(line)) > 0 && !bytes.HasPrefix(line, []byte("nohup: ")) {
			return nil, false
		}
		first = cmp.Or(first, label)
		differ = differ || len(line) > len(label) && label != "" && label != first
		bare = append(append(bare, line[len(label):]...), '\n')
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		// The last line may have been cut off.
		bare = bytes.TrimSuffix(bare, []byte("\n"))
	}
	return bare, differ
}

// readText reads any content that is not binary. It reads a log without the labels of its lines, unless that gives
// no more runs and the labels differ: a script's own lines may have their times for a column.
func (r *reader) readText(text []byte) error {
	text = input.WithLineFeeds(text)
	again := *r
	err := r.readAsWritten(text)
	if len(text) >= largestPlainText || r.isNamedCSV() || r.isNamedJSON() || isNamedYAML(r.path) {
		return err
	}
	bare, differ := withoutLineLabels(r.job, text)
	if bare == nil {
		return err
	}
	first := *r
	*r = again
	isRead := r.readAsWritten(bare) == nil && r.foundResults()
	gained := len(r.tools.Runs) - len(first.tools.Runs)
	if isRead && (gained > 0 || gained == 0 && (!differ || len(first.tables) == 0)) {
		return nil
	}
	*r = first
	return err
}
