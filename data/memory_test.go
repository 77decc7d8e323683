package data

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// rotatingKeys is JSON lines, each with one of 1,900 further keys.
func rotatingKeys(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, `{"c":1,"tok/s":2,"k%d":3}`+"\n", i%1900)
	}
	return text.String()
}

// farCells is a workbook with merged cells, and a cell in the last column of each of 2,000 rows.
func farCells(t *testing.T) string {
	const sheet = "xl/worksheets/sheet1.xml"
	empty, err := excelize.NewFile().WriteToBuffer()
	must(t, err)
	parts, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	must(t, err)
	var content strings.Builder
	book := zip.NewWriter(&content)
	for _, part := range parts.File {
		if part.Name != sheet {
			must(t, book.Copy(part))
		}
	}
	xml := "<worksheet><sheetData>"
	for row := 1; row <= 2000; row++ {
		xml += fmt.Sprintf(`<row r="%d"><c r="XFD%[1]d"/></row>`, row)
	}
	part, err := book.Create(sheet)
	must(t, err)
	_, err = io.WriteString(part, xml+`</sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells></worksheet>`)
	must(t, err)
	must(t, book.Close())
	return content.String()
}

func TestWhatWouldTakeGigabytesIsRefusedBeforeItDoes(t *testing.T) {
	var header string
	for i := range 1900 {
		header += fmt.Sprintf("ttft_%d_ms,", i)
	}
	shortRows := "|" + strings.ReplaceAll(header, ",", "|") + "\n|-|-|\n" + strings.Repeat("|1|2|\n", 140_000)
	for _, c := range []struct{ file, content, cause string }{
		// 250 million cells in 1,902 columns are 131,440.6 rows.
		{"keys.jsonl", rotatingKeys(140_000), "line 131441: over the limit of 250000000 cells"},
		{"short.md", shortRows, "line 1: over the limit of 250000000 cells"},
		{"ones.yaml", "a: [" + strings.Repeat("1,", 10_000_000) + "1]\n", "line 1: over the limit of 10000000 values"},
		{"far.xlsx", farCells(t), "over the limit of 3072 MiB of memory to load"},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Setenv("GOMEMLIMIT", "")
			path := filepath.Join(tree(t, c.file, c.content), c.file)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := tryLoad(t, path)
			runtime.ReadMemStats(&after)
			if err == nil || !strings.Contains(err.Error(), c.file+": "+c.cause) {
				t.Errorf("got %v, want %q", err, c.cause)
			}
			if took := after.TotalAlloc - before.TotalAlloc; took > 1<<30 {
				t.Errorf("%d MiB were allocated first", took>>20)
			}
		})
	}
}
