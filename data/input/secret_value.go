package input

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/sweepscope/sweepscope/model/lazy"
)

const (
	hiddenStart = "[redacted"
	hidden      = hiddenStart + "]"
)

// marked hides a value that may only be a label, so that runs which differ in it stay apart. Two bytes
// of a hash tell labels from each other, and give no key away.
func marked(value string) string {
	sum := sha256.Sum256([]byte(value))
	return fmt.Sprintf("%s-%x]", hiddenStart, sum[:2])
}

var (
	switchWord = lazy.Compile(
		`^(?i:|true|false|yes|no|y|n|on|off|none|null|n/a|ok|pass(ed)?|fail(ed)?|skip(ped)?|(en|dis)abled|\PL{1,2})$`)
	figure = lazy.Compile(`^[-+~<>]?[0-9][0-9.,/]{0,11}(e[-+]?[0-9]+)?( ?%| [\pL/]{1,8}|[mµun]?s|[kKx])?$`)
)

// saysNothing reports whether a value is a switch or a verdict, or has been hidden already.
func saysNothing(value string) bool {
	return strings.HasPrefix(value, hiddenStart) || switchWord.MatchString(value)
}

func isFigure(value string) bool { return figure.MatchString(value) }

const (
	// sureTokens start as nothing else does.
	sureTokens = `(?:sk-|[sr]k_(?:live|test)_|nvapi-|gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[abeprs]-|xapp-|AKIA|` +
		`AIza|ya29\.|gsk_|tgp_v1_|dckr_pat_|do[opr]_v1_|tskey-|wandb_v1_|pypi-AgE|whsec_)[\w.-]{12,}|` +
		`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`
	// likelyTokens start as a model's or an engine's name may, but go on without a break.
	likelyTokens = `hf_[A-Za-z0-9]{13,}|(?:xai-|pplx-|csk-|r8_|fw_|rpa_|npm_|dapi|ASIA)[A-Za-z0-9]{16,}[\w-]*`
	// shortestToken is the least that either of them matches.
	shortestToken = 15
)

var (
	knownToken = lazy.Compile(`\b(?:` + sureTokens + `|` + likelyTokens + `)`)
	engineName = lazy.Compile(`^(?i:hf_(?:transformers|accelerate|textgeneration|pipeline|inference))`)
	// tokenSigns start every known token.
	tokenSigns = strings.Fields(`sk- k_ nvapi- ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat- glrt- gldt- xox xapp- AKIA AIza ` +
		`ya29. _v1_ tskey- pypi- whsec_ eyJ hf_ xai- pplx- r8_ fw_ rpa_ npm_ dapi ASIA`)
)

// hideTokens hides what is a credential by its own shape.
func hideTokens(text string) string {
	if len(text) < shortestToken {
		return text
	}
	if containsAny(text, tokenSigns) {
		text = hideKnownTokens(text)
	}
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return classOf(r) == otherClass }) {
		if looksRandom(run) {
			text = strings.Replace(text, run, marked(run), 1)
		}
	}
	return text
}

// hideKnownTokens gives the pattern one word at a time, since a long text has few that could match.
func hideKnownTokens(text string) string {
	var done strings.Builder
	for text != "" {
		start, end := nextName(text, func(word string) bool {
			return len(word) >= shortestToken && containsAny(word, tokenSigns)
		})
		done.WriteString(text[:start])
		done.WriteString(knownToken.ReplaceAllStringFunc(text[start:end], func(token string) string {
			if engineName.MatchString(token) {
				return token
			}
			return hidden
		}))
		text = text[end:]
	}
	return done.String()
}

// nextName finds the first run of the characters of a name that is wanted, or else the end of the text.
func nextName(text string, isWanted func(string) bool) (start, end int) {
	for ; end <= len(text); end++ {
		if end < len(text) && isInName(text[end]) {
			continue
		}
		if end > start && isWanted(text[start:end]) {
			return start, end
		}
		start = end + 1
	}
	return len(text), len(text)
}

func isInName(c byte) bool { return classOf(rune(c)) != otherClass || c == '_' || c == '.' || c == '-' }

type characterClass int

const (
	otherClass characterClass = iota
	lowerClass
	upperClass
	digitClass
	classCount
)

func classOf(r rune) characterClass {
	switch {
	case r >= 'a' && r <= 'z':
		return lowerClass
	case r >= 'A' && r <= 'Z':
		return upperClass
	case r >= '0' && r <= '9':
		return digitClass
	}
	return otherClass
}

// looksRandom reports whether a long run mixes both cases and digits more finely than words do. A commit
// or a digest has one case.
func looksRandom(run string) bool {
	const shortestRandom, longestWord = 32, 5
	if len(run) < shortestRandom {
		return false
	}
	var seen [classCount]int
	inWords, lowers := 0, 0
	for _, r := range run {
		class := classOf(r)
		seen[class]++
		if lowers++; class != lowerClass {
			lowers = 0
		}
		if lowers >= longestWord {
			inWords++
		}
	}
	isMixed := seen[digitClass] > 0 && min(seen[lowerClass], seen[upperClass]) >= len(run)/5
	return isMixed && inWords <= len(run)/10
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
