package tui

import (
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
)

func exploreTwoTables(t *testing.T) user {
	t.Helper()
	file := func(name, lead string) string {
		return `{"model": "` + name + `",
"sweep": [{"c": 1, "output_tps": ` + lead + `0.5}, {"c": 2, "output_tps": ` + lead + `9.5}],
"prompts": [{"words": 3, "tone": "dry", "output_tps": 7` + lead + `.25},
            {"words": 9, "tone": "dry", "output_tps": 8` + lead + `.25},
            {"words": 27, "tone": "wry", "output_tps": 9` + lead + `.25}]}`
	}
	lab(t, "lab/a.json", file("m1", "1"), "lab/b.json", file("m2", "3"))
	return explore(t, session.Options{}, "lab")
}

func TestTheFirstScreenAsksWhichTableHoldsTheRuns(t *testing.T) {
	u := exploreTwoTables(t)
	u.expect(t, "10 runs", "2 tables of a file are mixed. Which holds the runs?")
	u.keys("A").expect(t, "sweep", "4 rows in 2 files", "all of them")
	u.keys("down;enter").has(t, "use *#prompts=skipped").expect(t, "4 runs", "Peak 39.5 tok/s")
	u.lacks(t, "Which holds")
}

func TestTablesAreTickedForAllFilesOrForOne(t *testing.T) {
	u := exploreTwoTables(t).keys("K;B;down;space;enter").has(t, "use *#prompts=skipped")
	u.keys("K;B").expect(t, "[x] sweep", "[ ] prompts")
	u.keys("down;space;enter").has(t, "").expect(t, "10 runs")
	u.keys("K;F;b.json;enter;t;o;enter").has(t, "use b.json#prompts=skipped").expect(t, "7 runs")
}

func TestNothingIsAskedOfATableThatHasATabOfItsOwn(t *testing.T) {
	lab(t, "lab/a.json", `{"means": [{"c": 1, "output_tps": 50.1234}, {"c": 2, "output_tps": 90.5678}],
"trials": [{"c": 1, "repeat": 1, "ok": 8, "sent": 8, "output_tps": 49.1234},
           {"c": 1, "repeat": 2, "ok": 8, "sent": 8, "output_tps": 51.1234},
           {"c": 2, "repeat": 1, "ok": 8, "sent": 8, "output_tps": 89.5678},
           {"c": 2, "repeat": 2, "ok": 8, "sent": 8, "output_tps": 91.5678}]}`)
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "4 runs", "(summary)")
	u.lacks(t, "Which holds")
}

func TestATableOfASummaryThatIsTickedHoldsRuns(t *testing.T) {
	const notes = "## later\n\n| c | output tok/s |\n|-|-|\n| 32 | 700.5 |\n| 64 | 800.5 |\n\n" +
		"## cold\n\n| model | TTFT (ms) |\n|-|-|\n| m | 70.5 |\n"
	lab(t, "lab/a.csv", "c,output_tps\n1,50.5\n2,90.5\n4,180.5\n8,300.5\n", "lab/README.md", notes)
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "4 runs")
	u.keys("K;F;README;enter;t;o;enter").expect(t, "6 runs")
}
