package read

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sweepscope/sweepscope/data/cell"
	"github.com/sweepscope/sweepscope/data/crash"
	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/format"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
)

// Sign is how plainly a file without results says that its run failed, from the least plain.
type Sign uint8

const (
	// NoSign is for a file that cannot be a run's, such as a picture.
	NoSign Sign = iota
	// Succeeded is a record that says that all went well, and so is of some other work.
	Succeeded
	// Silent is text that shows nothing wrong.
	Silent
	// Unfinished is an empty, cut-off or broken file.
	Unfinished
	// Stranded is what a tool writes as a run starts, in a folder where nothing followed it.
	Stranded
	// Crashed is a log that ends in an error.
	Crashed
	// Declared is a record that says that the run failed.
	Declared
)

// Symptom is what a file without results shows. Only its name can tell whether it was to be a run.
type Symptom struct {
	Sign   Sign
	Reason string
}

// Diagnose looks at a file for which Member gave an error. It also gives the settings that the file
// states, if it is a config or a server's log.
func Diagnose(ctx context.Context, file *input.File, path string, cause error) (Symptom, []model.Fact) {
	if ctx.Err() != nil {
		// The reading of the file may not have ended yet.
		return Symptom{}, nil
	}
	if isNotebook(path) {
		return Symptom{}, nil
	}
	var launches format.Launches
	symptom := symptomOf(ctx, file, cause, launches.NoticePrinted)
	if !slices.Contains([]Sign{Succeeded, Silent, Crashed}, symptom.Sign) && !isOtherTable(cause) {
		return symptom, nil
	}
	if file.Whole {
		if settings := configured(file.Head, path); settings != nil {
			return symptom, keepable(settings)
		}
		launches.NoticePrinted(file.Head)
	}
	launches.NoticeTyped(file.Head)
	settings := launches.Arguments()
	if len(settings) == 0 && file.Whole && symptom.Sign == Silent {
		settings = assignments(file.Head)
	}
	return symptom, keepable(settings)
}

// symptomOf shows each block of a long log to a function, as it reads on to the log's end.
func symptomOf(ctx context.Context, file *input.File, cause error, see func(block []byte)) Symptom {
	text := bytes.TrimSpace(file.Head)
	switch {
	case input.IsBinary(file.Head) || isPointer(file.Head) || isOtherTable(cause) && crash.In(text) == "":
		return Symptom{}
	case file.Whole && len(text) == 0:
		return Symptom{Unfinished, ErrEmpty.Error()}
	case file.Whole && slices.Contains([]string{"{}", "[]", "null"}, string(text)):
		return Symptom{Unfinished, "the file holds only " + string(text)}
	case doc.LooksLikeJSON(text) && errors.Is(cause, input.ErrNoResults):
		return symptomOfRecord(doc.Parse(text))
	}
	if !file.Whole {
		// A file that cannot be read to its end shows nothing there.
		_, text, _ = scan(ctx, file, func(block []byte) bool {
			see(block)
			return false
		})
	}
	fault, isFault := errors.AsType[*input.Fault](cause)
	reason := crash.In(text)
	switch {
	case reason != "":
		return Symptom{Crashed, reason}
	case isFault && !fault.OverLimit:
		return Symptom{Unfinished, crash.Tidy(fault.Cause)}
	case errors.Is(cause, input.ErrNoResults):
		return silent
	}
	return Symptom{}
}

var silent = Symptom{Silent, "it has no result, unlike the files named like it"}

func isOtherTable(err error) bool {
	return errors.Is(err, ErrOtherTable) || errors.Is(err, ErrBareGrid)
}

func symptomOfRecord(record *doc.Node) Symptom {
	if reason := declaredFailure(record); reason != "" {
		return Symptom{Declared, reason}
	}
	for member := range record.Children {
		if cell.SaysSucceeded(member.Key, member.String()) {
			return Symptom{Sign: Succeeded}
		}
	}
	return silent
}

// declaredFailure gives the reason in a record that says its run failed, or nothing.
func declaredFailure(record *doc.Node) string {
	var outcome, message, printed string
	for member := range record.Children {
		value := member.String()
		if member.Is(doc.Object) {
			value = member.At("message", "msg", "type").String()
		}
		switch {
		case cell.NamesError(member.Key) && !cell.IsNothing(value):
			message = cmp.Or(crash.In([]byte(value)), crash.Tidy(value))
		case cell.SaysFailed(member.Key, value):
			outcome = member.Key + " is " + value
		default:
			printed = cmp.Or(printed, crash.In([]byte(value)))
		}
	}
	if outcome != "" && message == "" && printed != "" {
		return crash.Tidy(outcome + ": " + printed)
	}
	return cmp.Or(message, crash.Tidy(outcome))
}
