package cell

import "testing"

func TestAStatusFailsOnlyByAWordThatItDoesNotDeny(t *testing.T) {
	for status, want := range map[string]bool{
		"FAILED": true, "timed_out": true, "CUDA out of memory": true, "OOMKilled": true, "cudaOOM": true,
		"RuntimeError": true, "no response: timeout": true, "10 errors": true, "rank 0 failed": true,
		"completed": false, "no_error": false, "NoErrors": false, "finished without errors": false,
		"8 passed, 0 failed": false, "bloom-7b": false, "headroom ok": false,
	} {
		if got := SaysFailed("status", status); got != want {
			t.Errorf("%q: failed is %v", status, got)
		}
	}
}
