package render

import (
	"cmp"
	"fmt"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/chart"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// printedExamples is how many runs of a finding are printed as text; CSV and JSON have them all.
const printedExamples = 4

// findingsBody is a row for each finding, over the runs of the selected one. Left and right choose
// among those.
type findingsBody struct {
	r        *view.Result
	identity []*model.Column
	table    *sheet
}

func newFindingsBody(r *view.Result, th *theme.Theme) *findingsBody {
	b := &findingsBody{r: r, identity: r.Study.Identity(r.Rows), table: &sheet{rows: len(r.Findings)}}
	b.table.add(column{header: "finding", standing: pinned, cell: func(row int) cell { return plain(theme.Warn, r.Findings[row].Code) }})
	b.table.add(column{header: "share", standing: spare, picture: true, cell: func(row int) cell {
		return cell{text: chart.Bar(th, theme.Warn, float64(len(r.Findings[row].Rows))/float64(len(r.Rows)), 8)}
	}})
	b.table.add(column{header: "what", standing: pinned, width: 24, flexible: func(row, width int) theme.Line {
		return theme.Text(theme.Plain, r.Findings[row].Message).Clip(width)
	}})
	return b
}

func (b *findingsBody) Extent() (rows, cols int) {
	for _, f := range b.r.Findings {
		cols = max(cols, len(f.Rows), 1)
	}
	return len(b.r.Findings), cols
}

func (b *findingsBody) Select(row, col int) Selection {
	runs := b.r.Findings[row].Rows
	if len(runs) == 0 {
		return Selection{}
	}
	return Selection{Runs: runs[min(col, len(runs)-1):][:1]}
}

func (b *findingsBody) Keys(row, _ int) (string, string) { return b.r.Findings[row].Code, "" }

func (b *findingsBody) sheet() *sheet {
	s := &sheet{rows: b.table.rows, columns: b.table.columns[:1:1]}
	s.add(column{header: "what", cell: func(row int) cell { return plain(theme.Plain, b.r.Findings[row].Message) }})
	s.add(column{header: "runs", cell: func(row int) cell {
		var names []string
		for _, run := range b.r.Findings[row].Rows[:min(len(b.r.Findings[row].Rows), measuredAhead)] {
			names = append(names, model.Phrases(b.identity, run, " "))
		}
		return plain(theme.Plain, model.List(names))
	}})
	return s
}

// example words one run of a finding, with an id if the dataset has one.
func (b *findingsBody) example(f analysis.Finding, run int32, lead theme.Line, width int) []theme.Line {
	text := cmp.Or(model.Phrases(b.identity, run, ", "), fmt.Sprintf("%s %d", b.r.Study.Noun(), run+1))
	if reason := f.Explain(run); reason != f.Message {
		text += ": " + reason
	}
	return theme.Hang(lead, theme.Plain, text, width-1)
}

func (b *findingsBody) Draw(v *Viewport) Block {
	if v.printing() {
		return b.print(v.Width)
	}
	if len(b.r.Findings) == 0 {
		return lines(nil, theme.Join(theme.Gap(gutter), verdictMarks[analysis.Pass], theme.Text(theme.Plain, " No rule found anything.")))
	}
	table := b.table.draw(v, v.Width, max(v.Height/2, 2))
	f := b.r.Findings[v.Row]
	v.Col = max(min(v.Col, len(f.Rows)-1), 0)
	all := stack(table, lines(nil, Rule(f.Code, v.Width)), lines(theme.Hang(theme.Gap(gutter), theme.Strong, f.Message, v.Width-1)...))
	for i := Scroll(0, v.Col, len(f.Rows), max((v.Height-len(all.Lines))/2, 1)); i < len(f.Rows) && len(all.Lines) < v.Height; i++ {
		lead := theme.Text(theme.Dim, "  · ")
		if i == v.Col {
			lead = theme.Text(theme.Selected, "  "+theme.Pointer+" ")
		}
		all = stack(all, Block{b.example(f, f.Rows[i], lead, v.Width), []Zone{{0, 0, v.Width, -1, i}}})
	}
	return all
}

func (b *findingsBody) print(width int) Block {
	var all []theme.Line
	for _, f := range b.r.Findings {
		all = append(all, theme.Hang(theme.Text(theme.Warn, "  "+f.Code).Left(17), theme.Strong, f.Message, width)...)
		for i, run := range f.Rows {
			if i == printedExamples && len(f.Rows) > i+1 {
				all = append(all, theme.Text(theme.Dim, fmt.Sprintf("%17s· and %d more", "", len(f.Rows)-i)))
				break
			}
			all = append(all, b.example(f, run, theme.Text(theme.Dim, "· ").Right(19), width)...)
		}
	}
	return lines(all...)
}
