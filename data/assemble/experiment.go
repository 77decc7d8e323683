package assemble

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/sweepscope/sweepscope/data/format"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// experiment is the draft that the stages work on.
type experiment struct {
	job     *input.Job
	inputs  []*Input
	options Options
	files   []*file
	parts   []*part
	// outcomes has what came of each correction that was tried.
	outcomes map[attempt]error
	// fault is set by a stage that cannot go on.
	fault error
}

// file is a File with what has been decided about it.
type file struct {
	*File
	input *Input
	use   model.Use
	why   model.Ground
	// said is the use that the user gave it, if any, and excluded counts its runs that they left out.
	said     model.Use
	excluded int
	// copies are the other saves of its runs. The best named of them all is named, if it is not this.
	copies []*file
	named  *file
	// isPatterned is set once a user's pattern has read its path. The names of its copies then have no say.
	isPatterned bool
	// like is set for the file of a run that left no result. It is a file with results, named alike.
	like *file
	// summedRuns counts the runs that were made of its requests, and summedRows those requests.
	summedRuns, summedRows int
	// hasAveragedRepeats is set where another file averages its numbered repeats.
	hasAveragedRepeats bool
	// addedRuns counts those that unfolding its columns added.
	addedRuns int
}

func (f *file) runCount() int { return f.File.runCount() - f.summedRows + f.summedRuns + f.addedRuns }

func (f *file) holds() string {
	if f.summedRuns == 0 {
		return f.File.holds()
	}
	return model.Plural(f.summedRows, "request") + " of " + model.Plural(f.summedRuns, "run")
}

// namesake is the file whose names stand for this one's runs.
func (f *file) namesake() *file { return cmp.Or(f.named, f) }

func (f *file) isResultless() bool { return f.like != nil }

// part is one dataset in the making.
type part struct {
	*model.Draft
	job *input.Job
	// pieces cover the rows in order.
	pieces []piece
	// namings and slots are what the paths may still add. No row is dropped once they are made.
	namings []*naming
	slots   []slot
	// sideSettings are what the logs and configs beside the runs state.
	sideSettings []*sideSetting
	// listsRepeats is set for a table with a row for each repeat, which a summary has not.
	listsRepeats bool
	// isSummed is set for runs that were worked out here from their requests, and so restate no others.
	isSummed bool
	// averages is set for a table that holds the means or medians of a longer one.
	averages *grouping
	// tried has what came of each correction that was tried on the part.
	tried map[model.Correction]error
	// These are the columns that no run's own file states.
	onlyNamesGive, onlyCopiesGive model.WordSet
}

// piece is the rows from start up to end, which one file gave: a tool's run, or a home-made table.
type piece struct {
	start, end int32
	file       *file
	// run is nil for a table.
	run *format.Run
}

// pieceOf finds where a row came from.
func (p *part) pieceOf(row int32) piece {
	p.job.Check()
	return p.pieces[sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].end > row })]
}

func (p *part) allRows() []int32 {
	p.job.Check()
	return model.Sequence(p.Rows)
}

// rowsFrom lists the rows that came from some inputs.
func (p *part) rowsFrom(isWanted func(*Input) bool) []int32 {
	var rows []int32
	for _, one := range p.pieces {
		if !isWanted(one.file.input) {
			continue
		}
		for row := one.start; row < one.end; row++ {
			rows = append(rows, row)
		}
	}
	return rows
}

// inputs lists those that the part has something of.
func (p *part) inputs() []*Input {
	var inputs []*Input
	for _, one := range p.pieces {
		if !slices.Contains(inputs, one.file.input) {
			inputs = append(inputs, one.file.input)
		}
	}
	return inputs
}

func (p *part) hasSeveralFiles() bool {
	return slices.ContainsFunc(p.pieces, func(one piece) bool { return one.file != p.pieces[0].file })
}

// take gives a part of some rows, which are in ascending order.
func (p *part) take(rows []int32) *part {
	p.job.Need(len(rows) * rowSize(p.Columns))
	taken := &part{Draft: p.Take(rows), job: p.job, onlyCopiesGive: p.onlyCopiesGive}
	last := piece{}
	for i, row := range rows {
		if i == 0 || row >= last.end {
			last = p.pieceOf(row)
			taken.pieces = append(taken.pieces, piece{start: int32(i), file: last.file, run: last.run})
		}
		taken.pieces[len(taken.pieces)-1].end = int32(i + 1)
	}
	return taken
}

// rowSize is the bytes that some columns take for each row.
func rowSize(columns []*model.Column) (bytes int) {
	for _, c := range columns {
		if c.IsText() {
			bytes += codeSize
		} else {
			bytes += numberSize
		}
	}
	return bytes
}

const codeSize, numberSize = 4, 8

// byFile makes a text column that has one value for each file.
func (p *part) byFile(info model.Info, value func(piece) string) *model.Column {
	values := make([]string, len(p.pieces))
	rows := make([]int32, 0, p.Rows)
	for i, one := range p.pieces {
		if i > 0 && one.file == p.pieces[i-1].file {
			values[i] = values[i-1]
		} else if one.start < one.end {
			values[i] = value(one)
		}
		for range one.end - one.start {
			rows = append(rows, int32(i))
		}
	}
	return model.NewText(info, values).Take(rows)
}

func (p *part) warn(code, message string) {
	p.Notes = append(p.Notes, model.Note{Code: code, Message: message})
}

// decision is a model.Decision with what it is about: a column of a part, or a file.
type decision struct {
	model.Decision
	part *part
	file *file
}

func byFormat(reason string) model.Ground { return model.Ground{By: model.ByFormat, Reason: reason} }
func byGuess(reason string) model.Ground  { return model.Ground{By: model.ByGuess, Reason: reason} }
func byEvidence(reason string) model.Ground {
	return model.Ground{By: model.ByEvidence, Reason: reason}
}

func meaningOf(column string, why model.Ground) model.Decision {
	return model.Decision{Topic: model.OfMeaning, Subject: column, Choice: column, Ground: why}
}

func roleOf(column string, role metric.Role, why model.Ground) model.Decision {
	return model.Decision{Topic: model.OfRole, Subject: column, Choice: string(role), Ground: why}
}

func useOf(f *file, use model.Use, why model.Ground) decision {
	choice := model.Decision{Topic: model.OfUse, Subject: f.Path, Choice: string(use), Ground: why}
	return decision{Decision: choice, file: f}
}

// eachPart makes a stage of a step that looks at one part, and decides about its columns.
func eachPart(step func(*part) []model.Decision) func(*experiment) []decision {
	return func(e *experiment) []decision {
		var all []decision
		for _, p := range e.parts {
			e.job.Check()
			for _, d := range step(p) {
				all = append(all, decision{Decision: d, part: p})
			}
		}
		return all
	}
}

func eachPartOfRuns(step func(*part) []model.Decision) func(*experiment) []decision {
	return eachPart(func(p *part) []model.Decision {
		if p.Kind != model.Runs {
			return nil
		}
		return step(p)
	})
}

// record carries out a stage's decisions. What the user said of a column holds against them, even
// if the stage has only just made that column.
func (e *experiment) record(decisions []decision) {
	for _, d := range decisions {
		e.job.Check()
		if d.file != nil {
			if d.file.why.By != model.ByUser {
				d.file.use, d.file.why = model.Use(d.Choice), d.Ground
			}
			continue
		}
		c := d.part.Column(d.Subject)
		info := c.Info().Decided(d.Decision)
		if m, said := d.part.mappingFor(c); said && m.Role != "" {
			why := model.Ground{By: model.ByUser, Reason: "made " + m.Role.Phrase() + " by " + m.Place}
			info = info.Decided(roleOf(c.Name(), m.Role, why))
		}
		d.part.Replace(c, c.With(info))
	}
}

// mappingFor finds what the user said of a column that no file states.
func (p *part) mappingFor(c *model.Column) (recipe.Mapping, bool) {
	if c.Origin() == model.Stated && len(c.Sources()) > 0 {
		return recipe.Mapping{}, false
	}
	for _, in := range p.inputs() {
		for _, m := range in.Recipe.Mappings {
			if m.Names(c.Name()) {
				return m, true
			}
		}
	}
	return recipe.Mapping{}, false
}

// datasets freezes the parts, each with the warnings and the report on every file.
func (e *experiment) datasets() []*model.Dataset {
	notes, reports, effects := e.notes(), e.reports(), e.effects()
	slices.SortStableFunc(e.parts, runsFirst)
	datasets := make([]*model.Dataset, len(e.parts))
	for i, p := range e.parts {
		e.job.Check()
		p.Path = pathOf(e.inputs)
		p.Notes = slices.Concat(notes, p.Notes)
		p.Files, p.Effects = reports, effects
		if e.inputs[0].BuiltIn {
			p.BuiltIn, p.Format, p.Path = true, "built-in", ""
		}
		p.Arrange()
		datasets[i] = p.Freeze()
	}
	return datasets
}

func pathOf(inputs []*Input) string {
	var paths []string
	for _, in := range inputs {
		paths = append(paths, in.Path)
	}
	return model.List(slices.Compact(paths))
}

// notes gives the warnings from reading, each starting with its file's path.
func (e *experiment) notes() []model.Note {
	var notes []model.Note
	for _, in := range e.inputs {
		notes = append(notes, in.Notes...)
	}
	for _, f := range e.files {
		warn := func(code, message string) {
			notes = append(notes, model.Note{Code: code, Message: f.input.shown(f.Path) + ": " + message})
		}
		for _, warning := range f.Warnings {
			warn(model.BadRow, warning.Error())
		}
		for _, t := range f.Tables {
			for _, note := range t.Notes {
				warn(note.Code, note.Message)
			}
		}
	}
	return append(notes, e.storedFaults()...)
}

func (e *experiment) reports() []model.FileReport {
	runs := map[*file]int{}
	for _, p := range e.parts {
		for _, one := range p.pieces {
			if p.Kind == model.Runs && !p.Summary {
				runs[one.file] += int(one.end - one.start)
			}
		}
	}
	byInput := map[*Input][]model.FileReport{}
	failed := map[pathKey]bool{}
	for _, f := range e.files {
		if f.isResultless() {
			failed[pathKey{f.input, f.Path}] = true
		}
		report := model.FileReport{Path: f.Path, Use: f.use, Runs: runs[f], Ground: f.why}
		if f.excluded > 0 {
			report.Reason += fmt.Sprintf("; %d excluded", f.excluded)
		}
		if byInput[f.input] == nil {
			byInput[f.input] = make([]model.FileReport, 0, len(f.input.Files)+len(f.input.Passed))
		}
		byInput[f.input] = append(byInput[f.input], report)
	}
	var all []model.FileReport
	for _, in := range e.inputs {
		reports := byInput[in]
		for _, passed := range in.Passed {
			if !failed[pathKey{in, passed.Path}] {
				reports = append(reports, passed)
			}
		}
		slices.SortStableFunc(reports, func(a, b model.FileReport) int { return model.CompareText(a.Path, b.Path) })
		if len(e.inputs) == 1 {
			return reports
		}
		for _, report := range reports {
			whole := filepath.ToSlash(in.shown(report.Path))
			report.Root, report.Path = strings.TrimSuffix(whole, report.Path), whole
			all = append(all, report)
		}
	}
	return all
}

// holds words what the file was read as.
func (f *File) holds() string {
	var parts []string
	if len(f.Runs) > 0 {
		parts = append(parts, model.Plural(len(f.Runs), "run")+" in the format "+f.Runs[0].Format)
	}
	for _, t := range f.Tables {
		parts = append(parts, "a table of "+model.Plural(t.Rows, t.Noun())+" in "+t.Format)
	}
	if f.Requests != nil {
		parts = append(parts, model.Plural(f.Requests.Rows, "request")+" in the format "+f.Requests.Format)
	}
	return strings.Join(parts, "; ")
}
