package tabular

import (
	"syscall"
	"unsafe"
)

// adviseHuge asks for large pages under a long column. Touching a million rows a small page at a
// time costs a fifth of the whole load.
func adviseHuge[T float64 | uint32 | string](values []T) {
	var one T
	if size := cap(values) * int(unsafe.Sizeof(one)); size >= 2<<20 {
		// It is only advice, and the kernel is free to refuse it.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size), syscall.MADV_HUGEPAGE)
	}
}
