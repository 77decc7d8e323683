// Package lazy has regular expressions that are compiled when they are first used. A command uses
// few of the program's, and compiling them all would be a third of its start-up.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp has those methods of regexp.Regexp that the program calls. It is safe to share.
type Regexp struct{ compiled func() *regexp.Regexp }

// Compile takes a pattern that is known to be sound. Tests compile it at once, so that none is left unchecked.
func Compile(pattern string) *Regexp {
	r := &Regexp{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
	if testing.Testing() {
		r.compiled()
	}
	return r
}

func (r *Regexp) Find(data []byte) []byte {
	return r.compiled().Find(data)
}

func (r *Regexp) FindAllString(text string, most int) []string {
	return r.compiled().FindAllString(text, most)
}

func (r *Regexp) FindAllStringIndex(text string, most int) [][]int {
	return r.compiled().FindAllStringIndex(text, most)
}

func (r *Regexp) FindAllStringSubmatch(text string, most int) [][]string {
	return r.compiled().FindAllStringSubmatch(text, most)
}

func (r *Regexp) FindAllSubmatch(data []byte, most int) [][][]byte {
	return r.compiled().FindAllSubmatch(data, most)
}

func (r *Regexp) FindIndex(data []byte) []int {
	return r.compiled().FindIndex(data)
}

func (r *Regexp) FindString(text string) string {
	return r.compiled().FindString(text)
}

func (r *Regexp) FindStringIndex(text string) []int {
	return r.compiled().FindStringIndex(text)
}

func (r *Regexp) FindStringSubmatch(text string) []string {
	return r.compiled().FindStringSubmatch(text)
}

func (r *Regexp) FindStringSubmatchIndex(text string) []int {
	return r.compiled().FindStringSubmatchIndex(text)
}

func (r *Regexp) FindSubmatch(data []byte) [][]byte {
	return r.compiled().FindSubmatch(data)
}

func (r *Regexp) Match(data []byte) bool {
	return r.compiled().Match(data)
}

func (r *Regexp) MatchString(text string) bool {
	return r.compiled().MatchString(text)
}

func (r *Regexp) ReplaceAllString(text, template string) string {
	return r.compiled().ReplaceAllString(text, template)
}

func (r *Regexp) ReplaceAllStringFunc(text string, replace func(string) string) string {
	return r.compiled().ReplaceAllStringFunc(text, replace)
}

func (r *Regexp) Split(text string, most int) []string {
	return r.compiled().Split(text, most)
}
