package pathname

import (
	"strings"
	"time"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// This file finds the parts of a name that only identify a run: times, hashes and the numbers of jobs.

const (
	uuidShape = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`
	// yearLast matches a date that starts with its day or its month. A short year needs a time of day after it,
	// with its separators, or it could be any list of numbers.
	yearLast = dayAndMonth + `[-_.](?:20[23]\d(?:[T_ -]{1,2}[0-2]\d[-_:.h]?[0-5]\d(?:[-_:.m]?[0-5]\d)?)?` +
		`|[23]\d[T_ -][0-2]\d[-_:.h][0-5]\d(?:[-_:.m][0-5]\d)?)`
	dayAndMonth = `(?:(?:0[1-9]|1[0-2])[-_.](?:0[1-9]|[12]\d|3[01])|(?:1[3-9]|2\d|3[01])[-_.](?:0[1-9]|1[0-2]))`
)

var (
	// A time with no year must start with a zero, or have seconds, since 1024_2048 could be one too.
	timeStamp = lazy.Compile(`(?:^|\D)(` +
		`20[1-3]\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d(?:[T_ -]{0,2}[0-2]\d[-_:.h]?[0-5]\d(?:[-_:.m]?[0-5]\d)?Z?)?` +
		`|(?:\d\d)?(?:0[1-9]|1[0-2])[0-3]\d[-_][0-2]\d[0-5]\d[0-5]\d|0[1-9][0-3]\d[-_][0-2]\d[0-5]\d` +
		`|` + yearLast + `|1[5-9]\d{8}(?:\d{3})?)(?:$|\D)`)
	uuid = lazy.Compile(`(?i)` + uuidShape)
)

func (n *Name) takeStamps(text string) (rest string) {
	const uuidLength, shortestTime = 36, 8
	if len(text) >= uuidLength && strings.Count(text, "-") > 3 {
		n.Hash = uuid.FindString(text)
	}
	if n.Hash != "" {
		text = cutOut(text, n.Hash)
	}
	text = n.takeClocks(text)
	// The pattern is slow, so it is tried only where digits and separators stand together.
	isOther := func(r rune) bool { return !strings.ContainsRune(digits+"-_.: TZhm", r) }
	for span := range strings.FieldsFuncSeq(text, isOther) {
		for len(span) >= shortestTime {
			found := timeStamp.FindStringSubmatch(span)
			if found == nil {
				break
			}
			n.Time = strings.TrimSpace(n.Time + " " + found[1])
			text = cutOut(text, found[1])
			_, span, _ = strings.Cut(span, found[1])
		}
	}
	return text
}

var (
	// spelledTime matches what date prints, with the month before the day or after it.
	spelledTime = lazy.Compile(`\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +` +
		`(?:([A-Z][a-z]{2}) +(\d\d?)|(\d\d?) ([A-Z][a-z]{2}))` +
		`(?: (20\d\d))? (\d\d:\d\d:\d\d)( [AP]M)?(?: (?:[A-Z]{2,5}|[+-]\d{2,4})\b)?(?: (20\d\d))?`)
	// loneClock matches a time of day that follows no date.
	loneClock = lazy.Compile(`(?:^|[^\d\sT_-]|(?:^|\D)[\sT_-]+)([0-2]\d:[0-5]\d:[0-5]\d)(?:$|\D)`)
)

// takeClocks takes the times that a script echoes, which no file's name has.
func (n *Name) takeClocks(text string) (rest string) {
	if strings.Count(text, ":") < 2 {
		return text
	}
	if found := spelledTime.FindStringSubmatch(text); found != nil {
		layout, half := "2006 Jan 2 15:04:05", found[7]
		if half != "" {
			layout = "2006 Jan 2 03:04:05 PM"
		}
		year, month, day := found[5]+found[8], found[1]+found[4], found[2]+found[3]
		n.Time = found[6]
		if moment, err := time.Parse(layout, year+" "+month+" "+day+" "+found[6]+half); err == nil {
			n.Time = moment.Format(time.DateTime)
		}
		return cutOut(text, found[0])
	}
	if found := loneClock.FindStringSubmatch(text); found != nil {
		n.Time = found[1]
		return cutOut(text, found[1])
	}
	return text
}

// takeJobNumbers takes the ids that are too long for any setting, before a word such as "output" can claim them.
func (n *Name) takeJobNumbers(text string) (rest string) {
	const shortest = 7
	isBetweenWords := func(r rune) bool { return strings.ContainsRune(separators+gap, r) }
	for word := range strings.FieldsFuncSeq(text, isBetweenWords) {
		if len(word) >= shortest && model.AllDigits(word) && isID(word) {
			n.Hash += word
			text = cutOut(text, word)
		}
	}
	return text
}

// WithoutStamps gives the words of a path that do not only identify its run, in lower case.
func WithoutStamps(path string) string {
	var words []string
	for name := range strings.SplitSeq(path, "/") {
		for _, t := range Split(new(Name).takeStamps(name)) {
			if !isHash(t.Text) {
				words = append(words, strings.ToLower(t.Text))
			}
		}
	}
	return strings.Join(words, " ")
}

// HashesAsNumbers writes each hash of a path in digits alone, so that it has the shape of the others.
func HashesAsNumbers(path string) string {
	return hexWord.ReplaceAllStringFunc(path, func(word string) string {
		if !isHash(strings.ReplaceAll(word, "-", "")) {
			return word
		}
		return hexAsDigits.Replace(word)
	})
}

var (
	hexWord     = lazy.Compile(uuidShape + `|[0-9A-Za-z]{6,}`)
	hexAsDigits = strings.NewReplacer("a", "10", "b", "11", "c", "12", "d", "13", "e", "14", "f", "15", "-", "")
)

// isHash tells a hash from a letter and its number, such as c102400, by its further letters. A
// job's number counts as one.
func isHash(word string) bool {
	const shortest = 6
	if len(word) >= shortest && model.AllDigits(word) {
		return isID(word)
	}
	if len(word) < shortest || strings.Trim(word, "0123456789abcdef") != "" {
		return false
	}
	return strings.ContainsAny(word[1:], "abcdef") && strings.ContainsAny(word, "0123456789")
}
