package lazy

import (
	"strings"
	"sync"
)

// mostRemembered is how many answers are kept. Past it, all are forgotten.
const mostRemembered = 10_000

// Memo remembers what a pure function gave for each text. The zero Memo is ready, and safe to share.
type Memo[T any] struct {
	mutex   sync.Mutex
	answers map[string]T
}

// Get gives the answer for a text, which callers must not change. The function may itself call Get.
func (m *Memo[T]) Get(text string, compute func(string) T) T {
	m.mutex.Lock()
	answer, isKnown := m.answers[text]
	m.mutex.Unlock()
	if isKnown {
		return answer
	}
	// A copy does not keep the text's whole file in memory.
	text = strings.Clone(text)
	answer = compute(text)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.answers == nil || len(m.answers) >= mostRemembered {
		m.answers = map[string]T{}
	}
	m.answers[text] = answer
	return answer
}
