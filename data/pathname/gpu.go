package pathname

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// gpuModels are the ways in which makers name accelerators, so that next year's are known too. A
// letter and a number count only in the series that exist, since b128 or l2048 is a setting.
var gpuModels = strings.Join([]string{
	`(?:rtx|gtx)_?(?:pro_?|a)?\d{3,4}(?:_?(?:ti|super|ada)|d)*`,
	`(?:pro|ada)_?[1-6][05]00`,
	`[345]0[5-9]0(?:_?(?:ti|super)|d)*`,
	`(?:gb|gh|[ahb])[1-38]00`,
	`a[2-6][05]00|v100s?|h20|gb10|a10g?|a30|a40|l4|l20|l40s?|t4|tesla_?[kmp]\d{2,3}`,
	`mi_?\d{2,3}[ax]?`,
	`rx_?\d{4}(?:_?(?:xtx|xt|gre))?|[79]\d[05]0_?(?:xtx|xt|gre)|[rw][79][5-9]00`,
	`arc_?(?:pro_?)?[ab]\d{2,3}`,
	`gaudi_?\d|tpu_?v\d[ep]?|(?:ascend_?)?910[bc]\d?`,
	`m[1-9]_?(?:pro|max|ultra)`,
	`raspberry_?pi_?\d`,
}, "|")

// gpuName matches a name whose separators have all been made underscores. Its groups are the whole
// mention, a count before it, the GPU, its form and memory, and a count after it, as x2 or as 2x.
var gpuName = lazy.Compile(`(?:^|[^a-z0-9])(` +
	`(?:(\d{1,3})(?:_?x[_.]?)?)??(?:(?:nvidia|amd|geforce|radeon|tesla|intel|apple)_?)*(` + gpuModels + `)` +
	`((?:_?(?:sxm\d?|pcie|nvl|\d{2,3}gb?))*)(?:_?x_?(\d{1,3})|_(\d{1,2})x)?)(?:$|[^a-z0-9])`)

// takeGPUs takes each GPU that a name mentions, with its count.
func (n *Name) takeGPUs(text string) (rest string) {
	for {
		plain := plainForm(text)
		if !mayNameGPU(plain) {
			break
		}
		plain = withoutLongNumbers(plain)
		at := gpuName.FindStringSubmatchIndex(plain)
		if at == nil {
			break
		}
		group := func(i int) string { return plain[max(at[2*i], 0):max(at[2*i+1], 0)] }
		mention := text[at[2]:at[3]]
		n.Settings = append(n.Settings, setting.Setting{Name: metric.Host, Value: hostName(group(3)), Text: mention})
		if count := gpuCount(group(2), group(5)+group(6)); count != "" {
			n.Settings = append(n.Settings, setting.Setting{Name: metric.GPUs, Value: count, Text: count + "x"})
		}
		// Two forms of one GPU are different hosts, so the form stays to tell them apart.
		text = text[:at[2]] + gap + text[at[8]:at[9]] + gap + text[at[3]:]
	}
	return text
}

// gpuCount multiplies the counts on the two sides of a GPU, as in 8xH100x2 for two nodes.
func gpuCount(before, after string) string {
	if before == "" || after == "" {
		return before + after
	}
	each, _ := strconv.Atoi(before)
	nodes, _ := strconv.Atoi(after)
	return strconv.Itoa(each * nodes)
}

// gpuMarks has a part of each pattern whose numbers need not end in a zero.
var gpuMarks = []string{"tx", "rx", "mi", "l4", "t4", "arc", "gaudi", "tpu", "pro", "max", "ultra", "raspberry"}

// mayNameGPU spares most names the pattern, which is slow.
func mayNameGPU(plain string) bool {
	for i := 1; i < len(plain); i++ {
		endsNumber := i+1 == len(plain) || !model.IsDigit(plain[i+1])
		if plain[i] == '0' && model.IsDigit(plain[i-1]) && endsNumber {
			return true
		}
	}
	return slices.ContainsFunc(gpuMarks, func(mark string) bool { return strings.Contains(plain, mark) })
}

// hostName gives one name to a GPU, with the brand that people leave out before a bare number.
func hostName(mention string) string {
	name := model.Fold(mention)
	switch {
	case !model.IsDigit(name[0]) || strings.HasPrefix(name, "910"):
		return strings.Replace(name, "rtxpro", "pro", 1)
	case name[0] <= '5':
		return "rtx" + name
	}
	return "rx" + name
}

// plainForm has the same length as the text, with lower-case letters and one kind of separator.
func plainForm(text string) string {
	plain := []byte(text)
	for i, c := range plain {
		switch {
		case c == '-' || c == ' ':
			plain[i] = '_'
		case model.IsLetter(c):
			plain[i] = c | 0x20
		}
	}
	return string(plain)
}

// withoutLongNumbers blanks each word of five digits or more, since 123090 is no 12 of the 3090.
func withoutLongNumbers(plain string) string {
	const longestModel = 4
	words := strings.Split(plain, "_")
	for i, word := range words {
		if len(word) > longestModel && model.AllDigits(word) {
			words[i] = strings.Repeat(gap, len(word))
		}
	}
	return strings.Join(words, "_")
}

// GPUIn gives the short name of the GPU in a maker's full name for it, or nothing.
func GPUIn(text string) string {
	var n Name
	n.takeGPUs(text)
	if len(n.Settings) == 0 {
		return ""
	}
	return n.Settings[0].Value
}
