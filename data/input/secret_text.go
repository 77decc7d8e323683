package input

import (
	"strings"

	"github.com/sweepscope/sweepscope/model/lazy"
)

// Redact hides the credentials in some text, such as a saved command line, a heading or a URL.
func Redact(text string) string {
	const shortestLabelled = 8
	if len(text) < shortestLabelled {
		return text
	}
	// The patterns are slow, and a table can have a million distinct values.
	if strings.ContainsAny(text, " =:,") {
		lower := strings.ToLower(text)
		for _, r := range redactions {
			if containsAny(lower, r.signs) {
				text = r.hide(text)
			}
		}
	}
	return hideTokens(text)
}

const (
	// quote may be escaped, as in JSON that is itself held in a string.
	quote = `\\*["']`
	// gap parts a flag from its value, on a command line or in a list of arguments.
	gap  = `(?:=|\s+|` + quote + `\s*,\s*)`
	flag = `(?:^|[\s"'\[(,])`
	// bare is a value without quotes. It may be one that has been hidden.
	bare     = `(?:\[redacted[\w-]*\]|[^\s,;&"'\\]+)`
	anyValue = `(\\+"[^"]*?\\+"|"[^"]*"|'[^']*'|["']?` + bare + `)`
)

// redactions are tried in order, each on text that has one of its signs, in lower case.
var redactions = []struct {
	signs []string
	hide  func(string) string
}{
	{[]string{"private key"}, after(`(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?s:.*)`)},
	{[]string{"hook", "/bot"}, after(`(?i)(https?://(?:[\w.-]*hooks?\b[\w.:-]*/|[^\s"']*?/(?:web)?hooks?/|` +
		`api\.telegram\.org/bot))[^\s"'\\]+`)},
	{[]string{"@"}, replacing(`(://)[^/\s]+@`, "${1}"+hidden+"@")},
	{[]string{"-h", "-header"}, after(`(` + flag + `(?:-H|--(?:[\w-]+-)?headers?)` + gap + `)` + anyValue)},
	// The scheme goes too, since a lone word may be the credential.
	{[]string{"authorization"}, after(`(?i)(authorization(?:` + quote + `)?\s*[=:]\s*(?:` + quote + `)?)` +
		`(?:[a-z][\w-]{1,19} +[^\s,;&"'\\-][^\s,;&"'\\]*|` + bare + `)`)},
	{[]string{"cookie"}, after(`(?i)(\bcookie:\s*)[^"'\n]+`)},
	{[]string{"bearer"}, after(`(?i)(\bbearer\s+)[\w.~+/=-]{6,}`)},
	{[]string{"basic"}, after(`(\b(?i:basic)\s+)[A-Za-z0-9+/]+[a-z][A-Z0-9][A-Za-z0-9+/]{4,}=*`)},
	{[]string{"-u", "-proxy-user"}, hideLogins},
	{[]string{"sshpass", "login"}, after(`((?:sshpass|\blogin\b[^|;&]*?)\s-p\s*|wandb login\s+)` + anyValue)},
	{nameSigns, hideNamed},
	{[]string{"key", "token", "secret", "password"}, hideInProse},
}

func replacing(pattern, replacement string) func(string) string {
	compiled := lazy.Compile(pattern)
	return func(text string) string { return compiled.ReplaceAllString(text, replacement) }
}

// after hides what a pattern matches after its first group.
func after(pattern string) func(string) string { return replacing(pattern, "${1}"+hidden) }

var (
	login = lazy.Compile(
		`(` + flag + `(?:-[a-zA-Z]{0,3}[uU]|--(?:proxy-)?user)` + gap + `?(?:` + quote + `)?[^\s:"']*:)([^\s"'\\]+)`)
	portOrPath = lazy.Compile(`^(?:[0-9]+(?:/.*)?|//.*)$`)
)

// hideLogins hides the password of user:password. Other programs than curl take an address after -u.
func hideLogins(text string) string {
	return login.ReplaceAllStringFunc(text, func(found string) string {
		parts := login.FindStringSubmatch(found)
		if portOrPath.MatchString(parts[2]) && !strings.Contains(text, "curl") {
			return found
		}
		return parts[1] + hidden
	})
}

// nameSigns has a part of every name that a Mask can hide the value of.
var nameSigns = strings.Fields("key token secret pass pw pat psk sig jwt dsn cred auth bearer cookie hook")

func hasNameSign(name string) bool { return containsAny(strings.ToLower(name), nameSigns) }

var (
	// named finds a flag or else a name, and what leads to its value.
	named = lazy.Compile(
		flag + `--?([A-Za-z][\w.-]*)` + gap + `|([A-Za-z_][\w.-]*)(?:` + quote + `|\*\*)?\s*[=:](?:\*\*)?\s*`)
	nextValue = lazy.Compile(`^` + anyValue)
)

// hideNamed hides each value by its name. Any other is searched in turn, since it may be a command.
func hideNamed(text string) string {
	var done strings.Builder
	for {
		// The pattern starts from the character before the first name that could hide anything.
		first, _ := nextName(text, hasNameSign)
		done.WriteString(text[:max(first-1, 0)])
		text = text[max(first-1, 0):]
		at := named.FindStringSubmatchIndex(text)
		if at == nil {
			return done.String() + text
		}
		isFlag := at[2] >= 0
		start, end := max(at[2], at[4]), max(at[3], at[5])
		rest := text[at[1]:]
		value := nextValue.FindString(rest)
		content := strings.Trim(value, `\"'`)
		masked, isSecret := MaskOf(text[start:end]).hide(content)
		if !isSecret || isFlag && strings.HasPrefix(content, "--") {
			done.WriteString(text[:end])
			text = text[end:]
			continue
		}
		done.WriteString(text[:at[1]] + masked)
		text = rest[len(value):]
	}
}

var inProse = lazy.Compile(`(?i)(\b(?:key|token|secret|password)(?: is)? +[(\x60]?)([\w.+/=-]{12,})`)

// hideInProse hides a long word with a digit that follows a credential's name, as in a heading.
func hideInProse(text string) string {
	return inProse.ReplaceAllStringFunc(text, func(found string) string {
		parts := inProse.FindStringSubmatch(found)
		if !strings.ContainsAny(parts[2], "0123456789") || isFigure(parts[2]) || strings.Contains(parts[2], "=") {
			return found
		}
		return parts[1] + marked(parts[2])
	})
}
