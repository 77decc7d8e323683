package read

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweepscope/sweepscope/data/crash"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/recipe"
)

func TestAFileWithoutResultsShowsHowItsRunEnded(t *testing.T) {
	const oom = "torch.OutOfMemoryError: CUDA out of memory"
	busy := strings.Repeat("INFO the engine is busy\n", 50_000)
	for _, c := range []struct {
		name, content string
		sign          Sign
		reason        string
	}{
		{"a.json", " \n", Unfinished, "the file is empty"},
		{"a.json", "{}", Unfinished, "the file holds only {}"},
		{"a.json", `{"date": "2026", "mod`, Unfinished, "the file ends in the middle of a record"},
		{"a.json", `{"error": {"message": "no server"}}`, Declared, "no server"},
		{"a.json", `{"success": false}`, Declared, "success is false"},
		{"a.json", `{"returncode": 137, "stderr": "x\nKilled"}`, Declared, "returncode is 137: Killed"},
		{"a.json", `{"error": null, "exit_code": 0}`, Silent, silent.Reason},
		{"a.json", `{"error": null, "success": true, "exit_code": 0}`, Succeeded, ""},
		{"a.log", "(Worker pid=4) " + oom + "\nERROR: engine died\n", Crashed, oom},
		{"a.log", busy + "Segmentation fault\n", Crashed, "Segmentation fault"},
		{"a.log", "ValueError: survived\n" + busy, Silent, silent.Reason},
		{"a.log", "WARNING failed to import flash\n", Silent, silent.Reason},
		{"a.log", "Namespace(a=1, metrics='ttft,tpot', b=2)\nStarting\n", Silent, silent.Reason},
		{"a.log", "RuntimeError: \x1b]0;title\x07bad\n", Crashed, "RuntimeError: bad"},
		{"a.bin", "\x00\x01\x02\x03", NoSign, ""},
	} {
		file, err := input.Drain(t.Context(), strings.NewReader(c.content), new(atomic.Int64))
		if err != nil {
			t.Fatal(err)
		}
		_, err = Member(t.Context(), file, c.name, recipe.Recipe{})
		if got, _ := Diagnose(t.Context(), file, "", err); got != (Symptom{c.sign, c.reason}) {
			t.Errorf("%.40q shows %+v, want %v and %q", c.content, got, c.sign, c.reason)
		}
	}
}

func TestAReasonKeepsNoCredential(t *testing.T) {
	reason := crash.In([]byte("HTTPError: 401 for https://me:hunter2@example.com/x"))
	if reason == "" || strings.Contains(reason, "hunter2") {
		t.Errorf("the reason is %q", reason)
	}
}
