package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
)

// version is set by the release script.
var version string

func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok:
		return version
	case version == "":
		return info.Main.Version + " " + info.GoVersion
	}
	return version + " " + info.GoVersion
}

// runner carries out a command whose flags have been read.
type runner func(ctx context.Context, paths []string) error

func (a *app) command(name string, help view.Help, run runner) *cobra.Command {
	use := name + " [PATH...]"
	if a.client != nil {
		use = name
	}
	return &cobra.Command{
		Use:     use,
		Short:   help.Short,
		Long:    strings.TrimSpace(help.Short + ".\n\n" + help.Long),
		Example: "  " + strings.ReplaceAll(help.Examples, "\n", "\n  "),
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := cmp.Or(a.validate(), a.checkOutput()); err != nil {
				return err
			}
			return suggestCommand(cmd, paths, run(cmd.Context(), paths))
		},
	}
}

// viewCommand makes the command that prints a view. The empty kind is a dataset's opening view.
func (a *app) viewCommand(name string, help view.Help, kind view.Kind) *cobra.Command {
	cmd := a.command(name, help, func(ctx context.Context, paths []string) error { return a.runView(ctx, kind, paths) })
	a.addOptionFlags(cmd, view.DefinitionOf(kind).Options...)
	return cmd
}

func (a *app) commands() *cobra.Command {
	root := a.viewCommand("sweepscope", rootHelp, "")
	root.Long = rootHelp.Long
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetHelpFunc(a.printHelp)
	root.SetFlagErrorFunc(explainFlagError)
	a.addSharedFlags(root)
	a.completeSharedFlags(root)
	root.AddCommand(a.listCommand(), a.tourCommand(), a.reportCommand(), a.liveCommand())
	for _, d := range view.Definitions {
		root.AddCommand(a.viewCommand(string(d.Name), d.Help, d.Name))
	}
	if a.client != nil {
		root.CompletionOptions.DisableDefaultCmd = true
	} else {
		root.AddCommand(a.serveCommand(), manCommand())
	}
	return root
}

// yieldToPath takes away a command that yields to a path of its name, if there is such a path and
// the name is the only argument besides flags. A client of serve has no paths.
func (a *app) yieldToPath(root *cobra.Command, args []string) {
	for _, cmd := range root.Commands() {
		name := cmd.Name()
		yields := name == reportName || view.DefinitionOf(view.Kind(name)).YieldsToPath
		if a.client != nil || !yields || !slices.Contains(args, name) {
			continue
		}
		if _, err := os.Stat(name); err != nil || !slices.Equal(positionalArgs(args), []string{name}) {
			continue
		}
		root.RemoveCommand(cmd)
		a.tell(fmt.Sprintf("%[1]s is a path here, so it is opened; for the command, add a PATH: sweepscope %[1]s %[1]s",
			name))
	}
}

// positionalArgs gives the arguments that are not flags of the root command or their values. It
// gives none for a command line that the root command would not take, or that asks for help.
func positionalArgs(args []string) []string {
	probe := (&app{}).commands()
	if err := probe.ParseFlags(args); err != nil {
		return nil
	}
	return probe.Flags().Args()
}

// suggestCommand adds, to the error for a first PATH that does not exist, the command it resembles.
func suggestCommand(cmd *cobra.Command, paths []string, err error) error {
	isNoPath := errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNoPaths)
	if !isNoPath || cmd.HasParent() || len(paths) == 0 || strings.ContainsAny(paths[0], "./") {
		return err
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	if nearest := model.Nearest(paths[0], names); nearest != "" {
		return fmt.Errorf("%w; did you mean the command %s?", err, nearest)
	}
	return err
}
