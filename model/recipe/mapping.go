package recipe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Mapping is a user's word on what one header means. Empty fields leave the usual rules in force.
type Mapping struct {
	Header string
	Name   string
	Unit   unit.Unit
	Role   metric.Role
	Better metric.Direction
	// Inferred gives the reason, if the mapping is itself a guess.
	Inferred string
	// BlankIsUnknown keeps a blank load from being read as uncapped.
	BlankIsUnknown bool
	// Place is where the user said it: a flag, or the name of a description.
	Place string
	// Said is the correction that the mapping was made of.
	Said model.Correction
}

// ParseMapping reads COLUMN[:UNIT] as the meaning of a header.
func ParseMapping(header, target string) (Mapping, error) {
	name, symbol, hasUnit := strings.Cut(target, ":")
	m := Mapping{Header: strings.TrimSpace(header), Name: metric.Expand(model.Printable(strings.TrimSpace(name)))}
	family, spelling, hasStat := strings.Cut(m.Name, ".")
	if hasStat && metric.IsLatency(family) {
		stat, ok := metric.Stat(spelling)
		if !ok {
			return m, fmt.Errorf("%q is no statistic; use mean, min, max, std, or a percentile such as p95", spelling)
		}
		m.Name = family + "." + stat
	}
	if !hasUnit {
		return m, nil
	}
	u, ok := unit.Lookup(symbol)
	if !ok {
		return m, fmt.Errorf("unknown unit %q; use ns, us, ms, s, tok/s, req/s, %%, fraction or tokens", symbol)
	}
	m.Unit = u
	if d, known := metric.Lookup(m.Name); known && !d.Takes(u) {
		return m, fmt.Errorf("%s cannot be in %s; it is %s", m.Name, symbol, d.Meaning)
	}
	return m, nil
}

// Names reports whether the mapping is about a column with one of these headers. A header also
// answers without its unit in brackets. A column that had no header is colN, and answers to N.
func (m Mapping) Names(headers ...string) bool {
	return slices.ContainsFunc(headers, func(header string) bool {
		if strings.EqualFold(header, m.Header) || header == "col"+m.Header {
			return true
		}
		folded := model.Fold(header)
		bare, _ := unit.CutBracketed(header)
		return folded != "" && (folded == model.Fold(m.Header) || strings.EqualFold(bare, m.Header))
	})
}

// Check gives an error if the mapping names none of the headers, with the nearest that there is.
func (m Mapping) Check(headers []string) error {
	if m.Names(headers...) {
		return nil
	}
	headers = slices.Compact(slices.Sorted(slices.Values(headers)))
	hint := "the columns are " + model.List(headers)
	if nearest := model.Nearest(m.Header, headers); nearest != "" {
		hint = "did you mean " + nearest + "?"
	}
	return &model.UnknownColumnError{Name: m.Header, Hint: hint}
}

// Target writes the name and the unit as ParseMapping reads them.
func (m Mapping) Target() string {
	if m.Unit == unit.None {
		return m.Name
	}
	return m.Name + ":" + m.Unit.Symbol
}
