package input

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	textencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type encoding uint8

const (
	plainText encoding = iota
	utf8WithMark
	utf16Little
	utf16Big
)

const utf8Mark = "\xef\xbb\xbf"

func detectEncoding(head []byte) encoding {
	switch {
	case bytes.HasPrefix(head, []byte(utf8Mark)):
		return utf8WithMark
	case bytes.HasPrefix(head, []byte("\xff\xfe")) || alternatesWithZero(head, 1):
		return utf16Little
	case bytes.HasPrefix(head, []byte("\xfe\xff")) || alternatesWithZero(head, 0):
		return utf16Big
	}
	return plainText
}

// alternatesWithZero spots ASCII in UTF-16 that has no byte order mark.
func alternatesWithZero(head []byte, zeroAt int) bool {
	const probe = 16
	if len(head) < probe {
		return false
	}
	for i, b := range head[:probe] {
		shouldBeZero := i%2 == zeroAt
		if (b == 0) != shouldBeZero {
			return false
		}
	}
	return true
}

func (e encoding) decode(reader io.Reader) io.Reader {
	switch e {
	case utf8WithMark:
		// A failed read shows again at the next one.
		_, _ = io.CopyN(io.Discard, reader, int64(len(utf8Mark)))
	case utf16Little:
		return transform.NewReader(reader, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder())
	case utf16Big:
		return transform.NewReader(reader, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder())
	case plainText:
	}
	return reader
}

// eastAsian are the code pages in which Excel saves CSV there. Any bytes are text in them, so only words can tell.
var eastAsian = []struct {
	encoding textencoding.Encoding
	words    string
}{
	{simplifiedchinese.GB18030, "并发 吞吐 时延 延迟 请求 平均 模型 输入 输出 时间 速度"},
	{korean.EUCKR, "동시 처리량 요청 평균 지연 시간 토큰 모델 출력 입력"},
	{japanese.ShiftJIS, "スループット レイテンシ 並列 同時 平均 時間 モデル 出力 入力 トークン"},
}

// fromEastAsian gives nil unless one of those makes whole characters of the content, and two of its usual words.
func fromEastAsian(job *Job, content []byte) []byte {
	const fewestWords = 2
	for _, page := range eastAsian {
		head, _ := page.encoding.NewDecoder().Bytes(content[:min(len(content), HeadSize)])
		found := 0
		for word := range strings.FieldsSeq(page.words) {
			if bytes.Contains(head, []byte(word)) {
				found++
			}
		}
		if found < fewestWords {
			continue
		}
		job.Need(2 * len(content))
		text, err := page.encoding.NewDecoder().Bytes(content)
		if err == nil && !bytes.ContainsRune(text, utf8.RuneError) {
			return text
		}
	}
	return nil
}

// ToUTF8 reads text that is not UTF-8 in an East Asian code page, if it plainly is in one. Otherwise it reads each
// stray byte as Windows-1252, which also serves a file to which two programs have appended.
func ToUTF8(content []byte) []byte { return toUTF8(nil, content) }

func toUTF8(job *Job, content []byte) []byte {
	if utf8.Valid(content) {
		return content
	}
	if text := fromEastAsian(job, content); text != nil {
		return text
	}
	text := Grow(job, []byte(nil), len(content)+len(content)/8)
	for len(content) > 0 {
		job.Check()
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(content[0])
		}
		text = utf8.AppendRune(Grow(job, text, utf8.UTFMax), r)
		content = content[size:]
	}
	return text
}

// IsBinary reports whether content starts like no text does. A few zeros, as a crash leaves in a
// log, are tolerated.
func IsBinary(head []byte) bool {
	const (
		probe     = 1024
		tolerated = 3
		// Text has at most one odd byte in this many.
		oneIn = 25
	)
	head = head[:min(len(head), probe)]
	odd := 0
	for _, b := range head {
		if isOdd(b) {
			odd++
		}
	}
	nothingElse := odd > 0 && odd == len(head)
	return nothingElse || odd > tolerated && odd*oneIn > len(head)
}

// isOdd reports whether a byte is a control character that not even a coloured log has.
func isOdd(b byte) bool {
	const escape = 0x1b
	usual := b >= '\a' && b <= '\r' || b == escape
	return b < ' ' && !usual
}
