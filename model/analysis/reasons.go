package analysis

import "sync"

// reasons gathers the runs of a finding, each with why it is one. A large dataset has many, and few are
// ever shown, so a reason is worded only when it is asked for.
type reasons struct {
	rows int
	// of has, for each row of the dataset, its place in words plus one. It is nil until a reason is given.
	of    []int32
	words []func() string
}

func (s *Study) newReasons() *reasons { return &reasons{rows: s.Rows()} }

// give gives some runs a reason, in place of any that they have.
func (r *reasons) give(word func() string, runs ...int32) {
	if r.of == nil {
		r.of = make([]int32, r.rows)
	}
	r.words = append(r.words, sync.OnceValue(word))
	for _, row := range runs {
		r.of[row] = int32(len(r.words))
	}
}

func (r *reasons) lacks(row int32) bool { return r.of == nil || r.of[row] == 0 }

// finding starts the finding about the runs that have a reason.
func (r *reasons) finding(code string) Finding {
	f := Finding{Code: code, explain: func(row int32) string { return r.words[r.of[row]-1]() }}
	for row, reason := range r.of {
		if reason > 0 {
			f.Rows = append(f.Rows, int32(row))
		}
	}
	return f
}
