// Package cli owns the commands, their flags and exit statuses. It loads the data, and then prints
// a view, opens the explorer or serves it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/scrape"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/guard"
	"github.com/sweepscope/sweepscope/ui/serve"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// The exit statuses.
const (
	statusDone        = 0
	statusGateFailed  = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

// A terminal that does not say how large it is gets this size.
const (
	defaultWidth  = 80
	defaultHeight = 24
)

// longestQuotedFilter is the length of a filter up to which an error points at its place.
const longestQuotedFilter = 400

// errGateFailed ends a command whose answer was printed, and did not pass.
var errGateFailed = errors.New("gate failed")

// Env is the surroundings of one command.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Environ        []string
	// Width and Height are those of the terminal on Stdout; zero if it is none.
	Width, Height int
	// PipedStdin is set when something is being piped in.
	PipedStdin bool

	// client is set for a command that came over SSH. It sees the served feed, and no files.
	client *serve.Client
	served *session.Feed
	// watched are the servers that are read for all the clients, if any.
	watched *scrape.Monitor
}

// Local gives the surroundings of this process, and paces its garbage collector. It is called once.
func Local() Env {
	input.SpaceCollections()
	env := Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Environ: os.Environ()}
	if term.IsTerminal(os.Stdout.Fd()) {
		// An error leaves the size at zero.
		env.Width, env.Height, _ = term.GetSize(os.Stdout.Fd())
		if env.Width <= 0 || env.Height <= 0 {
			env.Width, env.Height = defaultWidth, defaultHeight
		}
	}
	if info, err := os.Stdin.Stat(); err == nil {
		env.PipedStdin = info.Mode()&fs.ModeNamedPipe != 0
	}
	return env
}

func (e Env) getenv(name string) string {
	for _, entry := range slices.Backward(e.Environ) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// profile goes by the environment alone, so that nothing is asked of the terminal.
func (e Env) profile() colorprofile.Profile {
	if e.Width == 0 {
		return colorprofile.NoTTY
	}
	// Any value of NO_COLOR counts, where the library takes only those that read as true.
	if e.getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	return max(colorprofile.Env(e.Environ), colorprofile.ASCII)
}

// app is one run of one command.
type app struct {
	Env
	flags
	// serving is set when the data is loaded for others to see.
	serving bool
}

// Run carries out a command line, and gives its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	a := &app{Env: env}
	err := guard.Do(func() error { return a.execute(ctx, args) })
	switch {
	case err == nil:
		return statusDone
	case errors.Is(err, errGateFailed):
		return statusGateFailed
	case ctx.Err() != nil:
		return statusInterrupted
	case errors.Is(err, errUnread):
		return statusBadInput
	default:
		a.complain(err)
		return statusBadInput
	}
}

func (a *app) execute(ctx context.Context, args []string) error {
	root := a.commands()
	a.yieldToPath(root, args)
	// Given nil, Cobra would read the arguments of the process.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	return root.ExecuteContext(ctx)
}

func (a *app) glyphs() theme.Glyphs {
	if a.ascii {
		return theme.OnlyASCII
	}
	for _, name := range []string{a.glyphSet, a.getenv("SWEEPSCOPE_GLYPHS")} {
		if glyphs, ok := theme.GlyphNames[name]; ok {
			return glyphs
		}
	}
	// No locale means ASCII in POSIX, but says nothing on Windows or from an SSH client.
	if a.client != nil || runtime.GOOS == "windows" {
		return theme.DetectGlyphs(a.getenv, theme.Braille)
	}
	return theme.DetectGlyphs(a.getenv, theme.ASCII)
}

func (a *app) theme() *theme.Theme { return theme.New(a.profile(), a.glyphs()) }

// tell writes one line that is not a result.
func (a *app) tell(message string) { a.stderrLine("sweepscope: " + message) }

func (a *app) stderrLine(text string) {
	// There is nowhere left to report a failure to write here.
	_, _ = fmt.Fprintln(a.Stderr, a.glyphs().Apply(model.Printable(text)))
}

// complain reports an error, and points at its place if it is in a filter.
func (a *app) complain(err error) {
	a.tell(err.Error())
	fault, placed := errors.AsType[*filter.Error](err)
	if !placed || len(fault.Text) >= longestQuotedFilter {
		return
	}
	width := func(text string) int { return theme.Width(model.Printable(text)) }
	before, faulty := fault.Text[:fault.Start], fault.Text[fault.Start:fault.End]
	a.stderrLine("  " + fault.Text)
	a.stderrLine("  " + strings.Repeat(" ", width(before)) + strings.Repeat("^", max(width(faulty), 1)))
}
