//go:build !linux

package tabular

func adviseHuge[T float64 | uint32 | string]([]T) {}
