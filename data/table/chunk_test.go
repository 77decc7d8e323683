package table

import (
	"fmt"
	"slices"
	"testing"
)

func TestChunksJoinTheirTableWithTheirTextsAndLines(t *testing.T) {
	var table Table
	name, speed := table.Field("name"), table.Field("speed")
	row, err := table.AddRow(2)
	must(t, err)
	name.SetText(row, "a")
	table.Reserve(10)

	// Lines 3 to 6 of the file, of which line 5 is blank.
	c := NewChunk(table.Fields, 0)
	c.Fields[0].AddBytes(0, []byte("b"))
	c.EndRow(0)
	c.Fields[0].AddBytes(1, nil)
	c.Fields[1].AddNumber(1, 10)
	c.EndRow(1)
	c.Fields[0].AddBytes(2, []byte("a"))
	c.EndRow(3)
	must(t, table.Append(c, 2))

	c.Reset()
	c.Fields[1].AddBytes(0, []byte("OOM"))
	c.EndRow(0)
	c.Fields[0].AddBytes(1, []byte("b"))
	c.Fields[1].AddNumber(1, 20)
	c.EndRow(1)
	must(t, table.Append(c, 6))

	expectCells(t, name, "'a' 'b' - 'a' - 'b'")
	expectCells(t, speed, "- - 10 - 'OOM' 20")
	expectLines(t, &table, 2, 3, 4, 6, 7, 8)
	if !slices.Equal(name.Texts(), []string{"a", "b"}) {
		t.Errorf("the texts are %q", name.Texts())
	}
}

func TestTextOutlivesTheBufferAndTheChunkThatItCameIn(t *testing.T) {
	const rows = 5 * VerbatimRows
	// Ids are pooled without being looked up. The hosts outnumber the slots of the cheap hash.
	for name, distinct := range map[string]int{"id": rows, "host": 500} {
		textAt := func(row int) string { return fmt.Sprintf("%s-%08d", name, row%distinct) }
		table := Table{Rows: VerbatimRows}
		f := table.Field(name)
		for row := range VerbatimRows {
			f.SetText(row, textAt(row))
		}
		table.Reserve(rows)
		c := NewChunk(table.Fields, 0)
		var buffer []byte
		for table.Rows < rows {
			c.Reset()
			for row := range VerbatimRows {
				buffer = append(buffer[:0], textAt(table.Rows+row)...)
				c.Fields[0].AddBytes(row, buffer)
				c.EndRow(row)
			}
			must(t, table.Append(c, table.Rows))
		}
		for row := range rows {
			if got, _ := f.Cell(row); got != textAt(row) {
				t.Fatalf("row %d is %q, want %q", row, got, textAt(row))
			}
		}
		if len(f.Texts()) != distinct {
			t.Errorf("%s has %d texts, want %d", name, len(f.Texts()), distinct)
		}
	}
}

func TestAChunkCannotTakeATablePastItsLimit(t *testing.T) {
	table := Table{Rows: 10_000_000}
	c := NewChunk(nil, 0)
	c.EndRow(0)
	if err := table.Append(c, 0); err == nil {
		t.Errorf("%d rows were allowed", table.Rows)
	}
}
