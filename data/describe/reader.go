package describe

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
)

// reader keeps the first fault that it meets, so that the callers need not check each step.
type reader struct {
	version int
	fault   error
}

func (r *reader) fail(n *doc.Node, cause string) {
	if r.fault != nil {
		return
	}
	if n.Key != "" {
		cause = n.Key + ": " + cause
	}
	r.fault = &input.Fault{Line: int(n.Line), Cause: cause}
}

// expect gives a value if it is of a kind, and otherwise nil. A value left blank is no fault.
func (r *reader) expect(n *doc.Node, kind doc.Kind, wanted string) *doc.Node {
	if n.Is(kind) {
		return n
	}
	if !n.Is(doc.Null) {
		r.fail(n, "expected "+wanted)
	}
	return nil
}

// items iterates over a list.
func (r *reader) items(n *doc.Node) iter.Seq[*doc.Node] {
	return r.expect(n, doc.List, "a list").Children
}

// members iterates over an object, in which no key may come twice.
func (r *reader) members(n *doc.Node) iter.Seq[*doc.Node] {
	object := r.expect(n, doc.Object, "keys and values")
	return func(yield func(*doc.Node) bool) {
		seen := map[string]bool{}
		for member := range object.Children {
			if seen[member.Key] {
				r.fail(member, "this key is given twice")
			}
			seen[member.Key] = true
			if !yield(member) {
				return
			}
		}
	}
}

// fieldReaders gives what to do with each key that an object may have.
type fieldReaders map[string]func(*doc.Node)

func (r *reader) fields(n *doc.Node, readers fieldReaders) {
	for member := range r.members(n) {
		if read, ok := readers[member.Key]; ok {
			read(member)
		} else {
			known := slices.Sorted(maps.Keys(readers))
			r.fail(member, "unknown key; the keys here are "+strings.Join(known, ", "))
		}
	}
}

func (r *reader) text(n *doc.Node) string {
	if !n.IsScalar() {
		r.fail(n, "expected a single value")
	}
	return strings.TrimSpace(n.String())
}

func (r *reader) into(field *string) func(*doc.Node) {
	return func(n *doc.Node) { *field = r.text(n) }
}

func (r *reader) choice(n *doc.Node, choices ...string) string {
	value := r.text(n)
	if !slices.Contains(choices, value) {
		r.fail(n, "expected one of "+strings.Join(choices, ", "))
	}
	return value
}

// list also takes a single value.
func (r *reader) list(n *doc.Node) (values []string) {
	if n.Is(doc.Text) || n.Is(doc.Number) {
		return []string{r.text(n)}
	}
	for item := range r.items(n) {
		values = append(values, r.text(item))
	}
	return values
}
