package tabular

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
)

const (
	// maxListed is the longest list of scalars that is kept, as text.
	maxListed = 16
	// probedItems is how many items of a list are looked at to tell whether it holds results.
	probedItems = 50
)

// Nested finds the records in JSON or YAML, however they are wrapped. Object keys above the
// records become dimensions, and settings beside them are inherited.
type Nested struct {
	Format string
	tables []*keyedTable
	byPath map[string]*keyedTable
	// metrics remembers which keys name a speed or a latency.
	metrics map[string]bool
}

// keyedTable is the records of one shape, with a field for each object key above them.
type keyedTable struct {
	*Table
	keys  []*Field
	shape map[string]bool
}

// place is where in the document a value stands.
type place struct {
	keys      []string
	inherited []*doc.Node
	line      int
}

// Add takes one value from the top of a document.
func (n *Nested) Add(node *doc.Node) error {
	if n.byPath == nil {
		n.byPath, n.metrics = map[string]*keyedTable{}, map[string]bool{}
	}
	if node.Get("columns", "0").Has("name", "role", "unit") && node.Get("rows").Is(doc.List) {
		node = ownRows(node)
	}
	return n.walk(node, place{line: int(node.Line)}, true)
}

// ownRows gives the rows of sweepscope's own JSON output, with each unit put back in its key.
func ownRows(export *doc.Node) *doc.Node {
	units := map[string]string{}
	for column := range export.Get("columns").Children {
		units[column.Get("name").String()] = column.Get("unit").String()
	}
	for row := range export.Get("rows").Children {
		for cell := range row.Children {
			if symbol := units[cell.Key]; symbol != "" {
				cell.Key += " (" + symbol + ")"
			}
		}
	}
	return export.Get("rows")
}

func (n *Nested) walk(node *doc.Node, at place, listed bool) error {
	at.line = max(at.line, int(node.Line))
	if node.Is(doc.List) {
		for i := range node.Items {
			if err := n.walk(&node.Items[i], at, true); err != nil {
				return err
			}
		}
	}
	if !node.Is(doc.Object) {
		return nil
	}
	if records, rest := n.fromColumns(node); records != nil {
		at.inherited = append(slices.Clip(at.inherited), rest...)
		return n.walk(records, at, true)
	}
	isRecord := n.hasMetric(node, "")
	groups := n.groups(node, isRecord)
	if isRecord || len(groups) == 0 && listed && len(node.Items) > 0 {
		if err := n.emit(node, groups, at); err != nil {
			return err
		}
	}
	if len(groups) == 0 {
		return nil
	}
	at.inherited = append(slices.Clip(at.inherited), n.siblings(node, groups)...)
	for i := range node.Items {
		if child := &node.Items[i]; groups[child] {
			below := at
			below.keys = append(slices.Clip(at.keys), child.Key)
			if err := n.walk(child, below, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// groups gives the members of an object that hold records of their own.
func (n *Nested) groups(node *doc.Node, isRecord bool) map[*doc.Node]bool {
	var groups map[*doc.Node]bool
	for _, holds := range []func(*doc.Node) bool{
		func(child *doc.Node) bool {
			return n.holdsResults(child) && (!isRecord || !child.Is(doc.Object) || !n.hasMetric(child, ""))
		},
		func(child *doc.Node) bool { return !isRecord && child.Is(doc.List) && child.Get("0").Is(doc.Object) },
	} {
		for i := range node.Items {
			if child := &node.Items[i]; !child.IsScalar() && holds(child) {
				if groups == nil {
					groups = map[*doc.Node]bool{}
				}
				groups[child] = true
			}
		}
		if groups != nil {
			break
		}
	}
	return groups
}

func (n *Nested) namesMetric(key string) bool {
	is, seen := n.metrics[key]
	if !seen {
		is = NamesResult(key)
		n.metrics[key] = is
	}
	return is
}

// hasMetric reports whether an object has a speed or latency of its own, perhaps as ttft: {p95: 1}.
func (n *Nested) hasMetric(node *doc.Node, prefix string) bool {
	for i := range node.Items {
		child := &node.Items[i]
		if child.IsScalar() && n.namesMetric(prefix+child.Key) {
			return true
		}
		if child.Is(doc.Object) && strings.Count(prefix, ".") < 3 && n.hasMetric(child, prefix+child.Key+".") {
			return true
		}
	}
	return false
}

func (n *Nested) holdsResults(node *doc.Node) bool {
	if node.Is(doc.Object) {
		if records, _ := n.fromColumns(node); records != nil || n.hasMetric(node, "") {
			return true
		}
	}
	for i := range min(len(node.Items), probedItems) {
		if child := &node.Items[i]; !child.IsScalar() && n.holdsResults(child) {
			return true
		}
	}
	return false
}

// siblings gives the settings that stand beside records, also from objects such as "settings".
func (n *Nested) siblings(node *doc.Node, groups map[*doc.Node]bool) []*doc.Node {
	var settings []*doc.Node
	for i := range node.Items {
		switch child := &node.Items[i]; {
		case groups[child] || input.IsSecret(child.Key) || strings.Trim(child.Key, "0123456789.") == "" || n.namesMetric(child.Key):
		case child.Is(doc.Object):
			settings = append(settings, n.siblings(child, nil)...)
		default:
			settings = append(settings, child)
		}
	}
	return settings
}

func (n *Nested) emit(record *doc.Node, groups map[*doc.Node]bool, at place) error {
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
	for _, setting := range at.inherited {
		if record.Get(setting.Key) == nil {
			known := len(t.Fields)
			f := t.Field(setting.Key)
			f.Inherited = f.Inherited || len(t.Fields) > known
			f.SetNode(row, setting)
		}
	}
	for i := range record.Items {
		if child := &record.Items[i]; !groups[child] {
			t.flatten(row, child.Key, child)
		}
	}
	return t.checkSize(at.line)
}

// flatten stores a value under its name, and the members of an object under dotted names.
func (t *Table) flatten(row int, name string, node *doc.Node) {
	switch {
	case len(t.Fields) > input.MaxColumns:
	case node.Is(doc.Object):
		for i := range node.Items {
			t.flatten(row, name+"."+node.Items[i].Key, &node.Items[i])
		}
	case node.IsScalar() || node.Len() > 0 && node.Len() <= maxListed && node.Get("0").Is(doc.Text):
		t.Field(name).SetNode(row, node)
	}
}

// SetNode stores a scalar, or a short list of them as text.
func (f *Field) SetNode(row int, node *doc.Node) {
	switch {
	case node.Is(doc.Number) && (math.Abs(node.Value) <= 1<<53 || node.Word == ""):
		f.SetNumber(row, node.Value)
	case node.IsScalar():
		f.SetText(row, strings.TrimSpace(node.Word))
	case node.Len() <= maxListed:
		var items []string
		for item := range node.Children {
			items = append(items, item.String())
		}
		f.SetText(row, strings.TrimSpace(strings.Join(items, " ")))
	}
}

// tableFor finds the table of the records at a place: one as deep and of much the same fields.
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
		shared := 0
		for key := range shape {
			if t.shape[key] {
				shared++
			}
		}
		return len(t.keys) == len(at.keys) && 3*shared > len(shape)+len(t.shape)
	})
	if i < 0 {
		if i = len(n.tables); i == input.MaxTables {
			return nil, input.TooMany(at.line, input.MaxTables, "tables")
		}
		t := &keyedTable{Table: &Table{}, shape: shape}
		for range at.keys {
			t.keys = append(t.keys, &Field{Setting: true})
		}
		n.tables = append(n.tables, t)
	}
	n.byPath[path] = n.tables[i]
	return n.tables[i], nil
}

// fromColumns turns an object that holds a table by columns, as pandas writes them, into a list
// of records. It also gives the members that are not columns.
func (n *Nested) fromColumns(node *doc.Node) (records *doc.Node, rest []*doc.Node) {
	if names, rows := node.Get("columns"), node.Get("data"); names.Get("0").Is(doc.Text) && rows.Get("0").Is(doc.List) {
		records = &doc.Node{Kind: doc.List}
		for row := range rows.Children {
			record := doc.Node{Kind: doc.Object}
			for cell := range row.Children {
				record.Items = append(record.Items, named(cell, names.Get(strconv.Itoa(len(record.Items))).String()))
			}
			records.Items = append(records.Items, record)
		}
		return records, nil
	}
	isColumn := func(child *doc.Node) bool {
		return len(child.Series) > 0 || child.Get("0").IsScalar() && (child.Is(doc.List) || child.Items[0].Key == "0")
	}
	first := slices.IndexFunc(node.Items, func(child doc.Node) bool { return isColumn(&child) && n.namesMetric(child.Key) })
	if first < 0 || n.hasMetric(node, "") && node.Items[first].Is(doc.List) {
		return nil, nil
	}
	records = &doc.Node{Kind: doc.List, Items: slices.Repeat([]doc.Node{{Kind: doc.Object}}, node.Items[first].Len())}
	for i := range node.Items {
		child, row := &node.Items[i], 0
		if !isColumn(child) || child.Len() != records.Len() {
			rest = append(rest, child)
			continue
		}
		for cell := range child.Children {
			records.Items[row].Items = append(records.Items[row].Items, named(cell, child.Key))
			row++
		}
	}
	return records, rest
}

func named(node *doc.Node, key string) doc.Node {
	copied := *node
	copied.Key = key
	return copied
}

// Tables gives what was found.
func (n *Nested) Tables() []*Table {
	tables := make([]*Table, len(n.tables))
	for i, t := range n.tables {
		t.nameKeys()
		tables[i], t.Format = t.Table, n.Format
	}
	return tables
}
