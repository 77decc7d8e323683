package model

import (
	"hash/fnv"
	"math"
)

// RunID is a run's identity. It stays the same across reloads, while other runs come and go, the
// rows are put in another order, or the run's figures are rewritten. RunIDs compare with ==.
type RunID struct {
	// fingerprint hashes the run's file and what that file states of it.
	fingerprint uint64
	// occurrence tells apart the runs of one file that state the same.
	occurrence int32
}

// RunID gives the identity of a row.
func (d *Dataset) RunID(row int32) RunID {
	fingerprints := d.fingerprints()
	id := RunID{fingerprint: fingerprints[row]}
	for _, earlier := range fingerprints[:row] {
		if earlier == id.fingerprint {
			id.occurrence++
		}
	}
	return id
}

// RowOf finds a run by its identity, which may come from an earlier load.
func (d *Dataset) RowOf(id RunID) (row int32, found bool) {
	passed := int32(0)
	for row, fingerprint := range d.fingerprints() {
		if fingerprint != id.fingerprint {
			continue
		}
		if passed == id.occurrence {
			return int32(row), true
		}
		passed++
	}
	return 0, false
}

// fingerprints adds up a hash of each value that a row has. A sum does not depend on the order of
// the columns, nor on those that only other rows fill.
func (d *Draft) fingerprints() []uint64 {
	sums := make([]uint64, d.Rows)
	for _, c := range d.Identity {
		name := hashText(c.Name())
		hashes := make([]uint64, c.words.len())
		for code, word := range c.Words {
			hashes[code] = mix(name ^ hashText(word))
		}
		for row, code := range c.codes {
			sums[row] += hashes[code]
		}
		for row, value := range c.numbers {
			if !math.IsNaN(value) {
				sums[row] += mix(name ^ numberKey(value))
			}
		}
	}
	return sums
}

func hashText(text string) uint64 {
	hash := fnv.New64a()
	// Writing to a hash cannot fail.
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}

// mix spreads the bits of a hash, so that sums of hashes seldom meet.
func mix(hash uint64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	for range 2 {
		hash = (hash ^ hash>>32) * goldenRatio
	}
	return hash ^ hash>>32
}
