package tui

import (
	"context"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
)

// tally is a Gate that counts.
type tally struct{ entered, left int }

func (g *tally) enter(ctx context.Context) (func(), error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	g.entered++
	return func() { g.left++ }, nil
}

// exploreLarge opens a dataset whose views need jobs.
func exploreLarge(t *testing.T) user {
	t.Helper()
	lab(t, "large.csv", "c,gpus,output_tps\n"+strings.Repeat("1,2,10.5\n", instantRows+1))
	return explore(t, session.Options{}, "large.csv")
}

// startJob presses a key, and gives its job without running it.
func (u user) startJob(key rune) tea.Cmd {
	_, job := u.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
	return job
}

func TestEveryHeavyJobTakesATurn(t *testing.T) {
	u := exploreLarge(t)
	var turns tally
	u.Turn = turns.enter
	for _, step := range []struct {
		name string
		do   func()
		want int
	}{
		{"a view", func() { u.keys("p") }, 1},
		{"the reasons", func() { u.send(u.startJob('!')()); u.keys("esc") }, 1},
		{"a correction, and the view after it", func() { u.keys("$;2;enter") }, 2},
	} {
		turns = tally{}
		if step.do(); turns != (tally{step.want, step.want}) {
			t.Errorf("%s: %+v, want %d turns", step.name, turns, step.want)
		}
	}
}

func TestAJobThatIsOvertakenTakesNoTurn(t *testing.T) {
	for _, keys := range []string{"pd", "!!"} {
		u := exploreLarge(t)
		var turns tally
		u.Turn = turns.enter
		overtaken, last := u.startJob(rune(keys[0])), u.startJob(rune(keys[1]))
		if overtaken() != nil || last() == nil || turns.entered != 1 {
			t.Errorf("%s took %d turns", keys, turns.entered)
		}
	}
}

func TestWaitingForDataTakesNoTurn(t *testing.T) {
	u := exploreLarge(t)
	var turns tally
	u.Turn = turns.enter
	wait := u.receive(u.Feed.Latest())
	u.Feed.Publish(u.Feed.Latest())
	if _, ok := wait().(session.Snapshot); !ok || turns.entered != 0 {
		t.Errorf("it took %d turns, and got the data: %v", turns.entered, ok)
	}
}

func TestKeysAndDrawingTakeAFrame(t *testing.T) {
	u := exploreLarge(t)
	var frames tally
	u.Frame = frames.enter
	u.keys("j").sees()
	if frames != (tally{2, 2}) {
		t.Errorf("a key and a drawing took %+v", frames)
	}
}
