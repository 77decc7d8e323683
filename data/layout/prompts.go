package layout

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// halfOfTest matches "pp2048 @ d4096 (c2)" and "tg32 @ d4096 (c2)".
var halfOfTest = lazy.Compile(`^(pp|tg)(\d+)( .*)?$`)

// carryPrompts gives the rows of llama-benchy's table their prompt's length, where there are several.
// A tg row there is the rest of the request in the pp row above it, and does not say so.
func carryPrompts(t *table.Table) {
	withHeader := func(start string) int {
		return slices.IndexFunc(t.Fields, func(f *table.Field) bool { return strings.HasPrefix(f.Header, start) })
	}
	at := withHeader("test")
	if at < 0 || withHeader("est_ppt") < 0 || withHeader(metric.Context) >= 0 {
		return
	}
	prompts, lengths := make([]string, t.Rows), model.WordSet{}
	var above []string
	for row := range t.Rows {
		label, _ := t.Fields[at].Cell(row)
		test := halfOfTest.FindStringSubmatch(label)
		switch {
		case test == nil:
		case test[1] == "pp":
			prompts[row], lengths[test[2]] = test[2], true
		case above != nil && above[1] == "pp" && above[3] == test[3]:
			prompts[row] = above[2]
		}
		above = test
	}
	for row, prompt := range prompts {
		if prompt != "" && len(lengths) > 1 {
			settingField(t, metric.Context).SetText(row, prompt)
		}
	}
}
