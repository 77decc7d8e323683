package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/unit"
)

// longestList is the longest list of scalars that is kept, as text.
const longestList = 16

// keyedTable is the records of one shape, with a field for each object key above them.
type keyedTable struct {
	*table.Table
	keys []*table.Field
	// shape holds the keys of the first record.
	shape map[string]bool
	// isListed is set for the items of lists, and inRun where those stand within a record that has results of its own.
	isListed, inRun bool
	// nulls has the keys that some record sets to null.
	nulls model.WordSet
}

// emit adds a record as a row, without its members that hold records of their own.
func (n *Nested) emit(record *doc.Node, groups members, at place) error {
	t, err := n.tableFor(record, at)
	if err != nil {
		return err
	}
	row, err := t.AddRow(at.line)
	if err != nil {
		return err
	}
	for i, key := range at.keys {
		t.keys[i].SetText(row, key)
	}
	for _, inherited := range at.inherited {
		if record.Get(inherited.Key) != nil {
			continue
		}
		known := len(t.Fields)
		f := t.Field(inherited.Key)
		f.Inherited = f.Inherited || len(t.Fields) > known
		store(f, row, inherited)
	}
	for i := range record.Items {
		child := &record.Items[i]
		if !groups[child] {
			t.flatten(row, child.Key, child)
		}
	}
	return t.CheckSize(at.line)
}

// flatten stores a value under its name, and the members of an object under dotted names.
func (t *keyedTable) flatten(row int, name string, node *doc.Node) {
	switch {
	case len(t.Fields) > input.MaxColumns:
	case node.Len() == 2 && node.Get("value").Is(doc.Number) && node.Get("unit").Is(doc.Text):
		t.Field(name+".value").SetText(row, unit.Exact(node.Get("value").Value)+" "+node.Get("unit").Word)
		store(t.Field(name+".unit"), row, node.Get("unit"))
	case node.Is(doc.Object):
		for i := range node.Items {
			t.flatten(row, name+"."+node.Items[i].Key, &node.Items[i])
		}
	case node.IsScalar() || node.Len() <= longestList && node.Get("0").Is(doc.Text):
		store(t.Field(name), row, node)
		if node.Is(doc.Null) {
			t.nulls[name] = true
		}
	}
}

// markSilentLoad keeps a record that lacks the table's one load from passing for uncapped, as one with a null is.
// Beside a second load, such a record was run under that alone.
func (t *keyedTable) markSilentLoad(fields []*table.Field) {
	loads := model.Keep(fields, func(f *table.Field) bool { return headsTheLoad(f.Header) })
	if len(loads) == 1 && !t.nulls[loads[0].Header] {
		loads[0].Sparse = true
	}
}

// headsTheLoad reports whether a header is that of the concurrency or the rate.
func headsTheLoad(text string) bool { return model.Info{Name: header.Column(text)}.IsLoad() }

// store keeps a scalar, or a short list of them as text.
func store(f *table.Field, row int, node *doc.Node) {
	switch {
	case node.Is(doc.Number) && (math.Abs(node.Value) <= doc.LargestExact || node.Word == ""):
		f.SetNumber(row, node.Value)
	case node.IsScalar():
		f.SetText(row, strings.TrimSpace(node.Word))
	case node.Len() <= longestList:
		var items []string
		for item := range node.Children {
			items = append(items, item.String())
		}
		text := strings.TrimSpace(strings.Join(items, " "))
		if len(items) > 1 && model.AllDigits(strings.Join(items, "")) && cell.IsNumber(text) {
			// Spaces alone would group the digits of one number.
			text = strings.Join(items, ", ")
		}
		f.SetText(row, text)
	}
}

// tableFor finds the table of the records at a place: one as deep, listed alike, and of much the same fields.
func (n *Nested) tableFor(record *doc.Node, at place) (*keyedTable, error) {
	path := strings.Join(at.keys, "\x00")
	if t := n.byPath[path]; t != nil && len(t.keys) == len(at.keys) {
		return t, nil
	}
	shape := map[string]bool{}
	for i := range record.Items {
		shape[record.Items[i].Key] = true
	}
	i := slices.IndexFunc(n.tables, func(t *keyedTable) bool {
		return len(t.keys) == len(at.keys) && t.isListed == at.listed && t.isLike(shape)
	})
	if i < 0 {
		if len(n.tables) == input.MaxTables {
			return nil, input.TooMany(at.line, input.MaxTables, "tables")
		}
		t := &keyedTable{Table: &table.Table{Job: n.Job}, shape: shape, nulls: model.WordSet{}}
		t.isListed, t.inRun = at.listed, at.inRun && at.listed
		for range at.keys {
			t.keys = append(t.keys, &table.Field{Setting: true})
		}
		i = len(n.tables)
		n.tables = append(n.tables, t)
	}
	n.byPath[path] = n.tables[i]
	return n.tables[i], nil
}

// isLike reports whether over half of the keys that either has are shared.
func (t *keyedTable) isLike(shape map[string]bool) bool {
	shared := 0
	for key := range shape {
		if t.shape[key] {
			shared++
		}
	}
	return 2*shared > len(shape)+len(t.shape)-shared
}
