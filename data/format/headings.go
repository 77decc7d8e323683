package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// longestHeading is more than a script would echo to name a run.
const longestHeading = 160

// echoedHeading matches what a script prints to announce a run. Its groups are the sign that it is
// ruled with, or else its first word, and its text.
var echoedHeading = lazy.Compile(`^\s*(?:\[[\d:.TZ +-]+\] *)?(?:([=#*>-])[=#*>-]+\s*([^=#*>-].*?)[\s=#*<>-]*` +
	`|(?:\[[^\]]*\]\s*)?(?i:(running|testing|benchmarking))\b[ :]*(.+?)[. ]*)$`)

// progress matches a count of the runs so far: "run 1/2", whose first number is kept, or "[3/12]".
var progress = lazy.Compile(`(?i)\b((?:` + metric.RepeatWords + `) \d+)/\d+|[\[(]\d+/\d+[\])]`)

func withoutProgress(heading string) string { return progress.ReplaceAllString(heading, "$1") }

// headings follows the lines with which a script announces each of the runs in one log. Those ruled
// alike replace each other, and end the ones that came under them.
type headings struct {
	styles, texts []string
	// entered counts the headings so far.
	entered int
	box     box
}

var (
	// clockLine matches a script's note of the time, which may be ruled as its headings are and replaces none.
	clockLine = lazy.Compile(`^[\s=#*>-]+\w+=\d{4}-\d\d-\d\d[T _][\d:.]+[\w+:-]*[\s=#*<>-]*$`)
	// echoedProgram matches a program's path with its short options, which a script may rule as it does its headings.
	echoedProgram = lazy.Compile(`/\S+ -[a-z]+ \S+ -[a-z]`)
	endWords      = model.NewWordSet("complete completed done finished")
)

func (h *headings) notice(line string) {
	h.noticeBoxed(line)
	h.noticeRuled(line)
}

func (h *headings) noticeBoxed(line string) {
	if rule, text := h.box.add(line); text != "" {
		h.enter(rule, withoutProgress(text))
	}
}

func (h *headings) noticeRuled(line string) {
	if len(line) > longestHeading || !startsAsHeading(line) || echoedProgram.MatchString(line) {
		return
	}
	match := echoedHeading.FindStringSubmatch(line)
	if match == nil || strings.HasPrefix(strings.TrimSpace(line), "--") && !strings.Contains(line, "-- ") {
		return
	}
	text := withoutProgress(match[2] + match[4])
	if strings.TrimSpace(text) != "" && !clockLine.MatchString(line) && !endWords[model.Fold(text)] {
		h.enter(match[1]+strings.ToLower(match[3]), text)
	}
}

// startsAsHeading spares most lines the pattern, which is slow.
func startsAsHeading(line string) bool {
	line = strings.TrimSpace(line)
	start := strings.ToLower(line[:min(len(line), len("running"))])
	return strings.IndexAny(start, "=#*>-[") == 0 || start == "running" || start == "testing" || start == "benchma"
}

func (h *headings) enter(style, text string) {
	if at := slices.Index(h.styles, style); at >= 0 {
		h.styles, h.texts = h.styles[:at], h.texts[:at]
	}
	h.styles, h.texts = append(h.styles, style), append(h.texts, text)
	h.entered++
}

// label joins the headings that hold, as the parts of a name are.
func (h *headings) label() string { return strings.Clone(input.Redact(strings.Join(h.texts, ", "))) }

var (
	// markdownHeading leaves out the top level, which is also a shell's comment.
	markdownHeading = lazy.Compile(`^(#{2,6}) +([^:=]+(?:[:=].*)?)$`)
	htmlTag         = lazy.Compile(`</?[a-z][^<>]*>`)
)

// outline is the headings that hold at a line of a write-up, by their level.
type outline [6]string

func (o *outline) enter(line string) {
	if clockLine.MatchString(line) {
		return
	}
	match := markdownHeading.FindStringSubmatch(line)
	level := len(match[1])
	clear(o[level:])
	o[level-1] = strings.Clone(strings.Trim(htmlTag.ReplaceAllString(match[2], ""), "#* "))
}

func (o *outline) texts() []string {
	return model.Keep(o[:], func(text string) bool { return text != "" })
}

func (o *outline) innermost() string {
	texts := o.texts()
	if len(texts) == 0 {
		return ""
	}
	return texts[len(texts)-1]
}

// label joins the headings, as the parts of a name are.
func (o *outline) label() string { return input.Redact(withoutProgress(strings.Join(o.texts(), ", "))) }

// nameByHeadings gives each of several runs, in the order of their lines, the headings above it.
func nameByHeadings(job *input.Job, runs []*Run, lines []string) {
	if len(runs) < 2 {
		return
	}
	// A line that comes with every run is the tool's own, and would hide the script's that is ruled alike.
	counts := map[string]int{}
	for _, line := range lines {
		job.Check()
		if mayAnnounce(line) {
			counts[line]++
		}
	}
	var announced headings
	var written outline
	at := 0
	for _, r := range runs {
		for ; at < min(r.Line, len(lines)); at++ {
			job.Check()
			announced.noticeBoxed(lines[at])
			switch line := lines[at]; {
			case counts[line] == 0 || counts[line] >= len(runs):
			case markdownHeading.MatchString(line):
				written.enter(line)
			default:
				announced.noticeRuled(line)
			}
		}
		r.section(written.innermost())
		r.Label = cmp.Or(announced.label(), written.label())
	}
}

// mayAnnounce reports whether a line is a heading, and no command that a tool repeats.
func mayAnnounce(line string) bool {
	return len(line) <= longestHeading && !echoedOption.MatchString(line) &&
		(markdownHeading.MatchString(line) || echoedHeading.MatchString(line))
}

var echoedOption = lazy.Compile(`\s--[a-z]`)
