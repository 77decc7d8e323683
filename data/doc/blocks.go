package doc

import "slices"

// Blocks parts an object whose keys come round again, as when a loop appends "key: value" lines to one
// file. A block starts at the first key that repeats, and each has the keys that stand before that one.
// A single key that is given twice parts nothing.
func (n *Node) Blocks() []*Node {
	if n.Kind != Object {
		return []*Node{n}
	}
	counts, repeated := map[string]int{}, 0
	for _, item := range n.Items {
		if counts[item.Key]++; counts[item.Key] == 2 {
			repeated++
		}
	}
	if repeated < 2 {
		return []*Node{n}
	}
	first := slices.IndexFunc(n.Items, func(item Node) bool { return counts[item.Key] > 1 })
	var blocks []*Node
	var seen map[string]bool
	for _, item := range n.Items[first:] {
		if seen == nil || seen[item.Key] {
			blocks = append(blocks, &Node{Kind: Object, Line: item.Line, Items: slices.Clone(n.Items[:first])})
			seen = map[string]bool{}
		}
		block := blocks[len(blocks)-1]
		block.Items, seen[item.Key] = append(block.Items, item), true
	}
	return blocks
}
