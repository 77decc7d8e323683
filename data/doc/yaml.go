package doc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// Aliases can multiply a few bytes into billions of values, so a file may have only so many.
const (
	valuesPerByte = 4
	spareValues   = 100_000
)

// YAML reads each document of a YAML text.
func YAML(job *input.Job, text []byte) ([]*Node, error) {
	if len(text) > input.MaxDocument {
		return nil, input.TooMany(0, input.MaxDocument, "of YAML")
	}
	if documents, isRead, err := readInPieces(job, text, pieceSize); isRead {
		return documents, err
	}
	return newConverter(job, text).documents(text)
}

func (c *converter) documents(text []byte) (documents []*Node, err error) {
	err = c.parse(text, func(root *yaml.Node) error {
		node, err := c.convert(root, 0)
		if err == nil {
			documents = append(documents, &node)
		}
		return err
	})
	if input.IsOverLimit(err) {
		return nil, err
	}
	return documents, err
}

// parse visits the library's tree of each document.
func (c *converter) parse(text []byte, visit func(root *yaml.Node) error) error {
	if line := crowdedLine(text, input.MaxYAMLValues); line > 0 {
		return input.TooMany(c.linesBefore+line, input.MaxYAMLValues, "values in a YAML document")
	}
	decoder := yaml.NewDecoder(checkedReader{c.job, bytes.NewReader(text)})
	for {
		var root yaml.Node
		err := decoder.Decode(&root)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return yamlFault(err)
		}
		for _, content := range root.Content {
			if err := visit(content); err != nil {
				return err
			}
		}
	}
}

// crowdedLine gives the line at which a document has more than so many keys and values, or zero. It goes
// by the signs that announce them, since the library cannot be asked before it has made them all.
func crowdedLine(text []byte, most int) int {
	if 2*len(text) <= most {
		return 0
	}
	number, values := 0, 0
	for line := range bytes.Lines(text) {
		number++
		if bytes.HasPrefix(line, []byte("---")) {
			values = 0
		}
		values += bytes.Count(line, []byte("- ")) + 2*bytes.Count(line, []byte(": "))
		// A comma before a space may be prose, and is counted only in brackets or among few words.
		commas := bytes.Count(line, []byte(","))
		if bytes.ContainsAny(line, "[{") || 2*commas > bytes.Count(bytes.TrimSpace(line), []byte(" ")) {
			values += max(commas-bytes.Count(line, []byte(": ")), 0)
		}
		if values > most {
			return number
		}
	}
	return 0
}

// checkedReader lets a job end while the library reads.
type checkedReader struct {
	job *input.Job
	io.Reader
}

func (r checkedReader) Read(buffer []byte) (int, error) {
	r.job.Check()
	return r.Reader.Read(buffer)
}

var yamlPlace = lazy.Compile(`^line (\d+): `)

func yamlFault(err error) *input.Fault {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	line := 0
	place := yamlPlace.FindStringSubmatch(cause)
	if place != nil {
		line, _ = strconv.Atoi(place[1])
		cause = cause[len(place[0]):]
	}
	return &input.Fault{Line: line, Cause: "not valid YAML: " + cause}
}

// converter makes nodes of the library's tree.
type converter struct {
	job *input.Job
	// budget is how many more nodes it may make.
	budget int
	// linesBefore is how far into its file the text starts.
	linesBefore int
	// lists are those that were cut out of the text, and have not been put back yet. It is nil if none was.
	lists longLists
}

func newConverter(job *input.Job, text []byte) *converter {
	return &converter{job: job, budget: spareValues + valuesPerByte*len(text)}
}

// errNotInPieces ends the attempt to read a text in pieces.
var errNotInPieces = errors.New("the text must be read whole")

func (c *converter) convert(from *yaml.Node, depth int) (Node, error) {
	line := c.linesBefore + from.Line
	c.job.Pass(line)
	c.budget--
	if c.budget < 0 {
		cause := fmt.Sprintf("aliases expand past the limit of %d values for each byte of the file", valuesPerByte)
		return Node{}, &input.Fault{Line: line, Cause: cause, OverLimit: true}
	}
	if depth > input.MaxDepth {
		return Node{}, input.TooMany(line, input.MaxDepth, "levels of nesting")
	}
	switch from.Kind {
	case yaml.AliasNode:
		if c.lists != nil {
			// A list that was cut out may have the anchor, or be what it stands for.
			return Node{}, errNotInPieces
		}
		return c.convert(from.Alias, depth+1)
	case yaml.SequenceNode:
		list := Node{Kind: List, Line: int32(line)}
		err := c.addItems(&list, from, depth)
		return list, err
	case yaml.MappingNode:
		return c.object(from, depth)
	default:
		return yamlScalar(from, int32(line)), nil
	}
}

func (c *converter) addItems(list *Node, from *yaml.Node, depth int) error {
	for _, item := range from.Content {
		wasCut, err := c.addPieces(list, item, depth)
		if !wasCut {
			var child Node
			child, err = c.convert(item, depth+1)
			list.add(c.job, child)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) object(from *yaml.Node, depth int) (Node, error) {
	object := Node{Kind: Object, Line: int32(c.linesBefore + from.Line)}
	object.Items = input.Grow(c.job, object.Items, len(from.Content)/2)
	var taken map[string]bool
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, value := from.Content[i], from.Content[i+1]
		child, err := c.convert(value, depth+1)
		if err != nil {
			return Node{}, err
		}
		child.Key = key.Value
		if key.ShortTag() != "!!merge" || child.IsScalar() {
			object.Items = append(object.Items, child)
			continue
		}
		if taken == nil {
			taken = keysOf(from)
		}
		object.merge(child, taken)
	}
	return object, nil
}

func keysOf(mapping *yaml.Node) map[string]bool {
	keys := map[string]bool{}
	for i := 0; i < len(mapping.Content); i += 2 {
		keys[mapping.Content[i].Value] = true
	}
	return keys
}

// merge adds the members of an object, or of a list of them, whose keys are not taken yet.
func (n *Node) merge(from Node, taken map[string]bool) {
	for _, item := range from.Items {
		switch {
		case from.Kind == List:
			n.merge(item, taken)
		case !taken[item.Key]:
			taken[item.Key] = true
			n.Items = append(n.Items, item)
		}
	}
}

// yamlScalar keeps a number as it was written too, so that a version 1.10 is not shown as 1.1.
func yamlScalar(from *yaml.Node, line int32) Node {
	tag := from.ShortTag()
	if tag == "!!null" {
		return Node{Line: line}
	}
	node := Node{Kind: Text, Line: line, Word: from.Value}
	if tag != "!!int" && tag != "!!float" {
		return node
	}
	if err := from.Decode(&node.Value); err == nil {
		node.Kind = Number
	}
	return node
}
