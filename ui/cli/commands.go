package cli

import (
	"context"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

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

type manual struct{ short, long, examples string }

var rootManual = manual{
	"Explore LLM serving benchmark results in the terminal",
	`sweepscope opens what LLM serving benchmarks write, with a tab for each dataset.

A PATH is a file, a folder, or - for standard input; NAME=PATH names it. With no PATH,
five built-in datasets open. If standard output is not a terminal, the opening view is printed.

Exit status: 0 done, 1 a gate failed, 2 bad usage or input.`,
	`sweepscope
sweepscope results/
sweepscope -d flash -o md`,
}

var viewManuals = map[view.Kind]manual{
	view.Table: {"Runs, one a row", "Lists runs. Text leaves out the columns that are constant or empty; CSV and JSON have them all.",
		`sweepscope table -w 'qwen cached ttft.p95<5s' --sort -output_tps --limit 5
sweepscope table results/ --columns model,concurrency,ttft.p99 -o csv`},
	view.Pivot: {"A metric by two sets of dimensions", "By default, throughput by load, with a row for each thing that differs.",
		`sweepscope pivot -w cache=cached --rows model,context --metric ttft.p95
sweepscope pivot results/`},
	view.Chart: {"Lines, bars, a heat map or a histogram", "Draws a pivot. A histogram is of a run's requests where its file has them, and otherwise of runs.",
		`sweepscope chart -w 'nex cached' --metric ttft.p95 --log
sweepscope chart -d flash --kind bar`},
	view.SLO: {"How much load each series holds within a target",
		"safe_load is the highest measured load that passes with every lower one passing too.\nNothing is interpolated or extrapolated.",
		`sweepscope slo -w cached --target 'ttft.p95<=5s itl.p95<=50ms' --demand 100
sweepscope slo results/ --target 'ttft.p99<=2s' --require 8`},
	view.Compare: {"Whether B is better than A",
		"Pairs runs that agree in every other dimension. Several PATHs are merged and compared\nby input, with the first as the base.",
		`sweepscope compare -d dynamo-llmd --by system --base llmd
sweepscope compare old/ new/ --metric output_tps --fail-on 5%`},
	view.Pareto: {"The runs that no other beats on both of two metrics", "Each workload (context, output length, cache) has a frontier of its own.",
		`sweepscope pareto -w '60k cached'
sweepscope pareto -d dynamo-llmd --x ttft.p95 --y output_tps`},
	view.Check: {"What is doubtful in the data", "Looks for small samples, errors, contradictions, confounding, gaps, dips, KV pressure and guesses.",
		`sweepscope check -d gpu-sharing
sweepscope check results/ --strict`},
	view.Show: {"Every field of one run", "Gives each field with its unit, definition and name in the source, and the run's requests if it has them.",
		`sweepscope show -w evidence_id=M30`},
}

func (a *app) command(name string, m manual, run func(ctx context.Context, paths []string) error) *cobra.Command {
	use := name + " [PATH...]"
	if a.client != nil {
		use = name
	}
	return &cobra.Command{
		Use: use, Short: m.short, Long: strings.TrimSpace(m.short + ".\n\n" + m.long), Args: cobra.ArbitraryArgs,
		Example: "  " + strings.ReplaceAll(m.examples, "\n", "\n  "),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.validate(); err != nil {
				return err
			}
			return suggestCommand(cmd, paths, run(cmd.Context(), paths))
		},
	}
}

func (a *app) commands() *cobra.Command {
	root := a.command("sweepscope", rootManual, func(ctx context.Context, paths []string) error { return a.runView(ctx, "", paths) })
	root.Long, root.Version, root.SilenceErrors, root.SilenceUsage = rootManual.long, buildVersion(), true, true
	root.SetFlagErrorFunc(explainFlagError)
	a.addSharedFlags(root)
	a.addViewFlags(root, "")
	list := a.command("list", manual{"The datasets found", "", "sweepscope list\nsweepscope list results/ -o json"}, a.runList)
	tour := a.command("tour", manual{"Step through captioned views",
		"With no PATH, tours the built-in datasets. With a PATH or --saved, plays saved views.", "sweepscope tour"}, a.runTour)
	for _, cmd := range []*cobra.Command{list, tour} {
		a.addViewFlags(cmd, view.Check)
	}
	root.AddCommand(list, tour)
	for _, kind := range view.Kinds {
		cmd := a.command(string(kind), viewManuals[kind], func(ctx context.Context, paths []string) error { return a.runView(ctx, kind, paths) })
		a.addViewFlags(cmd, kind)
		root.AddCommand(cmd)
	}
	if root.CompletionOptions.DisableDefaultCmd = a.client != nil; a.client == nil {
		tour.Flags().BoolVar(&a.saved, "saved", false, "play your saved views")
		root.AddCommand(a.serveCommand(), manCommand())
	}
	a.completeSharedFlags(root)
	return root
}
