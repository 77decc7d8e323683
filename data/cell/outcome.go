package cell

import (
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// These are the keys under which people record how a run ended, folded.
var (
	successKeys = model.NewWordSet("success succeeded ok passed")
	// mishapKeys are flags. With a number, the same keys are limits or counts of requests.
	mishapKeys = model.NewWordSet("timedout failed crashed aborted oom")
	statusKeys = model.NewWordSet("status runstatus state outcome result")
	exitKeys   = model.NewWordSet("exitcode exitstatus exit returncode retcode rc")
	errorKeys  = model.NewWordSet("error err errormessage errormsg exception traceback failure failurereason")

	nothing      = model.NewWordSet("none null nil false no ok 0 - n/a")
	successWords = model.NewWordSet("ok success succeeded pass passed 200")
)

const failureStems = `fail|error|outofmemory|timeout|timedout|crash|killed|abort`

var (
	failureWord = lazy.Compile(failureStems)
	// oom is not the end of bloom or headroom.
	oom = lazy.Compile(`[a-z]O(?i:om)|(?i:(?:^|[^a-z]|cuda|gpu)oom)`)
	// deniedFailure matches "no errors" and "8 passed, 0 failed", but not "rank 0 failed".
	deniedFailure = lazy.Compile(
		`(?i)(?:(?:^|[^a-z])(?:no|not|without)[ _-]?|(?:^|[,;(] ?)0 )(?:oom|` + failureStems + `)`)
)

// NamesOutcome reports whether a key may say how a run ended.
func NamesOutcome(key string) bool {
	key = model.Fold(key)
	return successKeys[key] || mishapKeys[key] || statusKeys[key] || exitKeys[key] || errorKeys[key]
}

// NamesError reports whether a key's value, if it has one, is an error's message.
func NamesError(key string) bool { return errorKeys[model.Fold(key)] }

// IsNothing reports whether the value of an error says that there was none.
func IsNothing(value string) bool { return value == "" || nothing[strings.ToLower(value)] }

// SaysSucceeded reports whether a key and its value say that all went well. An exit code of zero does
// not, since a script may end well after its benchmark has failed.
func SaysSucceeded(key, value string) bool {
	key, value = model.Fold(key), strings.ToLower(value)
	return successKeys[key] && value == "true" || statusKeys[key] && successWords[value]
}

// SaysFailed reports whether a key and its value say that the whole run failed.
func SaysFailed(key, value string) bool {
	key = model.Fold(key)
	switch {
	case successKeys[key]:
		return strings.EqualFold(value, "false") || strings.EqualFold(value, "no")
	case mishapKeys[key]:
		return strings.EqualFold(value, "true") || strings.EqualFold(value, "yes")
	case exitKeys[key]:
		return model.AllDigits(strings.TrimPrefix(value, "-")) && value != "0"
	case statusKeys[key]:
		value = deniedFailure.ReplaceAllString(value, "")
		return failureWord.MatchString(model.Fold(value)) || oom.MatchString(value)
	}
	return false
}
