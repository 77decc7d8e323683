package assemble

import (
	"path"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file describes how the files with results are named, for the search for those of failed runs.

// spelling is a path as its words.
type spelling struct {
	file            *file
	folder, ending  string
	stem            string
	words, ownWords []string
}

func spell(file string) spelling {
	file = pathname.HashesAsNumbers(file)
	s := spelling{folder: path.Dir(file), ending: strings.ToLower(path.Ext(file))}
	s.stem = strings.TrimSuffix(input.Stem(path.Base(file)), path.Ext(file))
	for _, t := range pathname.Split(s.folder) {
		s.words = append(s.words, strings.ToLower(t.Text))
	}
	folderWords := len(s.words)
	for _, t := range pathname.Split(s.stem) {
		s.words = append(s.words, strings.ToLower(t.Text))
	}
	s.ownWords = s.words[folderWords:]
	return s
}

var stampedFolder = lazy.Compile(`\d{6}[^/]*$`)

// isToldByItsFolder reports whether a file has a plain name, in a folder that is stamped as one run's.
func (s spelling) isToldByItsFolder() bool {
	return stampedFolder.MatchString(s.folder) && !strings.ContainsAny(s.stem, "0123456789")
}

// name is the path without its ending, which all the files of one run may share.
func (s spelling) name() string { return s.folder + "/" + s.stem }

// shape is the same for names that differ only in their numbers.
func (s spelling) shape() string { return pathname.Pattern(s.stem) + s.ending }

func (s spelling) depth() int { return strings.Count(s.folder, "/") + 1 }

// family is how the files with results in one input are named.
type family struct {
	members []spelling
	// words counts the members whose path has a word, and patterns has each word with # for numbers.
	words            map[string]int
	patterns, varied model.WordSet
	shapes, endings  map[string]int
	// lengths has the numbers of words in the names.
	lengths map[int]bool
	// stems has each run's folder and name, and folders each folder with a run in it.
	stems, folders model.WordSet
	// beginnings has the names that a run's goes on from in ordinary words, as a_bench does from a.
	beginnings model.WordSet
	// hasARunAJob is set where each number of a job, of several, has one run.
	hasARunAJob bool
	// hasARunAFolder is set where each of several folders has one file with results.
	hasARunAFolder bool
	// namesLoads is set unless every file with results has several runs, and no load in its name.
	namesLoads bool
	results    int
}

func newFamily(files []*file) *family {
	f := &family{
		words: map[string]int{}, shapes: map[string]int{}, endings: map[string]int{}, lengths: map[int]bool{},
		patterns: model.WordSet{}, varied: model.WordSet{}, stems: model.WordSet{}, folders: model.WordSet{},
		beginnings: model.WordSet{}, results: len(files),
	}
	for _, one := range files {
		s := spell(one.Path)
		s.file = one
		f.join(s)
		f.noteBeginning(s)
		f.namesLoads = f.namesLoads || one.runCount() == 1 || namesALoad(one.Path)
		f.shapes[s.shape()]++
		f.endings[s.ending]++
		f.lengths[len(s.ownWords)] = true
		for _, word := range slices.Compact(slices.Sorted(slices.Values(s.words))) {
			f.words[word]++
		}
	}
	jobs, sessions := 0, 0
	for word, count := range f.words {
		switch {
		case isStamp(word) && count <= mostSaves:
			jobs++
		case isStamp(word) && count < len(files):
			sessions++
		}
		f.patterns[pathname.Pattern(word)] = true
		if count < len(files) {
			f.varied[kindOfWord(word)] = true
		}
	}
	f.hasARunAJob = jobs >= fewestSteps && sessions == 0
	f.hasARunAFolder = len(f.folders) >= fewestSteps && len(f.folders) == len(files)
	for _, one := range files {
		for _, twin := range one.copies {
			// What lies beside a copy of a result is no failure either.
			s := spell(twin.Path)
			f.stems[s.name()], f.folders[s.folder] = true, true
		}
	}
	return f
}

func (f *family) noteBeginning(s spelling) {
	if tokens := pathname.Split(s.stem); len(tokens) > 1 {
		last := tokens[len(tokens)-1]
		if !last.IsBareNumber() && isOrdinary(last.Text) {
			f.beginnings[strings.TrimSuffix(s.name(), last.Separator+last.Text)] = true
		}
	}
}

func (f *family) join(s spelling) {
	f.members = append(f.members, s)
	f.stems[s.name()], f.folders[s.folder] = true, true
}

// novel lists the words that are like none in the results' paths.
func (f *family) novel(words []string) []string {
	return model.Keep(words, func(word string) bool { return !f.patterns[pathname.Pattern(word)] })
}

func isStamp(word string) bool {
	const longestSetting = 5
	return model.AllDigits(word) && len(word) > longestSetting
}

// kindOfWord is the same for words that differ only in their numbers, but a time is unlike a count.
func kindOfWord(word string) string {
	if isStamp(word) {
		return "##"
	}
	return pathname.Pattern(word)
}

func namesASetting(file string) bool {
	return slices.ContainsFunc(setting.Tags(file), func(s setting.Setting) bool { return s.Name != metric.Repeat })
}

func namesALoad(file string) bool {
	isLoad := func(s setting.Setting) bool { return model.Info{Name: s.Name}.IsLoad() }
	return slices.ContainsFunc(setting.Tags(file), isLoad)
}
