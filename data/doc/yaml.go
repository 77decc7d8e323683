package doc

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sweepscope/sweepscope/data/input"
)

// YAML reads each document of a YAML text.
func YAML(text []byte) ([]*Node, error) {
	if len(text) > input.MaxDocument {
		return nil, input.TooMany(0, input.MaxDocument, "of YAML")
	}
	var documents []*Node
	// Aliases can multiply a few bytes into billions of values.
	c := converter{budget: 100_000 + 4*len(text)}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, yamlFault(err)
		}
		for _, content := range root.Content {
			node, err := c.convert(content, 0)
			if err != nil {
				return nil, err
			}
			documents = append(documents, &node)
		}
	}
}

var yamlPlace = regexp.MustCompile(`^line (\d+): `)

func yamlFault(err error) *input.Fault {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if place := yamlPlace.FindStringSubmatch(cause); place != nil {
		line, _ = strconv.Atoi(place[1])
		cause = cause[len(place[0]):]
	}
	return &input.Fault{Line: line, Cause: "not valid YAML: " + cause}
}

type converter struct{ budget int }

func (c *converter) convert(from *yaml.Node, depth int) (Node, error) {
	node := Node{Line: int32(from.Line)}
	if c.budget--; c.budget < 0 {
		return node, &input.Fault{Line: from.Line, Cause: "aliases expand past the limit of 4 values for each byte of the file", OverLimit: true}
	}
	if depth > input.MaxDepth {
		return node, input.TooMany(from.Line, input.MaxDepth, "levels of nesting")
	}
	switch from.Kind {
	case yaml.AliasNode:
		return c.convert(from.Alias, depth+1)
	case yaml.SequenceNode:
		node.Kind = List
		for _, item := range from.Content {
			child, err := c.convert(item, depth+1)
			if err != nil {
				return node, err
			}
			node.add(child)
		}
	case yaml.MappingNode:
		node.Kind = Object
		for i := 0; i+1 < len(from.Content); i += 2 {
			child, err := c.convert(from.Content[i+1], depth+1)
			if err != nil {
				return node, err
			}
			if child.Key = from.Content[i].Value; from.Content[i].ShortTag() == "!!merge" && child.Kind == Object {
				node.Items = append(node.Items, child.Items...)
			} else {
				node.Items = append(node.Items, child)
			}
		}
	default:
		switch tag := from.ShortTag(); {
		case tag == "!!null":
		case (tag == "!!int" || tag == "!!float") && from.Decode(&node.Value) == nil:
			node.Kind, node.Word = Number, from.Value
		default:
			node.Kind, node.Word = Text, from.Value
		}
	}
	return node, nil
}
