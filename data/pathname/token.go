package pathname

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// Break is how strongly a token is set off from the one before it.
type Break uint8

// People part their slots with stronger separators than the words within one.
const (
	// Weak is a hyphen or a point.
	Weak Break = iota + 1
	// Medium is an underscore, a space or the like.
	Medium
	// Strong is a doubled separator, or the place of something that was taken out.
	Strong
)

// Token is a word or a number of a name.
type Token struct {
	Text  string
	Break Break
	// Separator is what stood before it.
	Separator string
}

const (
	digits     = "0123456789"
	separators = "_-.,+/ ()[]@~" + gap
	ggufQuant  = `(?:UD-)?(?:I?Q[1-8](?:_(?:[01KSML]|XX?[SL]|NL))+|TQ[12]_0|MXFP4_MOE)`
)

var (
	// wholeWords are the words that hold separators.
	wholeWords = lazy.Compile(`^(?i:` + ggufQuant + `|llama[._-]cpp|llm-d|trt-llm|tensorrt[_-]llm)`)
	onlyQuant  = lazy.Compile(`^(?i:` + ggufQuant + `|F16|F32)$`)
	// suffixedVersion matches a Python package's version that goes on after its numbers: 0.4.5.post2.
	suffixedVersion = lazy.Compile(`^v?\d+(?:\.\d+)+(?:\.?(?:rc|post|dev)\d+)+`)
)

func isGGUFQuant(word string) bool {
	return startsWithAny(word, "uiqtmf") && onlyQuant.MatchString(word)
}

// startsWithAny reports whether a text starts with one of some lower-case letters, in either case.
func startsWithAny(text, letters string) bool {
	return text != "" && strings.IndexByte(letters, text[0]|0x20) >= 0
}

// Split gives the tokens of a name. A point between digits stays, as in a model's version.
func Split(text string) []Token {
	var tokens []Token
	for {
		rest := strings.TrimLeft(text, separators)
		if rest == "" {
			return tokens
		}
		separator := text[:len(text)-len(rest)]
		length := wordLength(rest)
		tokens = append(tokens, Token{Text: rest[:length], Break: breakOf(separator), Separator: separator})
		text = rest[length:]
	}
}

func wordLength(text string) int {
	if startsWithAny(text, "uiqtml") {
		if whole := wholeWords.FindString(text); whole != "" && !isAlphanumeric(text, len(whole)) {
			return len(whole)
		}
	}
	if strings.Contains(text, ".") && (model.IsDigit(text[0]) || text[0] == 'v') {
		if version := suffixedVersion.FindString(text); version != "" && !isAlphanumeric(text, len(version)) {
			return len(version)
		}
	}
	for i := 1; i < len(text); i++ {
		isDecimal := text[i] == '.' && i+1 < len(text) && model.IsDigit(text[i-1]) && model.IsDigit(text[i+1])
		if !isDecimal && strings.IndexByte(separators, text[i]) >= 0 {
			return i
		}
	}
	return len(text)
}

func breakOf(separator string) Break {
	switch {
	case len(separator) != 1 || separator == gap:
		return Strong
	case separator == "-" || separator == ".":
		return Weak
	}
	return Medium
}

// Number is a token that is a number, alone or with a word on one side: 8, fa1, 32k, 4req.
type Number struct {
	Word, Digits string
	// Value reads a k as 1,000, and Binary as 1,024.
	Value, Binary float64
}

// Number reads the token as one, if it is.
func (t Token) Number() (Number, bool) {
	if model.AllDigits(t.Text) {
		if whole, err := strconv.Atoi(t.Text); err == nil {
			return Number{Digits: t.Text, Value: float64(whole)}, true
		}
	}
	first, last := strings.IndexAny(t.Text, digits), strings.LastIndexAny(t.Text, digits)
	if first < 0 {
		return t.unlimited()
	}
	end := last + 1
	if strings.EqualFold(t.Text[end:], "k") {
		end++
	}
	before, number, after := t.Text[:first], t.Text[first:end], t.Text[end:]
	isOther := func(r rune) bool { return !unicode.IsLetter(r) }
	if strings.ContainsFunc(before+after, isOther) {
		return Number{}, false
	}
	if before != "" && after != "" || strings.Trim(t.Text[first:last], digits+".") != "" {
		return Number{}, false
	}
	if whole, err := strconv.Atoi(number); err == nil {
		return Number{Word: before + after, Digits: number, Value: float64(whole)}, true
	}
	value, binary, ok := setting.Setting{Value: number}.Number()
	return Number{Word: before + after, Digits: number, Value: value, Binary: binary}, ok
}

// unlimited reads "inf" after a letter or two, as in rinf.
func (t Token) unlimited() (Number, bool) {
	const longestWord = 2
	word, found := strings.CutSuffix(strings.ToLower(t.Text), "inf")
	if !found || word == "" || len(word) > longestWord {
		return Number{}, false
	}
	return Number{Word: word, Digits: "inf", Value: model.Uncapped}, true
}

// Equals reports whether the number stands for a value.
func (n Number) Equals(value float64) bool {
	return n.Value == value || n.Binary == value && value != 0
}

// IsPadded reports whether the number has leading zeros, as a code such as 085 has and a count has not.
func (n Number) IsPadded() bool {
	return len(n.Digits) > 1 && n.Digits[0] == '0' && model.IsDigit(n.Digits[1])
}

// IsBareNumber reports whether the token is a number with no word.
func (t Token) IsBareNumber() bool {
	n, ok := t.Number()
	return ok && n.Word == ""
}

// Join writes tokens as a value: with hyphens, except that digits stay parted as they were.
func Join(tokens []Token) string {
	if len(tokens) == 1 {
		return tokens[0].Text
	}
	var text strings.Builder
	for i, t := range tokens {
		switch {
		case i == 0:
		case t.Separator == "_" && strings.IndexAny(t.Text, digits) == 0 && endsInDigit(tokens[i-1].Text):
			text.WriteByte('_')
		default:
			text.WriteByte('-')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

func endsInDigit(text string) bool { return text != "" && model.IsDigit(text[len(text)-1]) }

// Remove gives tokens without one of them, and with a strong break in its place.
func Remove(tokens []Token, at int) []Token {
	rest := append(append([]Token{}, tokens[:at]...), tokens[at+1:]...)
	if at < len(rest) {
		rest[at].Break = Strong
	}
	return rest
}

// Without gives the tokens that fail a test, with a strong break where any other stood.
func Without(tokens []Token, drops func(Token) bool) []Token {
	for at := slices.IndexFunc(tokens, drops); at >= 0; at = slices.IndexFunc(tokens, drops) {
		tokens = Remove(tokens, at)
	}
	return tokens
}

// Pattern writes a name in lower case, with one # for each number.
func Pattern(name string) string {
	var pattern []byte
	for i := range len(name) {
		inNumber := len(pattern) > 0 && pattern[len(pattern)-1] == '#'
		isPoint := name[i] == '.' && inNumber && i+1 < len(name) && model.IsDigit(name[i+1])
		switch {
		case !model.IsDigit(name[i]) && !isPoint:
			pattern = append(pattern, name[i])
		case !inNumber:
			pattern = append(pattern, '#')
		}
	}
	return strings.ToLower(string(pattern))
}

// CountsUp reports whether different whole numbers are a count from 0 or 1, a long stretch of one, or ids: long, and
// mostly not such as anyone would set.
func CountsUp(numbers []string) bool {
	const longStretch = 10
	ids, counts, least, most := 0, 0, math.MaxInt, 0
	for _, number := range numbers {
		value, _ := strconv.Atoi(number)
		least, most = min(least, value), max(most, value)
		switch {
		case isID(number):
			ids++
		case value <= len(numbers):
			counts++
		}
	}
	isStretch := len(numbers) >= longStretch && most-least == len(numbers)-1
	return counts == len(numbers) || isStretch || 2*ids > len(numbers)
}

// isID reports whether some digits are long, and no round number.
func isID(number string) bool {
	const least, large = 10_000, 2_000_000
	value, err := strconv.Atoi(number)
	if value > large {
		// One job in a hundred ends in two zeros.
		return value%10_000 != 0 && value%16_384 != 0
	}
	return err != nil || value >= least && value%100 != 0 && value%256 != 0
}
