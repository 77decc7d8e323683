package lazy_test

import (
	"strconv"
	"testing"

	"github.com/sweepscope/sweepscope/model/lazy"
)

func TestAMemoComputesOnceAndMayAskItself(t *testing.T) {
	var memo lazy.Memo[int]
	var length func(string) int
	calls := 0
	length = func(text string) int {
		if calls++; text == "" {
			return 0
		}
		return 1 + memo.Get(text[1:], length)
	}
	if a, b := memo.Get("abc", length), memo.Get("bc", length); a != 3 || b != 2 || calls != 4 {
		t.Errorf("got %d and %d in %d calls", a, b, calls)
	}
}

func TestAMemoDoesNotGrowWithoutEnd(t *testing.T) {
	var memo lazy.Memo[string]
	memo.Get("first", func(string) string { return "kept" })
	for i := range 20_000 {
		memo.Get(strconv.Itoa(i), strconv.Quote)
	}
	if got := memo.Get("first", func(string) string { return "forgotten" }); got != "forgotten" {
		t.Errorf("the first answer is %s", got)
	}
}
