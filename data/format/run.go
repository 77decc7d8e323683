package format

import (
	"math"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Run is one run as a tool reported it.
type Run struct {
	Format, Tool string
	// Form is how it was saved: json, yaml, csv or text.
	Form     string
	Line     int
	Requests *model.Draft
	// Pooled is set on a summary of several stages, which is no stage of its own.
	Pooled bool
	// Resultless is set on a run that a log announced, and that crashed before it printed anything else.
	Resultless bool
	// Label is what the log printed to announce the run, which says what a file's name would.
	Label  string
	path   string
	habits *habits
	cells  []cell
}

// cell is one value of a run. With no role it is a field that the user added, to be mapped by the
// rules for home-made tables.
type cell struct {
	name, source string
	role         metric.Role
	// written is the unit that the tool has the number in.
	written unit.Unit
	text    string
	number  float64
	sense   model.Sense
	origin  model.Origin
	better  metric.Direction
}

// unit is the one that the number is kept in.
func (c *cell) unit() unit.Unit {
	if d, ok := metric.Lookup(c.name); ok {
		return d.Unit
	}
	return c.written
}

// put adds a cell. A later value replaces an earlier one, unless it is missing.
func (r *Run) put(c cell) *cell {
	old := r.find(c.name)
	if old == nil {
		r.cells = append(r.cells, c)
		return &r.cells[len(r.cells)-1]
	}
	if c.text != "" || !math.IsNaN(c.number) {
		*old = c
	}
	return old
}

// get gives a number that was set, or NaN.
func (r *Run) get(name string) float64 {
	c := r.find(name)
	if c == nil {
		return math.NaN()
	}
	return c.number
}

func (r *Run) find(name string) *cell {
	for i := range r.cells {
		if r.cells[i].name == name {
			return &r.cells[i]
		}
	}
	return nil
}

// hasRead reports whether a key has been read already, or its name is in use.
func (r *Run) hasRead(key string) bool {
	for i := range r.cells {
		if r.cells[i].source == key || r.cells[i].name == key {
			return true
		}
	}
	return false
}

// value sets a number that is written in the unit given. A name outside the vocabulary is a metric.
func (r *Run) value(name, source string, number float64, u unit.Unit) *cell {
	c := cell{name: name, source: source, role: metric.Measure, written: u, number: number}
	if d, ok := metric.Lookup(name); ok {
		c.role = d.Role
		c.better = d.Better
		c.number = unit.Convert(number, u, d.Unit)
	} else if u.Kind == unit.TokenRate || u.Kind == unit.RequestRate {
		c.better = metric.Higher
	}
	return r.put(c)
}

// derived sets a number that the file does not state. The formula is shown to the reader.
func (r *Run) derived(name, formula string, number float64, u unit.Unit) {
	r.value(name, formula, number, u).origin = model.Derived
}

// number sets a number from a value that may be absent, in which case the column is left out.
func (r *Run) number(name string, node *doc.Node, u unit.Unit) {
	if node != nil {
		r.value(name, node.Key, node.Number(), u)
	}
}

// ownNumber keeps a member of an object as a metric, under its own name.
func (r *Run) ownNumber(node *doc.Node, key string, u unit.Unit) { r.number(key, node.Get(key), u) }

// word sets text. A name outside the vocabulary is a dimension.
func (r *Run) word(name, source, text string) *cell {
	if text == "None" {
		text = ""
	}
	text = masks.Get(source, input.MaskOf).Apply(text)
	return r.put(cell{name: name, source: source, role: settingRole(name), text: text, number: math.NaN()})
}

func settingRole(name string) metric.Role { return model.Describe(name, metric.Dimension).Role }

// The keys of a tool recur in each of its runs.
var masks lazy.Memo[input.Mask]

// setting sets a dimension, as a number if it is one. It is left out if it has no value.
func (r *Run) setting(name string, node *doc.Node) *cell {
	if !hasValue(node) {
		return &cell{}
	}
	d, inVocabulary := metric.Lookup(name)
	if d.Text || !inVocabulary && !model.Known(node.Number()) {
		return r.word(name, node.Key, node.String())
	}
	c := r.value(name, node.Key, node.Number(), unit.None)
	c.role = settingRole(name)
	return c
}

// settings keeps some members of an object as dimensions, under their own names.
func (r *Run) settings(node *doc.Node, keys ...string) {
	for _, key := range keys {
		r.setting(key, node.Get(key))
	}
}

// provenance sets a value that only identifies the run.
func (r *Run) provenance(name string, node *doc.Node) { r.setting(name, node).role = metric.Provenance }

// extras keeps the scalars of an object that the reader has not read, as fields that the user added.
func (r *Run) extras(node *doc.Node) {
	r.extrasExcept(node, func(string) bool { return false })
}

func (r *Run) extrasExcept(node *doc.Node, isToolsOwn func(key string) bool) {
	for child := range node.Children {
		if !hasValue(child) || isToolsOwn(child.Key) || r.hasRead(child.Key) {
			continue
		}
		if child.Is(doc.Number) {
			r.cells = append(r.cells, cell{name: child.Key, number: child.Value})
		} else {
			r.cells = append(r.cells, cell{name: child.Key, text: child.Word, number: math.NaN()})
		}
	}
}
