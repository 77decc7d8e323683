package tabular

import (
	"bytes"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sweepscope/sweepscope/data/doc"
)

// jsonLines is the dialect of JSON Lines. Its chunks take flat records of the known keys.
type jsonLines struct {
	nested Nested
	// keys holds each column's key as it is written, with its quotes and colon.
	keys    [][]byte
	columns map[string]int
}

func (j *jsonLines) cut(text []byte) int { return bytes.LastIndex(text, []byte("\n{")) + 1 }

func (j *jsonLines) general(text []byte, skipped int) error {
	faults, err := doc.Stream(text, func(node *doc.Node) error {
		node.Line += int32(skipped)
		return j.nested.Add(node)
	})
	if err == nil && j.table() == nil {
		return errIrregular
	}
	for i := 0; err == nil && i < len(faults); i++ {
		j.table().Warn(faults[i].Line+skipped, faults[i].Cause)
	}
	return err
}

func (j *jsonLines) table() *Table {
	if tables := j.nested.tables; len(tables) == 1 && len(tables[0].keys) == 0 {
		tables[0].Format = "jsonl"
		return tables[0].Table
	}
	return nil
}

func (j *jsonLines) prepare() {
	j.columns = map[string]int{}
	for i, f := range j.table().Fields {
		key := `"` + f.Header + `":`
		if bytes.ContainsFunc([]byte(f.Header), func(r rune) bool { return r == '"' || r == '\\' || r < ' ' }) {
			// Such a key is written with escapes, and is left to the general reader.
			key = "\n"
		}
		j.keys, j.columns[key] = append(j.keys, []byte(key)), i
	}
}

func skipSpaces(text []byte, at int) int {
	for text[at] == ' ' {
		at++
	}
	return at
}

func (j *jsonLines) parse(c *chunk) bool {
	text := c.text
	for at := 0; at < len(text); c.lines++ {
		if text[at] != '{' {
			return false
		}
		for i := 0; text[at] != '}'; i++ {
			at = skipSpaces(text, at+1)
			// Keys nearly always come in the order of the last record's.
			if i >= len(j.keys) || !bytes.HasPrefix(text[at:], j.keys[i]) {
				var known bool
				if i, known = j.columns[string(text[at:at+bytes.IndexByte(text[at:], ':')+1])]; !known {
					return false
				}
			}
			f := &c.fields[i]
			if text[at] != '"' || len(f.numbers) > c.rows || len(f.codes) > c.rows {
				return false
			}
			if at = storeJSON(f, c.rows, text, skipSpaces(text, at+len(j.keys[i]))); at < 0 {
				return false
			}
			if at = skipSpaces(text, at); text[at] != ',' && text[at] != '}' {
				return false
			}
		}
		if at++; text[at] == '\r' {
			at++
		}
		if text[at] != '\n' {
			return false
		}
		at++
		c.endRow(c.lines)
	}
	return true
}

// storeJSON stores the scalar at an offset, and gives where it ends; -1 if it is not a simple one.
func storeJSON(f *Field, row int, text []byte, at int) int {
	if text[at] == '"' {
		end := at + 1
		for ; text[end] != '"'; end++ {
			if text[end] < ' ' || text[end] == '\\' {
				return -1
			}
		}
		f.setBytes(row, bytes.TrimSpace(text[at+1:end]))
		return end + 1
	}
	if value, length := shortNumber(text[at:]); length > 0 && text[at+length]|0x20 != 'e' && (text[at] != '0' || !isDigit(text[at+1])) {
		f.addNumber(row, value)
		return at + length
	}
	end := at + bytes.IndexAny(text[at:], ",} \n")
	switch word := text[at:end]; string(word) {
	case "null":
	case "true", "false":
		f.setBytes(row, word)
	default:
		value, err := strconv.ParseFloat(string(word), 64)
		if err != nil || math.Abs(value) > 1<<53 || !jsontext.Value(word).IsValid() {
			return -1
		}
		f.addNumber(row, value)
	}
	return end
}
