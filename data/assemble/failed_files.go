package assemble

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/data/read"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
)

// Suspect is a file of a folder that gave no result. It may be that of a run which failed, or say
// how some runs were set up.
type Suspect struct {
	Path  string
	Names []string
	read.Symptom
	Settings []model.Fact
}

// These count only where the results' own names lack them.
var (
	// choreWords name the logs of work that is no run.
	choreWords = model.NewWordSet(`download downloads install build setup compile pip pull convert system sysinfo
		info env environment smi lscpu dmesg readme plot analysis analyze monitor telemetry`)
	// sideWords name a file that is kept beside a run's result, and fails with it or after it.
	sideWords = model.NewWordSet(`server serve engine worker router proxy stderr stdout err error errors log logs
		config configs meta metadata args gpu metrics stats`)
)

// writtenEndings are those of files that may quote an error, or be a config.
var writtenEndings = []string{".md", ".sh", ".html", ".yaml", ".yml"}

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

// addFailedFiles makes a row of each run that left a file named like the results, but no result.
func addFailedFiles(e *experiment) (decisions []decision) {
	hasRuns := map[*file]bool{}
	for _, p := range e.parts {
		for _, one := range p.pieces {
			hasRuns[one.file] = hasRuns[one.file] || p.Kind == model.Runs && !p.Aside
		}
	}
	for _, in := range e.inputs {
		if len(in.Suspects)+len(in.Recipe.Of(recipe.Use)) == 0 {
			continue
		}
		results := model.Drop(e.files, func(f *file) bool { return f.input != in || !hasRuns[f] })
		siblings := newFamily(results)
		for _, failed := range append(siblings.saidFailures(in), siblings.failuresAmong(in, e.backups(in))...) {
			e.files = append(e.files, failed)
			e.parts = append(e.parts, failedPart(failed))
			decisions = append(decisions, useOf(failed, model.Failed, failed.why))
		}
	}
	return decisions
}

// failuresAmong gives one file for each failed run: that which would have held its result, if it is there.
func (f *family) failuresAmong(in *Input, backups []string) (failed []*file) {
	if len(f.members) == 0 {
		return nil
	}
	var suspects []suspect
	for _, one := range withoutBackups(in.Suspects, backups) {
		// A wildcard that calls some files runs leaves open that one of them failed.
		said, isSaid := in.useOf(one.Path)
		if one.Sign >= read.Silent && (!isSaid || model.Use(said.Choice) == model.UsedForRuns) {
			suspects = append(suspects, f.newSuspect(one))
		}
	}
	census := f.count(in, suspects)
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(a.rank, b.rank) })
	broken := model.WordSet{}
	for _, s := range suspects {
		broken[s.folder] = broken[s.folder] || s.Sign > read.Silent && f.isNamedLikeARun(s, census)
	}
	for _, s := range suspects {
		if !f.isNamedLikeARun(s, census) || !f.isAllThatARunLeft(s, census) && f.accompanies(s) {
			continue
		}
		if s.Sign == read.Silent && broken[s.folder] && s.isToldByItsFolder() {
			continue
		}
		s.file = f.failedFile(in, s, census.plainest[s.name()])
		f.join(s.spelling)
		failed = append(failed, s.file)
	}
	slices.SortFunc(failed, func(a, b *file) int { return model.CompareText(a.Path, b.Path) })
	return failed
}

type suspect struct {
	Suspect
	spelling
	// isSide is set for a file that is not where a result would have been written.
	isSide bool
	rank   int
}

func (f *family) newSuspect(one Suspect) suspect {
	s := suspect{Suspect: one, spelling: spell(one.Path)}
	s.isSide = f.endings[s.ending] == 0 || sideWords.HasAny(f.novel(s.words))
	if s.isSide {
		// The most specific of the side files comes first, so that the others accompany it.
		s.rank = mostPathWords - len(s.words)
	}
	return s
}

// census is what the suspects show together.
type census struct {
	// silent counts by ending those that show nothing.
	silent map[string]int
	// besideRuns gives, for the names that are found in a run's folder, how deep that lies.
	besideRuns map[string]int
	// plainest is the clearest symptom among the files of one name.
	plainest map[string]read.Symptom
	// sound has, for each shape of name, how many more files have no result and no fault than have a fault.
	sound map[string]int
}

func (f *family) count(in *Input, suspects []suspect) census {
	c := census{
		silent: map[string]int{}, besideRuns: map[string]int{}, plainest: map[string]read.Symptom{},
		sound: map[string]int{},
	}
	for _, passed := range in.Passed {
		c.sound[spell(passed.Path).shape()]++
	}
	for _, s := range suspects {
		if s.Sign > read.Silent {
			c.sound[s.shape()] -= 2
		}
		name := s.name()
		if s.Sign == read.Silent && !f.stems[name] && len(f.novel(s.words)) == 0 {
			c.silent[s.ending]++
		}
		if f.folders[s.folder] && s.folder != "." {
			c.besideRuns[s.shape()] = s.depth()
		}
		if s.Sign > c.plainest[name].Sign {
			c.plainest[name] = s.Symptom
		}
	}
	return c
}

// isNamedLikeARun asks more of a name, the less the file itself shows.
func (f *family) isNamedLikeARun(s suspect, c census) bool {
	novel := f.novel(s.words)
	isVaried := func(word string) bool { return f.varied[kindOfWord(word)] }
	hasShape := f.shapes[s.shape()] > 0
	switch {
	case s.Sign == read.Stranded:
		return true
	case choreWords.HasAny(novel) || slices.Contains(writtenEndings, s.ending) && (!hasShape || s.Sign < read.Crashed):
		return false
	case s.Sign == read.Silent:
		// Where most of the files named alike have no result, they are something else.
		isFew := c.silent[s.ending] <= f.endings[s.ending] && f.endings[s.ending] > 1
		return len(novel) == 0 && isFew && (hasShape || f.lengths[len(s.ownWords)] && !f.lacksCommonWord(s))
	case s.Sign >= read.Crashed && !f.namesLoads && namesASetting(s.Path):
		// The runs that ended are rows of tables, and only the others left files of their own.
		return true
	case s.Sign >= read.Crashed && f.liesInARunsPlace(s):
		return true
	case s.Sign == read.Unfinished && s.isSide:
		return false
	case !s.isSide && !hasShape && c.sound[s.shape()] > 0:
		// It is a broken one of some other kind of file, such as the model's answers.
		return false
	case s.isSide && c.besideRuns[s.shape()] != 0 && !f.folders[s.folder]:
		return true
	}
	if f.folders[s.folder] && len(f.novel(s.ownWords)) == len(s.ownWords) {
		// Its folder says only whose neighbour it is.
		return false
	}
	return hasShape || slices.ContainsFunc(s.words, isVaried)
}

// lacksCommonWord reports whether a suspect's name is without a word that all the results' names have.
func (f *family) lacksCommonWord(s suspect) bool {
	return slices.ContainsFunc(f.members[0].ownWords, func(word string) bool {
		return f.words[word] == f.results && !slices.Contains(s.words, word)
	})
}

// liesInARunsPlace reports whether a suspect's folder has no result, and is named as those of single runs are.
func (f *family) liesInARunsPlace(s suspect) bool {
	isNamedAlike := pathname.Pattern(s.folder) == pathname.Pattern(f.members[0].folder)
	return f.hasARunAFolder && !f.folders[s.folder] && isNamedAlike
}

func namesASetting(file string) bool {
	return slices.ContainsFunc(setting.Tags(file), func(s setting.Setting) bool { return s.Name != metric.Repeat })
}

func namesALoad(file string) bool {
	isLoad := func(s setting.Setting) bool { return model.Info{Name: s.Name}.IsLoad() }
	return slices.ContainsFunc(setting.Tags(file), isLoad)
}

// isAllThatARunLeft reports whether a crashed log lies where runs' folders have theirs, with no result
// beside it.
func (f *family) isAllThatARunLeft(s suspect, c census) bool {
	isInItsPlace := s.folder != "." && c.besideRuns[s.shape()] == s.depth()
	return s.isSide && s.Sign >= read.Crashed && (isInItsPlace && !f.folders[s.folder] || f.liesInARunsPlace(s))
}

// accompanies reports whether a suspect belongs to a run that has a row already.
func (f *family) accompanies(s suspect) bool {
	isBesideResult := f.beginnings[s.name()] || f.hasARunAFolder && f.folders[s.folder]
	if f.stems[s.name()] || isBesideResult && s.Sign == read.Silent {
		return true
	}
	// A job's number or time that only one run's files have ties its other logs to it.
	isOneRuns := func(word string) bool { return isStamp(word) && f.words[word] > 0 && f.words[word] <= mostSaves }
	folderWords := s.words[:len(s.words)-len(s.ownWords)]
	if (s.isSide || len(f.novel(s.ownWords)) > 0 || f.hasARunAJob) && slices.ContainsFunc(folderWords, isOneRuns) {
		return true
	}
	if !s.isSide {
		return s.Sign < read.Crashed && f.extendsARun(s)
	}
	// The times of a run's files may differ, and a side file's own words are in no result's name.
	telling := model.Keep(s.words, func(word string) bool {
		return !isStamp(word) && !sideWords[word] && (f.words[word] > 0 || strings.ContainsAny(word, "0123456789"))
	})
	return slices.ContainsFunc(f.members, func(member spelling) bool {
		return !slices.ContainsFunc(telling, func(word string) bool { return !slices.Contains(member.words, word) })
	})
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

// extendsARun reports whether a suspect has a run's name, and then more words. If it is empty or
// broken, they must be words that no result has.
func (f *family) extendsARun(s suspect) bool {
	stem := s.stem
	for _, t := range slices.Backward(pathname.Split(s.stem)) {
		isNovel := len(f.novel([]string{strings.ToLower(t.Text)})) > 0
		if !isNovel && (s.Sign != read.Silent || strings.ContainsAny(t.Text, "0123456789")) {
			break
		}
		stem = strings.TrimSuffix(stem, t.Separator+t.Text)
		if f.stems[s.folder+"/"+stem] {
			return true
		}
	}
	return false
}

func (f *family) failedFile(in *Input, s suspect, symptom read.Symptom) *file {
	names := slices.Clone(s.Names)
	for i, name := range names {
		for _, t := range pathname.Split(name) {
			if word := strings.ToLower(t.Text); sideWords[word] && f.words[word] == 0 {
				names[i] = strings.Replace(names[i], t.Separator+t.Text, "", 1)
			}
		}
	}
	why := byEvidence(symptom.Reason)
	if symptom.Sign == read.Silent {
		why.By = model.ByGuess
	}
	content := &File{Content: &read.Content{}, Path: s.Path, Names: names}
	return &file{File: content, input: in, use: model.Failed, why: why, like: f.nearest(s)}
}

// nearest finds the result whose name is most like a suspect's.
func (f *family) nearest(s suspect) *file {
	var best *file
	most := -1
	for _, member := range f.members {
		if member.file.isResultless() {
			break
		}
		shared := len(model.Keep(member.words, func(word string) bool { return slices.Contains(s.words, word) }))
		if member.shape() == s.shape() {
			shared += len(s.words)
		}
		if shared > most {
			best, most = member.file, shared
		}
	}
	return best
}

func failedPart(f *file) *part {
	d := &model.Draft{Kind: model.Runs, Rows: 1}
	d.Put(model.NewConstant(failureInfo(), f.why.Reason, 1))
	return &part{Draft: d, pieces: []piece{{end: 1, file: f}}}
}

func failureInfo() model.Info {
	info := model.Info{Name: metric.Failure, Role: metric.Provenance}
	info.Why.Meaning = byEvidence("why a run gave no result")
	info.Why.Role = byFormat("provenance, since it is no setting")
	return info
}
