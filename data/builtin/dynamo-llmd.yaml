version: 1
title: Dynamo against llm-d on two DGX Sparks
summary: >
  Disaggregated serving, with prefill on one node and decode on the other, swept from 1 to 32 streams
  over three workloads.
credit: Publisher unknown
facts:
  hardware: two NVIDIA DGX Spark GB10 nodes; spark-01 prefills and spark-02 decodes
  model: nvidia/NVIDIA-Nemotron-3.5-Lightning-30B-A3B-NVFP4
  date: 2026-08-30
  tool: AIPerf 0.12.0
  prefix caching: off
  KV transfer: NIXL; through the frontend for Dynamo, and through a decode sidecar for llm-d
caveats:
  - Samples are tiny. Twelve runs have two requests, and none has more than 32, so a p95 is close to the maximum.
  - The source gives no unit for its times; they are milliseconds.
  - Despite its name, tput_total counts only output tokens.
  - ITL is as AIPerf defines it, an average for each request, which other tools call TPOT.
  - context and output_len are the settings; isl and osl are the means that were measured.
  - Requests a second have only two decimals, too few to compare.
labels:
  model: nvidia/NVIDIA-Nemotron-3.5-Lightning-30B-A3B-NVFP4
  host: two NVIDIA DGX Spark GB10 nodes
  date: 2026-08-30
columns:
  tput_total: output_tps
  ttft_p50: ttft.p50:ms
  ttft_p95: ttft.p95:ms
  itl_p50: itl.p50:ms
  itl_p95: itl.p95:ms
  req_latency_p50: e2e.p50:ms
  req_latency_p95: e2e.p95:ms
open:
  command: compare
  by: system
  base: llmd
