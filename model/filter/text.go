package filter

import (
	"errors"
	"regexp"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// matchWord finds a bare word within the value of any dimension.
func matchWord(d *model.Dataset, word string) mask {
	result := make(mask, d.Rows())
	holdsWord := Wildcard("*" + word + "*")
	for _, c := range d.WithRole(metric.Dimension) {
		markLevels(result, c, func(row int32) bool {
			return isShownAs(c, row, holdsWord) || isSynonym(c, row, word)
		})
	}
	return result
}

func isShownAs(c *model.Column, row int32, matches func(string) bool) bool {
	label := c.Label(row)
	if !c.Has(row) {
		return label == "max" && matches(label)
	}
	if matches(label) {
		return true
	}
	// Lengths are shown in full where two would look alike, and still answer to 120k.
	return c.Unit().Kind == unit.Length && matches(unit.Setting(c.Number(row), c.Unit()))
}

func isSynonym(c *model.Column, row int32, word string) bool {
	return metric.IsValueOf(c.Name(), word) && metric.Canonical(c.Name(), word) == c.Label(row)
}

// Wildcard makes a matcher that ignores case, in which * is any text and \ escapes.
func Wildcard(pattern string) func(string) bool {
	pieces := splitAtStars(strings.ToLower(pattern))
	if len(pieces) == 1 {
		return func(text string) bool { return strings.ToLower(text) == pieces[0] }
	}
	first, middle, last := pieces[0], pieces[1:len(pieces)-1], pieces[len(pieces)-1]
	return func(text string) bool {
		rest, found := strings.CutPrefix(strings.ToLower(text), first)
		for i := 0; found && i < len(middle); i++ {
			_, rest, found = strings.Cut(rest, middle[i])
		}
		return found && strings.HasSuffix(rest, last)
	}
}

// splitAtStars gives the literal text around a pattern's stars, so one piece more than it has stars.
func splitAtStars(pattern string) []string {
	var pieces []string
	var piece []byte
	for i := 0; i < len(pattern); i++ {
		rest := pattern[i:]
		switch {
		case rest[0] == '*':
			pieces = append(pieces, string(piece))
			piece = nil
		case strings.HasPrefix(rest, `\*`) || strings.HasPrefix(rest, `\\`):
			piece = append(piece, rest[1])
			i++
		default:
			piece = append(piece, rest[0])
		}
	}
	return append(pieces, string(piece))
}

// patternFault rewords Go's message, and takes out the flag that the user did not write.
var patternFault = strings.NewReplacer("error parsing regexp", "bad regular expression", "(?i)", "")

// markPattern matches text in full, and numbers as they are shown.
func markPattern(result mask, c *model.Column, expression string) error {
	pattern, err := regexp.Compile("(?i)" + expression)
	if err != nil {
		return errors.New(patternFault.Replace(err.Error()))
	}
	if c.IsText() {
		markWords(result, c, pattern.MatchString)
	} else {
		markLevels(result, c, func(row int32) bool { return c.Has(row) && pattern.MatchString(c.Label(row)) })
	}
	return nil
}

func textTest(c *model.Column, operator, value string) func(string) bool {
	value = metric.Canonical(c.Name(), value)
	if operator == "=" {
		return Wildcard(value)
	}
	value = strings.ToLower(value)
	return func(text string) bool {
		order := model.CompareText(strings.ToLower(text), value)
		switch {
		case order < 0:
			return operator[0] == '<'
		case order > 0:
			return operator[0] == '>'
		}
		return allowsEqual(operator)
	}
}
