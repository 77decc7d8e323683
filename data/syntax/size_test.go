package syntax

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
)

type reading func(*input.Job) ([]*table.Table, error)

func fromText(text string) reading {
	return func(job *input.Job) ([]*table.Table, error) { return Document(job, []byte(text)) }
}

func workbook(t *testing.T, book *excelize.File) reading {
	content, err := book.WriteToBuffer()
	must(t, err)
	return func(job *input.Job) ([]*table.Table, error) { return Workbook(job, content.Bytes(), takesNone) }
}

// packedText is a Parquet file of one cell.
func packedText(t *testing.T, text string) reading {
	var content bytes.Buffer
	must(t, parquet.Write(&content, []struct{ Text string }{{text}}, parquet.Compression(&parquet.Zstd)))
	return func(job *input.Job) ([]*table.Table, error) { return Parquet(job, content.Bytes()) }
}

func TestEveryReaderEndsWithItsJob(t *testing.T) {
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]int{1, 2}))
	for name, read := range map[string]reading{
		"Markdown": fromText("| c | tok/s |\n|-|-|\n| 1 | 2 |\n"),
		"HTML":     fromText("<table><tr><th>c<th>tok/s<tr><td>1<td>2"),
		"workbook": workbook(t, book),
		"Parquet":  packedText(t, "a"),
		"CSV": func(job *input.Job) ([]*table.Table, error) {
			_, err := Delimited(job, []byte("c,tok/s\n1,2\n"), ',')
			return nil, err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		returned := make(chan bool, 2)
		_, err := input.Run(ctx, func(job *input.Job) ([]*table.Table, error) {
			defer func() { returned <- false }()
			cancel()
			tables, err := read(job)
			returned <- true
			return tables, err
		})
		if <-returned || !errors.Is(err, context.Canceled) {
			t.Errorf("%s was read to its end, or the error is %v", name, err)
		}
	}
}

func TestASmallFileThatWouldSwellIsRefusedFirst(t *testing.T) {
	wideHeader := strings.Repeat("| ttft ", 1000) + "|\n" + strings.Repeat("|-", 1000) + "|\n"
	for name, read := range map[string]reading{
		"short rows under a wide header": fromText(wideHeader + strings.Repeat("| 1 | 2 |\n", 1000)),
		"a page that is packed small":    packedText(t, strings.Repeat("a", 4<<20)),
	} {
		ctx, release := input.LimitMemory(t.Context(), 8<<20)
		_, err := input.Run(ctx, read)
		if !input.IsOverLimit(err) {
			t.Errorf("%s: got %v", name, err)
		}
		release()
	}
}

func TestASheetsTreeHasAPlaceForEveryCellToTheLeft(t *testing.T) {
	for xml, want := range map[string]string{
		`<row><c><v>1</v></c><c/></row><row r="2"><c r="AA2"/></row>`:    "31 false",
		`<x:row><x:c s="1" r='XFD1'/></x:row><x:mergeCell ref="A1:A2"/>`: "16385 true",
	} {
		// Each row counts as a cell too.
		var trees sheetTrees
		trees.add(nil, []byte(xml))
		if got := fmt.Sprint(trees.cells, trees.hasMerges); got != want {
			t.Errorf("%s: got %s, want %s", xml, got, want)
		}
	}
}
