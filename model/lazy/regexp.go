// Package lazy puts work off, and does it once: regular expressions, and what is made of a name.
package lazy

import (
	"regexp"
	"regexp/syntax"
	"sync"
	"testing"
)

// longestScreened keeps a caller that takes match after match from a long text from searching it all each time.
const longestScreened = 4096

// Regexp has those methods of regexp.Regexp that the program calls. It is safe to share.
// A command uses few of the program's patterns, and compiling them all would be a third of its start-up.
// Most texts match none, so a pattern is neither compiled nor run for a string that lacks its literals.
type Regexp struct {
	compiled func() *regexp.Regexp
	// needs gives the pattern's need, and whether that looks at the text in lower case.
	needs func() (need, bool)
}

// Compile takes a pattern that is known to be sound. Tests compile it at once, so that none is left unchecked.
func Compile(pattern string) *Regexp {
	r := &Regexp{
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }),
		needs: sync.OnceValues(func() (need, bool) {
			re, err := syntax.Parse(pattern, syntax.Perl)
			if err != nil {
				panic(err)
			}
			return needOf(re), isCaseBlind(re)
		}),
	}
	if testing.Testing() {
		r.compiled()
	}
	return r
}

func (r *Regexp) mayMatch(text string) bool {
	isMet, inAnyCase := r.needs()
	switch {
	case isMet == nil || len(text) > longestScreened:
		return true
	case inAnyCase:
		return isMet(text, lowerCase(text))
	}
	return isMet(text, "")
}

func (r *Regexp) Find(data []byte) []byte {
	return r.compiled().Find(data)
}

func (r *Regexp) FindAllString(text string, most int) []string {
	if !r.mayMatch(text) {
		return nil
	}
	return r.compiled().FindAllString(text, most)
}

func (r *Regexp) FindAllStringIndex(text string, most int) [][]int {
	if !r.mayMatch(text) {
		return nil
	}
	return r.compiled().FindAllStringIndex(text, most)
}

func (r *Regexp) FindAllStringSubmatch(text string, most int) [][]string {
	if !r.mayMatch(text) {
		return nil
	}
	return r.compiled().FindAllStringSubmatch(text, most)
}

func (r *Regexp) FindAllSubmatch(data []byte, most int) [][][]byte {
	return r.compiled().FindAllSubmatch(data, most)
}

func (r *Regexp) FindIndex(data []byte) []int {
	return r.compiled().FindIndex(data)
}

func (r *Regexp) FindString(text string) string {
	if !r.mayMatch(text) {
		return ""
	}
	return r.compiled().FindString(text)
}

func (r *Regexp) FindStringIndex(text string) []int {
	if !r.mayMatch(text) {
		return nil
	}
	return r.compiled().FindStringIndex(text)
}

func (r *Regexp) FindStringSubmatch(text string) []string {
	if !r.mayMatch(text) {
		return nil
	}
	return r.compiled().FindStringSubmatch(text)
}

func (r *Regexp) FindStringSubmatchIndex(text string) []int {
	if !r.mayMatch(text) {
		return nil
	}
	return r.compiled().FindStringSubmatchIndex(text)
}

func (r *Regexp) FindSubmatch(data []byte) [][]byte {
	return r.compiled().FindSubmatch(data)
}

func (r *Regexp) Match(data []byte) bool {
	return r.compiled().Match(data)
}

func (r *Regexp) MatchString(text string) bool {
	return r.mayMatch(text) && r.compiled().MatchString(text)
}

func (r *Regexp) ReplaceAllString(text, template string) string {
	if !r.mayMatch(text) {
		return text
	}
	return r.compiled().ReplaceAllString(text, template)
}

func (r *Regexp) ReplaceAllStringFunc(text string, replace func(string) string) string {
	if !r.mayMatch(text) {
		return text
	}
	return r.compiled().ReplaceAllStringFunc(text, replace)
}

func (r *Regexp) Split(text string, most int) []string {
	return r.compiled().Split(text, most)
}
