// Package doc reads JSON and YAML into one ordered tree, and copes with what benchmark scripts
// write: several values in a file, bare NaN and Infinity, and files cut off mid-write.
package doc

import (
	"math"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. A boolean is text.
const (
	Null Kind = iota
	Number
	Text
	List
	Object
)

// Node is one value. Its methods accept a nil Node, which stands for a value that is absent.
type Node struct {
	// Key is the value's name within its object.
	Key  string
	Kind Kind
	// Line is set on the values that Stream gives, and on every value of YAML.
	Line  int32
	Value float64
	Word  string
	Items []Node
	// Series holds a list of nothing but numbers in place of Items, to save memory.
	Series []float64
}

// Get follows keys down through objects. A key of digits also indexes a list.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil {
			return nil
		}
		n = n.child(key)
	}
	return n
}

func (n *Node) child(key string) *Node {
	if n.Kind == List {
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= len(n.Items) {
			return nil
		}
		return &n.Items[i]
	}
	// Of a key that is given twice, the last counts.
	for i := len(n.Items) - 1; i >= 0; i-- {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// At gives the first of some dotted paths that has a value.
func (n *Node) At(paths ...string) *Node {
	for _, path := range paths {
		found := n
		for key := range strings.SplitSeq(path, ".") {
			found = found.Get(key)
		}
		if found != nil && found.Kind != Null {
			return found
		}
	}
	return nil
}

// Has reports whether an object has all the keys, even if they are null.
func (n *Node) Has(keys ...string) bool {
	for _, key := range keys {
		if n.Get(key) == nil {
			return false
		}
	}
	return true
}

// Is reports whether the value exists and is of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether the value is neither a list nor an object.
func (n *Node) IsScalar() bool { return n != nil && n.Kind < List }

// Number is the value of a number, or of text that spells one; otherwise NaN.
func (n *Node) Number() float64 {
	if n.Is(Number) {
		return n.Value
	}
	if n.Is(Text) {
		if value, err := strconv.ParseFloat(strings.TrimSpace(n.Word), 64); err == nil {
			return value
		}
	}
	return math.NaN()
}

// String is a scalar as text; otherwise empty.
func (n *Node) String() string {
	switch {
	case n == nil:
		return ""
	case n.Kind == Number && n.Word == "":
		return unit.Exact(n.Value)
	}
	return n.Word
}

// Children iterates over the members of an object or the items of a list.
func (n *Node) Children(yield func(*Node) bool) {
	if n == nil {
		return
	}
	for _, value := range n.Series {
		if !yield(&Node{Kind: Number, Value: value}) {
			return
		}
	}
	for i := range n.Items {
		if !yield(&n.Items[i]) {
			return
		}
	}
}

// Len is the number of children.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return len(n.Items) + len(n.Series)
}

// Numbers gives a list as numbers, with NaN for an item that is none.
func (n *Node) Numbers() []float64 {
	if n == nil {
		return nil
	}
	if n.Items == nil {
		return n.Series
	}
	var numbers []float64
	for item := range n.Children {
		numbers = append(numbers, item.Number())
	}
	return numbers
}

// add appends a child, keeping a list of numbers compact for as long as it is one.
func (n *Node) add(job *input.Job, child Node) {
	if n.Kind == List && child.Kind == Number && n.Items == nil {
		n.Series = append(input.Grow(job, n.Series, 1), child.Value)
		return
	}
	n.Items = input.Grow(job, n.Items, len(n.Series)+1)
	for _, value := range n.Series {
		n.Items = append(n.Items, Node{Kind: Number, Value: value})
	}
	n.Series = nil
	n.Items = append(n.Items, child)
}
