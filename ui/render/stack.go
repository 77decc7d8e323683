package render

import (
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// stack gives each pane its room in turn, and the one that yields what is left at the end.
func (c *canvas) stack(panes figure.Stack, width, height int) Block {
	var blocks []Block
	var yielding *figure.Pane
	yieldingAt, left := 0, height
	for _, pane := range panes {
		if pane.Spaced {
			left--
		}
		if pane.Needs > 0 && left < pane.Needs {
			pane.Figure = pane.Otherwise
		}
		if pane.Figure == nil {
			break
		}
		if pane.Spaced {
			blocks = append(blocks, lines(nil))
		}
		var block Block
		if pane.Yields {
			yielding, yieldingAt = &pane, len(blocks)
		} else {
			block = c.pane(pane, width, left)
		}
		blocks = append(blocks, block)
		left -= len(block.Lines)
	}
	if yielding != nil {
		blocks[yieldingAt] = c.pane(*yielding, width, left)
	}
	return stacked(blocks...)
}

func paneWidth(pane figure.Pane, width int) int {
	if pane.Letters > 0 {
		return min(width, pane.Letters)
	}
	return width
}

func (c *canvas) pane(pane figure.Pane, width, height int) Block {
	if pane.Most > 0 {
		height = min(height, pane.Most)
	}
	block := c.draw(pane.Figure, paneWidth(pane, width), height)
	return block.sized(max(len(block.Lines), pane.Holds))
}

func (c *canvas) row(figures figure.Row, width, height int) Block {
	each := finite(width) / max(len(figures), 1)
	var row Block
	for i, f := range figures {
		row = beside(row, i*each, "", c.draw(f, each, height))
	}
	return row
}

// withSide anchors the background at the bottom, so that it stays still while the cursor moves.
func (c *canvas) withSide(layout figure.Layout, width, height int) Block {
	mainWidth := width - sideWidth - theme.Width(sideDivider)
	main := c.stack(layout.Main, mainWidth, height)
	top := c.stack(layout.Side, sideWidth, height)
	bottom := remarks(layout.Background, sideWidth, min(height-len(top.Lines), height/2))
	side := stacked(top.sized(height-len(bottom.Lines)), bottom)
	return beside(main.sized(height), mainWidth, sideDivider, side)
}
