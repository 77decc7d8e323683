package assemble

import (
	"cmp"
	"slices"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/infer"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// sideSetting is one key of the side files, with each naming's value.
type sideSetting struct {
	key, source string
	values      map[*naming]string
	// kinds are those of the side files that have the key. For a run with none of them, it is unknown.
	kinds model.WordSet
}

// gatherSideSettings finds what the logs and configs beside the runs state, in the order of their keys.
func (p *part) gatherSideSettings() {
	indexes, byKey := map[*Input]sideIndex{}, map[string]*sideSetting{}
	for _, n := range p.namings {
		in := n.file.input
		if indexes[in] == nil {
			indexes[in] = newSideIndex(in)
		}
		if len(indexes[in]) == 0 {
			continue
		}
		for _, side := range indexes[in].of(n.file.Path) {
			n.sideKinds = append(n.sideKinds, side.kind)
			for _, fact := range side.settings {
				s := byKey[fact.Name]
				if s == nil {
					s = &sideSetting{key: fact.Name, source: side.path}
					s.values, s.kinds = map[*naming]string{}, model.WordSet{}
					byKey[fact.Name], p.sideSettings = s, append(p.sideSettings, s)
				}
				s.values[n], s.kinds[side.kind] = cmp.Or(s.values[n], fact.Value), true
			}
		}
	}
}

// knownRows lists the sound runs whose side files state a setting, or leave it at its default.
func (p *part) knownRows(s *sideSetting) (rows []int32) {
	failure := p.Column(metric.Failure)
	for _, n := range p.namings {
		for row := n.start; row < n.end && s.kinds.HasAny(n.sideKinds); row++ {
			if !failure.Has(row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (s *sideSetting) ground() model.Ground {
	return byEvidence("taken from the log or config that is named like each run, such as " + s.source)
}

// takeSideLoads gives the runs the load that only their configs state, if they all have one and
// none measured more.
func takeSideLoads(p *part) (decisions []model.Decision) {
	p.gatherSideSettings()
	for _, s := range p.sideSettings {
		name := setting.ColumnOf(model.OwnKey(s.key))
		isOpen := (name == metric.Concurrency || name == metric.Rate) && !p.Column(name).HasAny(p.allRows())
		if !isOpen {
			continue
		}
		f, isSound := newFiller(p), true
		for _, n := range p.namings {
			if n.isResultless() && s.values[n] == "" {
				continue
			}
			value, _, isNumber := setting.Setting{Value: s.values[n]}.Number()
			isSound = isSound && isNumber && n.end == n.start+1 && !contradicts(name, value, p.streams(n.start))
			f.give(name, n.piece, s.values[n])
		}
		if isSound {
			decisions = append(decisions, f.addColumn(name, s.ground())...)
		}
	}
	return decisions
}

// addSideSettings makes a dimension of each setting in the side files that parts runs which neither
// their own files nor their names do. A few others that vary can be asked for by name.
func addSideSettings(p *part) (decisions []model.Decision) {
	candidates := p.sideColumns()
	if len(candidates) == 0 {
		return nil
	}
	settings, loads, idle := append(p.settings(), p.wordings()...), p.loads(), 0
	for _, c := range candidates {
		switch {
		case !p.isFreeName(c.Name()) && !p.lacksStandard(c.Column):
		case !c.isPhrase && c.partsRuns(settings, loads):
			settings, p.sideDimensions = append(settings, c.Column), append(p.sideDimensions, c.Name())
			decisions = append(decisions, p.addDimension(c.Column)...)
		case idle < mostIdleSettings && c.Meaning() == "" || metric.Parallelism(c.Name()) != "":
			idle++
			decisions = append(decisions, p.addProvenance(c.Column, idleReason)...)
		}
	}
	return decisions
}

// sideColumn is a setting from the side files, with the rows for which it is known.
type sideColumn struct {
	*model.Column
	rows []int32
	// isPhrase is set where its values are several words, which only the user makes a setting.
	isPhrase bool
}

// lacksStandard reports whether a column is the model or its quantisation, which no run states.
func (p *part) lacksStandard(c *model.Column) bool {
	return (c.Name() == metric.Model || c.Name() == metric.Quant) && p.Column(c.Name()) == nil
}

// partsRuns reports whether the column tells apart runs at one load, or whole sweeps. A limit that
// was raised for a sweep's last step goes with the load.
func (c sideColumn) partsRuns(settings, loads []*model.Column) bool {
	if splits(c.Column, c.rows, slices.Concat(settings, loads)) {
		return true
	}
	for series := range model.Group(c.rows, settings...).All {
		sweeps := 0
		for rows := range model.Group(series, c.Column).All {
			if model.Group(rows, loads...).Len() > 1 {
				sweeps++
			}
		}
		if sweeps > 1 {
			return true
		}
	}
	return false
}

// sideColumns makes a column of each key that varies as a setting would, the simplest first. A kind
// of parallelism counts towards the GPUs, and so gets one even if it is constant.
func (p *part) sideColumns() (columns []sideColumn) {
	uses := map[string]int{}
	for _, s := range p.sideSettings {
		uses[model.OwnKey(s.key)]++
	}
	for _, s := range p.sideSettings {
		name := s.columnName(uses[model.OwnKey(s.key)] == 1)
		words, rows := p.byNaming(name, func(n *naming) string { return s.values[n] }), p.knownRows(s)
		// A switch that is off says the same as one that a build does not have.
		isOn := func(row int32) bool { return !cell.IsNothing(words.Text(row)) }
		isParallel := func(row int32) bool { return isOn(row) && words.Text(row) != "1" }
		matters := words.Varies(rows) && slices.ContainsFunc(rows, isOn) ||
			metric.Parallelism(name) != "" && slices.ContainsFunc(rows, isParallel)
		if !matters || words.WordCount() > mostLevels {
			continue
		}
		info := model.Info{Name: name, Sources: []string{s.key}, Origin: model.Inferred, Reason: s.ground().Reason}
		switch c := columnOf(info, textsOf(words)); {
		case looksLikeSetting(c, plainWord):
			columns = append(columns, sideColumn{Column: c, rows: rows})
		case looksLikeSetting(c, plainPhrase):
			columns = append(columns, sideColumn{Column: c, rows: rows, isPhrase: true})
		}
	}
	slices.SortStableFunc(columns, func(a, b sideColumn) int { return a.Levels().Len() - b.Levels().Len() })
	return columns
}

// columnName keeps the keys of the objects around a key only where that is needed to tell it from another.
func (s *sideSetting) columnName(isUnique bool) string {
	standard := setting.ColumnOf(model.OwnKey(s.key))
	switch {
	case standard == metric.Model || standard == metric.Quant:
		return standard
	case isUnique:
		return cmp.Or(metric.Parallelism(model.OwnKey(s.key)), model.Printable(model.OwnKey(s.key)))
	}
	return model.Printable(s.key)
}

// looksLikeSetting leaves out times, ids, paths and what was measured.
func looksLikeSetting(c *model.Column, form *lazy.Regexp) bool {
	switch {
	case c.Name() == metric.Model:
		return true
	case infer.OnlyIdentifies(c) || cell.NamesOutcome(c.Name()):
		return false
	case !c.IsText():
		return infer.LooksTyped(c) && infer.LooksRound(c) && !infer.IsNamedAsMeasurement(c)
	}
	for _, word := range c.Words {
		if _, isTime := unit.ParseMoment(word); isTime || !form.MatchString(word) {
			return false
		}
	}
	return true
}

const plainForm = `[a-zA-Z]?[a-zA-Z_.+-]*(?:\d{1,4}[a-zA-Z_.+-]+){0,3}\d{0,4}`

var (
	// plainWord matches a value that someone chose from a few: no path, sentence or long number.
	plainWord = lazy.Compile(`^` + plainForm + `$`)
	// plainPhrase matches a few such words, as a device's name or a command's answer has.
	plainPhrase = lazy.Compile(`^` + plainForm + `(?:[:,]? ` + plainForm + `){0,7}$`)
)
