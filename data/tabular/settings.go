package tabular

import (
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Setting is a value found in a name, a key or a heading, such as concurrency 8 in "c=8".
type Setting struct {
	// Name is a column of the vocabulary, or the key as it was written.
	Name, Value string
	// Text is the setting as it was written.
	Text string
}

// Number is the value as a number, where 8k may be 8,000 or 8,192; both are given.
func (s Setting) Number() (decimal, binary float64, ok bool) {
	if unbounded[strings.ToLower(s.Value)] {
		return model.Uncapped, 0, true
	}
	q, ok := unit.Parse(s.Value)
	return q.Value, q.Binary, ok
}

var (
	// namesBefore may stand before their number with a separator between; gluedBefore only without.
	namesBefore = spellings(map[meaning]string{
		{name: metric.Concurrency}: "concurrency, numconcurrency, maxconcurrency, concurrent, conc, users, parallel, clients, streams",
		{name: metric.Rate}:        "requestrate, reqrate, rate, qps, rps",
		{name: metric.Context}:     "isl, inputlen, input, itkns, context, ctx",
		{name: metric.OutputLen}:   "osl, outputlen, output, otkns, gen",
		{name: metric.GPUs}:        "gpus, numgpus",
		{name: metric.Requests}:    "numprompts, number, prompts",
		{name: metric.Repeat}:      "run, rep, repeat, trial, iter, seed, attempt",
		{name: "tp"}:               "tp", {name: "dp"}: "dp", {name: "ep"}: "ep", {name: "batch_size"}: "batchsize, batch, bs",
	})
	gluedBefore = map[string]string{
		"c": metric.Concurrency, "in": metric.Context, "ip": metric.Context, "out": metric.OutputLen, "op": metric.OutputLen,
		"np": metric.Requests, "req": metric.Requests, "n": metric.Requests,
	}
	namesAfter = map[string]string{
		"c": metric.Concurrency, "conc": metric.Concurrency, "users": metric.Concurrency, "streams": metric.Concurrency, "stream": metric.Concurrency,
		"user": metric.Concurrency, "qps": metric.Rate, "rps": metric.Rate, "gpu": metric.GPUs, "gpus": metric.GPUs, "context": metric.Context, "ctx": metric.Context,
	}
)

// atom is a word, a number, or one character between them.
type atom struct {
	text             string
	isWord, isNumber bool
	used             bool
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// atoms splits a name. A number takes in its decimals and a k, and "inf" is a number.
func atoms(name string) []atom {
	all := make([]atom, 0, 16)
	for start, end := 0, 0; start < len(name); start = end {
		a := atom{isWord: isLetter(name[start]), isNumber: isDigit(name[start])}
		for end++; end < len(name); end++ {
			point := name[end] == '.' && end+1 < len(name) && isDigit(name[end+1]) && !strings.Contains(name[start:end], ".")
			if goesOn := a.isWord && isLetter(name[end]) || a.isNumber && (isDigit(name[end]) || point); !goesOn {
				break
			}
		}
		if a.isNumber && end < len(name) && name[end]|0x20 == 'k' && (end+1 == len(name) || !isLetter(name[end+1])) {
			end++
		}
		if a.text = name[start:end]; strings.EqualFold(a.text, "inf") {
			a.isWord, a.isNumber = false, true
		}
		all = append(all, a)
	}
	return all
}

// tagScan looks for numbers that stand next to the word for what they mean.
type tagScan []atom

func (s tagScan) at(i int) atom {
	if i < 0 || i >= len(s) {
		return atom{}
	}
	return s[i]
}

func (s tagScan) separates(i int) bool {
	return len(s.at(i).text) == 1 && strings.ContainsAny(s[i].text, "_- ")
}

// before finds the name that precedes a number, and where that name starts.
func (s tagScan) before(number int) (name string, start int) {
	if next := s.at(number + 1); next.isWord && !s.at(number+2).isNumber {
		return "", 0
	}
	last, phrase := number-1, ""
	if s.separates(last) {
		last--
	}
	for i := last; i > last-6 && s.at(i).isWord && !s[i].used; i -= 2 {
		phrase = strings.ToLower(s[i].text) + phrase
		found := namesBefore[phrase].name
		if i == number-1 && found == "" {
			found = gluedBefore[phrase]
		}
		if previous := s.at(i - 1); found != "" && (!previous.isNumber || previous.used) {
			name, start = found, i
		}
		if !s.separates(i - 1) {
			break
		}
	}
	return name, start
}

// after finds the name that follows a number, and where that name ends.
func (s tagScan) after(number int) (name string, end int) {
	word := number + 1
	if s.separates(word) && len(s.at(word+1).text) > 1 {
		word++
	}
	if s.at(number-1).isWord || s.at(word+1).isNumber || word > number+1 && s.separates(word+1) && s.at(word+2).isNumber {
		return "", 0
	}
	return namesAfter[strings.ToLower(s.at(word).text)], word
}

func (s tagScan) take(name, value string, start, end int) Setting {
	setting := Setting{Name: name, Value: value}
	for i := start; i <= end; i++ {
		setting.Text, s[i].used = setting.Text+s[i].text, true
	}
	return setting
}

// FindSettings takes the settings out of a name, and gives what is left of it.
func FindSettings(name string) (settings []Setting, rest string) {
	settings, name = findAssignments(name)
	scan := tagScan(atoms(name))
	for i, a := range scan {
		next := scan.at(i + 1)
		switch {
		case !a.isNumber || scan[i].used || len(a.text) > 7:
		case next.isNumber && strings.HasSuffix(a.text, "k") && strings.HasSuffix(next.text, "k"):
			// 8k1k is the input and the output length, in units of 1,024.
			for j, column := range []string{metric.Context, metric.OutputLen} {
				_, binary, _ := Setting{Value: scan[i+j].text}.Number()
				settings = append(settings, scan.take(column, unit.Exact(binary), i+j, i+j))
			}
		default:
			if column, start := scan.before(i); column != "" {
				settings = append(settings, scan.take(column, a.text, start, i))
			} else if column, end := scan.after(i); column != "" {
				settings = append(settings, scan.take(column, a.text, i, end))
			}
		}
	}
	var left strings.Builder
	for _, a := range scan {
		if a.used {
			left.WriteByte(' ')
		} else {
			left.WriteString(a.text)
		}
	}
	return settings, left.String()
}

// findAssignments takes out each key=value, also from a chain such as a=1-b=2.
func findAssignments(name string) (settings []Setting, rest string) {
	for {
		head, tail, found := strings.Cut(name, "=")
		if !found {
			return settings, rest + name
		}
		head, tail = strings.TrimRight(head, " "), strings.TrimLeft(tail, " ")
		start := strings.LastIndexFunc(head, func(r rune) bool { return r > 0x7f || !isLetter(byte(r)) && !isDigit(byte(r)) && r != '_' }) + 1
		end := strings.IndexAny(tail+" ", " ,;/=()")
		if end < len(tail) && tail[end] == '=' {
			if end = strings.LastIndexByte(tail[:end], '-'); end < 0 {
				end = max(strings.IndexByte(tail[:strings.IndexByte(tail, '=')], '_'), 0)
			}
		}
		if key, value := strings.Trim(strings.ToValidUTF8(head[start:], ""), "_"), tail[:end]; key != "" && value != "" {
			settings = append(settings, Setting{settingName(key), value, key + "=" + value})
		}
		rest, name = rest+head[:start]+" ", tail[end:]
	}
}

// settingName gives the column that a key stands for, or the key.
func settingName(key string) string {
	name := parseHeader(key).meaning().name
	switch d, _ := metric.Lookup(name); {
	case name == metric.RPS:
		return metric.Rate
	case namesBefore[model.Fold(key)].name != "":
		return namesBefore[model.Fold(key)].name
	case name == "", name == metric.Cache && !strings.HasPrefix(key, "cache"), d.Role == metric.Measure && name != metric.Requests:
		return key
	}
	return name
}
