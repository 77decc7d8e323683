package view

import (
	"fmt"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

var plainWord = lazy.Compile(`^[A-Za-z0-9_./:,@%+-][A-Za-z0-9_./:,@%+=-]*$`)

// ShellWords joins arguments so that a POSIX shell reads them back unchanged, and runs nothing.
func ShellWords(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		switch {
		case plainWord.MatchString(arg):
			words[i] = arg
		case model.Printable(arg) != arg:
			words[i] = dollarQuote(arg)
		default:
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// dollarQuote spells out every byte that is not a plain letter or digit, in octal.
func dollarQuote(arg string) string {
	var word strings.Builder
	for _, b := range []byte(arg) {
		if plainWord.Match([]byte{b}) {
			word.WriteByte(b)
		} else {
			fmt.Fprintf(&word, `\%03o`, b)
		}
	}
	return "$'" + word.String() + "'"
}
