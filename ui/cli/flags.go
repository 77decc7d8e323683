package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/export"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// The range of --width. In the narrowest, a label and a number still fit.
const (
	narrowest = 20
	widest    = 10_000
)

// errEmptyGate keeps a variable that is not set from turning a gate off.
var errEmptyGate = errors.New("it is empty, as from a variable that is not set")

// flags holds what the command line said, apart from the PATHs.
type flags struct {
	spec                      view.Spec
	dataset, savedView        string
	output, glyphSet          string
	width                     int
	ascii, interactive, saved bool

	// reading has the flags of the corrections, in their order.
	reading              []model.Fact
	strict, watch, merge bool
}

func (a *app) addSharedFlags(root *cobra.Command) {
	set := root.PersistentFlags()
	set.StringVarP(&a.dataset, "dataset", "d", "", "use the dataset of this `NAME`, as sweepscope list gives it")
	set.StringVarP(&a.output, "output", "o", "", "print as `FORMAT`: "+strings.Join(export.Names(), ", "))
	set.IntVar(&a.width, "width", 0, "print within `N` columns")
	set.BoolVar(&a.ascii, "ascii", false, "draw with ASCII only")
	set.StringVar(&a.glyphSet, "glyphs", "",
		"draw with this `SET`: braille, blocks (for fonts without braille) or ascii")
	set.BoolVarP(&a.interactive, "interactive", "i", false, "open the explorer on the view instead of printing it")
	set.StringVar(&a.savedView, "view", "", "start from the saved view of this `NAME`")
	set.BoolVar(&a.strict, "strict", false,
		"exit 2 on any file or row that cannot be read; with check or live, exit 1 unless all is well")
	a.addCorrectionFlags(root)
	if a.client != nil {
		return
	}
	set.BoolVar(&a.merge, "merge", false, "make one dataset of the PATHs; the column input tells them apart")
	set.BoolVar(&a.watch, "watch", false, "read the PATHs again whenever they change")
}

// addOptionFlags gives a command a flag for each of a view's options.
func (a *app) addOptionFlags(cmd *cobra.Command, options ...view.Option) {
	for _, option := range options {
		if option.Shared {
			continue
		}
		flag := cmd.Flags().VarPF(optionValue{option, &a.spec}, option.Flag, option.Short, option.Help)
		if option.Takes == view.ASwitch {
			flag.NoOptDefVal = "true"
		}
		a.completeOption(cmd, option)
	}
	cmd.Flags().SortFlags = false
}

// optionValue lets a flag write into a Spec. Given twice, filters and lists add up.
type optionValue struct {
	option view.Option
	spec   *view.Spec
}

func (v optionValue) String() string { return v.spec.Get(v.option) }

func (v optionValue) Type() string {
	if v.option.Takes == view.ASwitch {
		return "bool"
	}
	return "string"
}

func (v optionValue) Set(value string) error {
	if strings.TrimSpace(value) == "" && (v.option.Gate || v.option.Takes == view.ATarget) {
		return errEmptyGate
	}
	*v.spec = v.option.Add(*v.spec, value)
	return nil
}

func (f *flags) validate() error {
	if err := cmp.Or(
		checkChoice("output", f.output, export.Names()),
		checkChoice("glyphs", f.glyphSet, theme.GlyphSets),
	); err != nil {
		return err
	}
	if f.width != 0 && (f.width < narrowest || f.width > widest) {
		return fmt.Errorf("--width takes %d to %d columns, not %d", narrowest, widest, f.width)
	}
	return nil
}

func checkChoice(flag, value string, allowed []string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("--%s takes one of %s, not %q", flag, strings.Join(allowed, ", "), value)
}

// explainFlagError suggests the flag that was meant, or the command that has it.
func explainFlagError(cmd *cobra.Command, err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "unknown flag: --")
	if unknown {
		var own, others []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { own = append(own, flag.Name) })
		for _, other := range cmd.Root().Commands() {
			if other.Flags().Lookup(name) != nil {
				others = append(others, other.Name())
			}
		}
		if len(others) > 0 {
			return fmt.Errorf("%w; it goes with %s", err, model.List(others))
		}
		if nearest := model.Nearest(name, own); nearest != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}
