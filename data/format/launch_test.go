package format

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
)

func TestPrintedArgumentsAreReadUnlessTheyNestWithoutEnd(t *testing.T) {
	nested := func(depth int) []model.Fact {
		var l Launches
		l.NoticePrinted([]byte("non-default args: {" + strings.Repeat("'a': {", depth) + "'b': True" +
			strings.Repeat("}", depth+1)))
		return l.Arguments()
	}
	if got := nested(2); !slices.Equal(got, []model.Fact{{Name: "a.a.b", Value: "true"}}) {
		t.Errorf("got %v", got)
	}
	if got := nested(1000); got != nil {
		t.Errorf("got %d arguments", len(got))
	}
}
