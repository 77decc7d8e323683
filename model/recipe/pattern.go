package recipe

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Pattern takes columns from the end of a path. {name} and * stay within one part of it, and take
// as little as they can; ? is any one sign. One that starts with a slash is matched from the top of the folder instead.
type Pattern struct {
	// Columns are the names between braces.
	Columns    []string
	expression *regexp.Regexp
}

var (
	patternPiece = lazy.Compile(`\{[^{}]*\}|[*?{}]|[^*?{}]+`)
	// fileEnding leaves alone the point of a name such as GLM-4.6.
	fileEnding = lazy.Compile(`(?i)\.[a-z][a-z0-9]{1,6}(?:\.(?:gz|zstd?))?$`)
)

// OnlyFills ends the warning about files that state several values of what a pattern takes.
const OnlyFills = "so the pattern only fills their gaps"

// ParsePattern gives an error with its place in the text.
func ParsePattern(text string) (*Pattern, error) {
	start, end := "(?:^|/)", ""
	isFromTop := strings.HasPrefix(text, "/")
	switch endsFolder := strings.HasSuffix(text, "/"); {
	case isFromTop && endsFolder:
		start, end = "^", ".*"
	case isFromTop:
		start, end = "^", "(?:/.*)?"
	case endsFolder:
		end = "[^/]*"
	}
	p := &Pattern{}
	body, err := p.translate(text, "[^/]")
	if err != nil {
		return nil, err
	}
	p.expression, err = regexp.Compile("(?is)" + start + strings.TrimPrefix(body, "/") + end + "$")
	return p, err
}

// ParseSplit reads a pattern for the whole of a value, in which a slash is as any other sign.
func ParseSplit(text string) (*Pattern, error) {
	p := &Pattern{}
	body, err := p.translate(text, ".")
	if err != nil {
		return nil, err
	}
	p.expression, err = regexp.Compile("(?is)^" + body + "$")
	return p, err
}

// translate takes a text's columns, and gives its regular expression. Names and stars match some letter.
func (p *Pattern) translate(text, letter string) (expression string, err error) {
	for _, at := range patternPiece.FindAllStringIndex(text, -1) {
		switch piece := text[at[0]:at[1]]; {
		case piece == "*":
			expression += letter + "*?"
		case piece == "?":
			expression += letter
		case piece == "{" || piece == "}":
			err = fmt.Errorf("this %s has no partner", piece)
		case piece[0] == '{':
			err = p.addColumn(strings.TrimSpace(piece[1 : len(piece)-1]))
			expression += "(" + letter + "+?)"
		default:
			expression += regexp.QuoteMeta(piece)
		}
		if err != nil {
			return "", &filter.Error{Text: text, Start: at[0], End: at[1], Cause: err}
		}
	}
	if len(p.Columns) == 0 {
		return "", errors.New("the pattern names no column; put a name in braces, as in {host}_*")
	}
	return expression, nil
}

func (p *Pattern) addColumn(typed string) error {
	name := metric.Expand(typed)
	definition, _ := metric.Lookup(name)
	switch {
	case !filter.IsPlainName(name):
		return errors.New("a column's name goes between the braces, as in {host}")
	case slices.Contains(p.Columns, name):
		return fmt.Errorf("%s is named twice", name)
	case definition.Role == metric.Measure || name == metric.Source || name == metric.Input:
		return fmt.Errorf("%s is %s, and cannot be taken from a path or a label", name, definition.Meaning)
	}
	p.Columns = append(p.Columns, name)
	return nil
}

// Taken stands in the Rest of a path where a value was. Names break there.
const Taken = "__"

// Match is what a pattern took from one path.
type Match struct {
	// Values has one for each column.
	Values []string
	// Rest is the path without the values, and without the letters that are joined to them.
	Rest string
}

// Match tries the path without its file's ending, and then with it. A name that takes numbers
// matches nothing else.
func (p *Pattern) Match(file string) (Match, bool) {
	for _, candidate := range []string{fileEnding.ReplaceAllString(file, ""), file} {
		if m, ok := p.matchAt(file, p.expression.FindStringSubmatchIndex(candidate)); ok {
			return m, true
		}
	}
	return Match{}, false
}

// MatchValue matches the whole of a value. Its Rest is then the words that are left, or nothing.
func (p *Pattern) MatchValue(text string) (Match, bool) {
	m, ok := p.matchAt(text, p.expression.FindStringSubmatchIndex(text))
	const separators = " _-/,;:=@|"
	var words []string
	for between := range strings.SplitSeq(m.Rest, Taken) {
		if between = strings.Trim(between, separators); between != "" {
			words = append(words, between)
		}
	}
	m.Rest = strings.Join(words, " ")
	return m, ok
}

func (p *Pattern) matchAt(file string, places []int) (m Match, ok bool) {
	if places == nil {
		return Match{}, false
	}
	done := 0
	for i, name := range p.Columns {
		start, end := places[2*i+2], places[2*i+3]
		value := file[start:end]
		if definition, known := metric.Lookup(name); known && !definition.Text && !isCount(value) {
			return Match{}, false
		}
		m.Values = append(m.Values, value)
		m.Rest += file[done:tagStart(file, done, start)] + Taken
		done = end
	}
	m.Rest += file[done:]
	return m, true
}

// tagStart finds the letters that lead up to a value, as "tp" in "tp4". It looks no further back than from.
func tagStart(path string, from, valueStart int) int {
	start := valueStart
	for start > from && model.IsLetter(path[start-1]) {
		start--
	}
	return start
}

func isCount(text string) bool {
	_, isNumber := unit.Parse(text)
	return isNumber || slices.Contains([]string{"inf", "max"}, strings.ToLower(text))
}

// MatchAll matches the files of a folder, and gives nil for those that do not match. Only if none
// does by its own path are the folder and those above it looked at too.
func (p *Pattern) MatchAll(folder string, files []string) []*Match {
	matches := make([]*Match, len(files))
	for _, root := range []string{"", folder} {
		for i, file := range files {
			if m, ok := p.Match(path.Join(root, file)); ok {
				matches[i] = &m
			}
		}
		if slices.ContainsFunc(matches, func(m *Match) bool { return m != nil }) {
			break
		}
	}
	return matches
}
