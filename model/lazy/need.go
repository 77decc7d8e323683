package lazy

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// largestClass is how many ASCII characters a class may have, and be rare enough to look for.
const largestClass = 26

// need is a test that every text with a match passes. It is given the text, and that in lower case.
type need func(text, lower string) bool

// needOf looks for the literals and small classes of a pattern, in any order. It gives nil if there is
// nothing to look for.
func needOf(re *syntax.Regexp) need {
	switch re.Op {
	case syntax.OpLiteral:
		return literalNeed(re)
	case syntax.OpCharClass:
		return classNeed(re.Rune)
	case syntax.OpCapture, syntax.OpPlus:
		return needOf(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return needOf(re.Sub[0])
		}
	case syntax.OpConcat:
		if parts := needsOf(re.Sub); len(parts) > 0 {
			return func(text, lower string) bool {
				return !slices.ContainsFunc(parts, func(part need) bool { return !part(text, lower) })
			}
		}
	case syntax.OpAlternate:
		if choices := needsOf(re.Sub); len(choices) == len(re.Sub) {
			return func(text, lower string) bool {
				return slices.ContainsFunc(choices, func(choice need) bool { return choice(text, lower) })
			}
		}
	default:
	}
	return nil
}

func needsOf(patterns []*syntax.Regexp) (needs []need) {
	for _, re := range patterns {
		if n := needOf(re); n != nil {
			needs = append(needs, n)
		}
	}
	return needs
}

func literalNeed(re *syntax.Regexp) need {
	literal := string(re.Rune)
	switch {
	case slices.Contains(re.Rune, utf8.RuneError):
		// That also matches any byte that is not UTF-8.
		return nil
	case !isCaseBlind(re):
		return func(text, _ string) bool { return strings.Contains(text, literal) }
	case len(literal) > len(re.Rune):
		// Beyond ASCII, a letter may have several lower cases.
		return nil
	}
	literal = strings.ToLower(literal)
	return func(_, lower string) bool { return strings.Contains(lower, literal) }
}

// classNeed takes the first and last character of each range. Any character beyond ASCII passes for
// any other.
func classNeed(ranges []rune) need {
	var isMember [256]bool
	size := 0
	for span := range slices.Chunk(ranges, 2) {
		for r := span[0]; r <= min(span[1], unicode.MaxASCII); r++ {
			isMember[r] = true
			size++
		}
		for b := utf8.RuneSelf; span[1] > unicode.MaxASCII && b < len(isMember); b++ {
			isMember[b] = true
		}
	}
	if size > largestClass {
		return nil
	}
	return func(text, _ string) bool {
		for i := range len(text) {
			if isMember[text[i]] {
				return true
			}
		}
		return false
	}
}

// isCaseBlind reports whether any literal of a pattern matches in either case.
func isCaseBlind(re *syntax.Regexp) bool {
	return re.Op == syntax.OpLiteral && re.Flags&syntax.FoldCase != 0 || slices.ContainsFunc(re.Sub, isCaseBlind)
}

// lowerCase also maps the long s, which a case-blind s matches.
func lowerCase(text string) string { return strings.ReplaceAll(strings.ToLower(text), "ſ", "s") }
