package describe

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// This file stores corrections: beside the data or, where that cannot be written, for the user alone.

// Shelf is the two files that can hold the corrections of one folder.
type Shelf struct {
	Shared string
	// Personal is empty where the user has no config folder.
	Personal string
}

// ShelfOf puts the personal file under the config folder, at the data's own path.
func ShelfOf(folder, config string) Shelf {
	shelf := Shelf{Shared: filepath.Join(folder, FileName)}
	whole, err := filepath.Abs(folder)
	if err == nil {
		whole, err = filepath.EvalSymlinks(whole)
	}
	if err == nil && config != "" {
		volume := filepath.VolumeName(whole)
		shelf.Personal = filepath.Join(config, "corrections", strings.Trim(volume, `:\`), whole[len(volume):], FileName)
	}
	return shelf
}

// Change is a description as it is, and as it would be with some corrections.
type Change struct {
	Path string
	// IsPersonal is set for the file in the config folder.
	IsPersonal    bool
	Before, After []byte
}

// Plan works out the change that stores some corrections and any view to open on, and writes nothing.
// A personal file lies over the shared one, so once there is one it takes them all.
func (s Shelf) Plan(
	corrections []model.Correction, opening *model.Question, canWrite func(path string) bool,
) (Change, error) {
	change := Change{Path: s.Shared}
	_, err := os.Stat(s.Personal)
	if err == nil || !canWrite(s.Shared) {
		change = Change{Path: s.Personal, IsPersonal: true}
	}
	if change.Path == "" {
		return change, fmt.Errorf("%s cannot be written, and there is no config folder", s.Shared)
	}
	_, change.Before, err = Read(change.Path)
	if err == nil {
		change.After, err = withCorrections(change.Before, corrections, change.IsPersonal)
	}
	if err == nil && opening != nil {
		change.After, err = withOpening(change.After, *opening)
	}
	if err != nil {
		return change, fmt.Errorf("%s: %w; it was not changed", change.Path, err)
	}
	return change, nil
}

// CanWrite reports whether a file could be replaced, and if it is there, whether it may be.
func CanWrite(path string) bool {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return false
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil || file.Close() != nil {
			return false
		}
	}
	// The superuser could write to a folder that is marked read-only, but it is meant not to be.
	if info, err := os.Stat(filepath.Dir(path)); err != nil || info.Mode().Perm()&0o222 == 0 {
		return false
	}
	probe, err := os.CreateTemp(filepath.Dir(path), "."+FileName+".*")
	return err == nil && probe.Close() == nil && os.Remove(probe.Name()) == nil
}

// Write carries the change out, unless the file is no longer as it was.
func (c Change) Write() error {
	if c.IsPersonal {
		if err := os.MkdirAll(filepath.Dir(c.Path), 0o700); err != nil {
			return err
		}
	}
	return Replace(c.Path, func(w io.Writer) error {
		if _, err := w.Write(c.After); err != nil {
			return fmt.Errorf("%s: %w", c.Path, input.Reason(err))
		}
		if _, now, err := Read(c.Path); err != nil || !bytes.Equal(now, c.Before) {
			return fmt.Errorf("%s has changed meanwhile, and was left as it is", c.Path)
		}
		return nil
	})
}

// withCorrections gives the text of a sound description, or of none, with some corrections put in.
// A withdrawal removes what it names. Only a personal file keeps one, for what the shared file says.
func withCorrections(text []byte, corrections []model.Correction, isPersonal bool) ([]byte, error) {
	d, err := openDocument(text)
	if err != nil {
		return nil, err
	}
	for _, c := range corrections {
		stored, err := d.stored()
		if err != nil {
			return nil, err
		}
		isWithdrawn := false
		for _, old := range stored {
			isWithdrawn = isWithdrawn || recipe.Withdraws(c, old)
			// A new choice for the same subject takes the old one's line, and keeps its comment.
			keepsLine := c.Subject == old.Subject && keyOf(c) == keyOf(old) && d.isMapping(c) &&
				recipe.FilterOf(c) == ""
			if !keepsLine && (recipe.Withdraws(c, old) || recipe.Replaces(c, old) || c.Says(old)) {
				d.remove(old)
			}
		}
		if c.Flag != recipe.Without || isPersonal && !isWithdrawn {
			d.add(c)
		}
	}
	return d.bytes()
}

func withOpening(text []byte, q model.Question) ([]byte, error) {
	d, err := openDocument(text)
	if err != nil {
		return nil, err
	}
	d.writeQuestion(d.edit("open"), q)
	return d.bytes()
}

func (d *document) stored() ([]model.Correction, error) {
	text, err := encode(&d.tree)
	if err != nil {
		return nil, err
	}
	description, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return description.Recipe("").Corrections, nil
}

func (d *document) isMapping(c model.Correction) bool {
	at := indexOf(d.root().Content, keyOf(c))
	return at >= 0 && d.root().Content[at+1].Kind == yaml.MappingNode
}

func (d *document) add(c model.Correction) {
	kind, _ := recipe.KindOf(c.Flag)
	d.raise(recipe.VersionOf(c))
	node := d.edit(keyOf(c))
	isEmpty := node.Kind == 0 || node.Tag == "!!null"
	switch {
	case c.Subject == "" && (isEmpty || c.Flag == recipe.Decimal):
		setScalar(node, c.Choice)
	case keyOf(c) == columnsKey:
		makeBlockMapping(node)
		setMapping(member(node, c.Subject), c.Choice)
	case kind.IsPair && c.Flag != recipe.As && c.Subject != "" && (isEmpty || node.Kind == yaml.MappingNode):
		if isEmpty {
			makeBlockMapping(node)
		}
		setScalar(member(node, c.Subject), c.Choice)
	default:
		makeList(node)
		node.Content = append(node.Content, itemOf(c))
	}
}

// setMapping keeps what else is said of a column: its role, its direction and its blanks.
func setMapping(node *yaml.Node, target string) {
	if node.Kind != yaml.MappingNode {
		setScalar(node, target)
		return
	}
	name, symbol, _ := strings.Cut(target, ":")
	removeMember(node, "inferred")
	for _, field := range []model.Fact{{Name: "name", Value: name}, {Name: "unit", Value: symbol}} {
		if field.Value == "" {
			removeMember(node, field.Name)
		} else {
			setScalar(member(node, field.Name), field.Value)
		}
	}
}

func itemOf(c model.Correction) *yaml.Node {
	item := &yaml.Node{}
	if c.Reason == "" {
		setScalar(item, c.Value())
		return item
	}
	item.Kind = yaml.MappingNode
	setScalar(member(item, "where"), c.Subject)
	setScalar(member(item, recipe.Reason), c.Reason)
	return item
}

// makeList turns any of the forms of a key's corrections into a list of the flag's values.
func makeList(node *yaml.Node) {
	var items []*yaml.Node
	switch {
	case node.Kind == yaml.SequenceNode:
		return
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			setScalar(pair[1], pair[0].Value+"="+pair[1].Value)
			pair[1].HeadComment = pair[0].HeadComment
			items = append(items, pair[1])
		}
	case node.Kind != 0 && node.Tag != "!!null":
		items = append(items, new(*node))
		node.LineComment = ""
	}
	node.Kind, node.Tag, node.Value, node.Style, node.Content = yaml.SequenceNode, "", "", 0, items
}

// remove takes a correction out, and its key too if that has no other.
func (d *document) remove(c model.Correction) {
	kind, _ := recipe.KindOf(c.Flag)
	node := d.edit(keyOf(c))
	if node.Kind == yaml.MappingNode {
		removeMember(node, c.Subject)
	} else {
		makeList(node)
		var kept []*yaml.Node
		for _, item := range node.Content {
			kept = append(kept, itemsWithout(kind, item, c)...)
		}
		node.Content = kept
	}
	if len(node.Content) == 0 {
		removeMember(d.root(), keyOf(c))
	}
}

// itemsWithout gives what is left of an item, which for prices may hold several corrections.
func itemsWithout(kind recipe.Kind, item *yaml.Node, c model.Correction) (left []*yaml.Node) {
	text := item.Value
	if item.Kind == yaml.MappingNode {
		text = member(item, "where").Value
	}
	// The file has been read whole.
	held, _ := kind.Parse(text)
	if !slices.ContainsFunc(held, c.Says) {
		return []*yaml.Node{item}
	}
	for _, other := range slices.DeleteFunc(held, c.Says) {
		left = append(left, itemOf(other))
	}
	return left
}
