package format

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

const locustPercentiles = "Response time percentiles (approximated)"

// locustConsole is the two tables that Locust prints as a test ends. The first is also printed along the way.
var locustConsole = format{
	name: "locust-console", tool: locust, marks: []string{locustPercentiles}, lines: readLocustConsole,
	habits: habits{incidental: true},
}

var (
	locustLine = lazy.Compile(`^\s*(\S.*?)\s+(\d+)\s+(\d+)\([\d.]+%\)\s*\|` +
		`\s*(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s*\|\s*([\d.]+)\s+[\d.]+\s*$`)
	locustLineKeys = []string{locustCount, locustFailed, "avg", "min", "max", "median", locustRate}
	locustSpawned  = lazy.Compile(`All users spawned: .*\((\d+) total users\)`)
)

func readLocustConsole(f *File, lines []string) {
	var rows []*doc.Node
	var users []string
	for i, line := range lines {
		f.Job.Check()
		switch {
		case strings.Contains(line, "# fails"):
			rows = nil
		case strings.Contains(line, "All users spawned"):
			if found := locustSpawned.FindStringSubmatch(line); found != nil {
				users = slices.Compact(append(users, found[1]))
			}
		case strings.Contains(line, "%)"):
			if found := locustLine.FindStringSubmatch(line); found != nil && len(rows) < longestBlock {
				rows = append(rows, locustRow(found[1], found[2:]))
			}
		case strings.Contains(line, locustPercentiles) && len(rows) > 0:
			f.line = i + 1
			addLocustPercentiles(rows, upToABlock(lines[i+1:]))
			readLocustTables(f, rows, users)
			rows, users = nil, nil
		}
	}
}

func locustRow(label string, figures []string) *doc.Node {
	kind, name, hasKind := strings.Cut(label, " ")
	if !hasKind {
		kind, name = "", label
	}
	row := rowRecord(locustLineKeys, figures)
	row.Items = append(row.Items, textNode("type", kind), textNode("name", name))
	return row
}

// addLocustPercentiles reads the second table into the rows of the first. Its lines end in a count.
func addLocustPercentiles(rows []*doc.Node, lines []string) {
	var keys []string
	for _, line := range lines {
		cells := strings.Fields(line)
		if keys == nil {
			keys = model.Keep(cells, func(text string) bool { return strings.HasSuffix(text, "%") })
			continue
		}
		first := len(cells) - len(keys) - 1
		if first < 1 {
			continue
		}
		label := strings.TrimPrefix(strings.Join(cells[:first], " "), "None ")
		at := slices.IndexFunc(rows, func(row *doc.Node) bool {
			return strings.Join(strings.Fields(row.Get("type").String()+" "+row.Get("name").String()), " ") == label
		})
		for i, key := range keys {
			if _, isLeftOut := locustKeys[key]; at >= 0 && !isLeftOut {
				rows[at].Items = append(rows[at].Items, textNode("p"+strings.TrimSuffix(key, "%"), cells[first+i]))
			}
		}
		if label == locustPooled {
			return
		}
	}
}

// readLocustTables takes the users for the load, unless the test stepped through several numbers of them.
func readLocustTables(f *File, rows []*doc.Node, users []string) {
	last := len(rows) - 1
	if rows[last].Get("name").String() != locustPooled {
		return
	}
	r := f.newRun()
	readLocustRun(r, rows[:last], rows[last])
	if len(users) == 1 {
		r.printed(metric.Concurrency, "total users", users[0], unit.None)
	}
}
