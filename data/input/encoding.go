package input

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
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

// ToUTF8 reads each byte that is not part of valid UTF-8 as Windows-1252. That also serves a
// file to which two programs have appended.
func ToUTF8(content []byte) []byte { return toUTF8(nil, content) }

func toUTF8(job *Job, content []byte) []byte {
	if utf8.Valid(content) {
		return content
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
