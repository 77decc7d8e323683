package view

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Show is every field of one run.
const Show Kind = "show"

// Values in this range are written whole, where six significant digits would need an exponent.
const (
	leastWholeValue = 1e5
	mostWholeValue  = 1e15
)

var showView = Definition{
	Name: Show,
	Help: Help{
		Short: "Every field of one run",
		Long: "Gives each field with its unit, definition and name in the source, " +
			"and the run's requests if it has them.",
		Examples: "sweepscope show -w evidence_id=M30",
	},
	Options: []Option{listingWhere(), runOption, targetOption},
	Build:   buildShow,
}

var runOption = Option{
	Flag: "run", Takes: ARun, Transient: true,
	Help: "the `N`th run of the dataset (default: the first that passes the filter)",
}

// listingWhere is a filter that, once it is changed in the explorer, lists the runs that pass.
func listingWhere() Option {
	where := Where
	where.Mend = func(s Spec) Spec {
		s.Kind = Table
		return s.With(runOption, "")
	}
	return where
}

// shownRun is everything about one run.
type shownRun struct {
	r       *Result
	row     int32
	reasons []model.Note
}

func buildShow(_ context.Context, r *Result) (Body, error) {
	if err := r.selectOneRun(); err != nil {
		return Body{}, err
	}
	body := Body{Records: func() Records { return Records{Columns: r.Study.Columns(), Rows: r.Rows} }}
	if len(r.Rows) == 0 {
		return body, nil
	}
	run := shownRun{r: r, row: r.Rows[0], reasons: r.Reasons(r.Rows)}
	r.Subject = r.Study.Noun() + " " + runNumber(run.row)
	r.Headline = run.headline()
	r.Notes = append(r.Notes, run.reasons...)
	r.drawnNotes = run.reasons
	r.restOnLead()
	r.context.said = noConstants
	body.Scene = func() *figure.Scene {
		return &figure.Scene{Arrange: run.arrange, Rows: 1, Data: r.Study.Dataset, Runs: r.Rows}
	}
	return body, nil
}

// selectOneRun narrows the rows to the run that was asked for, or else to the first.
func (r *Result) selectOneRun() error {
	noun := r.Study.Noun()
	asked := r.Spec.Get(runOption)
	if asked == "" {
		if len(r.Rows) > 1 {
			count := model.Plural(len(r.Rows), noun)
			r.Note("first", fmt.Sprintf("this is the first of %s; choose one with --where or --run", count))
			r.Rows = r.Rows[:1]
		}
		return nil
	}
	n := r.Spec.Number(runOption)
	if n < 1 || n > float64(r.Study.Rows()) {
		return fmt.Errorf("--run %s: %s has %s", asked, r.Study.Name(), model.Plural(r.Study.Rows(), noun))
	}
	r.Rows = []int32{int32(n) - 1}
	r.context.filterUnused = true
	return nil
}

func (s shownRun) headline() string {
	study := s.r.Study
	finding := s.r.Subject
	if study.Failed(s.row) {
		finding = "Failed"
	} else if c := leadingMetric(study.Dataset, s.r.Rows); c.Has(s.row) && study.Measures(s.row, c) {
		finding = c.Title() + " " + unit.Format(c.Number(s.row), c.Unit())
	}
	return labelled(finding, nameRun(study.Identity(study.All()), s.row))
}

func (s shownRun) arrange(room figure.Room, _ figure.Place) figure.Layout {
	if room.Medium == figure.Document {
		return figure.Only(s.table())
	}
	figures := []figure.Figure{figure.Paragraph{Lead: figure.Say(figure.Dim, "  file "), Text: s.file()}}
	if room.Medium == figure.Screen {
		for _, reason := range s.reasons {
			lead := figure.Say(figure.Warn, "  "+reason.Code+" ")
			figures = append(figures, figure.Paragraph{Lead: lead, Text: reason.Message})
		}
	}
	if data := s.r.Study.Requests(s.row); data != nil {
		requests := newRequests(data, model.Sequence(data.Rows()))
		figures = append(figures, requests.figures(room, s.r.Objective.Limits))
	}
	figures = append(figures, figure.Fields{
		s.section("settings", metric.Dimension),
		s.section("measurements", metric.Measure),
		s.section("provenance", metric.Provenance),
	})
	return figure.Layout{Main: figure.Stacked(figures...), Scrolls: true}
}

func (s shownRun) section(title string, role metric.Role) figure.FieldSection {
	section := figure.FieldSection{Title: title}
	for _, c := range s.r.Study.WithRole(role) {
		if c.IsHidden() {
			continue
		}
		field := figure.Field{Name: c.Name(), Value: fullValue(c, s.row), Definition: definitionText(c)}
		section.Fields = append(section.Fields, field)
	}
	return section
}

func (s shownRun) table() *figure.Table {
	columns := s.r.Study.Columns()
	part := func(header string, text func(*model.Column) string) figure.Column {
		return textColumn(header, func(row int) string { return text(columns[row]) })
	}
	return &figure.Table{Rows: len(columns), Columns: []figure.Column{
		part("field", (*model.Column).Name),
		part("value", func(c *model.Column) string { return fullValue(c, s.row) }),
		part("definition", definitionText),
	}}
}

func (s shownRun) file() string {
	d := s.r.Study.Dataset
	source := d.Column(metric.Source)
	switch {
	case d.BuiltIn():
		return "built in; " + d.About().Credit
	case isFolder(d) && source.Has(s.row):
		return strings.TrimSuffix(d.Path(), "/") + "/" + source.Text(s.row)
	}
	return d.Path()
}

// isFolder reports whether a dataset's path holds its files, and is not the one file itself.
func isFolder(d *model.Dataset) bool {
	files := d.Files()
	if len(files) == 1 {
		return filepath.Base(files[0].Path) != filepath.Base(cmp.Or(d.Path(), files[0].Path))
	}
	return len(files) > 1
}

// fullValue is a value with up to six significant digits, in its stored unit.
func fullValue(c *model.Column, run int32) string {
	if !c.Has(run) || c.IsText() || c.Role() == metric.Provenance {
		return c.Label(run)
	}
	value := c.Number(run)
	text := fmt.Sprintf("%.6g", value)
	if value >= leastWholeValue && value < mostWholeValue {
		text = fmt.Sprintf("%.0f", value)
	}
	if c.Unit() != unit.Count {
		text += " " + c.Unit().Symbol
	}
	return strings.TrimSpace(text)
}

// definitionText says what a column means, how it came to be known, and what its source calls it.
func definitionText(c *model.Column) string {
	reason := c.Reason()
	if c.Origin() == model.Inferred {
		reason = "inferred: " + reason
	}
	parts := []string{c.Meaning(), reason}
	sources := model.Keep(c.Sources(), func(name string) bool { return name != c.Name() })
	if len(sources) > 0 {
		parts = append(parts, "from "+strings.Join(sources, " or "))
	}
	return joinClauses(parts...)
}
