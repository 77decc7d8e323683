package tabular

import (
	"fmt"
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
}

// Options settle what a file leaves open.
type Options struct {
	// Mappings are tried in order.
	Mappings []Mapping
	// Decimal is "point", "comma", or empty to go by the cells.
	Decimal string
}

// ParseMapping reads COLUMN[:UNIT] as the meaning of a header.
func ParseMapping(source, target string) (Mapping, error) {
	name, symbol, hasUnit := strings.Cut(target, ":")
	m := Mapping{Header: strings.TrimSpace(source), Name: model.Printable(strings.TrimSpace(name))}
	if full, ok := metric.Aliases[m.Name]; ok {
		m.Name = full
	}
	if family, spelling, ok := strings.Cut(m.Name, "."); ok && metric.IsLatency(family) {
		stat, ok := metric.Stat(spelling)
		if !ok {
			return m, fmt.Errorf("%q is no statistic; use mean, min, max, std, or a percentile such as p95", spelling)
		}
		m.Name = family + "." + stat
	}
	if !hasUnit {
		return m, nil
	}
	var ok bool
	if m.Unit, ok = unit.Lookup(symbol); !ok {
		return m, fmt.Errorf("unknown unit %q; use ns, us, ms, s, tok/s, req/s, %%, fraction or tokens", symbol)
	}
	if d, known := metric.Lookup(m.Name); known && !(header{unit: m.Unit}).fits(m.Name) {
		return m, fmt.Errorf("%s cannot be in %s; it is %s", m.Name, symbol, d.Meaning)
	}
	return m, nil
}

// Names reports whether the mapping is about a column with these headers. A column that had no
// header is colN, and also answers to N.
func (m Mapping) Names(headers ...string) bool {
	for _, text := range headers {
		if strings.EqualFold(text, m.Header) || text == "col"+m.Header ||
			model.Fold(text) != "" && (model.Fold(text) == model.Fold(m.Header) || strings.EqualFold(parseHeader(text).own, m.Header)) {
			return true
		}
	}
	return false
}
