package format

import (
	"strings"

	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// box follows the few lines that a script prints between two equal rules, to announce a run.
type box struct {
	rule  string
	lines []string
}

func isRule(line string) bool {
	const shortest = 10
	return len(line) >= shortest && strings.ContainsRune("=#*-", rune(line[0])) && strings.Trim(line, line[:1]) == ""
}

// add takes the next line of a log. If that closes a box with settings, it gives the rule and those lines.
func (b *box) add(line string) (rule, text string) {
	const mostLines = 6
	line = strings.TrimSpace(line)
	switch {
	case line == "":
	case line == b.rule && len(b.lines) > 0:
		text = settingLines(b.lines)
		if *b = (box{}); text == "" {
			// It may have been the end of something else, and this rule the start of a box.
			b.rule = line
		}
		return line, text
	case isRule(line):
		*b = box{rule: line}
	case b.rule == "":
	case len(b.lines) == mostLines || len(line) > longestHeading || strings.Contains(line, "|"):
		*b = box{}
	default:
		b.lines = append(b.lines, strings.Trim(line, "#* "))
	}
	return "", ""
}

var boxedPair = lazy.Compile(`^(\pL[\pL _-]*?) *: +([\w./-]+)$`)

// settingLines joins the lines that have settings, as a name would have them. A box with a result is no heading.
func settingLines(lines []string) string {
	var kept []string
	for _, line := range lines {
		key, _, _ := strings.Cut(line, ":")
		pair := boxedPair.FindStringSubmatch(line)
		found, _ := setting.Find(line)
		switch {
		case header.NamesResult(key) || echoedOption.MatchString(line):
			return ""
		case pair != nil:
			if d, _ := metric.Lookup(setting.ColumnOf(pair[1])); d.Role == metric.Dimension {
				kept = append(kept, d.Name+"="+pair[2])
			}
		case len(found) > 0:
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, ", ")
}
