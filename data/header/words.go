package header

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file reads a header as words in any order: a quantity, its qualifiers, and perhaps a label.

const (
	// wordedRank puts a header that is read by its words after every listed spelling.
	wordedRank = 45
	// mostLabelWords is how many unknown words may name what a column is of.
	mostLabelWords = 3
	// mostSeriesWords is how many may, as a model's name does, beside a header that differs only in them.
	mostSeriesWords = 8
)

var (
	// neutralWords change no meaning.
	neutralWords = model.NewWordSet(`measured observed actual effective achieved sustained steady value of the for
		at with lower higher is better approx benchmark bench test run llm api
		quantile quantiles percentile percentiles`)
	// otherWords make a column something else than the quantity that it mentions.
	otherWords = model.NewWordSet(`delta diff difference ratio speedup gain change improvement degradation reduction
		increase decrease drop vs versus over relative rel normalized normalised norm scaling efficiency overhead
		slo sla target limit threshold budget bound goal cap timeout expected predicted pred estimated est theoretical
		projected simulated ideal error cv ci std stdev var variance spread range iqr jitter margin sum score rank
		warmup queue queued wait waiting network load loading startup init start peak best worst min max first last
		watt watts w joule joules j power energy cost price dollar usd memory mem vram gb mb util utilization usage
		temp temperature clock cache hit draft accepted verify embedding embed encode encoder kernel layer step op
		image audio tool retrieval reasoning thinking chars char words word bytes sample samples window share pass
		acceptance accept estimate improve multiplier factor
		required requirement supports levels runs s sec second seconds`)
	// slipTargets are long enough that a near miss is no other word.
	slipTargets = strings.Fields("throughput concurrency concurrent latency generation quantization request")
)

// phrasing is a metric.Phrasing, taken apart.
type phrasing struct {
	metric.Phrasing
	needs  [][]string
	allows model.WordSet
}

// phrasings also fills grammarWords, which has every word that means something in one of them.
var phrasings, grammarWords = func() (all []phrasing, words model.WordSet) {
	words = model.NewWordSet(speedGrammar)
	for _, p := range metric.Phrasings {
		parsed := phrasing{Phrasing: p, allows: model.NewWordSet(p.Allows)}
		for set := range strings.SplitSeq(p.Needs, "|") {
			parsed.needs = append(parsed.needs, strings.Fields(set))
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(p.Needs, "|", " ")) {
			words[word] = true
		}
		all = append(all, parsed)
	}
	return all, words
}()

// wording is a header's words, sorted into those that say what is measured and the rest.
type wording struct {
	Header
	stems []string
	// slip is the word that was taken for a misspelling, and meant what it was taken for.
	slip, meant string
}

func (h Header) wording() wording {
	w := wording{Header: h}
	if h.PerToken {
		w.stems = []string{"per", "token"}
	}
	for _, word := range h.Words {
		if meant := slipOf(word); meant != "" {
			w.slip, w.meant, word = word, meant, meant
		}
		// The middle of several repeats' statistic is still that statistic.
		stat, _ := metric.Stat(word)
		isOfRepeats := stat == "mean" || stat == "p50"
		isIdle := neutralWords[word] || wrappers[word] && (word != "runs" || h.Stat != "")
		if !isIdle && !isOfRepeats {
			w.stems = append(w.stems, metric.Stem(word))
		}
	}
	if h.Unit.Kind == unit.Time && h.LastWord() == "response" && !w.has("time") {
		w.stems = append(w.stems, "time")
	}
	return w
}

func slipOf(word string) string {
	for _, target := range slipTargets {
		isNear := word[0] == target[0] && len(word) >= len(target)-1 && len(word) <= len(target)+1
		if isNear && metric.Stem(word) == word && !grammarWords[word] && model.EditDistance(word, target) == 1 {
			return target
		}
	}
	return ""
}

func (w wording) has(stem string) bool { return slices.Contains(w.stems, stem) }

// label gives the words that a reading leaves over. It reports false if any of them has a meaning.
func (w wording) label(isUsed func(stem string) bool) (string, bool) {
	left := model.Keep(w.stems, func(stem string) bool { return !isUsed(stem) })
	isMeaningful := func(stem string) bool { return grammarWords[stem] || otherWords[stem] || limitWords[stem] }
	return strings.Join(left, " "), len(left) <= mostSeriesWords && !slices.ContainsFunc(left, isMeaningful)
}

// byWords reads a header that is no listed spelling.
func (h Header) byWords() Meaning {
	w := h.wording()
	m := w.speed()
	for i := 0; i < len(phrasings) && m.Column == "" && m.Sense == model.NoSense; i++ {
		m = w.as(phrasings[i])
	}
	if m.Column == "" || m.Column == metric.GPUs && h.Mentions(readingWords) {
		return Meaning{Sense: m.Sense}
	}
	m.Rank += wordedRank + len(w.stems)
	m.NeedsPeer = m.NeedsPeer || len(strings.Fields(m.Label)) > mostLabelWords
	if family, _ := metric.Split(m.Column); family == metric.TPOT && !w.has("output") {
		// Beside a time for each output token, one for each token counts the input too.
		m.Rank += 2
	}
	if w.slip != "" {
		m.Guess = `"` + w.slip + `" is taken for a slip for "` + w.meant + `"`
	}
	return m
}

func (w wording) as(p phrasing) Meaning {
	at := slices.IndexFunc(p.needs, func(set []string) bool {
		return !slices.ContainsFunc(set, func(stem string) bool { return !w.has(stem) })
	})
	if at < 0 || !w.fits(p.Column) {
		return Meaning{}
	}
	label, ok := w.label(func(stem string) bool { return p.allows[stem] || slices.Contains(p.needs[at], stem) })
	m := Meaning{Spelling: metric.Spelling{Column: p.Column, MayBeMeasured: p.MayBeMeasured}, Label: label}
	_, isCount := w.Counted()
	switch {
	case !ok:
		return Meaning{}
	case metric.IsLatency(p.Column):
		// Anything has a latency, so a label makes that word alone say too little.
		m.Column = metric.Join(p.Column, w.Stat)
		m.NeedsPeer = p.Column == metric.E2E && !w.has("e2e") && label != ""
		return m
	case label != "" || p.MayBeMeasured && isCount:
		// The count among a length's statistics is that of the requests.
		return Meaning{}
	}
	m.Sense = lengthSense(m.Spelling)
	if w.Stat == "" || w.Stat == "max" && p.allows["max"] {
		return m
	}
	if w.isMiddle() {
		return Meaning{Sense: m.Sense}
	}
	return Meaning{}
}

// NamesSomethingElse reports whether a header has a word such as delta, memory or limit.
func (h Header) NamesSomethingElse() bool { return h.Mentions(otherWords) }

var limitWords = model.NewWordSet(`slo slos sla slas targets limits thresholds budgets goals guardrail guardrails
	constraints requirements criteria objectives`)

// NamesLimits reports whether a key ends in a word for what runs were to meet.
func (h Header) NamesLimits() bool { return limitWords[h.LastWord()] }

// readingWords make a count beside "gpu" that of the readings taken of one.
var readingWords = model.NewWordSet("measurements metrics stats statistics samples")
