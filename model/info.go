package model

import (
	"slices"

	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// Origin says how a column's values came to be known.
type Origin string

// A stated column is read as the file has it; every other origin is shown to the reader.
const (
	Stated   Origin = ""
	Inferred Origin = "inferred"
	Derived  Origin = "derived"
	FromPath Origin = "path"
	Labelled Origin = "label"
)

// Sense is a meaning that analyses use although the column keeps its own name.
type Sense uint8

// The senses.
const (
	NoSense Sense = iota
	MeasuredInput
	MeasuredOutput
	ErrorShare
	StartTime
	// Version is a build of the software under test: what a comparison of two inputs is often about.
	Version
	// Backend is the way in which an engine drives its device. Each has its own name for one GPU.
	Backend
	// Unsettled is a figure that keeps its own name, since the data does not show which standard one it is.
	Unsettled
	// Price is that of a GPU-hour.
	Price
	// Parted is a label whose settings are columns of their own. What is left of it has its name and KindSuffix.
	Parted
)

// KindSuffix ends the name of what is left of a parted label.
const KindSuffix = "_kind"

// Info is all that is known of a column besides its values.
type Info struct {
	Name   string
	Role   metric.Role
	Unit   unit.Unit
	Better metric.Direction
	Sense  Sense
	// Written is the unit in which the source has the values, where they were converted from it.
	Written unit.Unit
	// Hidden is set on a column that the user hid, and ChosenLoad on the one that they made the load.
	Hidden, ChosenLoad bool
	// StandsFor is a standard name that the column gave up, as for want of a unit. It answers to it.
	StandsFor string
	// Yielded is the name that the column would have, if another of its table had not the better claim.
	Yielded string
	// Sources are the column's names in the files that it was read from.
	Sources []string
	// From names the columns that a computed one was worked out from.
	From   []string
	Origin Origin
	// Reason gives the evidence for an origin other than Stated.
	Reason string
	Why    Grounds
}

// Describe starts an Info from the vocabulary, or with the given role for a name outside it.
func Describe(name string, role metric.Role) Info {
	if d, ok := metric.Lookup(name); ok {
		return Info{Name: name, Role: d.Role, Unit: d.Unit, Better: d.Better}
	}
	return Info{Name: name, Role: role}
}

func (i Info) clone() Info {
	i.Sources, i.From = slices.Clone(i.Sources), slices.Clone(i.From)
	return i
}

// Title is the column's name as a reader would say it.
func (i Info) Title() string {
	if d, ok := metric.Lookup(i.Name); ok {
		return d.Label
	}
	return i.Name
}

// Header is the column's name in its source, or its own name if it has no other.
func (i Info) Header() string {
	if len(i.Sources) > 0 {
		return i.Sources[0]
	}
	return i.Name
}

// Meaning defines a column of the vocabulary; it is empty for any other.
func (i Info) Meaning() string {
	d, _ := metric.Lookup(i.Name)
	return d.Meaning
}

// IsLoad reports whether the column is concurrency or rate.
func (i Info) IsLoad() bool { return i.Name == metric.Concurrency || i.Name == metric.Rate }
