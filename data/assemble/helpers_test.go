package assemble

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweepscope/sweepscope/data/describe"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/read"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/recipe"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// served writes a vLLM result whose figures follow from its throughput. Later members win.
func served(concurrency int, throughput float64, more ...string) string {
	members := []string{
		`"model_id": "m", "tokenizer_id": "m", "num_prompts": 100, "completed": 100, "request_rate": "inf"`,
		`"total_input_tokens": 102400, "total_output_tokens": 10000`,
		fmt.Sprintf(`"max_concurrency": %d, "output_throughput": %v`, concurrency, throughput),
		fmt.Sprintf(`"mean_ttft_ms": %v, "median_tpot_ms": %v`, throughput/7, 1000/throughput),
	}
	return "{" + strings.Join(append(members, more...), ", ") + "}"
}

// printed writes the console block of a run that served wrote.
func printed(throughput float64) string {
	return fmt.Sprintf("=== Serving Benchmark Result ===\nSuccessful requests: 100\n"+
		"Output token throughput (tok/s): %.2f\nMean TTFT (ms): %.2f\n%s\n",
		throughput, throughput/7, strings.Repeat("=", 50))
}

// folder makes the input of a folder from pairs of a path and its content.
func folder(t *testing.T, r recipe.Recipe, files ...string) *Input {
	t.Helper()
	in := &Input{Name: "lab", Path: "lab", IsFolder: true, Recipe: r, Description: &describe.Description{}}
	for i := 0; i < len(files); i += 2 {
		path := files[i]
		file, err := input.Drain(t.Context(), strings.NewReader(files[i+1]), new(atomic.Int64))
		must(t, err)
		content, err := read.Member(t.Context(), file, path, r)
		must(t, err)
		in.Files = append(in.Files, &File{Content: content, Path: path, Names: strings.Split(input.Stem(path), "/")})
	}
	return in
}

// through runs the stages up to one, and gives what that one decided.
func through(t *testing.T, last string, inputs ...*Input) (*experiment, []decision) {
	t.Helper()
	e, err := start(nil, inputs, Options{})
	must(t, err)
	for _, s := range stages {
		decisions := s.run(e)
		e.record(decisions)
		if s.name == last {
			return e, decisions
		}
	}
	t.Fatalf("no stage is named %s", last)
	return nil, nil
}

// after runs the stages up to one on a folder, and gives its first part.
func after(t *testing.T, last string, files ...string) (*part, []decision) {
	t.Helper()
	e, decisions := through(t, last, folder(t, recipe.Recipe{}, files...))
	return e.parts[0], decisions
}

// expectValues checks a column's labels, given with commas between them.
func expectValues(t *testing.T, p *part, name, want string) {
	t.Helper()
	c := p.Column(name)
	if c == nil {
		t.Fatalf("no column %s among %v", name, model.Names(p.Columns))
	}
	var values []string
	for _, row := range p.allRows() {
		values = append(values, c.Text(row))
	}
	if got := strings.Join(values, ","); got != want {
		t.Errorf("%s is %s, want %s", name, got, want)
	}
}

func expectNoColumn(t *testing.T, p *part, names ...string) {
	t.Helper()
	for _, name := range names {
		if p.Column(name) != nil {
			t.Errorf("there is a column %s", name)
		}
	}
}

// expectDecision checks that a stage made a choice about a subject, for a reason.
func expectDecision(t *testing.T, decisions []decision, subject, choice, reason string) {
	t.Helper()
	matches := func(d decision) bool {
		return d.Subject == subject && d.Choice == choice && strings.Contains(d.Reason, reason)
	}
	if !slices.ContainsFunc(decisions, matches) {
		var made []model.Decision
		for _, d := range decisions {
			made = append(made, d.Decision)
		}
		t.Errorf("no decision that %s is %s because %q among %v", subject, choice, reason, made)
	}
}
