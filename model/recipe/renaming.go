package recipe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Renaming gives the mappings that give a column a name, a unit, or both. What is left empty stays
// as the user said it before. There is one for each header that the column has.
func Renaming(d *model.Dataset, c *model.Column, name string, u unit.Unit) (corrections []model.Correction) {
	mappings := MappingsOf(d, c)
	if mappings == nil {
		mappings = []Mapping{{Header: c.Header()}}
		for _, header := range c.Sources()[min(1, len(c.Sources())):] {
			mappings = append(mappings, Mapping{Header: header})
		}
		// Such a header would also name the column that has it for its name, or for its own header.
		namesAnother := func(m Mapping) bool {
			hasIt := func(other *model.Column) bool {
				return other != c && (other.Name() == m.Header || other.Header() == m.Header && other.Overlaps(c))
			}
			return m.Header != c.Name() && slices.ContainsFunc(d.Columns(), hasIt)
		}
		if slices.ContainsFunc(mappings, namesAnother) {
			mappings = []Mapping{{Header: c.Name()}}
		}
	} else {
		for _, header := range OpenHeaders(d, c) {
			mappings = append(mappings, Mapping{Header: header})
		}
	}
	for _, m := range mappings {
		if name != "" {
			m.Name = name
		}
		definition, known := metric.Lookup(m.Name)
		if u != unit.None || known && !definition.Takes(m.Unit) {
			m.Unit = u
		}
		corrections = append(corrections, m.Correction())
	}
	return corrections
}

// OpenHeaders lists those of a column's headers that the user has not named. It has such beside the
// named ones once it is joined to another column. The names of other columns are left out.
func OpenHeaders(d *model.Dataset, c *model.Column) []string {
	mappings := MappingsOf(d, c)
	wasMoved := c.Why().Meaning.By == model.ByUser || len(c.Sources()) > 1
	return model.Keep(c.Sources(), func(header string) bool {
		_, isStandard := metric.Lookup(header)
		return (header == c.Name() || !isStandard && d.Column(header) == nil) &&
			!slices.ContainsFunc(mappings, func(m Mapping) bool {
				return m.Names(header) && (m.Where == "" || m.Name != "" && wasMoved)
			})
	})
}

// MappingsOf lists the mappings in force that are about a column.
func MappingsOf(d *model.Dataset, c *model.Column) (mappings []Mapping) {
	for _, effect := range d.Effects() {
		if effect.Flag != As || !slices.Contains(d.Homes(), effect.Home) {
			continue
		}
		m := MappingOf(effect.Correction)
		isKnown := slices.ContainsFunc(mappings, func(other Mapping) bool {
			return other.Header == m.Header && other.Where == m.Where
		})
		isOfAnother := m.Name != "" && m.Name != c.Name()
		if !isKnown && !isOfAnother && (m.Names(c.Header()) || m.Names(c.Sources()...)) {
			mappings = append(mappings, m)
		}
	}
	return mappings
}

// Confirming gives the corrections that make the user's word of whatever is a guess about a column.
func Confirming(d *model.Dataset, c *model.Column) (corrections []model.Correction) {
	why := c.Why()
	if why.Meaning.By == model.ByGuess || why.Unit.By == model.ByGuess {
		written := unit.None
		if why.Unit.By == model.ByGuess {
			written = c.Info().Written
		}
		corrections = Renaming(d, c, c.Name(), written)
	}
	if why.Role.By == model.ByGuess {
		corrections = append(corrections, About(Role, c, string(c.Role())))
	}
	return corrections
}

// About makes a correction of which a column is the subject.
func About(flag string, c *model.Column, choice string) model.Correction {
	return model.Correction{Flag: flag, Subject: c.Name(), Choice: choice}
}

// Joining gives the correction that makes one spelling of the values that some rows have.
func Joining(c *model.Column, rows []int32, spelling string) model.Correction {
	name := c.Name()
	if strings.Contains(name, ":") {
		// A name still resolves by its letters and digits.
		name = model.Fold(name)
	}
	return model.Correction{Flag: Same, Subject: name + ":" + filter.Values(c, rows...), Choice: spelling}
}

// WithoutInput takes the terms about the column input out of a correction's filter. Stored in one
// input's folder it needs none, and then outlasts that folder's name.
func WithoutInput(c model.Correction) model.Correction {
	input := model.NewConstant(model.Info{Name: metric.Input}, "", 0)
	d := (&model.Draft{Columns: []*model.Column{input}}).Freeze()
	without := func(where string) string { return cmp.Or(filter.Drop(d, where, input), where) }
	switch c.Flag {
	case As:
		if m := MappingOf(c); m.Where != "" {
			m.Where = without(m.Where)
			c.Choice = m.Correction().Choice
		}
	case Exclude:
		c.Subject = without(c.Subject)
	case Set:
		value, where := ValueAndFilter(c)
		c.Choice = value + Where + without(where)
	}
	return c
}

// Summing gives the correction that makes a run of each file's requests which share some columns.
func Summing(by []*model.Column) model.Correction {
	return model.Correction{Flag: SumBy, Subject: cmp.Or(strings.Join(model.Names(by), ","), metric.Source)}
}

// Using gives the correction that says what some files, or their tables, are.
func Using(subject string, use model.Use) model.Correction {
	return model.Correction{Flag: Use, Subject: subject, Choice: string(use)}
}
