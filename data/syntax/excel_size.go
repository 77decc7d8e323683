package syntax

import (
	"bytes"

	"github.com/xuri/excelize/v2"

	"github.com/sweepscope/sweepscope/data/input"
)

// The library reads rows one at a time. To give merged cells or a style it first makes a tree of the
// sheet, with a place for every cell to the left of the last, which can be far larger than the file.

const (
	// treeCellSize is about the bytes of a cell in that tree.
	treeCellSize = 256
	// fewCells are so few that their tree costs nothing to speak of.
	fewCells = 100_000
)

// sheetTrees is what the trees of a workbook's sheets would hold.
type sheetTrees struct {
	cells     int
	hasMerges bool
	// isGranted is set once there has proved to be room for them.
	isGranted bool
}

func surveySheets(job *input.Job, book *excelize.File) *sheetTrees {
	trees := &sheetTrees{}
	for _, part := range book.Pkg.Range {
		if xml, _ := part.([]byte); bytes.Contains(xml, []byte("sheetData")) {
			trees.add(job, xml)
		}
	}
	return trees
}

func (t *sheetTrees) add(job *input.Job, xml []byte) {
	width := 0
	for tag := range bytes.SplitSeq(xml, []byte("<")) {
		job.Check()
		end := bytes.IndexAny(tag, " \t\r\n/>")
		if end <= 0 {
			continue
		}
		switch name := tag[bytes.IndexByte(tag[:end], ':')+1 : end]; string(name) {
		case "row":
			t.cells, width = t.cells+width+1, 0
		case "c":
			width = max(width+1, columnIn(tag[end:]))
		case "mergeCell":
			t.hasMerges = true
		}
	}
	t.cells += width
}

// columnIn gives the number of the column that a cell's attributes name, or zero.
func columnIn(attributes []byte) (column int) {
	const letters, longest = 26, 3
	_, value, _ := bytes.Cut(attributes, []byte("r="))
	for i := 1; i < len(value) && i <= longest && value[i]|0x20 >= 'a' && value[i]|0x20 <= 'z'; i++ {
		column = column*letters + int(value[i]|0x20-'a') + 1
	}
	return column
}

// need comes before a call for which the library makes a tree.
func (t *sheetTrees) need(job *input.Job) {
	if !t.isGranted {
		job.Need(t.cells * treeCellSize)
		t.isGranted = true
	}
}
