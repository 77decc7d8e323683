package view

import (
	"cmp"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const (
	// maxInspected is the most runs whose medians are worked out between two keys.
	maxInspected = 3000
	// maxOtherReadings is the most metrics that are run together under a figure.
	maxOtherReadings = 12
	// leastChartLines is the height below which a chart is not worth its space.
	leastChartLines = 9
	// leastSplitLines is the height below which a table has the screen to itself.
	leastSplitLines = 10
)

// keptStatistics are those that stay as room gets short, and then shorter.
var keptStatistics = [][]string{
	{"", "mean", "p50", "p90", "p95", "p99"},
	{"", "p50", "p95", "p99"},
}

var missingCell = figure.Words(figure.Dim, unit.Missing)

// readingOf words one metric over some runs: the value, or the median with its spread.
func readingOf(c *model.Column, runs []int32) figure.Reading {
	text := unit.Format(analysis.MedianOf(c, runs), c.Unit())
	spread := analysis.Spread(c, runs)
	if spread > 0 && model.Known(spread) {
		text += " " + spreadText(spread)
	}
	return figure.Reading{Name: c.Title(), Value: text}
}

func readingsOf(metrics []*model.Column, runs []int32) []figure.Reading {
	readings := make([]figure.Reading, len(metrics))
	for i, c := range metrics {
		readings[i] = readingOf(c, runs)
	}
	return readings
}

// metricsOf lists up to some of the metrics that the runs have, without the lesser statistics if
// there are more.
func (r *Result) metricsOf(runs []int32, most int) []*model.Column {
	if len(runs) > maxInspected {
		return nil
	}
	columns := model.Keep(r.Study.Metrics(), func(c *model.Column) bool { return c.HasAny(runs) })
	for _, kept := range keptStatistics {
		if len(columns) <= most {
			break
		}
		columns = model.Keep(columns, func(c *model.Column) bool {
			_, stat := metric.Split(c.Name())
			return slices.Contains(kept, stat)
		})
	}
	return columns[:min(len(columns), max(most, 0))]
}

func (r *Result) mediansOf(runs []int32) string {
	return "medians of " + model.Plural(len(runs), r.Study.Noun())
}

// inspector lists the metrics of the selected runs, and what is doubtful about them.
func (r *Result) inspector(title string, runs []int32) figure.Inspector {
	sound := r.Study.Sound(runs)
	inspector := figure.Inspector{
		Title:    title,
		Readings: func(most int) []figure.Reading { return readingsOf(r.metricsOf(sound, most), sound) },
		Doubts:   r.doubtParagraphs(runs),
	}
	switch {
	case len(runs) == 0:
		inspector.Footnote = "not measured"
	case len(sound) > 1:
		inspector.Footnote = r.mediansOf(sound)
	}
	return inspector
}

// doubtParagraphs explains the marks on some runs that concern the metrics, or all of them.
func (r *Result) doubtParagraphs(runs []int32, metrics ...*model.Column) []figure.Paragraph {
	var paragraphs []figure.Paragraph
	for _, f := range r.Doubts(runs[:min(len(runs), maxInspected)], metrics...) {
		mark := cmp.Or(figure.Failed.If(f.Code == analysis.FailedCode), figure.Doubtful)
		lead := slices.Concat(figure.Say(figure.Plain, "  "), mark.Signs()).Then(figure.Plain, " ")
		run := runs[slices.IndexFunc(runs, f.Has)]
		paragraphs = append(paragraphs, figure.Paragraph{Lead: lead, Text: f.Explain(run)})
	}
	return paragraphs
}

func stackParagraphs(paragraphs []figure.Paragraph) figure.Stack {
	stack := make(figure.Stack, len(paragraphs))
	for i, paragraph := range paragraphs {
		stack[i].Figure = paragraph
	}
	return stack
}

// otherReadings stands in for the inspector on a narrow screen: the doubts about the metric that
// is shown, if one is, and then the other metrics of the runs.
func (r *Result) otherReadings(runs []int32, shown *model.Column) figure.Stack {
	var stack figure.Stack
	if shown != nil {
		stack = stackParagraphs(r.doubtParagraphs(runs, shown))
	}
	runs = r.Study.Sound(runs)
	flow := figure.Flow{Readings: readingsOf(model.Without(r.metricsOf(runs, maxOtherReadings), shown), runs)}
	if len(runs) > 1 && len(flow.Readings) > 0 {
		flow.Intro = r.mediansOf(runs) + ":"
	}
	return append(stack, figure.Pane{Figure: flow})
}

// withSide is the layout of a wide screen. What the side leaves free says what the dataset is, and
// what to beware of.
func (r *Result) withSide(main, side figure.Stack) figure.Layout {
	background := figure.Remarks{Title: "about these " + r.Study.Noun() + "s"}
	add := func(tone figure.Tone, lead, text string) {
		if text != "" {
			paragraph := figure.Paragraph{Lead: figure.Say(tone, lead), Tone: figure.Dim, Text: text}
			background.Paragraphs = append(background.Paragraphs, paragraph)
		}
	}
	about := r.Study.About()
	add(figure.Plain, "  ", cmp.Or(about.Summary, about.Title))
	for _, caveat := range about.Caveats {
		add(figure.Warn, "  · ", caveat)
	}
	for _, c := range r.context.constants {
		add(figure.Dim, "  "+c.Name()+": ", c.Label(r.Rows[0]))
	}
	return figure.Layout{Main: main, Side: side, Background: background}
}

// withMarkKey is a table over the meanings of its marks.
func withMarkKey(table *figure.Table) figure.Layout {
	return figure.Only(table, figure.MarkKey{Of: table})
}

// plotCache keeps the last plot of a scene, which most moves of the cursor do not change.
type plotCache struct {
	key  plotKey
	plot figure.Figure
}

// plotKey is all that a scene's plots differ by.
type plotKey struct {
	first, count, frontier int
	metric                 *model.Column
}

func (c *plotCache) get(key plotKey, build func() figure.Figure) figure.Figure {
	if c.plot == nil || c.key != key {
		c.key, c.plot = key, build()
	}
	return c.plot
}
