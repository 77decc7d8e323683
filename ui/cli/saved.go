package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweepscope/sweepscope/data/builtin"
	"github.com/sweepscope/sweepscope/data/describe"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// configFolder holds what is stored for the user alone.
func (a *app) configFolder() (string, error) {
	usual, err := os.UserConfigDir()
	folder := cmp.Or(a.getenv("XDG_CONFIG_HOME"), usual)
	if folder == "" {
		return "", fmt.Errorf("there is no config folder: %w", err)
	}
	return filepath.Join(folder, "sweepscope"), nil
}

// viewsPath is the user's file of saved views.
func (a *app) viewsPath() (string, error) {
	folder, err := a.configFolder()
	return filepath.Join(folder, "views.yaml"), err
}

func readViews(path string) ([]model.Question, error) {
	description, _, err := describe.Read(path)
	if err != nil {
		return nil, &input.FileError{Path: path, Cause: err}
	}
	return description.Views, nil
}

// ownViews gives the user's saved views. With no config folder there are none.
func (a *app) ownViews() ([]model.Question, error) {
	path, err := a.viewsPath()
	if err != nil || a.client != nil {
		return nil, nil
	}
	return readViews(path)
}

// save stores a view with what it takes to read its data again from anywhere.
func (a *app) save(s *opened, q model.Question, corrections []model.Correction) error {
	path, err := a.viewsPath()
	if err != nil {
		return err
	}
	q.Paths, err = session.AbsolutePaths(s.paths)
	if err != nil {
		return err
	}
	q.Reading = a.readingOf(s, anchored(corrections), q.Command)
	return describe.SaveView(path, q)
}

func indexOfView(views []model.Question, name string) int {
	return slices.IndexFunc(views, func(q model.Question) bool { return q.Name == name })
}

// findSavedView looks for --view in the user's file and, if there is no PATH, in the description
// of the current folder. With no PATH, the view's own paths are read.
func (a *app) findSavedView(paths []string) (*model.Question, []string, error) {
	if a.savedView == "" {
		return nil, paths, nil
	}
	if described, found := a.describedView(paths); found || a.client != nil {
		return nil, paths, a.takeReading(recipe.CarriedBy(described))
	}
	var team []model.Question
	own, err := a.ownViews()
	if err == nil && len(paths) == 0 {
		team, err = readViews(describe.FileName)
	}
	views := slices.Concat(team, own)
	at := indexOfView(views, a.savedView)
	if err != nil || at < 0 {
		return nil, paths, err
	}
	found := views[at]
	if len(paths) == 0 {
		paths = found.Paths
	}
	describesThisFolder := at < len(team) && !slices.Contains(builtin.Names, found.Dataset)
	if len(paths) == 0 && describesThisFolder {
		paths = []string{"."}
	}
	switch {
	case len(found.Paths) > 0 && areTheSame(paths, found.Paths):
		err = a.takeReading(found.Reading)
	case len(found.Paths) == 0 && (len(paths) == 0 || at < len(team)):
		err = a.takeReading(recipe.CarriedBy(found))
	}
	return &found, paths, err
}

// describedView finds --view beside the data before that is loaded, for the corrections that it carries.
func (a *app) describedView(paths []string) (model.Question, bool) {
	var views []model.Question
	if a.client != nil {
		views = describedViews(a.served.Latest().Studies)
	} else {
		views = session.ViewsBeside(paths)
	}
	if at := indexOfView(views, a.savedView); at >= 0 {
		return views[at], true
	}
	return model.Question{}, false
}

func areTheSame(paths, saved []string) bool {
	whole, err := session.AbsolutePaths(paths)
	return slices.Equal(paths, saved) || err == nil && slices.Equal(whole, saved)
}

// viewsFor gives the user's views, without the corrections of those that were saved on other data.
func (a *app) viewsFor(paths []string) ([]model.Question, error) {
	views, err := a.ownViews()
	for i, q := range views {
		if !areTheSame(paths, q.Paths) {
			views[i].Reading = nil
		}
	}
	return views, err
}

// describedViews lists the views that the descriptions of the datasets hold.
func describedViews(studies []*analysis.Study) []model.Question {
	var views []model.Question
	for _, study := range studies {
		for _, q := range study.Views() {
			if indexOfView(views, q.Name) < 0 {
				q.Reading = recipe.CarriedBy(q)
				views = append(views, q)
			}
		}
	}
	return views
}

// savedAmong finds --view beside the data, or else takes the one already found.
func (a *app) savedAmong(studies []*analysis.Study, found *model.Question) (model.Question, error) {
	views := describedViews(studies)
	if at := indexOfView(views, a.savedView); at >= 0 {
		return views[at], nil
	}
	if found != nil {
		return *found, nil
	}
	names := cmp.Or(model.List(a.savedViewNames(studies)), "none yet, and w in the explorer saves one")
	return model.Question{}, fmt.Errorf("no saved view is named %q; there are: %s", a.savedView, names)
}

// savedViewNames lists the views beside the data, and the user's own if those can be read.
func (a *app) savedViewNames(studies []*analysis.Study) []string {
	own, _ := a.ownViews()
	var names []string
	for _, q := range append(describedViews(studies), own...) {
		names = append(names, q.Name)
	}
	return names
}
