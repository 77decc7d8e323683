package assemble

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/infer"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// promptsColumn is the number of requests that a run was asked to send.
const promptsColumn = "num_prompts"

// filler collects the values that names give to the rows whose files state none.
type filler struct {
	*part
	// columns remembers the part's column for each setting.
	columns map[string]*model.Column
	names   []string
	values  map[string][]string
}

func newFiller(p *part) *filler {
	if p.onlyNamesGive == nil {
		p.onlyNamesGive = model.WordSet{}
	}
	return &filler{part: p, columns: map[string]*model.Column{}, values: map[string][]string{}}
}

func (f *filler) stated(name string) *model.Column {
	c, ok := f.columns[name]
	if !ok {
		// What a client says of itself still answers to the name that it was written under.
		if !slices.ContainsFunc(clientFacts, func(fact clientFact) bool { return fact.column == name }) {
			c, _ = f.Find(name)
		}
		if !slices.Contains(f.Columns, c) {
			// A column that only stands in for the name states nothing.
			c = nil
		}
		c = cmp.Or(c, f.Column(name), f.Column(name+"_size"))
		f.columns[name] = c
	}
	return c
}

// give sets a value for some rows. It reports false if they have been given another.
func (f *filler) give(name string, rows piece, value string) bool {
	if c := f.stated(name); c != nil {
		name = c.Name()
	}
	if f.values[name] == nil {
		f.names = append(f.names, name)
		f.values[name] = make([]string, f.Rows)
	}
	values := f.values[name]
	if values[rows.start] != "" {
		return strings.EqualFold(values[rows.start], value)
	}
	for row := rows.start; row < rows.end; row++ {
		values[row] = value
	}
	return true
}

// addColumns puts what was collected into the part.
func (f *filler) addColumns(why func(name string) model.Ground) (decisions []model.Decision) {
	for _, name := range f.names {
		decisions = append(decisions, f.addColumn(name, why(name))...)
	}
	return decisions
}

func (f *filler) addColumn(name string, why model.Ground) []model.Decision {
	info := model.Describe(name, metric.Dimension)
	info.Why.Role = byFormat("a dimension, since a name sets it")
	if name == metric.Repeat || name == promptsColumn {
		info.Role = metric.Provenance
		info.Why.Role = byFormat("provenance, since it only numbers the repeats or the requests")
	}
	if info.Unit != unit.None {
		info.Why.Unit = infer.StandardUnit(info.Unit)
	}
	c, stated := columnOf(info, f.values[name]), f.Column(name)
	if stated != nil {
		c = model.FillGaps(stated, c)
	}
	if !stated.HasAny(f.allRows()) {
		f.onlyNamesGive[name] = true
	} else {
		if f.fillsOnlyFailures(name) {
			f.Put(c)
			return nil
		}
		why.Reason += ", where the file does not state it"
	}
	info = c.Info()
	info.Origin, info.Reason = model.FromPath, why.Reason
	f.Put(c.With(info))
	return []model.Decision{meaningOf(name, why)}
}

// fillsOnlyFailures reports whether every figure's own file states a setting.
func (f *filler) fillsOnlyFailures(name string) bool {
	for row, value := range f.values[name] {
		if value != "" && !f.pieceOf(int32(row)).isResultless() {
			return false
		}
	}
	return true
}
