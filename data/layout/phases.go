package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file reads a speed whose rows say which phase it is of.

var (
	testName = lazy.Compile(`^(?i)(?:ctx_)?(?:pp|tg) ?\d*(?: |$)`)
	// phaseWord matches a label that names a phase and at most its size, unlike "prefill-heavy".
	phaseWord = lazy.Compile(
		`^(?i)(?:prefill|prompt[ _]processing|prompt[ _]eval|decode|(?:token[ _]|text[ _])?generation)(?:$| ?[(@\d])`)
	pipelineLabel = lazy.Compile(`^(?i)pp ?[2-8]\b`)
	phaseDepth    = lazy.Compile(`@ ?d(\d+)`)
	phaseStreams  = lazy.Compile(`\(c(\d+)\)`)
)

// phaseOf gives the speed that a row's label names, or nothing.
func phaseOf(label string) string {
	name := cmp.Or(testName.FindString(label), phaseWord.FindString(label))
	switch {
	case name == "":
		return ""
	case strings.HasPrefix(strings.TrimPrefix(strings.ToLower(name), "ctx_"), "p"):
		return metric.PrefillTPS
	}
	return metric.DecodeTPS
}

// namesAnySpeed reports whether a header gives tokens a second, and does not say which.
func namesAnySpeed(text string) bool { return isTokenRate(text) && header.MeaningOf(text).Vague }

func isTokenRate(text string) bool { return header.Parse(text).Unit == unit.TokensPerS }

// hasPhases reports whether a table has such a speed, and a field that may say of which phase it is.
func hasPhases(t *table.Table) bool {
	isPhase := func(label string) bool { return phaseOf(label) != "" }
	saysPhase := func(f *table.Field) bool {
		text, number := f.Cell(0)
		isNoLength := (text == "0" || number == 0) && isLength(f.Header)
		return isNoLength || slices.ContainsFunc(f.Texts(), isPhase)
	}
	return slices.ContainsFunc(t.Fields, func(f *table.Field) bool { return namesAnySpeed(f.Header) }) &&
		slices.ContainsFunc(t.Fields, saysPhase)
}

func isLength(text string) bool {
	return header.Column(text) == metric.Context || header.Column(text) == metric.OutputLen
}

// phasesByLength gives each row's phase, where every row has a speed, and no output or no prompt.
func (b *block) phasesByLength(speed int) (phases []string) {
	for _, row := range b.rows {
		isZero := map[string]bool{}
		for i, name := range b.header {
			if row.Cells[i] == "0" {
				isZero[header.Column(name)] = true
			}
		}
		switch {
		case !(cell.Read(row.Cells[speed], false).Value > 0):
			return nil
		case isZero[metric.OutputLen] && !isZero[metric.Context]:
			phases = append(phases, metric.PrefillTPS)
		case isZero[metric.Context] && !isZero[metric.OutputLen]:
			phases = append(phases, metric.DecodeTPS)
		default:
			return nil
		}
	}
	return phases
}

// splitPhases parts a speed that is prefill on rows labelled pp512 and decode on rows labelled tg128.
// Among rows with other labels only a prefill speed is taken out, since it is of another order.
func (b *block) splitPhases() {
	speed := slices.IndexFunc(b.header, namesAnySpeed)
	if speed < 0 {
		return
	}
	hasOtherSpeeds := len(model.Keep(b.header, isTokenRate)) > 1
	for i, name := range b.header {
		labels, phases := b.column(i), make([]string, len(b.rows))
		for row, label := range labels {
			phases[row] = phaseOf(label)
		}
		// Beside other speeds, or with no prefill among them, words such as generation only name a workload.
		mayBeWorkload := hasOtherSpeeds || !slices.Contains(phases, metric.PrefillTPS)
		switch {
		case namesParallelism(labels) || mayBeWorkload && !testName.MatchString(labels[0]):
		case !slices.Contains(phases, ""):
			b.markSetting(name)
			b.partSpeed(speed, phases)
			b.partStreamSpeed(phases)
			b.partTests(name, labels)
			return
		case i < speed && slices.Contains(phases, metric.PrefillTPS):
			b.moveOut(speed, metric.PrefillTPS, phases)
			return
		}
	}
	if phases := b.phasesByLength(speed); slices.Contains(phases, metric.PrefillTPS) && !hasOtherSpeeds {
		b.partSpeed(speed, phases)
	}
}

// partSpeed makes a column for each phase of a speed, of which every row has one.
func (b *block) partSpeed(speed int, phases []string) {
	b.moveOut(speed, metric.DecodeTPS, phases)
	b.header[speed+1] = metric.PrefillTPS
}

// partStreamSpeed takes the prefill rows out of a speed for each request, which is a stream's only as it decodes.
func (b *block) partStreamSpeed(phases []string) {
	at := slices.IndexFunc(b.header, func(text string) bool { return header.Column(text) == metric.UserTPS })
	if at < 0 {
		return
	}
	for row, phase := range phases {
		if phase == metric.PrefillTPS && b.rows[row].Cells[at] != "" {
			b.moveOut(at, metric.PrefillTPS, phases)
			b.header[at] = "prefill " + b.header[at+1]
			return
		}
	}
}

// namesParallelism reports whether some labels have pp with a number too small for a prompt.
func namesParallelism(labels []string) bool {
	isDecode := func(label string) bool { return phaseOf(label) == metric.DecodeTPS }
	return slices.ContainsFunc(labels, pipelineLabel.MatchString) && !slices.ContainsFunc(labels, isDecode)
}

// moveOut puts the figures of one phase in a new column, before the one that they are taken from.
func (b *block) moveOut(from int, phase string, phases []string) {
	cells := make([]string, len(b.rows))
	for row := range b.rows {
		if phases[row] == phase {
			cells[row], b.rows[row].Cells[from] = b.rows[row].Cells[from], ""
		}
	}
	b.insert(from, phase, cells)
	b.reshaped = true
}

// partTests makes settings of labels such as "tg128 @ d4096 (c2)".
func (b *block) partTests(name string, labels []string) {
	if !slices.ContainsFunc(labels, phaseDepth.MatchString) && !slices.ContainsFunc(labels, phaseStreams.MatchString) {
		return
	}
	b.addFromLabels("n_depth", phaseDepth, labels, "0")
	b.addFromLabels(metric.Concurrency, phaseStreams, labels, "1")
	kinds := make([]string, len(labels))
	for row, label := range labels {
		kinds[row] = strings.TrimSpace(phaseStreams.ReplaceAllString(phaseDepth.ReplaceAllString(label, ""), ""))
	}
	b.markSetting(name + model.KindSuffix)
	b.insert(len(b.header), name+model.KindSuffix, kinds)
	b.parted = append(b.parted, name)
}

// addFromLabels adds a setting that some labels state. The others have its usual value.
func (b *block) addFromLabels(name string, pattern *lazy.Regexp, labels []string, usual string) {
	isStated := func(text string) bool { return text == name || header.Column(text) == name }
	if !slices.ContainsFunc(labels, pattern.MatchString) || slices.ContainsFunc(b.header, isStated) {
		return
	}
	values := slices.Repeat([]string{usual}, len(labels))
	for row, label := range labels {
		if match := pattern.FindStringSubmatch(label); match != nil {
			values[row] = match[1]
		}
	}
	b.markSetting(name)
	b.insert(len(b.header), name, values)
}
