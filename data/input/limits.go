// Package input opens the bytes behind a PATH: it undoes compression and character encodings,
// enforces the size limits, and gives faults a place.
package input

import (
	"bytes"
	"fmt"
)

// The limits on one file, all well above real use. docs/formats.md lists them.
const (
	MaxBytes   = 2 << 30
	MaxLine    = 128 << 20
	MaxRows    = 10_000_000
	MaxColumns = 2_000
	// MaxCells bounds rows times columns, which is what a table costs in memory.
	MaxCells = 250_000_000
	MaxDepth = 64
	// MaxDocument is for what must be parsed whole: YAML, HTML and workbooks.
	MaxDocument = 128 << 20
	// MaxTables is for one file, and MaxFiles for one folder.
	MaxTables = 1_000
	MaxFiles  = 200_000
	// MaxYAMLValues is for a document that the library must parse at once.
	MaxYAMLValues = 10_000_000
	// MaxMemory is what the process may have in use during a load. With garbage, it stays under 4 GB.
	MaxMemory = 3 << 30
)

const mebibyte = 1 << 20

// TooMany reports that a limit was passed.
func TooMany(line, limit int, what string) *Fault {
	amount := fmt.Sprintf("%d %s", limit, what)
	if limit%mebibyte == 0 {
		amount = fmt.Sprintf("%d MiB %s", limit/mebibyte, what)
	}
	return &Fault{Line: line, Cause: "over the limit of " + amount, OverLimit: true}
}

const (
	// maxFlatLines is for text with a row on each line, under a header.
	maxFlatLines = MaxRows + 1
	// maxIndentedLines is for pretty-printed text, in which a row takes many lines.
	maxIndentedLines = 10 * MaxRows
)

// lineCounter enforces the limits that can be seen in raw bytes.
type lineCounter struct {
	bytes int64
	// lines counts those that have ended, and unfinished the bytes after them.
	lines, unfinished int
	// maxLines depends on how the first block is laid out.
	maxLines int
}

func (c *lineCounter) add(block []byte) error {
	if c.bytes == 0 {
		c.maxLines = maxLinesOf(block)
	}
	c.bytes += int64(len(block))
	c.lines += bytes.Count(block, []byte("\n"))
	lastBreak := bytes.LastIndexByte(block, '\n')
	if lastBreak >= 0 {
		c.unfinished = len(block) - lastBreak - 1
	} else {
		c.unfinished += len(block)
	}
	switch {
	case c.bytes > MaxBytes:
		return TooMany(0, MaxBytes, "a file, after decompression")
	case c.unfinished > MaxLine:
		return TooMany(c.lines+1, MaxLine, "a line")
	case c.lines > c.maxLines:
		return TooMany(0, MaxRows, "rows")
	}
	return nil
}

func maxLinesOf(start []byte) int {
	if bytes.Contains(start, []byte("\n ")) || bytes.Contains(start, []byte("\n\t")) {
		return maxIndentedLines
	}
	return maxFlatLines
}
