package input

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"syscall"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// HeadSize is how much of a file is read to tell what it is.
const HeadSize = 128 << 10

// File is the content of one input. It can be read more than once.
type File struct {
	// Head is the start of the content, decompressed; UTF-16 has been made UTF-8.
	Head []byte
	// Whole is set when Head is all of the content.
	Whole bool
	// Size is the length of the content; for a compressed file it is known once Survey has run.
	Size int64
	// CutOff is set by Survey when a compressed file ends early.
	CutOff bool

	open       func() (io.ReadCloser, error)
	compressed bool
	encoding   encoding
	// progress is told of each stored byte once, however often the file is read.
	progress *atomic.Int64
	reported int64
}

// FromPath opens a regular file of a known size. Bytes read from it are added to progress.
func FromPath(path string, size int64, progress *atomic.Int64) (*File, error) {
	f := &File{Size: size, progress: progress, open: func() (io.ReadCloser, error) { return openRegular(path) }}
	return f, f.readHead()
}

// openRegular cannot hang if the file has just been replaced by a pipe. It also saves the system
// calls with which Go would switch that mode on and off again.
func openRegular(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Drain reads a stream that cannot be read twice, such as a pipe, checking the limits as it goes.
func Drain(ctx context.Context, stream io.Reader, progress *atomic.Int64) (*File, error) {
	var blocks [][]byte
	var lines lineCounter
	f := &File{progress: new(atomic.Int64)}
	for done := false; !done; {
		block := make([]byte, min(max(f.Size, 16<<10), 1<<20))
		n, err := io.ReadFull(stream, block)
		if done = err != nil; done && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, Reason(err)
		}
		if err := errors.Join(ctx.Err(), lines.add(block[:n])); err != nil {
			return nil, err
		}
		blocks, f.Size = append(blocks, block[:n]), f.Size+int64(n)
		progress.Add(int64(n))
	}
	f.open = func() (io.ReadCloser, error) {
		readers := make([]io.Reader, len(blocks))
		for i, block := range blocks {
			readers[i] = bytes.NewReader(block)
		}
		return io.NopCloser(io.MultiReader(readers...)), nil
	}
	return f, f.readHead()
}

// Reason strips the operation and path from an error of the file system; the caller names the file.
func Reason(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

var (
	gzipMagic = []byte{0x1f, 0x8b}
	zstdMagic = []byte{0x28, 0xb5, 0x2f, 0xfd}
)

func (f *File) readHead() error {
	read := func() error {
		reader, err := f.Reader(context.Background())
		if err != nil {
			return err
		}
		defer func() { _ = reader.Close() }()
		size := int64(HeadSize)
		if !f.compressed && f.encoding == plainText {
			size = min(size, f.Size)
		}
		head := make([]byte, size+1)
		n, err := fill(reader, head)
		f.Head, f.Whole = head[:n], errors.Is(err, io.EOF)
		if f.Whole || errors.Is(err, io.ErrUnexpectedEOF) && n > 0 {
			return nil
		}
		return Reason(err)
	}
	if err := read(); err != nil {
		return err
	}
	if f.compressed = bytes.HasPrefix(f.Head, gzipMagic) || bytes.HasPrefix(f.Head, zstdMagic); f.compressed {
		if err := read(); err != nil {
			return &Fault{Cause: "cannot decompress: " + err.Error()}
		}
	}
	if f.encoding = detectEncoding(f.Head); f.encoding != plainText {
		return read()
	}
	return nil
}

// fill is io.ReadFull, except that it passes on the reader's own error unchanged.
func fill(reader io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = reader.Read(buffer[n:])
		n += more
	}
	return n, err
}

// stream is an open file, decompressed and decoded.
type stream struct {
	io.Reader
	closers []func()
}

func (s *stream) Close() error {
	for _, closer := range s.closers {
		closer()
	}
	return nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buffer []byte) (int, error) { return f(buffer) }

// Reader streams the content from its start, until the context ends.
func (f *File) Reader(ctx context.Context) (io.ReadCloser, error) {
	raw, err := f.open()
	if err != nil {
		return nil, Reason(err)
	}
	var at int64
	s := &stream{closers: []func(){func() { _ = raw.Close() }}}
	s.Reader = readerFunc(func(buffer []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := raw.Read(buffer)
		if at += int64(n); at > f.reported {
			f.progress.Add(at - f.reported)
			f.reported = at
		}
		return n, err
	})
	if f.compressed {
		if err := s.decompress(f); err != nil {
			_ = s.Close()
			return nil, err
		}
	}
	s.Reader = f.encoding.decode(s.Reader)
	return s, nil
}

func (s *stream) decompress(f *File) error {
	magic := make([]byte, len(gzipMagic))
	if _, err := io.ReadFull(s.Reader, magic); err != nil {
		return err
	}
	whole := io.MultiReader(bytes.NewReader(magic), s.Reader)
	var inner io.Reader
	if bytes.Equal(magic, gzipMagic) {
		reader, err := gzip.NewReader(whole)
		if err != nil {
			return err
		}
		inner = reader
	} else {
		reader, err := zstd.NewReader(whole, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return err
		}
		inner, s.closers = reader, append(s.closers, reader.Close)
	}
	s.Reader = readerFunc(func(buffer []byte) (int, error) {
		n, err := inner.Read(buffer)
		if f.CutOff && errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF
		}
		return n, err
	})
	return nil
}

// Survey checks the limits before anything is kept in memory. A compressed file is read through
// once for this, since its size cannot be known otherwise.
func (f *File) Survey(ctx context.Context) error {
	if f.Size > MaxBytes {
		return TooMany(0, MaxBytes, "a file")
	}
	if f.Whole || !f.compressed {
		return nil
	}
	reader, err := f.Reader(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	var lines lineCounter
	for block := make([]byte, 1<<20); err == nil; {
		var n int
		n, err = fill(reader, block)
		if err := lines.add(block[:n]); err != nil {
			return err
		}
	}
	f.Size, f.CutOff = lines.bytes, errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case f.CutOff || errors.Is(err, io.EOF):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return &Fault{Cause: "cannot decompress: " + err.Error()}
}

// Bytes reads all of the content as it is. A line over the limit is refused before it is held.
func (f *File) Bytes(ctx context.Context) ([]byte, error) {
	if f.Whole {
		return f.Head, nil
	}
	reader, err := f.Reader(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	var lines lineCounter
	content := make([]byte, 0, f.Size+1)
	for err == nil {
		if len(content) == cap(content) {
			content = append(content, 0)[:len(content)]
		}
		var n int
		n, err = fill(reader, content[len(content):min(cap(content), len(content)+1<<20)])
		if err := lines.add(content[len(content) : len(content)+n]); err != nil {
			return nil, err
		}
		content = content[:len(content)+n]
	}
	if !errors.Is(err, io.EOF) {
		return nil, Reason(err)
	}
	return content, nil
}

// Text reads all of the content as UTF-8.
func (f *File) Text(ctx context.Context) ([]byte, error) {
	content, err := f.Bytes(ctx)
	return ToUTF8(content), err
}

// lineCounter enforces the limits that can be seen in raw bytes.
type lineCounter struct {
	bytes       int64
	lines, open int
	// indented is set for pretty-printed text, in which a row takes many lines.
	indented bool
}

func (c *lineCounter) add(block []byte) error {
	if c.bytes == 0 {
		c.indented = bytes.Contains(block, []byte("\n ")) || bytes.Contains(block, []byte("\n\t"))
	}
	c.bytes, c.lines = c.bytes+int64(len(block)), c.lines+bytes.Count(block, []byte("\n"))
	if last := bytes.LastIndexByte(block, '\n'); last >= 0 {
		c.open = len(block) - last - 1
	} else {
		c.open += len(block)
	}
	switch {
	case c.bytes > MaxBytes:
		return TooMany(0, MaxBytes, "a file, after decompression")
	case c.open > MaxLine:
		return TooMany(c.lines+1, MaxLine, "a line")
	case c.lines > MaxRows+1 && !c.indented || c.lines > 10*MaxRows:
		return TooMany(0, MaxRows, "rows")
	}
	return nil
}
