package model

import (
	"cmp"
	"slices"

	"github.com/sweepscope/sweepscope/model/metric"
)

// Kind says what a dataset's rows are.
type Kind string

// A row is a whole run of a benchmark, or one request of a run.
const (
	Runs     Kind = "runs"
	Requests Kind = "requests"
)

// Note is something a reader should know about a dataset or an answer. Codes are stable.
type Note struct {
	Code    string
	Message string
}

// Fact is a named value: a run setting, or an option of a question.
type Fact struct {
	Name  string
	Value string
}

// Question is a stored view: a command and its options, by their flag names.
type Question struct {
	Name    string
	Caption string
	Dataset string
	// Paths are what a saved view reads when the user names none, and Reading the flags, such as
	// --as, with which it reads them.
	Paths   []string
	Reading []Fact
	Command string
	Options []Fact
}

// Doubt is a warning that a dataset's description attaches to some values.
type Doubt struct {
	Message string
	Rows    []int32
	// Columns are the metrics in doubt; none means all.
	Columns []string
}

// About is the part of a dataset that is written for people.
type About struct {
	Title   string
	Summary string
	Credit  string
	Facts   []Fact
	Caveats []string
}

// FileReport says what became of one file of a folder.
type FileReport struct {
	Path    string
	Outcome Outcome
	Detail  string
}

// Outcome is the fate of a file.
type Outcome string

// A skipped file is no result; an unreadable one should have been.
const (
	Read       Outcome = "read"
	Skipped    Outcome = "skipped"
	Unreadable Outcome = "unreadable"
)

// Dataset is one table of results. It is not changed once it has been loaded.
type Dataset struct {
	Name   string
	Kind   Kind
	Format string
	// Path is the file or folder that was read; empty for a built-in dataset.
	Path    string
	BuiltIn bool
	About   About
	Rows    int
	Columns []*Column
	// Target is the dataset's own SLO, in the filter language.
	Target string
	// Separate names dimensions across which runs must not be ranked.
	Separate []string
	Opening  *Question
	Views    []Question
	Doubts   []Doubt
	// Notes are the warnings from reading.
	Notes []Note
	Files []FileReport
	// Requests holds the per-request records of the runs that have them.
	Requests map[int32]*Dataset
}

// Column finds a column by its exact name, or gives nil.
func (d *Dataset) Column(name string) *Column {
	for _, c := range d.Columns {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// Sensed finds the first column with a sense, or gives nil.
func (d *Dataset) Sensed(sense Sense) *Column {
	for _, c := range d.Columns {
		if c.Sense == sense {
			return c
		}
	}
	return nil
}

// WithRole lists the columns of one role.
func (d *Dataset) WithRole(role metric.Role) []*Column {
	return Keep(d.Columns, func(c *Column) bool { return c.Role == role })
}

// Metrics lists the numeric metrics.
func (d *Dataset) Metrics() []*Column {
	return Keep(d.Columns, func(c *Column) bool { return c.Role == metric.Measure && !c.IsText() })
}

// Noun is what one row is called.
func (d *Dataset) Noun() string {
	if d.Kind == Requests {
		return "request"
	}
	return "run"
}

// Put adds a column, or replaces the one of its name. It is for use while loading.
func (d *Dataset) Put(column *Column) {
	if i := slices.Index(d.Columns, d.Column(column.Name)); i >= 0 {
		d.Columns[i] = column
	} else {
		d.Columns = append(d.Columns, column)
	}
}

// Arrange puts the columns in display order. It is for use while loading.
func (d *Dataset) Arrange() {
	slices.SortStableFunc(d.Columns, func(a, b *Column) int {
		return cmp.Compare(metric.Order(a.Name, a.Role), metric.Order(b.Name, b.Role))
	})
}

// Take makes a dataset of the given rows, with columns of its own.
func (d *Dataset) Take(rows []int32) *Dataset {
	taken := *d
	taken.Rows, taken.Columns, taken.Requests = len(rows), nil, map[int32]*Dataset{}
	for _, c := range d.Columns {
		taken.Columns = append(taken.Columns, c.Take(rows))
	}
	for i, row := range rows {
		if requests := d.Requests[row]; requests != nil {
			taken.Requests[int32(i)] = requests
		}
	}
	return &taken
}
