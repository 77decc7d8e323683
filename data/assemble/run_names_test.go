package assemble

import (
	"testing"

	"github.com/sweepscope/sweepscope/data/format"
)

func TestRowsOfATableShareTheNameOfAToolsRunInTheirFile(t *testing.T) {
	both := &file{}
	p := &part{pieces: []piece{{start: 0, end: 1, file: both, run: &format.Run{}}, {start: 1, end: 3, file: both}}}
	if named := p.namedPieces(false); len(named) != 1 || named[0].start != 0 || named[0].end != 3 {
		t.Errorf("got %v, want one piece of all three rows", named)
	}
}
