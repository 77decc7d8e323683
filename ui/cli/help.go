package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// widestProse is the most columns that a paragraph of help takes.
const widestProse = 100

var rootHelp = view.Help{
	Short: "Explore LLM serving benchmark results in the terminal",
	Long: `sweepscope explores LLM serving benchmark results. Give it the folder or the file that your
benchmark wrote, and press ? for the keys. Each view is also a command that prints it.

A PATH is a file, a folder, or - for standard input; NAME=PATH names it. With no PATH,
five built-in datasets open. If standard output is not a terminal, the opening view is printed.

Exit status: 0 done, 1 a gate (such as --fail-on) failed, 2 bad usage or input.`,
	Examples: `sweepscope results/                              # explore your own folder
sweepscope columns results/                      # what was each column taken for?
sweepscope slo results/ --target 'ttft.p99<=2s'  # how much load does it hold?
sweepscope compare old/ new/                     # did it regress?
sweepscope tour                                  # a look at the built-in data`,
}

// printHelp sets a command's own flags apart from the many that all commands share.
func (a *app) printHelp(cmd *cobra.Command, _ []string) {
	sections := a.paragraphs(cmp.Or(cmd.Long, cmd.Short))
	add := func(title, body string) {
		if body != "" {
			sections = append(sections, title+":\n"+strings.TrimRight(body, "\n"))
		}
	}
	own, shared, corrections := flagsOf(cmd)
	add("Usage", usageOf(cmd))
	add("Examples", cmd.Example)
	add("Available Commands", commandsOf(cmd))
	add("Flags", own.FlagUsagesWrapped(a.Width))
	add("Shared flags", shared.FlagUsagesWrapped(a.Width))
	add("Corrections, for data that was misread (each may be repeated)", corrections.FlagUsagesWrapped(a.Width))
	if cmd.HasAvailableSubCommands() {
		sections = append(sections, cmd.CommandPath()+" COMMAND --help says more of a command.")
	}
	// Cobra takes no error from here.
	_, _ = io.WriteString(a.Stdout, strings.Join(sections, "\n\n")+"\n")
}

// paragraphs wraps those of a text anew for the terminal. An indented one is left as it is.
func (a *app) paragraphs(text string) (wrapped []string) {
	width := min(cmp.Or(a.Width, widestProse), widestProse)
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		if !strings.Contains(paragraph, "\t") {
			paragraph = a.theme().Paint(theme.Wrap(theme.Plain, strings.ReplaceAll(paragraph, "\n", " "), width)...)
		}
		wrapped = append(wrapped, paragraph)
	}
	return wrapped
}

func usageOf(cmd *cobra.Command) (lines string) {
	if cmd.Runnable() {
		lines = "  " + cmd.UseLine() + "\n"
	}
	if cmd.HasAvailableSubCommands() {
		lines += "  " + cmd.CommandPath() + " COMMAND ...\n"
	}
	return lines
}

func commandsOf(cmd *cobra.Command) string {
	var lines strings.Builder
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&lines, "  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
		}
	}
	return lines.String()
}

// flagsOf sorts a command's flags into three sets, each in the order in which they were defined.
func flagsOf(cmd *cobra.Command) (own, shared, corrections *pflag.FlagSet) {
	own, shared, corrections = &pflag.FlagSet{}, &pflag.FlagSet{}, &pflag.FlagSet{}
	everyones := cmd.Root().PersistentFlags()
	cmd.Flags().SortFlags, everyones.SortFlags = false, false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if everyones.Lookup(flag.Name) == nil {
			own.AddFlag(flag)
		}
	})
	everyones.VisitAll(func(flag *pflag.Flag) {
		if _, isCorrection := flag.Value.(orderedValue); isCorrection {
			corrections.AddFlag(flag)
		} else {
			shared.AddFlag(flag)
		}
	})
	return own, shared, corrections
}
