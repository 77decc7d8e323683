# Every key of version 1.
version: 1
name: lab
title: The lab's runs
summary: A short sweep.
credit: The lab
facts: {driver: "580"}
caveats: [One seed.]
labels: {host: h100}
decimal: point
columns:
  lat: ttft.p95:s
  conc: {name: concurrency, blank: unknown}
  output_tok_s: {unit: tok/s, role: metric, better: higher, inferred: it says so}
target: ttft.p95<=200ms
separate: [model]
doubts:
  - {where: c=8, columns: [ttft.p95], message: the fan was off}
open: {command: chart, kind: bar}
views:
  capacity:
    caption: "{answer}"
    dataset: lab
    command: slo
    target: ttft.p95<=500ms
    demand: 20
    paths: [results.csv]
    as: ["lat=ttft.p95:s"]
    label: [gpus=1]
    decimal: [point]
    merge: ["false"]
  by-load:
    command: pivot
    rows: [model, host]
