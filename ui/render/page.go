package render

import (
	"github.com/sweepscope/sweepscope/ui/theme"
)

// page is a body that is only read: the cursor's row is the first line shown.
type page struct {
	// compose lays the page out for a size; it is nil for an empty page.
	compose func(width, height int) []theme.Line
	table   *sheet

	width, height int
	lines         []theme.Line
}

func (p *page) Extent() (int, int) { return max(len(p.lines)-p.height+1, 1), 1 }

func (p *page) Select(int, int) Selection { return Selection{} }

func (p *page) Keys(int, int) (string, string) { return "", "" }

func (p *page) sheet() *sheet { return p.table }

func (p *page) Draw(v *Viewport) Block {
	if p.compose == nil {
		return Block{}
	}
	if p.lines == nil || p.width != v.Width || p.height != v.Height {
		p.width, p.height, p.lines = v.Width, v.Height, p.compose(v.chartWidth(), v.Height)
	}
	if v.printing() {
		return lines(p.lines...)
	}
	v.Row = max(min(v.Row, len(p.lines)-v.Height), 0)
	shown := append([]theme.Line(nil), p.lines[v.Row:min(v.Row+v.Height, len(p.lines))]...)
	if v.Row+v.Height < len(p.lines) {
		shown[len(shown)-1] = theme.Text(theme.Dim, "↓ more")
	}
	return lines(shown...)
}
