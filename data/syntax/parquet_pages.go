package syntax

import (
	"bytes"
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

var errTooManyValues = errors.New("a column has more values than the file has rows")

// largestPage gives the bytes that the library will allocate for the largest page of a column, which
// it does on the word of the page's header. A header that is broken is left for it to report.
func largestPage(content []byte, column format.ColumnMetaData, rows int) (largest int, err error) {
	const valueSize = 8
	start := column.DataPageOffset
	if column.DictionaryPageOffset != 0 {
		start = column.DictionaryPageOffset
	}
	if start < 0 || start > int64(len(content)) {
		return 0, nil
	}
	pages := bytes.NewBuffer(content[start:][:max(min(column.TotalCompressedSize, int64(len(content))-start), 0)])
	decoder := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(pages))
	for {
		var h format.PageHeader
		if decoder.Decode(&h) != nil || h.CompressedPageSize < 0 {
			return largest, nil
		}
		values := int(max(h.DataPageHeader.V.NumValues, h.DataPageHeaderV2.V.NumValues))
		if values > rows {
			return 0, errTooManyValues
		}
		values = max(values, int(h.DictionaryPageHeader.V.NumValues))
		// A page is held unpacked, and again decoded.
		largest = max(largest, 2*int(h.UncompressedPageSize)+values*valueSize)
		pages.Next(int(h.CompressedPageSize))
	}
}
