package syntax

import (
	"bytes"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"
)

func TestOnlyAPercentSignThatIsNoLiteralScalesAValue(t *testing.T) {
	for _, c := range []struct {
		format string
		value  float64
		want   string
	}{
		{`0.0"%"`, 85, "85%"},
		{`0.0" %"`, 0.85, "0.85%"},
		{`0\%`, 0.001, "0.001%"},
		{`0%`, 0.001, "0.1%"},
		{`"about "0.0%`, 0.85, "85%"},
		{`0.0%_);(0.0%)`, 0.85, "85%"},
		{`0" ms at 95% load"`, 12, "12"},
	} {
		book := excelize.NewFile()
		must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"conc", "kv"}))
		must(t, book.SetSheetRow("Sheet1", "A2", &[]float64{8, c.value}))
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		must(t, err)
		must(t, book.SetCellStyle("Sheet1", "B2", "B2", style))
		t.Run(c.format, func(t *testing.T) { expectTables(t, readBook(t, book), "conc;kv", "2: 8;"+c.want) })
	}
}

func TestUnsignedParquetIntegersAreUnsigned(t *testing.T) {
	type record struct {
		Narrow uint32  `parquet:"narrow"`
		Wide   uint64  `parquet:"wide"`
		Absent *uint32 `parquet:"absent,optional"`
		Signed int32   `parquet:"signed"`
	}
	var content bytes.Buffer
	must(t, parquet.Write(&content, []record{{Narrow: 3e9, Wide: 1e19, Signed: -5}}))
	fields := readRecords(t, content.Bytes())[0].Fields
	for i, want := range map[int]float64{0: 3e9, 3: -5} {
		if _, got := fields[i].Cell(0); got != want {
			t.Errorf("%s is %v, want %v", fields[i].Header, got, want)
		}
	}
	if text, _ := fields[1].Cell(0); text != "10000000000000000000" {
		t.Errorf("wide is %q", text)
	}
	if !fields[2].IsEmpty() {
		t.Error("a null became a value")
	}
}

func TestALongParquetIDKeepsItsDigits(t *testing.T) {
	type record struct {
		ID int64 `parquet:"run_id"`
	}
	var content bytes.Buffer
	must(t, parquet.Write(&content, []record{{1767225600000000001}, {-1767225600000000002}}))
	ids := readRecords(t, content.Bytes())[0].Fields[0]
	for row, want := range []string{"1767225600000000001", "-1767225600000000002"} {
		if text, number := ids.Cell(row); text != want {
			t.Errorf("got %q or %v, want %s", text, number, want)
		}
	}
}
