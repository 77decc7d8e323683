package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sweepscope/sweepscope/ui/export"
)

// exampleModel is that of the example results. Their ttft.p99 is 340 ms at 8 streams, and 2.6 s at 16.
const (
	exampleModel = "acme/tiny-7b"
	quickly      = " --every 10ms --target 'ttft.p99<2s'"
)

// engine is a server of vLLM's metrics, whose requests are like the example results'.
type engine struct {
	*httptest.Server
	streams, scrapes atomic.Int64
	isDown           atomic.Bool
	authorization    atomic.Pointer[string]
}

func startEngine(t *testing.T, model string, streams int64) *engine {
	e := &engine{}
	e.streams.Store(streams)
	e.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e.authorization.Store(new(r.Header.Get("Authorization")))
		if r.Method != http.MethodGet || e.isDown.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		requests := 10 * e.scrapes.Add(1)
		for name, value := range map[string]int64{
			"num_requests_running": e.streams.Load() - 1, "num_requests_waiting": 1,
			"generation_tokens_total":   125 * requests,
			"request_prompt_tokens_sum": 512 * requests, "request_prompt_tokens_count": requests,
			"request_generation_tokens_sum": 125 * requests, "request_generation_tokens_count": requests,
		} {
			_, _ = fmt.Fprintf(w, "vllm:%s{model_name=\"%s\"} %d\n", name, model, value)
		}
	}))
	t.Cleanup(e.Close)
	return e
}

func fakePrometheus(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		const series = `{"metric": {"__name__": %q, "instance": "gpu1"}, "values": [[%d, "2"]]}`
		now := time.Now().Unix()
		_, _ = fmt.Fprintf(w, `{"status": "success", "data": {"result": [`+series+","+series+`]}}`,
			"tgi_batch_current_size", now, "tgi_queue_size", now)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestLiveGivesEachReplicaItsVerdict(t *testing.T) {
	w := newWorkspace(t)
	within, untested := startEngine(t, "tiny-7b", 8), startEngine(t, exampleModel, 9)
	over := startEngine(t, exampleModel, 16)
	urls := strings.Join([]string{within.URL, untested.URL, over.URL, startEngine(t, "other", 2).URL}, " ")
	got := w.ask(t, "sweepscope live "+urls+" results --once"+quickly).
		list("engine", "model", "streams", "running", "waiting", "kv_usage", "safe_load", "verdict")
	const want = "vllm tiny-7b 8 7 1 null 8 within; vllm acme/tiny-7b 9 8 1 null 8 untested; " +
		"vllm acme/tiny-7b 16 15 1 null 8 over; vllm other 2 1 1 null null unknown"
	if got != want || within.scrapes.Load() != 2 {
		t.Errorf("after %d scrapes:\ngot  %s\nwant %s", within.scrapes.Load(), got, want)
	}
	for _, format := range []string{"text", "md", "svg", "html"} {
		contains(t, w.run(t, 0, "sweepscope live results "+untested.URL+quickly+" -o "+format),
			"9 streams now; measured safe to 8, and failed at 16")
	}
	w.run(t, 0, "sweepscope live "+within.URL+" results --once --strict"+quickly)
	w.run(t, statusGateFailed, "sweepscope live "+within.URL+" "+untested.URL+" results --once --strict"+quickly)
}

func TestLiveWithNoPathNeverTakesTheBuiltInData(t *testing.T) {
	w, e := newWorkspace(t), startEngine(t, "qwen3.8-27b", 2)
	got := w.ask(t, "sweepscope live "+e.URL+quickly).list("streams", "safe_load", "verdict")
	if got != "2 null unknown" {
		t.Error(got)
	}
	w.run(t, statusGateFailed, "sweepscope live "+e.URL+" --strict"+quickly)
	for _, flags := range []string{" -d moe-vs-dense", " -w qwen", " --as a=b", " --demo"} {
		w.run(t, statusBadInput, "sweepscope live "+e.URL+flags+quickly)
	}
	s := startServer(t, "--every 10ms --live "+e.URL)
	got = s.ask(t, s.ssh("listed", "")+"live --once").list("streams", "safe_load", "verdict")
	if got != "2 null unknown" {
		t.Errorf("over SSH: %s", got)
	}
}

func TestLiveChoosesAmongDatasetsOnlyByTheirModels(t *testing.T) {
	w, url := newWorkspace(t), startEngine(t, exampleModel, 3).URL
	w.write(t, "other.csv", "model,c,ttft_p99_ms\nbig-70b,1,100\nbig-70b,2,9000\n")
	w.write(t, "same.csv", "model,c,ttft_p99_ms\ntiny-7b,1,100\ntiny-7b,2,9000\n")
	for paths, want := range map[string]string{
		"other.csv results": "within", "same.csv results": "unknown", "same.csv results -d same": "over",
		"other.csv": "unknown", "other.csv -w model=big-70b": "over",
	} {
		if got := w.ask(t, "sweepscope live "+url+" "+paths+quickly).list("verdict"); got != want {
			t.Errorf("%s: %s, want %s", paths, got, want)
		}
	}
}

func TestAServerThatCannotBeReadIsStatusTwo(t *testing.T) {
	w, up, down := newWorkspace(t), startEngine(t, exampleModel, 99), startEngine(t, exampleModel, 2)
	down.Close()
	output := w.run(t, statusBadInput, "sweepscope live "+down.URL+" results -o json"+quickly)
	contains(t, output, `"streams": null`, `"verdict": "unknown", "reason": "connection refused`, `"within": 0`)
	for _, format := range export.Names() {
		if w.run(t, statusBadInput, "sweepscope live "+down.URL+" --strict -o "+format+quickly) == "" {
			t.Errorf("%s: nothing is printed", format)
		}
	}
	contains(t, w.run(t, statusBadInput, "sweepscope live "+up.URL+" "+down.URL+" results --strict"+quickly+" 2>&1"),
		"99 streams now", strings.TrimPrefix(down.URL, "http://")+": connection refused")
}

func TestLiveShowsAndCopiesNoSecret(t *testing.T) {
	w, e := newWorkspace(t), startEngine(t, exampleModel, 3)
	locked := strings.Replace(e.URL, "//", "//me:hunter2@", 1)
	for _, c := range []struct {
		line   string
		status int
	}{
		{"KEY=hunter2 sweepscope live " + e.URL + " results --token-env KEY -o html" + quickly, 0},
		{"sweepscope live " + locked + " results -o html" + quickly, 0},
		{"sweepscope live " + strings.TrimPrefix(locked, "http://") + " -o json" + quickly, 0},
		{"sweepscope live " + locked + " missing/" + quickly, statusBadInput},
		{"sweepscope live " + locked + "%%" + quickly, statusBadInput},
		{"sweepscope live " + e.URL + " --token-env hunter2", statusBadInput},
		{"sweepscope " + locked, statusBadInput},
		{"SWEEPSCOPE_TOKEN=hunter2 sweepscope live " + e.URL + " -o json" + quickly, 0},
	} {
		if output := w.run(t, c.status, c.line+" 2>&1"); strings.Contains(output, "hunter2") {
			t.Errorf("%s shows it:\n%s", c.line, output)
		}
	}
	if got := *e.authorization.Load(); got != "Bearer hunter2" {
		t.Errorf("the server got %q", got)
	}
	u := w.terminal(t, "sweepscope live "+locked+" results"+quickly)
	u.press("", "Within")
	u.press("y", "sweepscope live "+e.URL+" .*results")
	u.press("\r", "q quit")
	if u.finish("q", 0); strings.Contains(u.sent.String(), "hunter2") {
		t.Error("the explorer shows the password")
	}
}

func TestLabelsFromAServerStayText(t *testing.T) {
	w, e := newWorkspace(t), startEngine(t, "=cmd|\x1b[2J<b>", 3)
	unsafeIn := map[string]string{"text": "\x1b", "json": "\x1b", "md": "<b>", "html": "<b>", "csv": ",=cmd"}
	for format, unsafe := range unsafeIn {
		output := w.run(t, 0, "sweepscope live "+e.URL+" results"+quickly+" -o "+format+" 2>&1")
		if strings.Contains(output, unsafe) || strings.Contains(output, "\x1b") || !strings.Contains(output, "cmd") {
			t.Errorf("%s:\n%s", format, output)
		}
	}
}

func TestTheLiveTabFollowsAServerDownAndUp(t *testing.T) {
	w, e := newWorkspace(t), startEngine(t, exampleModel, 3)
	u := w.terminal(t, "sweepscope live "+e.URL+" results"+quickly)
	u.press("", "Within: 3 streams now")
	e.streams.Store(20)
	u.press("", "Over: 20 streams now")
	e.isDown.Store(true)
	u.press("", `(?s)these are .* old.*503`)
	u.press("1", "Peak 620")
	e.isDown.Store(false)
	u.press("2", "Over: 20 streams now")
	u.finish("q", 0)
}

func TestServeReadsOnceForAllClientsAndTakesNoURLFromThem(t *testing.T) {
	e, other := startEngine(t, exampleModel, 3), startEngine(t, exampleModel, 3)
	s := startServer(t, "results --every 1h --live "+strings.Replace(e.URL, "//", "//me:hunter2@", 1))
	first, second := s.terminal(t, s.ssh("listed", "-t")+"live"), s.terminal(t, s.ssh("listed", ""))
	first.press("", "3 streams now")
	second.press("", "2 live")
	second.press("2", "3 streams now")
	first.finish("q", 0)
	second.finish("q", 0)
	for _, command := range []string{
		"live " + other.URL, "live --prometheus x", "live --every 10ms", "serve --live " + other.URL,
	} {
		s.run(t, statusBadInput, s.ssh("listed", "")+command)
	}
	if e.scrapes.Load() != 1 || other.scrapes.Load() != 0 || strings.Contains(first.sent.String(), "hunter2") {
		t.Errorf("%d scrapes, and %d of a client's URL", e.scrapes.Load(), other.scrapes.Load())
	}
	contains(t, s.run(t, statusBadInput, s.ssh("listed", "")+"live --demo 2>&1"), "does not serve")
	plain := startServer(t, "")
	contains(t, plain.run(t, statusBadInput, plain.ssh("listed", "")+"live 2>&1"), "serve --live")
}

func TestADescriptionCannotNameAServer(t *testing.T) {
	w, other := newWorkspace(t), startEngine(t, exampleModel, 3)
	w.write(t, "results/sweepscope.yaml", "version: 1\nviews:\n  now: {command: live, paths: ['"+other.URL+"']}\n")
	w.run(t, statusBadInput, "sweepscope results --view now")
	w.run(t, statusBadInput, "sweepscope tour results")
	if other.scrapes.Load() != 0 {
		t.Error("a server was read that the command line did not name")
	}
}

func TestOnlyTheScraperCanOpenAConnection(t *testing.T) {
	const module = "github.com/sweepscope/sweepscope/"
	const format = `{{range .Imports}}{{if eq . "net" "net/http" "os/exec"}}{{$.ImportPath}}:{{.}} {{end}}{{end}}`
	listing, err := exec.Command("go", "list", "-buildvcs=false", "-f", format, module+"...").Output()
	must(t, err)
	// The SSH server only listens.
	const want = "data/scrape:net data/scrape:net/http ui/serve:net"
	if got := strings.Join(strings.Fields(strings.ReplaceAll(string(listing), module, "")), " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheDemoSaysThatItIsSimulated(t *testing.T) {
	w := newWorkspace(t)
	a := w.ask(t, "sweepscope live --demo")
	// In moe-vs-dense, nex at 60k and cached has a ttft.p95 of 2,558 ms at 12 streams, and of 7,362 ms at 16.
	got := a.list("streams", "safe_load", "failed_load", "verdict")
	if got != "14 12 16 untested" || a.Notes[0].Code != "simulated" {
		t.Errorf("%s, with %v", got, a.Notes)
	}
	contains(t, w.run(t, 0, "sweepscope tour"), "failed at 16 (simulated)")
	u := w.terminal(t, "sweepscope tour")
	u.press("", "nex gives 383 tok/s")
	u.press(strings.Repeat("\x1b[C", 6), `(?s)SIMULATED.*streams now`)
	u.press("\x1b[C", "Dynamo against")
	u.finish("q", 0)
}

func TestAFolderNamedLiveStillOpens(t *testing.T) {
	w := newWorkspace(t)
	contains(t, w.run(t, statusBadInput, "sweepscope live 2>&1"), "needs a URL")
	contains(t, w.run(t, 0, "mv results live && sweepscope live 2>&1"), "live is a path here", "Peak 620")
}

func TestQuittingOnALiveViewWithNoServerKeepsTheCorrections(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "results/sweepscope.yaml", "version: 1\nopen: {command: live}\n")
	u := w.terminal(t, "sweepscope results.csv results")
	u.press("", "q quit")
	u.press("+x=c*2\r", "u undoes")
	u.press("2", "needs a server")
	u.finish("q", 0)
	contains(t, u.sent.String(), "x=c*2")
}
