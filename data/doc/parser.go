package doc

import (
	"bytes"
	"hash/maphash"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sweepscope/sweepscope/data/input"
)

const (
	// maxText is how much of a string is kept. Anything longer is a prompt or a log, never a setting.
	maxText = 64 << 10
	// LargestExact is the size past which a float loses digits, and a number is kept as text.
	LargestExact = 1 << 53
	// placedItems is how often the job is told how far a long list has come.
	placedItems = 1 << 16
)

// parser builds nodes from JSON.
type parser struct {
	job     *input.Job
	text    []byte
	decoder jsontext.Decoder
	// base is where the decoder started, and record where the current record did.
	base, record int
	// line is the line at offset counted.
	line, counted int
	// members is scratch space, so that each object is allocated once at its final size.
	members []Node
	// keys holds recent keys by a cheap hash, since records and files repeat theirs.
	keys [512]string
}

// parsers keeps scratch space between the thousands of small files of a folder.
var parsers sync.Pool

func newParser(job *input.Job, text []byte) *parser {
	p, reused := parsers.Get().(*parser)
	if !reused {
		p = &parser{}
	}
	p.job, p.text = job, spellSpecials(job, text)
	p.line, p.counted = 1, 0
	p.members = p.members[:0]
	return p
}

// release drops what was read, which may include prompts.
func (p *parser) release() {
	p.job, p.text = nil, nil
	p.seek(0)
	clear(p.members[:cap(p.members)])
	parsers.Put(p)
}

func (p *parser) seek(offset int) {
	p.base, p.record = offset, offset
	rest := bytes.NewBuffer(p.text[offset:])
	p.decoder.Reset(rest, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (p *parser) lineAt(offset int) int {
	if offset > p.counted {
		p.line += bytes.Count(p.text[p.counted:offset], newline)
	} else {
		p.line -= bytes.Count(p.text[offset:p.counted], newline)
	}
	p.counted = offset
	return p.line
}

// value reads into node. After an error, node has the children that were whole, and one more if
// that holds whole records.
func (p *parser) value(node *Node, depth int) error {
	if depth > input.MaxDepth {
		return input.TooMany(p.line, input.MaxDepth, "levels of nesting")
	}
	p.job.Check()
	kind := p.decoder.PeekKind()
	if kind == '{' || kind == '[' {
		return p.container(node, kind, depth)
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return err
	}
	switch kind {
	case '"':
		node.Kind = Text
		node.Word = unquote(raw)
	case '0':
		node.setNumber(raw)
	case 't', 'f':
		node.Kind = Text
		node.Word = string(raw)
	}
	return nil
}

// setNumber also keeps the digits of a number that may have lost some, such as a long id.
func (n *Node) setNumber(raw []byte) {
	n.Kind = Number
	// The syntax has been checked, and a number out of range is rightly infinite.
	n.Value, _ = strconv.ParseFloat(string(raw), 64)
	if math.Abs(n.Value) > LargestExact && !math.IsInf(n.Value, 0) {
		n.Word = string(raw)
	}
}

func (p *parser) container(node *Node, kind jsontext.Kind, depth int) error {
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	if kind == '[' {
		node.Kind = List
		return p.readItems(node, depth)
	}
	node.Kind = Object
	start := len(p.members)
	err := p.readMembers(depth)
	node.Items = append(input.Grow(p.job, []Node{}, len(p.members)-start), p.members[start:]...)
	p.members = p.members[:start]
	return err
}

// readItems reads the rest of a list.
func (p *parser) readItems(list *Node, depth int) error {
	for !p.atClose() {
		if len(list.Items)%placedItems == placedItems-1 {
			p.job.Pass(p.lineAt(p.base + int(p.decoder.InputOffset())))
		}
		var item Node
		err := p.value(&item, depth+1)
		if err == nil || item.holdsRecords() {
			list.add(p.job, item)
		}
		if err != nil {
			return err
		}
	}
	_, err := p.decoder.ReadToken()
	return err
}

// readMembers reads the rest of an object onto the end of the scratch space.
func (p *parser) readMembers(depth int) error {
	for !p.atClose() {
		name, err := p.decoder.ReadValue()
		if err != nil {
			return err
		}
		member := Node{Key: p.key(name)}
		err = p.value(&member, depth+1)
		if err == nil || member.holdsRecords() {
			p.members = append(input.Grow(p.job, p.members, 1), member)
		}
		if err != nil {
			return err
		}
	}
	_, err := p.decoder.ReadToken()
	return err
}

func (p *parser) atClose() bool {
	next := p.decoder.PeekKind()
	return next == '}' || next == ']'
}

// holdsRecords reports whether the last thing read into a node was within a list of objects.
func (n *Node) holdsRecords() bool {
	if len(n.Items) == 0 {
		return false
	}
	last := &n.Items[len(n.Items)-1]
	return n.Kind == List && last.Kind == Object || last.holdsRecords()
}

var keySeed = maphash.MakeSeed()

func (p *parser) key(quoted []byte) string {
	slot := &p.keys[maphash.Bytes(keySeed, quoted)%uint64(len(p.keys))]
	written := quoted[1 : len(quoted)-1]
	if *slot != string(written) || strings.Contains(*slot, `\`) {
		*slot = unquote(quoted)
	}
	return *slot
}

func unquote(raw []byte) string {
	if len(raw) > maxText {
		return strings.ToValidUTF8(string(raw[1:maxText]), "")
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return string(raw[1 : len(raw)-1])
	}
	// The decoder has checked the syntax; invalid UTF-8 is replaced.
	text, _ := jsontext.AppendUnquote(nil, raw)
	return string(text)
}

// spellSpecials rewrites Python's bare NaN and Infinity as JSON, outside strings only.
func spellSpecials(job *input.Job, text []byte) []byte {
	const nan, infinity = "NaN", "Infinity"
	if !bytes.Contains(text, []byte(nan)) && !bytes.Contains(text, []byte(infinity)) {
		return text
	}
	// Only NaN is spelled longer, by a byte.
	out := input.Grow(job, []byte(nil), len(text)+bytes.Count(text, []byte(nan)))
	quoted := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case quoted && c == '\\' && i+1 < len(text):
			i++
			out = append(out, c, text[i])
		case !quoted && bytes.HasPrefix(text[i:], []byte(nan)):
			i += len(nan) - 1
			out = append(out, "null"...)
		case !quoted && bytes.HasPrefix(text[i:], []byte(infinity)):
			i += len(infinity) - 1
			out = append(out, "1e999"...)
		case c == '"':
			quoted = !quoted
			out = append(out, c)
		case c == '\n':
			job.Check()
			// A string that was cut off ends with its line.
			quoted = false
			out = append(out, c)
		default:
			out = append(out, c)
		}
	}
	return out
}
