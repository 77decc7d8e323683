version: 1
title: Two tenants on one A100, under the Nodus shim and native MPS
summary: >
  A heavy chat load at 12 and 16 requests a second, shared between two vLLM engines on one GPU.
credit: Publisher unknown
facts:
  hardware: NVIDIA A100-SXM4-40GB
  model: Qwen/Qwen3-1.7B-FP8
  date: 2026-10-29
  targets: TTFT within 1 s and TPOT within 0.1 s, for 99% of requests
  tenants: 2, each an engine of 18 GiB with a vLLM target of 16.2 GiB
  batching: max_num_batched_tokens 8192, max_num_seqs 64
  requests: 1,023 to 1,026 tokens in and 256 out, offered for 120 s
caveats:
  - Everything comes from one seed.
  - >
    MPS at 12 req/s reports 86.96% attainment, although its p99 latencies are well inside the targets
    and all of its output counts as goodput. At 16 req/s it reports 31.7%, while 36.5% of its output
    is goodput.
  - >
    At 12 req/s, dividing Nodus's attainment, throughput and kernel-busy share by 1.15 gives those of
    MPS. Nobody has explained that, so do not quote the difference between the two as a result.
labels:
  model: Qwen/Qwen3-1.7B-FP8
  host: NVIDIA A100-SXM4-40GB
  gpus: 1
  date: 2026-10-29
columns:
  offered: {role: provenance}
  kernel_busy_mean_percent: {role: metric}
target: ttft.p99<=1s tpot.p99<=100ms
doubts:
  - where: system=native_mps_100 rate=12
    columns: [attainment, output_tps, output_tps_per_gpu, goodput_tps, kernel_busy_mean_percent]
    message: attainment, throughput and kernel-busy are each Nodus's divided by 1.15, for no known reason
open:
  command: slo
