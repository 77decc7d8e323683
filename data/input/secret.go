package input

import (
	"regexp"
	"strings"
)

var wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// Words splits a name into lower-case words, at punctuation and at changes of case.
func Words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(wordBreak.ReplaceAllString(name, "$1 $2")), func(r rune) bool {
		return r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
}

var (
	secretName = regexp.MustCompile(`(^| )(api ?keys?|(access|secret|private|admin|license|subscription) key|secrets?|passw(or)?d|pwd|passphrase|` +
		`credentials?|auth|authorization|bearer|cookies?|headers?)( |$)|` +
		`^(token|key)$|(^| )(hf|hub|face|access|api|session|refresh|github|gh|service|id|ngc|wandb|vllm|openai|anthropic|server) (token|key)$`)
	promptName = regexp.MustCompile(`(^| )(prompts?|generated texts?|gen text|(input|output|prompt|response) text|text|completion|response|messages?|content|answer)$`)
)

// IsSecret reports whether a field of this name holds a credential.
func IsSecret(name string) bool { return secretName.MatchString(strings.Join(Words(name), " ")) }

// IsPrompt reports whether long text under this name is a prompt or a model's output.
func IsPrompt(name string) bool { return promptName.MatchString(strings.Join(Words(name), " ")) }

const (
	hidden      = "[redacted]"
	secretValue = `("[^"]*"|'[^']*'|[^\s,;&]+)`
	secretWord  = `(?:api[-_]?key|secret|passw(?:or)?d|credentials?|[-_]token|[-_]key|authorization|auth|cookie)`
)

var redactions = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`(?i)\b(bearer|basic)\s+[\w.~+/=-]{6,}`), "$1 " + hidden},
	{regexp.MustCompile(`(?i)((?:^|\s)-(?:-?[\w-]*` + secretWord + `|-headers?|H)(?:=|\s+))` + secretValue), "${1}" + hidden},
	{regexp.MustCompile(`(?i)((?:` + secretWord + `|\btoken|\bkey|\bsig)["']?\s*[=:]\s*)` + secretValue), "${1}" + hidden},
	{regexp.MustCompile(`(://)[^/\s@]+@`), "${1}" + hidden + "@"},
	{regexp.MustCompile(`\b(sk-|hf_|nvapi-|gh[pous]_|xox[bp]-|AKIA)[\w-]{12,}`), hidden},
}

// Redact hides the credentials in a value, such as a saved command line or a URL.
func Redact(text string) string {
	if len(text) < 8 || len(text) < 15 && !strings.ContainsAny(text, " =:") {
		return text
	}
	// Patterns are slow, and a table can have a million distinct values.
	lower := strings.ToLower(text)
	for _, sign := range []string{"key", "token", "secret", "pass", "auth", "bearer", "basic", "cred", "cookie", "header", "-h ", "sig", "@", "sk-", "hf_", "nvapi", "gh", "xox", "akia"} {
		if strings.Contains(lower, sign) {
			for _, r := range redactions {
				text = r.pattern.ReplaceAllString(text, r.replacement)
			}
			break
		}
	}
	return text
}
