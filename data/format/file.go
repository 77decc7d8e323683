package format

import (
	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
)

// File collects what the readers find in one file.
type File struct {
	// Path is where the file is, for tools that put meaning in its folders.
	Path string
	// Neighbour reads a JSON or YAML file of the same folder, or gives nil.
	Neighbour func(name string) *doc.Node
	// Job is the work that reads the file.
	Job *input.Job

	Runs []*Run
	// Warnings are faults that cost a run, not the file.
	Warnings []*input.Fault
	// Remark says why a tool's file has no runs, where that is as it should be.
	Remark string

	// current, form and line say what is being read, and where.
	current  *format
	form     string
	line     int
	requests requestLog
}

// Recognised reports whether any reader took the file for its own.
func (f *File) Recognised() bool {
	return len(f.Runs) > 0 || f.requests != nil || f.Remark != "" || len(f.Warnings) > 0
}

// Requests gives the file's per-request records, if it holds nothing else.
func (f *File) Requests() *model.Draft {
	if f.requests == nil {
		return nil
	}
	d := f.requests.dataset()
	d.Format = f.current.name
	return d
}

// Record reads one value of JSON or YAML, and reports whether it is a tool's.
func (f *File) Record(node *doc.Node, form string) bool {
	one := formatOf(node)
	if one == nil {
		return false
	}
	f.start(one, form)
	f.line = int(node.Line)
	one.record(f, node)
	return true
}

// formatOf gives the first format that takes a value for its record, or nil.
func formatOf(node *doc.Node) *format {
	if !node.Is(doc.Object) {
		return nil
	}
	for i := range formats {
		if one := &formats[i]; one.matches != nil && one.matches(node) {
			return one
		}
	}
	return nil
}

// start makes a format the one that the next runs are said to be of.
func (f *File) start(one *format, form string) {
	f.current = one
	f.form = form
}

func (f *File) newRun() *Run {
	const usualCells = 42
	f.Job.Check()
	r := &Run{
		Format: f.current.name,
		Tool:   f.current.tool,
		Form:   f.form,
		Line:   f.line,
		path:   f.Path,
		habits: &f.current.habits,
		cells:  make([]cell, 0, usualCells),
	}
	f.Runs = append(f.Runs, r)
	return r
}

func (f *File) warn(line int, cause string) {
	f.Warnings = append(f.Warnings, &input.Fault{Line: line, Cause: cause})
}

// remark is the reader of a file that is a tool's, but holds no run.
func remark(why string) func(*File, *doc.Node) {
	return func(f *File, _ *doc.Node) { f.Remark = why }
}
