package cli

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"
	"testing"
)

// madeUp is in every credential of these tests, and in no other text.
const madeUp = "made0up0secret"

// credentials are each a name, and a value to be found under it.
var credentials = [][2]string{
	{"gitlab_token", madeUp}, {"GROQ_KEY", madeUp}, {"mistral_key", madeUp}, {"mail_pass", madeUp}, {"api_key", madeUp},
	{"hdr", "Authorization: Token " + madeUp}, {"fetch", "curl -u bob:" + madeUp + " localhost"},
	{"args", `["--api-key", "` + madeUp + `"]`}, {"pat", "github_pat_" + madeUp},
	{"notify", "https://hooks.example.com/services/" + madeUp},
}

func quotedJSON(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// carriers write a run of 111 tok/s, with a credential at some place in the file.
var carriers = map[string]func(name, value string) string{
	"tool.json": func(name, value string) string {
		return fmt.Sprintf(`{"backend": "hf_transformers", "model_id": "tiny", "completed": 9, "max_concurrency": 1, `+
			`"request_throughput": 1, "output_throughput": 111, "mean_ttft_ms": 5, %q: %s}`, name, quotedJSON(value))
	},
	"nested.json": func(name, value string) string {
		return fmt.Sprintf(
			`{"env": {%q: %s}, "runs": [{"conc": 1, "output_tok_s": 111}, {"conc": 2, "output_tok_s": 222}]}`,
			name, quotedJSON(value))
	},
	"beside.yaml": func(name, value string) string {
		return fmt.Sprintf("%s: %s\nruns:\n- {conc: 1, output_tok_s: 111}\n- {conc: 2, output_tok_s: 222}\n",
			name, quotedJSON(value))
	},
	"column.csv": func(name, value string) string {
		cell := `"` + strings.ReplaceAll(value, `"`, `""`)
		return fmt.Sprintf("conc,output_tok_s,%s\n1,111,%s\"\n2,222,%[2]s2\"\n", name, cell)
	},
	"comment.csv": func(name, value string) string {
		return fmt.Sprintf("# %s: %s\nconc,output_tok_s\n1,111\n2,222\n", name, value)
	},
	"heading.md": func(name, value string) string {
		const section = "## %s: %s%d\n\n| conc | output tok/s |\n|--|--|\n| 1 | %d |\n| 2 | 999 |\n\n"
		return fmt.Sprintf(section, name, value, 1, 111) + fmt.Sprintf(section, name, value, 2, 222)
	},
	"title.md": func(name, value string) string {
		return fmt.Sprintf("# Run with %s=%s\n\n| conc | output tok/s |\n|--|--|\n| 1 | 111 |\n\n"+
			"# Other %[1]s=%[2]s\n\n| batch | ttft ms |\n|--|--|\n| 1 | 222 |\n", name, value)
	},
	"heading.html": func(name, value string) string {
		const section = "<h2>%s=%s%d</h2><table><tr><th>conc<th>output tok/s<tr><td>1<td>%d</table>"
		value = html.EscapeString(value)
		return "<html>" + fmt.Sprintf(section, name, value, 1, 111) + fmt.Sprintf(section, name, value, 2, 222)
	},
	"transposed.md": func(name, value string) string {
		return fmt.Sprintf("| metric | a | b |\n|--|--|--|\n| concurrency | 1 | 2 |\n| output tok/s | 111 | 222 |\n"+
			"| ttft ms | 5 | 6 |\n| %s | %s | %[2]s2 |\n", name, value)
	},
	"pairs.txt": func(name, value string) string {
		return fmt.Sprintf("concurrency: 1\n%s: %s\noutput tok/s: 111\nttft ms: 5\n", name, value)
	},
	"header.md": func(name, value string) string {
		return fmt.Sprintf(
			"Output tok/s:\n\n| conc | %s=%s | %[1]s=%[2]s2 |\n|--|--|--|\n| 1 | 111 | 5 |\n| 2 | 222 | 6 |\n",
			name, value)
	},
	"echoed.log": func(name, value string) string {
		const block = "=== %s=%s%d ===\nconcurrency = 1\noutput tok/s = %d\nttft ms = 5\n\n"
		return fmt.Sprintf(block, name, value, 1, 111) + fmt.Sprintf(block, name, value, 2, 222)
	},
	"keys.json": func(name, value string) string {
		return fmt.Sprintf(`{%s: {"conc": 1, "output_tok_s": 111}, %s: {"conc": 2, "output_tok_s": 222}}`,
			quotedJSON(name+"="+value), quotedJSON(name+"="+value+"2"))
	},
}

func TestNoCommandShowsACredential(t *testing.T) {
	w := newWorkspace(t)
	for file, carry := range carriers {
		for _, credential := range credentials {
			w.write(t, file, carry(credential[0], credential[1]))
			var all strings.Builder
			for _, command := range []string{"table", "show", "columns", "files", "check", "list", "pivot"} {
				Run(t.Context(), []string{command, w.path(file), "-o", "json"}, Env{Stdout: &all, Stderr: &all})
			}
			before, _, isShown := strings.Cut(all.String(), madeUp)
			if isShown {
				t.Errorf("%s shows %s after %q", file, credential[0], before[max(len(before)-60, 0):])
			}
			if !strings.Contains(all.String(), "111") {
				t.Errorf("%s with %s lost its run", file, credential[0])
			}
		}
	}
}

func TestRunsThatDifferOnlyInAHiddenLabelStayApart(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "arms.csv",
		"arm_key,conc,output_tok_s\nbaseline-a,1,100\nbaseline-a,2,180\nbaseline-b,1,300\nbaseline-b,2,560\n")
	contains(t, w.run(t, 0, "sweepscope pivot arms.csv -o csv"), "100", "180", "300", "560")
}
