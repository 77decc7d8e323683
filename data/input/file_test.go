package input

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// table gives CSV of at least some size, in which no two lines are alike.
func table(size int) []byte {
	text := []byte("the name of the model,µs\n")
	for i := 0; len(text) < size; i++ {
		text = fmt.Appendf(text, "模型-%d,%d\n", i, i*i%9973)
	}
	return text
}

func gzipped(content []byte) []byte {
	var stored bytes.Buffer
	writer := gzip.NewWriter(&stored)
	// Writing to memory cannot fail.
	_, _ = writer.Write(content)
	_ = writer.Close()
	return stored.Bytes()
}

func inUTF16(text string, order binary.AppendByteOrder) (stored []byte) {
	for _, code := range utf16.Encode([]rune(text)) {
		stored = order.AppendUint16(stored, code)
	}
	return stored
}

func write(t *testing.T, stored []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "input")
	must(t, os.WriteFile(path, stored, 0o600))
	return path
}

func open(t *testing.T, stored []byte) *File {
	t.Helper()
	f, err := FromPath(write(t, stored), int64(len(stored)), new(atomic.Int64))
	must(t, err)
	return f
}

// expectContent reads a file in every way that a caller does.
func expectContent(t *testing.T, f *File, want []byte) {
	t.Helper()
	if !bytes.HasPrefix(want, f.Head) || len(f.Head) < min(len(want), HeadSize) || f.Whole != (len(want) <= HeadSize) {
		t.Errorf("the head has %d bytes of %d, and Whole is %v: %.40q", len(f.Head), len(want), f.Whole, f.Head)
	}
	must(t, f.Survey(t.Context()))
	text, err := f.Text(t.Context(), nil)
	must(t, err)
	reader, err := f.Reader(t.Context())
	must(t, err)
	streamed, err := io.ReadAll(reader)
	must(t, errors.Join(err, reader.Close()))
	if !bytes.Equal(text, want) || !bytes.Equal(streamed, want) {
		t.Errorf("read %d bytes and streamed %d, which differ from the %d stored", len(text), len(streamed), len(want))
	}
}

func TestContentIsTheSameHoweverItIsStored(t *testing.T) {
	encoder, err := zstd.NewWriter(nil)
	must(t, err)
	const mark = "\uFEFF"
	for _, text := range [][]byte{table(100), table(HeadSize + firstBlockSize)} {
		for name, stored := range map[string][]byte{
			"plain":               text,
			"UTF-8 with a mark":   []byte(mark + string(text)),
			"UTF-16LE":            inUTF16(mark+string(text), binary.LittleEndian),
			"UTF-16BE":            inUTF16(mark+string(text), binary.BigEndian),
			"UTF-16LE, unmarked":  inUTF16(string(text), binary.LittleEndian),
			"UTF-16BE, unmarked":  inUTF16(string(text), binary.BigEndian),
			"gzip":                gzipped(text),
			"zstd":                encoder.EncodeAll(text, nil),
			"UTF-16 within gzip":  gzipped(inUTF16(mark+string(text), binary.LittleEndian)),
			"two gzips, appended": append(gzipped(text[:50]), gzipped(text[50:])...),
		} {
			t.Run(fmt.Sprintf("%s, %d bytes", name, len(text)), func(t *testing.T) {
				var fromFile, fromPipe atomic.Int64
				f, err := FromPath(write(t, stored), int64(len(stored)), &fromFile)
				must(t, err)
				expectContent(t, f, text)
				f, err = Drain(t.Context(), iotest.HalfReader(bytes.NewReader(stored)), &fromPipe)
				must(t, err)
				expectContent(t, f, text)
				if fromFile.Load() != int64(len(stored)) || fromPipe.Load() != int64(len(stored)) {
					t.Errorf("progress is %d and %d, want %d", fromFile.Load(), fromPipe.Load(), len(stored))
				}
			})
		}
	}
}

func TestContentOfSeveralBlocksIsJoined(t *testing.T) {
	text := bytes.Repeat(table(1000), 3*blockSize/1000)
	f, err := Drain(t.Context(), bytes.NewReader(text), new(atomic.Int64))
	must(t, err)
	expectContent(t, f, text)
}

func TestAFileIsWholeUpToTheSizeOfTheHead(t *testing.T) {
	for _, size := range []int{0, HeadSize, HeadSize + 1} {
		text := bytes.Repeat([]byte("x"), size)
		expectContent(t, open(t, text), text)
	}
}

func TestAFileThatHasGrownIsReadToItsEnd(t *testing.T) {
	text := table(1000)
	f, err := FromPath(write(t, text), 10, new(atomic.Int64))
	must(t, err)
	got, err := f.Bytes(t.Context(), nil)
	if err != nil || !bytes.Equal(got, text) {
		t.Errorf("read %d bytes of %d, %v", len(got), len(text), err)
	}
}

func TestACompressedFileThatIsCutOffGivesWhatItHas(t *testing.T) {
	text := table(4 * HeadSize)
	stored := gzipped(text)
	f := open(t, stored[:len(stored)/2])
	must(t, f.Survey(t.Context()))
	got, err := f.Bytes(t.Context(), nil)
	must(t, err)
	if !f.CutOff || f.Size != int64(len(got)) || len(got) < HeadSize || !bytes.HasPrefix(text, got) {
		t.Errorf("CutOff is %v and Size %d, with %d bytes read", f.CutOff, f.Size, len(got))
	}
}

func TestDamagedCompressionIsAFault(t *testing.T) {
	wrongSum := gzipped(table(2 * HeadSize))
	wrongSum[len(wrongSum)-5]++
	_, atStart := Drain(t.Context(), strings.NewReader("\x1f\x8b and then no gzip"), new(atomic.Int64))
	atEnd := open(t, wrongSum).Survey(t.Context())
	for _, err := range []error{atStart, atEnd} {
		fault, ok := errors.AsType[*Fault](err)
		if !ok || !strings.HasPrefix(fault.Cause, "cannot decompress: ") {
			t.Errorf("got %v", err)
		}
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	text := table(2 * HeadSize)
	_, reading := open(t, text).Bytes(ctx, nil)
	_, draining := Drain(ctx, bytes.NewReader(text), new(atomic.Int64))
	surveying := open(t, gzipped(text)).Survey(ctx)
	for _, err := range []error{reading, draining, surveying} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnErrorNamesItsFileOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent")
	_, cause := FromPath(path, 0, new(atomic.Int64))
	err := &FileError{Path: path, Cause: cause}
	if !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestAPipeThatBreaksIsNotTakenToHaveEnded(t *testing.T) {
	broken := io.MultiReader(strings.NewReader("a,b\n"), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := Drain(t.Context(), broken, new(atomic.Int64)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
