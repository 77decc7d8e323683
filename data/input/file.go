package input

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"syscall"
)

// HeadSize is how much of a file is read to tell what it is.
const HeadSize = 128 << 10

const (
	// blockSize is how much is read between checks of the limits.
	blockSize      = 1 << 20
	firstBlockSize = 16 << 10
)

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
	return f, f.detect()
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
	for ended := false; !ended; {
		// Blocks double in size, so that a short stream costs little.
		block := make([]byte, min(max(lines.bytes, firstBlockSize), blockSize))
		n, err := io.ReadFull(stream, block)
		ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !ended {
			return nil, Reason(err)
		}
		if err := errors.Join(ctx.Err(), lines.add(block[:n])); err != nil {
			return nil, err
		}
		blocks = append(blocks, block[:n])
		progress.Add(int64(n))
	}
	open := func() (io.ReadCloser, error) { return readBlocks(blocks), nil }
	// These bytes have been counted, so reading them again is no progress.
	f := &File{Size: lines.bytes, progress: new(atomic.Int64), open: open}
	return f, f.detect()
}

func readBlocks(blocks [][]byte) io.ReadCloser {
	readers := make([]io.Reader, len(blocks))
	for i, block := range blocks {
		readers[i] = bytes.NewReader(block)
	}
	return io.NopCloser(io.MultiReader(readers...))
}

// detect finds the compression and then the encoding, and reads the head anew through each.
func (f *File) detect() error {
	if err := f.readHead(); err != nil {
		return err
	}
	f.compressed = isCompressed(f.Head)
	if f.compressed {
		if err := f.readHead(); err != nil {
			return cannotDecompress(err)
		}
	}
	f.encoding = detectEncoding(f.Head)
	if f.encoding != plainText {
		return f.readHead()
	}
	return nil
}

func (f *File) readHead() error {
	reader, err := f.Reader(context.Background())
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	size := int64(HeadSize)
	if !f.compressed && f.encoding == plainText {
		size = min(size, f.Size)
	}
	// One byte more shows whether the content ends there.
	head := make([]byte, size+1)
	n, err := fill(reader, head)
	f.Head = head[:n]
	f.Whole = errors.Is(err, io.EOF)
	cutOff := errors.Is(err, io.ErrUnexpectedEOF) && n > 0
	if f.Whole || cutOff {
		return nil
	}
	return Reason(err)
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
	block := make([]byte, blockSize)
	for err == nil {
		var n int
		n, err = fill(reader, block)
		if err := lines.add(block[:n]); err != nil {
			return err
		}
	}
	f.Size = lines.bytes
	f.CutOff = errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case f.CutOff || errors.Is(err, io.EOF):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return cannotDecompress(err)
}

// Bytes reads all of the content as it is. A line over the limit is refused before it is held.
func (f *File) Bytes(ctx context.Context, job *Job) ([]byte, error) {
	if f.Whole {
		return f.Head, nil
	}
	reader, err := f.Reader(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	var lines lineCounter
	job.Need(int(f.Size))
	content := make([]byte, 0, f.Size+1)
	for err == nil {
		// The content can be longer than Size: the file may have grown, or its text in decoding.
		content = Grow(job, content, 1)
		room := content[len(content):cap(content)]
		var n int
		n, err = fill(reader, room[:min(len(room), blockSize)])
		if err := lines.add(room[:n]); err != nil {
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
func (f *File) Text(ctx context.Context, job *Job) ([]byte, error) {
	content, err := f.Bytes(ctx, job)
	return toUTF8(job, content), err
}
