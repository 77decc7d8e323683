package view

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
)

// mostSuspects is the most columns that are offered as the reason why repeats differ.
const mostSuspects = 4

// Ask is something that an answer rests on, and that the user could settle.
type Ask struct {
	// Text fits on a line of 60 letters, but for the names in it.
	Text    string
	Answers []Answer
	// Column is the one that it is about, if any.
	Column *model.Column
	// Lacking, if set, is a filter of the runs that it is about, which have no value of the column.
	Lacking string
	// Topic names the question in a stored correction. One with an answer that changes nothing needs it.
	Topic string
}

// Besides leaves out the notes that say what the question does.
func (a *Ask) Besides(notes []model.Note) []model.Note {
	return model.Drop(notes, func(n model.Note) bool {
		isOfAGuess := slices.Contains([]string{string(model.Inferred), "no-unit", "unsure"}, n.Code)
		return a.Column != nil && isOfAGuess && strings.Contains(n.Message, a.Column.Name())
	})
}

// Answer is one way to settle an Ask. One with no corrections leaves all as it is, and settles the topic.
type Answer struct {
	Label, About string
	Corrections  []model.Correction
}

// DirectionError is for a view that must know which way a metric is better.
type DirectionError struct {
	Need   string
	Column *model.Column
}

func (e *DirectionError) Error() string {
	const format = "%s needs a metric in which more or less is better, and %s is not one; say which with %s or lower"
	return fmt.Sprintf(format, e.Need, e.Column.Name(), ShellWords([]string{"--better", e.Column.Name() + "=higher"}))
}

// AskDirection asks which way a metric is better.
func AskDirection(c *model.Column) *Ask {
	way := func(choice string) Answer {
		return Answer{choice + " is better", "", []model.Correction{recipe.About(recipe.Better, c, choice)}}
	}
	answers := []Answer{way(recipe.Higher), way(recipe.Lower)}
	return &Ask{Text: "Is more or less " + c.Name() + " better?", Answers: answers}
}

func isUnsure(c *model.Column) bool {
	return isGuessed(c) || lacksUnit(c) || c.Sense() == model.Unsettled
}

// restOnLead is for a view of all the columns, of which only the leading metric is worth a question.
func (r *Result) restOnLead() {
	r.basis = model.Without([]*model.Column{leadingMetric(r.Study.Dataset, r.Rows)}, nil)
}

// findDoubt gives the question about a column that the answer rests on, or nil.
func (r *Result) findDoubt() *Ask {
	d := r.Study.Dataset
	// A histogram may rest on a column of the runs' requests.
	own := model.Keep(r.basis, func(c *model.Column) bool { return d.Column(c.Name()) == c })
	metrics := model.Keep(own, func(c *model.Column) bool { return c.Role() == metric.Measure })
	basis := slices.Concat(metrics, own)
	if d.Column(metric.OutputTPS) == nil {
		// A speed that has no standard name may be the one that should lead.
		basis = append(model.Keep(d.Metrics(), func(c *model.Column) bool {
			return c.Sense() == model.Unsettled && c.Unit().Kind != unit.Time
		}), basis...)
	}
	for _, c := range model.Keep(basis, isUnsure) {
		if ask := askAbout(d, c); ask != nil {
			return ask
		}
	}
	return nil
}

// Questions are all that the user could settle about an answer.
type Questions struct {
	// Open has the likeliest fault first.
	Open []*Ask

	// ofDesign depend only on the study and the metric, and so pass from one answer to the next.
	ofDesign []*Ask
	study    *analysis.Study
	metric   *model.Column
}

// Questions works them out, which only the explorer has a use for. It is given those of its last answer.
func (r *Result) Questions(ctx context.Context, last Questions) Questions {
	d := r.Study.Dataset
	if d.BuiltIn() || len(r.basis) == 0 {
		last.Open = unsettled(d, r.Ask)
		return last
	}
	q := Questions{ofDesign: last.ofDesign, study: r.Study, metric: r.shownMetric()}
	if q.study != last.study || q.metric != last.metric {
		q.ofDesign = askDesign(ctx, q.study, q.metric)
	}
	// A column that has no meaning is surely amiss, while a guess is most often right.
	unknown, guess := r.Ask, (*Ask)(nil)
	if unknown == nil {
		unknown = r.findDoubt()
	}
	if unknown.isOfAGuess() {
		unknown, guess = nil, unknown
	}
	q.Open = unsettled(d, slices.Concat(
		[]*Ask{askGrids(d), r.askMixed(), r.askRequests(), r.askOtherName(), askFolded(d), unknown},
		q.ofDesign,
		[]*Ask{r.askHiddenSetting(), r.askScatter(), r.askAddresses()},
		[]*Ask{r.askPieces(), r.askOffAxis(), guess, askSummary(d)},
		r.askTwins(),
	)...)
	return q
}

func (a *Ask) isOfAGuess() bool {
	return a != nil && a.Column != nil && isGuessed(a.Column) && a.Column.Sense() != model.Unsettled
}

// askDesign needs every run, since the gaps in a sample say nothing.
func askDesign(ctx context.Context, study *analysis.Study, shown *model.Column) []*Ask {
	if shown == nil || study.Kind() != model.Runs || study.IsAside() || study.Rows() > sampledRows {
		return nil
	}
	d := newDesign(ctx, study, shown, nil)
	// One fault may show several of these signs, and so only the clearest is asked about.
	series := cmp.Or(d.askNamedLoad(), d.askStray(), d.askMeasured(), d.askSerial(), d.askAxis())
	files := cmp.Or(d.askRestated(), d.askOddFiles())
	return []*Ask{askFailedWithFigures(study, shown), files, d.askTotals(), d.askStale(), series}
}

// unsettled leaves out the questions that are nil, and those that the user has settled.
func unsettled(d *model.Dataset, asks ...*Ask) []*Ask {
	return slices.DeleteFunc(asks, func(a *Ask) bool { return a == nil || a.IsSettled(d) })
}

// Settling gives the correction that keeps a question from being asked again.
func (a *Ask) Settling() model.Correction {
	return model.Correction{Flag: recipe.Settled, Subject: strings.TrimSpace(model.Printable(a.Topic))}
}

// IsSettled reports whether that correction is in force for a dataset.
func (a *Ask) IsSettled(d *model.Dataset) bool {
	return slices.ContainsFunc(d.Effects(), func(e model.Effect) bool {
		return e.Says(a.Settling()) && slices.Contains(d.Homes(), e.Home)
	})
}

// askMixed asks about a column in which the runs of a cell differ: one that the user has taken off the
// rows and that may be no setting at all, or the number of requests, which may be one.
func (r *Result) askMixed() *Ask {
	if r.pivoted == nil {
		return nil
	}
	for _, mix := range r.pivoted.Mixes {
		c := mix.Column
		switch {
		case c == nil || c.Why().Role.By == model.ByUser:
		case c.Role() == metric.Measure:
			return &Ask{Text: wasItASetting(c),
				Column: c, Topic: "role of " + c.Name(),
				Answers: []Answer{
					{"yes, a setting", "each value is a series of its own", giving(string(metric.Dimension), c)},
					{Label: "no", About: "the mixed cells stay marked"},
				}}
		case c.Meaning() == "" && c.Role() == metric.Dimension:
			return &Ask{Text: fmt.Sprintf("Runs that differ in %s are mixed. Does it matter?", c.Name()), Column: c,
				Answers: []Answer{
					{"no", "it then parts no runs, in any view", giving(string(metric.Provenance), c)},
					{"yes", "it is a setting, and the mixed cells stay marked", giving(string(metric.Dimension), c)},
				}}
		}
	}
	return nil
}

// hasGuessedValues reports whether what is guessed of a column cannot be what its header means.
func hasGuessedValues(c *model.Column) bool {
	spelled := metric.HeaderNamed(strings.ReplaceAll(strings.ToLower(c.Header()), "_", " "))
	return len(c.Sources()) == 0 || c.IsText() && c.Header() == c.Name() || c.IsLoad() && spelled.Column == c.Name()
}

func askAbout(d *model.Dataset, c *model.Column) *Ask {
	why, header := c.Why(), model.Excerpt(c.Header())
	// In a column that the user has joined to another, what is left to ask is about the other headers.
	open := model.Keep(recipe.OpenHeaders(d, c), func(header string) bool { return header != c.Name() })
	isJoined := len(open) > 0 && len(recipe.MappingsOf(d, c)) > 0
	if isJoined {
		header = model.Excerpt(open[0])
	}
	ask := &Ask{Column: c}
	switch {
	case lacksUnit(c):
		ask.Text, ask.Answers = fmt.Sprintf("%q states no unit. Which is it in?", header), UnitAnswers(d, c)
	case why.Meaning.By == model.ByGuess && hasGuessedValues(c):
		ask.Text = fmt.Sprintf("Some values of %s are a guess. Are they right?", c.Name())
		ask.Answers = []Answer{{Label: "yes", About: why.Meaning.Reason, Corrections: recipe.Confirming(d, c)}}
		if named := model.Keep(c.Levels().Firsts(), c.Has); c.IsText() && len(named) > 0 {
			ask.Text = fmt.Sprintf("%q is guessed to name a %s. Does it?", model.Excerpt(c.Label(named[0])), c.Name())
			denying := recipe.Renaming(d, c, "series", unit.None)
			ask.Answers = append(ask.Answers, Answer{"no", "the column is then called series", denying})
		}
	case why.Meaning.By == model.ByGuess && header == c.Name():
		ask.Text, ask.Answers = fmt.Sprintf("The meaning of %s is a guess. Is it right?", header), MeaningAnswers(d, c)
	case why.Meaning.By == model.ByGuess:
		ask.Text, ask.Answers = fmt.Sprintf("%q is guessed to be %s. Is it?", header, c.Name()), MeaningAnswers(d, c)
	case c.Sense() == model.Unsettled && why.Meaning.By != model.ByUser:
		ask.Text, ask.Answers = fmt.Sprintf("What does %q measure? It is not clear.", header), MeaningAnswers(d, c)
	case why.Unit.By == model.ByGuess:
		ask.Text = fmt.Sprintf("%q is guessed to be in %s. Is it?", header, cmp.Or(c.Info().Written, c.Unit()).Symbol)
		ask.Answers = UnitAnswers(d, c)
	default:
		return nil
	}
	for i, answer := range ask.Answers {
		own := model.Drop(answer.Corrections, func(said model.Correction) bool {
			return said.Flag == recipe.As && !slices.Contains(open, said.Subject)
		})
		if isJoined && why.Meaning.By == model.ByGuess && len(own) > 0 {
			ask.Answers[i].Corrections = own
		}
	}
	return ask
}

// askPieces asks about series that may be one sweep, which only a name parts.
func (r *Result) askPieces() *Ask {
	if r.pivoted == nil {
		return nil
	}
	pieces, found := r.pivoted.Pieces()
	if !found {
		return nil
	}
	var names []string
	for _, run := range pieces.Runs {
		names = append(names, cmp.Or(model.Phrases(pieces.By, run, " "), "no "+pieces.By[0].Name()))
	}
	parting := model.List(model.Names(pieces.By))
	yes := Answer{"yes, one sweep", "joins " + model.List(names), giving(string(metric.Provenance), pieces.By...)}
	no := Answer{"no", parting + " is a setting, so they stay apart", giving(string(metric.Dimension), pieces.By...)}
	if c := pieces.By[0]; !pieces.Always {
		yes.Corrections = []model.Correction{recipe.Joining(c, pieces.Runs, analysis.ShortestSpelling(c, pieces.Runs))}
	} else if len(pieces.Runs) < r.pivoted.Len() {
		yes.About = parting + " then parts no series, such as " + model.List(names)
	}
	text := fmt.Sprintf("%d series differ only in %s. Are they one sweep?", len(names), parting)
	return &Ask{Text: text, Answers: []Answer{yes, no}}
}

// askSummary asks about a file of figures that is kept out of the runs on a guess. A table in a
// write-up is too seldom anything else, unless the runs are few.
func askSummary(d *model.Dataset) *Ask {
	const fewRuns = 8
	guessed := slices.DeleteFunc(d.Files(), func(f model.FileReport) bool {
		isWritten := slices.Contains([]string{".md", ".html", ".htm"}, path.Ext(f.Path))
		return f.Use != model.Summary || f.By != model.ByGuess || isWritten && d.Rows() >= fewRuns
	})
	if len(guessed) == 0 || d.IsAside() {
		return nil
	}
	name := path.Base(guessed[0].Path)
	// The question gives only the name, and so one answer is for each such file that has it.
	guessed = slices.DeleteFunc(guessed, func(f model.FileReport) bool { return path.Base(f.Path) != name })
	use := func(label, about string, choice model.Use) Answer {
		answer := Answer{Label: label, About: about}
		if len(guessed) > 1 {
			answer.About = model.Plural(len(guessed), "file") + " of that name; " + about
		}
		for _, f := range guessed {
			answer.Corrections = append(answer.Corrections, recipe.Using(f.Within(), choice))
		}
		return answer
	}
	return &Ask{Text: name + " is guessed to be a summary. Is it?", Answers: []Answer{
		use("a summary", guessed[0].Reason, model.Summary), use("runs", "its rows join the others", model.UsedForRuns),
	}}
}

// askTwins asks about likely twins in a dimension that the answer shows.
func (r *Result) askTwins() (asks []*Ask) {
	for _, twins := range r.Study.Twins() {
		c := twins.Column
		if !slices.Contains(r.basis, c) && r.Spec.Kind != Compare || !twins.HaveOneOwner() {
			continue
		}
		var spellings []string
		for _, row := range twins.Runs {
			spellings = append(spellings, c.Label(row))
		}
		name := analysis.BestSpelling(c, twins.Runs)
		const format = "%s seems to have %d spellings. Are they one %s?"
		asks = append(asks, &Ask{
			Text:  fmt.Sprintf(format, model.Excerpt(name), len(spellings), c.Name()),
			Topic: "spellings of " + name,
			Answers: []Answer{
				{"yes, one", model.List(spellings), []model.Correction{recipe.Joining(c, twins.Runs, name)}},
				{Label: "no", About: "they stay apart"},
			},
		})
	}
	return asks
}

func wasItASetting(c *model.Column) string {
	return fmt.Sprintf("Runs that differ in %s are merged. Was it a setting?", c.Name())
}
