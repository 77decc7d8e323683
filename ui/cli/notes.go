package cli

import (
	"fmt"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/lazy"
)

// mostAlike is how many places are named for one cause. JSON has them all.
const mostAlike = 5

var placedCause = lazy.Compile(`: line \d+: (.+)$`)

// briefly gives the messages of some notes, and counts the places of a cause that comes very often.
func briefly(notes []model.Note) (messages []string) {
	counts := map[string]int{}
	var frequent []string
	for _, note := range notes {
		if match := placedCause.FindStringSubmatch(note.Message); match != nil {
			cause := match[1]
			if counts[cause]++; counts[cause] == mostAlike+1 {
				frequent = append(frequent, cause)
			}
			if counts[cause] > mostAlike {
				continue
			}
		}
		messages = append(messages, note.Message)
	}
	for _, cause := range frequent {
		places := model.Plural(counts[cause]-mostAlike, "more place")
		messages = append(messages, fmt.Sprintf("and in %s: %s", places, cause))
	}
	return messages
}
