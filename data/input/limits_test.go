package input

import (
	"bytes"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func expectOverLimit(t *testing.T, err error, want string) {
	t.Helper()
	fault, ok := errors.AsType[*Fault](err)
	if !ok || !fault.OverLimit || fault.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestALargeFileIsRefusedByItsSize(t *testing.T) {
	f := open(t, []byte("a,b\n"))
	f.Size = MaxBytes
	must(t, f.Survey(t.Context()))
	f.Size++
	expectOverLimit(t, f.Survey(t.Context()), "over the limit of 2048 MiB a file")

	decompressed := lineCounter{bytes: MaxBytes - 1}
	must(t, decompressed.add([]byte("x")))
	expectOverLimit(t, decompressed.add([]byte("x")), "over the limit of 2048 MiB a file, after decompression")
}

func TestALineIsMeasuredAcrossBlocks(t *testing.T) {
	var lines lineCounter
	must(t, lines.add([]byte("one")))
	must(t, lines.add([]byte("\ntwo\n")))
	block := make([]byte, blockSize)
	for range MaxLine / blockSize {
		must(t, lines.add(block))
	}
	expectOverLimit(t, lines.add([]byte("x")), "line 3: over the limit of 128 MiB a line")
}

func TestRowsAreCountedAsLinesUnlessTheTextIsIndented(t *testing.T) {
	const tooMany = "over the limit of 10000000 rows"
	drain := func(text []byte) error {
		_, err := Drain(t.Context(), bytes.NewReader(text), new(atomic.Int64))
		return err
	}
	full := append([]byte("header\n"), bytes.Repeat([]byte("\n"), MaxRows)...)
	must(t, drain(full))
	must(t, drain(slices.Concat([]byte("[\n  1,\n"), full)))
	over := slices.Concat(full, []byte("\n"))
	expectOverLimit(t, drain(over), tooMany)
	_, err := open(t, over).Bytes(t.Context(), nil)
	expectOverLimit(t, err, tooMany)
	tenth := gzipped(over[:MaxRows/10])
	expectOverLimit(t, open(t, bytes.Repeat(tenth, 11)).Survey(t.Context()), tooMany)
}
