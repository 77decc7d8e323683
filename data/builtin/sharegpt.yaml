version: 1
title: A ShareGPT leaderboard that holds three unrelated studies
summary: >
  Rows from three papers that a web page lists together. The largest, LLM-42, measures what it costs
  to make a share of the requests deterministic.
credit: The authors of LLM-42 (arXiv 2601.17768), AXLearn (arXiv 2507.05411) and ReMoE (arXiv 2605.27081)
facts:
  LLM-42: 32 rows, 2026.01; hardware and model are not stated
  AXLearn: 4 rows, 2025.07; Llama 2 on Google Cloud TPUs
  ReMoE: 5 rows, 2026.05; Jetson Orin NX and RTX 3090
caveats:
  - The studies share no hardware, model or load, and are never ranked together.
  - >
    The page's headers were lost. Its first three columns match the LLM-42 authors' own TTFT
    percentiles, so its "P50 Latency" is TTFT. The other five are inferred, and marked so.
  - determinism is the share of requests that LLM-42 makes deterministic. The SGLang rows state none.
  - One TTFT, 80 for vLLM on Llama 2 70B, may be in seconds. It is kept as published, and never counts as best.
separate: [study]
columns:
  method: system
  engine: engine
  QPS: {name: rate, blank: unknown}
  parallel requests: {name: concurrency, blank: unknown}
  determinism: {role: dimension}
  expert_cache_size: {role: dimension}
  col1: ttft.p50:ms
  col2: ttft.p75:ms
  col3: ttft.p90:ms
  col4: {name: ttft, unit: ms, inferred: "the header is lost, and the meaning and unit are a guess"}
  col5: {name: tpot, unit: ms, inferred: "the header is lost, and the meaning and unit are a guess"}
  col6: {name: output_tps, inferred: "the header is lost; this reading gives the 8.4% gain that ReMoE states"}
  col7: {name: decode_speedup, unit: x, role: metric, better: higher, inferred: "the header is lost; 1.81 is the ratio of the two Jetson token times"}
  col8: {name: expert_hit_rate, unit: "%", role: metric, better: higher, inferred: "the header is lost, and the meaning and unit are a guess"}
doubts:
  - where: system=vLLM model="Llama 2 70B"
    columns: [ttft]
    message: a TTFT of 80 ms is below the run's own time per token, and may be seconds
open:
  command: pivot
  where: study=LLM-42
  metric: ttft.p50
