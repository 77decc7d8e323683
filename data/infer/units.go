package infer

import (
	"cmp"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// NoUnit is the ground of a number that nothing gives a unit.
var NoUnit = byFormat("no unit is stated")

// chooseUnits sets the unit in which the column is kept, and gives that of the cells that state none.
func (f *field) chooseUnits() (written unit.Unit) {
	written = f.statedUnit()
	if f.info.Sense == model.ErrorShare {
		f.info.Unit = unit.Percent
	}
	_, known := metric.Lookup(f.info.Name)
	standard := f.info.Unit
	switch {
	case standard == unit.None && written == unit.Fraction:
		f.info.Unit = unit.Percent
	case standard == unit.None && known:
		f.info.Why.Unit = byFormat("it has no unit")
	case standard == unit.None:
		f.info.Unit = cmp.Or(f.said().Unit, written)
	case written.Kind == standard.Kind:
	case standard.Kind == unit.Time:
		// Evidence from the other columns may yet settle it.
		f.info.Unit = unit.None
		f.info.Why.Unit = NoUnit
		return unit.None
	case standard.Kind == unit.Share:
		return f.shareUnit()
	default:
		f.info.Why.Unit = StandardUnit(standard)
		return standard
	}
	return written
}

// StandardUnit is the ground of a column that can only be in the unit that the vocabulary gives it.
func StandardUnit(u unit.Unit) model.Ground { return byFormat("its standard unit is " + u.Symbol) }

// statedUnit gives the unit that the user, the tool, the header or the cells state, in that order.
func (f *field) statedUnit() unit.Unit {
	said := f.said()
	units, someUnstated := f.cellUnits()
	switch {
	case f.Known != nil && f.Known.Unit != unit.None && said.Unit == unit.None:
		f.info.Why.Unit = byFormat("the tool's figure, in " + f.Known.Unit.Symbol)
		return f.Known.Unit
	case said.Unit != unit.None:
		f.info.Why.Unit = byUser("read as "+said.Unit.Symbol, said)
		if f.isToolsKey(said) {
			// The user speaks of the number in the file, which the tool's reader has converted since.
			return said.Unit.After(f.Known.Written, f.Known.Unit)
		}
		return said.Unit
	case f.header.Unit != unit.None:
		f.info.Why.Unit = byFormat("the header says " + f.header.Unit.Symbol)
		return f.header.Unit
	case len(units) == 0 || f.info.Unit != unit.None && f.info.Unit.Kind != units[0].Kind:
		f.info.Why.Unit = NoUnit
		return unit.None
	case someUnstated && units[0].Kind == unit.Time:
		markInferred(&f.info, "cells without a unit are taken to be in "+units[0].Symbol+", as others are")
		f.info.Why.Unit = byGuess(f.info.Reason)
	default:
		f.info.Why.Unit = byFormat("the cells say " + units[0].Symbol)
	}
	return units[0]
}

// shareUnit tells a fraction from a percentage by its largest value.
func (f *field) shareUnit() unit.Unit {
	largest := 0.0
	if values := f.sample().distinct; len(values) > 0 {
		largest = values[len(values)-1]
	}
	if largest <= 0 || largest > 1 {
		f.info.Why.Unit = byEvidence("read as %, since it is not a fraction of 1")
		return unit.Percent
	}
	markInferred(&f.info, "read as a fraction, since no value is above 1")
	f.info.Why.Unit = byGuess(f.info.Reason)
	return unit.Fraction
}
