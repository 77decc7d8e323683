version: 1
title: A mixture of experts against a dense model on RTX 5090
summary: >
  Two models under vLLM, swept from 1 to 32 streams at three long contexts, with the prompt cold
  and with it already in the prefix cache.
credit: Scalably, https://huggingface.co/datasets/Scalably/moe-vs-dense-vllm-rtx5090
facts:
  hardware: RTX 5090, on two hosts (rental and rig)
  engine: vLLM
  nex-n2.5-mini: ProCreations/Nex-N2.5-mini-NVFP4, the mixture of experts
  qwen3.8-27b: unsloth/Qwen3.8-27B-NVFP4, the dense model
  date: not stated
  article: https://scalably.io/blog/moe-vs-dense-llm-inference-vllm-benchmark-rtx-5090
caveats:
  - Output throughput is over wall time, prefill included, which is why cold runs are so slow.
  - >
    The two hosts have no configuration in common, so a difference between them may be the host's.
    Qwen at 120k, cold, seems to double at 32 streams only because that run moved to rig.
  - Five cold qwen cells of the grid were never measured.
columns:
  aggregate_output_tok_s: output_tps
  per_stream_tok_s_median: user_tps
  kv_usage_max: kv_usage:fraction
  evidence_id: {role: provenance}
  phase_tag: {role: provenance}
open:
  command: pivot
  where: cache=cached
