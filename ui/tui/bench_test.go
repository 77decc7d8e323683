package tui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

func randomRuns(rows int) string {
	var text strings.Builder
	text.WriteString("model,host,context,cache,concurrency,output_tps,ttft_p95_ms\n")
	random := rand.New(rand.NewPCG(1, 1))
	caches := []string{"cold", "cached"}
	for range rows {
		fmt.Fprintf(&text, "m%d,h%d,%d,", random.IntN(40), random.IntN(12), 1024<<random.IntN(8))
		fmt.Fprintf(&text, "%s,%d,", caches[random.IntN(len(caches))], 1<<random.IntN(9))
		fmt.Fprintf(&text, "%.1f,%.1f\n", 5000*random.Float64(), 9000*random.Float64())
	}
	return text.String()
}

func moveAbout(b *testing.B, u user, keys ...string) {
	u.View()
	for i := 0; b.Loop(); i++ {
		u.keys(keys[i%len(keys)]).View()
	}
}

func BenchmarkExplorer(b *testing.B) {
	for _, rows := range []int{1000, 1_000_000} {
		u := open(b, load(b, input.Stdin, randomRuns(rows)), theme.Braille, 160, 45)
		for _, v := range []struct{ name, keys string }{
			{"pivot", "p"}, {"overview", "O"}, {"chart", "g"}, {"table", "t"},
		} {
			b.Run(fmt.Sprintf("rows=%d/move in %s", rows, v.name), func(b *testing.B) {
				moveAbout(b, u.keys(v.keys), "down", "right", "up", "left")
			})
		}
		for _, v := range []struct {
			name string
			spec view.Spec
		}{
			{"filter", question(b, "table", "where", "cached ttft.p95<5s")},
			{"pivot", question(b, "pivot", "where", "cache=cached", "rows", "model", "cols", "concurrency")},
			{"pivot by everything", question(b, "pivot")},
			{"overview", question(b, "overview")},
		} {
			b.Run(fmt.Sprintf("rows=%d/new %s", rows, v.name), func(b *testing.B) {
				for b.Loop() {
					result, err := view.Build(b.Context(), u.tab().study, v.spec)
					if err != nil {
						b.Fatal(err)
					}
					result.Scene()
				}
			})
		}
	}
}

// fullSweep has thirty series of nine loads, with six metrics and three repeats.
func fullSweep() string {
	var text strings.Builder
	text.WriteString("model,concurrency,output_tps,ttft_p95_ms,tpot_p95_ms,user_tps,e2e_p95_ms,ttft_p50_ms\n")
	for i := range 30 * 9 * 3 {
		series, load, size := i/27, 1<<(i/3%9), float64(10+i/27)*(1+float64(i%3)/20)
		speed := 8 * size / (1 + float64(load)/16)
		fmt.Fprintf(&text, "m%d,%d,%.1f,%.1f,", series, load, speed*float64(load), size*float64(10+load))
		fmt.Fprintf(&text, "%.2f,%.2f,%.1f,%.1f\n", 1000/speed, speed, 300_000/speed, size*float64(5+load))
	}
	return text.String()
}

// A move down draws six panels again, with another of their ten series on top.
func BenchmarkOverview(b *testing.B) {
	datasets := load(b, input.Stdin, fullSweep())
	for _, v := range []struct{ name, view, moves string }{
		{"along a series", "O", "right left"}, {"between series", "O", "down up"},
		{"between series, beside pinned ones", "O j j jj", "down up"}, {"between a table's rows", "t", "down up"},
	} {
		b.Run(v.name, func(b *testing.B) {
			moveAbout(b, open(b, datasets, theme.Braille, 160, 45).keys(v.view), strings.Fields(v.moves)...)
		})
	}
}

func BenchmarkOverlays(b *testing.B) {
	datasets := builtIn(b)
	for _, v := range []struct{ name, keys string }{{"help", "?"}, {"palette", ":"}, {"view menu", "v"}} {
		b.Run("move in "+v.name, func(b *testing.B) {
			moveAbout(b, open(b, datasets, theme.Braille, 160, 36).keys(v.keys), "down", "up")
		})
	}
	b.Run("move in a run", func(b *testing.B) {
		detailed := load(b, "../../testdata/formats/vllm-detailed.json", "")
		moveAbout(b, open(b, detailed, theme.Braille, 160, 45), "down", "up")
	})
}
