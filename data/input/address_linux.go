package input

import (
	"math"
	"syscall"
)

// addressSpace is the bytes that ulimit -v allows.
func addressSpace() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return math.MaxInt
	}
	return int(min(limit.Cur, math.MaxInt))
}
