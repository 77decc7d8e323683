package render_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/render"
	"github.com/sweepscope/sweepscope/ui/theme"
)

func panelsOf(count int) *figure.Panels {
	panels := &figure.Panels{Reading: func(panel int, cursor figure.Place) figure.Text {
		return figure.Say(figure.Plain, fmt.Sprintf("r%d/%d", panel, cursor.Col))
	}}
	for i := range count {
		series := figure.Series{Label: "only", Key: "k", Points: []figure.Point{
			{X: 0, Y: 1, Place: figure.Place{}}, {X: 1, Y: 2, Place: figure.Place{Col: 1}},
		}}
		panels.Plots = append(panels.Plots, &figure.Plot{
			Name: "n" + strconv.Itoa(i), X: figure.Axis{High: 1}, Y: figure.Axis{Title: "title", High: 2},
			Series: []figure.Series{series},
		})
	}
	return panels
}

func TestAsManyPanelsAsFitShareALegendAndACursor(t *testing.T) {
	for _, c := range []struct{ width, height, count, shown int }{
		{80, 20, 7, 2}, {160, 41, 7, 6}, {160, 41, 4, 4}, {40, 12, 3, 1},
	} {
		v := &render.Viewport{Width: c.width, Height: c.height, Cursor: figure.Place{Col: 1}}
		block, text := draw(panelsOf(c.count), v)
		same(t, "panels", strings.Count(text, "title"), c.shown)
		same(t, "cursors", strings.Count(text, "▴"), c.shown)
		same(t, "legends", strings.Count(text, "only"), 1)
		same(t, "every panel is read", strings.Count(text, "/1"), c.count)
		same(t, "within the height", len(block.Lines) <= c.height, true)
	}
	same(t, "paper has all", strings.Count(strings.Join(printed(panelsOf(7), 80), ""), "title"), 7)
}

func TestTheFiguresOfAHeatMapAreCentred(t *testing.T) {
	heat := &figure.Heat{
		Rows: 2, Heads: []string{"a", "b", "c"}, Scale: figure.Scale{High: 2, Ticks: []figure.Tick{{}, {Value: 2}}},
		Cell: func(_, col int) figure.HeatCell { return figure.HeatCell{Value: float64(col), Text: "123"} },
	}
	scene := &figure.Scene{Arrange: func(figure.Room, figure.Place) figure.Layout { return figure.Only(heat) }}
	screen := render.NewScreen(scene, theme.New(colorprofile.ANSI256, theme.Blocks), &figure.Palette{})
	block, _ := screen.Draw(&render.Viewport{Width: 80, Height: 8, Cursor: figure.Nowhere})
	middle := ""
	for _, span := range block.Lines[2] {
		if span.Role == theme.Heat(theme.HeatCount/2) {
			middle += span.Text
		}
	}
	before, after, _ := strings.Cut(middle, "123")
	lean := len(before) - len(after)
	same(t, "across "+strconv.Quote(middle), len(before) > 2 && lean >= 0 && lean <= 1, true)
	same(t, "half a line above", strings.Contains(block.Lines[1].String(), "▄"), true)
	same(t, "and below the last row", strings.Contains(block.Lines[5].String(), "▀"), true)
}

func TestALimitPastABarsValueStaysInView(t *testing.T) {
	bars := figure.Bars{Count: 1, Limits: []figure.Limit{{Value: 100}}, Bar: func(int) figure.Bar {
		return figure.Bar{Value: 17}
	}}
	line := printed(bars, 60)[0]
	_, after, _ := strings.Cut(line, "17")
	same(t, line, strings.TrimSpace(after), "┊")
}
