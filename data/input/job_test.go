package input

import (
	"context"
	"errors"
	"math"
	"runtime"
	"testing"
)

const gibibyte = 1 << 30

func limited(t *testing.T, bytes int) context.Context {
	t.Helper()
	ctx, release := LimitMemory(t.Context(), bytes)
	t.Cleanup(release)
	return ctx
}

func TestCancelledWorkIsNotWaitedForAndEndsAtItsNextCheck(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	library, wentOn := make(chan struct{}), make(chan bool, 2)
	_, err := Run(ctx, func(job *Job) (int, error) {
		defer func() { wentOn <- false }()
		cancel()
		<-library
		job.Check()
		wentOn <- true
		return 1, nil
	})
	close(library)
	if <-wentOn || !errors.Is(err, context.Canceled) {
		t.Errorf("the work went on, or the error is %v", err)
	}
}

func TestAJobThatHasEndedStopsNoOther(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	ended, err := Run(ctx, func(job *Job) (*Job, error) { return job, nil })
	must(t, err)
	cancel()
	got, err := Run(t.Context(), func(*Job) (int, error) {
		ended.Check()
		return 1, nil
	})
	if got != 1 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestWhatWouldNotFitIsRefusedAtItsLineBeforeItIsAllocated(t *testing.T) {
	// The second would fit if nothing else were in use.
	for _, count := range []int{math.MaxInt32, gibibyte / 8} {
		grown := 0
		_, err := Run(limited(t, gibibyte), func(job *Job) (int, error) {
			job.Pass(7)
			grown = cap(Grow(job, []float64{1}, count-1))
			return 0, nil
		})
		expectOverLimit(t, err, "line 7: over the limit of 1024 MiB of memory to load")
		if grown > 0 {
			t.Errorf("room was made for %d numbers", grown)
		}
	}
}

func TestWhatFitsIsGranted(t *testing.T) {
	values, err := Run(limited(t, gibibyte), func(job *Job) ([]int, error) {
		job.Need(gibibyte / 2)
		return Grow(job, []int{5}, 100), nil
	})
	if err != nil || len(values) != 1 || values[0] != 5 || cap(values) < 101 {
		t.Errorf("got %v with room for %d, %v", values, cap(values), err)
	}
}

func TestMemoryThatGrowsUnannouncedEndsTheWork(t *testing.T) {
	_, err := Run(limited(t, mebibyte), func(job *Job) (int, error) {
		held := make([]byte, 2*mebibyte)
		for {
			job.Pass(3)
			runtime.GC()
			runtime.KeepAlive(held)
		}
	})
	expectOverLimit(t, err, "line 3: over the limit of 1 MiB of memory to load")
}

func TestTheLimitOnMemoryRisesOnRequestAndStaysWithinTheAddressSpace(t *testing.T) {
	for _, c := range []struct{ chosen, addressSpace, least, most int }{
		{0, math.MaxInt, 3 * gibibyte, 3 * gibibyte},
		{gibibyte, math.MaxInt, 3 * gibibyte, 3 * gibibyte},
		{16 * gibibyte, math.MaxInt, 16 * gibibyte, 16 * gibibyte},
		{0, 8 * gibibyte, 3 * gibibyte, 3 * gibibyte},
		{16 * gibibyte, 4 * gibibyte, 3 * gibibyte / 2, 5 * gibibyte / 2},
		{0, gibibyte, gibibyte / 8, gibibyte / 2},
	} {
		if got := memoryLimit(c.chosen, c.addressSpace); got < c.least || got > c.most {
			t.Errorf("%+v: the limit is %d", c, got)
		}
	}
}
