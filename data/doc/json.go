package doc

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sweepscope/sweepscope/data/input"
)

// maxFaults is how many broken records a file may have before it is given up on.
const maxFaults = 1000

// Stream calls visit with each record of a JSON text: each value at the top, or each item of a
// list at the top. Broken records are returned as faults. The whole records before a break are
// still visited and, in JSON Lines, so are those after it.
func Stream(job *input.Job, text []byte, visit func(*Node) error) ([]*input.Fault, error) {
	p := newParser(job, text)
	defer p.release()
	var faults []*input.Fault
	for start := 0; start < len(p.text); {
		p.seek(start)
		err := p.records(visit)
		if !isBreak(err) {
			return faults, err
		}
		start = p.nextRecordLine()
		faults = append(faults, p.fault(err, start))
		if len(faults) > maxFaults {
			return nil, faults[0]
		}
		if start < 0 {
			break
		}
	}
	return faults, nil
}

// isBreak tells broken JSON from a limit that was passed, or an error of the visitor.
func isBreak(err error) bool {
	_, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	return isSyntax || errors.Is(err, io.ErrUnexpectedEOF)
}

// nextRecordLine finds where JSON Lines go on after the current record, or gives -1.
func (p *parser) nextRecordLine() int {
	lineBreak := bytes.Index(p.text[p.record:], []byte("\n{"))
	if lineBreak < 0 {
		return -1
	}
	return p.record + lineBreak + 1
}

// fault words and places a break in the current record, given where the next one starts.
func (p *parser) fault(err error, next int) *input.Fault {
	at := len(p.text)
	cause := "the file ends in the middle of a record"
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	if isSyntax && !errors.Is(err, io.ErrUnexpectedEOF) {
		at = min(at, p.base+int(syntax.ByteOffset))
		cause = "not valid JSON: " + syntax.Err.Error()
	}
	// A half-written line shows only once the decoder is into the next.
	if next >= 0 && at >= next {
		at = p.record
		cause = "this record is not finished"
	}
	end := len(bytes.TrimRight(p.text, " \r\n"))
	return &input.Fault{Line: p.lineAt(min(at, end)), Cause: cause}
}

// Parse reads one JSON value, or gives nil.
func Parse(text []byte) *Node {
	p := newParser(nil, text)
	defer p.release()
	p.seek(0)
	var node Node
	if p.value(&node, 0) != nil {
		return nil
	}
	return &node
}

// records visits each record from where the decoder stands, up to the end or the first error.
func (p *parser) records(visit func(*Node) error) error {
	for {
		p.markRecord()
		if !p.atRecord() {
			_, err := p.decoder.ReadToken()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			continue
		}
		node := &Node{Line: int32(p.lineAt(p.record))}
		p.job.Pass(int(node.Line))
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

func (p *parser) markRecord() {
	read := p.base + int(p.decoder.InputOffset())
	rest := bytes.TrimLeft(p.text[read:], ","+whitespace)
	p.record = len(p.text) - len(rest)
}

// atRecord is false at the end, at an error, and at either bracket of a list at the top.
func (p *parser) atRecord() bool {
	kind := p.decoder.PeekKind()
	opensTopList := kind == '[' && p.decoder.StackDepth() == 0
	return kind != 0 && kind != ']' && !opensTopList
}
