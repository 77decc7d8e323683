package tui

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// madeRun is one run of a made-up experiment.
type madeRun struct {
	model, host string
	load, day   int
	speed, wait float64
}

func madeRuns(random *rand.Rand) (series [][]madeRun) {
	for _, name := range []string{"acme/Wren-8B", "wren-8b", "heron"}[:1+random.IntN(3)] {
		for _, host := range []string{"h100", "b200"}[:1+random.IntN(2)] {
			var runs []madeRun
			for step := range 2 + random.IntN(4) {
				speed, wait := float64(90*(step+1))*(1+random.Float64()), float64(40*(step+1))*(1+random.Float64())
				runs = append(runs, madeRun{name, host, 1 << step, 1 + random.IntN(28), speed, wait})
			}
			series = append(series, runs)
		}
	}
	return series
}

func eachRun(runs []madeRun, line func(madeRun) string) string {
	var lines []string
	for _, r := range runs {
		lines = append(lines, line(r))
	}
	return strings.Join(lines, "\n") + "\n"
}

// madeLayouts each write one series, as files by their paths.
var madeLayouts = []func(name string, runs []madeRun) map[string]string{
	func(name string, runs []madeRun) map[string]string {
		files := map[string]string{name + "/c64.json": `{"error": "out of memory"}`}
		for _, r := range runs {
			const format = `{"date": "202603%02d-120000", "model_id": %q, "max_concurrency": %d, "num_prompts": %d,
				"output_throughput": %.2f, "mean_ttft_ms": %.2f, "p95_ttft_ms": %.2f}`
			files[fmt.Sprintf("%s/c%d.json", name, r.load)] =
				fmt.Sprintf(format, r.day, r.model, r.load, 10*r.load, r.speed, r.wait, 2*r.wait)
		}
		return files
	},
	func(name string, runs []madeRun) map[string]string {
		rows := eachRun(runs, func(r madeRun) string {
			const format = "%s,c%d,%[2]d,2026-03-%02d,%.2f,%.2f,%d"
			return fmt.Sprintf(format, r.model, r.load, r.day, r.speed, r.wait, 300+r.day)
		})
		const header = "model,label,concurrency,date,throughput,ttft,power_w\n"
		return map[string]string{name + ".csv": header + rows, "old/" + name + "_run2.csv": header + rows[:len(rows)-2]}
	},
	func(name string, runs []madeRun) map[string]string {
		list := func(setting string, scale float64) string {
			return strings.TrimSuffix(eachRun(runs, func(r madeRun) string {
				return fmt.Sprintf(`{%q: %d, "output_tps": %.2f},`, setting, r.load, scale*r.speed)
			}), ",\n")
		}
		const format = `{"model": %q, "sweep": [%s], "prompts": [%s]}`
		return map[string]string{
			name + ".json":        fmt.Sprintf(format, runs[0].model, list("c", 1), list("words", 1.3)),
			name + "_batches.csv": fmt.Sprintf("batch_size,tput\n1,%.2f\n4,%.2f\n", runs[0].wait, 3*runs[1].wait),
		}
	},
	func(name string, runs []madeRun) map[string]string {
		rows := eachRun(runs, func(r madeRun) string {
			var lines []string
			for i := range 9 {
				lines = append(lines, fmt.Sprintf("%d,%d,%.1f,%.1f", r.load, 13+r.day, r.wait+float64(i), 9*r.wait))
			}
			return strings.Join(lines, "\n")
		})
		return map[string]string{name + ".csv": "concurrency,prompt_tokens,ttft_ms,e2e_ms\n" + rows}
	},
	func(name string, runs []madeRun) map[string]string {
		const format = "| task | batch1_output_tps | batch8_output_tps |\n|---|---|---|\n" +
			"| code | %.1f | %.1f |\n| prose | %.1f | %.1f |\n| aggregate | %[1]f | %[2]f |\n"
		a, b := runs[0].speed, runs[1].speed
		return map[string]string{name + "/notes.md": fmt.Sprintf(format, a, b, a/2, b/2)}
	},
}

// madeFolder lays a made-up experiment out in one way, and now and then a series of it in another.
func madeFolder(t *testing.T, random *rand.Rand, layout int) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "lab")
	for i, runs := range madeRuns(random) {
		write := madeLayouts[layout%len(madeLayouts)]
		if i > 0 && random.IntN(4) == 0 {
			write = madeLayouts[random.IntN(len(madeLayouts))]
		}
		for path, text := range write(fmt.Sprintf("%s_x_%d_set%c", runs[0].host, 1+i%2, 'a'+i), runs) {
			put(t, filepath.Join(folder, path), text)
		}
	}
	return folder
}
