package assemble

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// joinSynonyms makes one column of each setting that the files have under several names.
func joinSynonyms(p *part) []model.Decision {
	p.joinDisplacedSettings()
	decisions := p.joinProvenLoad()
	return append(decisions, p.joinParallelism()...)
}

// joinParallelism makes one column of those that name one kind of parallelism, such as tp and tp_size.
// The first keeps its name, and answers to the others'.
func (p *part) joinParallelism() (decisions []model.Decision) {
	first := map[string]string{}
	for _, c := range slices.Clone(p.Columns) {
		kind := metric.Parallelism(c.Name())
		if kind == "" || c.IsText() || c.Why().By() == model.ByUser {
			continue
		}
		kept := p.Column(first[kind])
		if kept == nil {
			first[kind] = c.Name()
			continue
		}
		disagrees := func(row int32) bool { return c.Has(row) && kept.Has(row) && c.Number(row) != kept.Number(row) }
		if slices.ContainsFunc(p.allRows(), disagrees) {
			continue
		}
		info := kept.Info()
		info.Sources = slices.Concat([]string{kept.Header()}, c.Sources())
		p.Replace(kept, model.FillGaps(kept.With(info), c))
		p.Columns = model.Without(p.Columns, c)
		decisions = append(decisions, meaningOf(kept.Name(), byEvidence("other files call it "+c.Name())))
	}
	return decisions
}

// joinDisplacedSettings gives a setting's name back to the files that the user's column for it is not in.
func (p *part) joinDisplacedSettings() {
	for _, c := range slices.Clone(p.Columns) {
		owner := p.Column(c.Info().Yielded)
		isUsers := owner != nil && owner.Role() == metric.Dimension && owner.Why().Meaning.By == model.ByUser
		if isUsers && owner.IsText() == c.IsText() && c.Why().By() != model.ByUser && !c.Overlaps(owner) {
			p.Replace(owner, model.FillGaps(owner, c))
			p.Columns = model.Without(p.Columns, c)
		}
	}
}

// joinProvenLoad takes a header for the concurrency in every file, once the figures of some have shown it to be that.
func (p *part) joinProvenLoad() (decisions []model.Decision) {
	load := p.Column(metric.Concurrency)
	if load == nil || load.Origin() != model.Inferred {
		return nil
	}
	for _, c := range slices.Clone(p.Columns) {
		isOpen := !c.IsText() && c.Meaning() == "" && c.Why().By() != model.ByUser
		if isOpen && slices.Contains(load.Sources(), c.Header()) && !c.Overlaps(load) {
			joined := model.FillGaps(load, c)
			p.Replace(load, joined)
			p.Columns, load = model.Without(p.Columns, c), joined
			why := byEvidence(load.Reason() + ", in some files and so in all")
			decisions = append(decisions, meaningOf(load.Name(), why))
		}
	}
	return decisions
}

// unifySpellings gives one spelling to the values that differ only in case or punctuation. A GPU
// from a name takes the full name that other files state for it.
func unifySpellings(p *part) (decisions []model.Decision) {
	for _, name := range []string{metric.Model, metric.Host, metric.System, metric.Quant} {
		c := p.Column(name)
		if c == nil || c.WordCount() < 2 || c.WordCount() > mostKnownModels {
			continue
		}
		spellings := commonSpellings(c)
		if len(spellings) == 0 {
			continue
		}
		values := textsOf(c)
		for row, value := range values {
			values[row] = cmp.Or(spellings[value], value)
		}
		p.Replace(c, model.NewText(c.Info(), values))
		why := c.Why().Meaning
		why.Reason += "; values that are one name in two spellings are made one"
		decisions = append(decisions, meaningOf(name, why))
	}
	return decisions
}

// commonSpellings gives the spelling for each value that is to change. One with capitals wins.
func commonSpellings(c *model.Column) map[string]string {
	var values []string
	for _, word := range c.Words {
		values = append(values, word)
	}
	slices.Sort(values)
	key := strings.ToLower
	if c.Name() != metric.Model {
		// A point or a sign may be all that tells two versions apart.
		key = func(value string) string { return fillers.Replace(strings.ToLower(value)) }
	}
	spellings, first := map[string]string{}, map[string]string{}
	for _, value := range values {
		if known, seen := first[key(value)]; seen && known != value {
			spellings[value] = known
		} else {
			first[key(value)] = value
		}
	}
	if c.Name() != metric.Host || c.Origin() != model.FromPath {
		return spellings
	}
	for _, value := range values {
		fuller := model.Keep(values, func(other string) bool { return isFullName(other, value) })
		if len(fuller) == 1 {
			spellings[value] = cmp.Or(spellings[fuller[0]], fuller[0])
		}
	}
	return spellings
}

// fillers are the separators, and the makers that only some drivers put before a GPU.
var fillers = strings.NewReplacer(" ", "", "-", "", "_", "", "nvidia", "", "amd", "")

// isFullName reports whether a maker's name for a GPU, which has spaces, is that of a short name.
func isFullName(full, short string) bool {
	return strings.Contains(full, " ") && !strings.Contains(short, " ") && pathname.GPUIn(full) == short
}
