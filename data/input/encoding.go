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

func detectEncoding(head []byte) encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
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
		if (b == 0) != (i%2 == zeroAt) {
			return false
		}
	}
	return true
}

func (e encoding) decode(reader io.Reader) io.Reader {
	switch e {
	case utf8WithMark:
		// A failed read shows again at the next one.
		_, _ = io.CopyN(io.Discard, reader, 3)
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
func ToUTF8(content []byte) []byte {
	if utf8.Valid(content) {
		return content
	}
	text := make([]byte, 0, len(content)+len(content)/8)
	for len(content) > 0 {
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(content[0])
		}
		text, content = utf8.AppendRune(text, r), content[size:]
	}
	return text
}

// IsBinary reports whether content starts like no text does. A few zeros, as a crash leaves in a
// log, are tolerated.
func IsBinary(head []byte) bool {
	head = head[:min(len(head), 1024)]
	odd := 0
	for _, b := range head {
		if b < 7 || b > 13 && b < 27 || b > 27 && b < 32 {
			odd++
		}
	}
	return odd > 3 && odd*25 > len(head) || odd > 0 && odd == len(head)
}
