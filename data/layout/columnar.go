package layout

import (
	"iter"
	"slices"
	"strconv"

	"github.com/sweepscope/sweepscope/data/doc"
)

// This file turns JSON that describes its own columns into plain lists of records.

func isOwnExport(node *doc.Node) bool {
	return node.Get("columns", "0").Has("name", "role", "unit") && node.Get("rows").Is(doc.List)
}

// exportedRows gives the rows of sweepscope's own JSON output, with each unit put back in its key.
func exportedRows(export *doc.Node) *doc.Node {
	units := map[string]string{}
	for column := range export.Get("columns").Children {
		units[column.Get("name").String()] = column.Get("unit").String()
	}
	for row := range export.Get("rows").Children {
		for member := range row.Children {
			if symbol := units[member.Key]; symbol != "" {
				member.Key += " (" + symbol + ")"
			}
		}
	}
	return export.Get("rows")
}

// fromColumns turns an object that holds a table by columns, as pandas writes them, into
// records, one at a time. It also gives the members that are not columns.
func (n *Nested) fromColumns(node *doc.Node) (records iter.Seq[*doc.Node], rest []*doc.Node) {
	names, rows := node.Get("columns"), node.Get("data")
	if names.Get("0").Is(doc.Text) && rows.Get("0").Is(doc.List) {
		return underNames(names, rows), nil
	}
	first := slices.IndexFunc(node.Items, func(child doc.Node) bool {
		return isColumn(&child) && n.namesMetric(child.Key)
	})
	// Beside a metric of the record's own, a list is its samples.
	if first < 0 || n.hasMetric(node, "") && node.Items[first].Is(doc.List) {
		return nil, nil
	}
	count := node.Items[first].Len()
	var columns []*doc.Node
	for i := range node.Items {
		if column := &node.Items[i]; isColumn(column) && column.Len() == count {
			columns = append(columns, column)
		} else {
			rest = append(rest, column)
		}
	}
	return acrossColumns(columns, count), rest
}

func acrossColumns(columns []*doc.Node, count int) iter.Seq[*doc.Node] {
	return func(yield func(*doc.Node) bool) {
		for row := range count {
			record := &doc.Node{Kind: doc.Object, Items: make([]doc.Node, len(columns))}
			for i, column := range columns {
				if column.Series != nil {
					record.Items[i] = doc.Node{Key: column.Key, Kind: doc.Number, Value: column.Series[row]}
				} else {
					record.Items[i] = withKey(&column.Items[row], column.Key)
				}
			}
			if !yield(record) {
				return
			}
		}
	}
}

// isColumn reports whether a value is a list of scalars, or an object of them by row number.
func isColumn(node *doc.Node) bool {
	return len(node.Series) > 0 || node.Get("0").IsScalar() && (node.Is(doc.List) || node.Items[0].Key == "0")
}

func underNames(names, rows *doc.Node) iter.Seq[*doc.Node] {
	return func(yield func(*doc.Node) bool) {
		for row := range rows.Children {
			record := &doc.Node{Kind: doc.Object}
			for value := range row.Children {
				name := names.Get(strconv.Itoa(len(record.Items))).String()
				record.Items = append(record.Items, withKey(value, name))
			}
			if !yield(record) {
				return
			}
		}
	}
}

func withKey(node *doc.Node, key string) doc.Node {
	copied := *node
	copied.Key = key
	return copied
}
