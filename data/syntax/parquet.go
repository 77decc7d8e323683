package syntax

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/table"
)

// IsParquet reports whether content starts as a Parquet file does.
func IsParquet(head []byte) bool { return bytes.HasPrefix(head, []byte("PAR1")) }

// Parquet reads the columns that have one value a row. Nested ones get dotted names.
func Parquet(job *input.Job, content []byte) ([]*table.Table, error) {
	return readBinary("Parquet file", func() ([]*table.Table, error) { return readParquet(job, content) })
}

func readParquet(job *input.Job, content []byte) ([]*table.Table, error) {
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)),
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	t := &table.Table{Format: "parquet", Job: job, Rows: int(min(max(file.NumRows(), 0), input.MaxRows+1))}
	var leaves []parquet.LeafColumn
	for _, path := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(path...)
		if leaf.MaxRepetitionLevel == 0 {
			leaves = append(leaves, leaf)
			t.Keyed(strconv.Itoa(leaf.ColumnIndex), strings.Join(path, "."))
		}
	}
	var unpacked int64
	for _, group := range file.Metadata().RowGroups {
		unpacked += group.TotalByteSize
	}
	if unpacked > input.MaxBytes {
		return nil, input.TooMany(0, input.MaxBytes, "a file, after decompression")
	}
	if err := t.CheckSize(0); err != nil {
		return nil, err
	}
	for i, leaf := range leaves {
		column := parquetColumn{job: job, field: t.Fields[i], rows: t.Rows, logical: leaf.Node.Type().LogicalType()}
		for at, group := range file.RowGroups() {
			page, err := largestPage(content, file.Metadata().RowGroups[at].Columns[leaf.ColumnIndex].MetaData, t.Rows)
			if err != nil {
				return nil, err
			}
			job.Need(page)
			if err := column.read(group.ColumnChunks()[leaf.ColumnIndex].Pages()); err != nil {
				return nil, err
			}
		}
	}
	return []*table.Table{t}, nil
}

type parquetColumn struct {
	job       *input.Job
	field     *table.Field
	logical   *format.LogicalType
	row, rows int
}

func (c *parquetColumn) read(pages parquet.Pages) error {
	defer func() { _ = pages.Close() }()
	values := make([]parquet.Value, 1024)
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		for reader := page.Values(); err == nil; {
			c.job.Check()
			var count int
			count, err = reader.ReadValues(values)
			if c.row+count > c.rows {
				return errTooManyValues
			}
			for _, value := range values[:count] {
				c.store(value)
				c.row++
			}
		}
		parquet.Release(page)
		if !errors.Is(err, io.EOF) {
			return err
		}
	}
}

func (c *parquetColumn) store(value parquet.Value) {
	var logical format.LogicalTypeValue
	if c.logical != nil {
		logical = c.logical.Value
	}
	whole := value.Int64()
	if value.Kind() == parquet.Int32 {
		whole = int64(value.Int32())
	}
	switch logical := logical.(type) {
	case *format.DecimalType:
		if !value.IsNull() {
			c.field.SetNumber(c.row, unscaled(value, whole)/math.Pow10(int(logical.Scale)))
		}
	case *format.IntType:
		c.storeInteger(value, whole, logical.IsSigned)
	case *format.DateType:
		c.storeTime(value, time.Unix(whole*24*60*60, 0), time.DateOnly)
	case *format.TimestampType:
		c.storeTime(value, time.Unix(0, whole*int64(logical.Unit.Value.Duration())), "2006-01-02 15:04:05.999999999")
	default:
		c.storePlain(value, whole)
	}
}

// storeInteger allows for an unsigned integer being stored in the bits of a signed one.
func (c *parquetColumn) storeInteger(value parquet.Value, whole int64, isSigned bool) {
	switch {
	case isSigned || whole >= 0 || value.IsNull():
		c.storePlain(value, whole)
	case value.Kind() == parquet.Int32:
		c.field.SetNumber(c.row, float64(value.Uint32()))
	default:
		c.field.SetText(c.row, strconv.FormatUint(value.Uint64(), 10))
	}
}

func (c *parquetColumn) storeTime(value parquet.Value, moment time.Time, pattern string) {
	if !value.IsNull() {
		c.field.SetText(c.row, moment.UTC().Format(pattern))
	}
}

func (c *parquetColumn) storePlain(value parquet.Value, whole int64) {
	switch value.Kind() {
	case parquet.Int32, parquet.Int64:
		c.storeWhole(whole)
	case parquet.Double:
		c.field.SetNumber(c.row, value.Double())
	case parquet.Float:
		// By way of its shortest text, so that 0.1 does not become 0.10000000149.
		number, _ := strconv.ParseFloat(strconv.FormatFloat(float64(value.Float()), 'g', -1, 32), 64)
		c.field.SetNumber(c.row, number)
	case parquet.Boolean:
		c.field.SetText(c.row, strconv.FormatBool(value.Boolean()))
	case parquet.ByteArray:
		c.field.AddBytes(c.row, bytes.TrimSpace(value.ByteArray()))
	default:
	}
}

// storeWhole keeps as text a number that would lose digits, such as a long id.
func (c *parquetColumn) storeWhole(whole int64) {
	if whole > doc.LargestExact || whole < -doc.LargestExact {
		c.field.SetText(c.row, strconv.FormatInt(whole, 10))
	} else {
		c.field.SetNumber(c.row, float64(whole))
	}
}

// unscaled gives the digits of a decimal, which a wide one stores as big-endian two's complement.
func unscaled(value parquet.Value, whole int64) float64 {
	if value.Kind() == parquet.Int32 || value.Kind() == parquet.Int64 {
		return float64(whole)
	}
	stored := value.ByteArray()
	digits := new(big.Int).SetBytes(stored)
	if len(stored) > 0 && stored[0] >= 0x80 {
		digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored))))
	}
	number, _ := digits.Float64()
	return number
}
