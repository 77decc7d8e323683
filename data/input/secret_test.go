package input

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"maxOutputTokens": "max output tokens",
		"--HF_TOKEN":      "hf token",
		"ttft.p95Ms":      "ttft p95 ms",
		"并发 (µs)":         "并发 µs",
	} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("%s has the words %q, want %q", name, got, want)
		}
	}
}

func TestNamesOfSecrets(t *testing.T) {
	for name := range strings.FieldsSeq("api_key OPENAI_API_KEY apiKey hf_token token password extra_headers") {
		if !IsSecret(name) {
			t.Errorf("%s is not taken for a secret", name)
		}
	}
	for name := range strings.FieldsSeq("max_tokens tokenizer time_to_first_token author token_throughput") {
		if IsSecret(name) {
			t.Errorf("%s is taken for a secret", name)
		}
	}
}

func TestNamesOfPrompts(t *testing.T) {
	for name, want := range map[string]bool{
		"prompt": true, "generated_texts": true, "systemMessage": true,
		"prompt_len": false, "context": false, "response_time": false,
	} {
		if got := IsPrompt(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestRedactHidesTheValueAndKeepsTheRest(t *testing.T) {
	const madeUp = "made0up0for0a0test"
	for _, text := range []string{
		"bench --api-key %s --port 8000",
		"bench --hf-token=%s",
		"bench -H %s",
		"Bearer %s",
		"HF_TOKEN=%s python bench.py",
		"password: %s, user: ann",
		"https://%s@example.com/v1",
		"https://example.com/v1?sig=%s&n=1",
	} {
		want := fmt.Sprintf(text, hidden)
		if got := Redact(fmt.Sprintf(text, madeUp)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for text, want := range map[string]string{
		"bench --api-key 'two words' -n 1": "bench --api-key " + hidden + " -n 1",
		"sk-" + madeUp:                     hidden,
	} {
		if got := Redact(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRedactKnowsACredentialByTheShapeOfItsNameOrItsPlace(t *testing.T) {
	const madeUp = "made-up-0001"
	for _, text := range []string{
		"GITLAB_TOKEN=%s GROQ_KEY=%[1]s DB_PASS=%[1]s mail_pass=%[1]s bench",
		"acmeToken: %s", "**acme_token:** %s", "env.ACME_KEY_2=%s",
		"bench --acme-token %s --max-tokens 8",
		"curl -u bob:%s localhost", "curl -su 'bob:%s' localhost", "curl -ubob:%s x", "curl --user=bob:%s x",
		"sshpass -p %s ssh box", "docker login -u bob -p %s", "wandb login %s",
		"https://hooks.example.com/%s done", "https://example.com/api/webhooks/%s", "https://example.com/v2/hook/%s",
		"https://example.com/x?X-Amz-Signature=%s&n=1",
		"Authorization: %s --port 8000", "Cookie: %s", `{"Authorization": "%s", "n": 1}`,
		`extra="--tokenizer acme --acme-token %s" n=1`,
		"--no-auth --acme-token %s",
	} {
		if got, want := Redact(fmt.Sprintf(text, madeUp)), fmt.Sprintf(text, hidden); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for text, want := range map[string]string{
		`["--api-key", "%s", "--port", "1"]`:      `["--api-key", %s, "--port", "1"]`,
		`['--api-key','%s']`:                      `['--api-key',%s]`,
		`["--api-key=%s", "-n"]`:                  `["--api-key=%s", "-n"]`,
		`"[\"--api-key\", \"%s\"]"`:               `"[\"--api-key\", %s]"`,
		`{\"acme_token\": \"%s\", \"n\": 1}`:      `{\"acme_token\": %s, \"n\": 1}`,
		`["curl", "-u", "bob:%s"]`:                `["curl", "-u", "bob:%s"]`,
		`["-H", "X-Acme: %s"]`:                    `["-H", %s]`,
		"Authorization: Token %s":                 "Authorization: %s",
		"authorization=Acme-V1 %s, n=1":           "authorization=%s, n=1",
		"postgres://bob:p@%s@db/runs":             "postgres://%s@db/runs",
		"-----BEGIN EC PRIVATE KEY-----\n%s\n---": "-----BEGIN EC PRIVATE KEY-----%s",
	} {
		if got, want := Redact(fmt.Sprintf(text, madeUp)), fmt.Sprintf(want, hidden); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRedactKnowsATokenByItsStart(t *testing.T) {
	const rest = "made0up0for0a0test"
	const starts = "sk- sk-ant- sk_live_ nvapi- ghp_ ghr_ github_pat_ glpat- xoxb- xapp- AKIA ASIA " +
		"AIza ya29. gsk_ tgp_v1_ dckr_pat_ dop_v1_ tskey- wandb_v1_ whsec_ hf_ xai- pplx- csk- r8_ fw_ " +
		"rpa_ npm_ dapi eyJmade0up0.made0up0."
	for start := range strings.FieldsSeq(starts) {
		if got := Redact("with " + start + rest + " on"); got != "with "+hidden+" on" {
			t.Errorf("%s: got %q", start, got)
		}
	}
}

func TestMostRandomKeysAreKnownWithoutAName(t *testing.T) {
	const alphabet, tries = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 1000
	random, missed := rand.New(rand.NewPCG(1, 2)), 0
	for range tries {
		key := make([]byte, 40)
		for i := range key {
			key[i] = alphabet[random.IntN(len(alphabet))]
		}
		if Redact(string(key)) == string(key) {
			missed++
		}
	}
	if missed > tries/20 {
		t.Errorf("%d of %d were shown", missed, tries)
	}
}

func TestAMaskGoesByNameAndValue(t *testing.T) {
	for _, c := range []struct {
		name, value string
		isHidden    bool
	}{
		{"gitlab_token", "abc", true}, {"GROQ_KEY", "abc", true}, {"mail_pass", "hunter2", true},
		{"acme_key", "made-up-0001", true}, {"db_pass", "123456", true}, {"mail_pass", "123abc", true},
		{"acme_key", "fp8", false}, {"model_key", "tiny-7b-instruct", false}, {"CONFIG_KEY", "tp2-fp8-long", false},
		{"ttft_pass", "PASS", false}, {"latency_pass", "✅", false}, {"pass", "second", false},
		{"eos_token", "<|end|>", false}, {"joules_token", "0.35 J", false}, {"time_to_first_token", "slow", false},
		{"tokenizer", "acme/tiny-7b", false}, {"max_tokens", "unlimited", false}, {"bypass", "router", false},
	} {
		got := MaskOf(c.name).Apply(c.value)
		if (got != c.value) != c.isHidden || c.isHidden && strings.Contains(got, c.value) {
			t.Errorf("%s = %s became %s", c.name, c.value, got)
		}
	}
}

func TestWhatMayBeALabelIsHiddenButStaysDistinct(t *testing.T) {
	mask := MaskOf("arm_key")
	one, other := mask.Apply("baseline-fp8"), mask.Apply("baseline-awq")
	if one == other || one != mask.Apply("baseline-fp8") || mask.Apply(one) != one ||
		Redact("arm_key="+one) != "arm_key="+one {
		t.Errorf("got %s and %s", one, other)
	}
}

func TestRedactLeavesSettingsAlone(t *testing.T) {
	for _, text := range []string{
		"hf_transformers4bit", "hf_text_generation_inference", "xai-grok-2-mini-public", "pplx-70b-online-chat",
		"flask-baseline-server", "Basic benchmark results", "time_to_first_token=0.35", "Time to first token: 35 ms",
		"perf -u localhost:8001 -m tiny", "bench -u http://localhost:8000", "docker run -u 1000:1000 image",
		"python -u bench.py", "auth=off, model_key=tiny-7b-instruct", "Key findings", "token throughput-per-second",
		"pass@1: 0.82", "Pass 2: warm cache", "--bypass-router strict", "path=/data/signals/run",
		"0123456789abcdef0123456789abcdef01234567", "Llama31Nemotron70BInstructHFQuantizedW4A16",
		"bench --max-tokens 512 --tokenizer acme/tiny-7b",
		"max_tokens=512,high_throughput=true",
		"https://example.com/v1/completions",
		"tg128 @ d4096",
	} {
		if got := Redact(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
