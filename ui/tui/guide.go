package tui

import (
	"slices"

	"charm.land/bubbles/v2/key"

	"github.com/sweepscope/sweepscope/model/view"
)

// This file leads from the questions that people come with to the keys that answer them.

// need is one such question.
type need struct {
	key, question string
	// brief, if set, puts it under the list of views, none of which answers it.
	brief string
}

func keyOfView(kind view.Kind) string { return view.DefinitionOf(kind).Key.First() }

func needs() []need {
	return []need{
		{key: keyOfView(view.SLO), question: "How many streams can it hold, within a latency target?"},
		{key: keyOfView(view.Compare), question: "Which is faster? Did it regress?"},
		{key: keyOfView(view.Effects), question: "Which setting mattered?"},
		{key: keyOfView(view.Trend), question: "When did it change?"},
		{priceKey.Keys()[0], "What is cheapest? Give the price of a GPU-hour", "cheapest?"},
		{exportKey.Keys()[0], "How do I export a picture, a page or a table?", "picture"},
		{correctKey.Keys()[0], "Is the data read wrongly? Correct it; " + keyOfView(view.Columns) + " and " +
			keyOfView(view.Files) + " say why it was", "misread?"},
	}
}

func needsSection() helpSection {
	section := helpSection{title: "Start from a question"}
	for _, n := range needs() {
		section.entries = append(section.entries, key.Help{Key: n.key, Desc: n.question})
	}
	return section
}

// otherNeeds lists those that no view answers, and whose keys apply now.
func (m *Model) otherNeeds() []need {
	available := m.available()
	return slices.DeleteFunc(needs(), func(n need) bool {
		isBound := func(a action) bool { return slices.Contains(a.Keys(), n.key) }
		return n.brief == "" || !slices.ContainsFunc(available, isBound)
	})
}
