package model

import (
	"cmp"
	"slices"
)

// Correction is one thing that a user says about the data. Package recipe reads and checks them.
type Correction struct {
	// Flag is the name of the flag that says it.
	Flag string
	// The flag's value is Subject=Choice, or whichever of the two it has.
	Subject, Choice string
	// Reason says why runs are excluded.
	Reason string
	// For keeps the correction to the data of one home: a folder, or a built-in dataset.
	For string
	// Place is where it is stored. It is empty for one from a flag or the explorer.
	Place string
}

// Value is the text that follows the flag.
func (c Correction) Value() string {
	if c.Subject == "" || c.Choice == "" {
		return c.Subject + c.Choice
	}
	return c.Subject + "=" + c.Choice
}

// String words the correction as "hide seed". That is also how --without names it.
func (c Correction) String() string { return c.Flag + " " + c.Value() }

// Sayer is where the user said it, for a reason or an error.
func (c Correction) Sayer() string { return cmp.Or(c.Place, "--"+c.Flag) }

// Says reports whether two corrections say the same, wherever they were said.
func (c Correction) Says(other Correction) bool {
	return c.Flag == other.Flag && c.Subject == other.Subject && c.Choice == other.Choice
}

// Effect is what came of a correction in the data of one home.
type Effect struct {
	Correction
	Home string
	// Err is nil if it was applied.
	Err error
}

// Exclusion is the runs that one correction leaves out.
type Exclusion struct {
	Correction
	// Rows are those of Excluded.Runs.
	Rows []int32
}

// Excluded is what the user left out of a dataset. It cannot be changed.
type Excluded struct {
	runs *Dataset
	by   []Exclusion
}

// NewExcluded makes one of some runs. The caller gives up the exclusions.
func NewExcluded(runs *Dataset, by []Exclusion) *Excluded { return &Excluded{runs: runs, by: by} }

// Runs gives the runs that are left out.
func (e *Excluded) Runs() *Dataset { return e.runs }

// By gives a copy of what each correction leaves out.
func (e *Excluded) By() []Exclusion {
	by := slices.Clone(e.by)
	for i := range by {
		by[i].Rows = slices.Clone(by[i].Rows)
	}
	return by
}

// Count is the number of runs that are left out, which for a nil Excluded is none.
func (e *Excluded) Count() int {
	if e == nil {
		return 0
	}
	return e.runs.Rows()
}
