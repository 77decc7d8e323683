package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/filter"
)

// Action is a change of the question that one key makes, and that depends on the answer.
type Action struct {
	Key Key
	// Mends, if set, has the key offered beside the view's first note, with this word.
	Mends string
	Edit  func(s Spec, on figure.Selection) Spec
}

// Offer makes an action available on this answer. Its key must be among the view's Actions.
func (r *Result) Offer(a Action) { r.actions = append(r.actions, a) }

// Action finds what a key does to this answer.
func (r *Result) Action(key Key) (Action, bool) {
	i := slices.IndexFunc(r.actions, func(a Action) bool { return a.Key.Names == key.Names })
	if i < 0 {
		return Action{}, false
	}
	return r.actions[i], true
}

// Mending lists the keys that would end what the first note warns of.
func (r *Result) Mending() []Hint {
	var hints []Hint
	for _, a := range r.actions {
		if a.Mends != "" {
			hints = append(hints, a.Key.hint(a.Mends))
		}
	}
	return hints
}

// offerMetricSteps lets any view that shows a metric step through the others.
func (r *Result) offerMetricSteps() {
	option, found := r.Definition.OptionFor(metricKey)
	if !found || option.isList() || len(r.Study.Metrics()) < 2 {
		return
	}
	stepBy := func(step int) func(Spec, figure.Selection) Spec {
		return func(s Spec, _ figure.Selection) Spec {
			metrics := option.Offers(r.Study.Dataset)
			if len(metrics) == 0 {
				return s
			}
			// A metric that is not among them leads to the first.
			current, _ := r.Study.Find(r.Current(s, option))
			at := max(slices.Index(metrics, current), -step)
			return option.Set(s, Join(metrics[(at+step+len(metrics))%len(metrics)]))
		}
	}
	r.Offer(Action{Key: nextMetricKey, Edit: stepBy(1)})
	r.Offer(Action{Key: previousMetricKey, Edit: stepBy(-1)})
}

// Current gives an option's value: as a question sets it, or else as this answer chose it. A nil
// result has chosen nothing.
func (r *Result) Current(s Spec, o Option) string {
	value := s.Get(o)
	if value != "" || r == nil {
		return value
	}
	return r.Spec.Get(o)
}

// ShowsOnly reports whether a column is the one metric of the answer.
func (r *Result) ShowsOnly(c *model.Column) bool { return r.Spec.Get(metricOption) == Join(c) }

// Changed gives a question with one option set anew. Other rows keep the axis that this answer chose,
// where the question would lose it.
func (r *Result) Changed(s Spec, o Option, value string) Spec {
	hasAxis := r != nil && r.pivoted != nil && r.pivoted.Across != nil && r.Spec.Kind == cmp.Or(s.Kind, r.Spec.Kind)
	if hasAxis && o.setting() == rowsSetting && value != "" && r.pivoted.Across != r.Study.Shape(r.Rows).Load {
		s = s.With(colsOption, r.Current(s, colsOption))
	}
	return o.Set(s, value)
}

// Switched gives the question for another view.
func (r *Result) Switched(s Spec, c Choice) Spec {
	return r.withoutMetricAcross(s).Switch(c)
}

// withoutMetricAcross leaves behind a metric along x, since only lines take one.
func (r *Result) withoutMetricAcross(s Spec) Spec {
	if r != nil && r.hasMetricAcross {
		return s.With(colsOption, "")
	}
	return s
}

// MayOpen reports whether the answer is one for a dataset to open on: it is about runs, and has some.
func (r *Result) MayOpen() bool {
	return r.Empty == "" && !r.Definition.NeedsNoRuns && r.Spec.Kind != Show
}

// Remedies lists the keys that can mend an empty answer. Where none is likely to, sure is false,
// and they lead to the data instead.
func (r *Result) Remedies() (hints []Hint, sure bool) {
	_, hasOtherMetrics := r.Action(nextMetricKey)
	switch {
	case len(r.Rows) == 0 && r.Spec.Get(Where) != "":
		return []Hint{FilterKey.hint("change the filter; ctrl+u clears it")}, true
	case len(r.Definition.Remedies) > 0:
		return slices.Concat(r.Mending(), r.Definition.Remedies), true
	case hasOtherMetrics:
		return []Hint{metricKey.hint("choose another metric")}, true
	}
	return []Hint{tableView.Key.hint("see the table")}, false
}

// Enter gives the question that goes into a selection: the view that it opens, the list of its runs, or
// a run's fields.
func (r *Result) Enter(s Spec, on figure.Selection) Spec {
	s = r.withoutMetricAcross(s)
	if r.context.targetIsSubject {
		s = s.With(targetOption, r.Spec.Get(targetOption))
	}
	if on.Opens != nil {
		q := on.Opens.Question()
		s.Kind = Kind(q.Command)
		for _, set := range q.Options {
			option, _ := s.Definition().OptionNamed(set.Name)
			s = s.With(option, set.Value)
		}
		return s
	}
	if on.Filter == nil {
		s.Kind = Show
		return s.With(runOption, runNumber(on.Runs[0]))
	}
	s.Kind = Table
	return s.With(Where, on.Filter()).With(limitOption, "")
}

func runNumber(row int32) string { return strconv.Itoa(int(row) + 1) }

// Following keeps a question about one run on that run, in a dataset that may have renumbered it.
// The bookmark is that of the question's last answer. If the run is gone, the runs are listed.
func (s Spec) Following(mark figure.Bookmark, d *model.Dataset) Spec {
	option, takesRun := s.Definition().OptionTaking(ARun)
	was, onRun := mark.Run()
	asksForAnother := s.Get(option) != "" && s.Number(option) != float64(was+1)
	if !takesRun || !onRun || asksForAnother {
		return s
	}
	row, found := mark.RunIn(d)
	switch {
	case !found:
		return s.Switch(Choice{Kind: Table})
	case row != was:
		return s.With(option, runNumber(row))
	}
	return s
}

// group selects some runs, which are listed with the rows that agree with them in some dimensions.
func (r *Result) group(runs []int32, dimensions []*model.Column) figure.Selection {
	return figure.Selection{Runs: runs, Filter: func() string { return r.narrow(dimensions, runs[0]) }}
}

// narrow writes the filter that keeps, of the rows shown, those that agree with a run.
func (r *Result) narrow(dimensions []*model.Column, row int32) string {
	terms := []string{r.Spec.Get(Where)}
	for _, c := range model.Varying(dimensions, r.Rows) {
		terms = append(terms, filter.Equal(c, row))
	}
	return filter.And(terms...)
}
