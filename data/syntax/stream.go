package syntax

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"unicode/utf8"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model/guard"
)

// The fast path for large tables. The general reader reads the first rows, and so settles the
// columns. The rest is cut into chunks that all cores parse straight into columns. A chunk with
// anything irregular in it goes to the general reader instead, so the result is always the same.

const (
	// chunkSize fits a core's cache along with the columns made of it.
	chunkSize = 256 << 10
	// openingChunk is how much the general reader takes at a time, so that it reads little more
	// than it must.
	openingChunk = 64 << 10
	// largestShort bounds a file that is left to the general reader for its few lines.
	largestShort = 32 << 20
	// markupSample is how much of a table must be free of Markdown and HTML.
	markupSample = 4096
	// These are the room made beyond the rows that the size of the file, or of a chunk, suggests.
	spareRows      = 1.02
	spareChunkRows = 1.1
)

// errIrregular means that the text cannot be read in chunks at all.
var errIrregular = errors.New("not a regular table")

// dialect is how one kind of text is read in chunks.
type dialect interface {
	// cut gives the length of the whole records at the start of text.
	cut(text []byte) int
	// read is the general reader.
	read(text []byte, linesBefore int) error
	// table gives the table so far, or nil if it is not one that chunks can be added to.
	table() *table.Table
	// prepare fixes the columns that parse fills, which are those of the table at that moment.
	prepare()
	// parse reports false if the text is irregular. It runs on many chunks at once.
	parse(text []byte, c *table.Chunk) bool
	finish() (*table.Table, error)
}

// Stream reads a large CSV, TSV or JSON Lines file without holding its text. It gives nil if the
// file is anything else.
func Stream(ctx context.Context, job *input.Job, file *input.File) (*table.Table, error) {
	d := dialectOf(job, file.Head)
	if d == nil || seemsShort(file) {
		return nil, nil
	}
	return stream(ctx, file, d, chunkSize)
}

// seemsShort reports whether a file is large only for its width, so that the opening would be all of it.
// Where the first lines mislead, the general reader is only slower.
func seemsShort(file *input.File) bool {
	lines := int64(bytes.Count(file.Head, newline)) + 1
	return file.Size < largestShort && file.Size*lines < table.VerbatimRows*int64(len(file.Head))
}

func dialectOf(job *input.Job, head []byte) dialect {
	if bytes.HasPrefix(head, []byte("{")) && bytes.Contains(head, []byte("\n{")) {
		return newJSONLines(job)
	}
	separator, ok := Separator(head)
	isPlain := !doc.LooksLikeJSON(head) && !HasMarkup(head[:min(len(head), markupSample)])
	if ok && isPlain && (separator == ',' || separator == '\t') {
		return newDelimited(job, separator)
	}
	return nil
}

func stream(ctx context.Context, file *input.File, d dialect, size int) (*table.Table, error) {
	reader, err := file.Reader(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	s := &streamer{dialect: d, reader: reader, size: size}
	err = s.readAll(ctx, file)
	switch {
	case errors.Is(err, errIrregular):
		return nil, nil
	case err != nil:
		return nil, input.Reason(err)
	}
	return d.finish()
}

type streamer struct {
	dialect
	reader io.Reader
	size   int
	// rest is what has been read past the last chunk, and lines counts those added to the table.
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
			s.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
			if err != nil && !s.ended {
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

func (s *streamer) useGeneralReader(text []byte) error {
	err := s.read(input.ToUTF8(text), s.lines)
	s.lines += bytes.Count(text, newline)
	if err == nil && s.table() == nil {
		return errIrregular
	}
	return err
}

func (s *streamer) readAll(ctx context.Context, file *input.File) error {
	opening, err := s.readOpening()
	if err != nil {
		return err
	}
	t := s.table()
	rowsPerByte := float64(t.Rows) / float64(opening)
	likely := rowsPerByte * float64(file.Size)
	if table.CheckSize(0, int(likely), len(t.Fields)) != nil {
		if err := s.rehearse(ctx, file, opening); err != nil {
			return err
		}
	}
	t.Reserve(int(min(likely*spareRows, input.MaxRows, input.MaxCells/float64(max(len(t.Fields), 1)))))
	return s.readChunks(int(rowsPerByte * float64(s.size) * spareChunkRows))
}

// rehearse counts the regular rows after the opening without keeping them, so that a file which is too
// long is refused before it has taken any memory.
func (s *streamer) rehearse(ctx context.Context, file *input.File, opening int) error {
	reader, err := file.Reader(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	if _, err := io.CopyN(io.Discard, reader, int64(opening)); err != nil {
		return err
	}
	t := s.table()
	trial := &streamer{dialect: s.dialect, reader: reader}
	j := &job{chunk: table.NewChunk(t.Fields, 0)}
	for rows, lines := t.Rows, s.lines; ; {
		if j.text, err = trial.next(j.text, s.size); len(j.text) == 0 {
			return err
		}
		if trial.work(j) == nil {
			rows += j.chunk.Rows
		}
		lines += bytes.Count(j.text, newline)
		if err := table.CheckSize(lines, rows, len(t.Fields)); err != nil {
			return err
		}
	}
}

// readOpening reads until the columns are settled, and gives how many bytes that took.
func (s *streamer) readOpening() (bytesRead int, err error) {
	for bytesRead == 0 || s.table().Rows <= table.VerbatimRows {
		text, err := s.next(nil, min(s.size, openingChunk))
		if err != nil {
			return 0, err
		}
		if s.ended {
			return 0, errIrregular
		}
		if err := s.useGeneralReader(text); err != nil {
			return 0, err
		}
		bytesRead += len(text)
	}
	s.prepare()
	return bytesRead, nil
}

// job is some whole records that are being parsed. It reports nil, errIrregular or a panic.
type job struct {
	text   []byte
	chunk  *table.Chunk
	parsed chan error
}

// readChunks keeps a few chunks being parsed, and adds each to the table in the order of the file.
func (s *streamer) readChunks(rowsEach int) error {
	fields := slices.Clone(s.table().Fields)
	var queue []*job
	for {
		var j *job
		if len(queue) > 2*runtime.GOMAXPROCS(0) {
			j, queue = queue[0], queue[1:]
			if err := s.collect(j); err != nil {
				return err
			}
		} else {
			j = &job{chunk: table.NewChunk(fields, rowsEach), parsed: make(chan error, 1)}
		}
		var err error
		j.text, err = s.next(j.text, s.size)
		if err != nil {
			return err
		}
		if len(j.text) == 0 {
			return s.collect(queue...)
		}
		queue = append(queue, j)
		go func() { j.parsed <- guard.Do(func() error { return s.work(j) }) }()
	}
}

func (s *streamer) work(j *job) error {
	j.chunk.Reset()
	if !bytes.HasSuffix(j.text, newline) || !utf8.Valid(j.text) || !s.parse(j.text, j.chunk) {
		return errIrregular
	}
	return nil
}

// collect waits for each job, and adds its rows to the table.
func (s *streamer) collect(jobs ...*job) error {
	for _, j := range jobs {
		err := <-j.parsed
		switch {
		case err == nil:
			err = s.table().Append(j.chunk, s.lines)
			s.lines += j.chunk.Lines
		case errors.Is(err, errIrregular):
			err = s.useGeneralReader(j.text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
