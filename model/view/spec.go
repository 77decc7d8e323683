package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// None, in place of a column, leaves an axis empty instead of letting it be chosen.
const None = "none"

// Spec is a question, held as the text of its flags so that it round-trips to a command line.
// An empty setting takes its default. A Spec keeps the settings of other views, for when the
// explorer returns to them. Its methods give changed copies.
type Spec struct {
	// Kind is empty for the view that suits the dataset.
	Kind     Kind
	settings map[string]string
}

// Get gives the text of an option.
func (s Spec) Get(o Option) string { return s.settings[o.setting()] }

// With gives an option a value. Option.Set also mends what would clash with it.
func (s Spec) With(o Option, value string) Spec { return s.with(o.setting(), value) }

func (s Spec) with(setting, value string) Spec {
	settings := make(map[string]string, len(s.settings)+1)
	maps.Copy(settings, s.settings)
	if value == "" {
		delete(settings, setting)
	} else {
		settings[setting] = value
	}
	s.settings = settings
	return s
}

// Equal reports whether two questions are the same in every setting.
func (s Spec) Equal(other Spec) bool {
	return s.Kind == other.Kind && maps.Equal(s.settings, other.settings)
}

// Over gives a question with what this one sets laid over it.
func (s Spec) Over(base Spec) Spec {
	for setting, value := range s.settings {
		base = base.with(setting, value)
	}
	if s.Kind != "" {
		base.Kind = s.Kind
	}
	return base
}

// Definition is that of the question's view.
func (s Spec) Definition() Definition { return DefinitionOf(s.Kind) }

// Gated reports whether the question is a gate, whose answer is an exit status.
func (s Spec) Gated() bool {
	isSet := func(o Option) bool { return o.Gate && s.Get(o) != "" && s.Get(o) != off }
	return slices.ContainsFunc(s.Definition().Options, isSet)
}

// IsYoung reports whether the question has a view or an option that the first release did not.
func (s Spec) IsYoung() bool {
	isSet := func(o Option) bool { return o.Young && s.Get(o) != "" }
	return s.Definition().YieldsToPath || slices.ContainsFunc(s.Definition().Options, isSet)
}

// Ungated gives the question without its gates.
func (s Spec) Ungated() Spec { return s.without(func(o Option) bool { return o.Gate }) }

// without clears some options, of whichever view.
func (s Spec) without(matches func(Option) bool) Spec {
	for _, d := range Definitions {
		for _, o := range d.Options {
			if matches(o) {
				s = s.With(o, "")
			}
		}
	}
	return s
}

// Shows reports whether the question is for a view, and for the variant of it if one is named.
func (s Spec) Shows(c Choice) bool {
	return s.Kind == c.Kind && (c.Value == "" || s.Get(s.Definition().Variety) == c.Value)
}

// Switch gives the question for another view. The filter, the metric and the target go along.
func (s Spec) Switch(c Choice) Spec {
	s = s.without(func(o Option) bool { return o.Transient })
	s.Kind = c.Kind
	if c.Value != "" {
		s = s.With(s.Definition().Variety, c.Value)
	}
	return s
}

// Showing gives the question for another metric: in this view if it shows one, and else in a pivot.
func (s Spec) Showing(c *model.Column) Spec {
	_, hasMetric := s.Definition().option(func(o Option) bool { return o.setting() == metricOption.setting() })
	if !hasMetric {
		s = s.Switch(Choice{Kind: Pivot})
	}
	return s.With(metricOption, Join(c))
}

// Presenting is Showing, but for a view of several metrics, which has a new one among them as it is.
func (s Spec) Presenting(c *model.Column) Spec {
	if s.Kind == Table || s.Kind == Pareto || s.Kind == SLO && c.Name() == metric.Cost {
		return s
	}
	return s.Showing(c)
}

// Renamed gives the question with a column under its new name, wherever an option lists it.
func (s Spec) Renamed(old, name string) Spec {
	for _, d := range Definitions {
		for _, o := range d.Options {
			names := Split(s.Get(o))
			at := slices.IndexFunc(names, func(listed string) bool { return withoutDirection(listed) == old })
			if at >= 0 && (o.isList() || o.isOneColumn()) {
				names[at] = strings.TrimSuffix(names[at], old) + name
				s = s.With(o, strings.Join(names, ","))
			}
		}
	}
	return s
}

// Validate checks what can be checked without a dataset.
func (s Spec) Validate() error {
	definition := s.Definition()
	if definition.Name != s.Kind {
		return fmt.Errorf("unknown command %q", s.Kind)
	}
	for _, o := range definition.Options {
		if err := o.check(s.Get(o)); err != nil {
			return err
		}
	}
	return nil
}

// Fits reports whether a dataset has every column that the question names.
func (s Spec) Fits(d *model.Dataset) bool {
	for _, o := range s.Definition().Options {
		for _, name := range o.columnNames(s.Get(o)) {
			if _, err := d.Find(withoutDirection(name)); err != nil {
				return false
			}
		}
	}
	return true
}

// Fitted clears the options that name a column which a dataset does not have. A filter of the runs
// stays, since without it the answer would be about other runs.
func (s Spec) Fitted(d *model.Dataset) Spec {
	isGone := func(name string) bool {
		_, err := d.Find(withoutDirection(name))
		return err != nil
	}
	return s.without(func(o Option) bool {
		return (o.Picks || !o.IsFilter()) && slices.ContainsFunc(o.columnNames(s.Get(o)), isGone)
	})
}

// Question gives the form in which a Spec is stored: only the options of its own view.
func (s Spec) Question() model.Question {
	q := model.Question{Command: string(s.Kind)}
	for _, o := range s.Definition().Options {
		if value := s.Get(o); value != "" {
			q.Options = append(q.Options, model.Fact{Name: o.Flag, Value: value})
		}
	}
	return q
}

// FromQuestion reads a stored view.
func FromQuestion(q model.Question) (Spec, error) {
	s := Spec{Kind: Kind(q.Command)}
	if err := s.Validate(); err != nil {
		return s, err
	}
	for _, stored := range q.Options {
		o, found := s.Definition().OptionNamed(stored.Name)
		if !found {
			return s, fmt.Errorf("%s has no option %q", strings.TrimSpace(q.Command+" view"), stored.Name)
		}
		s = s.With(o, stored.Value)
	}
	return s, s.Validate()
}

// Opening gives the view on which a dataset opens.
func Opening(d *model.Dataset) Spec {
	if d.Opening() == nil {
		return Spec{}
	}
	// A description's views were checked when it was loaded.
	s, _ := FromQuestion(*d.Opening())
	return s
}

// Flags writes the options as command-line arguments.
func (s Spec) Flags() []string {
	var args []string
	for _, o := range s.Definition().Options {
		flag, value := "--"+o.Flag, s.Get(o)
		switch {
		case value == "":
		case o.Takes == ASwitch && value == on:
			args = append(args, flag)
		case o.Takes == ASwitch || strings.HasPrefix(value, "-"):
			args = append(args, flag+"="+value)
		default:
			args = append(args, flag, value)
		}
	}
	return args
}

// Split reads a comma-separated list of names.
func Split(list string) []string {
	var names []string
	for part := range strings.SplitSeq(list, ",") {
		name := strings.TrimSpace(part)
		if name != "" && name != None {
			names = append(names, name)
		}
	}
	return names
}

// Join writes columns as a list. A name still resolves without its commas.
func Join(columns ...*model.Column) string {
	columns = model.Without(columns, nil)
	if len(columns) == 0 {
		return None
	}
	names := model.Names(columns)
	for i, name := range names {
		names[i] = strings.ReplaceAll(name, ",", " ")
	}
	return strings.Join(names, ",")
}

// withoutDirection takes the sign off a name in a sort order.
func withoutDirection(name string) string { return strings.TrimLeft(name, "+-") }
