package format

import "testing"

func TestLlamaBenchy(t *testing.T) {
	expectRuns(t, readFixture(t, "llama-benchy.json"),
		"phase=context; context=-; n_depth=2000; prefill_tps=5000; failure=-",
		`@tool=llama-benchy; model=acme/tiny-7b; system=-; phase=-; concurrency=4; context=300; output_len=40
		n_depth=2000; prefill_tps=3000; decode_tps=100; user_tps=26; output_tps=-; ttft.mean=390; ttft.std=6; ttfr=379`,
		"n_depth=9000; decode_tps=-; failure=no request gave a result")
}
