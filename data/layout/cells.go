package layout

import (
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/pathname"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
)

// This file parts the cells that hold several figures, or a setting with its name.

// slashedWords matches the part of a header that lists what its cells hold: p50/p99, or ISL / OSL.
var slashedWords = lazy.Compile(`[\pL\d.]+(?: ?/ ?[\pL\d.]+)+`)

// splitPairs gives a column to each of the figures in cells such as "120 / 340".
func (b *block) splitPairs() {
	for i := len(b.header) - 1; i >= 0; i-- {
		for _, listed := range slashedWords.FindAllString(b.header[i], -1) {
			columns := slashedFigures(b.column(i), strings.Count(listed, "/")+1)
			if columns == nil {
				continue
			}
			var names []string
			for word := range strings.SplitSeq(listed, "/") {
				names = append(names, strings.Replace(b.header[i], listed, strings.TrimSpace(word), 1))
			}
			if !slices.ContainsFunc(names, header.IsKnown) {
				continue
			}
			for at, name := range names {
				b.insert(i+1+at, name, columns[at])
			}
			b.parted, b.reshaped = append(b.parted, b.header[i]), true
			break
		}
	}
}

var trailingUnit = lazy.Compile(`\d( ?[a-z]{1,2})$`)

// slashedFigures parts each cell into so many numbers, or gives nil if one has something else.
func slashedFigures(cells []string, count int) (columns [][]string) {
	for row, text := range cells {
		if cell.IsBlank(text) {
			continue
		}
		parts := strings.Split(text, "/")
		if len(parts) != count {
			return nil
		}
		for len(columns) < count {
			columns = append(columns, make([]string, len(cells)))
		}
		shared := trailingUnit.FindStringSubmatch(text)
		for at, part := range parts {
			part = strings.TrimSpace(part)
			if _, isBare := cell.PlainNumber(part); isBare && shared != nil && shared[1] != "k" {
				part += shared[1]
			}
			if cell.IsWord(part) {
				return nil
			}
			columns[at][row] = part
		}
	}
	return columns
}

// readTaggedCells makes a column of the setting that each cell of another states, as c=8 or "8 users" do.
func (b *block) readTaggedCells() {
	for i := len(b.header) - 1; i >= 0; i-- {
		name, values := taggedValues(b.column(i))
		switch {
		case name == "":
		case header.Column(b.header[i]) == name:
			for row := range b.rows {
				b.rows[row].Cells[i] = values[row]
			}
			b.reshaped = true
		case !b.states(name) && !countUp(values):
			b.parted = append(b.parted, b.header[i])
			b.insert(i+1, name, values)
			b.markSetting(name)
		}
	}
}

// taggedValues gives no name unless each cell is one setting of the vocabulary, and nothing else.
func taggedValues(cells []string) (name string, values []string) {
	for _, text := range cells {
		found, rest := setting.Find(text)
		if len(found) != 1 || strings.TrimSpace(rest) != "" || name != "" && found[0].Name != name {
			return "", nil
		}
		name, values = found[0].Name, append(values, found[0].Value)
	}
	if d, _ := metric.Lookup(name); d.Role != metric.Dimension {
		return "", nil
	}
	return name, values
}

// countUp reports whether some values number their rows, as those of configurations C1, C2 and C3 do.
func countUp(values []string) bool {
	const fewest = 3
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	return len(distinct) >= fewest && pathname.CountsUp(distinct)
}
