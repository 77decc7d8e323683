package syntax

import (
	"strings"
	"unicode"

	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/layout"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// longestPairs is more than a line of a summary has.
const longestPairs = 300

const statisticAndFigure = `(?i:\b(avg|mean|median|min|max|p\d\d))[ \t]+(\d[\d.,]*)`

var (
	// onePair matches "key: value", also as an item of a list or with dots leading to the value.
	onePair = lazy.Compile(`^[-*•>\s]*([\pL\d#][^:=]{0,48}?)[ .]*[:=]\s*(.{0,80})$`)
	// nextPair matches one of several on a line: "c=4 tok/s=90", or "p50: 3 ms, p99: 9 ms".
	nextPair = lazy.Compile(`^[\s,;|:]*([\pL][\pL\d_./() -]{0,30}?) ?[:=] *` +
		`([^\s,;|:]+(?: (?:ms|s|(?:tok|tokens|req|t)/s(?:ec)?)\b)?)`)
	bareStatistic  = lazy.Compile(statisticAndFigure)
	bareStatistics = lazy.Compile(`^(?:[\s,;|]*` + statisticAndFigure + ` ?[a-zµ]{0,2})+\s*$`)
	dotLeader      = lazy.Compile(`^([^:=]*[^:=. ]) \.{2,} +(\S)`)
	// progressLine has readings from the middle of a run, and resultTag only marks a line for grep.
	progressLine = lazy.Compile(`(?i)^\W*progress\b`)
	resultTag    = lazy.Compile(`^\s*(?:\[?[A-Z]{4,}\]?:?|\[\w+\]) +(\w+=)`)
	logLevel     = lazy.Compile(`\b(?:INFO|DEBUG|WARNING|ERROR)\b`)
)

// pairs takes a line of a summary, and reports whether it is one. A line of a server's log is none,
// whatever speeds it mentions.
func (d *document) pairs(line string, number int) bool {
	line = withoutEmoji(line)
	if title := strings.Trim(line, " \t\r-=#*"); headsStatistics(title) {
		d.group = title
	}
	if len(line) <= longestPairs {
		line = d.withSigns(line)
	}
	if len(line) > longestPairs || !strings.ContainsAny(line, ":=：") || isLogged(line) {
		return false
	}
	// What k6 prints has a reader of its own, and the last is a progress bar.
	if progressLine.MatchString(line) || strings.Contains(line, "..: avg=") || strings.Contains(line, "%|") {
		return true
	}
	line = resultTag.ReplaceAllString(line, "$1")
	line = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(line), "**", ""), "：", ": ")
	if arguments, isPrinted := strings.CutPrefix(line, "Namespace("); isPrinted {
		line = strings.ReplaceAll(strings.TrimSuffix(arguments, ")"), "'", "")
	}
	match := onePair.FindStringSubmatch(line)
	key, value := "", ""
	if match != nil {
		key, value = strings.TrimSpace(match[1]), strings.Trim(match[2], "` ")
	}
	if statistics := severalPairs(value); len(statistics) > 0 && isStatistic(statistics[0].Key) {
		d.group = key
		d.addPairs(number, statistics)
		return true
	}
	if several := severalPairs(line); len(several) > 1 && !isStatistic(several[0].Key) {
		d.AddRun(number, several)
		d.addPairs(number, several)
		return true
	}
	if match == nil || key == "nohup" {
		return false
	}
	if value == "" {
		d.group = key
		return false
	}
	if figure, isRate := strings.CutSuffix(value, " /s"); isRate {
		key, value = key+"/s", figure
	}
	d.addPairs(number, []layout.Pair{{Key: key, Value: value}})
	return true
}

// withoutEmoji drops the pictures with which a script starts its lines.
func withoutEmoji(line string) string {
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return unicode.In(r, unicode.So, unicode.Mn, unicode.Zs) })
	if len(strings.TrimLeft(line, " ")) == len(rest) {
		return line
	}
	return rest
}

// withSigns puts in the signs that a line leaves out before its figures: after dots, or after a statistic.
func (d *document) withSigns(line string) string {
	if strings.Contains(line, " ..") {
		line = dotLeader.ReplaceAllString(line, "$1: $2")
	}
	if label, rest, isLabelled := strings.Cut(line, ": "); isLabelled && bareStatistics.MatchString(rest) {
		return label + ": " + bareStatistic.ReplaceAllString(rest, "$1=$2")
	}
	if d.group != "" && bareStatistics.MatchString(line) {
		return bareStatistic.ReplaceAllString(line, "$1=$2")
	}
	return line
}

// headsStatistics reports whether a line is only the name of a latency or a speed, as "LATENCY (seconds)" is.
func headsStatistics(title string) bool {
	const longest = 60
	return len(title) <= longest && !strings.ContainsAny(title, ":=：|") && header.NamesResult(title)
}

func isLogged(line string) bool { return holdsClockTime(line) || logLevel.MatchString(line) }

// addPairs names each bare statistic after the line above it.
func (d *document) addPairs(number int, pairs []layout.Pair) {
	for _, p := range pairs {
		if isStatistic(p.Key) {
			p.Key += " " + d.group
		}
		d.AddPair(number, p)
	}
}

func isStatistic(key string) bool {
	h := header.Parse(key)
	_, isStat := metric.Stat(key)
	return isStat || h.Stat != "" && len(h.Words) == 0 && h.Unit.Symbol == ""
}

// severalPairs gives nil unless a text is nothing but pairs.
func severalPairs(text string) (pairs []layout.Pair) {
	for strings.Trim(text, " ,;|") != "" {
		match := nextPair.FindStringSubmatch(text)
		if match == nil {
			return nil
		}
		pairs = append(pairs, layout.Pair{Key: match[1], Value: match[2]})
		text = text[len(match[0]):]
	}
	return pairs
}
