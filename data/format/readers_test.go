package format

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// eachFixture gives the path and the text of every fixture.
func eachFixture(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := filepath.WalkDir(fixtures, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		texts[path] = string(text)
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("%d fixtures, %v", len(texts), err)
	}
	return texts
}

// expectSound checks what the tables that are made of runs rely on.
func expectSound(t *testing.T, f *File) {
	t.Helper()
	for _, r := range f.Runs {
		if r.Format == "" || r.Tool == "" {
			t.Errorf("%s: a run has the format %q and the tool %q", f.Path, r.Format, r.Tool)
		}
		for i := range r.cells {
			c := &r.cells[i]
			if r.find(c.name) != c {
				t.Errorf("%s: %s is set twice", f.Path, c.name)
			}
			if c.text != "" && !math.IsNaN(c.number) {
				t.Errorf("%s: %s is both text and a number", f.Path, c.name)
			}
			d, inVocabulary := metric.Lookup(c.name)
			if inVocabulary && !isUsersOwn(c) && (c.role != d.Role || c.unit() != d.Unit || c.better != d.Better) {
				t.Errorf("%s: %+v is not as the vocabulary has it", f.Path, *c)
			}
		}
	}
}

func TestEveryFormatHasAFixtureThatReadsSoundly(t *testing.T) {
	read := map[*format]bool{}
	for path, text := range eachFixture(t) {
		f := readAs(t, path, text)
		expectSound(t, f)
		read[f.current] = read[f.current] || f.Recognised()
	}
	for i := range formats {
		if !read[&formats[i]] {
			t.Errorf("no fixture is read as %s, format %d of the list", formats[i].name, i+1)
		}
	}
}

// everyValue lists a tree's values, at any depth.
func everyValue(n *doc.Node) (values []*doc.Node) {
	for i := range n.Items {
		values = append(values, &n.Items[i])
		values = append(values, everyValue(&n.Items[i])...)
	}
	return values
}

func TestARecordReadsSoundlyWithAnyValueGoneOrOfAnotherKind(t *testing.T) {
	for path, text := range eachFixture(t) {
		record := doc.Parse([]byte(text))
		if record.Is(doc.List) {
			record = record.Get("0")
		}
		if record == nil {
			continue
		}
		for _, value := range everyValue(record) {
			sound := *value
			for _, damaged := range []doc.Node{
				{Key: "renamed"},
				{Key: sound.Key},
				{Key: sound.Key, Kind: doc.List},
				{Key: sound.Key, Kind: doc.Object},
				textNode(sound.Key, "text"),
				*numberNode(sound.Key, model.Uncapped),
			} {
				*value = damaged
				f := fileAt(path)
				f.Record(record, "json")
				expectSound(t, f)
			}
			*value = sound
		}
	}
}

func TestTextReadsSoundlyWhereverItIsCutOff(t *testing.T) {
	for path, text := range eachFixture(t) {
		if doc.LooksLikeJSON([]byte(text)) || filepath.Ext(path) == ".yaml" {
			continue
		}
		whole := len(readAs(t, path, text).Runs)
		for end := range len(text) {
			f := readAs(t, path, text[:end])
			expectSound(t, f)
			if len(f.Runs) > whole {
				t.Errorf("%s has %d runs, but %d when cut at byte %d", path, whole, len(f.Runs), end)
			}
		}
	}
}

func TestACellNamesTheKeyThatItCameFrom(t *testing.T) {
	for name, sources := range map[string]string{
		"vllm-serve.json":    "model=model_id; concurrency=max_concurrency; ttft.p50=median_ttft_ms",
		"vllm-latency.json":  "e2e.p99=percentiles.99",
		"aiperf-0.8.json":    "tpot.p50=inter_token_latency.p50; context=input.prompt.input_tokens.mean",
		"guidellm-0.4.json":  "e2e.p99.9=request_latency.p999; rps=requests_per_second.mean",
		"agg_tiny_8k1k.json": "output_tps=output_tput_per_gpu x GPUs",
	} {
		r := readFixture(t, name).Runs[0]
		expectValues(t, name, sources, func(name string) string { return r.find(name).source })
	}
}
