package doc

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/sweepscope/sweepscope/data/input"
)

// The library's tree of a document is several times the size of ours. So a long list is cut out of its
// text and parsed a piece at a time. A cut within a quoted text or between an anchor and its alias
// leaves something that does not parse, and the text is then read whole.

// pieceSize is about how much of a long list is parsed at once.
const pieceSize = 256 << 10

// standIn is the only item that is left of a list which was cut out.
const standIn = "sweepscope-stand-in-for-a-long-list"

// longLists has the pieces of each list, by the line on which it starts. A piece is whole items.
type longLists map[int][][]byte

// readInPieces reports false if the text has no list of over one piece, or cannot be read so.
func readInPieces(job *input.Job, text []byte, size int) ([]*Node, bool, error) {
	if len(text) <= size || hasOddBreaks(text) {
		return nil, false, nil
	}
	rest, lists := cutLists(job, text, size)
	if len(lists) == 0 {
		return nil, false, nil
	}
	c := newConverter(job, text)
	c.lists = lists
	documents, err := c.documents(rest)
	if input.IsOverLimit(err) {
		return nil, true, err
	}
	return documents, err == nil && len(c.lists) == 0, nil
}

// hasOddBreaks reports whether YAML would see line breaks other than those that end in LF.
func hasOddBreaks(text []byte) bool {
	isIn := func(odd string) bool { return bytes.Contains(text, []byte(odd)) }
	hasLoneReturn := bytes.Count(text, []byte("\r")) != bytes.Count(text, []byte("\r\n"))
	return hasLoneReturn || slices.ContainsFunc([]string{"\u0085", "\u2028", "\u2029"}, isIn)
}

// cutLists gives the text with a stand-in and blank lines in place of each long list, and those by line.
func cutLists(job *input.Job, text []byte, size int) (rest []byte, lists longLists) {
	lists = longLists{}
	for line := 1; len(text) > 0; {
		job.Check()
		length := lineLength(text)
		margin, isItem := marginOf(text[:length])
		var pieces [][]byte
		if isItem {
			pieces, length = piecesOf(text, margin, size)
		}
		breaks := bytes.Count(text[:length], newline)
		if len(pieces) > 1 {
			lists[line] = pieces
			rest = append(append(rest, text[:margin]...), "- "+standIn...)
			rest = append(rest, bytes.Repeat(newline, breaks)...)
		} else {
			rest = append(rest, text[:length]...)
		}
		line, text = line+breaks, text[length:]
	}
	return rest, lists
}

// piecesOf cuts up the list that starts a text, and gives its length.
func piecesOf(text []byte, margin, size int) (pieces [][]byte, end int) {
	start := 0
	for line := range bytes.Lines(text) {
		own, isItem := marginOf(line)
		content := bytes.TrimSpace(line)
		isRemark := len(content) == 0 || content[0] == '#'
		if !isRemark && (own < margin || own == margin && !isItem) {
			break
		}
		if isItem && own == margin && end-start >= size {
			pieces, start = append(pieces, text[start:end]), end
		}
		end += len(line)
	}
	return append(pieces, text[start:end]), end
}

var newline = []byte("\n")

func lineLength(text []byte) int {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return end + 1
	}
	return len(text)
}

// marginOf counts the spaces that start a line, and reports whether an item of a list follows them.
func marginOf(line []byte) (margin int, isItem bool) {
	content := bytes.TrimLeft(line, " ")
	isItem = len(content) > 1 && content[0] == '-' && (content[1] == ' ' || content[1] == '\n' || content[1] == '\r')
	return len(line) - len(content), isItem
}

// addPieces adds to a list the items for which a node stands in, and reports whether it does.
func (c *converter) addPieces(list *Node, item *yaml.Node, depth int) (bool, error) {
	pieces, isCut := c.lists[item.Line]
	if !isCut || item.Value != standIn {
		return false, nil
	}
	delete(c.lists, item.Line)
	own := converter{job: c.job, budget: c.budget, linesBefore: item.Line - 1}
	for _, piece := range pieces {
		roots := 0
		err := own.parse(piece, func(root *yaml.Node) error {
			if roots++; roots > 1 || root.Kind != yaml.SequenceNode {
				return errNotInPieces
			}
			return own.addItems(list, root, depth)
		})
		if err != nil {
			return true, err
		}
		own.linesBefore += bytes.Count(piece, newline)
	}
	c.budget = own.budget
	return true, nil
}
