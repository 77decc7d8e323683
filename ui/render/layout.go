package render

import "slices"

// layout is the columns that are drawn, at the widths that they get.
type layout struct {
	columns []column
	gap     int
	// before and after are set when scrolling columns are hidden on that side.
	before, after bool
}

// space is the gap before a column. Marks already keep numbers apart.
func (l *layout) space(i int) int {
	switch {
	case i == 0:
		return gutter
	case l.columns[i-1].tail > 0:
		return 1
	}
	return l.gap
}

func (l *layout) width() int {
	total := 0
	for i, c := range l.columns {
		total += l.space(i) + c.width + c.tail
	}
	return total
}

// shorten narrows the widest text columns, to no less than a floor, until the layout fits.
func (l *layout) shorten(width, floor int) bool {
	for excess := l.width() - width; excess > 0; excess-- {
		widest := -1
		for i, c := range l.columns {
			if !c.numeric && !c.picture && c.width > floor && (widest < 0 || c.width > l.columns[widest].width) {
				widest = i
			}
		}
		if widest < 0 {
			return false
		}
		l.columns[widest].width--
	}
	return true
}

func (l *layout) dropLast(of standing) bool {
	return l.drop(func(c column) bool { return c.standing == of })
}

func (l *layout) dropRedundant() bool {
	return l.drop(func(c column) bool { return c.standing == label && c.redundant })
}

func (l *layout) drop(matches func(column) bool) bool {
	for i, c := range slices.Backward(l.columns) {
		if matches(c) {
			l.columns = slices.Delete(l.columns, i, i+1)
			return true
		}
	}
	return false
}

func (s *sheet) natural(gap, longest int) layout {
	l := layout{columns: slices.Clone(s.columns), gap: gap}
	for i := range l.columns {
		if c := &l.columns[i]; c.standing == scrolling && c.numeric {
			c.width = max(c.width, s.cellWidth)
		} else if !c.numeric && !c.picture {
			c.width = min(c.width, longest)
		}
	}
	return l
}

// fit gives up, in turn, spacing, long labels and optional columns, and at last scrolls.
func (s *sheet) fit(v *Viewport, width int) layout {
	for l, more := s.natural(2, longestText), true; more; more = l.dropLast(spare) {
		if l.width() <= width {
			return l
		}
	}
	l := s.natural(1, longestText)
	for l.dropLast(spare) {
	}
	for _, optional := range []standing{useful, wanted} {
		for {
			trial := layout{columns: slices.Clone(l.columns), gap: 1}
			if trial.shorten(width, 16) {
				return trial
			}
			if !l.dropLast(optional) {
				break
			}
		}
	}
	for more := true; more; more = l.dropRedundant() {
		if trial := (layout{columns: slices.Clone(l.columns), gap: 1}); trial.shorten(width, 11) {
			return trial
		}
	}
	return l.scrolled(v, width)
}

// scrolled keeps the labels within half of the width, and shows the columns around the cursor.
func (l layout) scrolled(v *Viewport, width int) layout {
	of := func(standing standing) []column {
		return slices.DeleteFunc(slices.Clone(l.columns), func(c column) bool { return c.standing != standing })
	}
	labels, moving, end := layout{columns: of(label), gap: 1}, of(scrolling), layout{columns: of(pinned), gap: 1}
	budget := width * 11 / 20
	if len(moving) == 0 {
		budget = width - end.width() + 1
	} else if width < 60 {
		end.columns = nil
	}
	for !labels.shorten(budget, 8) && len(labels.columns) > 1 {
		labels.dropLast(label)
	}
	labels.shorten(budget, 1)
	cursor := min(v.Left, len(moving)-1)
	if i := slices.IndexFunc(moving, func(c column) bool { return c.position == v.Col }); i >= 0 {
		cursor = i
	}
	window := func(first, last int) layout {
		return layout{slices.Concat(labels.columns, moving[first:last], end.columns), 2, first > 0, last < len(moving)}
	}
	fits := func(first, last int) bool { w := window(first, last); return w.width() < width }
	if len(moving) == 0 {
		return layout{columns: append(labels.columns, end.columns...), gap: 1}
	}
	first, last := cursor, cursor+1
	for first > v.Left && fits(first-1, last) {
		first--
	}
	for last < len(moving) && fits(first, last+1) {
		last++
	}
	for last == len(moving) && first > 0 && fits(first-1, last) {
		first--
	}
	v.Left = first
	shown := window(first, last)
	for !shown.shorten(width-1, 4) && shown.dropLast(label) {
	}
	return shown
}

// stretch gives the width that is left over to the flexible column.
func (l *layout) stretch(width int) {
	for i, c := range l.columns {
		if c.flexible != nil {
			l.columns[i].width += max(0, min(width-1-l.width(), 110-c.width))
		}
	}
}
