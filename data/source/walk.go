package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
)

// maxFolderDepth is deeper than any tree of results.
const maxFolderDepth = 64

// listing is the files below a folder. Paths are relative to it, with forward slashes.
type listing struct {
	files, folders []string
	// passed are the entries that are not to be opened.
	passed []model.FileReport
}

// walk lists a folder. Links are followed after everything else, and only to what has not been
// seen, so that a loop ends and no file is listed twice.
func walk(ctx context.Context, root string) (*listing, error) {
	w := walker{listing: &listing{}, root: root, seen: map[string]bool{}}
	resolved, err := filepath.EvalSymlinks(root)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err == nil {
		w.resolvedRoot = resolved
		err = w.folder(ctx, ".", resolved)
	}
	for err == nil && len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		err = w.link(ctx, link)
	}
	slices.SortFunc(w.files, model.CompareText)
	return w.listing, input.Reason(err)
}

type walker struct {
	*listing
	root, resolvedRoot string
	links              []string
	// seen holds resolved paths.
	seen map[string]bool
}

func (w *walker) pass(name string, use model.Use, why string) {
	w.passed = append(w.passed, report(name, use, why))
}

func (w *walker) folder(ctx context.Context, name, resolved string) error {
	w.seen[resolved] = true
	w.folders = append(w.folders, name)
	entries, err := os.ReadDir(filepath.Join(w.root, name))
	if err != nil && name == "." {
		return err
	}
	if err != nil {
		w.pass(name+"/", model.Unreadable, input.Reason(err).Error())
	}
	for _, entry := range entries {
		err := w.entry(ctx, path.Join(name, entry.Name()), filepath.Join(resolved, entry.Name()), entry.Type())
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

const whyHidden = "hidden"

// hydraFolder is hidden, but Hydra keeps each run's settings in it.
const hydraFolder = ".hydra"

func (w *walker) entry(ctx context.Context, name, resolved string, mode fs.FileMode) error {
	base := path.Base(name)
	switch {
	case len(w.files)+len(w.folders)+len(w.passed) > input.MaxFiles:
		return input.TooMany(0, input.MaxFiles, "files in a folder")
	case strings.HasPrefix(base, ".") && base != hydraFolder:
		w.pass(name, model.Skipped, whyHidden)
	case w.seen[resolved]:
		w.pass(name, model.Skipped, "a link to what is already read")
	case mode&fs.ModeSymlink != 0:
		w.links = append(w.links, name)
	case mode.IsDir() && softwareFolders[base]:
		w.pass(name+"/", model.Skipped, "software, not results")
	case mode.IsDir() && strings.Count(name, "/") >= maxFolderDepth:
		w.pass(name+"/", model.Unreadable, input.TooMany(0, maxFolderDepth, "nested folders").Error())
	case mode.IsDir():
		return w.folder(ctx, name, resolved)
	case !mode.IsRegular():
		w.pass(name, model.Skipped, "not a regular file")
	default:
		w.seen[resolved] = true
		if why := whyUnopened(base); why != "" {
			w.pass(name, model.Skipped, why)
		} else {
			w.files = append(w.files, name)
		}
	}
	return nil
}

func (w *walker) link(ctx context.Context, name string) error {
	resolved, err := filepath.EvalSymlinks(filepath.Join(w.root, name))
	var info fs.FileInfo
	if err == nil {
		resolved, _ = filepath.Abs(resolved)
		info, err = os.Stat(resolved)
	}
	if err != nil {
		w.pass(name, model.Skipped, "a link that leads nowhere")
		return nil
	}
	// A link to a folder above would pull in everything around the one that was named.
	below, err := filepath.Rel(resolved, w.resolvedRoot)
	if err == nil && filepath.IsLocal(below) {
		w.pass(name, model.Skipped, "a link to what is already read")
		return nil
	}
	return w.entry(ctx, name, resolved, info.Mode())
}
