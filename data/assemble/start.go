package assemble

import (
	"github.com/sweepscope/sweepscope/data/infer"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file makes the parts that the stages start from.

// start makes a part of each table, and of each tool's runs in each input.
func start(job *input.Job, inputs []*Input, options Options) (*experiment, error) {
	e := &experiment{job: job, inputs: inputs, options: options, outcomes: map[attempt]error{}}
	for _, in := range inputs {
		first := len(e.files)
		for _, f := range in.Files {
			e.files = append(e.files, &file{File: f, input: in, use: model.UsedForRuns, why: byFormat(f.holds())})
		}
		own, err := partsOf(job, in, e.files[first:])
		if err != nil {
			return nil, &input.FileError{Path: in.Path, Cause: err}
		}
		e.parts = append(e.parts, own...)
	}
	return e, nil
}

func partsOf(job *input.Job, in *Input, files []*file) ([]*part, error) {
	parts, err := toolParts(job, in, files)
	if err != nil {
		return nil, err
	}
	together := readTogether(job, in, files)
	for _, f := range files {
		for _, t := range f.Tables {
			if columns, is := together[t]; is {
				t = t.Clone()
				t.Columns = columns
			}
			parts = append(parts, tablePart(f, t))
		}
	}
	shareSpeedMeanings(parts)
	infer.ShareTimeUnits(draftsOf(parts))
	for _, f := range files {
		if f.Requests != nil && !in.IsFolder {
			parts = append(parts, requestsPart(f))
		}
	}
	return parts, nil
}

// toolParts makes a part of each tool's runs. Fields that users added are read as home-made ones are.
func toolParts(job *input.Job, in *Input, files []*file) ([]*part, error) {
	type kind struct {
		tool         string
		isIncidental bool
	}
	var tools []kind
	pieces := map[kind][]piece{}
	for _, f := range files {
		for _, run := range f.Runs {
			tool := kind{run.Tool, run.IsIncidental()}
			row := int32(len(pieces[tool]))
			if row == 0 {
				tools = append(tools, tool)
			}
			pieces[tool] = append(pieces[tool], piece{start: row, end: row + 1, file: f, run: run})
		}
	}
	parts := make([]*part, len(tools))
	for i, tool := range tools {
		var err error
		parts[i], err = toolPart(job, in, pieces[tool])
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func toolPart(job *input.Job, in *Input, pieces []piece) (*part, error) {
	first := pieces[0].run
	t := &table.Table{Title: first.Tool, Format: first.Format, Kind: model.Runs, Job: job}
	t.FileOf = func(row int) string { return in.shown(pieces[row].file.Path) }
	requests := map[int32]*model.Dataset{}
	for _, one := range pieces {
		if err := one.run.AddTo(t); err != nil {
			return nil, err
		}
		if one.run.Requests != nil {
			requests[one.start] = one.run.Requests.Freeze()
		}
	}
	drafts, err := infer.Tables([]*table.Table{t}, in.Recipe)
	if err != nil {
		return nil, err
	}
	p := &part{Draft: &model.Draft{Name: t.Title, Kind: t.Kind, Format: t.Format, Rows: t.Rows}, pieces: pieces}
	if len(drafts) > 0 {
		p.Draft = drafts[0]
	}
	p.Requests = requests
	p.Put(model.NewConstant(standard(metric.Tool, "each file's content shows which tool wrote it"), first.Tool, p.Rows))
	return p, nil
}

// standard describes a column of the vocabulary that no file states.
func standard(name, why string) model.Info {
	info := model.Describe(name, "")
	info.Why = model.Grounds{Meaning: byFormat(why), Role: infer.StatedRole(info)}
	return info
}

// wholePart copies a draft, which stays cached as it is.
func wholePart(f *file, original *model.Draft) *part {
	p := &part{Draft: original.Clone(), pieces: []piece{{end: int32(original.Rows), file: f}}}
	p.Notes = nil
	return p
}

// tablePart names a folder's table after its file or, if the file has several, after its title.
// That title then also tells its rows from those of the tables that it may be stacked with.
func tablePart(f *file, t *model.Draft) *part {
	p := wholePart(f, t)
	switch {
	case !f.input.IsFolder:
	case len(f.Tables) == 1 || t.Name == "":
		p.Name = f.stem()
	case p.Column(metric.Section) == nil:
		info := model.Info{Name: metric.Section, Role: metric.Dimension}
		info.Why.Role = byFormat("a dimension, since it is the title of one of a file's tables")
		p.Put(model.NewConstant(info, t.Name, p.Rows))
	}
	return p
}
