package pathname

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// shortestModel is the fewest letters and digits by which a known model is found in a name.
const shortestModel = 3

var (
	// A model is known by its size, and by its family where it has no size in its name.
	modelSize   = lazy.Compile(`^(?i)(?:[ae]|\d+x)?\d+(?:[.p]\d+)?b$|^\d{3}m$`)
	modelFamily = lazy.Compile(`^(?i)(?:(?:code|tiny)?llama|qwen|qwq|gemma|[a-z]+stral|mixtral|` +
		`deepseek|glm|gpt|phi|granite|falcon|nemotron|minimax|kimi|olmo|smollm|whisper)` +
		`(?:[vrkm]\d)?[\d.]*(?:[a-z]?\d+[bm])?$`)
	modelVersion = lazy.Compile(`^(?i)[vrmk]?\d(?:\.\d+v?)?$|^\do$|^(?:2[3-9][01]\d|[01]\d[0-3]\d)$`)
	modelWords   = model.NewWordSet(`instruct chat it base coder hf oss mini small medium large nano air flash next
		distill thinking vl moe turbo dynamic scout maverick gguf 4bit 8bit`)
	// programWords follow "llama" in the names of programs.
	programWords = model.NewWordSet("bench server cli batched benchy swap stack factory")
)

// takeKnownModel uses up the span of a name that spells a model which a file states, with or
// without its owner, and however it is punctuated.
func (n *Name) takeKnownModel(text string, models []string) (rest string) {
	if len(models) == 0 {
		return text
	}
	folded, places := foldWithPlaces(text)
	for _, known := range models {
		for _, spelling := range []string{known, path.Base(known)} {
			start, end, found := findSpan(text, folded, places, model.Fold(spelling))
			if found {
				n.Model = known
				return text[:start] + gap + text[end:]
			}
		}
	}
	return text
}

// versionBeforeWord matches a word, a version, and the word after that: Llama-4-concurrency.
var versionBeforeWord = lazy.Compile(`(?:^|[^\pL\d])(\pL+-\d+(?:\.\d+)?)[-_ ](\pL+)`)

// withoutVersion uses up the family and version of a model that a file states, where the next word
// would make a setting of that version.
func withoutVersion(text string, models []string) string {
	if len(models) == 0 || !strings.Contains(text, "-") {
		return text
	}
	for _, found := range versionBeforeWord.FindAllStringSubmatch(text, -1) {
		isStated := func(known string) bool {
			folded, places := foldWithPlaces(known)
			_, _, has := findSpan(known, folded, places, model.Fold(found[1]))
			return has
		}
		if metric.NamedAfter(strings.ToLower(found[2])) != "" && slices.ContainsFunc(models, isStated) {
			return cutOut(text, found[1])
		}
	}
	return text
}

// foldWithPlaces gives a text's ASCII letters and digits in lower case, and where each stands.
func foldWithPlaces(text string) (folded string, places []int) {
	var kept []byte
	for i := range len(text) {
		if isAlphanumeric(text, i) {
			kept = append(kept, text[i]|0x20)
			places = append(places, i)
		}
	}
	return string(kept), places
}

func findSpan(text, folded string, places []int, wanted string) (start, end int, found bool) {
	at := strings.Index(folded, wanted)
	if at < 0 || len(wanted) < shortestModel {
		return 0, 0, false
	}
	start, end = places[at], places[at+len(wanted)-1]+1
	return start, end, !isAlphanumeric(text, start-1) && !isAlphanumeric(text, end)
}

// IsModel reports whether a name is that of a model, and says nothing else but its quantisation.
func IsModel(text string) bool {
	name := Parse(text, nil)
	isOther := func(s setting.Setting) bool { return s.Name != metric.Quant }
	return name.Model != "" && len(name.Rest) == 0 && !slices.ContainsFunc(name.Settings, isOther)
}

// takeModel finds a model by its pattern. A quantisation in its name is also a setting.
func (n *Name) takeModel(tokens []Token) (rest []Token) {
	start, end := modelSpan(tokens)
	if start == end {
		return tokens
	}
	for i, t := range tokens[start:end] {
		if i > 0 {
			n.Model += t.Separator
		}
		n.Model += t.Text
		if quant, ok := quantOf(t); ok {
			n.Settings = append(n.Settings, quant)
		}
	}
	return Remove(slices.Delete(tokens, start+1, end), start)
}

// modelSpan finds a family with a size, or else the word that a size belongs to, or else the last
// family, since an earlier one is the owner: Qwen_Qwen3-Next. It is empty if there is none.
func modelSpan(tokens []Token) (start, end int) {
	for i, t := range tokens {
		isProgram := i+1 < len(tokens) && programWords[strings.ToLower(tokens[i+1].Text)]
		if i < end || isProgram || !model.IsLetter(t.Text[0]) || !modelFamily.MatchString(t.Text) {
			continue
		}
		start, end = withBrand(tokens, i), modelEnd(tokens, i)
		if slices.ContainsFunc(tokens[start:end], isSize) {
			return start, end
		}
	}
	for at := slices.IndexFunc(tokens, isSize); at > 0 && tokens[at].Break != Strong; {
		at--
		if !continuesModel(tokens[at]) && model.IsLetter(tokens[at].Text[0]) {
			return withBrand(tokens, at), modelEnd(tokens, at)
		}
	}
	return start, end
}

// modelEnd finds the end of the last word that belongs to a model's name.
func modelEnd(tokens []Token, start int) int {
	end := start + 1
	isNamed := false
	for i := end; i < len(tokens) && tokens[i].Break != Strong; i++ {
		// After the size or a version with a point, 4 or k4 is more likely a setting than a version.
		number, _ := tokens[i].Number()
		if isNamed && len(number.Digits) == 1 && slices.Contains(settingLetters, number.Word) {
			break
		}
		isNamed = isNamed || isSize(tokens[i]) || strings.Contains(number.Digits, ".")
		// A number that could be a date is another word's own, if it is such as people set: maxtok-1024.
		value, _ := strconv.ParseFloat(number.Digits, 64)
		if i > end && tokens[i].IsBareNumber() && value >= 1000 && model.IsRound(value) {
			break
		}
		if continuesModel(tokens[i]) || leadsToSize(tokens[i:]) && !isNamed {
			end = i + 1
		} else if tokens[i].Break != Weak || metric.ColumnOf(strings.ToLower(tokens[i].Text)) != "" {
			break
		}
	}
	return end
}

// leadsToSize reports whether tokens start with the digits of a version, and then a size: 3_3_70b.
func leadsToSize(tokens []Token) bool {
	const mostDigits = 2
	isOther := func(t Token) bool { return len(t.Text) > 1 || !t.IsBareNumber() || t.Break == Strong }
	at := slices.IndexFunc(tokens, isOther)
	return at > 0 && at <= mostDigits && isSize(tokens[at]) && tokens[at].Break != Strong
}

// withBrand takes in the capitalised words that are hyphenated to a family, as in Meta-Llama.
func withBrand(tokens []Token, at int) int {
	for at > 0 && tokens[at].Break == Weak && isCapitalised(tokens[at-1].Text) {
		if _, isValue := valueOf(tokens[at-1].Text); isValue {
			break
		}
		at--
	}
	return at
}

func isCapitalised(word string) bool { return word[0] >= 'A' && word[0] <= 'Z' }

// continuesModel is strict after an underscore, which more often ends a model's name.
func continuesModel(t Token) bool {
	if isSize(t) || modelWords[strings.ToLower(t.Text)] {
		return true
	}
	return t.Break == Weak && (isQuant(t) || modelVersion.MatchString(t.Text) || modelFamily.MatchString(t.Text))
}

func quantOf(t Token) (setting.Setting, bool) {
	value, ok := valueOf(t.Text)
	return value, ok && value.Name == metric.Quant
}

// CutQuant parts a model's name into its base and the quantisation at its end, if it has one.
func CutQuant(name string) (base, quant string) {
	tokens := Split(withoutShard(name))
	end := len(tokens)
	for end > 1 && isQuant(tokens[end-1]) {
		end--
	}
	var text strings.Builder
	for _, t := range tokens[:end] {
		text.WriteString(t.Separator + t.Text)
	}
	return text.String(), Join(tokens[end:])
}

func isQuant(t Token) bool {
	_, ok := quantOf(t)
	return ok
}

// settingLetters are those of a version that, with one digit, may as well be a setting.
var settingLetters = []string{"", "k", "m", "r"}

func isSize(t Token) bool {
	return startsWithAny(t.Text[len(t.Text)-1:], "bm") && modelSize.MatchString(t.Text)
}
