package format

import (
	"bytes"
	"slices"
	"strings"
	"unsafe"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/data/input"
)

// escapedBreaks is the number of \n above which a line is a JSON string with a whole log in it.
const escapedBreaks = 5

// HasMark reports whether text holds something that a benchmark tool prints.
func HasMark(text []byte) bool {
	for i := range formats {
		if !formats[i].habits.incidental && formats[i].isMarkedIn(text) {
			return true
		}
	}
	return false
}

func (f *format) isMarkedIn(text []byte) bool {
	return slices.ContainsFunc(f.marks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}

// Text reads what benchmark tools print, wherever it stands in a log or a note.
func (f *File) Text(text []byte) { f.readPrinted(text, false) }

// IncidentalText reads what other programs print of their speed, for a text that has no other result.
func (f *File) IncidentalText(text []byte) { f.readPrinted(text, true) }

func (f *File) readPrinted(text []byte, incidental bool) {
	end, isOpen := textEnding(text)
	if isOpen {
		f.readUnended(end, func(f *File, number string) { f.readLog(end.replaceEnd(f.Job, text, number), incidental) })
		return
	}
	read := f.blank()
	read.readLog(text, incidental)
	f.add(read)
}

// readLog fills a File that is blank.
func (f *File) readLog(text []byte, incidental bool) {
	// Nothing changes a file's text, and a copy of a long log would double what it costs.
	log := unsafe.String(unsafe.SliceData(text), len(text))
	var lines []string
	for i := range formats {
		f.Job.Check()
		one := &formats[i]
		if one.habits.incidental != incidental || !one.isMarkedIn(text) {
			continue
		}
		if lines == nil {
			lines = splitLog(f.Job, log)
		}
		f.start(one, "text")
		before := len(f.Runs)
		one.lines(f, lines)
		if !one.readsHeadings {
			nameByHeadings(f.Job, f.Runs[before:], lines)
		}
		f.addLostRuns(before, lines)
	}
	if len(lines) > bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"))+1 {
		own := ownLines(f.Job, log)
		f.renumber(func(line int) int { return own[min(line, len(own))-1] })
	}
}

// ownLines gives the file's line for each of those that splitLog makes.
func ownLines(job *input.Job, text string) (numbers []int) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		for range splitLog(job, line) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// splitLog gives a log's lines without colour codes. A line with a result behind escaped line
// breaks or lone carriage returns becomes several. Of any other, what a terminal would show is kept.
func splitLog(job *input.Job, text string) []string {
	lines := input.Grow(job, []string(nil), strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		job.Check()
		line = strings.TrimRight(line, "\r\n")
		if strings.Contains(line, "\x1b") {
			line = ansi.Strip(line)
		}
		if strings.Count(line, `\n`) > escapedBreaks {
			line = strings.ReplaceAll(line, `\n`, "\r")
		}
		lastReturn := strings.LastIndexByte(line, '\r')
		if lastReturn >= 0 && HasMark([]byte(line)) {
			lines = append(input.Grow(job, lines, strings.Count(line, "\r")+1), strings.Split(line, "\r")...)
		} else {
			lines = append(lines, line[lastReturn+1:])
		}
	}
	return lines
}
