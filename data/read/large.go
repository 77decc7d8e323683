package read

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/format"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/syntax"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/recipe"
)

const (
	scanBlock = 1 << 20
	// scanOverlap is how much of each block is kept, in case a mark or a key lies across two. It
	// also leaves enough of a log's end to find a table in.
	scanOverlap = 32 << 10
	longestKey  = 60
	// mostRememberedKeys bounds the memory for a file whose keys are data, such as a vocabulary.
	mostRememberedKeys = 10_000
)

var yamlKey = lazy.Compile(`(?m)^[ -]*([\w .]{2,60}):`)

// mayHoldResults spares a folder the reading of its large logs and datasets. It goes by the same
// readers as a full read, on the start and the end of the file, and by a quick scan of the rest.
func mayHoldResults(ctx context.Context, job *input.Job, file *input.File, path string, r recipe.Recipe) (bool, error) {
	head := file.Head
	switch {
	case file.Whole || len(r.Mappings) > 0 || input.IsBinary(head) || syntax.IsParquet(head) || syntax.IsWorkbook(head):
		return true, nil
	case doc.LooksLikeJSON(head) || doc.UnderPreamble(nil, head) != nil:
		keys := keyScan{}
		found, _, err := scan(ctx, file, func(block []byte) bool { return keys.inJSON(block) || format.HasMark(block) })
		return found, err
	case file.Size < largestPlainText && syntax.HasMarkup(head), looksLikeYAML(head) && hasTellingYAMLKey(head):
		return true, nil
	case sampleHoldsResults(job, wholeLines(head), path, r):
		return true, nil
	}
	found, tail, err := scan(ctx, file, func(block []byte) bool {
		return format.HasMark(block) || format.HasTellingKey(block)
	})
	if found || err != nil {
		return found, err
	}
	return sampleHoldsResults(job, tail, path, r), nil
}

// sampleHoldsResults reads a part of a file as if it were the whole.
func sampleHoldsResults(job *input.Job, sample []byte, path string, r recipe.Recipe) bool {
	trial := newReader(job, nil, path, r)
	// A fault is for the full read to report, if there is to be one.
	_ = trial.readText(input.ToUTF8(sample))
	return trial.foundResults() || trial.tools.Recognised()
}

// scan passes a file to a test block by block, without keeping it. If no block passes, it gives the
// end of the file.
func scan(ctx context.Context, file *input.File, passes func([]byte) bool) (found bool, tail []byte, err error) {
	reader, err := file.Reader(ctx)
	if err != nil {
		return false, nil, err
	}
	defer func() { _ = reader.Close() }()
	block := make([]byte, scanOverlap+scanBlock)
	kept := 0
	for scanned := 0; scanned < input.MaxBytes; scanned += scanBlock {
		n, err := io.ReadFull(reader, block[kept:])
		filled := block[:kept+n]
		if passes(filled) {
			return true, nil, nil
		}
		kept = copy(block, filled[max(len(filled)-scanOverlap, 0):])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
		if err != nil {
			return false, nil, input.Reason(err)
		}
	}
	return false, block[:kept], nil
}

func isTellingKey(key string) bool { return header.NamesResult(key) || format.IsTellingKey(key) }

func hasTellingYAMLKey(head []byte) bool {
	isTelling := func(match [][]byte) bool { return isTellingKey(string(match[1])) }
	return slices.ContainsFunc(yamlKey.FindAllSubmatch(head, -1), isTelling)
}

// keyScan remembers the keys that have been looked at.
type keyScan map[string]bool

// inJSON reports whether some JSON has a key that names a result, or marks a tool's file.
func (seen keyScan) inJSON(text []byte) bool {
	for len(seen) < mostRememberedKeys {
		before, after, found := bytes.Cut(text, []byte(`":`))
		if !found {
			return false
		}
		text = after
		key := before[bytes.LastIndexByte(before, '"')+1:]
		if len(key) > longestKey || seen[string(key)] {
			continue
		}
		// A key inside a string, as in a prompt, has its quotes escaped.
		if name := string(key); !strings.HasSuffix(name, `\`) && isTellingKey(name) {
			return true
		}
		seen[string(key)] = true
	}
	return false
}
