package assemble

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/infer"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// This file carries out what the user says of single tables of a file.

// TableNames gives the name by which a correction knows each of the file's tables: its title, or else
// the header of its first result. Where an earlier table has the title, it is both, and then a number.
func (f *File) TableNames() []string {
	names, taken := make([]string, len(f.Tables)), model.WordSet{}
	for i, t := range f.Tables {
		wanted, result := strings.TrimSpace(model.Printable(t.Name)), "table"
		if at := slices.IndexFunc(t.Columns, infer.IsResult); at >= 0 {
			result = t.Columns[at].Header()
		}
		if taken[strings.ToLower(wanted)] {
			wanted += "/" + result
		}
		wanted = cmp.Or(wanted, result)
		names[i] = wanted
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s-%d", wanted, n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

func (in *Input) checkTableUse(c model.Correction) error {
	at := strings.LastIndex(c.Subject, recipe.TableMark)
	files, table := c.Subject[:at], c.Subject[at+1:]
	var tables []string
	for _, f := range in.Files {
		for _, name := range f.TableNames() {
			switch {
			case recipe.NamesTable(c, f.Path, name) && model.Use(c.Choice) == model.Failed:
				return errors.New("a table is no failed run; give its rows a failure with --set")
			case recipe.NamesTable(c, f.Path, name):
				return nil
			case recipe.NamesFile(model.Correction{Subject: files}, f.Path) && !slices.Contains(tables, name):
				tables = append(tables, name)
			}
		}
	}
	fault := &recipe.NoMatch{What: "no table is named " + c.Subject}
	if nearest := model.Nearest(table, tables); nearest != "" {
		fault.Nearest = files + recipe.TableMark + nearest
	} else if len(tables) > 0 {
		fault.What += "; the tables are " + model.List(tables)
	} else if nearest := model.Nearest(files, in.pathsWithTables()); nearest != "" {
		fault.Nearest = nearest + recipe.TableMark + table
	}
	return fault
}

func (in *Input) pathsWithTables() (paths []string) {
	for _, f := range in.Files {
		if len(f.Tables) > 0 {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// pickTables drops the tables that the user skips, before they can count as evidence of anything. It
// also puts in each file's report the names of its tables, where it has several.
func pickTables(e *experiment) (decisions []decision) {
	tables := map[*file][]*part{}
	for _, p := range e.parts {
		if p.isTable() {
			tables[p.firstFile()] = append(tables[p.firstFile()], p)
		}
	}
	skipped := map[*part]bool{}
	for _, f := range e.files {
		names := f.TableNames()
		said := make([]model.Correction, len(names))
		var kept []*model.Draft
		for i, name := range names {
			said[i], _ = f.input.Recipe.UseOfTable(f.Path, name)
			if model.Use(said[i].Choice) == model.Skipped {
				skipped[tables[f][i]] = true
				continue
			}
			kept = append(kept, f.Tables[i])
			if said[i].Choice != "" {
				// The name is how saidUse knows the table again.
				tables[f][i].Name = name
			}
		}
		if len(names) > 1 || len(names) == 1 && said[0].Choice != "" {
			decisions = append(decisions, f.useByTables(names, said))
		}
		if len(kept) < len(f.Tables) {
			// What was read is shared with later loads.
			f.File = &File{Content: new(*f.Content), Path: f.Path, Names: f.Names}
			f.Tables = kept
		}
	}
	e.parts = slices.DeleteFunc(e.parts, func(p *part) bool { return skipped[p] })
	if len(e.parts) == 0 && len(skipped) > 0 {
		e.fault = &input.FileError{Path: pathOf(e.inputs), Cause: errors.New("every table is marked as skipped")}
	}
	return decisions
}

// useByTables decides what a file is, from what the user said of each table. It is still open to the
// evidence while a table that they said nothing of could be anything.
func (f *file) useByTables(names []string, said []model.Correction) decision {
	var words []string
	uses := model.WordSet{}
	if len(f.Runs) > 0 {
		words, uses[""] = append(words, f.runsPhrase()), true
	}
	for i, t := range f.Tables {
		about := tablePhrase(t) + ", " + recipe.TableMark + names[i]
		if said[i].Choice != "" {
			about += ", " + recipe.UseGround(said[i]).Reason
		}
		words, uses[said[i].Choice] = append(words, about), true
	}
	use, why := model.Skipped, model.Ground{By: model.ByUser, Reason: strings.Join(words, "; ")}
	switch {
	case uses[string(model.UsedForRuns)]:
		use = model.UsedForRuns
	case uses[""]:
		use, why.By = model.UsedForRuns, model.ByFormat
	case uses[string(model.Summary)]:
		use = model.Summary
	}
	return useOf(f, use, why)
}

// saidUse is what the user said of a table, or else of its file.
func (p *part) saidUse() model.Use {
	f := p.firstFile()
	if said, ok := f.input.Recipe.UseOfTable(f.Path, p.Name); ok && model.Use(said.Choice) != model.Skipped {
		return model.Use(said.Choice)
	}
	return f.said
}
