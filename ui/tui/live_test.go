package tui

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/exp/golden"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

const benchmarkTable = `model,context,concurrency,output_tps,ttft_p95_ms
tiny,1000,1,90,200
tiny,1000,4,300,450
tiny,1000,12,620,900
tiny,1000,16,650,3000
tiny,1000,32,640,9000
tiny,8000,1,70,900
tiny,8000,4,200,2600
`

// still gives one board. Later ones are sent to the explorer by hand.
type still struct{ board *live.Board }

func (s still) After(ctx context.Context, known *live.Board) (*live.Board, error) {
	if known == nil {
		return s.board, nil
	}
	<-ctx.Done()
	return nil, ctx.Err()
}

// replica has been read 40 times while its streams rose to a number, with first tokens in the bucket above some time.
func replica(address, model string, streams, ttftAbove float64) live.Server {
	track, bounds := live.NewTrack(10*time.Second), []float64{500, 1000, 2500, 5000}
	for step := 1.0; step <= 40; step++ {
		r := live.Server{}.Last().Reading
		r.At, r.Engine, r.Model = time.Unix(int64(2*step), 0), "vllm", model
		r.Streams = float64(int(streams * step / 40))
		r.Running, r.Waiting, r.KVUsage = min(r.Streams, 12), max(r.Streams-12, 0), 2*r.Streams
		r.Output, r.PromptLength = 15*step*step, live.Quotient{Sum: 11_000 * step, Count: 10 * step}
		ttft := live.Histogram{Quotient: live.Quotient{Sum: 12 * ttftAbove * step, Count: 10 * step}, Bounds: bounds}
		for _, bound := range bounds {
			count := 0.0
			if bound > ttftAbove {
				count = ttft.Count
			}
			ttft.Counts = append(ttft.Counts, count)
		}
		r.Latencies = map[string]live.Histogram{metric.TTFT: ttft}
		track.Add(r)
	}
	return live.Server{Address: address, Trail: track.Trail()}
}

func boardOf(servers ...live.Server) *live.Board { return &live.Board{Servers: servers, Settled: true} }

func aged(s live.Server) live.Server {
	s.Trouble, s.Age = "connection refused", 45*time.Second
	return s
}

func watchWith(
	t *testing.T, datasets []*model.Dataset, board *live.Board, glyphs theme.Glyphs, width, height int,
) user {
	snapshot := session.Snapshot{Ready: true}
	for _, d := range datasets {
		snapshot.Studies = append(snapshot.Studies, analysis.NewStudy(d))
	}
	feed := session.NewFeed()
	feed.Publish(snapshot)
	u := user{New(t.Context(), Config{
		Feed: feed, Theme: theme.New(colorprofile.TrueColor, glyphs), Width: width, Height: height,
		Live:    &LiveConfig{Servers: still{board}, Spec: question(t, "live", "target", "ttft.p95<2s"), First: true},
		Command: func(asked Asked) string { return view.ShellWords(asked.Spec.Flags()) },
	})}
	u.Init()
	return u
}

func watchBoard(t *testing.T, board *live.Board) user {
	return watchWith(t, load(t, input.Stdin, benchmarkTable), board, theme.Braille, 80, 24)
}

func liveBoards() map[string]*live.Board {
	return map[string]*live.Board{
		"untested": boardOf(replica("gpu1:8000", "tiny", 14, 1000)),
		"slow":     boardOf(replica("gpu1:8000", "tiny", 9, 2500)),
		"old":      boardOf(aged(replica("gpu1:8000", "tiny", 9, 500))),
		"unknown":  boardOf(replica("gpu1:8000", "other", 9, 500)),
		"waiting":  boardOf(live.Server{Address: "gpu1:8000"}),
		"replicas": boardOf(replica("gpu1:8000", "tiny", 50, 5000), replica("gpu2:8000", "tiny", 3, 100),
			aged(replica("gpu3:8000", "tiny", 9, 500)),
			live.Server{Address: "gpu4:8000", Trouble: "connection refused"}),
	}
}

func TestLiveScreens(t *testing.T) {
	boards, benchmark := liveBoards(), load(t, input.Stdin, benchmarkTable)
	boards["monitor"] = boards["untested"]
	for name, board := range boards {
		t.Run(name, func(t *testing.T) {
			datasets := benchmark
			if name == "monitor" {
				datasets = nil
			}
			var screens strings.Builder
			for _, size := range [][2]int{{40, 10}, {80, 24}, {160, 45}} {
				u := watchWith(t, datasets, board, theme.Braille, size[0], size[1])
				fmt.Fprintf(&screens, "-- %dx%d\n%s\n", size[0], size[1], u.sees())
			}
			fmt.Fprintf(&screens, "-- ASCII\n%s\n", watchWith(t, datasets, board, theme.OnlyASCII, 80, 24).sees())
			golden.RequireEqual(t, screens.String())
		})
	}
}

func TestTheLiveViewInWords(t *testing.T) {
	boards := liveBoards()
	for name, want := range map[string][]string{
		"untested": {"14 streams now; measured safe to 12, and failed at 16", "1 to 2.5 s, so <2 s is undecided"},
		"slow":     {"Within, but missing the target and slower", "2.5 to 5 s, against 900 ms measured at 12 streams"},
		"old":      {"these are 45 s old", "connection refused", "was 0.5 to 1 s"},
		"unknown":  {"Unknown: 9 streams now; no series is of other"},
		"replicas": {"1 over, 2 unreachable, 1 within. gpu1:8000 is over: 50 streams now", "45 s old"},
	} {
		watchBoard(t, boards[name]).expect(t, want...)
	}
}

func TestBothCurvesShowAtEveryUsualWidth(t *testing.T) {
	benchmark := load(t, input.Stdin, benchmarkTable)
	for width := 80; width <= 130; width++ {
		u := watchWith(t, benchmark, liveBoards()["untested"], theme.Braille, width, 36)
		u.expect(t, "output tok/s ↑", "TTFT p95 ms ↓")
	}
}

func TestOldFiguresAreGrey(t *testing.T) {
	current := replica("gpu1:8000", "tiny", 9, 500)
	u := watchBoard(t, boardOf(current))
	// The last window has 15 × (40² − 35²) tokens in 10 s.
	grey := u.Theme.Paint(theme.Text(theme.Dim, "562 tok/s"))
	strong := u.Theme.Paint(theme.Text(theme.Strong, "562 tok/s"))
	if !strings.Contains(u.View().Content, strong) {
		t.Errorf("a current figure is not strong:\n%s", u.sees())
	}
	u.Update(boardOf(aged(current)))
	if screen := u.View().Content; strings.Contains(screen, strong) || !strings.Contains(screen, grey) {
		t.Errorf("an old figure is not grey:\n%s", u.sees())
	}
}

func TestThePickerAndTheFilterChangeTheSeries(t *testing.T) {
	u := watchBoard(t, liveBoards()["untested"])
	u.keys("c8k;enter").expect(t, "Over: 14 streams now; measured safe to 1, and failed at 4", "poor")
	u.keys("u").expect(t, "Untested")
	u.keys("/context=8k;enter").expect(t, "Over")
	u.keys("esc;T;ctrl+u;ttft.p95<5s;enter").expect(t, "Within: 14 streams now; measured safe to 16")
	u.keys("enter").expect(t, "table", "5/7 runs")
	u.Update(boardOf(replica("gpu1:8000", "tiny", 40, 5000)))
	u.expect(t, "5/7 runs")
	u.keys("esc").expect(t, "Over: 40 streams now")
	u = watchBoard(t, liveBoards()["unknown"])
	u.keys("c1k;enter").expect(t, "Within: 9 streams now", "another model than other")
}

func TestTheCursorStartsOnTheGravestAndThenOutlastsNewBoards(t *testing.T) {
	first, second := replica("gpu1:8000", "tiny", 3, 100), replica("gpu2:8000", "tiny", 14, 1000)
	u := watchBoard(t, &live.Board{Servers: []live.Server{{Address: "gpu1:8000"}, {Address: "gpu2:8000"}}})
	u.Update(boardOf(first, second))
	u.expect(t, "▸ gpu2:8000")
	u.keys("k/modle=x")
	u.Update(boardOf(second, first))
	u.keys("enter").expect(t, "▸ gpu1:8000", "did you mean model?")
}

func TestLiveReadingsStayOutOfTheRuns(t *testing.T) {
	u := watchBoard(t, liveBoards()["untested"])
	u.keys("tsK").expect(t, "Untested")
	u.keys("1t").expect(t, "7 runs")
}

func TestADatasetThatOpensOnTheLiveViewSaysThatItHasNoServer(t *testing.T) {
	lab(t, "first/a.csv", fleet, "second/a.csv", fleet, "second/sweepscope.yaml", "version: 1\nopen: {command: live}\n")
	u := explore(t, session.Options{}, "first", "second").keys("2")
	u.expect(t, "needs a server")
	u.keys("vt").expect(t, "4 runs")
}
