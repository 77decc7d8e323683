package describe

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// document is a sound description that is being edited.
type document struct {
	text []byte
	tree yaml.Node
	// edited are the keys at the top whose values may have changed.
	edited []string
}

func openDocument(text []byte) (*document, error) {
	if text == nil {
		text = fmt.Appendf(nil, "version: %d\n", firstVersion)
	}
	d := &document{text: bytes.TrimPrefix(input.ToUTF8(text), []byte("\uFEFF"))}
	return d, yaml.Unmarshal(d.text, &d.tree)
}

func (d *document) root() *yaml.Node { return d.tree.Content[0] }

// edit gives the value of a key at the top, adding the key if it is new.
func (d *document) edit(key string) *yaml.Node {
	if !slices.Contains(d.edited, key) {
		d.edited = append(d.edited, key)
	}
	return member(d.root(), key)
}

// raise sets the version, if the file has a lower one.
func (d *document) raise(version int) {
	if stated, _ := strconv.ParseFloat(member(d.root(), "version").Value, 64); stated < float64(version) {
		setScalar(d.edit("version"), strconv.Itoa(version))
	}
}

// bytes writes only the edited keys anew, so that all other lines stay as the user laid them out.
// Where that would change what the file says, the whole is written anew, with its comments. It fails
// if the outcome could not be read.
func (d *document) bytes() ([]byte, error) {
	whole, err := encode(&d.tree)
	if err != nil {
		return nil, err
	}
	if spliced, err := d.spliced(); err == nil && saysTheSame(spliced, whole) {
		return spliced, nil
	}
	_, err = Parse(whole)
	return whole, err
}

func saysTheSame(a, b []byte) bool {
	first, errA := Parse(a)
	second, errB := Parse(b)
	return errA == nil && errB == nil && reflect.DeepEqual(first, second)
}

func (d *document) spliced() ([]byte, error) {
	var original yaml.Node
	if err := yaml.Unmarshal(d.text, &original); err != nil {
		return nil, err
	}
	newline := "\n"
	if bytes.Contains(d.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(string(d.text), newline) + newline))
	keys := original.Content[0].Content
	var out strings.Builder
	done := 0
	for _, key := range d.editedInOrder(keys) {
		start, end := linesOf(key, keys, lines)
		section, err := d.section(key, trailingComments(lines[end:]))
		if err != nil || start < done {
			return nil, errors.Join(err, errors.New("two keys share a line"))
		}
		out.WriteString(strings.Join(lines[done:start], "") + strings.ReplaceAll(section, "\n", newline))
		done = end
	}
	return []byte(out.String() + strings.Join(lines[done:], "")), nil
}

// editedInOrder puts the keys that the file has first, as it has them.
func (d *document) editedInOrder(keys []*yaml.Node) []string {
	place := func(key string) int {
		if at := indexOf(keys, key); at >= 0 {
			return at
		}
		return len(keys)
	}
	return slices.SortedStableFunc(slices.Values(d.edited), func(a, b string) int { return place(a) - place(b) })
}

// linesOf finds a key with its value, without the blank lines and comments that follow. A new key
// goes at the end.
func linesOf(key string, keys []*yaml.Node, lines []string) (start, end int) {
	at := indexOf(keys, key)
	if at < 0 {
		return len(lines), len(lines)
	}
	start, end = min(keys[at].Line-1, len(lines)), len(lines)
	if at+2 < len(keys) {
		end = max(start, min(keys[at+2].Line-1, end))
	}
	for end > start+1 && isFiller(lines[end-1]) {
		end--
	}
	return start, end
}

// trailingComments lists the comments with which some lines start.
func trailingComments(lines []string) (comments []string) {
	for _, line := range lines {
		if !isFiller(line) {
			break
		}
		comments = append(comments, strings.TrimSpace(line))
	}
	return comments
}

func isFiller(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// section writes one key with its value, without the comments above and below, which stay in place.
func (d *document) section(key string, below []string) (string, error) {
	at := indexOf(d.root().Content, key)
	if at < 0 {
		return "", nil
	}
	name := *d.root().Content[at]
	name.HeadComment, name.FootComment = "", ""
	text, err := encode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{&name, d.root().Content[at+1]}})
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), func(line string) bool {
		return line == "\n" || slices.Contains(below, strings.TrimSpace(line))
	})
	return strings.Join(lines, ""), err
}

func encode(node *yaml.Node) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(node), encoder.Close())
	return text.Bytes(), err
}

// indexOf finds a key among the keys and values of a mapping.
func indexOf(content []*yaml.Node, key string) int {
	for i := 0; i+1 < len(content); i += 2 {
		if content[i].Value == key {
			return i
		}
	}
	return -1
}

// member finds the value of a key, adding the key if it is new.
func member(mapping *yaml.Node, key string) *yaml.Node {
	if at := indexOf(mapping.Content, key); at >= 0 {
		return mapping.Content[at+1]
	}
	mapping.Content = append(mapping.Content, scalar(key), &yaml.Node{})
	return mapping.Content[len(mapping.Content)-1]
}

func removeMember(mapping *yaml.Node, key string) {
	if at := indexOf(mapping.Content, key); at >= 0 {
		mapping.Content = slices.Delete(mapping.Content, at, at+2)
	}
}

// makeBlockMapping readies a value that is new, blank or written as {} for members, a line each.
func makeBlockMapping(node *yaml.Node) {
	if node.Kind != yaml.MappingNode {
		node.Kind = yaml.MappingNode
		node.Tag, node.Value = "", ""
	}
	node.Style = 0
}

func scalar(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
}

// setScalar gives a node a value, and keeps its comments. A number goes without quotes.
func setScalar(node *yaml.Node, value string) {
	node.Kind, node.Tag, node.Value, node.Style, node.Content = yaml.ScalarNode, "!!str", value, 0, nil
	if plainNumber.MatchString(value) {
		node.Tag = ""
	}
}

var plainNumber = lazy.Compile(`^(?:0|[1-9]\d{0,9})(?:\.\d+)?$`)
