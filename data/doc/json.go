package doc

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sweepscope/sweepscope/data/input"
)

const (
	// maxText is how much of a string is kept. Anything longer is a prompt or a log, never a setting.
	maxText = 64 << 10
	// maxFaults is how many broken records a file may have before it is given up on.
	maxFaults = 1000
)

// LooksLikeJSON reports whether text starts as an object or a list of values does. A log line
// such as "[INFO] ..." or "[12:00:01]" does not.
func LooksLikeJSON(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	if len(text) == 0 || text[0] != '{' && text[0] != '[' {
		return false
	}
	rest := bytes.TrimLeft(text[1:], " \t\r\n")
	if text[0] == '{' || len(rest) == 0 || bytes.ContainsAny(rest[:1], `{["]`) {
		return true
	}
	return jsontext.Value(text).IsValid()
}

var (
	leadingComments = regexp.MustCompile(`\A(?:[ \t]*(?:(?://|#).*)?\r?\n)+`)
	// recordsAfterNotes matches JSON Lines under a few lines that a script printed first.
	recordsAfterNotes = regexp.MustCompile(`\A(?:.*\n){1,10}?(?:\{".*\}\r?(?:\n|\z)){2}`)
)

// UnderPreamble gives the JSON that follows some comments or notes, with its line numbers kept, or
// nil. Comments are dropped; notes stay, for Stream to report.
func UnderPreamble(text []byte) []byte {
	head := text[:min(len(text), input.HeadSize)]
	comments := leadingComments.Find(head)
	switch rest := text[len(comments):]; {
	case LooksLikeJSON(text):
	case LooksLikeJSON(rest):
		return append(bytes.Repeat([]byte("\n"), bytes.Count(comments, []byte("\n"))), rest...)
	case bytes.Contains(head, []byte("\n{\"")) && recordsAfterNotes.Match(head):
		return text
	}
	return nil
}

// Stream calls visit with each record of a JSON text: each value at the top, or each item of a
// list at the top. Broken records are returned as faults. The whole records before a break are
// still visited and, in JSON Lines, so are those after it.
func Stream(text []byte, visit func(*Node) error) ([]*input.Fault, error) {
	p := newParser(text)
	defer p.release()
	var faults []*input.Fault
	for start := 0; start < len(p.text); {
		p.seek(start)
		err := p.records(visit)
		var syntax *jsontext.SyntacticError
		if !errors.As(err, &syntax) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return faults, err
		}
		at, cause := len(p.text), "the file ends in the middle of a record"
		if syntax != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			at, cause = min(at, start+int(syntax.ByteOffset)), "not valid JSON: "+syntax.Err.Error()
		}
		// In JSON Lines the next record starts a line, and a half-written one shows only there.
		next := bytes.Index(p.text[p.record:], []byte("\n{"))
		if start = p.record + next + 1; next >= 0 && at >= start {
			at, cause = p.record, "this record is not finished"
		}
		faults = append(faults, &input.Fault{Line: p.lineAt(min(at, len(bytes.TrimRight(p.text, " \r\n")))), Cause: cause})
		if len(faults) > maxFaults {
			return nil, faults[0]
		}
		if next < 0 {
			break
		}
	}
	return faults, nil
}

// Parse reads one JSON value, or gives nil.
func Parse(text []byte) *Node {
	p := newParser(text)
	defer p.release()
	p.seek(0)
	var node Node
	if p.value(&node, 0) != nil {
		return nil
	}
	return &node
}

type parser struct {
	text    []byte
	decoder jsontext.Decoder
	// base is where the decoder started, and record where the current record did.
	base, record int
	// line is the line at offset counted, which only moves on.
	line, counted int
	// members is scratch space, so that each object is allocated once at its final size.
	members []Node
	// keys holds recent keys by a cheap hash, since records and files repeat theirs.
	keys [512]string
}

// parsers keeps scratch space between the thousands of small files of a folder.
var parsers sync.Pool

func newParser(text []byte) *parser {
	p, reused := parsers.Get().(*parser)
	if !reused {
		p = &parser{}
	}
	p.text, p.line, p.counted, p.members = spellSpecials(text), 1, 0, p.members[:0]
	return p
}

// release drops what was read, which may include prompts.
func (p *parser) release() {
	p.text = nil
	p.seek(0)
	clear(p.members[:cap(p.members)])
	parsers.Put(p)
}

func (p *parser) seek(offset int) {
	p.base, p.record = offset, offset
	p.decoder.Reset(bytes.NewBuffer(p.text[offset:]), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (p *parser) key(quoted []byte) string {
	slot := &p.keys[crc32.ChecksumIEEE(quoted)%uint32(len(p.keys))]
	if *slot != string(quoted[1:len(quoted)-1]) || strings.Contains(*slot, `\`) {
		*slot = unquote(quoted)
	}
	return *slot
}

func (p *parser) lineAt(offset int) int {
	if offset > p.counted {
		p.line, p.counted = p.line+bytes.Count(p.text[p.counted:offset], []byte("\n")), offset
	}
	return p.line
}

func (p *parser) records(visit func(*Node) error) error {
	for {
		p.record = p.base + int(p.decoder.InputOffset())
		p.record = len(p.text) - len(bytes.TrimLeft(p.text[p.record:], ", \t\r\n"))
		kind := p.decoder.PeekKind()
		if kind == 0 || kind == ']' || kind == '[' && p.decoder.StackDepth() == 0 {
			if _, err := p.decoder.ReadToken(); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			continue
		}
		node := &Node{Line: int32(p.lineAt(p.record))}
		p.members = p.members[:0]
		err := p.value(node, 0)
		// What was read of an object that is cut off may hold whole records of its own.
		if err == nil || errors.Is(err, io.ErrUnexpectedEOF) && node.holdsRecords() {
			if err := visit(node); err != nil {
				return err
			}
		}
		if err != nil {
			return err
		}
	}
}

func (n *Node) holdsRecords() bool {
	if len(n.Items) == 0 {
		return false
	}
	last := &n.Items[len(n.Items)-1]
	return n.Kind == List && last.Kind == Object || !last.IsScalar() && last.holdsRecords()
}

// value reads into node. After an error, node has the children that were whole, and one more if
// that holds whole records.
func (p *parser) value(node *Node, depth int) error {
	if depth > input.MaxDepth {
		return input.TooMany(p.line, input.MaxDepth, "levels of nesting")
	}
	kind := p.decoder.PeekKind()
	if kind == '{' || kind == '[' {
		return p.container(node, kind, depth)
	}
	raw, err := p.decoder.ReadValue()
	switch {
	case err != nil:
		return err
	case kind == '"':
		node.Kind, node.Word = Text, unquote(raw)
	case kind == '0':
		node.Kind = Number
		if node.Value, _ = strconv.ParseFloat(string(raw), 64); math.Abs(node.Value) > 1<<53 && !math.IsInf(node.Value, 0) {
			node.Word = string(raw)
		}
	case kind != 'n':
		node.Kind, node.Word = Text, string(raw)
	}
	return nil
}

func (p *parser) container(node *Node, kind jsontext.Kind, depth int) error {
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	if node.Kind = List; kind == '{' {
		node.Kind = Object
		start := len(p.members)
		defer func() { node.Items, p.members = slices.Clone(p.members[start:]), p.members[:start] }()
	}
	for {
		if next := p.decoder.PeekKind(); next == '}' || next == ']' {
			_, err := p.decoder.ReadToken()
			return err
		}
		var child Node
		if kind == '{' {
			name, err := p.decoder.ReadValue()
			if err != nil {
				return err
			}
			child.Key = p.key(name)
		}
		err := p.value(&child, depth+1)
		if err == nil || child.holdsRecords() {
			if kind == '{' {
				p.members = append(p.members, child)
			} else {
				node.add(child)
			}
		}
		if err != nil {
			return err
		}
	}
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
func spellSpecials(text []byte) []byte {
	if !bytes.Contains(text, []byte("NaN")) && !bytes.Contains(text, []byte("Infinity")) {
		return text
	}
	out, quoted := make([]byte, 0, len(text)+64), false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\' && i+1 < len(text):
			out, i = append(out, c, text[i+1]), i+1
		case !quoted && bytes.HasPrefix(text[i:], []byte("NaN")):
			out, i = append(out, "null"...), i+len("NaN")-1
		case !quoted && bytes.HasPrefix(text[i:], []byte("Infinity")):
			out, i = append(out, "1e999"...), i+len("Infinity")-1
		default:
			out, quoted = append(out, c), quoted != (c == '"') && c != '\n'
		}
	}
	return out
}
