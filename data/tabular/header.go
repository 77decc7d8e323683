package tabular

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// header is a column's header, taken apart.
type header struct {
	// own is the header without a unit in brackets: the column's name if it fits no other.
	own string
	// words are what is left once the unit and the statistic are taken out.
	words []string
	unit  unit.Unit
	stat  string
}

var (
	bracketed  = regexp.MustCompile(`^(.*\S)\s*[(\[]([^()\[\]]+)[)\]]\s*[↑↓]?$`)
	percentile = regexp.MustCompile(`(?i)(^|[^a-z0-9]|ttft|tpot|itl|e2el?)[pq](\d{1,4})(?:[._](9{1,2}|5|1))?([^0-9]|$)`)
	ordinal    = regexp.MustCompile(`(?i)(\d{1,2}(?:\.\d+)?)(?:th|st|nd|rd|%ile)(?:[ _-]*(?:percentile|pct|pctl))?|(?:percentile|pctl)[ _-]*(\d{1,2})`)
	spelled    = strings.NewReplacer("/", " per ", "%", " percent ", "µs", " us ", "μs", " us ", "E2E", "e2e", "↑", "", "↓", "", "#", " num ")
	// compounds are units of several words, longest first.
	compounds = []struct {
		pattern *regexp.Regexp
		unit    unit.Unit
	}{
		{regexp.MustCompile(` (tokens?|toks?|tk|t) (per )?(s|sec|second) | tps `), unit.TokensPerS},
		{regexp.MustCompile(` (tokens?|toks?) per (min|minute) | tpm `), unit.TokensPerM},
		{regexp.MustCompile(` (reqs?|requests?|queries) per (s|sec|second) | req s | rps | qps `), unit.RequestsPerS},
		{regexp.MustCompile(` (reqs?|requests?) per (min|minute) | rpm `), unit.RequestsPerM},
	}
)

// parsed remembers headers, which recur in each file of a folder and each key of a record.
var parsed struct {
	sync.Mutex
	headers map[string]header
}

func parseHeader(text string) header {
	const mostRemembered = 10_000
	parsed.Lock()
	defer parsed.Unlock()
	h, ok := parsed.headers[text]
	if !ok {
		if parsed.headers == nil || len(parsed.headers) > mostRemembered {
			parsed.headers = map[string]header{}
		}
		text = strings.Clone(text)
		h = splitHeader(text)
		parsed.headers[text] = h
	}
	return h
}

func splitHeader(text string) header {
	h := header{own: strings.TrimSpace(text)}
	text = h.own
	if parts := bracketed.FindStringSubmatch(text); parts != nil {
		if u, ok := unit.Lookup(parts[2]); ok && u != unit.Minute {
			h.own, h.unit, text = parts[1], u, parts[1]
		}
	}
	text = ordinal.ReplaceAllString(text, " p$1$2 ")
	if at := percentile.FindStringSubmatch(text); at != nil {
		if stat, ok := metric.Stat(strings.TrimSuffix("p"+at[2]+"."+at[3], ".")); ok {
			h.stat, text = stat, strings.Replace(text, at[0], at[1]+" "+at[4], 1)
		}
	}
	phrase := strings.ReplaceAll(" "+strings.Join(input.Words(spelled.Replace(text)), " ")+" ", " std dev ", " std ")
	for _, compound := range compounds {
		if compound.pattern.MatchString(phrase) {
			if phrase = compound.pattern.ReplaceAllString(phrase, " "); h.unit == unit.None {
				h.unit = compound.unit
			}
		}
	}
	words := strings.Fields(phrase)
	for i, word := range words {
		stat, isStat := metric.Stat(word)
		u, isUnit := unit.Lookup(word)
		isUnit = isUnit && i > 0 && (u.Kind == unit.Time && u != unit.Hour && !isStat || u.Kind == unit.Share) && words[i-1] != "per"
		switch {
		case isStat && h.stat == "":
			h.stat = stat
		case isUnit && (h.unit == unit.None || h.unit == u):
			h.unit = u
		default:
			h.words = append(h.words, word)
		}
	}
	return h
}

// phrase gives the words that carry meaning, without those of wrapping objects.
func (h header) phrase() string {
	words := h.words
	for len(words) > 1 && wrappers[words[0]] {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

func (h header) mentions(words map[string]bool) bool {
	return slices.ContainsFunc(h.words, func(word string) bool { return words[word] })
}

// meaning is the column of the vocabulary that a header may stand for.
type meaning struct {
	name string
	// rank decides between headers that mean the same column; the lower wins.
	rank int
	// bare is set for a throughput that does not say whether it counts input tokens.
	bare bool
	// sense is set for a token count that is a setting only if its values look like one.
	sense model.Sense
}

// meaning looks at the header alone; its values can still rule the meaning out.
func (h header) meaning() meaning {
	if d, ok := metric.Lookup(strings.ToLower(h.own)); ok && h.fits(d.Name) {
		return meaning{name: d.Name}
	}
	phrase := h.phrase()
	if family, rank := latencyOf(phrase); family != "" && h.fits(family) {
		return meaning{name: strings.TrimSuffix(family+"."+h.stat, "."), rank: rank}
	}
	for _, spelling := range []string{h.stat + " " + phrase, phrase} {
		m, ok := aliases[spelling]
		if !ok || !h.fits(m.name) {
			continue
		}
		switch statCounts := spelling == phrase && h.stat != ""; {
		case statCounts && m.sense != model.NoSense && (h.stat == "mean" || h.stat == "p50"):
			return meaning{sense: m.sense}
		case statCounts && m.name != metric.KVUsage:
		default:
			return m
		}
	}
	return h.throughput()
}

// fits reports whether the header's unit, if it has one, suits a column.
func (h header) fits(name string) bool {
	d, _ := metric.Lookup(name)
	return name == "" || h.unit == unit.None || h.unit.Kind == d.Unit.Kind || h.unit.Kind == unit.Counted && d.Unit == unit.None
}

func latencyOf(phrase string) (family string, rank int) {
	for i, spelling := range []string{phrase, strings.TrimPrefix(phrase, "latency "), strings.TrimSuffix(phrase, " latency"), strings.TrimSuffix(phrase, " per token")} {
		if m, ok := aliases[spelling]; ok && metric.IsLatency(m.name) {
			return m.name, m.rank + i
		}
	}
	return "", 0
}

// throughput sorts out the many ways to name a speed by the words left after the common ones.
func (h header) throughput() meaning {
	inTokens := h.unit.Kind == unit.TokenRate
	if !inTokens && h.unit.Kind != unit.RequestRate && (h.unit != unit.None || !h.mentions(speedWords)) || h.stat != "" && h.stat != "mean" && h.stat != "p50" {
		return meaning{}
	}
	words := model.Keep(strings.Fields(h.phrase()), func(word string) bool { return !speedFillers[word] && !wrappers[word] })
	perGPU := slices.Contains(words, "gpu")
	words = model.Keep(words, func(word string) bool { return word != "gpu" })
	slices.Sort(words)
	phrase := strings.Join(words, " ")
	if h.unit.Kind == unit.RequestRate || !inTokens && !slices.Contains(h.words, "per") && !slices.Contains(h.words, "speed") {
		if requestSpeeds[phrase] && !perGPU && (phrase != "" || h.unit != unit.None) {
			return meaning{name: metric.RPS, rank: 1 + len(words)}
		}
		if h.unit != unit.None {
			return meaning{}
		}
	}
	m := speeds[phrase]
	if m.rank += len(h.stat); m.name == metric.TotalTPS && (slices.Contains(h.words, "token") || slices.Contains(h.words, "tokens")) {
		m.bare = false
	}
	switch {
	case perGPU && (m.name == metric.OutputTPS || m.name == metric.TotalTPS):
		m.name += metric.PerGPU
	case perGPU, m.name == metric.GoodputTPS && !inTokens:
		return meaning{}
	}
	return m
}

// NamesResult reports whether a header or key names a speed or a latency.
func NamesResult(text string) bool {
	h := parseHeader(model.Excerpt(text))
	// An unknown speed counts only by itself: under another key, that key may be a dimension.
	return metric.IsPerformance(h.meaning().name) || h.unit.Kind == unit.TokenRate && !strings.Contains(text, ".")
}
