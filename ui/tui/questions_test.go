package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/data/session"
)

func TestAMetricIsFoundByItsHeaderOrItsUnit(t *testing.T) {
	lab(t, "lab/a.csv", "c,ttft_p50_ms,throughput_req_per_sec\n1,20.5,3.5\n4,30.5,9.5\n")
	for _, typed := range []string{"throughput", "req/s"} {
		explore(t, session.Options{}, "lab").keys("m;"+typed+";enter").expect(t, "9.5 req/s")
	}
}

const lengths = `model,queued,context,output_tps
a,no,1024,100.5
a,yes,2048,80.5
a,no,4096,60.5
a,no,2048,81.5
b,no,1024,50.5
b,no,2048,40.5
b,no,4096,30.5
`

func TestOtherRowsKeepTheAxisAndAMixedColumnIsAskedAbout(t *testing.T) {
	lab(t, "lab/a.csv", lengths)
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "by context", "queued")
	u.keys("r;down;space;enter").expect(t, "by context", "Runs that differ in queued are mixed. Does it matter?")
	u.keys("A;enter").has(t, "role queued=provenance").lacks(t, "mixed")
	u.expect(t, "81")
}

func TestEveryOpenQuestionCanBeReached(t *testing.T) {
	lab(t, "lab/a.csv", strings.Replace(fleet, "ttft_ms", "ttft", 1)+"qwen3-32B,h100,1,1,100,200,500\n",
		"lab/sweepscope.yaml", "version: 1\nopen: {command: pivot, metric: ttft}\n")
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "A answer +1")
	u.keys("A").expect(t, "another question…", "seems to have")
	u.keys("end;enter").expect(t, "yes, one")
}

func TestTwoColumnsOfOneSettingAreJoined(t *testing.T) {
	lab(t, "lab/a.csv", "model,level,crowd,output_tps\nm,1,,100.5\nm,10,,500.5\nm,,25 active people,700.5\n")
	u := explore(t, session.Options{}, "lab").keys("K;c;level;enter;o;K;c;crowd;enter;j;level;enter")
	u.expect(t, "crowd is now level", "by level", "level=25")
}

const twoKinds = "model,c,output_tps,ttft_p50_ms\na,1,100.5,20.5\na,4,300.5,40.5\nsim,4,9000.5,1.5\n"

func TestTheViewToOpenOnIsSavedWithTheCorrections(t *testing.T) {
	lab(t, "lab/a.csv", twoKinds, "lab/sweepscope.yaml", "# Ours.\nversion: 1\n")
	u := explore(t, session.Options{}, "lab").keys("K")
	u.lacks(t, "open on this view")
	u.keys("esc;K;L;e;host=rig;enter;/;model=a;enter;m;ttft;enter;Z").expect(t, "o and open on this view")
	u.keys("o;enter").expect(t, "1 correction and the opening view saved")
	const want = "# Ours.\nversion: 1\nlabels:\n  host: rig\n" +
		"open:\n  command: pivot\n  where: model=a\n  metric: ttft.p50\n"
	if text, _ := os.ReadFile("lab/sweepscope.yaml"); string(text) != want {
		t.Errorf("it wrote %q", text)
	}
	explore(t, session.Options{}, "lab").expect(t, "Lowest TTFT p50 20.5 ms", "model=a")
}

func TestTheViewToOpenOnIsForItsOwnTabAndKeptForAFolderThatIsReadOnly(t *testing.T) {
	lab(t, "lab/a.csv", twoKinds, "lab/b.csv", "gpu,batch,prefill_tps,watts\nx,1,900.5,300\nx,2,1500.5,350\n")
	if err := os.Chmod("lab", 0o555); err != nil {
		t.Fatal(err)
	}
	folder, _ := filepath.Abs("lab")
	t.Cleanup(func() { _ = os.Chmod(folder, 0o755) })
	options := session.Options{Config: t.TempDir()}
	explore(t, options, "lab").keys("/;output_tps<1000;enter;K;O;enter").expect(t, "the opening view saved")
	u := explore(t, options, "lab")
	u.expect(t, "Peak 300 tok/s")
	u.keys("2").expect(t, "1500")
	u.lacks(t, "opening view")
}

func TestSavingSaysThatTheViewIsNotKept(t *testing.T) {
	u := exploreFleet(t).keys("K;L;e;system=vllm;enter;Z")
	u.lacks(t, "filter, metric")
	u.keys("esc;/;c>0;enter;Z").expect(t, "The view's filter, metric and axes are not among these")
}

func TestAllButSomeFilesAreSkipped(t *testing.T) {
	lab(t, "lab/x/sweep.csv", "c,output_tps\n1,100.5\n2,190.5\n", "lab/y/sweep.csv", "c,output_tps\n1,90.5\n2,170.5\n",
		"lab/x/sim.csv", "c,output_tps\n1,9000.5\n2,9900.5\n")
	u := explore(t, session.Options{}, "lab").keys("K;F;y/sweep;enter;*")
	u.expect(t, "*/sweep.csv", "2 files")
	u.keys("enter;o")
	u.has(t, "use *=skipped; use */sweep.csv=runs").expect(t, "Peak 190 tok/s", "now 4 runs")
}

func TestSeveralLabelsAreGivenAtOnceAndCountAsVaried(t *testing.T) {
	u := exploreFleet(t).keys("K;L;/;c=8 host=h100;enter;engine=tuned context=1k;enter")
	u.has(t, "set engine=tuned where c=8 host=h100; set context=1k where c=8 host=h100")
	u = exploreFleet(t).keys("K;L;e;note=two words;enter")
	u.has(t, "label note=two words")
	lab(t, "lab/a.csv", "c,output_tps\n1,100.5\n2,190.5\n1,110.5\n2,210.5\n")
	explore(t, session.Options{}, "lab").keys("K;L;/;output_tps=110.5,210.5;enter;caching=on;enter").
		expect(t, "varied concurrency, caching")
}

func TestRepeatsThatWentToTwoAddressesAreAskedAbout(t *testing.T) {
	const rows = "endpoint,c,output_tps\nhttp://lab:8001,1,100.5\nhttp://lab:8001,4,300.5\n"
	lab(t, "lab/a.csv", rows+"http://lab:8003,1,101.5\nhttp://lab:8003,4,340.5\n")
	u := explore(t, session.Options{}, "lab")
	u.expect(t, "Merged runs went to another endpoint")
	u.keys("A;enter").has(t, "role endpoint=dimension").lacks(t, "median")
	lab(t, "lab/a.csv", rows+"http://lab:8003,8,501.5\n")
	explore(t, session.Options{}, "lab").lacks(t, "another endpoint")
}
