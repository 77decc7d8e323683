package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// This file adds computed columns and prices.

// previewedRuns is how many runs a formula is tried on as it is typed.
const previewedRuns = 5000

// unnamed stands for the name of a formula until it has one.
const unnamed = "_"

// formulaOf parts NAME=FORMULA, where the name may still be lacking. It also gives where the formula starts.
func formulaOf(text string) (c model.Correction, start int) {
	name, formula, isNamed := strings.Cut(text, "=")
	if !isNamed {
		name, formula = unnamed, text
	}
	formula = strings.TrimSpace(formula)
	c = model.Correction{Flag: recipe.Define, Subject: strings.TrimSpace(name), Choice: formula}
	return c, len(text) - len(formula)
}

func (m *Model) editFormula() tea.Cmd {
	d := m.tab().study.Dataset
	trial := d.Draft().Take(model.Sequence(min(d.Rows(), previewedRuns))).Freeze()
	var computed *model.Column
	check := func(text string) (err error) {
		c, start := formulaOf(text)
		if c.Choice == "" {
			return errUnfinished
		}
		if err = recipe.Check(c); err == nil {
			computed, err = recipe.Computed(trial, c)
		}
		if fault, placed := errors.AsType[*filter.Error](err); placed {
			return &filter.Error{Text: text, Start: start + fault.Start, End: start + fault.End, Cause: fault.Cause}
		}
		return err
	}
	return m.push(newChecked(&prompt{
		label: "compute", help: "such as: output_tps/power_w   e2e.mean-ttft.mean   ratio=ttft.p99/ttft.p50",
		complete: func(text string) (int, []string) { return filter.CompleteFormula(d, text) },
		check:    check,
		preview: func(*Model) []theme.Line {
			values := view.ValuesText(computed, model.Sequence(trial.Rows()), d.Noun())
			if trial.Rows() < d.Rows() {
				values += fmt.Sprintf(" (in the first %d)", trial.Rows())
			}
			return []theme.Line{theme.Text(theme.Plain, " = "+values)}
		},
		accept: func(m *Model, text string) tea.Cmd {
			c, _ := formulaOf(text)
			if c.Subject != unnamed {
				return m.define(c)
			}
			return m.push(newChecked(&prompt{
				label: "name it", help: "letters, digits and _; ctrl+u clears the name",
				check:  func(name string) error { return check(name + "=" + c.Choice) },
				accept: func(m *Model, name string) tea.Cmd { return m.define(withSubject(c, name)) },
			}, nameOfFormula(c.Choice)))
		},
	}, ""))
}

func withSubject(c model.Correction, subject string) model.Correction {
	c.Subject = subject
	return c
}

var (
	operatorWords = strings.NewReplacer("/", "_per_", "*", "_x_", "+", "_plus_", "-", "_less_")
	notOfAName    = lazy.Compile(`[^\pL\pN]+`)
)

// nameOfFormula spells a formula out: output_tps_per_power_w.
func nameOfFormula(formula string) string {
	return strings.Trim(notOfAName.ReplaceAllString(operatorWords.Replace(formula), "_"), "_")
}

func (m *Model) define(c model.Correction) tea.Cmd {
	r := revision{says: saying(c.Subject + " is " + c.Choice), shows: presenting(c.Subject)}
	r.Add = []model.Correction{c}
	return m.revise(r)
}

// presenting turns the view to a metric, if the dataset has it.
func presenting(name string) func(view.Spec, *model.Dataset) view.Spec {
	return func(s view.Spec, d *model.Dataset) view.Spec {
		if c := d.Column(name); c != nil && c.Role() == metric.Measure {
			return s.Presenting(c)
		}
		return s
	}
}

// editPrices edits all the prices as one text. With none, they are taken back.
func (m *Model) editPrices() tea.Cmd {
	d, old := m.tab().study.Dataset, m.inForceHere(recipe.Price)
	if d.Column(metric.OutputTPS) == nil {
		return m.complain(errors.New("a cost needs output_tps, which " + d.Name() + " does not have"))
	}
	var values []string
	for _, c := range old {
		values = append(values, c.Value())
	}
	list := &priceList{hosts: d.Column(metric.Host)}
	return m.push(newChecked(&prompt{
		label: "price of a GPU-hour", help: "one price for all, such as 2.50, or host=price with commas between",
		complete: list.complete, check: list.read, preview: list.lines, previewsAlways: true, mayBeEmpty: len(old) > 0,
		accept: func(m *Model, text string) tea.Cmd {
			if text == "" {
				return m.takeBack("the prices are taken back", old...)
			}
			r := revision{Revision: recipe.Between(old, list.prices), says: saying("priced at " + text + " a GPU-hour")}
			r.shows = func(s view.Spec, d *model.Dataset) view.Spec { return presenting(metric.Cost)(s.Unpriced(), d) }
			r.then = (*Model).askGPUs
			return m.revise(r)
		},
	}, strings.Join(values, ",")))
}

// askGPUs asks for the one thing that a cost still lacks, if no run states it.
func (m *Model) askGPUs() tea.Cmd {
	if m.tab().study.Column(metric.GPUs).HasNumber() {
		return nil
	}
	return m.push(newChecked(&prompt{
		label: "GPUs a run used", help: "no run says, and a cost needs it; esc leaves it unknown",
		check: func(text string) error {
			if !model.AllDigits(text) || strings.Trim(text, "0") == "" {
				return errors.New("give a whole number above zero")
			}
			return nil
		},
		accept: func(m *Model, count string) tea.Cmd {
			label := model.Correction{Flag: recipe.Label, Subject: metric.GPUs, Choice: count}
			return m.add(saying("every run has gpus="+count), label)
		},
	}, ""))
}

// priceList is the prices that have been typed so far.
type priceList struct {
	hosts  *model.Column
	prices []model.Correction
	// byHost has the price that they give each host, by the host's first row.
	byHost map[int32]string
}

func (l *priceList) read(text string) error {
	kind, _ := recipe.KindOf(recipe.Price)
	if strings.HasSuffix(text, "=") || strings.HasSuffix(text, ",") {
		return errUnfinished
	}
	prices, err := kind.Parse(text)
	if err != nil {
		return errors.New("give a number above zero, or host=number with commas between")
	}
	byHost := map[int32]string{}
	for _, c := range prices {
		priced := l.firsts()
		if c.Subject == "" {
			priced = model.Keep(priced, func(row int32) bool { return byHost[row] == "" })
		} else if rows := l.rowsOf(c); len(rows) > 0 {
			priced = model.Keep(priced, func(row int32) bool { return slices.Contains(rows, row) })
		} else {
			return errors.New("no host is " + c.Subject)
		}
		for _, row := range priced {
			byHost[row] = c.Choice
		}
	}
	l.prices, l.byHost = prices, byHost
	return nil
}

func (l *priceList) rowsOf(c model.Correction) []int32 {
	if l.hosts == nil {
		return nil
	}
	// A column of text takes any value.
	rows, _ := filter.Matching(l.hosts, c.Subject)
	return rows
}

func (l *priceList) firsts() []int32 {
	if l.hosts == nil {
		return nil
	}
	return model.Keep(l.hosts.Levels().Firsts(), l.hosts.Has)
}

func (l *priceList) complete(text string) (start int, completions []string) {
	start = strings.LastIndexByte(text, ',') + 1
	for _, row := range l.firsts() {
		host := filter.Escape(l.hosts.Text(row)) + "="
		isTyped := strings.HasPrefix(strings.ToLower(host), strings.ToLower(text[start:]))
		if isTyped && !strings.Contains(text[:start], host) && host != text[start:] {
			completions = append(completions, host)
		}
	}
	return start, completions
}

// lines gives each host with its price.
func (l *priceList) lines(m *Model) []theme.Line {
	var hosts []theme.Line
	for _, row := range l.firsts() {
		price := theme.Text(theme.Dim, "no price")
		if given, isPriced := l.byHost[row]; isPriced {
			price = theme.Text(theme.Accent, given)
		}
		hosts = append(hosts, theme.Join(theme.Text(theme.Plain, l.hosts.Label(row)+" "), price))
	}
	lines := theme.Flow(hosts, 3, m.Width-2)
	for i, line := range lines {
		lines[i] = theme.Join(theme.Gap(1), line)
	}
	return lines[:min(len(lines), maxFaultLines)]
}
