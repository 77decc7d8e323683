package syntax

import (
	"bytes"
	"errors"
	"iter"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
)

func readBook(t *testing.T, book *excelize.File) []*table.Table {
	t.Helper()
	content, err := book.WriteToBuffer()
	must(t, err)
	if !IsWorkbook(content.Bytes()) || IsParquet(content.Bytes()) {
		t.Error("a workbook is not known as one")
	}
	tables, err := Workbook(nil, content.Bytes(), takesNone)
	must(t, err)
	return tables
}

func TestANumberFormatGivesAPercentSignOrADateButNeverRounds(t *testing.T) {
	// Formats that Excel has built in.
	const thousands, percent, shortDate = 3, 9, 14
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"tok/s", "kv", "date", "eager"}))
	// Day 45,658 of Excel's calendar is the first of 2025.
	must(t, book.SetSheetRow("Sheet1", "A2", &[]float64{1200.567, 0.857, 45_658}))
	must(t, book.SetCellBool("Sheet1", "D2", true))
	for at, format := range map[string]int{"A2": thousands, "B2": percent, "C2": shortDate} {
		style, err := book.NewStyle(&excelize.Style{NumFmt: format})
		must(t, err)
		must(t, book.SetCellStyle("Sheet1", at, at, style))
	}
	expectTables(t, readBook(t, book), "tok/s;kv;date;eager", "2: 1200.567;85.7%;2025-01-01;TRUE")
}

func TestEachSheetWithCellsIsATableAndMergedCellsFillDown(t *testing.T) {
	book := excelize.NewFile()
	for _, sheet := range []string{"first", "second"} {
		_, err := book.NewSheet(sheet)
		must(t, err)
		must(t, book.SetSheetRow(sheet, "A2", &[]string{"model", "ttft"}))
		must(t, book.SetSheetRow(sheet, "A3", &[]string{sheet, "5"}))
		must(t, book.SetCellInt(sheet, "B4", 9))
	}
	must(t, book.MergeCell("second", "A3", "A4"))
	tables := readBook(t, book)
	expectTables(t, tables, "model;ttft", "3: first;5", "4: ;9", "model;ttft", "3: second;5", "4: second;9")
	if tables[0].Title != "first" || tables[1].Title != "second" {
		t.Errorf("titles %q and %q", tables[0].Title, tables[1].Title)
	}
}

func readRecords(t *testing.T, content []byte) []*table.Table {
	t.Helper()
	if !IsParquet(content) || IsWorkbook(content) {
		t.Error("a Parquet file is not known as one")
	}
	tables, err := Parquet(nil, content)
	must(t, err)
	return tables
}

func TestParquetValuesAreReadByTheirLogicalType(t *testing.T) {
	type record struct {
		Text    string    `parquet:"text"`
		Switch  bool      `parquet:"switch"`
		Whole   int32     `parquet:"whole"`
		Single  float32   `parquet:"single"`
		Decimal int64     `parquet:"decimal,decimal(2:10)"`
		Wide    [9]byte   `parquet:"wide,decimal(1:20)"`
		Day     int32     `parquet:"day,date"`
		Moment  time.Time `parquet:"moment,timestamp(millisecond)"`
	}
	minusTwo := [9]byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xfe}
	var content bytes.Buffer
	must(t, parquet.Write(&content, []record{{
		Text: " a ", Switch: true, Whole: -1, Single: 0.1, Decimal: 125, Wide: minusTwo, Day: 31,
		Moment: time.Date(2026, 1, 5, 10, 15, 0, 500e6, time.UTC),
	}}))
	expectTables(t, readRecords(t, content.Bytes()),
		"text;switch;whole;single;decimal;wide;day;moment",
		"a;true;-1;0.1;1.25;-0.2;1970-02-01;2026-01-05 10:15:00.5")
}

func TestParquetNullsAreMissingAndListsAreLeftOut(t *testing.T) {
	type latency struct {
		P95 *float64 `parquet:"p95,optional"`
	}
	type record struct {
		Samples []float64 `parquet:"samples,list"`
		Model   *string   `parquet:"model,optional"`
		TTFT    latency   `parquet:"ttft"`
	}
	records := []record{
		{Samples: []float64{1, 2, 3}, TTFT: latency{P95: new(0.0)}},
		{Model: new("a")},
		{Model: new("b"), TTFT: latency{P95: new(2.5)}},
	}
	var content bytes.Buffer
	must(t, parquet.Write(&content, records, parquet.MaxRowsPerRowGroup(2)))
	expectTables(t, readRecords(t, content.Bytes()), "model;ttft.p95", ";0", "a;", "b;2.5")
}

func TestHoweverALibraryRefusesAFileItIsAFaultInThatFile(t *testing.T) {
	_, workbook := Workbook(nil, []byte("PK\x03\x04 and no more"), takesNone)
	_, columns := Parquet(nil, []byte("PAR1 and no more"))
	_, panicked := readBinary("sheet", func() ([]*table.Table, error) { panic("bad offset") })
	for want, err := range map[string]error{
		"not a readable Excel workbook: ":  workbook,
		"not a readable Parquet file: ":    columns,
		"not a readable sheet: bad offset": panicked,
	} {
		expectError(t, err, want)
		if _, ok := errors.AsType[*input.Fault](err); !ok {
			t.Errorf("%v is no fault", err)
		}
	}
}

func takesNone(string, iter.Seq2[int, []string]) bool { return false }
