package table

import "math"

// mostKeptWords bounds the words of a field that one chunk hands on to the next.
const mostKeptWords = 256

// Chunk is rows that were parsed apart from their table, so that many can be parsed at once.
type Chunk struct {
	// Fields stand in the order of those that the chunk was made for.
	Fields []Field
	Rows   int
	// Lines counts the line breaks passed.
	Lines int

	targets []*Field
	jumps   []jump
}

// NewChunk makes an empty chunk for some fields of a table, with room for about so many rows.
func NewChunk(targets []*Field, rows int) *Chunk {
	c := &Chunk{Fields: make([]Field, len(targets)), targets: targets}
	for i, target := range targets {
		f := &c.Fields[i]
		f.distinct = target.distinct
		// A field that Reserve passed over is mostly blank.
		if cap(target.numbers) > len(target.numbers)+rows {
			f.numbers = make([]float64, 0, rows)
		}
		if cap(target.codes) > len(target.codes)+rows {
			f.codes = make([]uint32, 0, rows)
		}
	}
	return c
}

// Reset empties the chunk, and keeps its space.
func (c *Chunk) Reset() {
	c.Rows, c.Lines = 0, 0
	c.jumps = c.jumps[:0]
	for i := range c.Fields {
		f := &c.Fields[i]
		f.numbers, f.codes = f.numbers[:0], f.codes[:0]
		// The next chunk will have much the same words, and so a few are kept.
		if f.distinct || len(f.words) > mostKeptWords {
			f.words, f.index, f.recent = f.words[:0], nil, nil
		}
	}
}

// EndRow counts a row that began on a line of the chunk, counted from zero.
func (c *Chunk) EndRow(line int) {
	last := len(c.jumps) - 1
	if last < 0 || c.jumps[last].line+c.Rows-c.jumps[last].row != line {
		c.jumps = append(c.jumps, jump{c.Rows, line})
	}
	c.Rows++
}

// IsFull reports whether the chunk has so many cells that nearly all must be blanks, which it would
// store one by one.
func (c *Chunk) IsFull() bool {
	const mostCells = 4 << 20
	return c.Rows*len(c.Fields) > mostCells
}

// Append adds a chunk that follows some lines of the file, and uses it up.
func (t *Table) Append(c *Chunk, linesBefore int) error {
	t.Job.Pass(linesBefore + 1)
	for i, target := range c.targets {
		target.appendPart(t.Rows, &c.Fields[i])
	}
	for _, j := range c.jumps {
		t.placeRow(t.Rows+j.row, linesBefore+j.line+1)
	}
	t.Rows += c.Rows
	return t.CheckSize(linesBefore + c.Lines)
}

func (f *Field) appendPart(row int, part *Field) {
	if part.IsEmpty() {
		return
	}
	f.settle()
	if len(part.numbers) > 0 {
		f.numbers = append(padded(f.numbers, row, math.NaN()), part.numbers...)
	}
	if len(part.codes) == 0 {
		return
	}
	recode := make([]uint32, len(part.words))
	for code := 1; code < len(recode); code++ {
		if part.distinct {
			recode[code] = f.addWord(part.words[code])
		} else {
			recode[code] = f.codeOf(part.words[code])
		}
	}
	for i, code := range part.codes {
		part.codes[i] = recode[code]
	}
	f.codes = append(padded(f.codes, row, 0), part.codes...)
}

// Holds reports whether something has been stored at a row or past it.
func (f *Field) Holds(row int) bool { return len(f.numbers) > row || len(f.codes) > row }

// AddNumber is SetNumber for a finite number, in a row past the last.
func (f *Field) AddNumber(row int, value float64) {
	if len(f.numbers) < row {
		f.numbers = padded(f.numbers, row, math.NaN())
	}
	f.numbers = append(f.numbers, value)
}

// AddBytes is SetText for a row past the last, and allocates only for text that is new.
func (f *Field) AddBytes(row int, text []byte) {
	if len(text) == 0 {
		return
	}
	var code uint32
	if f.distinct {
		code = f.addWord(f.pooled(text))
	} else {
		code = f.lookUp(text)
	}
	f.codes = append(padded(f.codes, row, 0), code)
}

// pooled copies text into a block of memory that it shares with its neighbours.
func (f *Field) pooled(text []byte) string {
	const blockSize = 16 << 10
	if f.pool.Cap()-f.pool.Len() < len(text) {
		f.pool.Reset()
		f.pool.Grow(max(len(text), blockSize))
	}
	f.pool.Write(text)
	return f.pool.String()[f.pool.Len()-len(text):]
}

func (f *Field) lookUp(text []byte) uint32 {
	if f.recent == nil {
		f.recent = new([256]uint32)
	}
	last := len(text) - 1
	slot := &f.recent[uint8(last)+text[0]+3*text[last/2]+11*text[max(last-1, 0)]+text[last]]
	if *slot != 0 && f.words[*slot] == string(text) {
		return *slot
	}
	*slot = f.index[string(text)]
	if *slot == 0 {
		*slot = f.codeOf(string(text))
	}
	return *slot
}
