package format

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Readers of CSV and of text build the values that their tool's JSON would have, so that one
// function maps every form of a result.

func object(members ...doc.Node) *doc.Node { return &doc.Node{Kind: doc.Object, Items: members} }

// textNode is null for blank text. It copies the text, so that a run does not keep its file in memory.
func textNode(key, text string) doc.Node {
	text = strings.TrimSpace(text)
	if text == "" {
		return doc.Node{Key: key}
	}
	return doc.Node{Key: key, Kind: doc.Text, Word: strings.Clone(text)}
}

func numberNode(key string, value float64) *doc.Node {
	return &doc.Node{Key: key, Kind: doc.Number, Value: value}
}

// noLimit is the value of a load that is uncapped.
func noLimit(key string) *doc.Node { return &doc.Node{Key: key} }

// rowRecord makes an object of the cells that have a header.
func rowRecord(header, row []string) *doc.Node {
	record := object()
	for i, name := range header {
		key := strings.TrimSpace(name)
		if key != "" {
			record.Items = append(record.Items, textNode(key, row[i]))
		}
	}
	return record
}

var labelWithUnit = lazy.Compile(`^(.*?)\s*(?:\(([^()]*)\))?$`)

// metricNode starts an object for a label: "Request Latency (ms)" is request_latency, with a unit.
func metricNode(label string) doc.Node {
	parts := labelWithUnit.FindStringSubmatch(strings.Join(strings.Fields(label), " "))
	name, symbol := parts[1], parts[2]
	node := object(textNode("unit", symbol))
	node.Key = strings.ReplaceAll(strings.ToLower(name), " ", "_")
	return *node
}

func keyOf(node *doc.Node) string {
	if node == nil {
		return ""
	}
	return node.Key
}

// hasValue reports whether a node is a number or text.
func hasValue(node *doc.Node) bool { return node.IsScalar() && !node.Is(doc.Null) }

func isTrue(node *doc.Node) bool { return node.String() == "true" }

// statedUnit reads a time unit that a file states, or gives the one that the tool defaults to.
func statedUnit(node *doc.Node, usual unit.Unit) unit.Unit {
	if u, ok := unit.Lookup(node.String()); ok && u.Kind == unit.Time {
		return u
	}
	return usual
}

// parallelism reads the size of one kind of parallelism, which is 1 where a file does not state it.
func parallelism(node *doc.Node) float64 {
	size := node.Number()
	if size > 1 {
		return size
	}
	return 1
}
