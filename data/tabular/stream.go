package tabular

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"
	"unicode/utf8"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
)

// The fast path for large tables. The general reader reads the first rows, and so settles the
// columns. The rest is cut into chunks that all cores parse straight into columns. A chunk with
// anything irregular in it goes to the general reader instead, so the result is always the same.

// chunkSize fits a core's cache along with the columns made of it.
const chunkSize = 512 << 10

// errIrregular means that the text cannot be read in chunks at all.
var errIrregular = errors.New("not a regular table")

// dialect is how one kind of text is read in chunks.
type dialect interface {
	// cut gives the length of the whole records at the start of text.
	cut(text []byte) int
	// general reads text with the general reader; skipped counts the lines before it.
	general(text []byte, skipped int) error
	// table gives the table so far, or nil if it is not one that chunks can be added to.
	table() *Table
	// prepare fixes the columns that parse fills, which are those of the table at that moment.
	prepare()
	// parse reports false if the chunk is irregular. It runs on many chunks at once.
	parse(c *chunk) bool
}

// chunk is some whole records, and the columns parsed from them.
type chunk struct {
	text   []byte
	fields []Field
	rows   int
	// lines counts the line breaks passed, and jumps records the rows that do not follow the last.
	lines  int
	jumps  []jump
	parsed chan bool
}

// endRow counts a row that began on a line of the chunk, counted from zero.
func (c *chunk) endRow(line int) {
	if last := len(c.jumps) - 1; last < 0 || c.jumps[last].line+c.rows-c.jumps[last].row != line {
		c.jumps = append(c.jumps, jump{c.rows, line})
	}
	c.rows++
}

// Stream reads a large CSV, TSV or JSON Lines file without holding its text. It gives nil if the
// file is anything else.
func Stream(ctx context.Context, file *input.File) (*Table, error) {
	return stream(ctx, file, chunkSize)
}

func stream(ctx context.Context, file *input.File, size int) (*Table, error) {
	var d dialect
	if separator, ok := Separator(file.Head); bytes.HasPrefix(file.Head, []byte("{")) && bytes.Contains(file.Head, []byte("\n{")) {
		d = &jsonLines{}
	} else if ok && !doc.LooksLikeJSON(file.Head) && (separator == ',' || separator == '\t') && !HasMarkup(file.Head[:min(len(file.Head), 4096)]) {
		d = &delimited{grid: newDelimitedGrid(separator), separator: separator}
	} else {
		return nil, nil
	}
	reader, err := file.Reader(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	s := &streamer{dialect: d, reader: reader, size: size}
	if err = s.run(file.Size); errors.Is(err, errIrregular) {
		return nil, nil
	}
	if lines, ok := d.(*delimited); ok && err == nil {
		return lines.grid.finish()
	}
	return d.table(), input.Reason(err)
}

type streamer struct {
	dialect
	reader io.Reader
	size   int
	// rest is what has been read past the last chunk, and lines counts those before it.
	rest  []byte
	ended bool
	lines int
}

// next reads about size bytes of whole records into text, reusing its space. It gives none at the end.
func (s *streamer) next(text []byte, size int) ([]byte, error) {
	text = append(text[:0], s.rest...)
	for ; ; size *= 2 {
		if !s.ended && len(text) < size {
			text = slices.Grow(text, size-len(text))
			n, err := io.ReadFull(s.reader, text[len(text):size])
			if s.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); err != nil && !s.ended {
				return nil, err
			}
			text = text[:len(text)+n]
		}
		end := len(text)
		if !s.ended {
			end = s.cut(text)
		}
		if end > 0 || s.ended {
			s.rest = append(s.rest[:0], text[end:]...)
			return text[:end], nil
		}
		if size > maxRecord {
			return nil, errIrregular
		}
	}
}

func (s *streamer) slowly(text []byte) error {
	err := s.general(input.ToUTF8(text), s.lines)
	if s.lines += bytes.Count(text, []byte("\n")); err == nil && s.table() == nil {
		return errIrregular
	}
	return err
}

func (s *streamer) run(fileSize int64) error {
	read := 0
	for read == 0 || s.table().Rows <= verbatimRows {
		text, err := s.next(nil, min(s.size, 64<<10))
		if err == nil && s.ended {
			err = errIrregular
		}
		if read += len(text); err == nil {
			err = s.slowly(text)
		}
		if err != nil {
			return err
		}
	}
	s.prepare()
	t := s.table()
	t.reserve(int(min(float64(t.Rows)*float64(fileSize)/float64(read)*1.02, input.MaxRows, input.MaxCells/float64(len(t.Fields)+1))))
	return s.pipeline(slices.Clone(t.Fields))
}

// pipeline keeps a few chunks being parsed, and adds each to the table in the order of the file.
func (s *streamer) pipeline(fields []*Field) error {
	var queue []*chunk
	distinct := make([]bool, len(fields))
	for i, f := range fields {
		distinct[i] = f.mostlyDistinct()
	}
	for spare := (*chunk)(nil); ; {
		if spare == nil {
			spare = &chunk{fields: make([]Field, len(fields)), parsed: make(chan bool, 1)}
		}
		c := spare
		var err error
		if c.text, err = s.next(c.text, s.size); err != nil {
			return err
		}
		if spare = nil; len(c.text) > 0 {
			c.reset(distinct)
			queue = append(queue, c)
			go func() { c.parsed <- c.text[len(c.text)-1] == '\n' && utf8.Valid(c.text) && s.parse(c) }()
		} else if len(queue) == 0 {
			return nil
		}
		if len(queue) > 2*runtime.GOMAXPROCS(0) || len(c.text) == 0 {
			if spare, queue = queue[0], queue[1:]; <-spare.parsed {
				err = s.add(spare, fields)
			} else {
				err = s.slowly(spare.text)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (c *chunk) reset(distinct []bool) {
	c.rows, c.lines, c.jumps = 0, 0, c.jumps[:0]
	for i := range c.fields {
		f := &c.fields[i]
		*f = Field{numbers: f.numbers[:0], codes: f.codes[:0], words: f.words[:0], distinct: distinct[i]}
	}
}

func (s *streamer) add(c *chunk, fields []*Field) error {
	t := s.table()
	for i, f := range fields {
		part := &c.fields[i]
		if len(part.numbers) > 0 {
			f.numbers = append(padded(f.numbers, t.Rows, math.NaN()), part.numbers...)
		}
		if len(part.codes) == 0 {
			continue
		}
		recode := make([]uint32, len(part.words))
		for code := 1; code < len(recode); code++ {
			if part.distinct {
				recode[code], f.words = uint32(len(f.words)), append(f.words, part.words[code])
			} else {
				recode[code] = f.code(part.words[code])
			}
		}
		f.codes = padded(f.codes, t.Rows, 0)
		for _, code := range part.codes {
			f.codes = append(f.codes, recode[code])
		}
	}
	for _, j := range c.jumps {
		if line := s.lines + j.line + 1; t.Line(t.Rows+j.row) != line {
			t.jumps = append(t.jumps, jump{t.Rows + j.row, line})
		}
	}
	t.Rows, s.lines = t.Rows+c.rows, s.lines+c.lines
	return t.checkSize(s.lines)
}

// setBytes stores text, allocating only for text that is new. A distinct field, such as a run id,
// is not looked up at all, and its texts share blocks of memory.
func (f *Field) setBytes(row int, text []byte) {
	if len(text) == 0 {
		return
	}
	var code uint32
	if f.distinct {
		if f.pool.Cap()-f.pool.Len() < len(text) {
			f.pool.Reset()
			f.pool.Grow(max(len(text), 16<<10))
		}
		f.pool.Write(text)
		if len(f.words) == 0 {
			f.words = append(f.words, "")
		}
		code, f.words = uint32(len(f.words)), append(f.words, f.pool.String()[f.pool.Len()-len(text):])
	} else {
		code = f.lookUp(text)
	}
	f.codes = append(padded(f.codes, row, 0), code)
}

func (f *Field) lookUp(text []byte) uint32 {
	if f.recent == nil {
		f.recent = new([256]uint32)
	}
	last := len(text) - 1
	slot := &f.recent[uint8(last)+text[0]+3*text[last/2]+11*text[max(last-1, 0)]+text[last]]
	if *slot == 0 || f.words[*slot] != string(text) {
		if *slot = f.index[string(text)]; *slot == 0 {
			*slot = f.code(string(text))
		}
	}
	return *slot
}

// addNumber is SetNumber for a row past the last.
func (f *Field) addNumber(row int, value float64) {
	if len(f.numbers) < row {
		f.numbers = padded(f.numbers, row, math.NaN())
	}
	f.numbers = append(f.numbers, value)
}
