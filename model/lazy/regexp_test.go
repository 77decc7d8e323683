package lazy_test

import (
	"testing"

	"github.com/sweepscope/sweepscope/model/lazy"
)

func TestABadPatternFailsEveryTestEvenIfNoneUsesIt(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was not compiled")
		}
	}()
	lazy.Compile("(")
}
