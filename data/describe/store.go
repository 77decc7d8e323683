package describe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"
	"go.yaml.in/yaml/v3"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
)

// maxSize is far more than any description needs.
const maxSize = 8 << 20

// Read gives a description and its text. A file that is absent or blank describes nothing.
func Read(path string) (*Description, []byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Description{}, nil, nil
	case err != nil:
		return nil, nil, input.Reason(err)
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("not a regular file")
	case info.Size() > maxSize:
		return nil, nil, input.TooMany(0, maxSize, "a description")
	}
	text, err := os.ReadFile(path)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return &Description{}, nil, input.Reason(err)
	}
	description, err := Parse(text)
	return description, text, err
}

// SaveView adds a view to a file of views, or replaces the one of its name. It edits the file as
// it is at that moment, under a lock, and keeps its comments. A file that cannot be read whole is
// left alone.
func SaveView(path string, q model.Question) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	if err != nil {
		return err
	}
	defer unlock()
	_, text, err := Read(path)
	if err != nil {
		return fmt.Errorf("%s: %w; it was not changed", path, err)
	}
	edited, err := withView(text, q)
	if err != nil {
		return fmt.Errorf("%s: the view cannot be stored: %w", path, err)
	}
	return Replace(path, func(w io.Writer) error {
		_, err := w.Write(edited)
		return err
	})
}

// withView gives the text of a sound description, or of none, with a view put in.
func withView(text []byte, q model.Question) ([]byte, error) {
	d, err := openDocument(text)
	if err != nil {
		return nil, err
	}
	if !recipe.AreOfVersion1(q.Reading...) {
		d.raise(Version)
	}
	views := d.edit("views")
	makeBlockMapping(views)
	d.writeQuestion(member(views, q.Name), q)
	return d.bytes()
}

// writeQuestion keeps the caption of the view that it replaces, since captions are written by hand.
func (d *document) writeQuestion(node *yaml.Node, q model.Question) {
	if spec, err := view.FromQuestion(q); err == nil && spec.IsYoung() {
		d.raise(Version)
	}
	if q.Caption == "" {
		q.Caption = member(node, "caption").Value
	}
	*node = yaml.Node{Kind: yaml.MappingNode, Anchor: node.Anchor}
	fields := []model.Fact{
		{Name: "caption", Value: q.Caption},
		{Name: "dataset", Value: q.Dataset},
		{Name: "command", Value: q.Command},
	}
	for _, field := range slices.Concat(fields, q.Options) {
		if field.Value != "" {
			*member(node, field.Name) = *scalar(field.Value)
		}
	}
	addItem := func(key string, item *yaml.Node) {
		list := member(node, key)
		list.Kind = yaml.SequenceNode
		list.Content = append(list.Content, item)
	}
	for _, flag := range q.Reading {
		if recipe.AreOfVersion1(q.Reading...) || flag.Name == recipe.Merge {
			addItem(flag.Name, scalar(flag.Value))
		} else {
			pair := []*yaml.Node{scalar(flag.Name), scalar(flag.Value)}
			addItem(correctionsKey, &yaml.Node{Kind: yaml.MappingNode, Content: pair})
		}
	}
	for _, path := range q.Paths {
		addItem("paths", scalar(path))
	}
}

// Replace writes a file so that a reader sees all of the old content or all of the new. A link
// is followed, and the mode of an existing file is kept.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("%s: %w", path, input.Reason(err))
	}
	err = errors.Join(write(temporary), temporary.Chmod(mode), temporary.Sync(), temporary.Close())
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}
