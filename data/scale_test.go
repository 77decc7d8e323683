package data

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// ownTable is a sweep with a latency that has no unit, and with a column that no other table has.
func ownTable(i int) string {
	text := fmt.Sprintf("| concurrency | output tok/s | ttft p95 | extra%d |\n|-|-|-|-|\n", i)
	for _, c := range []int{1, 2, 4} {
		text += fmt.Sprintf("| %d | %d.5 | %d.25 | %d.%d |\n", c, 100*c+i, 3*c+i, c, i)
	}
	return text
}

var manyTables = map[string]func(t testing.TB, count int) string{
	"one file": func(t testing.TB, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "## Run %d\n\n%s\n", i, ownTable(i))
		}
		return filepath.Join(tree(t, "runs.md", text.String()), "runs.md")
	},
	"a folder": func(t testing.TB, count int) string {
		var files []string
		for i := range count {
			files = append(files, fmt.Sprintf("r%d.md", i), ownTable(i))
		}
		return tree(t, files...)
	},
}

func TestTablesWithDifferingColumnsCostAlikeHoweverMany(t *testing.T) {
	for name, lay := range manyTables {
		t.Run(name, func(t *testing.T) {
			each := func(count int) float64 {
				path := lay(t, count)
				return testing.AllocsPerRun(1, func() { loadAll(t, path) }) / float64(count)
			}
			if few, many := each(30), each(300); many > 1.25*few {
				t.Errorf("a table takes %.0f allocations among 300, and %.0f among 30", many, few)
			}
		})
	}
}

// BenchmarkManyTables reports how many times longer ten times the tables take.
func BenchmarkManyTables(b *testing.B) {
	for name, lay := range manyTables {
		b.Run(name, func(b *testing.B) {
			paths := []string{lay(b, 99), lay(b, 990)}
			var took [2]time.Duration
			for b.Loop() {
				for i, path := range paths {
					start := time.Now()
					loadAll(b, path)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
		})
	}
}
