package format

import (
	"strings"
	"testing"
)

func TestLlamaBenchy(t *testing.T) {
	expectRuns(t, readFixture(t, "llama-benchy.json"),
		"phase=context; context=-; n_depth=2000; prefill_tps=5000; failure=-",
		`@tool=llama-benchy; model=acme/tiny-7b; system=-; phase=-; concurrency=4; context=300; output_len=40
		n_depth=2000; prefill_tps=3000; decode_tps=100; user_tps=26; output_tps=-; ttft.mean=390; ttft.std=6; ttfr=379`,
		"n_depth=9000; decode_tps=-; failure=no request gave a result")
}

func TestLlamaBenchysTableHasARunForEachTwoRows(t *testing.T) {
	expectRuns(t, readFixture(t, "llama-benchy.md"),
		`@tool=llama-benchy; model=acme/tiny-7b; concurrency=4; context=1000; output_len=40; n_depth=0
		prefill_tps=5000.5; decode_tps=100.25; user_tps=26; ttft.mean=390; ttft.std=6; ttfr=380; failure=-`,
		"context=8000; prefill_tps=4000.5; decode_tps=60.25",
		"phase=context; context=-; n_depth=2000; concurrency=1; prefill_tps=4500.5; decode_tps=-",
		"phase=-; context=-; prefill_tps=-; decode_tps=30.25")
}

func TestLlamaBenchysTableOfOneStream(t *testing.T) {
	const table = "| model | test | t/s | ttfr (ms) | est_ppt (ms) | e2e_ttft (ms) |\n|-|-|-|-|-|-|\n" +
		"| m | pp512 | 900.5 ± 1.0 | 60 ± 1 | 55 ± 1 | 61 ± 1 |\n| m | tg32 | 45.5 ± 0.1 | | | |\n"
	f := readAs(t, "a.md", table+"| m | pp1024 | 88")
	expectRuns(t, f, "concurrency=1; context=512; output_len=32; prefill_tps=900.5; decode_tps=45.5; ttft.mean=61")
	expectWarning(t, f, 5, "middle of a row")
	expectRuns(t, readAs(t, "a.md", strings.ReplaceAll(table, "| model |", "| build |")))
}
