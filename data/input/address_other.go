//go:build !linux

package input

import "math"

func addressSpace() int { return math.MaxInt }
