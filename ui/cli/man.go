package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func manCommand() *cobra.Command {
	return &cobra.Command{
		Use: "man", Short: "Print the manual page", Example: "  sweepscope man | man -l -", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), manPage(cmd.Root()))
			return err
		},
	}
}

// manPage writes one page for all the commands, from their own help.
func manPage(root *cobra.Command) string {
	var page roff
	page.request(`.TH SWEEPSCOPE 1 "" sweepscope "User Commands"`, ".SH NAME")
	page.text("sweepscope - " + root.Short)
	page.request(".SH SYNOPSIS", ".B sweepscope", "[COMMAND] [PATH...] [FLAGS]", ".SH DESCRIPTION")
	page.command(root, root.LocalFlags())
	page.request(".SH COMMANDS")
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			page.request(".SS " + cmd.Use)
			page.command(cmd, cmd.NonInheritedFlags())
		}
	}
	page.request(".SH FILES", ".TP", ".B sweepscope.yaml")
	page.text("Beside the data: its corrections and views.")
	page.request(".TP", ".B $XDG_CONFIG_HOME/sweepscope/views.yaml")
	page.text("Your saved views.")
	page.request(".SH ENVIRONMENT", ".TP", ".B NO_COLOR")
	page.text("Turns colour off.")
	page.request(".TP", ".B SWEEPSCOPE_GLYPHS")
	page.text("The default for --glyphs.")
	page.request(".TP", ".B "+defaultTokenVariable)
	page.text("The bearer token that live sends, unless --token-env names another variable.")
	return page.String()
}

type roff struct{ strings.Builder }

func (r *roff) request(lines ...string) { r.WriteString(strings.Join(lines, "\n") + "\n") }

func (r *roff) text(text string) {
	escaped := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace(text)
	for line := range strings.Lines(escaped) {
		line = strings.TrimSpace(line)
		if line == "" {
			r.request(".PP")
		} else {
			r.request(`\&` + line)
		}
	}
}

func (r *roff) command(cmd *cobra.Command, flags *pflag.FlagSet) {
	r.text(cmp.Or(cmd.Long, cmd.Short))
	flags.VisitAll(func(flag *pflag.Flag) {
		argument, usage := pflag.UnquoteUsage(flag)
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		r.request(".TP")
		r.text(names + " " + argument + "\n" + usage)
	})
	if cmd.Example != "" {
		r.request(".PP", ".nf")
		r.text(cmd.Example)
		r.request(".fi")
	}
}
