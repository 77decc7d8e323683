package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Takes says what an option's value is, for checking, completing and editing it.
type Takes uint8

// What options take.
const (
	AFilter Takes = iota + 1
	// ATarget is limits, in the language of filters.
	ATarget
	ADimension
	Dimensions
	AMetric
	Metrics
	AnyColumns
	// AnOrder is columns, each with a leading minus to reverse it.
	AnOrder
	AChoice
	ASwitch
	ANumber
	ACount
	APercent
	// AValue is a value of the column that another option names.
	AValue
	// ARun is the number of a run, from 1.
	ARun
)

// The values of a switch.
const (
	on  = "true"
	off = "false"
)

// Option is a setting of a view: a flag, a field of a saved view, and an editor in the explorer.
type Option struct {
	Flag, Short string
	// Setting is the name under which a Spec keeps the value, if that is not the flag. Options with
	// one setting carry their value from view to view.
	Setting string
	// Help names the flag's argument between back quotes.
	Help  string
	Takes Takes
	// Choices are the values of AChoice.
	Choices []string
	// Only, if set, narrows the columns that are offered.
	Only func(*model.Column) bool
	// OrAMetric has the metrics offered after the dimensions.
	OrAMetric bool
	// Picks is set on a filter that picks out some of the runs shown. A second one adds to the first.
	Picks bool
	// Of is, for AValue, the option that names the column.
	Of *Option
	// NoneMeans, if set, has None offered, with these words.
	NoneMeans string

	// Key edits the option in the explorer. Label replaces its name there, and Example its help.
	Key            Key
	Label, Example string
	// Gate is set on an option that makes an exit status of the answer.
	Gate bool
	// Shared is set where a flag of all the commands has the option's name, and says the same.
	Shared bool
	// Young is set on an option that the first release did not have.
	Young bool
	// Transient options are cleared by a change of view.
	Transient bool
	// Mend, if set, clears what would clash with a value that was just set in the explorer.
	Mend func(Spec) Spec
}

// The options that many views have.
var (
	Where = Option{
		Flag: "where", Short: "w", Takes: AFilter, Help: "keep the runs that pass this `FILTER`",
		Label: "filter", Example: "qwen 120k  c=4..16  ttft.p95<5s  not (a or b)",
	}
	targetOption = Option{
		Flag: "target", Takes: ATarget, Help: "the `LIMITS` that a run must meet",
		Key: targetKey, Example: "ttft.p95<=5s itl.p95<=50ms, or none",
	}
	maxErrorsOption = Option{
		Flag: "max-errors", Takes: APercent,
		Help: "a run fails with more than this `PERCENT` of failed requests (default 1%)",
	}
	metricOption = Option{Flag: "metric", Takes: AMetric, Help: "`METRIC` to show", Key: metricKey}
	logOption    = Option{
		Flag: "log", Takes: ASwitch, Key: logKey, Transient: true,
		Help: "log scale (chosen by itself for a wide range; --log=false forbids it)",
	}
)

func (o Option) setting() string { return cmp.Or(o.Setting, o.Flag) }

// Name is the option's flag, as words.
func (o Option) Name() string { return strings.ReplaceAll(o.Flag, "-", " ") }

// Title is what the explorer calls the option in a prompt or a hint.
func (o Option) Title() string { return cmp.Or(o.Label, o.Name()) }

// Description is the help without the marks that name the flag's argument.
func (o Option) Description() string {
	parts := strings.Split(o.Help, "`")
	if len(parts) == 3 && parts[1] != "N" {
		parts[1] = strings.ToLower(parts[1])
	}
	return strings.Join(parts, "")
}

// IsFilter reports whether the value is written in the language of filters.
func (o Option) IsFilter() bool { return o.Takes == AFilter || o.Takes == ATarget }

func (o Option) isList() bool {
	return o.Takes == Dimensions || o.Takes == Metrics || o.Takes == AnyColumns || o.Takes == AnOrder
}

func (o Option) isOneColumn() bool { return o.Takes == ADimension || o.Takes == AMetric }

// Set changes the option, and what would otherwise clash with it.
func (o Option) Set(s Spec, value string) Spec {
	s = s.With(o, value)
	if o.Mend != nil {
		return o.Mend(s)
	}
	return s
}

// Add sets the option from a flag. A second filter narrows the first, and a second list extends it.
func (o Option) Add(s Spec, value string) Spec {
	earlier := s.Get(o)
	switch {
	case earlier == "":
	case o.Picks:
		value = filter.Or(earlier, value)
	case o.IsFilter():
		value = filter.And(earlier, value)
	case o.isList():
		value = earlier + "," + value
	}
	return s.With(o, value)
}

// Toggled gives the other value of a switch.
func Toggled(value string) string {
	if value == on {
		return off
	}
	return on
}

// Offers lists the columns that the option can take in a dataset.
func (o Option) Offers(d *model.Dataset) []*model.Column {
	var columns []*model.Column
	switch o.Takes {
	case AMetric, Metrics:
		columns = d.Metrics()
	case ADimension, Dimensions:
		columns = model.Without(d.Columns(), d.Metrics()...)
		if o.OrAMetric {
			columns = append(columns, d.Metrics()...)
		}
	case AnyColumns, AnOrder:
		columns = d.Columns()
	default:
	}
	columns = model.Keep(columns, func(c *model.Column) bool { return !c.IsHidden() })
	if o.Only != nil {
		return model.Keep(columns, o.Only)
	}
	return columns
}

// Values lists up to some of the values that an option for AValue can take among some rows, each
// with its label for a name.
func (o Option) Values(d *model.Dataset, s Spec, rows []int32, most int) []model.Fact {
	if o.Of == nil {
		return nil
	}
	c, err := d.Find(s.Get(*o.Of))
	if err != nil {
		return nil
	}
	firsts := analysis.Distinct(c, rows)
	var values []model.Fact
	for _, row := range firsts[:min(len(firsts), most)] {
		values = append(values, model.Fact{Name: c.Label(row), Value: cmp.Or(c.Text(row), c.Label(row))})
	}
	return values
}

// columnNames lists the columns that a value of the option mentions.
func (o Option) columnNames(value string) []string {
	if o.isList() || o.isOneColumn() {
		return Split(value)
	}
	if !o.IsFilter() {
		return nil
	}
	parsed, err := filter.Parse(value)
	if err != nil {
		return nil
	}
	return parsed.Columns()
}

func (o Option) check(value string) error {
	if value == "" {
		return nil
	}
	if o.IsFilter() {
		_, err := filter.Parse(value)
		return err
	}
	if want, ok := o.accepts(value); !ok {
		return fmt.Errorf("--%s takes %s, not %q", o.Flag, want, model.Excerpt(value))
	}
	return nil
}

// accepts reports whether a value is of the right kind, and words that kind.
func (o Option) accepts(value string) (want string, ok bool) {
	q, isNumber := unit.Parse(value)
	isBare := isNumber && q.Unit == unit.None
	switch o.Takes {
	case AChoice:
		return "one of " + strings.Join(o.Choices, ", "), slices.Contains(o.Choices, value)
	case ASwitch:
		return "true or false", value == on || value == off
	case ANumber:
		return "a number above zero", isBare && q.Value > 0
	case ACount, ARun:
		return "a whole number", isBare && q.Value >= 0 && q.Value == math.Trunc(q.Value)
	case APercent:
		isPercent := isNumber && q.Unit == unit.Percent && q.Value >= 0
		return "a percentage such as 5%", isPercent || isBare && q.Value == 0
	case ADimension, AMetric:
		return "one column", len(Split(value)) <= 1
	default:
		return "", true
	}
}

// Number reads an option that has been validated; it is NaN when unset.
func (s Spec) Number(o Option) float64 { return parseNumber(s.Get(o)) }

func parseNumber(text string) float64 {
	if q, ok := unit.Parse(text); ok {
		return q.Value
	}
	return math.NaN()
}
